#include "workers/sim/compile/gsc-lower-atomics.h"

#include "workers/sim/compile/gsc-lower-memory.h"

/* The last arguments of an atomic of OpenCL C 2.0: an order, one for failure, a scope. */
typedef struct {
    LLVMValueRef order, failure, scope; /* NULL where it has the default */
} Ordering;

static gboolean has_orders(LLVMValueRef call)
{
    LLVMValueRef function = gsc_ir_get_function(call);
    return function && strstr(gsc_ir_get_name(function), "U7_Atomic");
}

static LLVMValueRef get_argument(LLVMValueRef call, guint index)
{
    return index < LLVMGetNumArgOperands(call) ? LLVMGetOperand(call, index) : NULL;
}

static Ordering read_ordering(LLVMValueRef call, const char *name)
{
    if (strstr(name, "compare_exchange"))
        return (Ordering){get_argument(call, 3), get_argument(call, 4), get_argument(call, 5)};
    guint first = strstr(name, "_load") || strstr(name, "_flag_") ? 1 : 2;
    return (Ordering){get_argument(call, first), get_argument(call, first),
                      get_argument(call, first + 1)};
}

static gboolean is_constant(LLVMValueRef value, guint number)
{
    return LLVMIsAConstantInt(value) && LLVMConstIntGetZExtValue(value) == number;
}

static gboolean reaches_all(LLVMValueRef call, LLVMValueRef scope)
{
    return !scope || is_constant(scope, GSC_SCOPE_DEVICE) ||
           is_constant(scope, GSC_SCOPE_ALL_DEVICES) ||
           (is_constant(scope, GSC_SCOPE_WORK_GROUP) &&
            gsc_ir_get_space(gsc_ir_get_base(LLVMGetOperand(call, 0))) == GSC_SPACE_LOCAL);
}

static gboolean needs_clocks(LLVMValueRef call)
{
    GscCallee callee = gsc_ir_get_callee(call);
    if (g_str_has_prefix(callee.name, "async_") || g_str_equal(callee.name, "wait_group_events") ||
        g_str_equal(callee.name, "sub_group_barrier") ||
        g_str_equal(callee.name, "atomic_work_item_fence"))
        return TRUE;
    if (g_str_equal(callee.name, "work_group_barrier"))
        return get_argument(call, 1) && !is_constant(get_argument(call, 1), GSC_SCOPE_WORK_GROUP);
    if (!has_orders(call) || g_str_equal(callee.name, "atomic_init"))
        return FALSE;
    Ordering ordering = read_ordering(call, callee.name);
    gboolean tells = LLVMGetFirstUse(call) || strstr(callee.name, "compare_exchange");
    gboolean acquires = !is_constant(ordering.order, GSC_MEMORY_ORDER_RELAXED);
    gboolean misordered =
        strstr(callee.name, "_store") && (is_constant(ordering.order, GSC_MEMORY_ORDER_ACQUIRE) ||
                                          is_constant(ordering.order, GSC_MEMORY_ORDER_ACQ_REL));
    return (tells && acquires) || misordered || !reaches_all(call, ordering.scope);
}

gboolean gsc_lower_needs_clocks(LLVMValueRef kernel)
{
    for (LLVMValueRef at = gsc_ir_first(kernel); at; at = gsc_ir_next(at)) {
        if (needs_clocks(at))
            return TRUE;
    }
    return FALSE;
}

static guint32 get_or(const GscCallSite *call, LLVMValueRef value, GscWord fallback)
{
    return value ? gsc_lower_use(call->lowering, value).at[0]
                 : gsc_call_site_get_constant(call, fallback);
}

/* An acquire may order two items in one schedule by mere luck, so others are tried too. */
static void announce_ordering(const GscCallSite *call)
{
    GscKernel *kernel = call->lowering->kernel;
    Ordering ordering = read_ordering(call->ir, call->callee.name);
    kernel->relaxes |= LLVMGetFirstUse(call->ir) && ordering.order &&
                       !is_constant(ordering.order, GSC_MEMORY_ORDER_SEQ_CST);
    if (!kernel->ordered)
        return;
    kernel->steered = TRUE;
    const guint32 operands[] = {get_or(call, ordering.order, GSC_MEMORY_ORDER_SEQ_CST),
                                get_or(call, ordering.failure, GSC_MEMORY_ORDER_SEQ_CST),
                                get_or(call, ordering.scope, GSC_SCOPE_DEVICE)};
    gsc_lowering_serve(call->lowering, GSC_SERVICE_ORDER, operands, G_N_ELEMENTS(operands), 0);
}

static guint32 emit_atomic(const GscCallSite *call, GscOperation operation, guint32 value,
                           guint32 compared)
{
    GscLowering *self = call->lowering;
    guint32 pointer = gsc_call_site_get_scalar(call, 0);
    if (has_orders(call->ir))
        announce_ordering(call);
    guint32 result = gsc_lowering_compute(self, GSC_OP_ATOMIC, pointer, value, compared);
    GscInstruction *atomic = gsc_lowering_get_last(self);
    /* Older versions of clang declare the updates of a half with a pointer to a float. */
    atomic->type = LLVMGetTypeKind(LLVMTypeOf(call->ir)) == LLVMHalfTypeKind ? GSC_TYPE_HALF
                                                                             : call->callee.type;
    atomic->mode = operation;
    atomic->size = gsc_type_get_size(atomic->type);
    atomic->align = atomic->size - 1;
    if (g_hash_table_contains(self->facts->steering, call->ir))
        atomic->flags |= GSC_INSTRUCTION_STEERS;
    return result;
}

