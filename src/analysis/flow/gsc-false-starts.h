#pragma once

#include "analysis/flow/gsc-cause.h"
#include "analysis/flow/gsc-tally.h"

/* A starting value that is not the identity of the operation, and makes up the whole error. Or
 * NULL. */
GscWhy *gsc_false_starts_mark(const GscTally *tally);
