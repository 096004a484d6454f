/* The flow of a range in two dimensions, laid out as a grid for each region. */
#pragma once

#include "analysis/flow/gsc-flow.h"

gboolean gsc_grids_suit(const GscFlow *flow);
/* Gives the flow's diagram its rows and stops. Its launches must be there. */
void gsc_grids_arrange(GscFlow *flow);
/* Where values pass from grid to grid, makes a typical result the focus, and tells where it came
 * from. Else NULL. */
char *gsc_grids_choose_example(GscFlow *flow);
