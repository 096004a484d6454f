/* A comparison under its question, with the lesson's presets and inputs. */
#pragma once

#include "app/widgets/gsc-pane-pair.h"

#define GSC_TYPE_COMPARE_PAGE (gsc_compare_page_get_type())
G_DECLARE_FINAL_TYPE(GscComparePage, gsc_compare_page, GSC, COMPARE_PAGE, AdwBin)

GtkWidget *gsc_compare_page_new(GscSession *session);
GscPanePair *gsc_compare_page_get_pair(GscComparePage *self);
/* A widget that stands in place of the heading while it is visible. */
void gsc_compare_page_set_guide(GscComparePage *self, GtkWidget *guide);

/* The lesson at its defaults: `variant`, or else the naive one, beside its opposite. */
void gsc_compare_page_show_lesson(GscComparePage *self, const GscLesson *lesson,
                                  const GscVariant *variant);
/* NULL while all that is in sight is the user's own. */
const GscLesson *gsc_compare_page_get_lesson(GscComparePage *self);
GscPane *gsc_compare_page_get_pane(GscComparePage *self, guint side);
