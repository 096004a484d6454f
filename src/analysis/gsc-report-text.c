#include "analysis/gsc-report.h"

#include <glib/gi18n.h>

/* The text is a summary; JSON has everything. */
#define VALUES_WIDTH 66
#define MAX_LAUNCHES 8
#define MAX_OUTCOMES 16
#define BAR_WIDTH 30
#define PARAGRAPH_WIDTH 88

char *gsc_report_format_seconds(double seconds)
{
    if (seconds < 0.9995e-3)
        return g_strdup_printf("%.3g µs", seconds * 1e6);
    return seconds < 0.9995 ? g_strdup_printf("%.3g ms", seconds * 1e3)
                            : g_strdup_printf("%.2f s", seconds);
}

static char *count_given_up(const GscSeries *series)
{
    const GscExperiment *experiment = series->experiment;
    for (guint i = 0; i < experiment->outputs->len; i++) {
        if ((int)gsc_experiment_get_output(experiment, i)->buffer != experiment->view.gave_up)
            continue;
        const GscArray *flags = gsc_trace_get_output(series->first, i);
        gsize count = 0;
        for (gsize group = 0; group < flags->length; group++)
            count += gsc_array_get(flags, group) != 0;
        if (count > 0)
            return g_strdup_printf(_("Groups that gave up waiting: %zu of %zu."), count,
                                   flags->length);
    }
    return NULL;
}

GStrv gsc_report_collect_notes(const GscReport *self, gboolean with_remark)
{
    const GscLesson *lesson = self->target->lesson;
    const GscTrace *trace = self->series->first;
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    g_autofree char *remark = NULL;
    if (with_remark && lesson && lesson->remark && !trace->unfinished)
        remark = lesson->remark(self->series->experiment, gsc_trace_get_output(trace, 0));
    if (remark)
        g_strv_builder_add(notes, remark);
    g_autofree char *given_up = count_given_up(self->series);
    if (given_up)
        g_strv_builder_add(notes, given_up);
    if (self->notes)
        g_strv_builder_addv(notes, (const char **)self->notes);
    for (guint i = 0; i < trace->notes->len; i++)
        g_strv_builder_add(notes, g_ptr_array_index(trace->notes, i));
    return g_strv_builder_end(notes);
}

static void append_paragraph(GString *text, const char *indent, const char *paragraph)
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

void gsc_report_append_findings(GString *text, GPtrArray *findings, const char *source)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    guint n_lines = g_strv_length(lines);
    for (guint i = 0; i < findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(findings, i);
        g_string_append_printf(text, "\n%s", gsc_finding_kind_get_title(finding->kind));
        if (finding->buffer)
            g_string_append_printf(text, " · %s", finding->buffer);
        if (finding->count > 1)
            g_string_append_printf(text, " · ×%" G_GUINT64_FORMAT, finding->count);
        g_string_append_c(text, '\n');
        for (guint l = 0; l < G_N_ELEMENTS(finding->lines); l++) {
            guint line = finding->lines[l];
            if (line > 0 && line <= n_lines)
                g_string_append_printf(text, "  %4u | %s\n", line, g_strstrip(lines[line - 1]));
        }
        append_paragraph(text, "  ", finding->message);
        if (finding->repair)
            append_paragraph(text, "  ", finding->repair);
    }
}

/* A double reference is shown with the digits of the result's `type`. */
static GscNumberText format_as(GscType type, const GscArray *values, gsize index)
{
    return type == values->type ? gsc_array_format(values, index)
                                : gsc_number_format(type, gsc_array_get(values, index));
}

static void append_values(GString *text, GscType type, const GscArray *values)
{
    gsize start = text->len, i = 0;
    for (; i < values->length && text->len - start < VALUES_WIDTH - 12; i++)
        g_string_append_printf(text, " %s", format_as(type, values, i).text);
    /* The last few cost no more room than saying that they are left out. */
    for (; i < values->length && values->length - i <= 3; i++)
        g_string_append_printf(text, " %s", format_as(type, values, i).text);
    if (i < values->length)
        g_string_append_printf(text, " … (%zu)", values->length);
}

static void append_row(GString *text, const char *label, GscType type, const GscArray *values)
{
    g_string_append_printf(text, "  %s%*s", label, (int)MAX(9 - g_utf8_strlen(label, -1), 0), "");
    append_values(text, type, values);
    g_string_append_c(text, '\n');
}

static void append_difference(GString *text, const GscSeries *series)
{
    GscVerdict verdict = series->verdict;
    if (verdict.answer == GSC_ANSWER_WRONG && verdict.n_values > 1) {
        const GscOutput *output = gsc_experiment_get_output(series->experiment, verdict.output);
        const GscArray *values = gsc_trace_get_output(series->first, verdict.output);
        g_autofree char *line = g_strdup_printf(
            _("Wrong values: %zu of %zu. The first is %s[%zu] = %s, where %s was expected."),
            verdict.n_wrong, verdict.n_values, output->name, verdict.index,
            gsc_array_format(values, verdict.index).text,
            format_as(values->type, output->expected, verdict.index).text);
        append_paragraph(text, "  ", line);
    } else if (verdict.answer == GSC_ANSWER_RIGHT && verdict.rounding > 0) {
        g_autofree char *line = g_strdup_printf(
            _("Rounding error: %.3g, within the bound of %.3g."), verdict.rounding, verdict.bound);
        append_paragraph(text, "  ", line);
    }
}

static void append_outputs(GString *text, const GscSeries *series)
{
    g_string_append_c(text, '\n');
    for (guint i = 0; i < series->experiment->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(series->experiment, i);
        const GscArray *values = gsc_trace_get_output(series->first, i);
        append_row(text, output->name, values->type, values);
        if (output->expected)
            append_row(text, _("expected"), values->type, output->expected);
    }
    append_difference(text, series);
}

