/* Atomics and fences, those of OpenCL C 1.2 and those that have orders and scopes. */
#pragma once

#include "workers/sim/compile/gsc-call-site.h"

extern const GscCallRule gsc_atomic_rules[];

/* Whether the kernel is `ordered`. One whose atomics nobody can learn from is not. */
gboolean gsc_lower_needs_clocks(LLVMValueRef kernel);
/* The arguments are registers. It does nothing unless the kernel is ordered. */
void gsc_lower_fence(const GscCallSite *call, guint32 fences, GscMemoryOrder order, guint32 scope);
