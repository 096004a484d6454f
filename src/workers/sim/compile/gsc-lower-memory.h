/* Variables, addresses, loads and stores. */
#pragma once

#include "workers/sim/compile/gsc-lower-values.h"

/* The registers `base` + `index` * `scale`: an access does this sum itself. */
typedef struct {
    guint32 base, index, scale;
} GscAddress;

void gsc_lower_memory(GscLowering *self, LLVMValueRef instruction);
void gsc_lower_annotation(GscLowering *self, LLVMValueRef call, const GscAnnotation *marker);
void gsc_lower_end_variable(GscLowering *self, LLVMValueRef address);
void gsc_lower_block_copy(GscLowering *self, LLVMValueRef call);
GscLanes gsc_lower_load(GscLowering *self, LLVMValueRef origin, LLVMValueRef pointer,
                        GscAddress address, guint lanes, guint size, guint align, guint mask);
void gsc_lower_store(GscLowering *self, GscAddress address, GscLanes value, guint size, guint align,
                     guint mask);
