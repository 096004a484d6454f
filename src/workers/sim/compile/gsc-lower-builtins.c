#include "workers/sim/compile/gsc-lower-builtins.h"

#include "workers/sim/compile/gsc-lower-memory.h"

typedef struct {
    GscLowering *lowering;
    const char *name;
    GscType type; /* of the first argument */
    LLVMTypeRef result_type;
    guint lanes; /* of the result */
    guint n_arguments;
    GscLanes x[3];
} Call;

guint gsc_lower_read_rounding(const char *name, GscConversion fallback)
{
    static const char *const suffixes[] = {
        [GSC_CONVERSION_NEAREST] = "_rte",
        [GSC_CONVERSION_TO_ZERO] = "_rtz",
        [GSC_CONVERSION_UP] = "_rtp",
        [GSC_CONVERSION_DOWN] = "_rtn",
    };
    for (guint i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (g_str_has_suffix(name, suffixes[i]))
            return i;
    }
    return fallback;
}

static guint32 apply(const Call *call, GscOpcode op, guint32 x, guint32 y)
{
    return gsc_lowering_compute(call->lowering, op, x, y, 0);
}

static guint32 apply_real(const Call *call, GscOpcode for_floats, guint32 x, guint32 y)
{
    return gsc_lowering_compute_real(call->lowering, for_floats, call->type, x, y, 0);
}

/* A scalar test gives 1, and a vector's gives all ones. */
static guint32 make_truth(const Call *call, guint32 test)
{
    return call->lanes > 1
               ? test
               : apply(call, GSC_OP_AND, test, gsc_lowering_constant(call->lowering, 1));
}

static GscLanes lower_convert(const Call *call)
{
    GscType to = gsc_lowering_get_type(call->lowering, call->result_type,
                                       !g_str_has_prefix(call->name, "convert_u"));
    guint conversion = gsc_lower_read_rounding(
        call->name, gsc_type_is_float(to) ? GSC_CONVERSION_NEAREST : GSC_CONVERSION_TO_ZERO);
    conversion |= strstr(call->name, "_sat") ? GSC_CONVERSION_SATURATE : 0;
    GscLanes result = {call->lanes};
    for (guint i = 0; i < result.count; i++)
        result.at[i] =
            gsc_lowering_convert(call->lowering, call->x[0].at[i], call->type, to, conversion);
    return result;
}

static guint32 sum_products(const Call *call, const GscLanes *x, const GscLanes *y)
{
    guint32 sum = apply_real(call, GSC_OP_FMUL, x->at[0], y->at[0]);
    for (guint i = 1; i < x->count; i++)
        sum = apply_real(call, GSC_OP_FADD, sum, apply_real(call, GSC_OP_FMUL, x->at[i], y->at[i]));
    return sum;
}

static GscLanes lower_dot(const Call *call)
{
    return gsc_lanes_of(sum_products(call, &call->x[0], &call->x[1]));
}

/* Fusing the two is allowed, and not required. */
static GscLanes lower_multiply_add(const Call *call)
{
    GscLanes result = {call->lanes};
    for (guint i = 0; i < result.count; i++)
        result.at[i] = apply_real(call, GSC_OP_FADD,
                                  apply_real(call, GSC_OP_FMUL, call->x[0].at[i], call->x[1].at[i]),
                                  call->x[2].at[i]);
    return result;
}

static GscLanes lower_cross(const Call *call)
{
    GscLanes result = {call->lanes};
    for (guint i = 0; i < 3; i++) {
        guint j = (i + 1) % 3, k = (i + 2) % 3;
        guint32 plus = apply_real(call, GSC_OP_FMUL, call->x[0].at[j], call->x[1].at[k]);
        guint32 minus = apply_real(call, GSC_OP_FMUL, call->x[0].at[k], call->x[1].at[j]);
        result.at[i] = apply_real(call, GSC_OP_FSUB, plus, minus);
    }
    return result;
}

static guint32 apply_wide(const Call *call, const char *name, guint32 x, guint32 y)
{
    return gsc_lowering_call_builtin(call->lowering, name, GSC_TYPE_DOUBLE, x, y, 0);
}

