#include "lessons/gsc-reduction.h"

#include <glib/gi18n.h>

/* The blocks that one group merges. */
#define FAN 8

enum {
    NAIVE,
    TWO_PASS,
    ATOMIC
};

/* With at most 2^24 groups, every sum of ones is exact. */
static const GscKnob knobs[] = {
    {"groups", N_("Groups"), 128, 1, 1 << 20},
    {"local", N_("Group size"), 64, 1, GSC_MAX_GROUP_SIZE},
    {"dim", N_("Vector length"), 16, 1, 4096},
    {NULL},
};

static const GscVariant variants[] = {
    [NAIVE] = {"naive", N_("Naive: groups take turns at a barrier"),
               N_("Each group counts the turns by itself: its barrier holds back its own items and "
                  "no others, whatever the fence. So two groups can be on their turn at once, and "
                  "one update wipes out the other."),
               "total[d] = "},
    [TWO_PASS] = {"two-pass", N_("Corrected: a block a group, then merge"),
                  N_("Each group writes only its own block. Later launches merge the blocks in "
                     "layers until one group is left, and each launch starts only once the one "
                     "before has finished."),
                  "blocks[group * dim + d]", TRUE},
    [ATOMIC] = {"atomic", N_("Corrected: compare and swap"),
                N_("The swap succeeds only if the cell still holds what was read; otherwise it is "
                   "tried again. Nothing is lost, but the updates queue up, and their order can "
                   "change the rounding."),
                "atomic_cmpxchg(", TRUE},
    {NULL},
};

static GscArray *run_serially(gsize groups, gsize dim)
{
    GscArray *total = gsc_array_new(GSC_TYPE_FLOAT, 2 * dim);
    float x = 0;
    for (gsize group = 0; group < groups; group++)
        x += 1;
    for (gsize d = 0; d < dim; d++)
        gsc_array_set(total, 2 * d, x);
    return total;
}

/* Returns the buffer that holds the last block. */
static guint add_merges(GscExperiment *experiment, guint blocks, gsize n, gsize local, gsize dim)
{
    do {
        gsize groups = gsc_divide_up(n, FAN);
        GscLaunch *launch = gsc_experiment_add_launch(experiment, "merge", groups * local, local);
        gsc_launch_add_buffer(launch, blocks);
        blocks = gsc_launch_add_partials(launch, experiment, 2 * dim);
        gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)dim);
        gsc_launch_add_scalar(launch, GSC_TYPE_UINT, FAN);
        gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)n);
        n = groups;
    } while (n > 1);
    return blocks;
}

/* Each block holds the number of groups that it stands for. */
static void expect_partials(GscExperiment *experiment, gsize groups)
{
    gsize span = 1;
    for (guint l = 0; l < experiment->launches->len; l++, span *= FAN) {
        GscLaunch *launch = gsc_experiment_get_launch(experiment, l);
        launch->expected_partials = gsc_array_new(GSC_TYPE_FLOAT, launch->partials.count);
        for (gsize i = 0; i < launch->partials.count; i++)
            gsc_array_set(launch->expected_partials, i, (double)MIN(span, groups - i * span));
    }
}

static GscExperiment *build(const GscVariant *variant, const GscSettings *settings,
                            const GscDevice *device, GError **error)
{
    gsize groups = gsc_settings_get(settings, "groups"), dim = gsc_settings_get(settings, "dim");
    gsize local = gsc_settings_get(settings, "local");
    gboolean merged = variant == &variants[TWO_PASS];
    GscExperiment *experiment = gsc_lesson_new_experiment("accumulate", variant->name);
    GscLaunch *launch = gsc_experiment_add_launch(experiment, merged ? "write_block" : "accumulate",
                                                  groups * local, local);
    guint total = 0;
    if (merged) {
        total = gsc_launch_add_partials(launch, experiment, 2 * dim);
        total = add_merges(experiment, total, groups, local, dim);
        expect_partials(experiment, groups);
    } else {
        total = gsc_experiment_add_buffer(experiment, "total", GSC_TYPE_FLOAT, 2 * dim,
                                          gsc_fill_constant(GSC_TYPE_FLOAT, 0));
        gsc_launch_add_buffer(launch, total);
        experiment->widen_points = groups;
    }
    gsc_launch_add_local(launch, 2 * dim * sizeof(float));
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)dim);
    gsc_lesson_add_result(experiment, total, 0, run_serially(groups, dim));
    experiment->view.kind = GSC_VIEW_TREE;
    experiment->view.additive = TRUE;
    return experiment;
}

const GscLesson gsc_lesson_accumulate = {
    .name = "accumulate",
    .title = N_("Adding across groups"),
    .question = N_("Every group adds 1 into one vector. Can a barrier make them take turns?"),
    .knobs = knobs,
    .inputs = (const char *const[]){NULL},
    .variants = variants,
    .remedy = "two-pass",
    .build = build,
};
