#include "marking/gsc-grade-sheet.h"

#include "analysis/gsc-report.h"
#include "formats/gsc-export.h"

#include <glib/gi18n.h>

#define MAX_NAME_COLUMN 48

guint gsc_grade_sheet_count_passes(GPtrArray *grades)
{
    guint count = 0;
    for (guint i = 0; i < grades->len; i++)
        count += ((GscGrade *)g_ptr_array_index(grades, i))->kind == GSC_GRADE_PASS;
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

static void append_details(GString *text, const GscGrade *grade)
{
    g_autofree char *failed = gsc_grade_describe_case(grade);
    g_autoptr(GString) findings = g_string_new(NULL);
    if (gsc_grade_get_trace(grade))
        gsc_report_append_findings(findings, grade->failure->trace->findings,
                                   grade->failure->experiment->source);
    if (grade->kind != GSC_GRADE_PASS)
        append_indented(text, grade->log ? grade->log : grade->reason);
    append_indented(text, failed);
    append_indented(text, findings->str);
    for (guint i = 0; grade->kind == GSC_GRADE_PASS && i < grade->criteria->len; i++) {
        g_autofree char *line =
            gsc_criterion_describe(&g_array_index(grade->criteria, GscCriterion, i));
        append_indented(text, line);
    }
    for (guint i = 0; i < grade->notes->len; i++)
        append_indented(text, g_ptr_array_index(grade->notes, i));
}

/* The table comes first, so that it can be read at a glance, and then the reasons. */
char *gsc_grade_sheet_to_text(const char *const *files, GPtrArray *grades)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    long width = 0;
    for (guint i = 0; i < grades->len; i++) {
        g_ptr_array_add(names, g_strdelimit(g_filename_display_name(files[i]), "\n\r\t", ' '));
        width = MAX(width, MIN(g_utf8_strlen(names->pdata[i], -1), MAX_NAME_COLUMN));
    }
    GString *text = g_string_new(NULL);
    g_autoptr(GString) reasons = g_string_new(NULL);
    for (guint i = 0; i < grades->len; i++) {
        const GscGrade *grade = g_ptr_array_index(grades, i);
        const char *name = g_ptr_array_index(names, i);
        g_autofree char *title = gsc_grade_make_title(grade);
        gboolean passed = grade->kind == GSC_GRADE_PASS;
        g_string_append_printf(text, "%s %s%*s  %s\n", passed ? "✓" : "✗", name,
                               (int)MAX(width - g_utf8_strlen(name, -1), 0), "", title);
        if (gsc_grade_get_score(grade) < 100 || grade->notes->len > 0) {
            g_string_append_printf(reasons, "\n%s\n", name);
            append_details(reasons, grade);
        }
    }
    g_string_append_printf(text, "%s\n", reasons->str);
    g_string_append_printf(text, _("Passed: %u of %u"), gsc_grade_sheet_count_passes(grades),
                           grades->len);
    g_string_append_c(text, '\n');
    /* Submissions are quoted, and must not get to steer the teacher's terminal. */
    for (char *c = text->str; *c; c++)
        *c = g_ascii_iscntrl(*c) && *c != '\n' && *c != '\t' ? ' ' : *c;
    return g_string_free(text, FALSE);
}

