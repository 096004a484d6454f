/* One thread takes a copy of the plan through all the stages, and posts to the main thread after
 * each. It does not touch a member of the job again once it has posted it. */
#include "app/code/gsc-checker.h"

#include "analysis/flow/gsc-why.h"
#include "analysis/gsc-check.h"
#include "analysis/gsc-fixes.h"
#include "analysis/gsc-guess.h"
#include "analysis/gsc-open.h"
#include "analysis/gsc-plan-sync.h"
#include "analysis/gsc-reference.h"
#include "app/widgets/gsc-post.h"

#include <glib/gi18n.h>

#define PAUSE_MILLISECONDS 30
#define SLOW_MILLISECONDS 500
#define CHECK_SECONDS 20.0
#define WHY_SECONDS 3.0

typedef struct {
    GscChecker *checker; /* the main thread's; NULL once the job is out of date */
    GCancellable *cancellable;
    GscPlan *plan;
    GPtrArray *signatures;
    GscExperiment *experiment;
    GscSeries *series;
    GError *error;
    GscWhy *why;
    GPtrArray *fixes;
} Job;

typedef struct Post Post;
struct Post {
    Job *job;
    void (*receive)(GscChecker *self, const Post *post);
    GscFinding *finding;
};

struct _GscChecker {
    GObject parent_instance;
    Job *job;
    guint pause_timer, slow_timer;
    gboolean busy;
    GPtrArray *signatures, *problems;
    GscPlan *guessed;
    GscExperiment *experiment;
    GscTarget *target;
};

G_DEFINE_FINAL_TYPE(GscChecker, gsc_checker, G_TYPE_OBJECT)

static void job_clear(gpointer data)
{
    Job *job = data;
    g_object_unref(job->cancellable);
    gsc_plan_free(job->plan);
    g_clear_pointer(&job->signatures, g_ptr_array_unref);
    g_clear_pointer(&job->experiment, gsc_experiment_unref);
    g_clear_pointer(&job->series, gsc_series_free);
    g_clear_error(&job->error);
    g_clear_pointer(&job->why, gsc_why_free);
    g_clear_pointer(&job->fixes, g_ptr_array_unref);
}

static void job_unref(gpointer job)
{
    g_atomic_rc_box_release_full(job, job_clear);
}

static void deliver(gpointer data)
{
    g_autofree Post *post = data;
    g_autoptr(GscChecker) self = post->job->checker ? g_object_ref(post->job->checker) : NULL;
    if (self)
        post->receive(self, post);
    g_clear_pointer(&post->finding, gsc_finding_free);
    job_unref(post->job);
}

static void send_post(Job *job, void (*receive)(GscChecker *, const Post *), GscFinding *finding)
{
    gsc_post(deliver,
             g_memdup2(&(Post){g_atomic_rc_box_acquire(job), receive, finding}, sizeof(Post)));
}

static void receive_signatures(GscChecker *self, const Post *post)
{
    g_ptr_array_unref(self->signatures);
    self->signatures = g_ptr_array_ref(post->job->signatures);
    g_signal_emit_by_name(self, "described");
}

static void receive_guesses(GscChecker *self, const Post *post)
{
    g_clear_pointer(&self->guessed, gsc_plan_free);
    self->guessed = gsc_plan_copy(post->job->plan);
    g_signal_emit_by_name(self, "guessed");
}

/* A quick check shows its findings all at once, so that the list does not flicker. */
static void receive_finding(GscChecker *self, const Post *post)
{
    gsc_problems_add_finding(self->problems, post->finding);
    if (self->slow_timer == 0)
        g_signal_emit_by_name(self, "changed");
}

/* Otherwise "no race found" would seem to speak of the whole source. */
static void add_idle_kernels(GscChecker *self, const Job *job)
{
    for (guint s = 0; s < job->signatures->len; s++) {
        const GscSignature *signature = g_ptr_array_index(job->signatures, s);
        gboolean told = signature->unsupported != NULL;
        for (guint i = 0; !told && i < job->plan->launches->len; i++)
            told = g_str_equal(gsc_plan_get_launch(job->plan, i)->kernel, signature->name);
        g_autofree char *message =
            g_strdup_printf(_("Kernel “%s” has no launch, so it is not checked."), signature->name);
        if (!told)
            gsc_problems_add(self->problems, GSC_TONE_NEUTRAL, NULL, message);
    }
}

static void receive_verdict(GscChecker *self, const Post *post)
{
    const Job *job = post->job;
    g_clear_handle_id(&self->slow_timer, g_source_remove);
    self->busy = FALSE;
    g_clear_pointer(&self->target, gsc_target_unref);
    g_clear_pointer(&self->experiment, gsc_experiment_unref);
    if (job->series) {
        g_ptr_array_set_size(self->problems, 0);
        gsc_problems_add_check(self->problems, job->series);
        add_idle_kernels(self, job);
    } else {
        gsc_problems_add_failure(self->problems, job->plan->program, job->error);
    }
    if (job->experiment) {
        self->experiment = gsc_experiment_ref(job->experiment);
        self->target =
            gsc_target_new_for_experiment(job->experiment, job->series ? job->series->first : NULL);
    }
    g_signal_emit_by_name(self, "changed");
}

static void receive_why(GscChecker *self, const Post *post)
{
    gsc_problems_explain(self->problems, post->job->why);
    g_signal_emit_by_name(self, "changed");
}

