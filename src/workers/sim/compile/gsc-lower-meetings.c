#include "workers/sim/compile/gsc-lower-meetings.h"

#include "workers/sim/compile/gsc-lower-atomics.h"

/* A ballot is a uint4, with a bit for each item of the sub-group. */
#define BALLOT_LANES 4
#define LANE_BITS 32

typedef enum {
    MASK_EQ,
    MASK_GE,
    MASK_GT,
    MASK_LE,
    MASK_LT,
    MASK_ALL,
} Mask;

typedef enum {
    SOURCE_GIVEN,
    SOURCE_XOR,
    SOURCE_UP,
    SOURCE_DOWN,
} Source;

static gboolean is_for_sub_group(const GscCallSite *call)
{
    return g_str_has_prefix(call->callee.name, "sub_group_");
}

static guint32 apply_to_ints(const GscCallSite *call, const char *name, guint32 x, guint32 y,
                             guint32 z)
{
    return gsc_lowering_call_builtin(call->lowering, name, GSC_TYPE_INT, x, y, z);
}

static guint32 get_width(const GscCallSite *call)
{
    call->lowering->kernel->has_sub_groups = TRUE;
    return GSC_REGISTER_SUB_GROUP_SIZE;
}

static guint32 count_items(const GscCallSite *call, guint32 sizes)
{
    return gsc_call_site_apply(call, GSC_OP_MUL,
                               gsc_call_site_apply(call, GSC_OP_MUL, sizes, sizes + 1), sizes + 2);
}

static guint32 get_lane(const GscCallSite *call)
{
    return gsc_call_site_apply(call, GSC_OP_UREM, gsc_call_site_get_local_linear_id(call),
                               get_width(call));
}

/* A group's last sub-group may be smaller. */
static guint32 get_size(const GscCallSite *call)
{
    guint32 id = gsc_call_site_get_local_linear_id(call);
    guint32 first = gsc_call_site_apply(call, GSC_OP_SUB, id, get_lane(call));
    guint32 rest =
        gsc_call_site_apply(call, GSC_OP_SUB, count_items(call, GSC_REGISTER_LOCAL_SIZE), first);
    return apply_to_ints(call, "min", rest, get_width(call), 0);
}

static GscLanes lower_lane(const GscCallSite *call)
{
    return gsc_lanes_of(get_lane(call));
}

static GscLanes lower_size(const GscCallSite *call)
{
    return gsc_lanes_of(get_size(call));
}

static GscLanes lower_max_size(const GscCallSite *call)
{
    return gsc_lanes_of(apply_to_ints(call, "min", count_items(call, GSC_REGISTER_ENQUEUED_SIZE),
                                      get_width(call), 0));
}

static GscLanes lower_id(const GscCallSite *call)
{
    return gsc_lanes_of(gsc_call_site_apply(
        call, GSC_OP_UDIV, gsc_call_site_get_local_linear_id(call), get_width(call)));
}

static GscLanes lower_count(const GscCallSite *call)
{
    guint32 one = gsc_call_site_get_constant(call, 1);
    guint32 last = gsc_call_site_apply(call, GSC_OP_SUB, count_items(call, call->detail), one);
    return gsc_lanes_of(gsc_call_site_apply(
        call, GSC_OP_ADD, gsc_call_site_apply(call, GSC_OP_UDIV, last, get_width(call)), one));
}

static GscInstruction *emit_meeting(const GscCallSite *call, GscOpcode op, const guint32 *operands,
                                    guint count)
{
    GscLowering *self = call->lowering;
    guint32 first = gsc_lowering_gather(self, operands, count);
    guint32 result = op == GSC_OP_BARRIER ? 0 : gsc_lowering_add_registers(self, 1, FALSE).at[0];
    GscInstruction *meeting = gsc_lowering_emit(
        self, op, result, first, op == GSC_OP_BARRIER ? 0 : count, gsc_lowering_add_counters(self));
    if (is_for_sub_group(call)) {
        meeting->flags |= GSC_INSTRUCTION_SUB_GROUP;
        self->kernel->has_sub_groups = TRUE;
    }
    return meeting;
}

/* With a scope, it also hands on to its group what its items have seen through atomics, and makes
 * their later atomics hand on what the group has done. */
