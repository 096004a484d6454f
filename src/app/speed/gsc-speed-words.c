#include "app/speed/gsc-speed-words.h"

#include "analysis/gsc-report.h"

#include <glib/gi18n.h>

const GscBenchPoint *gsc_speed_find_point(const GscBench *bench, const GscRung *rung, guint64 size)
{
    for (guint i = bench ? bench->points->len : 0; i-- > 0;) {
        const GscBenchPoint *point = g_ptr_array_index(bench->points, i);
        if (point->rung == rung && !point->skipped && (size == 0 || point->size == size))
            return point;
    }
    return NULL;
}

/* The ladders rise on a GPU. On a CPU a rung with barriers can fall behind an earlier one. */
static gboolean is_held_back_by_barriers(const GscBench *bench, const GscRung *rung)
{
    const GscBenchPoint *last = gsc_speed_find_point(bench, rung, 0);
    if (!last || bench->device->kind != GSC_DEVICE_CPU || !strstr(last->source, "barrier("))
        return FALSE;
    for (const GscRung *earlier = last->ladder->rungs; earlier < rung; earlier++) {
        const GscBenchPoint *rival = gsc_speed_find_point(bench, earlier, last->size);
        if (rival && rival->rate > last->rate && !strstr(rival->source, "barrier("))
            return TRUE;
    }
    return FALSE;
}

char *gsc_speed_remark_on_rung(const GscBench *bench, const GscRung *rung)
{
    GString *text = g_string_new(NULL);
    gboolean above = FALSE;
    for (guint i = 0; bench && i < bench->points->len; i++) {
        const GscBenchPoint *point = g_ptr_array_index(bench->points, i);
        if (point->rung != rung)
            continue;
        above |= point->rate > gsc_bench_get_ceiling(bench, point->ladder);
        if (point->skipped) {
            g_autofree char *size = gsc_speed_format_size(point->size);
            /* Translators: a size, then a sentence that gives the reason. */
            g_string_append_printf(text, _("Not measured from size %s on. %s"), size,
                                   point->skipped);
        }
    }
    if (above)
        g_string_append_printf(text, "\n%s",
                               _("Data that stays in caches or registers can pass the ceiling."));
    if (is_held_back_by_barriers(bench, rung))
        g_string_append_printf(
            text, "\n%s",
            _("Here a plainer kernel is faster: barriers cost a CPU far more than a GPU."));
    return g_strchug(g_string_free(text, FALSE));
}

char *gsc_speed_format_rounding(const GscBenchPoint *point)
{
    if (!point->right)
        return g_strdup(gsc_answer_describe(GSC_ANSWER_WRONG, FALSE));
    return point->rounding_error > 0 ? g_strdup_printf("%.1e", point->rounding_error)
                                     : g_strdup("0");
}

char *gsc_speed_describe_point(const GscBenchPoint *point)
{
    g_autofree char *rate = gsc_speed_format_rate(point->rate);
    g_autofree char *time = gsc_report_format_seconds(point->seconds);
    g_autofree char *rounding = gsc_speed_format_rounding(point);
    return g_strdup_printf("%s\n%s %s\n%s: %" G_GUINT64_FORMAT "\n%s: %s\n%s: %u\n%s: %s",
                           _(point->rung->title), rate, point->ladder->unit,
                           _(point->ladder->size_label), point->size, _("Time"), time,
                           _("Launches"), point->launches, _("Rounding error"), rounding);
}

char *gsc_speed_describe_device(const GscBench *bench)
{
    if (bench->bandwidth == 0)
        return g_strdup(bench->device->name);
    return g_strdup_printf(_("%s · memory bandwidth %.1f GB/s"), bench->device->name,
                           bench->bandwidth / 1e9);
}
