/* Leads the Compare page through a lesson's script. It is visible exactly while it does. */
#pragma once

#include "app/guide/gsc-walkthrough.h"
#include "app/widgets/gsc-pane-pair.h"

#define GSC_TYPE_GUIDE (gsc_guide_get_type())
G_DECLARE_FINAL_TYPE(GscGuide, gsc_guide, GSC, GUIDE, AdwBin)

/* The guide borrows both: it must be a descendant of the page. */
GscGuide *gsc_guide_new(GscSession *session, GscPanePair *pair);

void gsc_guide_start(GscGuide *self, const GscLesson *lesson);
/* Leaves the page as the step set it up, with nothing concealed. */
void gsc_guide_stop(GscGuide *self);
/* Past either end it goes on to the neighbouring lesson, the basics or the exercises. */
void gsc_guide_advance(GscGuide *self, int direction);
/* NULL unless it is guiding. */
const GscWalkthroughStep *gsc_guide_get_step(GscGuide *self);