static void add_criteria(GscJson *json, const GscGrade *grade)
{
    gsc_json_number(json, "score", GSC_TYPE_DOUBLE, gsc_grade_get_score(grade));
    gsc_json_open(json, "criteria", '[');
    for (guint i = 0; i < grade->criteria->len; i++) {
        const GscCriterion *criterion = &g_array_index(grade->criteria, GscCriterion, i);
        gsc_json_open_flat(json, NULL, '{');
        gsc_json_string(json, "name", gsc_metric_names[criterion->metric]);
        gsc_json_boolean(json, "met", gsc_criterion_is_met(criterion));
        if (criterion->measured)
            gsc_json_count(json, "value", criterion->value);
        gsc_json_number(json, "limit", GSC_TYPE_DOUBLE, criterion->limit);
        gsc_json_number(json, "weight", GSC_TYPE_DOUBLE, criterion->weight);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static void add_grade(GscJson *json, const char *file, const GscGrade *grade)
{
    g_autofree char *name = g_filename_display_name(file);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "file", name);
    gsc_json_boolean(json, "passed", grade->kind == GSC_GRADE_PASS);
    gsc_json_string(json, "verdict", gsc_grade_kind_get_name(grade->kind));
    gsc_json_string(json, "reason", grade->reason);
    gsc_json_count(json, "runs", grade->n_cases);
    add_criteria(json, grade);
    gsc_json_open_flat(json, "lines", '[');
    for (guint i = 0; i < grade->lines->len; i++)
        gsc_json_count(json, NULL, g_array_index(grade->lines, guint, i));
    gsc_json_close(json, ']');
    const GscFailure *failure = grade->failure;
    if (failure)
        gsc_case_add_json(json, failure->at, failure->experiment, failure->schedule);
    gsc_report_add_findings(json, failure && failure->trace ? failure->trace->findings : none);
    gsc_json_open(json, "notes", '[');
    for (guint i = 0; i < grade->notes->len; i++)
        gsc_json_string(json, NULL, g_ptr_array_index(grade->notes, i));
    gsc_json_close(json, ']');
    gsc_json_string(json, "log", grade->log);
    gsc_json_close(json, '}');
}

char *gsc_grade_sheet_to_json(const GscExercise *exercise, const char *const *files,
                              GPtrArray *grades)
{
    GscJson *json = gsc_report_begin_json();
    guint passed = gsc_grade_sheet_count_passes(grades);
    gsc_json_string(json, "exercise", exercise->name);
    gsc_json_count(json, "passed", passed);
    gsc_json_count(json, "failed", grades->len - passed);
    gsc_json_open(json, "results", '[');
    for (guint i = 0; i < grades->len; i++)
        add_grade(json, files[i], g_ptr_array_index(grades, i));
    gsc_json_close(json, ']');
    return gsc_report_finish_json(json);
}

static void append_csv_row(GString *csv, const char *file, const GscGrade *grade)
{
    const GscFailure *failure = grade->failure;
    const GscFinding *finding =
        grade->kind == GSC_GRADE_FINDING ? g_ptr_array_index(failure->trace->findings, 0) : NULL;
    g_autofree char *name = g_filename_display_name(file);
    g_autofree char *reason =
        g_strjoin(" ", grade->reason, finding ? finding->message : NULL, NULL);
    gsc_export_csv_text(csv, name);
    g_string_append_printf(csv, ",%s,%s,%s,", grade->kind == GSC_GRADE_PASS ? "true" : "false",
                           gsc_grade_kind_get_name(grade->kind),
                           finding ? gsc_finding_kind_get_name(finding->kind) : "");
    for (guint i = 0; i < grade->lines->len; i++)
        g_string_append_printf(csv, "%s%u", i > 0 ? " " : "",
                               g_array_index(grade->lines, guint, i));
    if (failure)
        g_string_append_printf(csv, ",%zu,%zu,%s,%s,", failure->at.n, failure->at.group,
                               gsc_pattern_names[failure->at.pattern],
                               gsc_schedule_kind_get_name(failure->schedule.kind));
    else
        g_string_append(csv, ",,,,,");
    gsc_export_csv_text(csv, reason);
    if (grade->criteria->len > 0)
        g_string_append_printf(csv, ",%s",
                               gsc_number_format(GSC_TYPE_DOUBLE, gsc_grade_get_score(grade)).text);
    for (guint i = 0; i < grade->criteria->len; i++) {
        const GscCriterion *criterion = &g_array_index(grade->criteria, GscCriterion, i);
        g_string_append_c(csv, ',');
        if (criterion->measured)
            g_string_append_printf(csv, "%zu", (gsize)criterion->value);
    }
    g_string_append(csv, "\r\n");
}

char *gsc_grade_sheet_to_csv(const GscExercise *exercise, const char *const *files,
                             GPtrArray *grades)
{
    GString *csv =
        g_string_new("file,passed,verdict,finding,lines,n,group_size,values,schedule,reason");
    for (guint i = 0; i < exercise->demands->len; i++)
        g_string_append_printf(
            csv, "%s,%s", i == 0 ? ",score" : "",
            gsc_metric_names[g_array_index(exercise->demands, GscDemand, i).metric]);
    g_string_append(csv, "\r\n");
    for (guint i = 0; i < grades->len; i++)
        append_csv_row(csv, files[i], g_ptr_array_index(grades, i));
    return g_string_free(csv, FALSE);
}