static GscLanes lower_barrier(const GscCallSite *call)
{
    guint32 fences = gsc_call_site_get_scalar(call, 0), scope = gsc_call_site_get_scalar(call, 1);
    if (call->n_arguments > 1)
        gsc_lower_fence(call, fences, GSC_MEMORY_ORDER_ACQUIRE, scope);
    emit_meeting(call, GSC_OP_BARRIER, &fences, 1);
    if (call->n_arguments > 1)
        gsc_lower_fence(call, fences, GSC_MEMORY_ORDER_RELEASE, scope);
    return GSC_NO_RESULT;
}

static guint32 collect(const GscCallSite *call, guint reach, GscOperation operation, GscType type,
                       guint32 value, guint32 argument, guint32 fallback)
{
    GscInstruction *collective =
        emit_meeting(call, GSC_OP_COLLECTIVE, (guint32[]){value, argument, fallback}, 3);
    collective->type = type;
    collective->mask = reach;
    collective->mode = operation;
    return collective->a;
}

/* Among the items that make the call. */
static guint32 reduce_ints(const GscCallSite *call, GscOperation operation, guint32 value)
{
    return collect(call, GSC_REACH_ALL | GSC_REACH_ACTIVE, operation, GSC_TYPE_INT, value, 0, 0);
}

static guint32 make_truth(const GscCallSite *call, guint32 value)
{
    return gsc_lowering_choose(call->lowering, value, gsc_call_site_get_constant(call, 1),
                               GSC_REGISTER_ZERO);
}

static guint add_activity(const GscCallSite *call, guint reach)
{
    gboolean partial =
        strstr(call->callee.name, "_non_uniform_") || strstr(call->callee.name, "_clustered_");
    return partial ? reach | GSC_REACH_ACTIVE : reach;
}

static GscLanes lower_reduction(const GscCallSite *call)
{
    GscOperation operation;
    if (!gsc_operation_from_name(strrchr(call->callee.name, '_') + 1, &operation))
        return gsc_call_site_refuse(call);
    gboolean logical = strstr(call->callee.name, "_logical_") != NULL;
    guint32 value = gsc_call_site_get_scalar(call, 0), cluster = gsc_call_site_get_scalar(call, 1);
    guint32 result = collect(call, add_activity(call, call->detail), operation, call->callee.type,
                             logical ? make_truth(call, value) : value, cluster, 0);
    return gsc_lanes_of(logical ? make_truth(call, result) : result);
}

static GscLanes lower_vote(const GscCallSite *call)
{
    return gsc_lanes_of(collect(call, add_activity(call, GSC_REACH_ALL), call->detail, GSC_TYPE_INT,
                                make_truth(call, gsc_call_site_get_scalar(call, 0)), 0, 0));
}

static guint32 make_undefined(const GscCallSite *call)
{
    GscLowering *self = call->lowering;
    return gsc_lowering_unset(
        self, gsc_lowering_add_object(self, NULL, (GscObject){.asked_line = self->line}));
}

/* The first argument of item `id`, which alone needs to have a value. Where that item is absent the
 * result is undefined, or the caller's own value if `keeps` is true. */
static GscLanes take_from(const GscCallSite *call, guint reach, guint32 id, guint32 keeps)
{
    GscLowering *self = call->lowering;
    GscLanes value = gsc_lower_pass(self, LLVMGetOperand(call->ir, 0));
    guint32 undefined = make_undefined(call);
    for (guint i = 0; i < value.count; i++) {
        guint32 fallback =
            keeps ? gsc_lowering_choose(self, keeps, value.at[i], undefined) : undefined;
        value.at[i] =
            collect(call, reach, GSC_OPERATION_XCHG, call->callee.type, value.at[i], id, fallback);
        self->doubtful->data[value.at[i]] = TRUE;
    }
    return value;
}

/* An id that leaves its dimension names nobody. */
static GscLanes lower_group_broadcast(const GscCallSite *call)
{
    guint32 ids[3];
    for (guint d = 0; d < 3; d++)
        ids[d] = gsc_call_site_get_scalar(call, 1 + d);
    guint32 id = gsc_call_site_make_linear(call, ids, GSC_REGISTER_LOCAL_SIZE);
    for (guint d = 0; d + 2 < call->n_arguments && d < 2; d++)
        id = gsc_lowering_choose(
            call->lowering,
            gsc_call_site_apply(call, GSC_OP_ULT, ids[d], GSC_REGISTER_LOCAL_SIZE + d), id,
            gsc_call_site_get_constant(call, GSC_TRUE));
    return take_from(call, GSC_REACH_ONE, id, 0);
}

