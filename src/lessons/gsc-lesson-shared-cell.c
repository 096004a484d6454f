#include "lessons/gsc-reduction.h"

#include <glib/gi18n.h>

enum {
    NAIVE,
    GROUP_REDUCE,
    ATOMIC,
    TWO_PASS
};

static const GscKnob knobs[] = {
    {"n", N_("Items"), 4, 1, 1 << 20},
    {"local", N_("Group size"), 4, 1, GSC_MAX_GROUP_SIZE},
    {"op", N_("Operation"), GSC_OP_ADD, 0, GSC_N_OPS - 1, gsc_op_names},
    {NULL},
};

static const GscVariant variants[] = {
    [NAIVE] = {"naive", N_("Naive: every item adds into cell[0]"),
               N_("An update is a load and then a store. Items that run side by side all load the "
                  "same old value, and only the last store survives. A printf would show every "
                  "term being added, and hide the loss."),
               "cell[0] = "},
    [GROUP_REDUCE] = {"group-reduce", N_("One group only: a work-group reduction"),
                      N_("The built-in reduction combines the terms of one group, and every item "
                         "stores that same value. With more than one group, the groups overwrite "
                         "each other."),
                      "cell[0] = "},
    [ATOMIC] = {"atomic", N_("Corrected: compare and swap"),
                N_("The swap succeeds only if the cell still holds what was read; otherwise it is "
                   "tried again. Nothing is lost, but the updates queue up, and their order can "
                   "change the rounding."),
                "atomic_cmpxchg(", TRUE},
    [TWO_PASS] = {"two-pass", N_("Corrected: a partial a group, then merge"),
                  N_("Each group writes only its own partial, and a later launch merges them. It "
                     "works for any associative and commutative operation, with its identity as "
                     "padding."),
                  "partial[get_group_id(0)]", TRUE},
    {NULL},
};

static void use_nine_terms(GscSettings *settings, gint64 local)
{
    GscFill up = gsc_fill_ramp(1, 1), down = gsc_fill_ramp(9, -1);
    g_autoptr(GscArray) a = gsc_fill_to_array(&up, GSC_TYPE_FLOAT, 9);
    g_autoptr(GscArray) b = gsc_fill_to_array(&down, GSC_TYPE_FLOAT, 9);
    gsc_settings_set(settings, "n", 9);
    gsc_settings_set(settings, "local", local);
    gsc_settings_set(settings, "op", GSC_OP_ADD);
    gsc_settings_set_input(settings, "a", a, NULL);
    gsc_settings_set_input(settings, "b", b, NULL);
}

static void use_one_group(GscSettings *settings)
{
    use_nine_terms(settings, 9);
}

static void use_three_groups(GscSettings *settings)
{
    use_nine_terms(settings, 3);
}

static const GscPreset presets[] = {
    {"offered-answer", N_("The offered answer: 90 from one group"), "naive", "group-reduce",
     use_one_group},
    {"three-groups", N_("The same terms in three groups"), "group-reduce", "two-pass",
     use_three_groups},
    {NULL},
};

/* By default a is 1 2 3 ... and b is 0 1 1 ... */
static GscArray *get_input(const GscSettings *settings, const char *name)
{
    GscArray *values = gsc_settings_convert_input(settings, name, GSC_TYPE_FLOAT);
    if (values)
        return values;
    values = gsc_array_new(GSC_TYPE_FLOAT, gsc_settings_get(settings, "n"));
    for (gsize i = 0; i < values->length; i++)
        gsc_array_set(values, i, (double)(g_str_equal(name, "a") ? i + 1 : MIN(i, 1)));
    return values;
}

static void use_collective(GscExperiment *experiment, GscOp op)
{
    g_autofree char *function = g_strconcat("work_group_reduce_", gsc_op_names[op], NULL);
    gsc_lesson_rewrite(experiment, "work_group_reduce_add", function);
    g_free(experiment->options);
    experiment->options = g_strdup("-cl-std=CL2.0");
    experiment->fallback_options = g_strdup("-DNO_COLLECTIVES");
    experiment->fallback_note = g_strdup_printf(
        _("This device lacks %s, so an equivalent tree in local memory ran in its place."),
        function);
}

/* Completes the first launch, which has a and b already, and adds any others. */
static void plan(const GscReduction *sum, GscExperiment *experiment, gssize variant, gsize local)
{
    GscLaunch *launch = gsc_experiment_get_launch(experiment, 0);
    guint target = 0;
    if (variant == TWO_PASS) {
        target = gsc_launch_add_partials(launch, experiment, 1);
    } else {
        target = gsc_reduction_add_cell(sum, experiment, "cell");
        gsc_launch_add_buffer(launch, target);
    }
    if (variant == TWO_PASS || variant == GROUP_REDUCE)
        gsc_launch_add_local(launch, local * sizeof(float));
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)sum->n);

    if (variant == TWO_PASS) {
        GscRemainder rest = {target, launch->partials.count, gsc_count_halvings(local)};
        gsc_reduction_add_trees(sum, experiment, "merge", rest, MAX(local, 2), 1);
        gsc_reduction_expect_partials(sum, experiment);
    } else if (variant == GROUP_REDUCE) {
        use_collective(experiment, sum->op);
        gsc_reduction_add_result(sum, experiment, target, local);
    } else {
        experiment->view.item_stores = TRUE;
        experiment->widen_points = sum->n;
        gsc_reduction_add_result(sum, experiment, target, sum->n);
    }
}

static GscExperiment *build(const GscVariant *variant, const GscSettings *settings,
                            const GscDevice *device, GError **error)
{
    GscOp op = (GscOp)gsc_settings_get(settings, "op");
    if (variant == &variants[GROUP_REDUCE] && op == GSC_OP_MUL) {
        gsc_fail(error, GSC_ERROR_INPUT,
                 _("OpenCL has no work-group reduction for “mul”, only for add, min and max. The "
                   "variant “two-pass” takes any operation."));
        return NULL;
    }
    g_autoptr(GscArray) a = get_input(settings, "a");
    g_autoptr(GscArray) b = get_input(settings, "b");
    gsize n = a->length, local = gsc_settings_get(settings, "local");
    g_autoptr(GscArray) terms = gsc_array_new(GSC_TYPE_FLOAT, n);
    for (gsize i = 0; i < n; i++)
        gsc_array_set(terms, i, gsc_array_get(a, i) + gsc_array_get(b, i));
    GscReduction sum;
    if (!gsc_reduction_init(&sum, op, (GscFill){GSC_FILL_VALUES, terms}, n, error))
        return NULL;

    GscExperiment *experiment = gsc_reduction_new_experiment(&sum, "shared-cell", variant->name);
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "add_terms", n, local);
    gsc_launch_add_buffer(
        launch, gsc_lesson_add_read_only(experiment, "a", GSC_TYPE_FLOAT, n, gsc_fill_values(a)));
    gsc_launch_add_buffer(
        launch, gsc_lesson_add_read_only(experiment, "b", GSC_TYPE_FLOAT, n, gsc_fill_values(b)));
    plan(&sum, experiment, variant - variants, local);
    return experiment;
}

const GscLesson gsc_lesson_shared_cell = {
    .name = "shared-cell",
    .title = N_("One shared cell"),
    .question = N_("Every item adds its term into one cell. Where do the terms go?"),
    .knobs = knobs,
    .inputs = (const char *const[]){"a", "b", NULL},
    .variants = variants,
    .remedy = "atomic",
    .presets = presets,
    .build = build,
    .remark = gsc_reduction_remark,
};
