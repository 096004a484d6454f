#include "marking/gsc-grade-sheet.h"

#include "analysis/gsc-report.h"
#include "formats/gsc-export.h"

#include <glib/gi18n.h>

#define MAX_NAME_COLUMN 48

guint gsc_grade_sheet_count_passes(GPtrArray *marks)
{
    guint count = 0;
    for (guint i = 0; i < marks->len; i++)
        count += ((GscGrade *)g_ptr_array_index(marks, i))->kind == GSC_GRADE_PASS;
    return count;
}

static void append_indented(GString *text, const char *paragraph)
{
    g_auto(GStrv) lines = g_strsplit(paragraph ? paragraph : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line)
            g_string_append_printf(text, "    %s\n", *line);
    }
}

static void append_details(GString *text, const GscGrade *mark)
{
    g_autofree char *failed = gsc_grade_describe_case(mark);
    g_autoptr(GString) findings = g_string_new(NULL);
    if (mark->trace)
        gsc_report_append_findings(findings, mark->trace->findings,
                                   mark->failed.experiment->source);
    if (mark->kind != GSC_GRADE_PASS)
        append_indented(text, mark->log ? mark->log : mark->reason);
    append_indented(text, failed);
    append_indented(text, findings->str);
    for (guint i = 0; i < mark->notes->len; i++)
        append_indented(text, g_ptr_array_index(mark->notes, i));
}

/* The table comes first, so that it can be read at a glance, and then the reasons. */
char *gsc_grade_sheet_to_text(const char *const *files, GPtrArray *marks)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    long width = 0;
    for (guint i = 0; i < marks->len; i++) {
        g_ptr_array_add(names, g_strdelimit(g_filename_display_name(files[i]), "\n\r\t", ' '));
        width = MAX(width, MIN(g_utf8_strlen(names->pdata[i], -1), MAX_NAME_COLUMN));
    }
    GString *text = g_string_new(NULL);
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (guint i = 0; i < marks->len; i++) {
        const GscGrade *mark = g_ptr_array_index(marks, i);
        const char *name = g_ptr_array_index(names, i);
        gboolean passed = mark->kind == GSC_GRADE_PASS;
        g_string_append_printf(text, "%s %s%*s  %s\n", passed ? "✓" : "✗", name,
                               (int)MAX(width - g_utf8_strlen(name, -1), 0), "",
                               gsc_grade_get_title(mark));
        if (!passed || mark->notes->len > 0) {
            g_string_append_printf(reasons, "\n%s\n", name);
            append_details(reasons, mark);
        }
    }
    g_string_append_printf(text, "%s\n", reasons->str);
    g_string_append_printf(text, _("Passed: %u of %u"), gsc_grade_sheet_count_passes(marks),
                           marks->len);
    g_string_append_c(text, '\n');
    /* Submissions are quoted, and must not get to steer the teacher's terminal. */
    for (char *c = text->str; *c; c++)
        *c = g_ascii_iscntrl(*c) && *c != '\n' && *c != '\t' ? ' ' : *c;
    return g_string_free(text, FALSE);
}

static void add_case(GscJson *json, const GscGrade *mark)
{
    gsc_json_open(json, "case", '{');
    gsc_json_count(json, "n", mark->failed.sizes.n);
    gsc_json_count(json, "group_size", mark->failed.sizes.group);
    gsc_json_string(json, "values", gsc_pattern_names[mark->failed.pattern]);
    gsc_json_string(json, "schedule", gsc_schedule_kind_get_name(mark->schedule.kind));
    gsc_json_count(json, "units", mark->schedule.units);
    gsc_json_count(json, "seed", mark->schedule.seed);
    gsc_json_open(json, "inputs", '{');
    for (guint i = 0; i < mark->failed.experiment->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(mark->failed.experiment, i);
        if (gsc_buffer_is_input(buffer))
            gsc_json_values(json, buffer->name, buffer->fill.values);
    }
    gsc_json_close(json, '}');
    gsc_json_close(json, '}');
}

static void add_mark(GscJson *json, const char *file, const GscGrade *mark)
{
    g_autofree char *name = g_filename_display_name(file);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "file", name);
    gsc_json_boolean(json, "passed", mark->kind == GSC_GRADE_PASS);
    gsc_json_string(json, "verdict", gsc_grade_kind_get_name(mark->kind));
    gsc_json_string(json, "reason", mark->reason);
    gsc_json_count(json, "runs", mark->n_runs);
    gsc_json_open_flat(json, "lines", '[');
    for (guint i = 0; i < mark->lines->len; i++)
        gsc_json_count(json, NULL, g_array_index(mark->lines, guint, i));
    gsc_json_close(json, ']');
    if (mark->failed.experiment)
        add_case(json, mark);
    gsc_report_add_findings(json, mark->trace ? mark->trace->findings : none);
    gsc_json_open(json, "notes", '[');
    for (guint i = 0; i < mark->notes->len; i++)
        gsc_json_string(json, NULL, g_ptr_array_index(mark->notes, i));
    gsc_json_close(json, ']');
    gsc_json_string(json, "log", mark->log);
    gsc_json_close(json, '}');
}

char *gsc_grade_sheet_to_json(const GscExercise *exercise, const char *const *files,
                              GPtrArray *marks)
{
    GscJson *json = gsc_report_begin_json();
    guint passed = gsc_grade_sheet_count_passes(marks);
    gsc_json_string(json, "exercise", exercise->name);
    gsc_json_count(json, "passed", passed);
    gsc_json_count(json, "failed", marks->len - passed);
    gsc_json_open(json, "results", '[');
    for (guint i = 0; i < marks->len; i++)
        add_mark(json, files[i], g_ptr_array_index(marks, i));
    gsc_json_close(json, ']');
    return gsc_report_finish_json(json);
}

static void append_csv_row(GString *csv, const char *file, const GscGrade *mark)
{
    const GscFinding *finding =
        mark->kind == GSC_GRADE_FINDING ? g_ptr_array_index(mark->trace->findings, 0) : NULL;
    g_autofree char *name = g_filename_display_name(file);
    g_autofree char *reason = g_strjoin(" ", mark->reason, finding ? finding->message : NULL, NULL);
    gsc_export_csv_text(csv, name);
    g_string_append_printf(csv, ",%s,%s,%s,", mark->kind == GSC_GRADE_PASS ? "true" : "false",
                           gsc_grade_kind_get_name(mark->kind),
                           finding ? gsc_finding_kind_get_name(finding->kind) : "");
    for (guint i = 0; i < mark->lines->len; i++)
        g_string_append_printf(csv, "%s%u", i > 0 ? " " : "", g_array_index(mark->lines, guint, i));
    if (mark->failed.experiment)
        g_string_append_printf(csv, ",%zu,%zu,%s,%s,", mark->failed.sizes.n,
                               mark->failed.sizes.group, gsc_pattern_names[mark->failed.pattern],
                               gsc_schedule_kind_get_name(mark->schedule.kind));
    else
        g_string_append(csv, ",,,,,");
    gsc_export_csv_text(csv, reason);
    g_string_append(csv, "\r\n");
}

char *gsc_grade_sheet_to_csv(const char *const *files, GPtrArray *marks)
{
    GString *csv =
        g_string_new("file,passed,verdict,finding,lines,n,group_size,values,schedule,reason\r\n");
    for (guint i = 0; i < marks->len; i++)
        append_csv_row(csv, files[i], g_ptr_array_index(marks, i));
    return g_string_free(csv, FALSE);
}
