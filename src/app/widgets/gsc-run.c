#include "app/widgets/gsc-run.h"

#include "analysis/flow/gsc-depict.h"
#include "analysis/gsc-check.h"
#include "analysis/gsc-recording.h"
#include "analysis/gsc-search.h"
#include "app/widgets/gsc-post.h"

#define CHECK_SECONDS 20.0
/* The window has Escape and a progress figure, so it can wait far longer than a script should. */
#define LESSON_SECONDS 3600.0

struct _GscRun {
    GObject parent_instance;
    GscRunPlan plan;
    GscDevice *simulator;
    GCancellable *cancellable;

    /* The thread's. What it has published does not change, and is kept to the end. */
    GscRunState made;
    GPtrArray *checks; /* GscTrace: each that has been `made.checked` */

    /* The main thread's */
    GscRunPlan followed; /* the plan, on the engine that it was allowed */
    GscRunState state;   /* borrows from `made` */
    GscDiagram *detail;
    guint64 detail_group;
    gboolean fetching, costing;
    GscTrace *costs;
    GError *cost_error;
};

G_DEFINE_FINAL_TYPE(GscRun, gsc_run, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
    GscRun *run;
    GscRunState state;
} News;

static void deliver(gpointer data)
{
    g_autofree News *news = data;
    g_autoptr(GscRun) self = news->run;
    if (g_cancellable_is_cancelled(self->cancellable))
        return;
    self->state = news->state;
    if (self->state.needs != GSC_CONSENT_NONE)
        self->followed.engine = self->simulator;
    g_signal_emit(self, changed_signal, 0);
}

static void publish(GscRun *self)
{
    News *news = g_new(News, 1);
    *news = (News){g_object_ref(self), self->made};
    gsc_post(deliver, news);
}

static void on_progress(GscProgress progress, gpointer data)
{
    GscRun *self = data;
    if (progress.stage == self->made.progress.stage &&
        progress.fraction < self->made.progress.fraction + 0.01)
        return;
    self->made.progress = progress;
    publish(self);
}

static void take_check(GscRun *self, GscTrace *checked)
{
    g_ptr_array_add(self->checks, gsc_trace_ref(checked));
    self->made.checked = checked;
    self->made.check_failed |= checked->findings->len > 0;
}

static void on_finding(const GscFinding *finding, gpointer data)
{
    GscRun *self = data;
    g_autoptr(GscTrace) so_far = gsc_trace_new("simulator");
    for (guint i = 0; self->made.checked && i < self->made.checked->findings->len; i++)
        g_ptr_array_add(so_far->findings, gsc_finding_copy(self->made.checked->findings->pdata[i]));
    g_ptr_array_add(so_far->findings, gsc_finding_copy(finding));
    take_check(self, so_far);
    publish(self);
}

static void check(GscRun *self)
{
    GscTrace *known = gsc_target_get_checked(self->plan.target);
    GscRequest request = gsc_check_request_new(self->made.experiment);
    request.schedule.sub_group_size = self->plan.schedule.sub_group_size;
    request.timeout = CHECK_SECONDS;
    request.sample = TRUE;
    if (known && !(known->has_sub_groups && request.schedule.sub_group_size > 0)) {
        take_check(self, known);
    } else {
        g_autoptr(GscSeries) series =
            gsc_check_run(&request, &(GscListener){.data = self, .finding = on_finding},
                          self->cancellable, &self->made.check_error);
        if (series) {
            take_check(self, series->first);
            self->made.check_failed = gsc_check_failed(series);
        }
    }
    self->made.check_done = TRUE;
    publish(self);
}

static GscConsent find_needed_consent(GscRun *self)
{
    const GscTrace *checked = self->made.checked;
    if (self->made.experiment->bundled || self->plan.engine->engine == GSC_SIMULATOR)
        return GSC_CONSENT_NONE;
    for (guint i = 0;
         self->plan.consent > GSC_CONSENT_NONE && checked && i < checked->findings->len; i++) {
        if (((GscFinding *)g_ptr_array_index(checked->findings, i))->kind ==
            GSC_FINDING_NO_PROGRESS)
            return GSC_CONSENT_HANG;
    }
    return GSC_CONSENT_RUN;
}

