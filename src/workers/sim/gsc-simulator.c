#include "workers/sim/gsc-simulator.h"

#include "base/gsc-error.h"
#include "workers/sim/check/gsc-unreached.h"
#include "workers/sim/explain/gsc-finding-log.h"
#include "workers/sim/run/gsc-run.h"
#include "workers/sim/run/gsc-schedule.h"

#define KEPT_PROGRAMS 8
#define LEAST_LOCKSTEP_STEPS 50000
#define LEAST_OTHER_WORK 100000000

/* One request's runs under one schedule or several, with one report. */
typedef struct {
    GscSimulator *simulator;
    GscProgram *program;
    GscFindingLog *report;
    GHashTable *reached;
    guint64 max_work, lockstep_steps;
    /* Of the last run. */
    guint64 steps, work;
    gboolean steered, stuck;
    GError *error;
} Inquiry;

GscSimulator *gsc_simulator_new(void)
{
    GscSimulator *self = g_new(GscSimulator, 1);
    *self = (GscSimulator){G_QUEUE_INIT};
    return self;
}

void gsc_simulator_free(GscSimulator *self)
{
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
    if (self->programs.length > KEPT_PROGRAMS)
        gsc_program_free(g_queue_pop_tail(&self->programs));
    return program;
}

static GscTrace *run_once(Inquiry *inquiry, const GscRequest *request)
{
    GscTrace *trace = gsc_trace_new("simulator");
    trace->simulated = TRUE;
    trace->schedule = request->schedule;
    g_autoptr(GscMachine) machine =
        gsc_machine_new(request, inquiry->program, trace, inquiry->report);
    g_hash_table_unref(machine->reached);
    machine->reached = g_hash_table_ref(inquiry->reached);
    machine->max_work = MIN(machine->max_work, inquiry->max_work);
    machine->lockstep_steps = inquiry->lockstep_steps;
    machine->progress = inquiry->simulator->progress;
    gsc_finding_log_begin_run(inquiry->report);
    gsc_run_start(machine);
    for (guint i = 0; request->moves && i < request->moves->len; i++)
        gsc_schedule_follow(machine, g_array_index(request->moves, GscMove, i));
    if (!request->stop)
        gsc_schedule_run(machine);
    else if (!machine->finished && !machine->error)
        machine->stuck = !gsc_schedule_can_move(machine, request->schedule.units);
    gsc_run_finish(machine);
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
    *extent = (GscExtent){MIN(extent->low, other.low), MAX(extent->high, other.high),
                          extent->read || other.read, extent->written || other.written};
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
        trace->checked &= other->checked;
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
    gboolean thorough = single.check == GSC_CHECK_ALL && !single.stop;
    if (thorough)
        single.schedule.kind = GSC_SCHEDULE_IN_ORDER;

    g_autoptr(GscFindingLog) report = gsc_finding_log_new(self->found);
    g_autoptr(GHashTable) reached = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Inquiry inquiry = {self, program, report, reached, G_MAXUINT64};
    g_autoptr(GscTrace) trace = run_once(&inquiry, &single);
    gboolean ended = !inquiry.error;
    if (thorough)
        try_other_orders(&inquiry, single, trace);
    if (single.check != GSC_CHECK_NONE || inquiry.stuck)
        gsc_finding_log_finish(report, trace);
    if (single.check != GSC_CHECK_NONE && !single.stop)
        gsc_unreached_list(reached, trace->unreached);

    g_autoptr(GError) failure = inquiry.error;
    if (!failure)
        return g_steal_pointer(&trace);
    /* What was found before a limit is often its cause, so it is not kept back. */
    if (failure->code != GSC_ERROR_LIMIT || single.stop || (!ended && trace->findings->len == 0)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    trace->checked = FALSE;
    gsc_trace_add_note(trace, "%s", failure->message);
    return g_steal_pointer(&trace);
}
