#include "analysis/gsc-recording.h"

#include "analysis/recording/gsc-log-history.h"
#include "base/gsc-error.h"

#include <glib/gi18n.h>

#define RACE_SEARCH_SECONDS 10.0
#define UNRECORDED N_("This run is not recorded, so it shows only the buffers after each launch.")

typedef struct {
    GscRequest request; /* its experiment has any delays that were written by hand */
    const GscListener *listener;
    GCancellable *cancellable;
    GArray *racing[2]; /* guint: the lines of races between groups, and of those within one */
    GArray *delayed;   /* one of those, or NULL */
    GPtrArray *notes;
} Recording;

/* These would end the plain kernel's run too. */
static gboolean is_final(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
           g_error_matches(error, GSC_ERROR, GSC_ERROR_TIMEOUT);
}

/* Takes over `reason`. A compiler's log would be about code that the user has never seen. */
static void add_note(Recording *self, const char *outcome, GError *reason)
{
    gboolean refused = g_error_matches(reason, GSC_ERROR, GSC_ERROR_COMPILE);
    g_debug("%s", reason->message);
    g_ptr_array_add(
        self->notes,
        g_strjoin(" ", outcome,
                  refused ? _("The rewritten source does not compile.") : reason->message, NULL));
    g_error_free(reason);
}

static void hear_finding(const GscFinding *finding, gpointer data)
{
    Recording *self = data;
    if (finding->kind == GSC_FINDING_RACE_BETWEEN_GROUPS ||
        finding->kind == GSC_FINDING_RACE_WITHIN_GROUP)
        g_array_append_vals(self->racing[finding->kind == GSC_FINDING_RACE_WITHIN_GROUP],
                            finding->lines, finding->lines[1] ? 2 : 1);
}

/* The time for delays is shared out, so it goes to the races that a delay is likeliest to show. */
static void find_races(Recording *self)
{
    GscRequest request = gsc_request_new(self->request.experiment, GSC_SIMULATOR);
    request.check = GSC_CHECK_ALL;
    request.sample = TRUE;
    request.timeout = MIN(self->request.timeout, RACE_SEARCH_SECONDS);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GscTrace) trace =
        gsc_engine_run(&request, &(GscListener){.data = self, .finding = hear_finding},
                       self->cancellable, &failure);
    for (guint i = 0; trace && i < trace->findings->len; i++)
        hear_finding(trace->findings->pdata[i], self);
    if (self->racing[0]->len > 0) {
        self->delayed = self->racing[0];
    } else if (self->racing[1]->len > 0) {
        self->delayed = self->racing[1];
        g_ptr_array_add(
            self->notes,
            g_strdup(_("This race is within a group. A device that runs a group’s items in turn or "
                       "in lockstep keeps their order, however long one waits.")));
    } else if (failure) {
        add_note(self, _("The race could not be widened."), g_steal_pointer(&failure));
    } else {
        g_ptr_array_add(self->notes,
                        g_strdup(_("The simulator finds no race, so there is none to widen.")));
    }
}

static GscRecorder *prepare(Recording *self, GscExperiment *experiment, gboolean logs,
                            GError **error)
{
    g_autoptr(GscSyntax) syntax = gsc_engine_parse(experiment, TRUE, self->cancellable, error);
    GscRewrite *rewrite =
        syntax ? gsc_rewrite_new(experiment, syntax, self->delayed, logs, error) : NULL;
    return rewrite ? gsc_recorder_new(experiment, rewrite) : NULL;
}

static guint64 count_groups(const GscLaunch *launch, const GscTrace *trial, guint index)
{
    if (trial)
        return gsc_trace_get_pass(trial, index)->groups;
    guint64 groups = 1;
    for (guint d = 0; d < launch->dims; d++)
        groups *= gsc_divide_up(launch->global[d], launch->local[d]);
    return groups;
}

