/* Leads a pair of panes through a lesson's steps. It is visible exactly while it does. */
#pragma once

#include "app/widgets/gsc-pane-pair.h"
#include "lessons/gsc-walkthrough.h"

#define GSC_TYPE_GUIDE (gsc_guide_get_type())
G_DECLARE_FINAL_TYPE(GscGuide, gsc_guide, GSC, GUIDE, AdwBin)

/* The guide borrows both, which must outlive it. */
GscGuide *gsc_guide_new(GscSession *session, GscPanePair *pair);

/* A lesson with no steps is only shown, and the user is told so. */
void gsc_guide_start(GscGuide *self, const GscLesson *lesson);
/* Goes on at the same step of a newer reading of the lesson. */
void gsc_guide_reload(GscGuide *self, const GscLesson *lesson);
/* Leaves the panes as the step set them up, with nothing concealed. */
void gsc_guide_stop(GscGuide *self);
/* Past either end of a bundled lesson it goes on to the next, the basics or the exercises. */
void gsc_guide_advance(GscGuide *self, int direction);
/* NULL unless it is guiding. */
const GscGuidedStep *gsc_guide_get_step(GscGuide *self);

/* Offers to add what the panes show to a teacher's lesson. It need not be guiding. */
void gsc_guide_add_step(GscGuide *self);
/* While guiding. A PDF gets the whole lesson, and is written in the background. */
gboolean gsc_guide_export(GscGuide *self, const char *path, GError **error);
