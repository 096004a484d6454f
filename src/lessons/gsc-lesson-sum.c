#include "lessons/gsc-reduction.h"

#include <glib/gi18n.h>

/* Past this, the rounding of a float total could be more than a sixteenth of it. */
#define MAX_NAIVE_GROUPS ((gsize)1 << 20)

enum {
    NAIVE,
    NO_BARRIER,
    HALVING,
    TREE,
    TUNED
};

static const GscKnob knobs[] = {
    {"n", N_("Items"), 30, 1, 1 << 28},
    {"local", N_("Group size"), 4, 2, GSC_MAX_GROUP_SIZE},
    {"op", N_("Operation"), GSC_OP_ADD, 0, GSC_N_OPS - 1, gsc_op_names},
    {NULL},
};

static const GscVariant variants[] = {
    [NAIVE] = {"naive", N_("Naive: every group adds into total[0]"),
               N_("Two groups can read the same total before either has stored. The later store "
                  "then wipes out the earlier one. No barrier helps: a barrier stops at the edge "
                  "of its group."),
               "total[0] = "},
    [NO_BARRIER] = {"no-barrier", N_("Broken: a tree without its barrier"),
                    N_("Each level reads slots that other items wrote in the level before. Without "
                       "the barrier, an item can run ahead and read a slot that is not ready."),
                    "scratch[lid + keep]"},
    [HALVING] = {"halving", N_("Corrected: halve in every launch"),
                 N_("Each launch adds the upper half onto the lower, so no two items touch the "
                    "same value. It needs no barrier, but many launches, each through global "
                    "memory."),
                 "values[i] = ", TRUE},
    [TREE] = {"tree", N_("Corrected: one slot a group, launch again"),
              N_("Each group writes only its own slot. The next launch starts once every group has "
                 "finished: that is the wall no barrier can build."),
              "partial[get_group_id(0)]", TRUE},
    [TUNED] = {"tuned", N_("Tuned: many values for each item"),
               N_("Still one slot a group and another launch. Each item first adds many values "
                  "with vector loads, in the order that suits this device, and the group size is "
                  "chosen for it."),
               "partial[get_group_id(0)]", TRUE},
    {NULL},
};

static void use_many_groups(GscSettings *settings)
{
    gsc_settings_set(settings, "n", 262144);
    gsc_settings_set(settings, "local", 4);
}

static void use_uneven_groups(GscSettings *settings)
{
    gsc_settings_set(settings, "n", 31);
    gsc_settings_set(settings, "local", 5);
}

static const GscPreset presets[] = {
    {"uneven", N_("Groups of 5, and one item over"), "no-barrier", "tree", use_uneven_groups},
    {"many-groups", N_("65,536 groups"), "naive", "tree", use_many_groups},
    {NULL},
};

static GscExperiment *build_naive(const GscReduction *sum, gsize local)
{
    GscExperiment *experiment = gsc_reduction_new_experiment(sum, "sum", "naive");
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "sum_naive", sum->n, local);
    gsc_launch_add_buffer(launch, gsc_reduction_add_values(sum, experiment));
    guint total = gsc_reduction_add_cell(sum, experiment, "total");
    gsc_launch_add_buffer(launch, total);
    gsc_launch_add_local(launch, local * sizeof(float));
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)sum->n);
    gsize groups = gsc_divide_up(sum->n, local);
    experiment->widen_points = groups;
    gsc_reduction_add_result(sum, experiment, total, gsc_count_halvings(local) + groups - 1);
    return experiment;
}

static GscExperiment *build_tree(const GscReduction *sum, const char *name, gsize local)
{
    GscExperiment *experiment = gsc_reduction_new_experiment(sum, "sum", name);
    GscRemainder rest = {gsc_reduction_add_values(sum, experiment), sum->n};
    gsc_reduction_add_trees(sum, experiment, "sum_tree", rest, local, 1);
    gsc_reduction_expect_partials(sum, experiment);
    return experiment;
}

static GscExperiment *build_halving(const GscReduction *sum, gsize local)
{
    GscExperiment *experiment = gsc_reduction_build_halving(sum, local);
    gsc_reduction_expect_partials(sum, experiment);
    return experiment;
}

static GscExperiment *build(const GscVariant *variant, const GscSettings *settings,
                            const GscDevice *device, GError **error)
{
    gsize n = gsc_settings_get(settings, "n"), local = gsc_settings_get(settings, "local");
    if (variant == &variants[NAIVE] && gsc_divide_up(n, local) > MAX_NAIVE_GROUPS) {
        gsc_fail(error, GSC_ERROR_INPUT,
                 _("With %zu groups adding into one float, rounding could not be told from lost "
                   "updates; the limit is %zu. Use larger groups or fewer items."),
                 (gsize)gsc_divide_up(n, local), MAX_NAIVE_GROUPS);
        return NULL;
    }
    g_autoptr(GscArray) input = gsc_settings_convert_input(settings, "values", GSC_TYPE_FLOAT);
    GscFill values = input ? (GscFill){GSC_FILL_VALUES, input} : gsc_fill_ramp(1, 1);
    GscReduction sum;
    if (!gsc_reduction_init(&sum, (GscOp)gsc_settings_get(settings, "op"), values, n, error))
        return NULL;
    switch (variant - variants) {
    case NAIVE:
        return build_naive(&sum, local);
    case HALVING:
        return build_halving(&sum, local);
    case TUNED:
        return gsc_reduction_build_tuned(&sum, device);
    default:
        return build_tree(&sum, variant->name, local);
    }
}

const GscLesson gsc_lesson_sum = {
    .name = "sum",
    .title = N_("Sum in passes"),
    .question = N_("Each group holds a partial result. How do they reach one total?"),
    .knobs = knobs,
    .inputs = (const char *const[]){"values", NULL},
    .variants = variants,
    .remedy = "tree",
    .presets = presets,
    .build = build,
    .remark = gsc_reduction_remark,
};
