/* Marking one answer. The cases go from the smallest up and the first failure ends the marking, so
 * that is the smallest failing case. The checkers hear every run, and any finding fails. */
#include "marking/gsc-marker-private.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "formats/gsc-moves-text.h"
#include "model/gsc-limits.h"
#include "model/gsc-verdict.h"

#include <glib/gi18n.h>

#define LOG_PREFIX "kernel.cl:"

/* The checkers find a race under any order, so one set of values for each size is enough to try
 * under all of these. The other sets run under the first. */
static const GscSchedule schedules[] = {
    {GSC_SCHEDULE_IN_ORDER, 2, 1},
    {GSC_SCHEDULE_REVERSE, 2, 1},
    {GSC_SCHEDULE_LOCKSTEP, 2, 1},
    {GSC_SCHEDULE_RANDOM, 3, 1},
};

static void blame_compiler(GscGrade *mark, const char *log)
{
    g_auto(GStrv) lines = g_strsplit_set(log, "\n", -1);
    const char *first = NULL;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, LOG_PREFIX) && strstr(*line, " error: ")) {
            gsc_grade_add_line(mark, (guint)g_ascii_strtoull(*line + strlen(LOG_PREFIX), NULL, 10));
            first = first ? first : *line;
        }
    }
    gsc_grade_set(mark, GSC_GRADE_COMPILE, g_strdup(first ? first : log));
    mark->log = g_strdup(log);
}

static void blame_error(GscGrade *mark, const GError *error)
{
    if (g_error_matches(error, GSC_ERROR, GSC_ERROR_COMPILE))
        blame_compiler(mark, error->message);
    else /* A launch is refused where the kernel asks for something else, such as a group size. */
        gsc_grade_set(mark,
                      g_error_matches(error, GSC_ERROR, GSC_ERROR_INPUT) ? GSC_GRADE_SIGNATURE
                                                                         : GSC_GRADE_UNFINISHED,
                      g_strdup(error->message));
}

/* Names, qualifiers and the sign of a whole number that is passed by value are the student's own
 * affair: the host's calls are the same. */
static gboolean parameter_fits(const GscParameter *given, const GscParameter *wanted)
{
    gboolean counts = wanted->space == GSC_SPACE_PRIVATE && !gsc_type_is_float(given->type) &&
                      !gsc_type_is_float(wanted->type) &&
                      gsc_type_get_size(given->type) == gsc_type_get_size(wanted->type);
    return given->space == wanted->space && given->size == wanted->size &&
           (given->type == wanted->type || counts);
}

static gboolean signature_fits(const GscSignature *given, const GscSignature *wanted)
{
    gboolean fits = given && given->parameters->len == wanted->parameters->len;
    for (guint i = 0; fits && i < wanted->parameters->len; i++)
        fits = parameter_fits(given->parameters->pdata[i], wanted->parameters->pdata[i]);
    return fits;
}

static void blame_signature(GscGrade *mark, const GscSignature *wanted)
{
    static const char *const spaces[] = {"", "global ", "constant ", "local "};
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < wanted->parameters->len; i++) {
        const GscParameter *parameter = g_ptr_array_index(wanted->parameters, i);
        gboolean is_const = parameter->is_const && parameter->space == GSC_SPACE_GLOBAL;
        g_string_append_printf(list, "%s%s%s%s %s%s", i > 0 ? ", " : "", spaces[parameter->space],
                               is_const ? "const " : "", parameter->type_name,
                               parameter->space == GSC_SPACE_PRIVATE ? "" : "*", parameter->name);
    }
    g_autofree char *header = g_strdup_printf("kernel void %s(%s)", wanted->name, list->str);
    gsc_grade_set(mark, GSC_GRADE_SIGNATURE,
                  g_strdup_printf(_("The answer must define “%s”."), header));
}

/* A sentence on the first value that is not as expected, or NULL. */
static char *find_wrong_value(const GscExperiment *experiment, const GscTrace *trace)
{
    const GscOutput *output = gsc_experiment_get_output(experiment, 0);
    for (guint pass = 0; pass < trace->passes->len; pass++) {
        const GscArray *values = gsc_trace_get_pass(trace, pass)->partials;
        const GscArray *expected = gsc_experiment_get_launch(experiment, pass)->expected_partials;
        for (gsize i = 0; values && expected && i < MIN(values->length, expected->length); i++) {
            if (!gsc_output_accepts(output, values, expected, i))
                return g_strdup_printf(_("In pass %u, group %zu leaves %s, but %s is expected."),
                                       pass + 1, i, gsc_array_format(values, i).text,
                                       gsc_array_format(expected, i).text);
        }
    }
    GscVerdict verdict = gsc_verdict_judge(experiment, trace);
    if (verdict.answer != GSC_ANSWER_WRONG)
        return NULL;
    output = gsc_experiment_get_output(experiment, verdict.output);
    return g_strdup_printf(
        _("%s[%zu] is %s, but %s is expected."), output->name, verdict.index,
        gsc_array_format(gsc_trace_get_output(trace, verdict.output), verdict.index).text,
        gsc_array_format(output->expected, verdict.index).text);
}

