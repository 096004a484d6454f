#include "lessons/gsc-lesson-private.h"

#include "model/gsc-limits.h"

#include <glib/gi18n.h>

#define ALL_COLUMNS ((gint64)1 << 32)
/* The chunked kernel walks down this many columns at once. */
#define BAND 16
/* The serial reference does the whole last row up to these sizes, and past them a sample. */
#define MAX_VERIFIED_COLUMNS ((guint64)1 << 20)
#define MAX_VERIFIED_CELLS ((guint64)1 << 31)
#define SAMPLED_BANDS 256
/* A launch is kept short, for the sake of progress reports and of a display's watchdog. */
#define CHUNK_CELLS ((guint64)1 << 31)
#define GPU_CHUNK_CELLS ((guint64)1 << 35)

enum {
    NAIVE,
    SPIN_WAIT,
    LAUNCH_PER_ROW,
    ITEM_PER_COLUMN
};

static const GscKnob knobs[] = {
    {"columns", N_("Columns"), 64, 1, ALL_COLUMNS},
    {"rows", N_("Rows"), 16, 1, 4096},
    {"local", N_("Group size"), 8, 1, GSC_MAX_GROUP_SIZE},
    {NULL},
};

static const GscVariant variants[] = {
    [NAIVE] = {"naive", N_("Naive: one launch, an item for each cell"),
               N_("A cell is right only if the group above has already finished. Groups often "
                  "start roughly in order, but they overlap, and OpenCL promises no order at all."),
               "grid[cell] = "},
    [SPIN_WAIT] = {"spin-wait", N_("Risky: wait for the group above"),
                   N_("A waiting group holds on to its compute unit, and the group that it waits "
                      "for may need that unit to start. On a device this wait gives up after a "
                      "while; OpenCL would let it last for ever."),
                   "while (atomic_or("},
    [LAUNCH_PER_ROW] = {"launch-per-row", N_("Corrected: one launch for each row"),
                        N_("A launch starts only once the one before has finished, so the row "
                           "above is always complete. The price is a launch and a trip through "
                           "memory for every row."),
                        "grid[cell] = ", TRUE},
    [ITEM_PER_COLUMN] = {"item-per-column", N_("Corrected: an item walks down its column"),
                         N_("Columns are independent, so each item takes its own from top to "
                            "bottom. The order that matters is now inside one item, and nobody "
                            "waits for anybody."),
                         "value = below(value)", TRUE},
    {NULL},
};

static void use_full_size(GscSettings *settings)
{
    gsc_settings_set(settings, "columns", ALL_COLUMNS);
    gsc_settings_set(settings, "rows", 512);
}

static const GscPreset presets[] = {
    {"full-size", N_("2³² columns and 512 rows, for a GPU"), "launch-per-row", "item-per-column",
     use_full_size},
    {NULL},
};

static guint32 below(guint32 above)
{
    guint32 mixed = above * 2654435761u + 1u;
    return mixed << 7 | mixed >> 25;
}

static GscArray *run_grid_serially(gsize columns, gsize rows)
{
    GscArray *grid = gsc_array_new(GSC_TYPE_UINT, columns * rows);
    guint32 *cells = grid->data;
    for (gsize i = 0; i < grid->length; i++)
        cells[i] = i < columns ? (guint32)i : below(cells[i - columns]);
    return grid;
}

/* The last row, in every `spacing`-th band. */
static GscArray *run_bands_serially(guint64 columns, gsize rows, guint64 spacing)
{
    guint64 last = (columns - 1) / BAND / spacing;
    GscArray *sample =
        gsc_array_new(GSC_TYPE_UINT, last * BAND + MIN(BAND, columns - last * spacing * BAND));
    for (gsize first = 0; first < sample->length; first += BAND) {
        guint32 band[BAND];
        for (guint i = 0; i < BAND; i++)
            band[i] = (guint32)(first * spacing + i);
        for (gsize row = 1; row < rows; row++) {
            for (guint i = 0; i < BAND; i++)
                band[i] = below(band[i]);
        }
        memcpy((guint32 *)sample->data + first, band,
               MIN(BAND, sample->length - first) * sizeof *band);
    }
    return sample;
}

/* The sum of the last row, or NULL if it would take too long to find. */
static GscArray *expect_checksum(guint64 columns, const GscArray *sample)
{
    guint64 sum = 0;
    if (columns == ALL_COLUMNS) {
        /* below() is one-to-one, so every row holds each 32-bit number once. */
        sum = columns / 2 * (columns - 1);
    } else if (sample->length == columns) {
        for (gsize i = 0; i < columns; i++)
            sum += ((const guint32 *)sample->data)[i];
    } else {
        return NULL;
    }
    return gsc_array_new_copy(GSC_TYPE_ULONG, &sum, 1);
}

static guint add_zeros(GscExperiment *experiment, const char *name, GscType type, gsize length)
{
    return gsc_experiment_add_buffer(experiment, name, type, length, gsc_fill_constant(type, 0));
}

