/* Two kernels side by side, under one set of parameters and one transport. It gives its
 * window the action "win.guide", which starts the guide of the lesson that it names. */
#pragma once

#include "app/compare/gsc-compare-side.h"
#include "app/widgets/gsc-transport.h"

#define GSC_TYPE_COMPARE_PAGE (gsc_compare_page_get_type())
G_DECLARE_FINAL_TYPE(GscComparePage, gsc_compare_page, GSC, COMPARE_PAGE, AdwBin)

GtkWidget *gsc_compare_page_new(GscSession *session);

/* The lesson at its defaults, the naive variant beside its remedy; or, while guided, the
 * start of its guide. */
void gsc_compare_page_show_lesson(GscComparePage *self, const GscLesson *lesson);
/* Ends any guide, and copies the settings. Without `right`, one pane has the page and its source
 * stands beside it. */
void gsc_compare_page_show(GscComparePage *self, const GscSettings *settings,
                           const GscVariant *left, const GscVariant *right);
/* The same for the guide itself, which goes on. */
void gsc_compare_page_arrange(GscComparePage *self, const GscSettings *settings,
                              const GscVariant *left, const GscVariant *right);
/* Side 0 is the left. */
void gsc_compare_page_show_kernel(GscComparePage *self, guint side, GscSpecimen *kernel);
void gsc_compare_page_set_alone(GscComparePage *self, gboolean alone);
gboolean gsc_compare_page_get_alone(GscComparePage *self);
/* Hides all that would give a result away. */
void gsc_compare_page_set_concealed(GscComparePage *self, gboolean concealed);

const GscLesson *gsc_compare_page_get_lesson(GscComparePage *self);
GscPane *gsc_compare_page_get_pane(GscComparePage *self, guint side);
GtkWidget *gsc_compare_page_get_guide(GscComparePage *self); /* a GscGuide */
