#pragma once

#include "analysis/flow/gsc-cause.h"
#include "analysis/flow/gsc-flow.h"

/* Marks the reads that raced with a store, and all that came of those that went the wrong way.
 * Tells of the first of these; NULL if there is none. Call it once contended cells are marked. */
GscWhy *gsc_racing_reads_mark(GscFlow *flow);
/* A sentence on a read that raced and did no harm, with the cause unknown; or NULL. */
GscWhy *gsc_racing_reads_tell_luck(const GscFlow *flow);
