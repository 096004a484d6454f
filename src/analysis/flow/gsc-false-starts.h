#pragma once

#include "analysis/flow/gsc-balance.h"
#include "analysis/flow/gsc-cause.h"

/* A starting value that is not the identity of the operation, and makes up the whole error. Or
 * NULL. */
GscWhy *gsc_false_starts_mark(const GscBalance *balance);
