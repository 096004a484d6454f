#include "base/gsc-error.h"
#include "lessons/helpers/gsc-helpers.h"
#include "model/gsc-limits.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

#define ALL_COLUMNS ((guint64)1 << 32)
#define MAX_ROWS 4096
/* The chunked kernel walks down this many columns at once. */
#define BAND 16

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

static gboolean check_grid(const GscHelperTask *task, guint64 cells, GError **error)
{
    guint64 bytes = cells * sizeof(guint32);
    guint64 limit = MIN(task->device->max_buffer_bytes, GSC_MAX_BUFFER_BYTES);
    if (bytes <= limit)
        return TRUE;
    g_autofree char *needed = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *allowed = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                    _("This variant keeps the whole grid, which takes %s; the limit for a buffer "
                      "here is %s. “item-per-column” runs any size in chunks."),
                    needed, allowed);
}

/* The first buffer is the grid, or else a sample of its last row. */
static GscExperiment *build(const GscHelperTask *task, GError **error)
{
    const GscPlan *plan = task->plan;
    gsize columns = gsc_plan_get_size(plan, "columns"), rows = gsc_plan_get_size(plan, "rows");
    gboolean kept = gsc_plan_find_buffer(plan, "grid") == 0;
    gsize spacing = kept ? 1 : gsc_plan_get_size(plan, "spacing");
    if (!gsc_helper_require(task,
                            columns > 0 && columns <= ALL_COLUMNS && rows > 0 && rows <= MAX_ROWS &&
                                spacing > 0 && plan->outputs->len >= (kept ? 1 : 2),
                            error) ||
        (kept && !check_grid(task, columns * rows, error)))
        return NULL;
    g_autoptr(GscExperiment) experiment = gsc_plan_build(plan, error);
    if (!experiment)
        return NULL;
    GscOutput *result = gsc_experiment_get_output(experiment, 0);
    GscOutput *checksum = kept ? result : gsc_experiment_get_output(experiment, 1);
    if (!gsc_helper_require(task,
                            !gsc_output_is_judged(result) && !gsc_output_is_judged(checksum) &&
                                gsc_experiment_get_buffer(experiment, 0)->length >=
                                    (kept ? columns * rows : 1),
                            error))
        return NULL;
    result->expected = run_bands_serially(columns, rows, MAX(spacing, 1));
    if (!kept)
        checksum->expected = expect_checksum(columns, result->expected);
    else if (columns * rows <= GSC_TRACE_VALUES)
        experiment->view = (GscView){GSC_VIEW_GRID, 0, columns, rows,
                                     .expected = run_grid_serially(columns, rows)};
    experiment->view.gave_up = gsc_plan_find_buffer(plan, "gave_up");
    return gsc_experiment_validate(experiment, error) ? g_steal_pointer(&experiment) : NULL;
}

static char *remark(const GscExperiment *experiment, const GscArray *result)
{
    if (!g_str_equal(gsc_experiment_get_buffer(experiment, 0)->name, "sample"))
        return NULL;
    return g_strdup_printf(_("The grid is too big to keep. Every column goes into a checksum, and "
                             "the host verifies %zu cells of the last row."),
                           result->length);
}

const GscHelper gsc_rows_helper = {"rows", build, remark};
