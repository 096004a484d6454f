/* The error bounds, with u = 2^-24:
 *
 *   min, max  None.
 *   add       None if every value is a multiple of one power of two, q, and their magnitudes add up
 *             to at most 2^24 q: every partial sum is then a float. Else depth × u × Σ|x|.
 *   mul       None for whole numbers whose product is at most 2^24. Else (n - 1) × u × |answer|.
 */
#include "base/gsc-error.h"
#include "lessons/helpers/gsc-helpers.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLOCK 4096
/* Past this, the rounding of a float total could be more than a sixteenth of it. */
#define MAX_GROUPS_INTO_ONE ((gsize)1 << 20)

/* In the order of the knob's choices. */
typedef enum {
    OP_ADD,
    OP_MUL,
    OP_MIN,
    OP_MAX,
    N_OPS,
} Op;

/* In the texts, \1 and \2 are the operands. */
static const struct {
    const char *name, *macro, *operation, *update, *identity_text;
    double identity;
    GscFold fold;
} ops[N_OPS] = {
    {"add", .identity = 0, .fold = GSC_FOLD_SUM},
    {"mul", "((a) * (b))", "\\1 * \\2", "\\1 *= \\2;", "1.0f", 1, GSC_FOLD_PRODUCT},
    {"min", "fmin(a, b)", "fmin(\\1, \\2)", "\\1 = fmin(\\1, \\2);", "INFINITY", INFINITY,
     GSC_FOLD_MIN},
    {"max", "fmax(a, b)", "fmax(\\1, \\2)", "\\1 = fmax(\\1, \\2);", "(-INFINITY)", -INFINITY,
     GSC_FOLD_MAX},
};

/* What the serial loop found, in double precision. */
typedef struct {
    Op op;
    GscFill values; /* borrowed */
    gsize n;
    double answer;
    double magnitude; /* no partial result is larger */
    gboolean exact;   /* floats make no rounding error, in any order */
} Reduction;

/* `quantum` is the largest power of two that divides every value so far. */
static void add_block(Reduction *self, const float *values, gsize count, double *quantum)
{
    double sum = 0, magnitude = 0;
    for (gsize i = 0; i < count; i++) {
        sum += values[i];
        magnitude += fabsf(values[i]);
    }
    self->answer += sum;
    self->magnitude += magnitude;
    for (gsize i = 0; self->exact && i < count; i++) {
        while (values[i] / *quantum != trunc(values[i] / *quantum))
            *quantum /= 2;
    }
    self->exact &= self->magnitude * GSC_FLOAT_ROUNDING <= *quantum;
}

static void multiply_block(Reduction *self, const float *values, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        self->answer *= values[i];
        self->magnitude *= values[i] == 0 ? 1 : fabsf(values[i]);
        self->exact &= values[i] == truncf(values[i]);
    }
    self->exact &= self->magnitude * GSC_FLOAT_ROUNDING <= 1;
}

static void compare_block(Reduction *self, const float *values, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        if (self->op == OP_MIN ? values[i] < self->answer : values[i] > self->answer)
            self->answer = values[i];
    }
    self->magnitude = fabs(self->answer);
}

static gboolean reduce(Reduction *self, Op op, GscFill values, gsize n, GError **error)
{
    *self = (Reduction){op, values, n, ops[op].identity, op == OP_MUL ? 1 : 0, TRUE};
    double quantum = 0x1p127;
    for (gsize first = 0; first < n && self->magnitude <= DBL_MAX; first += BLOCK) {
        float block[BLOCK];
        gsize count = MIN(BLOCK, n - first);
        gsc_fill_generate(&values, GSC_TYPE_FLOAT, first, count, block);
        if (op == OP_MUL) {
            multiply_block(self, block, count);
        } else if (op == OP_ADD) {
            add_block(self, block, count, &quantum);
        } else {
            compare_block(self, block, count);
        }
    }
    return self->magnitude <= FLT_MAX ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("With “%s”, these values reach past the largest float, 3.4e38. Use fewer or "
                      "smaller values."),
                    ops[op].name);
}

/* Each rung of a benchmark asks about the same random values, of which there can be 2^28. */
static gboolean reduce_once(Reduction *self, Op op, GscFill values, gsize n, GError **error)
{
    static GMutex mutex;
    static Reduction last;
    if (values.kind != GSC_FILL_RANDOM)
        return reduce(self, op, values, n, error);
    g_mutex_lock(&mutex);
    *self = last;
    gboolean known = last.n == n && last.op == op && last.values.seed == values.seed &&
                     last.values.low == values.low && last.values.high == values.high;
    gboolean ok = known || reduce(self, op, values, n, error);
    if (ok)
        last = *self;
    g_mutex_unlock(&mutex);
    return ok;
}

static void use_op(const GscHelperTask *task, Op op)
{
    gsc_helper_rewrite(task, "\\(\\(a\\) \\+ \\(b\\)\\)", ops[op].macro);
    gsc_helper_rewrite(task, "\\b0\\.0f", ops[op].identity_text);
    gsc_helper_rewrite(task, "(\\w+\\[\\w+\\]) \\+= (.+);", ops[op].update);
    gsc_helper_rewrite(task,
                       "(seen|as_float\\(seen\\)|\\w+\\[\\w+\\]) \\+ "
                       "(term|(?:scratch|values)\\[[^]]+\\])",
                       ops[op].operation);
}

