/* Which lanes a vector access really touches.
 *
 * For `a[i].y = 3` clang loads the whole vector and stores it back, and it may access a 3-vector as
 * four lanes. Taken at its word, that would be a race with whoever owns `a[i].x`. The source's
 * meaning is still plain before mem2reg, so it is attached to the instruction then. */
#pragma once

#include "workers/sim/compile/gsc-ir.h"

/* Turns an access to a lane that is chosen at run time into one to a scalar. Call it for all of a
 * function before annotating. It may erase `instruction` and some before it. */
void gsc_lanes_narrow(LLVMBuilderRef builder, LLVMValueRef instruction);
void gsc_lanes_annotate(LLVMValueRef instruction);
/* A bit for each lane of a load or a store. */
guint gsc_lanes_get_mask(LLVMValueRef access);