/* Where the driver chooses the size of the groups, only a trial run tells how many there are. */
static GscGroupRange *choose_groups(Recording *self, gboolean *partial, GError **error)
{
    GscRequest request = gsc_request_new(self->request.experiment, self->request.engine);
    request.record = GSC_RECORD_PASSES;
    request.timeout = self->request.timeout;
    GPtrArray *launches = request.experiment->launches;
    g_autoptr(GscTrace) trial = NULL;
    for (guint i = 0; !trial && i < launches->len; i++) {
        if (((GscLaunch *)launches->pdata[i])->local[0] == 0 &&
            !(trial = gsc_engine_run(&request, NULL, self->cancellable, error)))
            return NULL;
    }
    GscGroupRange *ranges = g_new0(GscGroupRange, launches->len);
    guint64 wanted = self->request.n_groups, at_first = count_groups(launches->pdata[0], trial, 0);
    for (guint i = 0; i < launches->len; i++) {
        guint64 groups = count_groups(launches->pdata[i], trial, i);
        while (!gsc_history_keeps_group(self->request.first_group, wanted, at_first, groups,
                                        ranges[i].first))
            ranges[i].first++;
        ranges[i].count = (guint32)MIN(wanted, G_MAXUINT32);
        *partial |= wanted < groups;
    }
    return ranges;
}

static void drop_void_entries(GArray *entries)
{
    guint kept = 0;
    for (guint i = 0; i < entries->len; i++) {
        if (g_array_index(entries, GscLogEntry, i).site != GSC_LOG_VOID)
            g_array_index(entries, GscLogEntry, kept++) = g_array_index(entries, GscLogEntry, i);
    }
    g_array_set_size(entries, kept);
}

static gboolean add_history(Recording *self, GscRecorder *recorder, GscLog *log, GscTrace *trace,
                            GError **error)
{
    drop_void_entries(log->entries);
    g_autoptr(GscReplay) replay =
        gsc_replay_run(recorder, log, trace, self->request.timeout, self->cancellable, error);
    if (!replay)
        return FALSE;
    recorder->history->complete =
        log->end == GSC_LOG_WHOLE && replay->n_entries == log->entries->len;
    if (!gsc_log_history_fill(recorder, log, replay, error))
        return FALSE;
    trace->history = g_steal_pointer(&recorder->history);
    if (log->end == GSC_LOG_FULL)
        gsc_trace_add_note(trace,
                           _("The device’s log is full at %u accesses: only the start "
                             "of the run is in it."),
                           GSC_LOG_ENTRIES);
    else if (log->end == GSC_LOG_JAMMED)
        gsc_trace_add_note(trace, _("An item waited too long to write to the device’s log: only "
                                    "the start of the run is in it."));
    else if (!trace->history->complete)
        gsc_trace_add_note(trace, _("The history is full: only the start of the run is in it."));
    return TRUE;
}

static GscTrace *record(Recording *self, GscExperiment *experiment, GError **error)
{
    g_autoptr(GscRecorder) recorder = prepare(self, experiment, TRUE, error);
    g_autofree GscGroupRange *groups = NULL;
    if (!recorder || (self->request.n_groups > 0 &&
                      !(groups = choose_groups(self, &recorder->history->partial, error))))
        return NULL;
    g_autoptr(GscExperiment) rewritten = gsc_recorder_prepare_device(recorder, groups, error);
    if (!rewritten)
        return NULL;
    GscRequest request = self->request;
    request.experiment = rewritten;
    request.runs = 1;
    GscListener listener = {self->listener ? self->listener->progress : NULL, NULL,
                            self->listener ? self->listener->data : NULL};
    g_auto(GscLog) log = {0};
    g_autoptr(GscTrace) trace =
        gsc_engine_run_logged(&request, &listener, &log, self->cancellable, error);
    if (!trace || !add_history(self, recorder, &log, trace, error))
        return NULL;
    trace->recorded = TRUE;
    return g_steal_pointer(&trace);
}

