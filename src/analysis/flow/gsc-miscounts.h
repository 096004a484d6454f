#pragma once

#include "analysis/flow/gsc-cause.h"
#include "analysis/flow/gsc-tally.h"

/* Inputs that never reach the result, or reach it more than once. NULL unless they make up the
 * whole error. */
GscWhy *gsc_miscounts_mark(const GscTally *tally);
