/* The error bounds, with u = 2^-24:
 *
 *   min, max  None.
 *   add       None if every value is a multiple of one power of two, q, and their magnitudes add up
 *             to at most 2^24 q: every partial sum is then a float. Else depth × u × Σ|x|.
 *   mul       None for whole numbers whose product is at most 2^24. Else (n - 1) × u × |answer|.
 */
#include "lessons/gsc-reduction.h"

#include "model/gsc-limits.h"

#include <glib/gi18n.h>
#include <math.h>

#define BLOCK 4096
/* Long enough to hide the cost of starting a group, and a multiple of the 32 values of a step. */
#define CPU_STRETCH 32768
#define GPU_VALUES_PER_ITEM 32
/* Expected partials serve pictures, and are not worth more memory than this many values. */
#define MAX_EXPECTED_LEVEL (4 * GSC_TRACE_VALUES)

const char *const gsc_op_names[GSC_N_OPS + 1] = {
    [GSC_OP_ADD] = "add", [GSC_OP_MUL] = "mul", [GSC_OP_MIN] = "min", [GSC_OP_MAX] = "max"};

static const struct {
    const char *combine, *identity_line;
    double identity;
} ops[GSC_N_OPS] = {
    [GSC_OP_ADD] = {"((a) + (b))", "#define IDENTITY 0.0f", 0},
    [GSC_OP_MUL] = {"((a) * (b))", "#define IDENTITY 1.0f", 1},
    [GSC_OP_MIN] = {"fmin(a, b)", "#define IDENTITY INFINITY", INFINITY},
    [GSC_OP_MAX] = {"fmax(a, b)", "#define IDENTITY (-INFINITY)", -INFINITY},
};

/* `quantum` is the largest power of two that divides every value so far. */
static void add_block(GscReduction *self, const float *values, gsize count, double *quantum)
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

static void multiply_block(GscReduction *self, const float *values, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        self->answer *= values[i];
        self->magnitude *= values[i] == 0 ? 1 : fabsf(values[i]);
        self->exact &= values[i] == truncf(values[i]);
    }
    self->exact &= self->magnitude * GSC_FLOAT_ROUNDING <= 1;
}

static void compare_block(GscReduction *self, const float *values, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        if (self->op == GSC_OP_MIN ? values[i] < self->answer : values[i] > self->answer)
            self->answer = values[i];
    }
    self->magnitude = fabs(self->answer);
}

gboolean gsc_reduction_init(GscReduction *self, GscOp op, GscFill values, gsize n, GError **error)
{
    *self = (GscReduction){op, values, n, ops[op].identity, op == GSC_OP_MUL ? 1 : 0, TRUE};
    double quantum = 0x1p127;
    for (gsize first = 0; first < n && self->magnitude <= DBL_MAX; first += BLOCK) {
        float block[BLOCK];
        gsize count = MIN(BLOCK, n - first);
        gsc_fill_generate(&values, GSC_TYPE_FLOAT, first, count, block);
        if (op == GSC_OP_MUL) {
            multiply_block(self, block, count);
        } else if (op == GSC_OP_ADD) {
            add_block(self, block, count, &quantum);
        } else {
            compare_block(self, block, count);
        }
    }
    return self->magnitude <= FLT_MAX ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("With “%s”, these values reach past the largest float, 3.4e38. Use fewer or "
                      "smaller values."),
                    gsc_op_names[op]);
}

GscExperiment *gsc_reduction_new_experiment(const GscReduction *self, const char *folder,
                                            const char *name)
{
    GscExperiment *experiment = gsc_lesson_new_experiment(folder, name);
    gsc_lesson_rewrite(experiment, ops[GSC_OP_ADD].combine, ops[self->op].combine);
    gsc_lesson_rewrite(experiment, ops[GSC_OP_ADD].identity_line, ops[self->op].identity_line);
    experiment->view.kind = GSC_VIEW_TREE;
    experiment->view.additive = self->op == GSC_OP_ADD;
    return experiment;
}

guint gsc_reduction_add_values(const GscReduction *self, GscExperiment *experiment)
{
    return gsc_lesson_add_read_only(experiment, "values", GSC_TYPE_FLOAT, self->n,
                                    gsc_fill_copy(&self->values));
}

guint gsc_reduction_add_cell(const GscReduction *self, GscExperiment *experiment, const char *name)
{
    return gsc_experiment_add_buffer(experiment, name, GSC_TYPE_FLOAT, 1,
                                     gsc_fill_constant(GSC_TYPE_FLOAT, ops[self->op].identity));
}

void gsc_reduction_add_result(const GscReduction *self, GscExperiment *experiment, guint buffer,
                              guint64 depth)
{
    GscOutput *output = gsc_lesson_add_result(
        experiment, buffer, 0, gsc_array_new_from_doubles(GSC_TYPE_DOUBLE, &self->answer, 1));
    if (self->exact)
        return;
    if (self->op == GSC_OP_ADD) {
        output->absolute = (double)MIN(depth, self->n - 1) * GSC_FLOAT_ROUNDING * self->magnitude;
    } else {
        output->relative = (double)(self->n - 1) * GSC_FLOAT_ROUNDING;
        output->absolute = FLT_MIN; /* a device may flush anything smaller to zero */
    }
}

guint gsc_launch_add_partials(GscLaunch *launch, GscExperiment *experiment, gsize width)
{
    gsize groups = launch->global[0] / launch->local[0];
    g_autofree char *name = groups == 1 && experiment->launches->len > 1
                                ? g_strdup("total")
                                : g_strdup_printf("partial%u", experiment->launches->len);
    guint buffer = gsc_experiment_add_buffer(experiment, name, GSC_TYPE_FLOAT, groups * width,
                                             gsc_fill_unset());
    gsc_launch_add_buffer(launch, buffer);
    launch->partials = (GscSlice){(int)buffer, groups, width};
    return buffer;
}