/* The fallback options may choose other code, so that is rewritten anew. */
static GscTrace *record_or_fall_back(Recording *self, GError **error)
{
    GscExperiment *experiment = self->request.experiment;
    GscTrace *trace = record(self, experiment, error);
    if (trace || !experiment->fallback_options ||
        !g_error_matches(*error, GSC_ERROR, GSC_ERROR_COMPILE))
        return trace;
    g_clear_error(error);
    g_autoptr(GscExperiment) other = gsc_experiment_copy(experiment);
    g_free(other->options);
    other->options = g_strdup(experiment->fallback_options);
    trace = record(self, other, error);
    if (trace && experiment->fallback_note)
        gsc_trace_add_note(trace, "%s", experiment->fallback_note);
    return trace;
}

/* The listener must not hear runs that are then thrown away, so only a failure before the first
 * launch falls back. */
static GscTrace *run_unrecorded(Recording *self, GscRecord record, GError **error)
{
    GscRequest request = self->request;
    request.record = MIN(request.record, record);
    if (!self->delayed)
        return gsc_engine_run(&request, self->listener, self->cancellable, error);
    GError *failure = NULL;
    g_autoptr(GscRecorder) recorder = prepare(self, request.experiment, FALSE, &failure);
    g_autoptr(GscExperiment) rewritten =
        recorder ? gsc_recorder_prepare_device(recorder, NULL, &failure) : NULL;
    GscRequest widened = request;
    widened.experiment = rewritten;
    GscTrace *trace =
        rewritten ? gsc_engine_run(&widened, self->listener, self->cancellable, &failure) : NULL;
    if (trace)
        return trace;
    if (is_final(failure) || g_error_matches(failure, GSC_ERROR, GSC_ERROR_CRASH)) {
        g_propagate_error(error, failure);
        return NULL;
    }
    add_note(self, _("The race could not be widened."), failure);
    return gsc_engine_run(&request, self->listener, self->cancellable, error);
}

static GscTrace *run(Recording *self, GError **error)
{
    if (self->request.record != GSC_RECORD_ACCESSES)
        return run_unrecorded(self, self->request.record, error);
    GError *failure = NULL;
    g_autoptr(GscTrace) recorded = record_or_fall_back(self, &failure);
    if (is_final(failure)) {
        g_propagate_error(error, failure);
        return NULL;
    }
    if (failure) {
        add_note(self, _(UNRECORDED), failure);
        return run_unrecorded(self, GSC_RECORD_PASSES, error);
    }
    if (self->request.runs > 1) {
        g_autoptr(GscTrace) first = run_unrecorded(self, GSC_RECORD_RESULT, error);
        if (!first)
            return NULL;
    } else if (self->listener && self->listener->trace) {
        self->listener->trace(recorded, 0, self->listener->data);
    }
    return g_steal_pointer(&recorded);
}

GscTrace *gsc_recording_run(const GscRequest *request, const GscListener *listener,
                            GCancellable *cancellable, GError **error)
{
    if (request->engine == GSC_SIMULATOR ||
        (request->record != GSC_RECORD_ACCESSES && !request->widen))
        return gsc_engine_run(request, listener, cancellable, error);
    if (!gsc_experiment_validate(request->experiment, error))
        return NULL;
    g_autoptr(GArray) between = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) within = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GscExperiment) experiment = gsc_experiment_copy(request->experiment);
    Recording self = {*request, listener, cancellable, {between, within}, NULL, notes};
    self.request.experiment = experiment;
    if (request->widen && experiment->widened_source) {
        g_free(experiment->source);
        experiment->source = g_steal_pointer(&experiment->widened_source);
        experiment->instrumented = TRUE;
    }
    /* A lesson that names no delay has no race that one could show. */
    if (request->widen && !experiment->bundled &&
        !(experiment->instrumented && strstr(experiment->source, "WIDEN()")))
        find_races(&self);
    GscTrace *trace = run(&self, error);
    for (guint i = 0; trace && i < notes->len; i++)
        gsc_trace_add_note(trace, "%s", (const char *)notes->pdata[i]);
    return trace;
}

const char *gsc_recording_find_excuse(const GscTrace *trace)
{
    for (guint i = 0; i < trace->notes->len; i++) {
        if (g_str_has_prefix(trace->notes->pdata[i], _(UNRECORDED)))
            return trace->notes->pdata[i];
    }
    return NULL;
}
