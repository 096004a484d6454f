#include "analysis/gsc-report-parts.h"

#include "analysis/gsc-fixes.h"
#include "base/gsc-diff.h"
#include "base/gsc-error.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define PARAGRAPH_WIDTH 88

static const char *const answer_names[] = {
    [GSC_ANSWER_UNKNOWN] = "unknown",
    [GSC_ANSWER_RIGHT] = "right",
    [GSC_ANSWER_WRONG] = "wrong",
    [GSC_ANSWER_NONE] = "unfinished",
};

static const char *const error_names[] = {
    [GSC_ERROR_INPUT] = "input",         [GSC_ERROR_COMPILE] = "compile",
    [GSC_ERROR_NO_DEVICE] = "no-device", [GSC_ERROR_UNSUPPORTED] = "unsupported",
    [GSC_ERROR_LIMIT] = "limit",         [GSC_ERROR_TIMEOUT] = "timeout",
    [GSC_ERROR_CRASH] = "crash",
};

void gsc_report_append_paragraph(GString *text, const char *indent, const char *paragraph)
{
    g_auto(GStrv) words = g_strsplit(paragraph, " ", -1);
    glong column = 0;
    for (guint i = 0; words[i]; i++) {
        glong width = g_utf8_strlen(words[i], -1);
        if (column > 0 && column + width > PARAGRAPH_WIDTH) {
            g_string_append_c(text, '\n');
            column = 0;
        }
        g_string_append_printf(text, "%s%s", column == 0 ? indent : " ", words[i]);
        column += width + 1;
    }
    g_string_append_c(text, '\n');
}

void gsc_report_append_finding(GString *text, const GscFinding *finding, const char *source,
                               const char *where)
{
    g_auto(GStrv) lines = g_strsplit(source ? source : "", "\n", -1);
    guint n_lines = g_strv_length(lines);
    g_string_append_printf(text, "\n%s", gsc_finding_kind_get_title(finding->kind));
    if (finding->buffer)
        g_string_append_printf(text, " · %s", finding->buffer);
    if (finding->count > 1)
        g_string_append_printf(text, " · ×%" G_GUINT64_FORMAT, finding->count);
    if (where)
        g_string_append_printf(text, " · %s", where);
    g_string_append_c(text, '\n');
    for (guint l = 0; l < G_N_ELEMENTS(finding->lines); l++) {
        guint line = finding->lines[l];
        if (line > 0 && line <= n_lines)
            g_string_append_printf(text, "  %4u | %s\n", line, g_strstrip(lines[line - 1]));
    }
    gsc_report_append_paragraph(text, "  ", finding->message);
    if (finding->repair)
        gsc_report_append_paragraph(text, "  ", finding->repair);
}

void gsc_report_append_findings(GString *text, GPtrArray *findings, const char *source)
{
    for (guint i = 0; i < findings->len; i++)
        gsc_report_append_finding(text, g_ptr_array_index(findings, i), source, NULL);
}

void gsc_report_append_fixes(GString *text, GPtrArray *fixes, guint finding, const char *source,
                             GHashTable *shown)
{
    for (guint i = 0; fixes && i < fixes->len; i++) {
        const GscFix *fix = g_ptr_array_index(fixes, i);
        if (fix->finding != finding)
            continue;
        if (!g_hash_table_add(shown, fix->source)) {
            gsc_report_append_paragraph(text, "  ", _("The fix above mends this too."));
            continue;
        }
        /* Translators: %s is such as "Add a barrier before line 9". */
        g_autofree char *title = g_strdup_printf(_("Checked fix: %s"), fix->title);
        gsc_report_append_paragraph(text, "  ", title);
        g_auto(GStrv) lines = gsc_diff_lines(source, fix->source);
        for (char **line = lines; *line; line++)
            g_string_append_printf(text, "    %s\n", g_strchomp(*line));
    }
}

char *gsc_report_format_sizes(const gsize *sizes, guint dims)
{
    GString *text = g_string_new(NULL);
    for (guint d = 0; d < dims; d++)
        g_string_append_printf(text, "%s%zu", d > 0 ? "×" : "", sizes[d]);
    return g_string_free(text, FALSE);
}

char *gsc_report_format_seconds(double seconds)
{
    if (seconds < 0.9995e-3)
        return g_strdup_printf("%.3g µs", seconds * 1e6);
    return seconds < 0.9995 ? g_strdup_printf("%.3g ms", seconds * 1e3)
                            : g_strdup_printf("%.2f s", seconds);
}

