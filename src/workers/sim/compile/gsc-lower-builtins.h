/* The builtins that only compute. Those that mix lanes are spelt out in simpler instructions. */
#pragma once

#include "workers/sim/compile/gsc-lower-values.h"

/* FALSE if the callee is not one of them. */
gboolean gsc_lower_pure_builtin(GscLowering *self, LLVMValueRef instruction,
                                const GscCallee *callee, GscLanes *result);
guint gsc_lower_read_rounding(const char *name, GscConversion fallback);
