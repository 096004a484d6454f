#include "analysis/gsc-ladder.h"

#include <glib/gi18n.h>

/* Past this, the rounding of one float total would make verifying it meaningless. */
#define MAX_ATOMIC_SUM ((guint64)1 << 20)
#define LU_TILE 16
#define ROWS 512
#define STREAM_PASSES 8

/* Far more floats than the device's caches hold. */
static guint64 get_largest_sum(const GscDevice *device)
{
    guint64 n = (guint64)1 << (device->kind == GSC_DEVICE_GPU ? 28 : 26);
    while (n * sizeof(float) > MIN(device->max_buffer_bytes, device->global_bytes / 2))
        n /= 4;
    return n;
}

static const GscReduction *get_sum(GscWorkload *workload)
{
    if (workload->sum.n == 0)
        gsc_reduction_init(&workload->sum, GSC_OP_ADD, gsc_fill_random(0, 1, 1), workload->size,
                           NULL);
    return &workload->sum;
}

static GscExperiment *build_atomic(const GscRung *self, GscWorkload *workload, GError **error)
{
    if (workload->size > MAX_ATOMIC_SUM) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                 _("Past %zu values, one float total rounds too much to be verified."),
                 (gsize)MAX_ATOMIC_SUM);
        return NULL;
    }
    const GscReduction *sum = get_sum(workload);
    GscExperiment *experiment = gsc_reduction_new_experiment(sum, "speed", self->name);
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "sum_atomic", sum->n,
                                                  gsc_choose_group_size(workload->device));
    gsc_launch_add_buffer(launch, gsc_reduction_add_values(sum, experiment));
    guint total = gsc_reduction_add_cell(sum, experiment, "total");
    gsc_launch_add_buffer(launch, total);
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)sum->n);
    gsc_reduction_add_result(sum, experiment, total, sum->n);
    return experiment;
}

static GscExperiment *build_halving(const GscRung *self, GscWorkload *workload, GError **error)
{
    return gsc_reduction_build_halving(get_sum(workload), gsc_choose_group_size(workload->device));
}

static GscExperiment *build_tree(const GscRung *self, GscWorkload *workload, GError **error)
{
    const GscReduction *sum = get_sum(workload);
    GscExperiment *experiment = gsc_reduction_new_experiment(sum, "speed", self->name);
    GscRemainder rest = {gsc_reduction_add_values(sum, experiment), sum->n};
    gsc_reduction_add_trees(sum, experiment, "sum_tree", rest,
                            gsc_choose_group_size(workload->device),
                            g_str_equal(self->name, "first-add") ? 2 : 1);
    return experiment;
}

static GscExperiment *build_tuned(const GscRung *self, GscWorkload *workload, GError **error)
{
    return gsc_reduction_build_tuned(get_sum(workload), workload->device);
}

static GscExperiment *build_lu(const GscRung *self, GscWorkload *workload, GError **error)
{
    g_autoptr(GscSettings) settings = gsc_settings_new(&gsc_lesson_lu);
    gsc_settings_set(settings, "n", (gint64)workload->size);
    gsc_settings_set(settings, "local", gsc_choose_group_size(workload->device) == 256 ? 16 : 4);
    return gsc_lesson_build(gsc_lesson_find_variant(&gsc_lesson_lu, self->name, NULL), settings,
                            workload->device, error);
}

static GscLaunch *add_tile_step(GscExperiment *experiment, const char *kernel, gsize items,
                                gsize local, gsize k)
{
    GscLaunch *launch = gsc_experiment_add_launch(experiment, kernel, items, local);
    gsc_launch_add_buffer(launch, (guint)experiment->view.buffer);
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)experiment->view.rows);
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)k);
    return launch;
}

/* The lesson's matrix and reference, under other kernels. */
static GscExperiment *build_blocked_lu(const GscRung *self, GscWorkload *workload, GError **error)
{
    gsize n = workload->size;
    if (n % LU_TILE != 0) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The size must be a multiple of %d."), LU_TILE);
        return NULL;
    }
    GscExperiment *experiment = build_lu(&(GscRung){"naive"}, workload, error);
    if (!experiment)
        return NULL;
    g_free(experiment->source);
    experiment->source = gsc_lesson_read_kernel("speed", "lu-blocked");
    experiment->widen_points = 0;
    g_ptr_array_set_size(experiment->launches, 0);
    for (gsize k = 0; k < n; k += LU_TILE) {
        gsize rest = n - k - LU_TILE;
        add_tile_step(experiment, "corner", LU_TILE, LU_TILE, k);
        if (rest == 0)
            break;
        add_tile_step(experiment, "edges", rest, LU_TILE, k);
        gsc_launch_add_dimension(add_tile_step(experiment, "subtract", rest / 4, LU_TILE / 4, k),
                                 rest, LU_TILE);
    }
    return experiment;
}

static GscExperiment *build_rows(const GscRung *self, GscWorkload *workload, GError **error)
{
    g_autoptr(GscSettings) settings = gsc_settings_new(&gsc_lesson_rows);
    gsc_settings_set(settings, "columns", (gint64)workload->size);
    gsc_settings_set(settings, "rows", ROWS);
    gsc_settings_set(settings, "local", (gint64)gsc_choose_group_size(workload->device));
    return gsc_lesson_build(gsc_lesson_find_variant(&gsc_lesson_rows, self->name, NULL), settings,
                            workload->device, error);
}

