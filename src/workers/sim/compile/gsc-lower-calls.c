#include "workers/sim/compile/gsc-lower-calls.h"

#include "workers/sim/compile/gsc-lower-atomics.h"
#include "workers/sim/compile/gsc-lower-builtins.h"
#include "workers/sim/compile/gsc-lower-meetings.h"
#include "workers/sim/compile/gsc-lower-memory.h"

static GscLanes lower_register(const GscCallSite *call)
{
    return gsc_lanes_of(call->detail);
}

/* Past the third dimension, an id is 0 and a size is 1. */
static GscLanes lower_dimension(const GscCallSite *call)
{
    GscLowering *self = call->lowering;
    LLVMValueRef dimension = LLVMGetOperand(call->ir, 0);
    if (LLVMIsAConstantInt(dimension) && LLVMConstIntGetZExtValue(dimension) < 3)
        return gsc_lanes_of(call->detail + (guint)LLVMConstIntGetZExtValue(dimension));
    guint32 beyond = gsc_lowering_constant(self, call->detail >= GSC_REGISTER_GLOBAL_SIZE);
    guint32 result = gsc_lowering_compute(self, GSC_OP_PICK, call->detail,
                                          gsc_call_site_get_scalar(call, 0), beyond);
    gsc_lowering_get_last(self)->lanes = 3;
    return gsc_lanes_of(result);
}

static GscLanes lower_local_linear_id(const GscCallSite *call)
{
    return gsc_lanes_of(gsc_call_site_get_local_linear_id(call));
}

static GscLanes lower_global_linear_id(const GscCallSite *call)
{
    guint32 ids[3];
    for (guint d = 0; d < 3; d++)
        ids[d] = gsc_call_site_apply(call, GSC_OP_SUB, GSC_REGISTER_GLOBAL_ID + d,
                                     GSC_REGISTER_GLOBAL_OFFSET + d);
    return gsc_lanes_of(gsc_call_site_make_linear(call, ids, GSC_REGISTER_GLOBAL_SIZE));
}

static GscLanes lower_get_fence(const GscCallSite *call)
{
    guint32 pointer = gsc_call_site_get_scalar(call, 0);
    GscInstruction *space = gsc_lowering_serve(call->lowering, GSC_SERVICE_SPACE, &pointer, 1, 0);
    space->a = gsc_lowering_add_registers(call->lowering, 1, FALSE).at[0];
    return gsc_lanes_of(space->a);
}

/* to_global() and its like give null for a pointer into other memory. */
static GscLanes lower_to_space(const GscCallSite *call)
{
    guint32 fits = gsc_call_site_apply(call, GSC_OP_EQ, lower_get_fence(call).at[0],
                                       gsc_lowering_constant(call->lowering, call->detail));
    return gsc_lanes_of(
        gsc_call_site_apply(call, GSC_OP_AND, fits, gsc_call_site_get_scalar(call, 0)));
}

/* vload and vstore, in all their forms: the offset and the pointer are the last arguments. */
static GscLanes lower_vector_access(const GscCallSite *call)
{
    GscLowering *self = call->lowering;
    const char *name = call->callee.name;
    gboolean stores = call->detail, halves = strstr(name, "_half") != NULL;
    LLVMValueRef value = stores ? LLVMGetOperand(call->ir, 0) : call->ir;
    GscType type = gsc_lowering_get_type(self, LLVMTypeOf(value), TRUE);
    guint lanes = gsc_lowering_count_lanes(self, LLVMTypeOf(value)), all = (1u << lanes) - 1;
    guint size = halves ? 2 : gsc_type_get_size(type);
    gboolean aligned = strstr(name, "a_half") != NULL;
    guint stride = (aligned && lanes == 3 ? 4 : lanes) * size, align = aligned ? stride : size;
    guint32 offset = gsc_call_site_get_scalar(call, stores);
    GscAddress address = {gsc_call_site_get_scalar(call, stores + 1), offset, stride};

    GscLanes data = stores ? gsc_lower_pass(self, value)
                           : gsc_lower_load(self, call->ir, LLVMGetOperand(call->ir, 1), address,
                                            lanes, size, align, all);
    if (halves) {
        data = gsc_lowering_check(self, data);
        for (guint i = 0; i < lanes; i++)
            data.at[i] = gsc_lowering_convert(
                self, data.at[i], stores ? type : GSC_TYPE_HALF, stores ? GSC_TYPE_HALF : type,
                gsc_lower_read_rounding(name, GSC_CONVERSION_NEAREST));
    }
    if (stores)
        gsc_lower_store(self, address, data, size, align, all);
    return data;
}

