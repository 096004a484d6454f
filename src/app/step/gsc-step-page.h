/* The Step view of the session's target, with a chooser of kernels, the schedule, the search for
 * a failing order, and schedule files. */
#pragma once

#include "app/widgets/gsc-page.h"

#define GSC_TYPE_STEP_PAGE (gsc_step_page_get_type())
G_DECLARE_FINAL_TYPE(GscStepPage, gsc_step_page, GSC, STEP_PAGE, AdwBin)

GtkWidget *gsc_step_page_new(GscSession *session);