static GscLanes lower_broadcast(const GscCallSite *call)
{
    return take_from(call, add_activity(call, GSC_REACH_ONE), gsc_call_site_get_scalar(call, 1), 0);
}

static guint32 find_first_active(const GscCallSite *call)
{
    return reduce_ints(call, GSC_OPERATION_MIN, get_lane(call));
}

static GscLanes lower_broadcast_first(const GscCallSite *call)
{
    return take_from(call, GSC_REACH_ONE | GSC_REACH_ACTIVE, find_first_active(call), 0);
}

static GscLanes lower_elect(const GscCallSite *call)
{
    guint32 first = find_first_active(call);
    return gsc_lanes_of(
        make_truth(call, gsc_call_site_apply(call, GSC_OP_EQ, first, get_lane(call))));
}

static GscLanes lower_all_equal(const GscCallSite *call)
{
    guint32 mine = gsc_call_site_get_scalar(call, 0), first = lower_broadcast_first(call).at[0];
    guint32 equal = gsc_type_is_float(call->callee.type)
                        ? gsc_lowering_compute_real(call->lowering, GSC_OP_FCMP, call->callee.type,
                                                    mine, first, GSC_RELATION_EQUAL)
                        : gsc_call_site_apply(call, GSC_OP_EQ, mine, first);
    return gsc_lanes_of(make_truth(call, reduce_ints(call, GSC_OPERATION_AND, equal)));
}

/* The usual sum by shuffling down lets the last items add what they get, and then ignores them. So
 * these keep their own value, unless no item at all has a source. */
static GscLanes lower_shuffle(const GscCallSite *call)
{
    static const GscOpcode ops[] = {
        [SOURCE_XOR] = GSC_OP_XOR, [SOURCE_UP] = GSC_OP_SUB, [SOURCE_DOWN] = GSC_OP_ADD};
    guint32 given = gsc_call_site_apply(call, GSC_OP_AND, gsc_call_site_get_scalar(call, 1),
                                        gsc_call_site_get_constant(call, G_MAXUINT32));
    guint32 id = call->detail == SOURCE_GIVEN
                     ? given
                     : gsc_call_site_apply(call, ops[call->detail], get_lane(call), given);
    guint32 keeps = call->detail == SOURCE_DOWN
                        ? gsc_call_site_apply(call, GSC_OP_ULT, given, get_size(call))
                        : 0;
    return take_from(call, GSC_REACH_ANY | GSC_REACH_ACTIVE, id, keeps);
}

/* Within clusters, or else the widest sub-group. Both sizes are powers of two. */
static GscLanes lower_rotate(const GscCallSite *call)
{
    guint32 size =
        call->n_arguments > 2 ? gsc_call_site_get_scalar(call, 2) : lower_max_size(call).at[0];
    guint32 lane = get_lane(call),
            within =
                gsc_call_site_apply(call, GSC_OP_SUB, size, gsc_call_site_get_constant(call, 1));
    guint32 moved = gsc_call_site_apply(call, GSC_OP_ADD, lane, gsc_call_site_get_scalar(call, 1));
    guint32 changed = gsc_call_site_apply(
        call, GSC_OP_AND, gsc_call_site_apply(call, GSC_OP_XOR, moved, lane), within);
    return take_from(call, GSC_REACH_ANY | GSC_REACH_ACTIVE,
                     gsc_call_site_apply(call, GSC_OP_XOR, lane, changed), 0);
}

/* One lane of the ballot of the items below `end`. */
static guint32 mask_below(const GscCallSite *call, guint32 end, guint lane)
{
    guint32 one = gsc_call_site_get_constant(call, 1);
    guint32 count =
        apply_to_ints(call, "clamp",
                      gsc_call_site_apply(call, GSC_OP_SUB, end,
                                          gsc_call_site_get_constant(call, lane * LANE_BITS)),
                      GSC_REGISTER_ZERO, gsc_call_site_get_constant(call, LANE_BITS));
    return gsc_lowering_wrap(call->lowering,
                             gsc_call_site_apply(call, GSC_OP_SUB,
                                                 gsc_call_site_apply(call, GSC_OP_SHL, one, count),
                                                 one),
                             LANE_BITS);
}