/* A run with the history around `group`. */
static GscTrace *record(GscRun *self, GscSchedule schedule, guint64 group,
                        const GscListener *listener, GError **error)
{
    GscRequest request = gsc_request_new(self->made.experiment, self->made.needs == GSC_CONSENT_NONE
                                                                    ? self->plan.engine->engine
                                                                    : GSC_SIMULATOR);
    request.schedule = schedule;
    request.moves = self->plan.moves;
    request.widen = self->plan.widen;
    if (gsc_target_get_variant(self->plan.target))
        request.timeout = LESSON_SECONDS;
    gsc_depict_prepare(&request, group);
    return gsc_recording_run(&request, listener, self->cancellable, error);
}

static gboolean search(GscRun *self, GscSchedule *schedule)
{
    GscRunState *made = &self->made;
    GscSearch found;
    if (!gsc_search_failing(made->experiment, schedule->units, &found, self->cancellable,
                            &made->error))
        return FALSE;
    if (found.found)
        *schedule = found.schedule;
    if (!found.found || found.disagrees)
        made->remark = gsc_search_describe(&found);
    if (!found.found || !found.disagrees)
        return TRUE;
    made->rival_trace = record(self, found.other, 0, NULL, &made->error);
    if (made->rival_trace)
        made->rival = gsc_depict(made->experiment, made->rival_trace);
    return made->rival != NULL;
}

static void run_and_draw(GscRun *self)
{
    GscRunState *made = &self->made;
    GscSchedule schedule = self->plan.schedule;
    if (self->plan.search && !search(self, &schedule))
        return;
    made->trace = record(self, schedule, 0, &(GscListener){on_progress, NULL, self}, &made->error);
    if (!made->trace)
        return;
    made->headline = gsc_headline_new(made->experiment, made->trace);
    made->diagram = gsc_depict(made->experiment, made->trace);
    made->order = gsc_depict_start_order(made->experiment, made->trace);
    const GscLesson *lesson = gsc_target_get_lesson(self->plan.target);
    if (lesson && lesson->remark && !made->remark && !made->trace->unfinished)
        made->remark = lesson->remark(made->experiment, gsc_trace_get_output(made->trace, 0));
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GscRun *self = source;
    GscRunState *made = &self->made;
    made->experiment =
        gsc_target_build(self->plan.target, self->plan.engine, cancellable, &made->error);
    if (made->experiment) {
        publish(self);
        if (!made->experiment->bundled)
            check(self);
        GscConsent needed = find_needed_consent(self);
        made->needs = needed > self->plan.consent ? needed : GSC_CONSENT_NONE;
        run_and_draw(self);
    }
    made->done = TRUE;
    made->check_done |= made->experiment == NULL;
    publish(self);
    /* A lesson is checked afterwards, so that the check takes no core from its race. */
    if (!made->check_done)
        check(self);
    g_task_return_boolean(task, TRUE);
}

static void start_task(GscRun *self, GTaskThreadFunc func, GAsyncReadyCallback done)
{
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, done, NULL);
    g_task_run_in_thread(task, func);
}

GscRun *gsc_run_start(const GscRunPlan *plan)
{
    GscRun *self = g_object_new(GSC_TYPE_RUN, NULL);
    self->plan = *plan;
    self->plan.moves = plan->moves ? g_array_copy(plan->moves) : NULL;
    self->followed = self->plan;
    gsc_target_ref(plan->target);
    gsc_device_ref(plan->engine);
    start_task(self, work, NULL);
    return self;
}

void gsc_run_cancel(GscRun *self)
{
    g_cancellable_cancel(self->cancellable);
    self->state.done = self->state.check_done = TRUE;
}

const GscRunPlan *gsc_run_get_plan(GscRun *self)
{
    return &self->followed;
}

const GscRunState *gsc_run_get_state(GscRun *self)
{
    return &self->state;
}

/* A bundled lesson's word is tested, so it stands where the check is still to come or cannot be
 * had. A teacher's is not. */
gboolean gsc_run_is_sound(GscRun *self)
{
    const GscRunState *state = &self->state;
    const GscVariant *variant = gsc_target_get_variant(self->plan.target);
    if (state->check_failed || (variant && !variant->sound))
        return FALSE;
    return (variant && state->experiment && state->experiment->bundled) ||
           gsc_soundness_judge(state->checked) == GSC_SOUNDNESS_CLEAN;
}

