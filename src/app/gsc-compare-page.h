/* Two kernels side by side, under one set of parameters and one transport. */
#pragma once

#include "app/gsc-compare-side.h"
#include "app/gsc-transport.h"

#define GSC_TYPE_COMPARE_PAGE (gsc_compare_page_get_type())
G_DECLARE_FINAL_TYPE(GscComparePage, gsc_compare_page, GSC, COMPARE_PAGE, AdwBin)

GtkWidget *gsc_compare_page_new(GscSession *session);

/* The lesson at its defaults, the naive variant beside its remedy. */
void gsc_compare_page_show_lesson(GscComparePage *self, const GscLesson *lesson);
/* Copies the settings. Without `right`, one pane has the page and its source stands beside it. */
void gsc_compare_page_show(GscComparePage *self, const GscSettings *settings,
                           const GscVariant *left, const GscVariant *right);
/* Side 0 is the left. */
void gsc_compare_page_show_kernel(GscComparePage *self, guint side, GscSpecimen *kernel);
void gsc_compare_page_set_alone(GscComparePage *self, gboolean alone);

const GscLesson *gsc_compare_page_get_lesson(GscComparePage *self);
GscPane *gsc_compare_page_get_pane(GscComparePage *self, guint side);
GscTransport *gsc_compare_page_get_transport(GscComparePage *self);
