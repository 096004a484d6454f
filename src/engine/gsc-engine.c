#include "engine/gsc-engine.h"

#include "base/gsc-error.h"
#include "config.h"
#include "engine/gsc-worker.h"
#include "model/gsc-limits.h"
#include "model/gsc-source.h"

#include <glib/gi18n.h>

/* Enough for two panes that each run and check, and for marking on every core. */
#define MAX_IDLE_WORKERS MAX(4, g_get_num_processors())

static GMutex idle_lock;
static GQueue idle_devices, idle_simulators;

typedef struct {
    GscMessageKind kind;
    const GscRequest *request; /* NULL when listing devices */
    const GscListener *listener;
    GscLog *log;
    GPtrArray *replies; /* devices, signatures, the syntax, or the first trace */
    guint first_run, n_traces;
    gboolean explained; /* the worker itself said what went wrong */
} Call;

static GscWorker *take_worker(gboolean simulator, GError **error)
{
    if (simulator && !GSC_WITH_SIMULATOR) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("This copy was built without the simulator."));
        return NULL;
    }
    g_mutex_lock(&idle_lock);
    GscWorker *worker = g_queue_pop_head(simulator ? &idle_simulators : &idle_devices);
    g_mutex_unlock(&idle_lock);
    if (worker && gsc_worker_is_alive(worker))
        return worker;
    g_clear_pointer(&worker, gsc_worker_free);
    return gsc_worker_new(simulator ? "groupscope-sim" : "groupscope-device", error);
}

static void keep_worker(gboolean simulator, GscWorker *worker)
{
    GQueue *idle = simulator ? &idle_simulators : &idle_devices;
    g_mutex_lock(&idle_lock);
    g_queue_push_head(idle, worker);
    GscWorker *spare = idle->length > MAX_IDLE_WORKERS ? g_queue_pop_tail(idle) : NULL;
    g_mutex_unlock(&idle_lock);
    g_clear_pointer(&spare, gsc_worker_free);
}

void gsc_engine_shutdown(void)
{
    g_mutex_lock(&idle_lock);
    g_queue_clear_full(&idle_devices, (GDestroyNotify)gsc_worker_free);
    g_queue_clear_full(&idle_simulators, (GDestroyNotify)gsc_worker_free);
    g_mutex_unlock(&idle_lock);
}

/* A kernel on a CPU device can scribble on its worker, so what comes back is checked. */
static gboolean trace_fits(const GscTrace *trace, const GscExperiment *experiment)
{
    if (trace->outputs->len != experiment->outputs->len ||
        trace->passes->len > experiment->launches->len)
        return FALSE;
    for (guint i = 0; i < trace->outputs->len; i++) {
        const GscArray *values = gsc_trace_get_output(trace, i);
        if (!values || values->length != gsc_experiment_get_output(experiment, i)->length)
            return FALSE;
    }
    return TRUE;
}

static void hear_trace(Call *call, GscWire *wire)
{
    g_autoptr(GscTrace) trace = gsc_trace_new(NULL);
    gsc_wire_trace(wire, trace);
    wire->damaged |= !call->request || !trace_fits(trace, call->request->experiment);
    if (wire->damaged)
        return;
    if (call->listener && call->listener->trace)
        call->listener->trace(trace, call->first_run + call->n_traces, call->listener->data);
    if (call->n_traces++ == 0)
        g_ptr_array_add(call->replies, g_steal_pointer(&trace));
}

static gboolean is_run(const Call *call)
{
    return call->kind == GSC_MESSAGE_RUN || call->kind == GSC_MESSAGE_RUN_LOGGED;
}

