/* The registers of each LLVM value, and the objects of variables outside the kernels. */
#pragma once

#include "workers/sim/compile/gsc-lowering.h"

void gsc_lower_define(GscLowering *self, LLVMValueRef value, GscLanes lanes);
/* For copying a value, which may be unset. */
GscLanes gsc_lower_pass(GscLowering *self, LLVMValueRef value);
/* For computing with it. */
GscLanes gsc_lower_use(GscLowering *self, LLVMValueRef value);
/* A constant that must be computed and defined, like the instruction that it stands for. */
gboolean gsc_lower_is_expression(LLVMValueRef value);

gboolean gsc_lower_is_written(GscLowering *self, LLVMValueRef base);
/* One index of a getelementptr: moves `type` on, and gives a member's offset or else a stride. */
guint64 gsc_lower_step_into(GscLowering *self, LLVMValueRef pointer, guint operand,
                            LLVMTypeRef *type, gboolean *is_member);

static inline GscLanes gsc_lower_use_operand(GscLowering *self, LLVMValueRef user, guint index)
{
    return gsc_lower_use(self, LLVMGetOperand(user, index));
}

static inline guint32 gsc_lower_use_scalar(GscLowering *self, LLVMValueRef user, guint index)
{
    return gsc_lower_use_operand(self, user, index).at[0];
}
