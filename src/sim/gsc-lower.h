/* From a kernel in LLVM's IR to bytecode. LLVM ends here. */
#pragma once

#include "sim/gsc-kernel.h"
#include "sim/gsc-module.h"

/* The kernel borrows the module's shapes. */
GscKernel *gsc_lower(GscModule *module, LLVMValueRef function, GError **error);