static void hear(Call *call, GscMessageKind kind, GscWire *wire)
{
    if (kind == GSC_MESSAGE_TRACE && is_run(call)) {
        hear_trace(call, wire);
    } else if (kind == GSC_MESSAGE_LOG && call->log) {
        GSC_WIRE(wire, call->log->end);
        gsc_wire_records(wire, call->log->entries);
    } else if (kind == GSC_MESSAGE_SYNTAX &&
               (call->kind == GSC_MESSAGE_PARSE || call->kind == GSC_MESSAGE_PARSE_EXPANDED)) {
        GscSyntax *syntax = gsc_syntax_new();
        gsc_wire_syntax(wire, syntax);
        g_ptr_array_add(call->replies, syntax);
    } else if (kind == GSC_MESSAGE_DEVICE && call->kind == GSC_MESSAGE_LIST_DEVICES) {
        GscDevice *device = gsc_device_new();
        gsc_wire_device(wire, device);
        g_ptr_array_add(call->replies, device);
    } else if (kind == GSC_MESSAGE_SIGNATURE && call->kind == GSC_MESSAGE_DESCRIBE) {
        GscSignature *signature = gsc_signature_new(NULL);
        gsc_wire_signature(wire, signature);
        g_ptr_array_add(call->replies, signature);
    } else if (kind == GSC_MESSAGE_FINDING) {
        g_autoptr(GscFinding) finding = g_new0(GscFinding, 1);
        gsc_wire_finding(wire, finding);
        if (!wire->damaged && call->listener && call->listener->finding)
            call->listener->finding(finding, call->listener->data);
    } else if (kind == GSC_MESSAGE_PROGRESS) {
        GscProgress progress;
        GSC_WIRE(wire, progress);
        if (call->listener && call->listener->progress)
            call->listener->progress(progress, call->listener->data);
    } else {
        wire->damaged = TRUE;
    }
}

/* Returns whether the worker answered to the end, be it with an error. */
static gboolean converse(GscWorker *worker, Call *call, GCancellable *cancellable, GError **error)
{
    double time_limit = call->request ? call->request->timeout : GSC_DEFAULT_TIMEOUT;
    g_auto(GscWire) question = gsc_wire_new_writer();
    if (call->request)
        gsc_wire_request(&question, (GscRequest *)call->request);
    gsc_worker_set_time_limit(worker, time_limit);
    if (!gsc_worker_send(worker, call->kind, &question, cancellable, error))
        return FALSE;

    for (;;) {
        GscMessageKind kind = GSC_MESSAGE_DONE;
        g_auto(GscWire) wire = {0};
        if (!gsc_worker_receive(worker, &kind, &wire, cancellable, error))
            return FALSE;
        if (kind == GSC_MESSAGE_ERROR) {
            int code = 0;
            g_autofree char *message = NULL;
            GSC_WIRE(&wire, code);
            gsc_wire_string(&wire, &message);
            g_set_error_literal(error, GSC_ERROR, code, message ? message : "");
            call->explained = TRUE;
            return code != GSC_ERROR_CRASH && code != GSC_ERROR_NO_DEVICE;
        }
        if (kind == GSC_MESSAGE_DONE && (!is_run(call) || call->n_traces > 0))
            return TRUE;
        hear(call, kind, &wire);
        if (wire.damaged)
            return gsc_fail(error, GSC_ERROR_CRASH,
                            _("The worker's answer was damaged, so the run has no result."));
        if (kind == GSC_MESSAGE_TRACE)
            gsc_worker_set_time_limit(worker, time_limit);
    }
}

