#include "analysis/gsc-report-text.h"

#include "model/gsc-soundness.h"

#include <glib/gi18n.h>

#define VALUES_WIDTH 66
#define MAX_LAUNCHES 8
#define MAX_OUTCOMES 16
#define BAR_WIDTH 30
#define GUESSED_VALUES 3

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

static void append_difference(GString *text, const GscReport *self)
{
    GscVerdict verdict = self->series->verdict;
    const char *name =
        verdict.answer == GSC_ANSWER_WRONG
            ? gsc_experiment_get_output(self->series->experiment, verdict.output)->name
            : NULL;
    if (name && (verdict.fold || (verdict.n_values == 1 && self->is_check))) {
        g_autofree char *what =
            verdict.fold ? g_strdup_printf("%s(%s)", gsc_fold_get_name(verdict.fold), name)
                         : g_strdup(name);
        g_autofree char *line = g_strdup_printf(_("%s = %s, where %s was expected."), what,
                                                verdict.got.text, verdict.wanted.text);
        gsc_report_append_paragraph(text, "  ", line);
    } else if (name && verdict.n_values > 1) {
        g_autofree char *line = g_strdup_printf(
            _("Wrong values: %zu of %zu. The first is %s[%zu] = %s, where %s was expected."),
            verdict.n_wrong, verdict.n_values, name, verdict.index, verdict.got.text,
            verdict.wanted.text);
        gsc_report_append_paragraph(text, "  ", line);
    } else if (verdict.answer == GSC_ANSWER_RIGHT && verdict.rounding > 0) {
        g_autofree char *line = g_strdup_printf(
            _("Rounding error: %.3g, within the bound of %.3g."), verdict.rounding, verdict.bound);
        gsc_report_append_paragraph(text, "  ", line);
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
}

static const GscPlanArg *find_argument(const GscPlan *plan, const char *kernel, const char *name,
                                       guint *index)
{
    for (guint i = 0; plan && i < plan->launches->len; i++) {
        const GscPlanLaunch *launch = g_ptr_array_index(plan->launches, i);
        for (*index = 0; g_str_equal(launch->kernel, kernel) && *index < launch->args->len;
             ++*index) {
            const GscPlanArg *arg = g_ptr_array_index(launch->args, *index);
            if (g_strcmp0(arg->name, name) == 0)
                return arg;
        }
    }
    return NULL;
}

/* Such as "[64]=1,2,3,…". */
static void append_guessed_buffer(GString *text, const GscBuffer *buffer,
                                  const GscPlanBuffer *planned)
{
    g_string_append_printf(text, "[%zu]", buffer->length);
    if (!planned->guessed_contents || buffer->fill.kind == GSC_FILL_UNSET)
        return;
    gboolean constant = buffer->fill.values && buffer->fill.values->length == 1;
    g_autoptr(GscArray) values = gsc_fill_to_array(
        &buffer->fill, buffer->type, constant ? 1 : MIN(buffer->length, GUESSED_VALUES));
    for (gsize i = 0; i < values->length; i++)
        g_string_append_printf(text, "%c%s", i > 0 ? ',' : '=', gsc_array_format(values, i).text);
    g_string_append(text, constant || values->length == buffer->length ? "" : ",…");
}

static void append_guess(GString *text, const GscReport *self, const GscLaunch *launch,
                         const char *name)
{
    guint index = 0;
    const GscPlan *plan = gsc_target_get_plan(self->target);
    const GscPlanArg *planned = find_argument(plan, launch->kernel, name, &index);
    g_string_append(text, name);
    if (!planned || index >= launch->args->len)
        return;
    const GscArg *arg = &g_array_index(launch->args, GscArg, index);
    if (arg->kind == GSC_ARG_BUFFER)
        append_guessed_buffer(text,
                              gsc_experiment_get_buffer(self->series->experiment, arg->buffer),
                              gsc_plan_get_buffer(plan, planned->buffer));
    else if (arg->kind == GSC_ARG_LOCAL)
        g_string_append_printf(text, "[%zu\u00a0B]", arg->local_bytes);
    else if (arg->kind == GSC_ARG_VALUE && arg->value->length <= GUESSED_VALUES + 1)
        for (gsize i = 0; i < arg->value->length; i++)
            g_string_append_printf(text, "%c%s", i > 0 ? ',' : '=',
                                   gsc_array_format(arg->value, i).text);
}

static void append_launch(GString *text, const GscReport *self, guint index)
{
    const GscLaunch *launch = gsc_experiment_get_launch(self->series->experiment, index);
    const gsize *local = gsc_report_get_local(self, index);
    g_autofree char *range = gsc_report_format_sizes(launch->global, launch->dims);
    g_string_append(text, "  ");
    /* Translators: the launch's number, the kernel's name, and its range, such as "64×64". */
    g_string_append_printf(text, _("Launch %u · %s · range %s"), index + 1, launch->kernel, range);
    if (local) {
        g_autofree char *size = gsc_report_format_sizes(local, launch->dims);
        gsize groups = 1;
        for (guint d = 0; d < launch->dims; d++)
            groups *= gsc_divide_up(launch->global[d], local[d]);
        /* Translators: how many groups there are, and their size. */
        g_string_append_printf(text, ngettext(" · %zu group of %s", " · %zu groups of %s", groups),
                               groups, size);
    }
    g_string_append_c(text, '\n');
    if (launch->guessed && *launch->guessed) {
        g_autoptr(GString) list = g_string_new(NULL);
        for (char **name = launch->guessed; *name; name++)
            append_guess(g_string_append(list, list->len > 0 ? "; " : ""), self, launch, *name);
        /* Translators: %s is a list such as "global; local; n=64". */
        g_autofree char *line = g_strdup_printf(_("Guessed: %s"), list->str);
        gsc_report_append_paragraph(text, "    ", line);
    }
    g_autoptr(GscArray) partials = !self->is_check && index < self->series->first->passes->len
                                       ? gsc_report_read_partials(self, index)
                                       : NULL;
    if (partials)
        /* Translators: labels the values that a launch hands on, such as each group's sum. */
        append_row(g_string_append(text, "  "), _("gives"), partials->type, partials);
}

static void append_launches(GString *text, const GscReport *self)
{
    guint count = self->series->experiment->launches->len;
    gboolean guesses = FALSE;
    g_string_append_c(text, '\n');
    for (guint i = 0; i < count; i++) {
        GStrv guessed = gsc_experiment_get_launch(self->series->experiment, i)->guessed;
        guesses |= guessed && *guessed;
        if (count <= MAX_LAUNCHES || i < MAX_LAUNCHES / 2 || i + 2 >= count)
            append_launch(text, self, i);
        else if (i == MAX_LAUNCHES / 2)
            g_string_append(text, "  …\n");
    }
    if (guesses)
        gsc_report_append_paragraph(
            text, "  ", _("State your own launch with --global, --local, --set and --length."));
}

static gboolean is_sound(const GscReport *self)
{
    const GscTrace *trace = self->series->first;
    if (trace->findings->len > 0 || self->series->wrong_runs > 0)
        return FALSE;
    const GscVariant *variant = gsc_target_get_variant(self->target);
    return variant ? variant->sound : gsc_soundness_judge(trace) == GSC_SOUNDNESS_CLEAN;
}

static void append_outcomes(GString *text, const GscReport *self)
{
    const GscSeries *series = self->series;
    guint main = gsc_verdict_find_main_output(series->experiment);
    const GscOutput *output = gsc_experiment_get_output(series->experiment, main);
    GscType type = gsc_trace_get_output(series->first, main)->type;
    g_autofree char *name =
        output->fold == GSC_FOLD_NONE
            ? g_strconcat(output->name, output->length > 1 ? "[0]" : "", NULL)
            : g_strdup_printf("%s(%s)", gsc_fold_get_name(output->fold), output->name);
    /* Translators: %s is such as "total" or "sum(out)". */
    g_autofree char *by_value = g_strdup_printf(_("Runs, by the value of %s:"), name);
    g_string_append_printf(
        text, "\n  %s\n",
        series->measure == GSC_MEASURE_SUM     ? _("Runs, by the sum of their outputs:")
        : series->measure == GSC_MEASURE_WRONG ? _("Runs, by their number of wrong values:")
                                               : by_value);
    for (guint i = 0; i < series->outcomes->len; i++) {
        const GscOutcome *outcome = &g_array_index(series->outcomes, GscOutcome, i);
        if (i >= MAX_OUTCOMES / 2 && i + MAX_OUTCOMES / 2 < series->outcomes->len) {
            g_string_append(text, i == MAX_OUTCOMES / 2 ? "             …\n" : "");
            continue;
        }
        g_string_append_printf(text, "  %12s %6u ", gsc_number_format(type, outcome->value).text,
                               outcome->count);
        guint bar = (guint)gsc_divide_up(outcome->count * BAR_WIDTH, series->runs);
        gboolean judged = outcome->answer != GSC_ANSWER_UNKNOWN;
        for (guint cell = 0; cell < (judged ? BAR_WIDTH : bar); cell++)
            g_string_append(text, cell < bar ? "█" : " ");
        if (judged)
            g_string_append_printf(text, " %s",
                                   gsc_answer_describe(outcome->answer, is_sound(self)));
        g_string_append_c(text, '\n');
    }
}

static void append_findings(GString *text, const GscReport *self)
{
    const GPtrArray *findings = self->series->first->findings;
    const char *source = self->series->experiment->source;
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < findings->len; i++) {
        gsc_report_append_finding(text, g_ptr_array_index(findings, i), source, NULL);
        gsc_report_append_fixes(text, self->fixes, i, source, shown);
    }
}

