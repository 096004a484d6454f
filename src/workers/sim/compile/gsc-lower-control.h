/* Branches. Until the code is linked, their targets are labels. */
#pragma once

#include "workers/sim/compile/gsc-lower-values.h"

gboolean gsc_lower_is_branch_condition(LLVMValueRef instruction);
void gsc_lower_terminator(GscLowering *self, LLVMValueRef instruction);
void gsc_lower_link(GscLowering *self);
