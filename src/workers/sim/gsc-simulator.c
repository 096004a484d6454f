#include "workers/sim/gsc-simulator.h"

#include "base/gsc-error.h"
#include "workers/sim/check/gsc-unreached.h"
#include "workers/sim/explain/gsc-finding-log.h"
#include "workers/sim/run/gsc-machine-run.h"
#include "workers/sim/run/gsc-outcomes.h"
#include "workers/sim/run/gsc-schedule.h"

#include <glib/gi18n.h>

#define KEPT_PROGRAMS 8
#define LEAST_LOCKSTEP_STEPS 50000
#define LEAST_OTHER_WORK 100000000
#define USABLE_TIME 0.75 /* of the time limit, which the compiler and the answer need some of */
#define GUESSED_SEEDS 16 /* random runs that add to a search which was cut short */

/* One request's runs under one schedule or several, with one report. */
typedef struct {
    GscSimulator *simulator;
    GscProgram *program;
    GscFindingLog *report;
    GHashTable *reached;
    guint64 max_work, lockstep_steps;
    gint64 deadline;
    /* Of the last run. */
    guint64 steps, work;
    gboolean steered, stuck;
    GError *error;
} Inquiry;

GscSimulator *gsc_simulator_new(void)
{
    GscSimulator *self = g_new(GscSimulator, 1);
    *self = (GscSimulator){G_QUEUE_INIT, gsc_checkpoints_new()};
    return self;
}

void gsc_simulator_free(GscSimulator *self)
{
    gsc_checkpoints_free(self->checkpoints);
    g_queue_clear_full(&self->programs, (GDestroyNotify)gsc_program_free);
    g_free(self);
}

GscProgram *gsc_simulator_compile(GscSimulator *self, const GscExperiment *experiment,
                                  GError **error)
{
    GList *kept = self->programs.head;
    while (kept && !gsc_program_serves(kept->data, experiment))
        kept = kept->next;
    GscProgram *program = kept ? kept->data : gsc_program_new(experiment, error);
    if (!program)
        return NULL;
    if (kept)
        g_queue_delete_link(&self->programs, kept);
    g_queue_push_head(&self->programs, program);
    if (self->programs.length > KEPT_PROGRAMS) {
        gsc_checkpoints_forget(self->checkpoints, g_queue_peek_tail(&self->programs));
        gsc_program_free(g_queue_pop_tail(&self->programs));
    }
    return program;
}

static GscTrace *new_trace(const GscRequest *request)
{
    GscTrace *trace = gsc_trace_new("simulator");
    trace->simulated = TRUE;
    trace->schedule = request->schedule;
    return trace;
}

static gint64 find_deadline(const GscRequest *request, double share)
{
    return g_get_monotonic_time() + (gint64)MIN(request->timeout * share * G_USEC_PER_SEC, 0x1p62);
}

static GscTrace *run_to_stop(GscSimulator *self, GscProgram *program, const GscRequest *request,
                             GError **error)
{
    g_autoptr(GscTrace) trace = new_trace(request);
    g_autoptr(GscMachine) machine =
        gsc_checkpoints_follow(self->checkpoints, program, request, trace);
    g_autoptr(GscFindingLog) report = machine->report;
    if (!machine->finished && !machine->error)
        machine->stuck = !gsc_schedule_can_move(machine, request->schedule.units);
    gsc_machine_run_finish(machine);
    if (machine->checking || machine->stuck)
        gsc_finding_log_finish(report, trace);
    if (!machine->error)
        return g_steal_pointer(&trace);
    g_propagate_error(error, g_steal_pointer(&machine->error));
    return NULL;
}

static GscTrace *run_once(Inquiry *inquiry, const GscRequest *request)
{
    GscTrace *trace = new_trace(request);
    g_autoptr(GscMachine) machine =
        gsc_machine_new(request, inquiry->program, trace, inquiry->report);
    g_hash_table_unref(machine->reached);
    machine->reached = g_hash_table_ref(inquiry->reached);
    machine->max_work = MIN(machine->max_work, inquiry->max_work);
    machine->lockstep_steps = inquiry->lockstep_steps;
    machine->deadline = inquiry->deadline;
    machine->progress = inquiry->simulator->progress;
    gsc_finding_log_begin_run(inquiry->report);
    gsc_machine_run_start(machine);
    for (guint i = 0; request->moves && i < request->moves->len; i++)
        gsc_schedule_follow(machine, g_array_index(request->moves, GscMove, i));
    gsc_schedule_run(machine);
    gsc_machine_run_finish(machine);
    inquiry->error = g_steal_pointer(&machine->error);
    inquiry->steered = machine->steered;
    inquiry->steps = machine->steps;
    inquiry->work = machine->steps + machine->branches;
    inquiry->stuck = machine->stuck;
    return trace;
}

static void widen_extent(GscExtent *extent, GscExtent other)
{
    if (other.low == other.high)
        return;
    if (extent->low == extent->high)
        *extent = other;
    gsc_extent_add(extent, other);
}

