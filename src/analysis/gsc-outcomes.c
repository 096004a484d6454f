#include "analysis/gsc-outcomes.h"

#include "base/gsc-error.h"

#include <math.h>

typedef struct {
    GscOutcomes *outcomes;
    const GscExperiment *experiment;
} Gathering;

static void possible_clear(gpointer data)
{
    gsc_trace_unref(((GscPossible *)data)->trace);
}

static int compare_possible(gconstpointer a, gconstpointer b)
{
    double x = ((const GscPossible *)a)->value, y = ((const GscPossible *)b)->value;
    return isnan(x) || isnan(y) ? !!isnan(x) - !!isnan(y) : (x > y) - (x < y);
}

static void hear_trace(GscTrace *trace, guint run, gpointer data)
{
    const Gathering *self = data;
    GscVerdict verdict = gsc_verdict_judge(self->experiment, trace);
    GscPossible possible = {gsc_trace_ref(trace), verdict.answer,
                            gsc_verdict_measure(&verdict, self->experiment, trace)};
    g_array_append_val(self->outcomes->possible, possible);
    self->outcomes->complete = trace->exhaustive;
}

GscOutcomes *gsc_outcomes_find(const GscRequest *request, GCancellable *cancellable, GError **error)
{
    g_autoptr(GscOutcomes) self = g_new0(GscOutcomes, 1);
    self->measure = gsc_verdict_choose_measure(request->experiment);
    self->possible = g_array_new(FALSE, FALSE, sizeof(GscPossible));
    g_array_set_clear_func(self->possible, possible_clear);
    GscRequest search = gsc_request_new(request->experiment, GSC_SIMULATOR);
    search.schedule = request->schedule;
    search.timeout = request->timeout;
    search.max_states = request->max_states > 0 ? request->max_states : GSC_OUTCOMES_STATES;
    Gathering gathering = {self, request->experiment};
    g_autoptr(GError) failure = NULL;
    g_autoptr(GscTrace) first = gsc_engine_run(
        &search, &(GscListener){.trace = hear_trace, .data = &gathering}, cancellable, &failure);
    if (!first &&
        (self->possible->len == 0 || !g_error_matches(failure, GSC_ERROR, GSC_ERROR_TIMEOUT))) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    self->complete &= first != NULL;
    g_array_sort(self->possible, compare_possible);
    return g_steal_pointer(&self);
}

void gsc_outcomes_free(GscOutcomes *self)
{
    g_array_unref(self->possible);
    g_free(self);
}