/* Adds a launch with the first two arguments of every plan, and moves `rest` on past it. */
static GscLaunch *add_layer(GscExperiment *experiment, const char *kernel, GscRemainder *rest,
                            gsize groups, gsize local, guint64 depth)
{
    GscLaunch *launch = gsc_experiment_add_launch(experiment, kernel, groups * local, local);
    gsc_launch_add_buffer(launch, rest->buffer);
    *rest =
        (GscRemainder){gsc_launch_add_partials(launch, experiment, 1), groups, rest->depth + depth};
    return launch;
}

void gsc_reduction_add_trees(const GscReduction *self, GscExperiment *experiment,
                             const char *kernel, GscRemainder rest, gsize local, gsize per_item)
{
    g_assert(local * per_item > 1);
    do {
        gsize n = rest.n;
        GscLaunch *launch = add_layer(experiment, kernel, &rest, gsc_divide_up(n, local * per_item),
                                      local, per_item - 1 + gsc_count_halvings(local));
        gsc_launch_add_local(launch, local * sizeof(float));
        gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)n);
    } while (rest.n > 1);
    gsc_reduction_add_result(self, experiment, rest.buffer, rest.depth);
}

static double combine(GscOp op, double a, double b)
{
    switch (op) {
    case GSC_OP_ADD:
        return a + b;
    case GSC_OP_MUL:
        return a * b;
    default:
        return op == GSC_OP_MIN ? MIN(a, b) : MAX(a, b);
    }
}

void gsc_reduction_expect_partials(const GscReduction *self, GscExperiment *experiment)
{
    if (self->n > MAX_EXPECTED_LEVEL)
        return;
    gboolean halving = experiment->view.kind == GSC_VIEW_ARRAY;
    g_autoptr(GscArray) level = gsc_fill_to_array(&self->values, GSC_TYPE_FLOAT, self->n);
    for (guint l = 0; l < experiment->launches->len; l++) {
        GscLaunch *launch = gsc_experiment_get_launch(experiment, l);
        g_autoptr(GscArray) above = level;
        level = gsc_array_new(GSC_TYPE_DOUBLE, launch->partials.count);
        g_assert(level->length > 0);
        double *partials = level->data;
        for (gsize i = 0; i < level->length; i++)
            partials[i] = ops[self->op].identity;
        for (gsize i = 0; i < above->length; i++) {
            gsize slot = halving ? i % level->length : i / launch->local[0];
            partials[slot] = combine(self->op, partials[slot], gsc_array_get(above, i));
        }
        if (level->length <= GSC_TRACE_VALUES)
            launch->expected_partials = gsc_array_ref(level);
    }
}

GscExperiment *gsc_reduction_build_halving(const GscReduction *self, gsize local)
{
    GscExperiment *experiment = gsc_reduction_new_experiment(self, "sum", "halving");
    guint values = gsc_experiment_add_buffer(experiment, "values", GSC_TYPE_FLOAT, self->n,
                                             gsc_fill_copy(&self->values));
    gsize n = self->n;
    do {
        gsize keep = (n + 1) / 2;
        GscLaunch *launch = gsc_experiment_add_launch(experiment, "halve", keep, local);
        gsc_launch_add_buffer(launch, values);
        gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)n);
        launch->partials = (GscSlice){(int)values, keep, 1};
        n = keep;
    } while (n > 1);
    gsc_reduction_add_result(self, experiment, values, experiment->launches->len);
    experiment->view.kind = GSC_VIEW_ARRAY;
    experiment->view.buffer = (int)values;
    return experiment;
}

static GscExperiment *build_for_cpu(const GscReduction *self)
{
    GscExperiment *experiment = gsc_reduction_new_experiment(self, "sum", "tuned-cpu");
    GscRemainder rest = {gsc_reduction_add_values(self, experiment), self->n};
    do {
        gsize n = rest.n;
        guint64 loop = MIN(n, CPU_STRETCH) / 32, tail = n % 32, fold = 5;
        GscLaunch *launch = add_layer(experiment, "sum_tuned", &rest, gsc_divide_up(n, CPU_STRETCH),
                                      1, loop + tail + fold);
        gsc_launch_add_scalar(launch, GSC_TYPE_UINT, CPU_STRETCH);
        gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)n);
    } while (rest.n > 1);
    gsc_reduction_add_result(self, experiment, rest.buffer, rest.depth);
    return experiment;
}

GscExperiment *gsc_reduction_build_tuned(const GscReduction *self, const GscDevice *device)
{
    if (device->kind == GSC_DEVICE_CPU)
        return build_for_cpu(self);
    /* Groups of 512 finish 2^28 values in two launches. A kernel's own limit can be below the
     * device's, so they are used only where there is room to spare. */
    gsize local = device->max_group_size >= 1024 ? 512 : gsc_choose_group_size(device);
    GscExperiment *experiment = gsc_reduction_new_experiment(self, "sum", "tuned-gpu");
    GscRemainder rest = {gsc_reduction_add_values(self, experiment), self->n};
    gsc_reduction_add_trees(self, experiment, "sum_tuned", rest, local, GPU_VALUES_PER_ITEM);
    return experiment;
}

char *gsc_reduction_remark(const GscExperiment *experiment, const GscArray *result)
{
    double bound = gsc_experiment_get_output(experiment, 0)->absolute;
    if (!experiment->view.additive || experiment->widen_points == 0 || bound == 0)
        return NULL;
    return g_strdup_printf(
        _("Rounding alone can move this total by up to %.3g, so a smaller loss would not show."),
        bound);
}
