#include "analysis/guess/gsc-growth.h"

#include "engine/gsc-engine.h"
#include "model/gsc-plan-build.h"

#define QUICK_STEPS 1500000
#define PATIENT_SECONDS 3.0
#define ITEMS_PER_UNIT 128
#define USUAL_GROUP 256
#define UNITS_PER_RUNAWAY 100
#define MAX_ROUNDS 6
#define MAX_BUFFER_BYTES ((gsize)128 << 20)
#define MAX_LOCAL_BYTES ((gsize)256 << 10)

static GscTrace *run_once(GscGrowth *self, const GscPlan *plan)
{
    g_autoptr(GscExperiment) experiment = gsc_plan_build_launches(plan, NULL);
    if (!experiment || experiment->launches->len == 0)
        return NULL;
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.schedule.kind = self->order;
    request.check = self->order == GSC_SCHEDULE_IN_ORDER ? GSC_CHECK_ALL : GSC_CHECK_SCHEDULE;
    request.max_steps = self->patient ? 0 : QUICK_STEPS;
    request.sample = self->patient;
    request.timeout = self->patient ? PATIENT_SECONDS : request.timeout;
    GscTrace *trace = gsc_engine_run(&request, NULL, self->cancellable, NULL);
    guint64 items = gsc_launch_count_items(gsc_experiment_get_launch(experiment, 0));
    self->spent += 1 + (guint)(items / ITEMS_PER_UNIT);
    self->spent += !trace || !trace->checked ? UNITS_PER_RUNAWAY : 0;
    if (trace && trace->extents->len < plan->buffers->len)
        g_clear_pointer(&trace, gsc_trace_unref);
    return trace;
}

gsize gsc_growth_get_reach(const GscGrowth *self, const GscPlan *plan, const GscTrace *trace,
                           guint buffer)
{
    gint64 high = g_array_index(trace->extents, GscExtent, buffer).high;
    gsize element =
        self->widths[buffer] * gsc_type_get_size(gsc_plan_get_buffer(plan, buffer)->type);
    return high > (gint64)MAX_BUFFER_BYTES ? G_MAXSIZE : gsc_divide_up(MAX(high, 0), element);
}

static gboolean grow_buffers(const GscGrowth *self, GscPlan *plan, const GscTrace *trace)
{
    gboolean grown = FALSE;
    for (guint i = 0; i < plan->buffers->len; i++) {
        GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, i);
        gsize reach = gsc_growth_get_reach(self, plan, trace, i);
        if (!buffer->guessed_length || reach == G_MAXSIZE ||
            reach * self->widths[i] <= gsc_plan_get_size(plan, buffer->length))
            continue;
        gsc_plan_set_number(&buffer->length, (double)(reach * self->widths[i]));
        grown = TRUE;
    }
    return grown;
}

static guint64 count_overruns(const GscTrace *trace, const char *name)
{
    guint64 count = 0;
    for (guint i = 0; i < trace->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(trace->findings, i);
        if (finding->kind == GSC_FINDING_OUT_OF_BOUNDS && g_strcmp0(finding->buffer, name) == 0)
            count += finding->count;
    }
    return count;
}

/* A trace has no extents for local memory. So the most that can be given shows which overruns are
 * a matter of size, and the size is doubled until those are gone. */
static void grow_local(GscGrowth *self, GscPlan *plan, const GscPlanLaunch *launch, GscPlanArg *arg,
                       GscTrace **trace)
{
    gsize global[3], local[3], bytes = gsc_plan_get_size(plan, arg->formula);
    if (bytes == 0 || !gsc_plan_get_range(plan, launch, global, local))
        return;
    gsize items = local[0] > 0 ? local[0] * local[1] * local[2] : USUAL_GROUP;
    gsize most = MAX_LOCAL_BYTES / (arg->per_item ? items : 1);
    gsc_plan_set_number(&arg->formula, (double)MAX(most / bytes * bytes, bytes));
    g_autoptr(GscTrace) roomy = run_once(self, plan);
    gsc_plan_set_number(&arg->formula, (double)bytes);
    while (roomy && *trace && bytes < most &&
           count_overruns(*trace, arg->name) > count_overruns(roomy, arg->name)) {
        bytes *= 2;
        gsc_plan_set_number(&arg->formula, (double)bytes);
        gsc_trace_unref(*trace);
        *trace = run_once(self, plan);
    }
}

gsize gsc_growth_choose_length(GscGrowth *self, GscPlan *plan, const GscTrace *trace, guint index,
                               gsize items)
{
    GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, index);
    gsize room = gsc_plan_get_size(plan, buffer->length), usual = items * self->widths[index];
    gsize reach = trace ? gsc_growth_get_reach(self, plan, trace, index) : 0;
    if (!trace)
        return room;
    if (reach != G_MAXSIZE)
        return reach == 0 || (reach < items && (reach > items / 2 || !trace->checked))
                   ? usual
                   : reach * self->widths[index];
    /* An index that has wrapped round hides how far the others go. */
    gsc_plan_set_number(&buffer->length, (double)usual);
    g_autoptr(GscTrace) tight = trace->checked ? run_once(self, plan) : NULL;
    return tight && count_overruns(tight, buffer->name) <= count_overruns(trace, buffer->name)
               ? usual
               : room;
}

GscTrace *gsc_growth_run(GscGrowth *self, GscPlan *plan)
{
    GscTrace *trace = run_once(self, plan);
    for (guint i = 0; i < plan->launches->len; i++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(plan, i);
        for (guint a = 0; trace && a < launch->args->len; a++) {
            GscPlanArg *arg = gsc_plan_launch_get_arg(launch, a);
            if (arg->kind == GSC_ARG_LOCAL && arg->guessed && count_overruns(trace, arg->name) > 0)
                grow_local(self, plan, launch, arg, &trace);
        }
    }
    /* What is read from the new room may lead further. */
    for (guint round = 0; trace && round < MAX_ROUNDS && grow_buffers(self, plan, trace); round++) {
        gsc_trace_unref(trace);
        trace = run_once(self, plan);
    }
    return trace;
}