/* The ballot of the sub-group's items that relate to `item` in this way. */
static GscLanes make_mask(const GscCallSite *call, Mask mask, guint32 item)
{
    guint32 next = gsc_call_site_apply(call, GSC_OP_ADD, item, gsc_call_site_get_constant(call, 1)),
            size = get_size(call);
    const guint32 ranges[][2] = {
        [MASK_EQ] = {item, next}, [MASK_GE] = {item, size}, [MASK_GT] = {next, size},
        [MASK_LE] = {0, next},    [MASK_LT] = {0, item},    [MASK_ALL] = {0, size}};
    GscLanes result = {BALLOT_LANES};
    for (guint i = 0; i < BALLOT_LANES; i++) {
        guint32 before = mask_below(call, ranges[mask][0], i);
        result.at[i] =
            gsc_call_site_apply(call, GSC_OP_XOR, before, mask_below(call, ranges[mask][1], i));
    }
    return result;
}

static GscLanes lower_mask(const GscCallSite *call)
{
    return make_mask(call, call->detail, get_lane(call));
}

static GscLanes lower_ballot(const GscCallSite *call)
{
    guint32 vote = gsc_call_site_get_scalar(call, 0);
    GscLanes result = make_mask(call, MASK_EQ, get_lane(call));
    for (guint i = 0; i < BALLOT_LANES; i++)
        result.at[i] =
            reduce_ints(call, GSC_OPERATION_OR,
                        gsc_lowering_choose(call->lowering, vote, result.at[i], GSC_REGISTER_ZERO));
    return result;
}

/* The first argument's bits that are in the rule's mask, around the given item or else this one. */
static GscLanes select_bits(const GscCallSite *call)
{
    GscLanes bits = gsc_lower_use_operand(call->lowering, call->ir, 0);
    GscLanes mask =
        make_mask(call, call->detail,
                  call->n_arguments > 1 ? gsc_call_site_get_scalar(call, 1) : get_lane(call));
    for (guint i = 0; i < BALLOT_LANES; i++)
        bits.at[i] = gsc_call_site_apply(call, GSC_OP_AND, bits.at[i], mask.at[i]);
    return bits;
}

static GscLanes lower_count_bits(const GscCallSite *call)
{
    GscLanes bits = select_bits(call);
    guint32 count = GSC_REGISTER_ZERO;
    for (guint i = 0; i < BALLOT_LANES; i++)
        count = gsc_call_site_apply(call, GSC_OP_ADD, count,
                                    apply_to_ints(call, "popcount", bits.at[i], 0, 0));
    return gsc_lanes_of(count);
}

static GscLanes lower_find_bit(const GscCallSite *call)
{
    gboolean lowest = g_str_has_suffix(call->callee.name, "lsb");
    GscLanes bits = select_bits(call);
    guint32 found = gsc_call_site_get_constant(call, GSC_TRUE);
    for (guint n = 0; n < BALLOT_LANES; n++) {
        guint i = lowest ? BALLOT_LANES - 1 - n : n;
        guint32 zeros = apply_to_ints(call, lowest ? "ctz" : "clz", bits.at[i], 0, 0);
        guint32 edge =
            gsc_call_site_get_constant(call, i * LANE_BITS + (lowest ? 0 : LANE_BITS - 1));
        found = gsc_lowering_choose(
            call->lowering, bits.at[i],
            gsc_call_site_apply(call, lowest ? GSC_OP_ADD : GSC_OP_SUB, edge, zeros), found);
    }
    return gsc_lanes_of(found);
}