static GscExperiment *build_chunked(guint64 columns, gsize rows, const GscDevice *device)
{
    gboolean gpu = device->kind == GSC_DEVICE_GPU;
    guint64 bands = gsc_divide_up(columns, BAND);
    gboolean whole = columns <= MAX_VERIFIED_COLUMNS && columns * rows <= MAX_VERIFIED_CELLS;
    /* An odd spacing spreads the sample over the items of a group. */
    guint64 spacing = whole ? 1 : bands / SAMPLED_BANDS | 1;
    guint64 chunk = (gpu ? GPU_CHUNK_CELLS : CHUNK_CELLS) / (rows * BAND);
    gsize local = MIN(device->max_group_size, gpu ? 256 : 16);
    gsize groups = MIN(gsc_divide_up(MIN(bands, chunk), local), 32 * device->units);

    GscExperiment *experiment = gsc_lesson_new_experiment("rows", "item-per-column-chunked");
    guint sample =
        add_zeros(experiment, "sample", GSC_TYPE_UINT, gsc_divide_up(bands, spacing) * BAND);
    guint sums = add_zeros(experiment, "sums", GSC_TYPE_ULONG, groups);
    guint checksum = add_zeros(experiment, "checksum", GSC_TYPE_ULONG, 1);
    for (guint64 first = 0; first < bands; first += chunk) {
        GscLaunch *launch =
            gsc_experiment_add_launch(experiment, "walk_down", groups * local, local);
        gsc_launch_add_buffer(launch, sample);
        gsc_launch_add_buffer(launch, sums);
        gsc_launch_add_local(launch, local * sizeof(guint64));
        const guint64 scalars[] = {first, MIN(first + chunk, bands), columns - 1, rows, spacing};
        for (guint i = 0; i < G_N_ELEMENTS(scalars); i++)
            gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)scalars[i]);
    }
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "add_up", 1, 1);
    gsc_launch_add_buffer(launch, sums);
    gsc_launch_add_buffer(launch, checksum);
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)groups);

    GscArray *expected = run_bands_serially(columns, rows, spacing);
    gsc_lesson_add_result(experiment, sample, 0, expected);
    gsc_experiment_add_output(experiment, "checksum", checksum, 0, 1)->expected =
        expect_checksum(columns, expected);
    return experiment;
}

static GscLaunch *add_launch(GscExperiment *experiment, const char *kernel, guint grid,
                             gsize columns, gsize local)
{
    GscLaunch *launch = gsc_experiment_add_launch(experiment, kernel, columns, local);
    gsc_launch_add_buffer(launch, grid);
    gsc_launch_add_scalar(launch, GSC_TYPE_UINT, (double)columns);
    return launch;
}

static void add_flags(GscExperiment *experiment, GscLaunch *launch, gsize groups)
{
    gsc_launch_add_buffer(launch, add_zeros(experiment, "done", GSC_TYPE_UINT, groups));
    guint gave_up = add_zeros(experiment, "gave_up", GSC_TYPE_UINT, groups);
    gsc_launch_add_buffer(launch, gave_up);
    gsc_experiment_add_output(experiment, "gave_up", gave_up, 0, groups);
    experiment->view.gave_up = (int)gave_up;
}

static GscExperiment *build_grid(const GscVariant *variant, gsize columns, gsize rows, gsize local)
{
    GscExperiment *experiment = gsc_lesson_new_experiment("rows", variant->name);
    guint grid = add_zeros(experiment, "grid", GSC_TYPE_UINT, columns * rows);
    gsc_lesson_add_result(experiment, grid, (rows - 1) * columns,
                          run_bands_serially(columns, rows, 1));
    if (columns * rows <= GSC_TRACE_VALUES)
        experiment->view = (GscView){
            GSC_VIEW_GRID, (int)grid, columns, rows, local, 1, run_grid_serially(columns, rows),
            GSC_NO_BUFFER};
    if (variant == &variants[LAUNCH_PER_ROW]) {
        for (gsize row = 0; row < rows; row++)
            gsc_launch_add_scalar(add_launch(experiment, "fill_row", grid, columns, local),
                                  GSC_TYPE_UINT, (double)row);
    } else if (variant == &variants[ITEM_PER_COLUMN]) {
        gsc_launch_add_scalar(add_launch(experiment, "walk_down", grid, columns, local),
                              GSC_TYPE_UINT, (double)rows);
        experiment->view.group_rows = rows;
    } else {
        GscLaunch *launch = add_launch(experiment, "fill_grid", grid, columns, local);
        gsc_launch_add_dimension(launch, rows, 1);
        gsize groups = gsc_divide_up(columns, local) * rows;
        if (variant == &variants[SPIN_WAIT])
            add_flags(experiment, launch, groups);
        else
            experiment->widen_points = groups;
    }
    return experiment;
}

static GscExperiment *build(const GscVariant *variant, const GscSettings *settings,
                            const GscDevice *device, GError **error)
{
    guint64 columns = gsc_settings_get(settings, "columns");
    gsize rows = gsc_settings_get(settings, "rows");
    if (variant == &variants[ITEM_PER_COLUMN] && columns * rows > GSC_TRACE_VALUES)
        return build_chunked(columns, rows, device);
    guint64 bytes = columns * rows * sizeof(guint32);
    guint64 limit = MIN(device->max_buffer_bytes, GSC_MAX_BUFFER_BYTES);
    if (bytes <= limit)
        return build_grid(variant, columns, rows, gsc_settings_get(settings, "local"));
    g_autofree char *needed = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *allowed = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    gsc_fail(error, GSC_ERROR_UNSUPPORTED,
             _("This variant keeps the whole grid, which takes %s; the limit for a buffer here is "
               "%s. “item-per-column” runs any size in chunks."),
             needed, allowed);
    return NULL;
}

static char *remark(const GscExperiment *experiment, const GscArray *result)
{
    if (!g_str_equal(gsc_experiment_get_buffer(experiment, 0)->name, "sample"))
        return NULL;
    return g_strdup_printf(_("The grid is too big to keep. Every column goes into a checksum, and "
                             "the host verifies %zu cells of the last row."),
                           result->length);
}

const GscLesson gsc_lesson_rows = {
    .name = "rows",
    .title = N_("Rows and columns"),
    .question = N_("Each row needs the row above. In what order do groups start?"),
    .knobs = knobs,
    .inputs = (const char *const[]){NULL},
    .variants = variants,
    .remedy = "item-per-column",
    .presets = presets,
    .build = build,
    .remark = remark,
};
