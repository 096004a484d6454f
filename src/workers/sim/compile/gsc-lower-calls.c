/* The builtins that deal with the range, with memory or with the group. */
#include "workers/sim/compile/gsc-lower-private.h"

#include "workers/sim/compile/gsc-clang.h"

#include <glib/gi18n.h>

#define NO_RESULT gsc_lanes_of(GSC_REGISTER_ZERO)

typedef struct {
    GscLowering *lowering;
    LLVMValueRef ir;
    GscCallee callee;
    guint n_arguments;
    guint detail; /* from the table */
} Call;

static guint32 get_scalar(const Call *call, guint index)
{
    return index < call->n_arguments ? gsc_lower_use_scalar(call->lowering, call->ir, index)
                                     : GSC_REGISTER_ZERO;
}

static GscLanes refuse(const Call *call)
{
    gsc_lower_refuse(call->lowering,
                     *call->callee.name ? call->callee.name : _("a pointer to a function"));
    return NO_RESULT;
}

static GscLanes lower_register(const Call *call)
{
    return gsc_lanes_of(call->detail);
}

/* Past the third dimension, an id is 0 and a size is 1. */
static GscLanes lower_dimension(const Call *call)
{
    GscLowering *self = call->lowering;
    LLVMValueRef dimension = LLVMGetOperand(call->ir, 0);
    if (LLVMIsAConstantInt(dimension) && LLVMConstIntGetZExtValue(dimension) < 3)
        return gsc_lanes_of(call->detail + (guint)LLVMConstIntGetZExtValue(dimension));
    guint32 beyond = gsc_lower_constant(self, call->detail >= GSC_REGISTER_GLOBAL_SIZE);
    guint32 result =
        gsc_lower_compute(self, GSC_OP_PICK, call->detail, get_scalar(call, 0), beyond);
    gsc_lower_get_last(self)->lanes = 3;
    return gsc_lanes_of(result);
}

static guint32 make_linear(GscLowering *self, const guint32 ids[3], guint32 sizes)
{
    guint32 linear = ids[2];
    for (guint d = 2; d-- > 0;) {
        linear = gsc_lower_compute(self, GSC_OP_MUL, linear, sizes + d, 0);
        linear = gsc_lower_compute(self, GSC_OP_ADD, linear, ids[d], 0);
    }
    return linear;
}

static GscLanes lower_linear_id(const Call *call)
{
    guint32 id = call->detail;
    guint32 sizes =
        id == GSC_REGISTER_LOCAL_ID ? GSC_REGISTER_LOCAL_SIZE : GSC_REGISTER_GLOBAL_SIZE;
    return gsc_lanes_of(make_linear(call->lowering, (guint32[]){id, id + 1, id + 2}, sizes));
}

static GscInstruction *emit_meeting(const Call *call, GscOpcode op, guint32 b, guint32 c)
{
    GscLowering *self = call->lowering;
    guint32 result = op == GSC_OP_COLLECTIVE ? gsc_lower_add_registers(self, 1, FALSE).at[0] : 0;
    guint32 counters =
        gsc_lower_add_extra(self, gsc_graph_get_block(self->graph, self->block)->counters);
    return gsc_lower_emit(self, op, result, b, c, counters);
}

static GscLanes lower_barrier(const Call *call)
{
    emit_meeting(call, call->detail, get_scalar(call, 0), 0);
    return NO_RESULT;
}

static GscLanes emit_collective(const Call *call, guint32 value, guint32 item, GscOpReach reach,
                                GscOperation operation)
{
    gsc_lower_count_bits(call->lowering, LLVMTypeOf(call->ir));
    GscInstruction *collective = emit_meeting(call, GSC_OP_COLLECTIVE, value, item);
    collective->type = call->callee.type;
    collective->mask = reach;
    collective->mode = operation;
    return gsc_lanes_of(collective->a);
}

