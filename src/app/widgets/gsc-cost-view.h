/* What a run would cost by the model: the source with its margin, and for one line a picture of
 * the sectors or banks that a sub-group touches. */
#pragma once

#include "app/widgets/gsc-run.h"

#include <gtk/gtk.h>

#define GSC_TYPE_COST_VIEW (gsc_cost_view_get_type())
G_DECLARE_FINAL_TYPE(GscCostView, gsc_cost_view, GSC, COST_VIEW, GtkBox)

/* `run` may be NULL. Until the user chooses another, the picture is of the dearest line from
 * `first_line` to `last_line`, or of all if those are 0. */
void gsc_cost_view_show(GscCostView *self, GscRun *run, guint first_line, guint last_line);
/* A line that costs nothing leaves the picture as it is. */
void gsc_cost_view_choose_line(GscCostView *self, guint line);

/* Where the picture stands. */
typedef enum {
    GSC_COST_UNDER_SOURCE,
    GSC_COST_BESIDE_SOURCE,
    GSC_COST_UNDER_LINE,
    GSC_COST_ALONE,
} GscCostLayout;

/* From the next showing on. */
void gsc_cost_view_arrange(GscCostView *self, GscCostLayout layout);
