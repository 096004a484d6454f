#pragma once

#include "analysis/flow/gsc-cause.h"
#include "analysis/flow/gsc-flow.h"

/* Marks the stores to contended cells, and those of them that were lost. Tells of the loss, unless
 * the answer is wrong in places that it does not reach. */
GscWhy *gsc_lost_updates_mark(GscFlow *flow);