static void receive_fixes(GscChecker *self, const Post *post)
{
    gsc_problems_add_fixes(self->problems, post->job->fixes);
    g_signal_emit_by_name(self, "changed");
}

static void on_finding(const GscFinding *finding, gpointer job)
{
    send_post(job, receive_finding, gsc_finding_copy(finding));
}

static gboolean prepare(Job *job)
{
    job->signatures = gsc_open_describe(job->plan, job->cancellable, &job->error);
    if (!job->signatures || job->signatures->len == 0)
        return FALSE;
    send_post(job, receive_signatures, NULL);
    gsc_plan_sync(job->plan, job->signatures);
    if (!gsc_guess_plan(job->plan, job->signatures, job->cancellable, &job->error))
        return FALSE;
    send_post(job, receive_guesses, NULL);
    job->experiment = gsc_reference_build(job->plan, GSC_SIMULATOR, job->cancellable, &job->error);
    return job->experiment != NULL;
}

static void find_why(Job *job)
{
    GscRequest request = gsc_request_new(job->experiment, GSC_SIMULATOR);
    request.schedule = (job->series->witness ? job->series->witness : job->series->first)->schedule;
    request.record = GSC_RECORD_ACCESSES;
    request.timeout = WHY_SECONDS;
    g_autoptr(GscTrace) trace = gsc_engine_run(&request, NULL, job->cancellable, NULL);
    job->why = trace ? gsc_why_new(job->experiment, trace) : NULL;
    if (job->why)
        send_post(job, receive_why, NULL);
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    GscRequest request = {0};
    if (prepare(job)) {
        request = gsc_check_request_new(job->experiment);
        request.timeout = CHECK_SECONDS;
        request.sample = TRUE;
        job->series = gsc_check_run(&request, &(GscListener){.finding = on_finding, .data = job},
                                    job->cancellable, &job->error);
    }
    send_post(job, receive_verdict, NULL);
    if (job->series && job->series->verdict.answer == GSC_ANSWER_WRONG)
        find_why(job);
    if (job->series && job->series->first->findings->len > 0) {
        job->fixes = gsc_fixes_find(&request, job->series, GSC_FIXES_SECONDS, job->cancellable);
        send_post(job, receive_fixes, NULL);
    }
    g_task_return_boolean(task, TRUE);
}

static void begin(gpointer data)
{
    GscChecker *self = data;
    self->pause_timer = 0;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);
    g_task_set_task_data(task, g_atomic_rc_box_acquire(self->job), job_unref);
    g_task_run_in_thread(task, work);
}

static void on_slow(gpointer data)
{
    GscChecker *self = data;
    self->slow_timer = 0;
    g_signal_emit_by_name(self, "changed");
}

void gsc_checker_stop(GscChecker *self)
{
    if (self->job)
        g_cancellable_cancel(self->job->cancellable);
}

void gsc_checker_cancel(GscChecker *self)
{
    gsc_checker_stop(self);
    if (self->job)
        self->job->checker = NULL;
    g_clear_pointer(&self->job, job_unref);
    g_clear_handle_id(&self->pause_timer, g_source_remove);
    g_clear_handle_id(&self->slow_timer, g_source_remove);
}

void gsc_checker_queue(GscChecker *self, const GscPlan *plan)
{
    gsc_checker_cancel(self);
    self->job = g_atomic_rc_box_new(Job);
    *self->job = (Job){self, g_cancellable_new(), gsc_plan_copy(plan)};
    self->busy = TRUE;
    /* Those who show the old problems may keep them until there are new ones. */
    g_ptr_array_unref(self->problems);
    self->problems = gsc_problems_new();
    self->pause_timer = g_timeout_add_once(PAUSE_MILLISECONDS, begin, self);
    self->slow_timer = g_timeout_add_once(SLOW_MILLISECONDS, on_slow, self);
}

GPtrArray *gsc_checker_get_signatures(GscChecker *self)
{
    return self->signatures;
}

const GscPlan *gsc_checker_get_guessed(GscChecker *self)
{
    return self->guessed;
}

gboolean gsc_checker_is_busy(GscChecker *self)
{
    return self->busy;
}

GPtrArray *gsc_checker_get_problems(GscChecker *self)
{
    return self->problems;
}

GscTarget *gsc_checker_get_target(GscChecker *self)
{
    return self->target;
}

GscExperiment *gsc_checker_get_experiment(GscChecker *self)
{
    return self->experiment;
}

GscChecker *gsc_checker_new(void)
{
    return g_object_new(GSC_TYPE_CHECKER, NULL);
}

static void gsc_checker_finalize(GObject *object)
{
    GscChecker *self = GSC_CHECKER(object);
    gsc_checker_cancel(self);
    g_ptr_array_unref(self->signatures);
    g_ptr_array_unref(self->problems);
    g_clear_pointer(&self->guessed, gsc_plan_free);
    g_clear_pointer(&self->experiment, gsc_experiment_unref);
    g_clear_pointer(&self->target, gsc_target_unref);
    G_OBJECT_CLASS(gsc_checker_parent_class)->finalize(object);
}

static void gsc_checker_class_init(GscCheckerClass *class)
{
    static const char *const names[] = {"described", "guessed", "changed"};
    G_OBJECT_CLASS(class)->finalize = gsc_checker_finalize;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        g_signal_new(names[i], GSC_TYPE_CHECKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 0);
}

static void gsc_checker_init(GscChecker *self)
{
    self->signatures = g_ptr_array_new();
    self->problems = gsc_problems_new();
}
