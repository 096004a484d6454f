/* From a kernel in LLVM's IR to bytecode. LLVM ends here. */
#pragma once

#include "workers/sim/compile/gsc-module.h"
#include "workers/sim/vm/gsc-kernel.h"

/* The kernel borrows the module's shapes. */
GscKernel *gsc_lower(GscModule *module, LLVMValueRef function, GscKernelForm form, GError **error);
