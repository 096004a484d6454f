#include "lessons/gsc-lesson-private.h"

#include "model/gsc-limits.h"

#include <glib/gi18n.h>

enum {
    NAIVE,
    BARRIER,
    ONE_ITEM,
    SECOND_BUFFER,
    CHAIN
};
enum {
    FLOAT,
    DOUBLE
};

static const GscKnob knobs[] = {
    {"n", N_("Items"), 15, 1, 1 << 24},
    {"local", N_("Group size"), 4, 0, GSC_MAX_GROUP_SIZE},
    {"threshold", N_("Threshold"), 5, -(1 << 24), 1 << 24},
    {"type", N_("Type"), FLOAT, FLOAT, DOUBLE, (const char *const[]){"float", "double", NULL}},
    {NULL},
};

static const GscVariant variants[] = {
    [NAIVE] = {"naive", N_("Naive: overwrite in place"),
               N_("An item reads its neighbour while that neighbour may be overwriting itself. It "
                  "gets the old value or the new one, depending on who runs first, and OpenCL "
                  "promises no order."),
               "values[i] = "},
    [BARRIER] = {"barrier", N_("One group only: read, barrier, write"),
                 N_("Within a group, every read now comes before every write. But a group's last "
                    "item reads from the next group, which the barrier does not hold back."),
                 "barrier("},
    [ONE_ITEM] =
        {"one-item", N_("Correct but slow: one item does it all"),
         N_("One item runs the serial loop, so there is nobody to race with. All the other "
            "items idle, and the time grows with every element."),
         "get_global_id(0) != 0", TRUE},
    [SECOND_BUFFER] = {"second-buffer", N_("Corrected: write to a second buffer"),
                       N_("Nobody writes the buffer that is read, so every item sees the old "
                          "values in any order. The result is that of the forward loop."),
                       "result[i] = ", TRUE},
    [CHAIN] = {"chain", N_("The backward loop: pointer jumping"),
               N_("In the backward loop a value travels down a whole run of small elements. Each "
                  "launch doubles how far every element looks, so about log₂ n launches give the "
                  "same result."),
               "from[from[i]]", TRUE},
    {NULL},
};

static void use_doubles(GscSettings *settings)
{
    gsc_settings_set(settings, "n", 100);
    gsc_settings_set(settings, "local", 0);
    gsc_settings_set(settings, "type", DOUBLE);
}

/* Of the default values, only the 13th and 14th are neighbours that both change. */
static void split_small_values(GscSettings *settings)
{
    gsc_settings_set(settings, "n", 15);
    gsc_settings_set(settings, "local", 13);
    gsc_settings_set(settings, "threshold", 5);
}

static const GscPreset presets[] = {
    {"doubles", N_("100 doubles, in groups that the driver chooses"), "naive", "second-buffer",
     use_doubles},
    {"border", N_("A group border between two small values"), "barrier", "second-buffer",
     split_small_values},
    {NULL},
};

/* By default, the values from the question, and after them seeded digits. */
static GscArray *get_values(const GscSettings *settings, GscType type)
{
    static const double asked[] = {1, 5, 2, 6, 5, 3, 6, 7, 2, 8, 1, 8, 3, 4, 2};
    GscArray *values = gsc_settings_convert_input(settings, "values", type);
    if (values)
        return values;
    values = gsc_array_new(type, gsc_settings_get(settings, "n"));
    for (gsize i = 0; i < values->length; i++)
        gsc_array_set(values, i,
                      i < G_N_ELEMENTS(asked) ? asked[i] : (double)(1 + gsc_random_at(1, i) % 9));
    return values;
}

static GscArray *run_serially(const GscArray *input, double threshold, gboolean backward)
{
    GscArray *values = gsc_array_new_copy(input->type, input->data, input->length);
    for (gsize step = 0; step + 1 < values->length; step++) {
        gsize i = backward ? values->length - 2 - step : step;
        if (gsc_array_get(values, i) < threshold)
            gsc_array_set(values, i, gsc_array_get(values, i + 1));
    }
    return values;
}

typedef struct {
    GscExperiment *experiment;
    GscType type;
    gsize n, local;
    double threshold;
    guint values, result; /* the same buffer, where the work is done in place */
} Plan;

/* `to` and `from` are the chain's pointers, or GSC_NO_BUFFER. */
static void add_launch(const Plan *plan, const char *kernel, int to, int from)
{
    GscLaunch *launch = gsc_experiment_add_launch(plan->experiment, kernel, plan->n, plan->local);
    gsc_launch_add_buffer(launch, plan->values);
    if (plan->result != plan->values)
        gsc_launch_add_buffer(launch, plan->result);
    if (to != GSC_NO_BUFFER)
        gsc_launch_add_buffer(launch, (guint)to);
    if (from != GSC_NO_BUFFER)
        gsc_launch_add_buffer(launch, (guint)from);
    else
        gsc_launch_add_scalar(launch, plan->type, plan->threshold);
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)plan->n);
    launch->partials = (GscSlice){(int)plan->result, plan->n, 1};
}