static const GscRung sum_rungs[] = {
    {"atomic", N_("One atomic for each item"),
     N_("Every item queues at the same cell, so the additions happen one at a time, and each "
        "failed swap is tried again."),
     build_atomic},
    {"halving", N_("Halving launches"),
     N_("No queue, but a launch for every level, and every level goes through global memory."),
     build_halving},
    {"interleaved", N_("Tree, interleaved"),
     N_("A group does many levels in local memory. The items at work are scattered, so most of "
        "each batch of neighbouring items idles."),
     build_tree},
    {"sequential", N_("Tree, sequential"),
     N_("The items at work are neighbours and read neighbouring slots, so the rest can stand "
        "aside together."),
     build_tree},
    {"first-add", N_("First add while loading"),
     N_("Half the items did nothing but load. Now each loads two values and adds them, which "
        "halves the number of groups."),
     build_tree},
    {"tuned", N_("Many values for each item"),
     N_("Each item adds many values with vector loads. The tree's cost all but vanishes, and "
        "memory sets the pace."),
     build_tuned},
    {NULL},
};

static const GscRung lu_rungs[] = {
    {"one-group", N_("One group for all"),
     N_("A single launch, but on a single compute unit, and only while the matrix fits a group."),
     build_lu},
    {"multi-launch", N_("Two launches for each k"),
     N_("Every compute unit takes part, but each step costs two launches and a trip through the "
        "matrix."),
     build_lu},
    {"blocked", N_("Sixteen steps at a time"),
     N_("Three launches do sixteen steps, so a cell is loaded and stored once where it was "
        "sixteen times."),
     build_blocked_lu},
    {NULL},
};

static const GscRung rows_rungs[] = {
    {"launch-per-row", N_("One launch for each row"),
     N_("Every row costs a launch, and every cell a load and a store."), build_rows},
    {"item-per-column", N_("An item for each column"),
     N_("A column stays in a register from top to bottom. Where only the last row is kept, memory "
        "is no limit at all."),
     build_rows},
    {NULL},
};

static double count_bytes(guint64 size)
{
    return (double)size * sizeof(float);
}

static double count_operations(guint64 size)
{
    return 2.0 / 3 * (double)(size * size * size);
}

static double count_cells(guint64 size)
{
    return (double)size * ROWS;
}

static const GscLadder ladders[] = {
    {"sum", N_("Sum of floats"), N_("Values"), "GB/s", sum_rungs, 1 << 12, 1 << 28, 4,
     get_largest_sum, count_bytes, 1},
    {"lu", N_("LU factorisation"), N_("Matrix size"), "GFLOP/s", lu_rungs, 16, 1024, 2, NULL,
     count_operations, 4},
    {"rows", N_("512 rows"), N_("Columns"), "Gcell/s", rows_rungs, 1 << 8, (guint64)1 << 32, 4,
     NULL, count_cells, 8},
    {NULL},
};

const GscLadder *gsc_ladder_list(void)
{
    return ladders;
}

const GscLadder *gsc_ladder_find(const char *name, const GscRung **rung, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GscLadder *ladder = ladders; ladder->name; ladder++) {
        *rung = NULL;
        if (g_str_equal(name, ladder->name))
            return ladder;
        g_strv_builder_add(builder, ladder->name);
        for (*rung = ladder->rungs; (*rung)->name; (*rung)++) {
            g_autofree char *path = g_strjoin("/", ladder->name, (*rung)->name, NULL);
            if (g_str_equal(name, path))
                return ladder;
            g_strv_builder_add(builder, path);
        }
    }
    *rung = NULL;
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *message = g_strdup_printf(_("There is no benchmark “%s”."), name);
    gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, (const char *const *)names);
    return NULL;
}

/* A CPU wants each item on a stretch of its own, and a GPU neighbouring items on neighbouring
 * vectors. Several launches share the cost of starting and of reading back. */
GscExperiment *gsc_ladder_build_stream(const GscDevice *device, double *bytes)
{
    gboolean cpu = device->kind == GSC_DEVICE_CPU;
    gsize n = get_largest_sum(device), width = cpu ? 16 : 4, count = cpu ? 4096 : 64;
    gsize items = n / width / count, local = cpu ? 1 : gsc_choose_group_size(device);
    GscExperiment *experiment = gsc_lesson_new_experiment("speed", "stream");
    if (cpu)
        gsc_lesson_rewrite(experiment, "uint4", "uint16");
    guint data =
        gsc_lesson_add_read_only(experiment, "data", GSC_TYPE_UINT, n, gsc_fill_ramp(0, 1));
    guint sums = gsc_experiment_add_buffer(experiment, "sums", GSC_TYPE_UINT, items * width,
                                           gsc_fill_unset());
    for (guint pass = 0; pass < STREAM_PASSES; pass++) {
        GscLaunch *launch = gsc_experiment_add_launch(experiment, "stream", items, local);
        gsc_launch_add_buffer(launch, data);
        gsc_launch_add_buffer(launch, sums);
        gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)count);
    }
    guint32 first_sum = (guint32)(count * (count - 1) / 2 * local * width);
    gsc_lesson_add_result(experiment, sums, 0, gsc_array_new_copy(GSC_TYPE_UINT, &first_sum, 1));
    *bytes = STREAM_PASSES * count_bytes(n + items * width);
    return experiment;
}