static void append_heading(GString *text, const GscReport *self)
{
    const GscSeries *series = self->series;
    const GscTrace *trace = series->first;
    const char *path = gsc_target_get_path(self->target);
    const char *answer = gsc_answer_describe(series->verdict.answer, is_sound(self));
    g_autofree char *engine =
        self->is_check ? g_strdup(_("Simulator")) : gsc_trace_describe_engine(trace);
    g_string_append_printf(text, "%s · %s", path ? path : series->experiment->title, engine);
    if (trace->widened)
        g_string_append_printf(text, " · %s", _("race widened"));
    g_string_append_c(text, '\n');
    if (self->is_check) {
        g_string_append(text, gsc_soundness_get_title(trace));
        if (series->verdict.answer != GSC_ANSWER_UNKNOWN)
            g_string_append_printf(text, " · %s", answer);
        g_string_append_c(text, '\n');
        return;
    }
    if (series->runs > 1 && series->wrong_runs > 0)
        g_string_append_printf(
            text, ngettext("Wrong in %u of %u run", "Wrong in %u of %u runs", series->runs),
            series->wrong_runs, series->runs);
    else
        g_string_append(text, answer);
    if (trace->simulated)
        g_string_append_printf(text, " · %s", gsc_soundness_get_title(trace));
    g_autofree char *time = gsc_report_format_seconds(series->seconds);
    g_string_append_printf(text, " · %s\n", time);
}

char *gsc_report_write_text(const GscReport *report)
{
    const GscSeries *series = report->series;
    const char *printed = series->first->printed;
    GString *text = g_string_new(NULL);
    append_heading(text, report);
    if (!report->is_check)
        append_outputs(text, series);
    append_difference(text, report);
    if (report->why)
        gsc_report_append_paragraph(text, "  ", report->why->message);
    append_launches(text, report);
    if (series->runs > 1 && series->outcomes->len > 0)
        append_outcomes(text, report);
    append_findings(text, report);
    g_auto(GStrv) notes = gsc_report_collect_notes(report);
    for (guint i = 0; notes[i]; i++)
        gsc_report_append_paragraph(g_string_append_c(text, '\n'), "", notes[i]);
    if (printed && *printed)
        g_string_append_printf(text, "\n%s\n%s%s", _("The kernel printed:"), printed,
                               g_str_has_suffix(printed, "\n") ? "" : "\n");
    return g_string_free(text, FALSE);
}