static GscLanes lower_update(const GscCallSite *call)
{
    guint32 value =
        call->detail == GSC_OPERATION_LOAD ? GSC_REGISTER_ZERO : gsc_call_site_get_scalar(call, 1);
    return gsc_lanes_of(emit_atomic(call, call->detail, value, 0));
}

/* The operation is the name's last word but "explicit". */
static GscLanes lower_by_name(const GscCallSite *call)
{
    g_auto(GStrv) words = g_strsplit(call->callee.name, "_", -1);
    GscOperation operation;
    if (!gsc_operation_from_name(
            words[g_strv_length(words) - 1 - g_str_has_suffix(call->callee.name, "_explicit")],
            &operation))
        return gsc_call_site_refuse(call);
    return gsc_lanes_of(emit_atomic(call, operation, gsc_call_site_get_scalar(call, 1), 0));
}

static GscLanes lower_count(const GscCallSite *call)
{
    return gsc_lanes_of(emit_atomic(call, call->detail, gsc_call_site_get_constant(call, 1), 0));
}

static GscLanes lower_swap(const GscCallSite *call)
{
    guint32 compared = gsc_call_site_get_scalar(call, 1);
    return gsc_lanes_of(
        emit_atomic(call, GSC_OPERATION_CMPXCHG, gsc_call_site_get_scalar(call, 2), compared));
}

/* The weak form never fails without a cause here. */
static GscLanes lower_compare_exchange(const GscCallSite *call)
{
    GscLowering *self = call->lowering;
    guint size = gsc_type_get_size(call->callee.type);
    GscAddress kept = {gsc_call_site_get_scalar(call, 1)};
    guint32 expected =
        gsc_lowering_check(
            self, gsc_lower_load(self, NULL, LLVMGetOperand(call->ir, 1), kept, 1, size, size, 1))
            .at[0];
    guint32 found =
        emit_atomic(call, GSC_OPERATION_CMPXCHG, gsc_call_site_get_scalar(call, 2), expected);
    gsc_lower_store(self, kept, gsc_lanes_of(found), size, size, 1);
    return gsc_lanes_of(gsc_call_site_apply(call, GSC_OP_EQ, found, expected));
}

static GscLanes lower_flag(const GscCallSite *call)
{
    guint32 value = gsc_call_site_get_constant(call, call->detail == GSC_OPERATION_XCHG);
    return gsc_lanes_of(gsc_call_site_apply(call, GSC_OP_ULT, GSC_REGISTER_ZERO,
                                            emit_atomic(call, call->detail, value, 0)));
}

/* This one is a plain store. */
static GscLanes lower_init(const GscCallSite *call)
{
    guint size = gsc_type_get_size(call->callee.type);
    GscAddress cell = {gsc_call_site_get_scalar(call, 0)};
    gsc_lower_store(call->lowering, cell, gsc_lanes_of(gsc_call_site_get_scalar(call, 1)), size,
                    size, 1);
    return GSC_NO_RESULT;
}

static void emit_fence(const GscCallSite *call, guint32 fences, guint32 order, guint32 scope)
{
    if (call->lowering->kernel->ordered)
        gsc_lowering_serve(call->lowering, GSC_SERVICE_FENCE, (guint32[]){fences, order, scope}, 3,
                           0);
}

void gsc_lower_fence(const GscCallSite *call, guint32 fences, GscMemoryOrder order, guint32 scope)
{
    emit_fence(call, fences, gsc_call_site_get_constant(call, order), scope);
}

static GscLanes lower_fence(const GscCallSite *call)
{
    guint32 operands[3];
    for (guint i = 0; i < G_N_ELEMENTS(operands); i++)
        operands[i] = gsc_call_site_get_scalar(call, i);
    emit_fence(call, operands[0], operands[1], operands[2]);
    return GSC_NO_RESULT;
}

/* The old fences reach no further than the group. */
static GscLanes lower_old_fence(const GscCallSite *call)
{
    gsc_lower_fence(call, gsc_call_site_get_scalar(call, 0), call->detail,
                    gsc_call_site_get_constant(call, GSC_SCOPE_WORK_GROUP));
    return GSC_NO_RESULT;
}

const GscCallRule gsc_atomic_rules[] = {
    {"atomic_work_item_fence", lower_fence, 0, 3},
    {"mem_fence", lower_old_fence, GSC_MEMORY_ORDER_ACQ_REL, 1},
    {"read_mem_fence", lower_old_fence, GSC_MEMORY_ORDER_ACQUIRE, 1},
    {"write_mem_fence", lower_old_fence, GSC_MEMORY_ORDER_RELEASE, 1},
    {"atomic_init", lower_init, 0, 2},
    {"atomic_load*", lower_update, GSC_OPERATION_LOAD, 1},
    {"atomic_exchange*", lower_update, GSC_OPERATION_XCHG, 2},
    {"atomic_compare_exchange_*", lower_compare_exchange, 0, 3},
    {"atomic_flag_test_and_set*", lower_flag, GSC_OPERATION_XCHG, 1},
    {"atomic_flag_clear*", lower_flag, GSC_OPERATION_STORE, 1},
    {"atom*_inc", lower_count, GSC_OPERATION_ADD, 1},
    {"atom*_dec", lower_count, GSC_OPERATION_SUB, 1},
    {"atom*_cmpxchg", lower_swap, 0, 3},
    {"atom*_*", lower_by_name, 0, 2},
    {NULL},
};
