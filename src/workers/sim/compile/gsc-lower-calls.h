/* Calls, all of which are to builtins once the rest is inlined. */
#pragma once

#include "workers/sim/compile/gsc-lower-values.h"

GscLanes gsc_lower_call(GscLowering *self, LLVMValueRef ir);