GscJson *gsc_report_begin_json(void)
{
    GscJson *json = g_new(GscJson, 1);
    *json = gsc_json_new();
    json->bare_numbers = TRUE;
    return json;
}

char *gsc_report_finish_json(GscJson *json)
{
    g_autofree GscJson *finished = json;
    return gsc_json_finish(finished);
}

void gsc_report_add_strings(GscJson *json, const char *key, const char *const *texts)
{
    gsc_json_open(json, key, '[');
    for (; texts && *texts; texts++)
        gsc_json_string(json, NULL, *texts);
    gsc_json_close(json, ']');
}

char *gsc_report_error_json(const GError *error)
{
    gboolean ours = error->domain == GSC_ERROR && (gsize)error->code < G_N_ELEMENTS(error_names);
    GscJson *json = gsc_report_begin_json();
    gsc_json_open(json, "error", '{');
    gsc_json_string(json, "kind",
                    g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
                        ? "cancelled"
                        : error_names[ours ? error->code : GSC_ERROR_INPUT]);
    gsc_json_string(json, "message", error->message);
    gsc_json_close(json, '}');
    return gsc_report_finish_json(json);
}

void gsc_report_add_numbers(GscJson *json, const char *key, const GArray *numbers)
{
    gsc_json_open_flat(json, key, '[');
    for (guint i = 0; i < numbers->len; i++)
        gsc_json_count(json, NULL, g_array_index(numbers, guint, i));
    gsc_json_close(json, ']');
}

void gsc_report_add_answer(GscJson *json, GscAnswer answer)
{
    gsc_json_string(json, "answer", answer_names[answer]);
}

void gsc_report_add_measure(GscJson *json, GscMeasure measure, double value)
{
    static const char *const keys[] = {[GSC_MEASURE_VALUE] = "value",
                                       [GSC_MEASURE_WRONG] = "wrong_values",
                                       [GSC_MEASURE_SUM] = "sum"};
    gsc_json_number(json, keys[measure], GSC_TYPE_DOUBLE, value);
}

void gsc_report_add_outputs(GscJson *json, const GscExperiment *experiment, const GscTrace *trace)
{
    gsc_json_open(json, "outputs", '{');
    for (guint i = 0; i < experiment->outputs->len; i++)
        gsc_json_values(json, gsc_experiment_get_output(experiment, i)->name,
                        gsc_trace_get_output(trace, i));
    gsc_json_close(json, '}');
}

static void add_for_each_line(GscJson *json, const char *key, const GscFinding *finding,
                              const guint *numbers)
{
    gsc_json_open_flat(json, key, '[');
    for (guint l = 0; l < G_N_ELEMENTS(finding->lines) && finding->lines[l] != 0; l++)
        gsc_json_count(json, NULL, numbers[l]);
    gsc_json_close(json, ']');
}

void gsc_report_add_finding_keys(GscJson *json, const GscFinding *finding)
{
    gsc_json_string(json, "kind", gsc_finding_kind_get_name(finding->kind));
    add_for_each_line(json, "lines", finding, finding->lines);
    add_for_each_line(json, "columns", finding, finding->columns);
    if (finding->buffer)
        gsc_json_string(json, "buffer", finding->buffer);
    else
        gsc_json_null(json, "buffer");
    gsc_json_count(json, "count", finding->count);
    gsc_json_string(json, "message", finding->message);
    gsc_json_string(json, "repair", finding->repair);
}

void gsc_report_add_findings(GscJson *json, GPtrArray *findings)
{
    gsc_json_open(json, "findings", '[');
    for (guint i = 0; i < findings->len; i++) {
        gsc_json_open(json, NULL, '{');
        gsc_report_add_finding_keys(json, g_ptr_array_index(findings, i));
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

void gsc_report_add_fixes(GscJson *json, GPtrArray *fixes, guint finding)
{
    gsc_json_open(json, "fixes", '[');
    for (guint i = 0; fixes && i < fixes->len; i++) {
        const GscFix *fix = g_ptr_array_index(fixes, i);
        if (fix->finding != finding)
            continue;
        gsc_json_open(json, NULL, '{');
        gsc_json_string(json, "title", fix->title);
        gsc_json_string(json, "source", fix->source);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}
