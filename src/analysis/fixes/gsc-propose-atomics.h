/* Atomics in place of updates that read a cell and store it again. A lone load or store is never
 * made atomic: that would hide its race and keep its fault. */
#pragma once

#include "analysis/fixes/gsc-proposal.h"

void gsc_propose_atomics(GscProposer *self);
/* For a handover whose atomics are relaxed. */
void gsc_propose_memory_orders(GscProposer *self);
