/* A margin for a source view: each line's sectors, bank rounds and idle items, over a bar for its
 * share of the dearest line's. */
#pragma once

#include "model/gsc-cost.h"

#include <gtksourceview/gtksource.h>

#define GSC_TYPE_COST_MARGIN (gsc_cost_margin_get_type())
G_DECLARE_FINAL_TYPE(GscCostMargin, gsc_cost_margin, GSC, COST_MARGIN, GtkSourceGutterRenderer)

/* GscLineCost; NULL hides the margin. */
void gsc_cost_margin_set_costs(GscCostMargin *self, GArray *costs);