static GscLanes lower_reduction(const Call *call)
{
    GscOperation operation;
    if (!gsc_operation_from_name(strrchr(call->callee.name, '_') + 1, &operation) ||
        (operation != GSC_OPERATION_ADD && operation != GSC_OPERATION_MIN &&
         operation != GSC_OPERATION_MAX))
        return refuse(call);
    return emit_collective(call, get_scalar(call, 0), 0, call->detail, operation);
}

static GscLanes lower_vote(const Call *call)
{
    guint32 one = gsc_lower_constant(call->lowering, 1);
    guint32 vote = gsc_lower_choose(call->lowering, get_scalar(call, 0), one, GSC_REGISTER_ZERO);
    return emit_collective(call, vote, 0, GSC_REACH_ALL, call->detail);
}

static GscLanes lower_broadcast(const Call *call)
{
    guint32 value = gsc_lower_pass(call->lowering, LLVMGetOperand(call->ir, 0)).at[0], ids[3];
    for (guint d = 0; d < 3; d++)
        ids[d] = get_scalar(call, 1 + d);
    GscLanes result =
        emit_collective(call, value, make_linear(call->lowering, ids, GSC_REGISTER_LOCAL_SIZE),
                        GSC_REACH_ONE, GSC_OPERATION_XCHG);
    /* Only the chosen item needs to have a value. */
    call->lowering->doubtful->data[result.at[0]] = call->lowering->doubtful->data[value];
    return gsc_lower_check(call->lowering, result);
}

/* The element's width is only in the mangled name. The stride is on the global side. */
static GscLanes lower_async_copy(const Call *call)
{
    GscLowering *self = call->lowering;
    const char *vector = strstr(gsc_ir_get_name(gsc_ir_get_function(call->ir)), "Dv");
    guint lanes = vector ? (guint)g_ascii_strtoull(vector + 2, NULL, 10) : 1;
    guint size =
        (lanes == 3 ? 4 : MIN(lanes, GSC_MAX_LANES)) * gsc_type_get_size(call->callee.type);
    guint32 one = gsc_lower_constant(self, 1), stride = call->detail ? get_scalar(call, 3) : one;
    gboolean to_local = gsc_ir_get_space(LLVMGetOperand(call->ir, 0)) == GSC_SPACE_LOCAL;
    guint32 operands[] = {0, 0, 0, to_local ? one : stride, to_local ? stride : one};
    for (guint i = 0; i < 3; i++)
        operands[i] = get_scalar(call, i);
    emit_meeting(call, GSC_OP_ASYNC_COPY, gsc_lower_gather(self, operands, G_N_ELEMENTS(operands)),
                 size);
    return NO_RESULT;
}

static GscLanes lower_async_wait(const Call *call)
{
    emit_meeting(call, GSC_OP_ASYNC_WAIT, 0, 0);
    return NO_RESULT;
}

static GscLanes lower_atomic(const Call *call)
{
    GscLowering *self = call->lowering;
    const char *name = gsc_callee_get_atomic(&call->callee);
    gboolean counts = g_str_equal(name, "inc") || g_str_equal(name, "dec");
    GscOperation operation = *name == 'i' ? GSC_OPERATION_ADD : GSC_OPERATION_SUB;
    if (!counts && !gsc_operation_from_name(name, &operation))
        return refuse(call);
    guint32 pointer = get_scalar(call, 0);
    guint32 compared = operation == GSC_OPERATION_CMPXCHG ? get_scalar(call, 1) : 0;
    guint32 value = counts ? gsc_lower_constant(self, 1) : get_scalar(call, call->n_arguments - 1);
    guint32 result = gsc_lower_compute(self, GSC_OP_ATOMIC, pointer, value, compared);
    GscInstruction *atomic = gsc_lower_get_last(self);
    atomic->type = call->callee.type;
    atomic->mode = operation;
    atomic->size = gsc_type_get_size(call->callee.type);
    atomic->align = atomic->size - 1;
    if (g_hash_table_contains(self->facts->steering, call->ir))
        atomic->flags |= GSC_INSTRUCTION_STEERS;
    return gsc_lanes_of(result);
}

