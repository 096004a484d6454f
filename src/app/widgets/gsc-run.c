#include "app/widgets/gsc-run.h"

#include "analysis/gsc-search.h"
#include "app/widgets/gsc-post.h"

/* The simulator keeps every access, for tracing a value back, up to this many work-items. */
#define MOST_TRACED_ITEMS 65536
#define CHECK_SECONDS 20.0
/* The window has Escape and a progress figure, so it can wait far longer than a script should. */
#define LESSON_SECONDS 3600.0

struct _GscRun {
    GObject parent_instance;
    GscRunPlan plan;
    GCancellable *cancellable;
    GscRunState state; /* the main thread's; it borrows from `made` */
    GscRunState made;  /* the thread's; a member, once set, does not change */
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

static void check(GscRun *self)
{
    GscRequest request = gsc_request_new(self->made.experiment, GSC_SIMULATOR);
    request.check = GSC_CHECK_ALL;
    request.timeout = CHECK_SECONDS;
    GscTrace *known = gsc_target_get_checked(self->plan.target);
    self->made.checked =
        known ? gsc_trace_ref(known)
              : gsc_engine_run(&request, NULL, self->cancellable, &self->made.check_error);
    self->made.check_done = TRUE;
}

static GscConsent find_needed_consent(const GscTrace *checked)
{
    for (guint i = 0; checked && i < checked->findings->len; i++) {
        if (((GscFinding *)g_ptr_array_index(checked->findings, i))->kind ==
            GSC_FINDING_NO_PROGRESS)
            return GSC_CONSENT_HANG;
    }
    return GSC_CONSENT_RUN;
}

static GscRecord choose_record(const GscExperiment *experiment)
{
    guint64 items = 0;
    for (guint i = 0; i < experiment->launches->len; i++)
        items += gsc_launch_count_items(gsc_experiment_get_launch(experiment, i));
    return items <= MOST_TRACED_ITEMS ? GSC_RECORD_ACCESSES : GSC_RECORD_PROBES;
}

static void run_and_draw(GscRun *self)
{
    GscRunState *made = &self->made;
    const GscTarget *target = self->plan.target;
    GscRequest request = gsc_request_new(made->experiment, self->plan.engine->engine);
    request.schedule = self->plan.schedule;
    request.widen = self->plan.widen;
    request.record = choose_record(made->experiment);
    if (gsc_target_get_variant(target))
        request.timeout = LESSON_SECONDS;
    if (self->plan.search) {
        GscSearch search;
        if (!gsc_search_failing(made->experiment, request.schedule.units, &search,
                                self->cancellable, &made->error))
            return;
        if (search.found)
            request.schedule = search.schedule;
        else
            made->remark = gsc_search_describe(&search);
    }
    made->trace = gsc_engine_run(&request, &(GscListener){on_progress, NULL, self},
                                 self->cancellable, &made->error);
    if (!made->trace)
        return;
    made->headline = gsc_headline_new(made->experiment, made->trace);
    made->picture = gsc_picture_new(made->experiment, made->trace);
    made->order = gsc_picture_new_order(made->experiment, made->trace);
    const GscLesson *lesson = gsc_target_get_variant(target) ? gsc_target_get_lesson(target) : NULL;
    if (lesson && lesson->remark && !made->remark && !made->trace->unfinished)
        made->remark = lesson->remark(made->experiment, gsc_trace_get_output(made->trace, 0));
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GscRun *self = source;
    GscRunState *made = &self->made;
    made->experiment =
        gsc_target_build(self->plan.target, self->plan.engine, cancellable, &made->error);
    if (made->experiment && !made->experiment->bundled &&
        self->plan.engine->engine != GSC_SIMULATOR) {
        check(self);
        GscConsent needed = self->plan.consent == GSC_CONSENT_NONE
                                ? GSC_CONSENT_RUN
                                : find_needed_consent(made->checked);
        made->needs = needed > self->plan.consent ? needed : GSC_CONSENT_NONE;
    }
    if (made->experiment && made->needs == GSC_CONSENT_NONE)
        run_and_draw(self);
    made->done = TRUE;
    made->check_done |= made->experiment == NULL;
    publish(self);
    /* A lesson is checked afterwards, so that the check takes no core from its race. */
    if (!made->check_done) {
        check(self);
        publish(self);
    }
    g_task_return_boolean(task, TRUE);
}

GscRun *gsc_run_start(const GscRunPlan *plan)
{
    GscRun *self = g_object_new(GSC_TYPE_RUN, NULL);
    self->plan = *plan;
    gsc_target_ref(plan->target);
    gsc_device_ref(plan->engine);
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, NULL, NULL);
    g_task_run_in_thread(task, work);
    return self;
}

void gsc_run_cancel(GscRun *self)
{
    g_cancellable_cancel(self->cancellable);
}

const GscRunPlan *gsc_run_get_plan(GscRun *self)
{
    return &self->plan;
}

const GscRunState *gsc_run_get_state(GscRun *self)
{
    return &self->state;
}

gboolean gsc_run_is_sound(GscRun *self)
{
    const GscVariant *variant = gsc_target_get_variant(self->plan.target);
    return variant ? variant->sound : gsc_check_is_clean(self->state.checked);
}

static void gsc_run_finalize(GObject *object)
{
    GscRun *self = GSC_RUN(object);
    GscRunState *made = &self->made;
    g_clear_pointer(&made->picture, gsc_picture_free);
    g_clear_pointer(&made->order, gsc_picture_free);
    g_clear_pointer(&made->trace, gsc_trace_unref);
    g_clear_pointer(&made->checked, gsc_trace_unref);
    g_clear_pointer(&made->experiment, gsc_experiment_unref);
    g_clear_error(&made->error);
    g_clear_error(&made->check_error);
    g_free(made->remark);
    gsc_headline_clear(&made->headline);
    gsc_target_unref(self->plan.target);
    gsc_device_unref(self->plan.engine);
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
}
