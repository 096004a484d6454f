/* The flow laid out from top to bottom: inputs, then each launch's stores barrier by barrier, then
 * the results. */
#pragma once

#include "analysis/flow/gsc-flow.h"

/* Gives the flow's diagram its rows, barriers and stops. Its launches must be there. */
void gsc_store_rows_arrange(GscFlow *flow);