/* vload and vstore, in all their forms: the offset and the pointer are the last arguments. */
static GscLanes lower_vector_access(const Call *call)
{
    GscLowering *self = call->lowering;
    const char *name = call->callee.name;
    gboolean stores = call->detail, halves = strstr(name, "_half") != NULL;
    LLVMValueRef value = stores ? LLVMGetOperand(call->ir, 0) : call->ir;
    GscType type = gsc_lower_get_type(self, LLVMTypeOf(value), TRUE);
    guint lanes = gsc_lower_count_lanes(self, LLVMTypeOf(value)), all = (1u << lanes) - 1;
    guint size = halves ? 2 : gsc_type_get_size(type);
    gboolean aligned = strstr(name, "a_half") != NULL;
    guint stride = (aligned && lanes == 3 ? 4 : lanes) * size, align = aligned ? stride : size;
    guint32 offset = get_scalar(call, stores);
    GscAddress address = {get_scalar(call, stores + 1), offset, stride};

    GscLanes data = stores ? gsc_lower_pass(self, value)
                           : gsc_lower_load(self, call->ir, LLVMGetOperand(call->ir, 1), address,
                                            lanes, size, align, all);
    if (halves) {
        data = gsc_lower_check(self, data);
        for (guint i = 0; i < lanes; i++)
            data.at[i] = gsc_lower_convert(self, data.at[i], stores ? type : GSC_TYPE_HALF,
                                           stores ? GSC_TYPE_HALF : type,
                                           gsc_lower_read_rounding(name, GSC_CONVERSION_NEAREST));
    }
    if (stores)
        gsc_lower_store(self, address, data, size, align, all);
    return data;
}

static GscLanes lower_print(const Call *call)
{
    GscLowering *self = call->lowering;
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) types = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 1; i < call->n_arguments; i++) {
        GscLanes lanes = gsc_lower_use_operand(self, call->ir, i);
        guint32 described[] = {
            gsc_lower_get_type(self, LLVMTypeOf(LLVMGetOperand(call->ir, i)), TRUE), lanes.count};
        g_array_append_vals(values, lanes.at, lanes.count);
        g_array_append_vals(types, described, G_N_ELEMENTS(described));
    }
    guint32 format = get_scalar(call, 0);
    guint32 first = gsc_lower_gather(self, (guint32 *)values->data, values->len);
    gsc_lower_emit(self, GSC_OP_PRINT, 0, format, first, gsc_lower_add_extra(self, types));
    return NO_RESULT;
}

static GscLanes lower_probe(const Call *call)
{
    guint32 operands[3];
    for (guint i = 0; i < G_N_ELEMENTS(operands); i++)
        operands[i] = get_scalar(call, i);
    if (!call->detail)
        gsc_lower_emit(call->lowering, GSC_OP_PROBE, operands[0], operands[1], operands[2], 0);
    call->lowering->quiet = call->detail;
    return NO_RESULT;
}

static GscLanes lower_block_copy(const Call *call)
{
    gsc_lower_block_copy(call->lowering, call->ir);
    return NO_RESULT;
}

static GscLanes lower_first_argument(const Call *call)
{
    return gsc_lower_use_operand(call->lowering, call->ir, 0);
}

/* `#pragma OPENCL FP_CONTRACT ON` allows fusing, and does not require it. */
static GscLanes lower_multiply_add(const Call *call)
{
    GscType type = gsc_lower_get_type(call->lowering, LLVMTypeOf(call->ir), TRUE);
    GscLanes x[3];
    for (guint i = 0; i < G_N_ELEMENTS(x); i++)
        x[i] = gsc_lower_use_operand(call->lowering, call->ir, i);
    for (guint i = 0; i < x[0].count; i++)
        x[0].at[i] =
            gsc_lower_call_builtin(call->lowering, "mad", type, x[0].at[i], x[1].at[i], x[2].at[i]);
    return x[0];
}