/* Where the order can decide a branch, another order may reach other accesses, or wait for ever. */
static void try_other_orders(Inquiry *inquiry, GscRequest request, GscTrace *trace)
{
    static const GscScheduleKind others[] = {GSC_SCHEDULE_REVERSE, GSC_SCHEDULE_LOCKSTEP};
    request.record = GSC_RECORD_RESULT;
    /* In lockstep all items but one fail each round of a compare-and-swap, which takes steps by the
     * square of their number and shows nothing new. Other kernels stay well within this. */
    inquiry->lockstep_steps = LEAST_LOCKSTEP_STEPS + inquiry->steps * 3 / 2;
    /* One order has shown how much there is to do. */
    inquiry->max_work = MIN(inquiry->max_work, LEAST_OTHER_WORK + 100 * inquiry->work);
    for (guint i = 0; i < G_N_ELEMENTS(others) && inquiry->steered && !inquiry->error; i++) {
        request.schedule.kind = others[i];
        g_autoptr(GscTrace) other = run_once(inquiry, &request);
        trace->checked &= other->checked && !other->sampled;
        if (other->sampled)
            gsc_trace_add_note(trace, _("The order of the work-items can steer this kernel, and "
                                        "there was no time to check the other orders in full."));
        for (guint b = 0; b < other->extents->len; b++)
            widen_extent(&g_array_index(trace->extents, GscExtent, b),
                         g_array_index(other->extents, GscExtent, b));
    }
}

GscTrace *gsc_simulator_run(GscSimulator *self, GscProgram *program, const GscRequest *request,
                            guint run, GError **error)
{
    GscRequest single = *request;
    single.schedule.seed += run;
    if (run > 0) {
        single.record = GSC_RECORD_RESULT;
        single.check = GSC_CHECK_NONE;
    }
    if (single.stop)
        return run_to_stop(self, program, &single, error);
    gboolean thorough = single.check == GSC_CHECK_ALL;
    if (thorough)
        single.schedule.kind = GSC_SCHEDULE_IN_ORDER;

    g_autoptr(GscFindingLog) report = gsc_finding_log_new(self->found);
    g_autoptr(GHashTable) reached = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Inquiry inquiry = {self, program, report, reached, G_MAXUINT64};
    if (single.sample)
        inquiry.deadline = find_deadline(request, USABLE_TIME);
    g_autoptr(GscTrace) trace = run_once(&inquiry, &single);
    gboolean ended = !inquiry.error;
    if (thorough && !trace->sampled)
        try_other_orders(&inquiry, single, trace);
    if (single.check != GSC_CHECK_NONE || inquiry.stuck)
        gsc_finding_log_finish(report, trace);
    if (single.check != GSC_CHECK_NONE)
        gsc_unreached_list(reached, trace->unreached);

    g_autoptr(GError) failure = inquiry.error;
    if (!failure)
        return g_steal_pointer(&trace);
    /* What was found before a limit is often its cause, so it is not kept back. */
    if (failure->code != GSC_ERROR_LIMIT || (!ended && trace->findings->len == 0)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    trace->checked = FALSE;
    gsc_trace_add_note(trace, "%s", failure->message);
    return g_steal_pointer(&trace);
}

static gboolean is_same_outcome(gconstpointer a, gconstpointer b)
{
    const GscTrace *x = a, *y = b;
    for (guint i = 0; i < x->outputs->len && !x->unfinished && !y->unfinished; i++) {
        const GscArray *values = gsc_trace_get_output(x, i);
        if (memcmp(values->data, gsc_trace_get_output(y, i)->data, gsc_array_get_size(values)) != 0)
            return FALSE;
    }
    return x->unfinished == y->unfinished;
}

/* The trace comes from an ordinary run, so the same request will give it again. */
static gboolean add_outcome(GscSimulator *self, GscProgram *program, const GscRequest *request,
                            GPtrArray *traces, GError **error)
{
    g_autoptr(GscTrace) trace = gsc_simulator_run(self, program, request, 0, error);
    if (!trace)
        return FALSE;
    if (request->moves)
        g_array_append_vals(trace->moves, request->moves->data, request->moves->len);
    if (request->moves || !g_ptr_array_find_with_equal_func(traces, trace, is_same_outcome, NULL))
        g_ptr_array_add(traces, g_steal_pointer(&trace));
    return TRUE;
}

GPtrArray *gsc_simulator_find_outcomes(GscSimulator *self, GscProgram *program,
                                       const GscRequest *request, GError **error)
{
    gint64 deadline = find_deadline(request, USABLE_TIME);
    GscOrderSearch outcomes =
        gsc_outcomes_search(program, request, find_deadline(request, USABLE_TIME / 2));
    g_autoptr(GPtrArray) orders = outcomes.orders;
    g_autoptr(GPtrArray) traces = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_trace_unref);
    GscRequest single = *request;
    single.check = MIN(single.check, GSC_CHECK_SCHEDULE);
    single.schedule = outcomes.schedule;
    single.sample = single.stop = FALSE;
    for (guint i = 0; i < orders->len && (i == 0 || g_get_monotonic_time() < deadline); i++) {
        single.moves = orders->pdata[i];
        if (!add_outcome(self, program, &single, traces, error))
            return NULL;
    }
    gboolean exhaustive = outcomes.exhaustive && traces->len == orders->len;

    /* The named schedules show a wait that never ends, and reach far where the search did not. */
    single.moves = NULL;
    single.schedule.units = request->schedule.units;
    guint count = GSC_SCHEDULE_RANDOM + (exhaustive ? 0 : GUESSED_SEEDS);
    for (guint i = 0; i < count && (traces->len == 0 || g_get_monotonic_time() < deadline); i++) {
        single.schedule.kind = MIN(i, GSC_SCHEDULE_RANDOM);
        single.schedule.seed = i < GSC_SCHEDULE_RANDOM ? 1 : 1 + i - GSC_SCHEDULE_RANDOM;
        if (!add_outcome(self, program, &single, traces, traces->len == 0 ? error : NULL))
            break;
    }
    if (traces->len == 0)
        return NULL;
    ((GscTrace *)traces->pdata[traces->len - 1])->exhaustive = exhaustive;
    return g_steal_pointer(&traces);
}
