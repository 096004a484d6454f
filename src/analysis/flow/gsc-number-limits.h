/* Errors that come from what a type can hold. Each is NULL unless it can make up the whole error.
 */
#pragma once

#include "analysis/flow/gsc-balance.h"
#include "analysis/flow/gsc-cause.h"

GscWhy *gsc_number_limits_find_overflow(const GscBalance *balance);
GscWhy *gsc_number_limits_find_rounding(const GscBalance *balance);