static gboolean use_collective(const GscHelperTask *task, Op op, GError **error)
{
    GscExperiment *program = task->plan->program;
    if (!strstr(program->source, "NO_COLLECTIVES"))
        return TRUE;
    if (op == OP_MUL)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("OpenCL has no work-group reduction for “mul”, only for add, min and "
                          "max. The variant “two-pass” takes any operation."));
    g_autofree char *function = g_strconcat("work_group_reduce_", ops[op].name, NULL);
    g_autofree char *note = g_strdup_printf(
        _("This device lacks %s, so an equivalent tree in local memory ran in its place."),
        function);
    gsc_helper_rewrite(task, "work_group_reduce_add", function);
    gsc_plan_set_text(&program->fallback_options, "-DNO_COLLECTIVES");
    gsc_plan_set_text(&program->fallback_note, note);
    return TRUE;
}

static gboolean check_groups(const GscExperiment *experiment, GError **error)
{
    const GscLaunch *launch = gsc_experiment_get_launch(experiment, 0);
    gsize groups = launch->global[0] / MAX(launch->local[0], 1);
    return experiment->launches->len > 1 || groups <= MAX_GROUPS_INTO_ONE ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("With %zu groups adding into one float, rounding could not be told from lost "
                      "updates; the limit is %zu. Use larger groups or fewer items."),
                    groups, MAX_GROUPS_INTO_ONE);
}

/* The terms are the first buffer, or the sums of the first two if those are a and b. */
static gboolean reduce_terms(Reduction *self, Op op, GscExperiment *experiment, GError **error)
{
    GscOutput *output = gsc_experiment_get_output(experiment, 0);
    const GscBuffer *a = gsc_experiment_get_buffer(experiment, 0);
    gboolean paired = experiment->buffers->len > 1 && g_str_equal(a->name, "a");
    output->of = ops[op].fold;
    output->inputs = paired ? 3 : 1;
    output->formula =
        g_strdup_printf("%s(%s)", gsc_fold_get_name(output->of), paired ? "a + b" : a->name);
    if (!paired)
        return reduce_once(self, op, a->fill, a->length, error);
    const GscBuffer *b = gsc_experiment_get_buffer(experiment, 1);
    g_autoptr(GscArray) terms = gsc_fill_to_array(&a->fill, a->type, a->length);
    g_autoptr(GscArray) more = gsc_fill_to_array(&b->fill, b->type, a->length);
    for (gsize i = 0; i < terms->length; i++)
        gsc_array_set(terms, i, gsc_array_get(terms, i) + gsc_array_get(more, i));
    return reduce(self, op, (GscFill){GSC_FILL_VALUES, terms}, terms->length, error);
}

/* On its way to the answer, no value goes through more than `depth` operations. */
static void expect(const Reduction *self, GscOutput *output, double depth)
{
    output->expected = gsc_array_new_from_doubles(GSC_TYPE_DOUBLE, &self->answer, 1);
    if (self->exact)
        return;
    if (self->op == OP_ADD) {
        output->absolute = MIN(depth, (double)self->n - 1) * GSC_FLOAT_ROUNDING * self->magnitude;
    } else {
        output->relative = (double)(self->n - 1) * GSC_FLOAT_ROUNDING;
        output->absolute = FLT_MIN; /* a device may flush anything smaller to zero */
    }
}

static GscExperiment *build(const GscHelperTask *task, GError **error)
{
    GscPlan *plan = task->plan;
    Op op = (Op)(gsc_plan_get_size(plan, "op") % N_OPS);
    if (op != OP_ADD)
        use_op(task, op);
    g_autoptr(GscExperiment) experiment =
        use_collective(task, op, error) ? gsc_plan_build(plan, error) : NULL;
    if (!experiment)
        return NULL;
    GscOutput *output =
        experiment->outputs->len > 0 ? gsc_experiment_get_output(experiment, 0) : NULL;
    gboolean fits = output && output->length == 1 && !gsc_output_is_judged(output) &&
                    task->recipe->depth &&
                    gsc_experiment_get_buffer(experiment, 0)->type == GSC_TYPE_FLOAT;
    gsc_plan_set_parameter_number(plan, "launches", experiment->launches->len);
    double depth = 0;
    Reduction reduction;
    if (!gsc_helper_require(task, fits, error) || !fits || !check_groups(experiment, error) ||
        !gsc_plan_evaluate(plan, task->recipe->depth, &depth, error) ||
        !reduce_terms(&reduction, op, experiment, error))
        return NULL;
    expect(&reduction, output, depth);
    GscBuffer *cell = gsc_experiment_get_buffer(experiment, output->buffer);
    if (output->buffer > 0 && cell->fill.kind != GSC_FILL_UNSET) {
        gsc_fill_clear(&cell->fill);
        cell->fill = gsc_fill_constant(cell->type, ops[op].identity);
    }
    experiment->view.additive = op == OP_ADD;
    return g_steal_pointer(&experiment);
}

/* Where updates can be lost, warns if rounding could hide one. */
static char *remark(const GscExperiment *experiment, const GscArray *result)
{
    double bound = gsc_experiment_get_output(experiment, 0)->absolute;
    if (!experiment->view.additive || !experiment->widened_source || bound == 0)
        return NULL;
    return g_strdup_printf(
        _("Rounding alone can move this total by up to %.3g, so a smaller loss would not show."),
        bound);
}

const GscHelper gsc_reduction_helper = {"reduction", build, remark};