static GPtrArray *make_call(Call call, GDestroyNotify free_reply, GCancellable *cancellable,
                            GError **error)
{
    gboolean simulator = call.request && call.request->engine == GSC_SIMULATOR;
    gboolean foreign = !simulator && call.request && !call.request->experiment->bundled;
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    g_autoptr(GscWorker) worker = take_worker(simulator, error);
    if (!worker)
        return NULL;
    g_autoptr(GPtrArray) replies = call.replies = g_ptr_array_new_with_free_func(free_reply);
    GError *failure = NULL;
    gboolean answered = converse(worker, &call, cancellable, &failure);
    if (answered && !foreign)
        keep_worker(simulator, g_steal_pointer(&worker));
    else if (!failure)
        gsc_worker_finish(worker, cancellable, &failure);
    if (!failure)
        return g_steal_pointer(&replies);
    if (foreign && !call.explained && g_error_matches(failure, GSC_ERROR, GSC_ERROR_CRASH)) {
        gsc_fail(error, GSC_ERROR_CRASH, "%s %s", failure->message,
                 _("Common causes are an access past a buffer, a barrier that only some items "
                   "reach, a big private array and recursion. The simulator can tell which."));
        g_error_free(failure);
    } else {
        g_propagate_error(error, failure);
    }
    return NULL;
}

GPtrArray *gsc_engine_list_devices(GCancellable *cancellable, GError **error)
{
    return make_call((Call){GSC_MESSAGE_LIST_DEVICES}, (GDestroyNotify)gsc_device_unref,
                     cancellable, error);
}

GPtrArray *gsc_engine_describe(GscExperiment *experiment, int engine, GCancellable *cancellable,
                               GError **error)
{
    GscRequest request = gsc_request_new(experiment, engine);
    return make_call((Call){GSC_MESSAGE_DESCRIBE, &request}, (GDestroyNotify)gsc_signature_free,
                     cancellable, error);
}

GscSyntax *gsc_engine_parse(GscExperiment *experiment, gboolean expand, GCancellable *cancellable,
                            GError **error)
{
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    Call call = {expand ? GSC_MESSAGE_PARSE_EXPANDED : GSC_MESSAGE_PARSE, &request};
    g_autoptr(GPtrArray) one = make_call(call, (GDestroyNotify)gsc_syntax_free, cancellable, error);
    GscSyntax *syntax = one ? g_ptr_array_steal_index(one, 0) : NULL;
    /* The worker saw spaces in place of #line directives, which an edit must keep. */
    if (syntax && !expand && strlen(syntax->text) == strlen(experiment->source))
        g_strlcpy(syntax->text, experiment->source, strlen(syntax->text) + 1);
    return syntax;
}

static GscTrace *run(Call call, GCancellable *cancellable, GError **error)
{
    const GscRequest *request = call.request;
    if (!gsc_experiment_validate(request->experiment, error))
        return NULL;
    if (request->runs == 0 || request->runs > GSC_MAX_RUNS) {
        gsc_fail(error, GSC_ERROR_INPUT, _("The number of runs must be from 1 to %u."),
                 GSC_MAX_RUNS);
        return NULL;
    }
    /* A program's own variables get their starting values only when a driver loads it. */
    GscRequest part = *request;
    if (request->engine != GSC_SIMULATOR && gsc_source_has_variables(request->experiment->source))
        part.runs = 1;
    call.request = &part;
    g_autoptr(GscTrace) first = NULL;
    for (; call.first_run < request->runs; call.first_run += part.runs) {
        g_autoptr(GPtrArray) one =
            make_call(call, (GDestroyNotify)gsc_trace_unref, cancellable, error);
        if (!one)
            return NULL;
        if (!first)
            first = g_ptr_array_steal_index(one, 0);
        part.record = GSC_RECORD_RESULT;
    }
    return g_steal_pointer(&first);
}

GscTrace *gsc_engine_run(const GscRequest *request, const GscListener *listener,
                         GCancellable *cancellable, GError **error)
{
    return run((Call){GSC_MESSAGE_RUN, request, listener}, cancellable, error);
}

GscTrace *gsc_engine_run_logged(const GscRequest *request, const GscListener *listener, GscLog *log,
                                GCancellable *cancellable, GError **error)
{
    log->entries = g_array_new(FALSE, FALSE, sizeof(GscLogEntry));
    return run((Call){GSC_MESSAGE_RUN_LOGGED, request, listener, log}, cancellable, error);
}
