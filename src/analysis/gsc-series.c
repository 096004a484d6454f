#include "analysis/gsc-series.h"

#include "analysis/gsc-recording.h"
#include "base/gsc-error.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    GscSeries *series;
    const GscListener *listener;
    GArray *seconds;  /* double, for each run */
    GscTrace *so_far; /* the findings heard */
    guint line;       /* the last that was heard to run, or 0 */
} Tally;

/* A total order, with NaN last. */
static int compare_doubles(gconstpointer a, gconstpointer b)
{
    double x = *(const double *)a, y = *(const double *)b;
    if (isnan(x) || isnan(y))
        return !!isnan(x) - !!isnan(y);
    return (x > y) - (x < y);
}

static int compare_outcomes(gconstpointer a, gconstpointer b)
{
    const GscOutcome *x = a, *y = b;
    int order = compare_doubles(&x->value, &y->value);
    return order != 0 ? order : (int)x->answer - (int)y->answer;
}

static void add_outcome(GArray *outcomes, GscOutcome outcome)
{
    guint place = 0;
    while (place < outcomes->len &&
           compare_outcomes(&g_array_index(outcomes, GscOutcome, place), &outcome) < 0)
        place++;
    if (place == outcomes->len ||
        compare_outcomes(&g_array_index(outcomes, GscOutcome, place), &outcome) != 0)
        g_array_insert_val(outcomes, place, outcome);
    g_array_index(outcomes, GscOutcome, place).count++;
}

static void hear_trace(GscTrace *trace, guint run, gpointer data)
{
    Tally *tally = data;
    GscSeries *self = tally->series;
    GscVerdict verdict = gsc_verdict_judge(self->experiment, trace);
    if (self->runs++ == 0)
        self->verdict = verdict;
    self->wrong_runs += verdict.answer == GSC_ANSWER_WRONG || verdict.answer == GSC_ANSWER_NONE;
    g_array_append_val(tally->seconds, trace->seconds);
    if (trace->outputs->len > 0) {
        double value = gsc_verdict_measure(&verdict, self->experiment, trace);
        add_outcome(self->outcomes, (GscOutcome){verdict.answer, value, 0, run});
    }
    if (tally->listener && tally->listener->trace)
        tally->listener->trace(trace, run, tally->listener->data);
}

static void hear_progress(GscProgress progress, gpointer data)
{
    Tally *tally = data;
    const GscListener *listener = tally->listener;
    if (progress.line > 0)
        tally->line = progress.line;
    if (listener && listener->progress)
        listener->progress(progress, listener->data);
}

static void hear_finding(const GscFinding *finding, gpointer data)
{
    const Tally *tally = data;
    g_ptr_array_add(tally->so_far->findings, gsc_finding_copy(finding));
    if (tally->listener && tally->listener->finding)
        tally->listener->finding(finding, tally->listener->data);
}

/* What was found before a run was stopped is often why it took so long. */
static GscTrace *keep_findings(Tally *tally, const GscRequest *request, GError *failure,
                               GError **error)
{
    GscTrace *trace = tally->so_far;
    gboolean cancelled = g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    gboolean late = g_error_matches(failure, GSC_ERROR, GSC_ERROR_TIMEOUT);
    g_autofree char *where =
        late && tally->line > 0
            ? g_strdup_printf(_("It was on line %u. Try a smaller size, or look for a loop that "
                                "never ends."),
                              tally->line)
            : NULL;
    g_autofree char *cause = g_strjoin(" ", failure->message, where, NULL);
    if (trace->findings->len == 0 || tally->series->runs > 0 || (!cancelled && !late)) {
        g_set_error_literal(error, failure->domain, failure->code, cause);
        return NULL;
    }
    trace->simulated = trace->unfinished = TRUE;
    trace->schedule = request->schedule;
    for (guint i = 0; i < request->experiment->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(request->experiment, i);
        const GscBuffer *buffer = gsc_experiment_get_buffer(request->experiment, output->buffer);
        GscArray *values = gsc_array_new(buffer->type, output->length);
        gsc_fill_generate(&buffer->fill, buffer->type, output->offset, output->length,
                          values->data);
        g_ptr_array_add(trace->outputs, values);
    }
    gsc_trace_add_note(trace, "%s %s", cancelled ? _("The run was stopped.") : cause,
                       _("The findings are those made until then, and the outputs are as they "
                         "started."));
    hear_trace(trace, 0, tally);
    return gsc_trace_ref(trace);
}

/* `values` are sorted. */
static double find_median(GArray *values)
{
    return (g_array_index(values, double, (values->len - 1) / 2) +
            g_array_index(values, double, values->len / 2)) /
           2;
}

GscSeries *gsc_series_run(const GscRequest *request, const GscListener *listener,
                          GCancellable *cancellable, GError **error)
{
    GscExperiment *experiment = request->experiment;
    g_autoptr(GscSeries) self = g_new0(GscSeries, 1);
    self->experiment = gsc_experiment_ref(experiment);
    self->outcomes = g_array_new(FALSE, FALSE, sizeof(GscOutcome));
    self->measure = gsc_verdict_choose_measure(experiment);
    g_autoptr(GArray) seconds = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GscTrace) so_far = gsc_trace_new("simulator");
    g_autoptr(GError) failure = NULL;
    Tally tally = {self, listener, seconds, so_far};
    GscListener hearer = {hear_progress, hear_trace, &tally, hear_finding};
    self->first = gsc_recording_run(request, &hearer, cancellable, &failure);
    if (!self->first)
        self->first = keep_findings(&tally, request, failure, error);
    if (!self->first)
        return NULL;
    /* Recording and checking slow a run down, so its time counts only if there is no other. */
    if (seconds->len > 1 && (request->record != GSC_RECORD_RESULT || request->check))
        g_array_remove_index_fast(seconds, 0);
    g_array_sort(seconds, compare_doubles);
    self->seconds = find_median(seconds);
    self->fastest = g_array_index(seconds, double, 0);
    return g_steal_pointer(&self);
}

void gsc_series_free(GscSeries *self)
{
    gsc_experiment_unref(self->experiment);
    g_clear_pointer(&self->first, gsc_trace_unref);
    g_clear_pointer(&self->witness, gsc_trace_unref);
    g_array_unref(self->outcomes);
    g_free(self);
}