/* The element's width is only in the mangled name. The stride is on the global side. */
static GscLanes lower_async_copy(const GscCallSite *call)
{
    const char *vector = strstr(gsc_ir_get_name(gsc_ir_get_function(call->ir)), "Dv");
    guint lanes = vector ? (guint)g_ascii_strtoull(vector + 2, NULL, 10) : 1;
    guint32 one = gsc_call_site_get_constant(call, 1),
            stride = call->detail ? gsc_call_site_get_scalar(call, 3) : one;
    gboolean to_local = gsc_ir_get_space(LLVMGetOperand(call->ir, 0)) == GSC_SPACE_LOCAL;
    guint32 operands[] = {0,
                          0,
                          0,
                          to_local ? one : stride,
                          to_local ? stride : one,
                          gsc_call_site_get_scalar(call, call->n_arguments - 1)};
    for (guint i = 0; i < 3; i++)
        operands[i] = gsc_call_site_get_scalar(call, i);
    GscInstruction *copy = emit_meeting(call, GSC_OP_ASYNC_COPY, operands, G_N_ELEMENTS(operands));
    copy->size =
        (lanes == 3 ? 4 : MIN(lanes, GSC_MAX_LANES)) * gsc_type_get_size(call->callee.type);
    return gsc_lanes_of(copy->a);
}

static GscLanes lower_async_wait(const GscCallSite *call)
{
    guint32 count = gsc_call_site_get_scalar(call, 0);
    emit_meeting(call, GSC_OP_ASYNC_WAIT, (guint32[]){count, gsc_call_site_get_scalar(call, 1)}, 2);
    return GSC_NO_RESULT;
}

const GscCallRule gsc_meeting_rules[] = {
    {"barrier", lower_barrier, 0, 1},
    {"*_group_barrier", lower_barrier, 0, 1},
    {"async_work_group_copy", lower_async_copy, FALSE, 4},
    {"async_work_group_strided_copy", lower_async_copy, TRUE, 5},
    {"wait_group_events", lower_async_wait, 0, 2},
    {"*_group_*reduce_*", lower_reduction, GSC_REACH_ALL, 1},
    {"*_group_*scan_inclusive_*", lower_reduction, GSC_REACH_INCLUSIVE, 1},
    {"*_group_*scan_exclusive_*", lower_reduction, GSC_REACH_EXCLUSIVE, 1},
    {"*_group*_all", lower_vote, GSC_OPERATION_AND, 1},
    {"*_group*_any", lower_vote, GSC_OPERATION_OR, 1},
    {"work_group_broadcast", lower_group_broadcast, 0, 2},
    {"get_sub_group_local_id", lower_lane},
    {"get_sub_group_id", lower_id},
    {"get_sub_group_size", lower_size},
    {"get_max_sub_group_size", lower_max_size},
    {"get_num_sub_groups", lower_count, GSC_REGISTER_LOCAL_SIZE},
    {"get_enqueued_num_sub_groups", lower_count, GSC_REGISTER_ENQUEUED_SIZE},
    {"get_sub_group_eq_mask", lower_mask, MASK_EQ},
    {"get_sub_group_ge_mask", lower_mask, MASK_GE},
    {"get_sub_group_gt_mask", lower_mask, MASK_GT},
    {"get_sub_group_le_mask", lower_mask, MASK_LE},
    {"get_sub_group_lt_mask", lower_mask, MASK_LT},
    {"sub_group_elect", lower_elect},
    {"sub_group_non_uniform_all_equal", lower_all_equal, 0, 1},
    {"sub_group_broadcast_first", lower_broadcast_first, 0, 1},
    {"sub_group*_broadcast", lower_broadcast, 0, 2},
    {"sub_group_shuffle", lower_shuffle, SOURCE_GIVEN, 2},
    {"sub_group_shuffle_xor", lower_shuffle, SOURCE_XOR, 2},
    {"sub_group_shuffle_up", lower_shuffle, SOURCE_UP, 2},
    {"sub_group_shuffle_down", lower_shuffle, SOURCE_DOWN, 2},
    {"sub_group*_rotate", lower_rotate, 0, 2},
    {"sub_group_ballot", lower_ballot, 0, 1},
    {"sub_group_inverse_ballot", lower_count_bits, MASK_EQ, 1},
    {"sub_group_ballot_bit_extract", lower_count_bits, MASK_EQ, 2},
    {"sub_group_ballot_bit_count", lower_count_bits, MASK_ALL, 1},
    {"sub_group_ballot_inclusive_scan", lower_count_bits, MASK_LE, 1},
    {"sub_group_ballot_exclusive_scan", lower_count_bits, MASK_LT, 1},
    {"sub_group_ballot_find_?sb", lower_find_bit, MASK_ALL, 1},
    {NULL},
};
