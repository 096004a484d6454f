/* Errors that come from what a type can hold. Each is NULL unless it can make up the whole error.
 */
#pragma once

#include "analysis/flow/gsc-cause.h"
#include "analysis/flow/gsc-tally.h"

GscWhy *gsc_number_limits_find_overflow(const GscTally *tally);
GscWhy *gsc_number_limits_find_rounding(const GscTally *tally);
