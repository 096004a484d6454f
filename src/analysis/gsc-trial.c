#include "analysis/gsc-trial.h"

#include "analysis/gsc-check.h"
#include "base/gsc-parallel.h"

#include <glib/gi18n.h>

#define BASE_STEPS 10000000u
#define STEPS_PER_PAIR 50u
#define MAX_PAIRED_ITEMS ((guint64)1 << 20)

typedef struct {
    gboolean tried;
    GscFailure *failure;
    GscTrace *remark;
} Result;

typedef struct {
    const GscTrial *trial;
    const GArray *cases;
    Result *results;
} Work;

void gsc_failure_free(GscFailure *self)
{
    gsc_experiment_unref(self->experiment);
    g_clear_pointer(&self->trace, gsc_trace_unref);
    g_clear_error(&self->error);
    g_free(self->reason);
    g_free(self);
}

void gsc_trial_clear(GscTrial *self)
{
    g_clear_pointer(&self->remark, gsc_trace_unref);
}

void gsc_trial_limit_steps(GscRequest *request)
{
    guint64 items = 0;
    for (guint i = 0; i < request->experiment->launches->len; i++)
        items += gsc_launch_count_items(gsc_experiment_get_launch(request->experiment, i));
    items = MIN(items, MAX_PAIRED_ITEMS);
    request->max_steps = BASE_STEPS + STEPS_PER_PAIR * items * items;
}

GscRecord gsc_trial_choose_record(const GscExperiment *experiment)
{
    return gsc_experiment_get_launch(experiment, 0)->partials.buffer == GSC_NO_BUFFER
               ? GSC_RECORD_RESULT
               : GSC_RECORD_PASSES;
}

/* A right total does not excuse a wrong part. */
static char *find_wrong_partial(const GscExperiment *experiment, const GscTrace *trace)
{
    for (guint pass = 0; experiment->outputs->len > 0 && pass < trace->passes->len; pass++) {
        const GscArray *values = gsc_trace_get_pass(trace, pass)->partials;
        const GscArray *expected = gsc_experiment_get_launch(experiment, pass)->expected_partials;
        for (gsize i = 0; values && expected && i < MIN(values->length, expected->length); i++) {
            if (!gsc_output_accepts(gsc_experiment_get_output(experiment, 0), values, expected, i))
                return g_strdup_printf(_("In pass %u, group %zu leaves %s, but %s is expected."),
                                       pass + 1, i, gsc_array_format(values, i).text,
                                       gsc_array_format(expected, i).text);
        }
    }
    return NULL;
}

/* A sentence on the first value that is not as expected, or NULL. */
static char *find_wrong_value(const GscSeries *series)
{
    char *partial = find_wrong_partial(series->experiment, series->first);
    return partial || series->verdict.answer != GSC_ANSWER_WRONG
               ? partial
               : gsc_verdict_describe_wrong(&series->verdict, series->experiment);
}

/* Leaves `reason` NULL if all is well. */
static void judge(GscFailure *self, const GscSeries *series)
{
    GscTrace *first = series->first;
    gboolean found = first->findings->len > 0;
    gboolean elsewhere = !found && series->witness && series->verdict.answer == GSC_ANSWER_WRONG &&
                         gsc_verdict_judge(self->experiment, first).answer != GSC_ANSWER_WRONG;
    self->trace = gsc_trace_ref(elsewhere ? series->witness : first);
    self->schedule = self->trace->schedule;
    self->reason = first->unfinished ? NULL : find_wrong_value(series);
    self->wrong = self->reason != NULL;
    if (self->wrong)
        return;
    if (first->unfinished || !(found || first->checked))
        self->reason = g_strdup(_("The run could not reach its end."));
    else if (found)
        self->reason = g_strdup(series->verdict.answer == GSC_ANSWER_RIGHT
                                    ? _("The result was right, but only by luck.")
                                    : _("The simulator found a fault."));
}

static gboolean try_case(guint index, gpointer data)
{
    const Work *work = data;
    const GscTrial *trial = work->trial;
    GscCase at = g_array_index(work->cases, GscCase, index);
    GscExperiment *experiment = trial->make(index, at, trial->data);
    if (!experiment)
        return !g_cancellable_is_cancelled(trial->cancellable);
    GscRequest request = gsc_check_request_new(experiment);
    request.schedule.kind = GSC_SCHEDULE_IN_ORDER;
    request.record = gsc_trial_choose_record(experiment);
    request.timeout = trial->timeout;
    request.threads = 1;
    if (trial->strict)
        gsc_trial_limit_steps(&request);
    g_autoptr(GscFailure) failure = g_new(GscFailure, 1);
    *failure = (GscFailure){at, experiment, request.schedule};
    g_autoptr(GscSeries) series =
        gsc_check_run(&request, NULL, trial->cancellable, &failure->error);
    if (series)
        judge(failure, series);
    else
        failure->reason = g_strdup(failure->error->message);

    Result *result = &work->results[index];
    result->tried = TRUE;
    if (failure->reason)
        result->failure = g_steal_pointer(&failure);
    else if (failure->trace->notes->len > 0)
        result->remark = gsc_trace_ref(failure->trace);
    return result->failure == NULL;
}

GscFailure *gsc_trial_run(GscTrial *self, const GArray *cases)
{
    g_autofree Result *results = g_new0(Result, cases->len + 1);
    guint end =
        gsc_parallel_for(cases->len, self->threads, try_case, &(Work){self, cases, results});
    GscFailure *first = g_steal_pointer(&results[end].failure);
    for (guint i = 0; i < cases->len; i++) {
        self->n_tried += i <= end && results[i].tried;
        if (!self->remark && i < end)
            self->remark = g_steal_pointer(&results[i].remark);
        g_clear_pointer(&results[i].failure, gsc_failure_free);
        g_clear_pointer(&results[i].remark, gsc_trace_unref);
    }
    return first;
}
