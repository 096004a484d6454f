/* Guards for the items that a rounded-up range adds, and starting values for sums. */
#pragma once

#include "analysis/fixes/gsc-proposal.h"

/* For an access out of bounds. */
void gsc_propose_guards(GscProposer *self);
/* For a read of an unset value. */
void gsc_propose_starting_values(GscProposer *self);
/* For a local variable that every item uses as its own. */
void gsc_propose_private(GscProposer *self);
