/* The flow of a range in two dimensions, laid out as a grid for each region. */
#pragma once

#include "analysis/flow/gsc-flow.h"

gboolean gsc_grids_suit(const GscFlow *flow);
/* Gives the flow's diagram its rows and stops. Its launches must be there. */
void gsc_grids_arrange(GscFlow *flow);
