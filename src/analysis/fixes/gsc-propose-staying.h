/* For the items that an early return, or an `if` around the work, keeps from a barrier. */
#pragma once

#include "analysis/fixes/gsc-proposal.h"

void gsc_propose_staying(GscProposer *self);