/* Makes the lanes doubles, in which the squares of narrower types neither overflow nor vanish. */
static void widen(const Call *call, GscLanes *x)
{
    for (guint i = 0; i < x->count; i++)
        x->at[i] = gsc_lowering_convert(call->lowering, x->at[i], call->type, GSC_TYPE_DOUBLE, 0);
}

static guint32 find_largest(const Call *call, const GscLanes *x)
{
    guint32 largest = x->at[0];
    for (guint i = 1; i < x->count; i++)
        largest = apply_wide(call, "maxmag", largest, x->at[i]);
    return largest;
}

static guint32 measure(const Call *call, const GscLanes *x)
{
    Call wide = *call;
    wide.type = GSC_TYPE_DOUBLE;
    return apply_wide(call, "sqrt", sum_products(&wide, x, x), 0);
}

static guint32 narrow(const Call *call, guint32 x)
{
    return gsc_lowering_convert(call->lowering, x, GSC_TYPE_DOUBLE, call->type, 0);
}

/* And distance, which has two arguments. */
static GscLanes lower_length(const Call *call)
{
    GscLanes x = call->x[0];
    for (guint i = 0; call->n_arguments == 2 && i < x.count; i++)
        x.at[i] = apply_real(call, GSC_OP_FSUB, x.at[i], call->x[1].at[i]);
    widen(call, &x);
    if (call->type != GSC_TYPE_DOUBLE)
        return gsc_lanes_of(narrow(call, measure(call, &x)));
    guint32 scale = apply_wide(call, "scale_of", find_largest(call, &x), 0);
    for (guint i = 0; i < x.count; i++)
        x.at[i] = apply(call, GSC_OP_DDIV, x.at[i], scale);
    return gsc_lanes_of(apply(call, GSC_OP_DMUL, measure(call, &x), scale));
}

static GscLanes lower_normalize(const Call *call)
{
    GscLanes x = call->x[0];
    widen(call, &x);
    guint32 largest = find_largest(call, &x);
    for (guint i = 0; i < x.count; i++)
        x.at[i] = apply_wide(call, "rescale_direction", x.at[i], largest);
    guint32 length = measure(call, &x);
    guint32 one = gsc_lowering_constant(call->lowering, gsc_word_from_double(1));
    guint32 divisor = gsc_lowering_choose(call->lowering, length, length, one);
    for (guint i = 0; i < x.count; i++)
        x.at[i] = narrow(call, apply(call, GSC_OP_DDIV, x.at[i], divisor));
    return x;
}

static GscLanes lower_any_or_all(const Call *call)
{
    GscOpcode op = g_str_equal(call->name, "any") ? GSC_OP_OR : GSC_OP_AND;
    guint32 signs = call->x[0].at[0];
    for (guint i = 1; i < call->x[0].count; i++)
        signs = apply(call, op, signs, call->x[0].at[i]);
    return gsc_lanes_of(make_truth(call, apply(call, GSC_OP_LT, signs, GSC_REGISTER_ZERO)));
}

static GscLanes lower_select(const Call *call)
{
    GscLanes result = {call->lanes};
    for (guint i = 0; i < result.count; i++) {
        guint32 test = call->x[2].at[i];
        if (call->lanes > 1)
            test = apply(call, GSC_OP_LT, test, GSC_REGISTER_ZERO);
        result.at[i] =
            gsc_lowering_choose(call->lowering, test, call->x[1].at[i], call->x[0].at[i]);
    }
    return result;
}

static GscLanes lower_bitselect(const Call *call)
{
    GscLanes result = call->x[0];
    for (guint i = 0; i < result.count; i++) {
        guint32 differing = apply(call, GSC_OP_XOR, result.at[i], call->x[1].at[i]);
        guint32 taken = apply(call, GSC_OP_AND, differing, call->x[2].at[i]);
        result.at[i] = apply(call, GSC_OP_XOR, result.at[i], taken);
    }
    return result;
}

