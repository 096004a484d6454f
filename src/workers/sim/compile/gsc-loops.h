/* Which variable tells one turn of a loop with a barrier from the next, so that a picture can name
 * its rows. */
#pragma once

#include "workers/sim/compile/gsc-lowering.h"

/* Call before each block. Makes the innermost such loop around it the lowering's scope. */
void gsc_loops_enter_block(GscLowering *self);
