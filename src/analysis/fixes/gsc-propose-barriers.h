/* Barriers that make a group's items follow the order in which the source is written. They go only
 * where every item is sure to arrive, whatever the launch. */
#pragma once

#include "analysis/fixes/gsc-proposal.h"

/* For a race within a group. */
void gsc_propose_barriers(GscProposer *self);
/* For a divergent barrier. */
void gsc_propose_moving_barrier(GscProposer *self);
