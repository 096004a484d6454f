/* What the kernels of one or two panes cost: their launches and, on a device, their time. A pane's
 * own run is recorded and may be widened, so the time is taken from plain runs, one kernel after
 * the other. */
#pragma once

#include "app/widgets/gsc-run.h"

#include <gtk/gtk.h>

#define GSC_TYPE_COST_ROW (gsc_cost_row_get_type())
G_DECLARE_FINAL_TYPE(GscCostRow, gsc_cost_row, GSC, COST_ROW, GtkBox)

/* Cancels any timing of other runs. Both are NULL, or finished and checked; `right` may be NULL
 * alone. */
void gsc_cost_row_show(GscCostRow *self, GscRun *left, GscRun *right);
