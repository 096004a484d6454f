#include "analysis/gsc-bench.h"

#include "analysis/gsc-report.h"

#include <glib/gi18n.h>

/* Right-aligned, by characters: printf would count bytes. */
static void append_cell(GString *text, const char *cell, int width)
{
    g_string_append_printf(text, " %*s%s", (int)MAX(width - g_utf8_strlen(cell, -1), 0), "", cell);
}

static void append_point(GString *text, const GscBenchPoint *point)
{
    g_string_append_printf(text, "  %12" G_GUINT64_FORMAT, point->size);
    if (point->skipped) {
        g_string_append_printf(text, "  %s\n", point->skipped);
        return;
    }
    g_autofree char *time = gsc_report_format_seconds(point->seconds);
    append_cell(text, time, 10);
    g_string_append_printf(text, " %10.*f %10u %15.1e", point->rate < 1 ? 4 : 1, point->rate,
                           point->launches, point->rounding_error);
    if (!point->right)
        g_string_append_printf(text, "  %s", gsc_answer_describe(GSC_ANSWER_WRONG, FALSE));
    g_string_append_c(text, '\n');
}

static void append_rung(GString *text, const GscBench *self, const GscLadder *ladder,
                        const GscRung *rung)
{
    gboolean started = FALSE;
    for (guint i = 0; i < self->points->len; i++) {
        const GscBenchPoint *point = g_ptr_array_index(self->points, i);
        if (point->rung != rung)
            continue;
        if (!started) {
            g_string_append_printf(text, "\n%s/%s · %s\n ", ladder->name, rung->name,
                                   _(rung->title));
            append_cell(text, _(ladder->size_label), 12);
            append_cell(text, _("Time"), 10);
            append_cell(text, ladder->unit, 10);
            append_cell(text, _("Launches"), 10);
            append_cell(text, _("Rounding error"), 15);
            g_string_append_c(text, '\n');
            started = TRUE;
        }
        append_point(text, point);
    }
}

char *gsc_bench_to_text(const GscBench *self)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, _("%s · memory bandwidth %.1f GB/s"), self->device->name,
                           self->bandwidth / 1e9);
    g_string_append_c(text, '\n');
    for (const GscLadder *ladder = gsc_ladder_list(); ladder->name; ladder++) {
        for (const GscRung *rung = ladder->rungs; rung->name; rung++)
            append_rung(text, self, ladder, rung);
    }
    return g_string_free(text, FALSE);
}

static void add_point(GscJson *json, const GscBench *self, const GscBenchPoint *point)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "ladder", point->ladder->name);
    gsc_json_string(json, "rung", point->rung->name);
    gsc_json_count(json, "size", point->size);
    if (point->skipped) {
        gsc_json_string(json, "reason", point->skipped);
    } else {
        gsc_json_number(json, "seconds", GSC_TYPE_DOUBLE, point->seconds);
        gsc_json_number(json, "rate", GSC_TYPE_DOUBLE, point->rate);
        gsc_json_number(json, "ceiling", GSC_TYPE_DOUBLE,
                        gsc_bench_get_ceiling(self, point->ladder));
        gsc_json_string(json, "unit", point->ladder->unit);
        gsc_json_count(json, "launches", point->launches);
        gsc_json_count(json, "runs", point->runs);
        gsc_json_number(json, "rounding_error", GSC_TYPE_DOUBLE, point->rounding_error);
        gsc_json_boolean(json, "right", point->right);
    }
    gsc_json_close(json, '}');
}

static void add_points(GscJson *json, const char *key, const GscBench *self, gboolean skipped)
{
    gsc_json_open(json, key, '[');
    for (guint i = 0; i < self->points->len; i++) {
        const GscBenchPoint *point = g_ptr_array_index(self->points, i);
        if ((point->skipped != NULL) == skipped)
            add_point(json, self, point);
    }
    gsc_json_close(json, ']');
}

char *gsc_bench_to_json(const GscBench *self)
{
    GscJson *json = gsc_report_begin_json();
    gsc_json_string(json, "engine", self->device->name);
    gsc_json_number(json, "bandwidth", GSC_TYPE_DOUBLE, self->bandwidth);
    add_points(json, "points", self, FALSE);
    add_points(json, "skipped", self, TRUE);
    return gsc_report_finish_json(json);
}

static GscNumberText format(double value)
{
    return gsc_number_format(GSC_TYPE_FLOAT, value);
}

char *gsc_bench_to_csv(const GscBench *self)
{
    g_autoptr(GString) engine = g_string_new(self->device->name);
    g_string_replace(engine, "\"", "\"\"", 0);
    GString *csv = g_string_new(
        "engine,ladder,rung,size,seconds,rate,ceiling,unit,launches,runs,rounding_error,right\n");
    for (guint i = 0; i < self->points->len; i++) {
        const GscBenchPoint *point = g_ptr_array_index(self->points, i);
        if (point->skipped)
            continue;
        g_string_append_printf(csv, "\"%s\",%s,%s,%" G_GUINT64_FORMAT ",%s,%s,%s,%s,%u,%u,%s,%s\n",
                               engine->str, point->ladder->name, point->rung->name, point->size,
                               format(point->seconds).text, format(point->rate).text,
                               format(gsc_bench_get_ceiling(self, point->ladder)).text,
                               point->ladder->unit, point->launches, point->runs,
                               format(point->rounding_error).text, point->right ? "true" : "false");
    }
    return g_string_free(csv, FALSE);
}