static GscLanes lower_print(const GscCallSite *call)
{
    GscLowering *self = call->lowering;
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) types = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_array_append_vals(values, gsc_lower_use_operand(self, call->ir, 0).at, 1);
    for (guint i = 1; i < call->n_arguments; i++) {
        LLVMValueRef argument = LLVMGetOperand(call->ir, i);
        GscLanes lanes = gsc_lower_use(self, argument);
        guint32 described[] = {gsc_ir_is_pointer(argument)
                                   ? GSC_PRINT_POINTER
                                   : gsc_lowering_get_type(self, LLVMTypeOf(argument), TRUE),
                               lanes.count};
        g_array_append_vals(values, lanes.at, lanes.count);
        g_array_append_vals(types, described, G_N_ELEMENTS(described));
    }
    gsc_lowering_serve(self, GSC_SERVICE_PRINT, (guint32 *)values->data, values->len,
                       gsc_lowering_add_extra(self, types));
    return GSC_NO_RESULT;
}

static GscLanes lower_block_copy(const GscCallSite *call)
{
    gsc_lower_block_copy(call->lowering, call->ir);
    return GSC_NO_RESULT;
}

/* The inliner marks where a function's variables end. */
static GscLanes lower_lifetime_end(const GscCallSite *call)
{
    gsc_lower_end_variable(call->lowering, LLVMGetOperand(call->ir, call->n_arguments - 1));
    return GSC_NO_RESULT;
}

static GscLanes lower_first_argument(const GscCallSite *call)
{
    return gsc_lower_use_operand(call->lowering, call->ir, 0);
}

/* What `#pragma OPENCL FP_CONTRACT ON` makes of a product and a sum. */
static GscLanes lower_multiply_add(const GscCallSite *call)
{
    GscCallee mad = {"mad", gsc_lowering_get_type(call->lowering, LLVMTypeOf(call->ir), TRUE)};
    GscLanes result = GSC_NO_RESULT;
    gsc_lower_pure_builtin(call->lowering, call->ir, &mad, &result);
    return result;
}

static const GscCallRule rules[] = {
    {"get_global_id", lower_dimension, GSC_REGISTER_GLOBAL_ID, 1},
    {"get_local_id", lower_dimension, GSC_REGISTER_LOCAL_ID, 1},
    {"get_group_id", lower_dimension, GSC_REGISTER_GROUP_ID, 1},
    {"get_global_size", lower_dimension, GSC_REGISTER_GLOBAL_SIZE, 1},
    {"get_local_size", lower_dimension, GSC_REGISTER_LOCAL_SIZE, 1},
    {"get_enqueued_local_size", lower_dimension, GSC_REGISTER_ENQUEUED_SIZE, 1},
    {"get_num_groups", lower_dimension, GSC_REGISTER_NUM_GROUPS, 1},
    {"get_work_dim", lower_register, GSC_REGISTER_WORK_DIM},
    {"get_global_offset", lower_dimension, GSC_REGISTER_GLOBAL_OFFSET, 1},
    {"get_global_linear_id", lower_global_linear_id},
    {"get_local_linear_id", lower_local_linear_id},
    {"get_fence", lower_get_fence, 0, 1},
    {"__to_global", lower_to_space, GSC_FENCE_GLOBAL, 1},
    {"__to_local", lower_to_space, GSC_FENCE_LOCAL, 1},
    {"__to_private", lower_to_space, 0, 1},
    {"vload*", lower_vector_access, FALSE, 2},
    {"vstore*", lower_vector_access, TRUE, 3},
    {"printf", lower_print, 0, 1},
    {"prefetch", lower_register, GSC_REGISTER_ZERO},
    {"llvm.lifetime.end*", lower_lifetime_end, 0, 1},
    {"llvm.lifetime.*", lower_register, GSC_REGISTER_ZERO},
    {"llvm.experimental.noalias.*", lower_register, GSC_REGISTER_ZERO},
    {"llvm.assume", lower_register, GSC_REGISTER_ZERO},
    {"llvm.expect.*", lower_first_argument, 0, 1},
    {"llvm.fmuladd.*", lower_multiply_add, 0, 3},
    {"llvm.mem*", lower_block_copy, 0, 4},
    {NULL},
};

GscLanes gsc_lower_call(GscLowering *self, LLVMValueRef ir)
{
    GscCallSite call = {self, ir, gsc_ir_get_callee(ir), LLVMGetNumArgOperands(ir)};
    GscLanes result;
    if (call.callee.is_builtin && gsc_lower_pure_builtin(self, ir, &call.callee, &result))
        return result;
    const GscCallRule *const families[] = {rules, gsc_atomic_rules, gsc_meeting_rules};
    for (guint i = 0; i < G_N_ELEMENTS(families); i++) {
        for (const GscCallRule *rule = families[i]; rule->pattern; rule++) {
            call.detail = rule->detail;
            if (call.n_arguments >= rule->n_arguments &&
                g_pattern_match_simple(rule->pattern, call.callee.name))
                return rule->lower(&call);
        }
    }
    return gsc_call_site_refuse(&call);
}