/* And shuffle2, which has two sources. */
static GscLanes lower_shuffle(const Call *call)
{
    guint32 sources[2 * GSC_MAX_LANES];
    guint count = 0, last = MAX(call->n_arguments, 2) - 1;
    for (guint s = 0; s < last; s++) {
        for (guint i = 0; i < call->x[s].count; i++)
            sources[count++] = call->x[s].at[i];
    }
    guint32 first = gsc_lowering_gather(call->lowering, sources, count);
    guint32 mask = gsc_lowering_constant(call->lowering, count - 1);
    GscLanes result = {call->lanes};
    for (guint i = 0; i < result.count; i++) {
        guint32 index = apply(call, GSC_OP_AND, call->x[last].at[i], mask);
        result.at[i] = apply(call, GSC_OP_PICK, first, index);
        gsc_lowering_get_last(call->lowering)->lanes = count;
    }
    return result;
}

static GscLanes call_by_lane(const Call *call, const char *name)
{
    GscLanes result = {call->lanes};
    gboolean is_test = gsc_builtins[gsc_builtin_find(name, call->type)].result == GSC_BUILTIN_TEST;
    for (guint i = 0; i < result.count; i++) {
        result.at[i] = gsc_lowering_call_builtin(
            call->lowering, name, call->type, gsc_lanes_get(&call->x[0], i),
            gsc_lanes_get(&call->x[1], i), gsc_lanes_get(&call->x[2], i));
        if (is_test)
            result.at[i] = make_truth(call, result.at[i]);
    }
    return result;
}

static GscLanes lower_from_table(const Call *call)
{
    GscLanes result = call_by_lane(call, call->name);
    g_autofree char *second = g_strconcat(call->name, "_out", NULL);
    int found = gsc_builtin_find(second, call->type);
    if (found >= 0 && call->n_arguments > 0) {
        guint size = gsc_builtins[found].result == GSC_BUILTIN_INTEGER
                         ? sizeof(gint32)
                         : gsc_type_get_size(call->type);
        gsc_lower_store(call->lowering, (GscAddress){call->x[call->n_arguments - 1].at[0]},
                        call_by_lane(call, second), size, size, (1u << call->lanes) - 1);
    }
    return result;
}

typedef GscLanes (*Lower)(const Call *call);

static Lower find_lowering(const GscCallee *callee)
{
    static const struct {
        const char *name;
        Lower lower;
    } specials[] = {
        {"mad", lower_multiply_add},
        {"dot", lower_dot},
        {"cross", lower_cross},
        {"length", lower_length},
        {"fast_length", lower_length},
        {"distance", lower_length},
        {"fast_distance", lower_length},
        {"normalize", lower_normalize},
        {"fast_normalize", lower_normalize},
        {"any", lower_any_or_all},
        {"all", lower_any_or_all},
        {"select", lower_select},
        {"bitselect", lower_bitselect},
        {"shuffle", lower_shuffle},
        {"shuffle2", lower_shuffle},
    };
    for (guint i = 0; i < G_N_ELEMENTS(specials); i++) {
        if (g_str_equal(callee->name, specials[i].name))
            return specials[i].lower;
    }
    if (g_str_has_prefix(callee->name, "convert_"))
        return lower_convert;
    return gsc_builtin_find(callee->name, callee->type) >= 0 ? lower_from_table : NULL;
}

gboolean gsc_lower_pure_builtin(GscLowering *self, LLVMValueRef instruction,
                                const GscCallee *callee, GscLanes *result)
{
    Call call = {self, callee->name, callee->type, LLVMTypeOf(instruction)};
    Lower lower = find_lowering(callee);
    call.n_arguments = LLVMGetNumArgOperands(instruction);
    if (!lower || call.n_arguments > G_N_ELEMENTS(call.x))
        return FALSE;
    call.lanes = gsc_lowering_count_lanes(self, call.result_type);
    for (guint i = 0; i < call.n_arguments; i++) {
        LLVMValueRef argument = LLVMGetOperand(instruction, i);
        gsc_lowering_count_bits(self, LLVMTypeOf(argument));
        /* What select passes over is not used. */
        call.x[i] = lower == lower_select && i < 2 ? gsc_lower_pass(self, argument)
                                                   : gsc_lower_use(self, argument);
    }
    *result = lower(&call);
    return TRUE;
}
