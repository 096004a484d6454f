#include "analysis/gsc-ladder.h"

#include <glib/gi18n.h>

/* Past this, the rounding of one float total would make verifying it meaningless. */
#define MAX_ATOMIC_SUM ((guint64)1 << 20)
#define LU_TILE 16
#define ROWS 512

/* Far more floats than the device's caches hold. */
static guint64 get_largest_sum(const GscDevice *device)
{
    guint64 n = (guint64)1 << (device->kind == GSC_DEVICE_GPU ? 28 : 26);
    while (n * sizeof(float) > MIN(device->max_buffer_bytes, device->global_bytes / 2))
        n /= 4;
    return n;
}

/* A power of two that suits most devices: 256, or less where `device` allows less. */
static gint64 choose_group_size(const GscDevice *device)
{
    return (gint64)1 << g_bit_nth_msf(CLAMP(device->max_group_size, 2, 256), -1);
}

/* A rung is the variant of its name in the ladder's lesson, or else among the benchmarks' own. */
static const GscVariant *find_variant(const char *lesson_name, const char *name,
                                      GscSettings **settings)
{
    const GscLesson *lesson = gsc_lesson_find(lesson_name, NULL);
    if (!gsc_lesson_find_variant(lesson, name, NULL))
        lesson = gsc_lesson_get_benchmarks();
    *settings = gsc_settings_new(lesson);
    return gsc_lesson_find_variant(lesson, name, NULL);
}

static GscExperiment *build_sum(const GscRung *self, GscWorkload *workload, GError **error)
{
    if (g_str_equal(self->name, "atomic") && workload->size > MAX_ATOMIC_SUM) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                 _("Past %zu values, one float total rounds too much to be verified."),
                 (gsize)MAX_ATOMIC_SUM);
        return NULL;
    }
    g_autoptr(GscSettings) settings = NULL;
    const GscVariant *variant = find_variant("sum", self->name, &settings);
    gsc_settings_set(settings, "n", (gint64)workload->size);
    gsc_settings_set(settings, "local", choose_group_size(workload->device));
    return gsc_lesson_build_random(variant, settings, workload->device, error);
}

static GscExperiment *build_lu(const GscRung *self, GscWorkload *workload, GError **error)
{
    if (g_str_equal(self->name, "blocked") && workload->size % LU_TILE != 0) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The size must be a multiple of %d."), LU_TILE);
        return NULL;
    }
    g_autoptr(GscSettings) settings = NULL;
    const GscVariant *variant = find_variant("lu", self->name, &settings);
    gsc_settings_set(settings, "n", (gint64)workload->size);
    gsc_settings_set(settings, "local", choose_group_size(workload->device) == 256 ? 16 : 4);
    return gsc_lesson_build(variant, settings, workload->device, error);
}

static GscExperiment *build_rows(const GscRung *self, GscWorkload *workload, GError **error)
{
    g_autoptr(GscSettings) settings = NULL;
    const GscVariant *variant = find_variant("rows", self->name, &settings);
    gsc_settings_set(settings, "columns", (gint64)workload->size);
    gsc_settings_set(settings, "rows", ROWS);
    gsc_settings_set(settings, "local", choose_group_size(workload->device));
    return gsc_lesson_build(variant, settings, workload->device, error);
}

static const GscRung sum_rungs[] = {
    {"atomic", N_("One atomic for each item"),
     N_("Every item queues at the same cell, so the additions happen one at a time, and each "
        "failed swap is tried again."),
     build_sum},
    {"halving", N_("Halving launches"),
     N_("No queue, but a launch for every level, and every level goes through global memory."),
     build_sum},
    {"interleaved", N_("Tree, interleaved"),
     N_("A group does many levels in local memory. The items at work are scattered, so most of "
        "each batch of neighbouring items idles."),
     build_sum},
    {"sequential", N_("Tree, sequential"),
     N_("The items at work are neighbours and read neighbouring slots, so the rest can stand "
        "aside together."),
     build_sum},
    {"first-add", N_("First add while loading"),
     N_("Half the items did nothing but load. Now each loads two values and adds them, which "
        "halves the number of groups."),
     build_sum},
    {"tuned", N_("Many values for each item"),
     N_("Each item adds many values with vector loads. The tree's cost all but vanishes, and "
        "memory sets the pace."),
     build_sum},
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
     build_lu},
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

GscExperiment *gsc_ladder_build_stream(const GscDevice *device, double *bytes)
{
    g_autoptr(GscSettings) settings = NULL;
    const GscVariant *variant = find_variant("sum", "stream", &settings);
    gsc_settings_set(settings, "n", (gint64)get_largest_sum(device));
    gsc_settings_set(settings, "local", choose_group_size(device));
    GscExperiment *experiment = gsc_lesson_build(variant, settings, device, NULL);
    *bytes = 0;
    for (guint i = 0; i < experiment->buffers->len; i++)
        *bytes += (double)gsc_buffer_get_size(gsc_experiment_get_buffer(experiment, i)) *
                  experiment->launches->len;
    return experiment;
}