static void fetch_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GscRun *self = source;
    g_autoptr(GscTrace) trace =
        record(self, self->made.trace->schedule, self->detail_group, NULL, NULL);
    g_task_return_pointer(task, trace ? gsc_depict(self->made.experiment, trace) : NULL,
                          (GDestroyNotify)gsc_diagram_unref);
}

static void on_fetched(GObject *source, GAsyncResult *result, gpointer data)
{
    GscRun *self = GSC_RUN(source);
    GscDiagram *detail = g_task_propagate_pointer(G_TASK(result), NULL);
    self->fetching = FALSE;
    if (!detail)
        return;
    g_clear_pointer(&self->detail, gsc_diagram_unref);
    self->detail = detail;
    g_signal_emit(self, changed_signal, 0);
}

void gsc_run_fetch_detail(GscRun *self, guint64 group)
{
    if (self->fetching || group == self->detail_group || !self->state.trace ||
        !self->state.trace->simulated)
        return;
    self->fetching = TRUE;
    self->detail_group = group;
    start_task(self, fetch_in_thread, on_fetched);
}

GscDiagram *gsc_run_get_diagram(GscRun *self)
{
    return self->detail ? self->detail : self->state.diagram;
}

static void cost_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GscRequest request = gsc_request_new(GSC_RUN(source)->made.experiment, GSC_SIMULATOR);
    request.schedule.kind = GSC_SCHEDULE_IN_ORDER;
    request.cost = TRUE;
    GError *error = NULL;
    GscTrace *trace = gsc_engine_run(&request, NULL, cancellable, &error);
    if (trace)
        g_task_return_pointer(task, trace, (GDestroyNotify)gsc_trace_unref);
    else
        g_task_return_error(task, error);
}

static void on_costed(GObject *source, GAsyncResult *result, gpointer data)
{
    GscRun *self = GSC_RUN(source);
    self->costs = g_task_propagate_pointer(G_TASK(result), &self->cost_error);
    if (!g_cancellable_is_cancelled(self->cancellable))
        g_signal_emit(self, changed_signal, 0);
}

GscTrace *gsc_run_get_costs(GscRun *self, GError **error)
{
    if (!self->costing && self->state.experiment) {
        self->costing = TRUE;
        start_task(self, cost_in_thread, on_costed);
    }
    if (self->cost_error)
        g_propagate_error(error, g_error_copy(self->cost_error));
    else if (!self->costs)
        g_cancellable_set_error_if_cancelled(self->cancellable, error);
    return self->costs;
}

static void gsc_run_finalize(GObject *object)
{
    GscRun *self = GSC_RUN(object);
    GscRunState *made = &self->made;
    g_clear_pointer(&made->diagram, gsc_diagram_unref);
    g_clear_pointer(&made->order, gsc_diagram_unref);
    g_clear_pointer(&made->rival, gsc_diagram_unref);
    g_clear_pointer(&self->detail, gsc_diagram_unref);
    g_clear_pointer(&made->trace, gsc_trace_unref);
    g_clear_pointer(&made->rival_trace, gsc_trace_unref);
    g_clear_pointer(&self->costs, gsc_trace_unref);
    g_clear_pointer(&made->experiment, gsc_experiment_unref);
    g_clear_pointer(&self->plan.moves, g_array_unref);
    g_ptr_array_unref(self->checks);
    g_clear_error(&made->error);
    g_clear_error(&made->check_error);
    g_clear_error(&self->cost_error);
    g_free(made->remark);
    gsc_headline_clear(&made->headline);
    gsc_target_unref(self->plan.target);
    gsc_device_unref(self->plan.engine);
    gsc_device_unref(self->simulator);
    g_object_unref(self->cancellable);
    G_OBJECT_CLASS(gsc_run_parent_class)->finalize(object);
}

static void gsc_run_class_init(GscRunClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_run_finalize;
    changed_signal = g_signal_new("changed", GSC_TYPE_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void gsc_run_init(GscRun *self)
{
    self->cancellable = g_cancellable_new();
    self->simulator = gsc_device_new_simulator();
    self->checks = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_trace_unref);
}