static void judge_run(GscGrade *mark, const GscExperiment *experiment, const GscTrace *trace)
{
    g_autofree char *wrong = trace->unfinished ? NULL : find_wrong_value(experiment, trace);
    for (guint i = 0; i < trace->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(trace->findings, i);
        gsc_grade_add_line(mark, finding->lines[0]);
        gsc_grade_add_line(mark, finding->lines[1]);
    }
    if (trace->findings->len > 0)
        gsc_grade_set(mark, GSC_GRADE_FINDING,
                      g_strdup(wrong               ? wrong
                               : trace->unfinished ? _("The run could not reach its end.")
                                                   : _("The result was right, but only by luck.")));
    else if (trace->unfinished || !trace->checked)
        gsc_grade_set(mark, GSC_GRADE_UNFINISHED, g_strdup(_("The run could not reach its end.")));
    else if (wrong)
        gsc_grade_set(mark, GSC_GRADE_WRONG, g_steal_pointer(&wrong));

    if (mark->kind != GSC_GRADE_PASS)
        g_ptr_array_set_size(mark->notes, 0);
    for (guint i = 0, count = mark->notes->len > 0 ? 0 : trace->notes->len; i < count; i++)
        g_ptr_array_add(mark->notes, g_strdup(g_ptr_array_index(trace->notes, i)));
}

static void try_case(const GscMarker *self, GscGrade *mark, const GscCase *model,
                     const char *source, GCancellable *cancellable)
{
    g_autoptr(GscExperiment) experiment = gsc_experiment_copy(model->experiment);
    g_free(experiment->source);
    experiment->source = g_strdup(source);
    gboolean leads = model->pattern == g_array_index(self->exercise->patterns, GscPattern, 0);
    for (guint i = 0; i < (leads ? G_N_ELEMENTS(schedules) : 1); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GscTrace) trace =
            gsc_marker_run(self, experiment, schedules[i], NULL, cancellable, &error);
        mark->n_runs++;
        if (trace)
            judge_run(mark, experiment, trace);
        else
            blame_error(mark, error);
        if (mark->kind != GSC_GRADE_PASS) {
            mark->failed = *model;
            mark->failed.experiment = g_steal_pointer(&experiment);
            mark->schedule = schedules[i];
            mark->trace = g_steal_pointer(&trace);
            return;
        }
    }
}

static void mark_source(const GscMarker *self, GscGrade *mark, const char *source,
                        GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) signatures = gsc_marker_describe(self, source, cancellable, &error);
    if (!signatures) {
        blame_error(mark, error);
        return;
    }
    for (guint i = 0; mark->kind == GSC_GRADE_PASS && i < self->signatures->len; i++) {
        const GscSignature *wanted = g_ptr_array_index(self->signatures, i);
        if (!signature_fits(gsc_signatures_find(signatures, wanted->name), wanted))
            blame_signature(mark, wanted);
    }
    for (guint i = 0; mark->kind == GSC_GRADE_PASS && i < self->cases->len; i++)
        try_case(self, mark, &g_array_index(self->cases, GscCase, i), source, cancellable);
    if (mark->kind == GSC_GRADE_PASS)
        mark->reason =
            g_strdup_printf(ngettext("Right, with no finding, in %u run.",
                                     "Right, with no finding, in all %u runs.", mark->n_runs),
                            mark->n_runs);
}

static void judge_target(const GscMarker *self, GscGrade *mark, const GscOutput *result,
                         const GscTrace *trace)
{
    const GscArray *values = gsc_trace_get_output(trace, 0);
    gboolean hit = trace->unfinished == !self->target;
    for (gsize i = 0; hit && self->target && i < values->length; i++)
        hit = gsc_output_accepts(result, values, self->target, i);
    g_autofree char *got = gsc_grade_format_values(values);
    g_autofree char *outcome =
        trace->unfinished
            ? g_strdup(_("Under this schedule the run never ends."))
            : g_strdup_printf(_("This schedule ends with %s = %s."), result->name, got);
    g_autofree char *wanted = self->target ? gsc_grade_format_values(self->target) : NULL;
    g_autofree char *goal = wanted ? g_strdup_printf(_("The goal is %s."), wanted)
                                   : g_strdup(_("The goal is a run that never ends."));
    gsc_grade_set(mark, hit ? GSC_GRADE_PASS : GSC_GRADE_WRONG,
                  g_strjoin(" ", outcome, hit ? NULL : goal, NULL));
}

static void mark_moves(const GscMarker *self, GscGrade *mark, const char *text,
                       GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) moves = gsc_moves_parse(text, &mark->schedule, &error);
    if (!moves) {
        gsc_grade_set(mark, GSC_GRADE_UNREADABLE, g_strdup(error->message));
        return;
    }
    GscExperiment *experiment = g_array_index(self->cases, GscCase, 0).experiment;
    g_autoptr(GscTrace) trace =
        gsc_marker_run(self, experiment, mark->schedule, moves, cancellable, &error);
    mark->n_runs++;
    if (trace)
        judge_target(self, mark, gsc_experiment_get_output(experiment, 0), trace);
    else
        blame_error(mark, error);
}

GscGrade *gsc_marker_mark(const GscMarker *self, const char *answer, GCancellable *cancellable)
{
    g_autoptr(GscGrade) mark = gsc_grade_new();
    g_autofree char *text = gsc_text_clean(answer);
    if (self->exercise->sort == GSC_SORT_BREAK)
        mark_moves(self, mark, text, cancellable);
    else
        mark_source(self, mark, text, cancellable);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&mark);
}

GscGrade *gsc_marker_mark_file(const GscMarker *self, const char *path, GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *answer = gsc_text_load(path, GSC_MAX_SOURCE_BYTES, &error);
    if (answer)
        return gsc_marker_mark(self, answer, cancellable);
    GscGrade *mark = gsc_grade_new();
    gsc_grade_set(mark, GSC_GRADE_UNREADABLE, g_strdup(error->message));
    return mark;
}