static void add_chain(const Plan *plan)
{
    int pointers[2];
    for (guint i = 0; i < 2; i++)
        pointers[i] =
            (int)gsc_experiment_add_buffer(plan->experiment, i ? "pointers2" : "pointers1",
                                           GSC_TYPE_UINT, plan->n, gsc_fill_unset());
    add_launch(plan, "point", pointers[0], GSC_NO_BUFFER);
    for (guint jump = 0; jump < gsc_count_halvings(plan->n - 1); jump++)
        add_launch(plan, "jump", pointers[(jump + 1) % 2], pointers[jump % 2]);
}

/* After launch l, an element has looked up to 2^l places ahead. */
static void expect_chain(const Plan *plan, const GscArray *values)
{
    for (guint l = 0; l < plan->experiment->launches->len; l++) {
        GscArray *row = gsc_array_new(plan->type, plan->n);
        gsize run_end = plan->n - 1;
        for (gsize i = plan->n; i-- > 0;) {
            if (gsc_array_get(values, i) >= plan->threshold)
                run_end = i;
            gsc_array_set(row, i, gsc_array_get(values, MIN(i + ((gsize)1 << l), run_end)));
        }
        gsc_experiment_get_launch(plan->experiment, l)->expected_partials = row;
    }
}

static guint64 count_widen_points(const Plan *plan, gssize variant, const GscArray *values)
{
    if (variant == BARRIER)
        return gsc_divide_up(plan->n, 2 * MAX(plan->local, 1));
    guint64 count = 0;
    for (gsize i = 0; variant == NAIVE && i + 1 < plan->n; i++)
        count += gsc_array_get(values, i) < plan->threshold;
    return count;
}

static GscExperiment *build(const GscVariant *variant, const GscSettings *settings,
                            const GscDevice *device, GError **error)
{
    GscExperiment *experiment = gsc_lesson_new_experiment("neighbour", variant->name);
    GscType type = GSC_TYPE_FLOAT;
    if (gsc_settings_get(settings, "type") == DOUBLE) {
        type = GSC_TYPE_DOUBLE;
        experiment->extension = g_strdup("cl_khr_fp64");
        gsc_lesson_rewrite(experiment, "typedef float",
                           "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\ntypedef double");
    }
    g_autoptr(GscArray) values = get_values(settings, type);
    Plan plan = {experiment, type, values->length, gsc_settings_get(settings, "local"),
                 (double)gsc_settings_get(settings, "threshold")};
    plan.values = plan.result =
        gsc_experiment_add_buffer(experiment, "values", type, plan.n, gsc_fill_values(values));
    gboolean chain = variant == &variants[CHAIN];
    if (chain || variant == &variants[SECOND_BUFFER]) {
        gsc_experiment_get_buffer(experiment, plan.values)->access = GSC_BUFFER_READ_ONLY;
        plan.result =
            gsc_experiment_add_buffer(experiment, "result", type, plan.n, gsc_fill_unset());
    }
    if (chain)
        add_chain(&plan);
    else
        add_launch(&plan, "take_next", GSC_NO_BUFFER, GSC_NO_BUFFER);
    GscArray *expected = run_serially(values, plan.threshold, chain);
    gsc_lesson_add_result(experiment, plan.result, 0, expected);
    if (chain && plan.n <= GSC_TRACE_VALUES)
        expect_chain(&plan, values);
    else if (plan.n <= GSC_TRACE_VALUES)
        gsc_experiment_get_launch(experiment, 0)->expected_partials = gsc_array_ref(expected);
    experiment->widen_points = count_widen_points(&plan, variant - variants, values);
    experiment->view.kind = GSC_VIEW_ARRAY;
    experiment->view.buffer = (int)plan.values;
    return experiment;
}

static char *remark(const GscExperiment *experiment, const GscArray *result)
{
    if (!strstr(experiment->source, variants[ONE_ITEM].key_line))
        return NULL;
    return g_strdup_printf(_("Items at work: 1 of %zu. Steps in a row: %zu, where a second buffer "
                             "needs 1."),
                           gsc_experiment_get_launch(experiment, 0)->global[0], result->length - 1);
}

const GscLesson gsc_lesson_neighbour = {
    .name = "neighbour",
    .title = N_("Reading a neighbour"),
    .question = N_("A small element takes the next one's value. The old value, or the new?"),
    .knobs = knobs,
    .inputs = (const char *const[]){"values", NULL},
    .variants = variants,
    .remedy = "second-buffer",
    .presets = presets,
    .build = build,
    .remark = remark,
};