static void append_launch(GString *text, const GscSeries *series, guint index)
{
    const GscPass *pass = gsc_trace_get_pass(series->first, index);
    const GscLaunch *launch = gsc_experiment_get_launch(series->experiment, index);
    g_autoptr(GString) size = g_string_new(NULL);
    for (guint d = 0; d < launch->dims; d++)
        g_string_append_printf(size, "%s%zu", d > 0 ? "×" : "", pass->local[d]);
    g_string_append(text, "  ");
    /* Translators: the launch's number, the kernel's name, and the groups' number and size. */
    g_string_append_printf(text,
                           ngettext("Launch %u · %s · %zu group of %s",
                                    "Launch %u · %s · %zu groups of %s", pass->groups),
                           index + 1, launch->kernel, (gsize)pass->groups, size->str);
    g_string_append_c(text, '\n');
    g_autoptr(GscArray) partials = gsc_series_read_partials(series, index);
    if (partials)
        append_row(text, "", partials->type, partials);
}

static void append_launches(GString *text, const GscSeries *series)
{
    guint count = series->first->passes->len;
    g_string_append_c(text, '\n');
    for (guint i = 0; i < count; i++) {
        if (count <= MAX_LAUNCHES || i < MAX_LAUNCHES / 2 || i + 2 >= count)
            append_launch(text, series, i);
        else if (i == MAX_LAUNCHES / 2)
            g_string_append(text, "  …\n");
    }
}

static gboolean is_sound(const GscReport *self)
{
    const GscTrace *trace = self->series->first;
    if (trace->findings->len > 0 || self->series->wrong_runs > 0)
        return FALSE;
    return self->target->variant ? self->target->variant->sound : trace->checked;
}

static void append_outcomes(GString *text, const GscReport *self)
{
    const GscSeries *series = self->series;
    GscType type = gsc_trace_get_output(series->first, 0)->type;
    g_string_append_printf(
        text, "\n  %s\n",
        series->measure == GSC_MEASURE_SUM     ? _("Runs, by the sum of their outputs:")
        : series->measure == GSC_MEASURE_WRONG ? _("Runs, by their number of wrong values:")
                                               : _("Runs, by their first value:"));
    for (guint i = 0; i < series->outcomes->len; i++) {
        const GscOutcome *outcome = &g_array_index(series->outcomes, GscOutcome, i);
        if (i >= MAX_OUTCOMES / 2 && i + MAX_OUTCOMES / 2 < series->outcomes->len) {
            g_string_append(text, i == MAX_OUTCOMES / 2 ? "             …\n" : "");
            continue;
        }
        g_string_append_printf(text, "  %12s %6u ", gsc_number_format(type, outcome->value).text,
                               outcome->count);
        guint bar = (guint)gsc_divide_up(outcome->count * BAR_WIDTH, series->runs);
        for (guint cell = 0; cell < BAR_WIDTH; cell++)
            g_string_append(text, cell < bar ? "█" : " ");
        g_string_append_printf(text, " %s\n", gsc_answer_describe(outcome->answer, is_sound(self)));
    }
}

static char *end_report(const GscReport *self, GString *text, gboolean with_remark)
{
    const GscTrace *trace = self->series->first;
    gsc_report_append_findings(text, trace->findings, self->series->experiment->source);
    g_auto(GStrv) notes = gsc_report_collect_notes(self, with_remark);
    for (guint i = 0; notes[i]; i++) {
        g_string_append_c(text, '\n');
        append_paragraph(text, "", notes[i]);
    }
    if (trace->printed && *trace->printed)
        g_string_append_printf(text, "\n%s\n%s%s", _("The kernel printed:"), trace->printed,
                               g_str_has_suffix(trace->printed, "\n") ? "" : "\n");
    return g_string_free(text, FALSE);
}

static GString *begin_report(const GscReport *self, const char *engine)
{
    const char *path = self->target->path;
    GString *text = g_string_new(path ? path : self->series->experiment->title);
    g_string_append_printf(text, " · %s", engine);
    if (self->series->first->widened)
        g_string_append_printf(text, " · %s", _("race widened"));
    return g_string_append_c(text, '\n');
}

char *gsc_report_run_text(const GscReport *self)
{
    const GscSeries *series = self->series;
    g_autofree char *engine = gsc_trace_describe_engine(series->first);
    g_autofree char *time = gsc_report_format_seconds(series->seconds);
    GString *text = begin_report(self, engine);
    if (series->runs > 1 && series->wrong_runs > 0)
        g_string_append_printf(
            text, ngettext("Wrong in %u of %u run", "Wrong in %u of %u runs", series->runs),
            series->wrong_runs, series->runs);
    else
        g_string_append(text, gsc_answer_describe(series->verdict.answer, is_sound(self)));
    if (series->first->simulated)
        g_string_append_printf(text, " · %s", gsc_soundness_describe(series->first));
    g_string_append_printf(text, " · %s\n", time);
    append_outputs(text, series);
    append_launches(text, series);
    if (series->runs > 1 && series->outcomes->len > 0)
        append_outcomes(text, self);
    return end_report(self, text, TRUE);
}

char *gsc_report_check_text(const GscReport *self)
{
    const GscSeries *series = self->series;
    GString *text = begin_report(self, _("Simulator"));
    g_string_append(text, gsc_soundness_describe(series->first));
    if (series->verdict.answer != GSC_ANSWER_UNKNOWN)
        g_string_append_printf(text, " · %s",
                               gsc_answer_describe(series->verdict.answer, is_sound(self)));
    g_string_append_c(text, '\n');
    append_difference(text, series);
    return end_report(self, text, FALSE);
}
