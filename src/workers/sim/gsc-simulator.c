#include "workers/sim/gsc-simulator.h"

#include "base/gsc-error.h"
#include "workers/sim/vm/gsc-machine.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#define KEPT_PROGRAMS 8
#define LEAST_LOCKSTEP_STEPS 50000
#define LEAST_OTHER_WORK 100000000

/* One request's runs under one schedule or several, with one report. */
typedef struct {
    GscSimulator *simulator;
    GscProgram *program;
    GscFindingLog *report;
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
    GscMachine machine = {
        .request = request,
        .program = inquiry->program,
        .trace = trace,
        .report = inquiry->report,
        .max_work = inquiry->max_work,
        .lockstep_steps = inquiry->lockstep_steps,
        .progress = inquiry->simulator->progress,
    };
    gsc_finding_log_begin_run(inquiry->report);
    gsc_machine_run(&machine, &inquiry->error);
    inquiry->steered = machine.steered;
    inquiry->steps = machine.steps;
    inquiry->work = machine.steps + machine.branches;
    inquiry->stuck = machine.stuck;
    return trace;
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

    g_autoptr(GscFindingLog) report = gsc_finding_log_new();
    Inquiry inquiry = {self, program, report, GSC_SIM_MAX_STEPS};
    if (request->max_steps > 0)
        inquiry.max_work = MIN(inquiry.max_work, request->max_steps);
    g_autoptr(GscTrace) trace = run_once(&inquiry, &single);
    gboolean ended = !inquiry.error;
    if (thorough)
        try_other_orders(&inquiry, single, trace);
    if (single.check != GSC_CHECK_NONE || inquiry.stuck)
        gsc_finding_log_finish(report, trace);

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