static const struct {
    const char *pattern;
    GscLanes (*lower)(const Call *call);
    guint detail;
    guint n_arguments; /* at least */
} table[] = {
    {"get_global_id", lower_dimension, GSC_REGISTER_GLOBAL_ID, 1},
    {"get_local_id", lower_dimension, GSC_REGISTER_LOCAL_ID, 1},
    {"get_group_id", lower_dimension, GSC_REGISTER_GROUP_ID, 1},
    {"get_global_size", lower_dimension, GSC_REGISTER_GLOBAL_SIZE, 1},
    {"get_local_size", lower_dimension, GSC_REGISTER_LOCAL_SIZE, 1},
    {"get_enqueued_local_size", lower_dimension, GSC_REGISTER_LOCAL_SIZE, 1},
    {"get_num_groups", lower_dimension, GSC_REGISTER_NUM_GROUPS, 1},
    {"get_work_dim", lower_register, GSC_REGISTER_WORK_DIM},
    {"get_global_offset", lower_register, GSC_REGISTER_ZERO},
    {"get_global_linear_id", lower_linear_id, GSC_REGISTER_GLOBAL_ID},
    {"get_local_linear_id", lower_linear_id, GSC_REGISTER_LOCAL_ID},
    {"barrier", lower_barrier, GSC_OP_BARRIER},
    {"work_group_barrier", lower_barrier, GSC_OP_BARRIER},
    {"work_group_reduce_*", lower_reduction, GSC_REACH_ALL},
    {"work_group_scan_inclusive_*", lower_reduction, GSC_REACH_INCLUSIVE},
    {"work_group_scan_exclusive_*", lower_reduction, GSC_REACH_EXCLUSIVE},
    {"work_group_all", lower_vote, GSC_OPERATION_AND},
    {"work_group_any", lower_vote, GSC_OPERATION_OR},
    {"work_group_broadcast", lower_broadcast, 0, 2},
    {"async_work_group_copy", lower_async_copy, FALSE, 4},
    {"async_work_group_strided_copy", lower_async_copy, TRUE, 5},
    {"wait_group_events", lower_async_wait},
    {"vload*", lower_vector_access, FALSE, 2},
    {"vstore*", lower_vector_access, TRUE, 3},
    {"printf", lower_print, 0, 1},
    /* Every item's own accesses happen in order here, which is all that a fence asks. */
    {"*mem_fence", lower_register, GSC_REGISTER_ZERO},
    {"prefetch", lower_register, GSC_REGISTER_ZERO},
    {"llvm.lifetime.*", lower_register, GSC_REGISTER_ZERO},
    {"llvm.experimental.noalias.*", lower_register, GSC_REGISTER_ZERO},
    {"llvm.assume", lower_register, GSC_REGISTER_ZERO},
    {"llvm.expect.*", lower_first_argument, 0, 1},
    {"llvm.fmuladd.*", lower_multiply_add, 0, 3},
    {"llvm.mem*", lower_block_copy, 0, 4},
    {GSC_PROBE_BEGIN, lower_probe, TRUE},
    {GSC_PROBE_END, lower_probe, FALSE},
};

GscLanes gsc_lower_call(GscLowering *self, LLVMValueRef ir)
{
    Call call = {self, ir, gsc_ir_get_callee(ir), LLVMGetNumArgOperands(ir)};
    GscLanes result;
    if (call.callee.is_builtin && gsc_lower_pure_builtin(self, ir, &call.callee, &result))
        return result;
    if (gsc_callee_get_atomic(&call.callee) && call.n_arguments > 0)
        return lower_atomic(&call);
    for (guint i = 0; i < G_N_ELEMENTS(table); i++) {
        call.detail = table[i].detail;
        if (call.n_arguments >= table[i].n_arguments &&
            g_pattern_match_simple(table[i].pattern, call.callee.name))
            return table[i].lower(&call);
    }
    return refuse(&call);
}
