#pragma once

#include "analysis/flow/gsc-balance.h"
#include "analysis/flow/gsc-cause.h"

/* Inputs that never reach the result, or reach it more than once. NULL unless they make up the
 * whole error. */
GscWhy *gsc_miscounts_mark(const GscBalance *balance);
