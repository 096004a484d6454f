#include "app/widgets/step/gsc-stepper.h"

#include "analysis/gsc-search.h"
#include "app/widgets/step/gsc-replay.h"
#include "base/gsc-error.h"
#include "formats/gsc-schedule-file.h"

#include <glib/gi18n.h>

struct _GscStepper {
    GObject parent_instance;
    GscTarget *target;
    GscMoveList script;
    guint position;
    guint n_steps;    /* when left to the schedule; 0 until that is measured */
    gboolean started; /* the moment is of this list of moves */
    GscStepState *moment;
    guint moment_position;
    GError *error;
    char *remark;
    GCancellable *replaying, *measuring, *searching; /* NULL when not */
    gboolean outdated; /* the replay under way is not of the position */
};

G_DEFINE_FINAL_TYPE(GscStepper, gsc_stepper, G_TYPE_OBJECT)

static guint changed_signal, message_signal;

/* A thread's own copy of what it needs. The stepper cancels a job that it no longer waits for, so
 * the jobs hold no reference to it. */
typedef struct {
    GscTarget *target;
    GscExperiment *experiment;
    GscMoveList script;
    guint n_asked, n_steps;
    GscStepState *moment;
    GscSearch search;
    GError *error;
} Job;

static void job_free(gpointer data)
{
    Job *job = data;
    gsc_target_unref(job->target);
    g_clear_pointer(&job->experiment, gsc_experiment_unref);
    g_clear_pointer(&job->moment, gsc_step_state_unref);
    gsc_move_list_clear(&job->script);
    g_clear_error(&job->error);
    g_free(job);
}

static GCancellable *start_job(GscStepper *self, GTaskThreadFunc work, GAsyncReadyCallback done)
{
    Job *job = g_new(Job, 1);
    *job = (Job){gsc_target_ref(self->target),
                 self->moment ? gsc_experiment_ref(self->moment->experiment) : NULL,
                 gsc_move_list_copy(&self->script, self->position), self->position};
    GCancellable *cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, done, self);
    g_task_set_task_data(task, job, job_free);
    g_task_run_in_thread(task, work);
    return cancellable;
}

/* NULL if it was cancelled. */
static Job *finish_job(GAsyncResult *result)
{
    GTask *task = G_TASK(result);
    return g_task_propagate_boolean(task, NULL) ? g_task_get_task_data(task) : NULL;
}

static void cancel(GCancellable **cancellable)
{
    g_cancellable_cancel(*cancellable);
    g_clear_object(cancellable);
}

static void replay_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    g_autoptr(GscTrace) trace = NULL;
    if (!job->experiment)
        job->experiment = gsc_target_build(job->target, simulator, cancellable, &job->error);
    if (job->experiment)
        trace = gsc_replay(job->experiment, &job->script, cancellable, &job->error);
    if (trace)
        job->moment = gsc_step_state_new(job->experiment, trace);
    g_task_return_boolean(task, TRUE);
}

static void measure_in_thread(GTask *task, gpointer source, gpointer data,
                              GCancellable *cancellable)
{
    Job *job = data;
    gsc_replay_measure(job->experiment, job->script.schedule, &job->n_steps, cancellable, NULL);
    g_task_return_boolean(task, TRUE);
}

static void on_measured(GObject *source, GAsyncResult *result, gpointer data)
{
    const Job *job = finish_job(result);
    if (!job)
        return;
    GscStepper *self = data;
    g_clear_object(&self->measuring);
    self->n_steps = job->n_steps;
    g_signal_emit(self, changed_signal, 0);
}

static void replay(GscStepper *self);

static void set_remark(GscStepper *self, char *remark)
{
    g_free(self->remark);
    self->remark = remark;
}

static void take_moment(GscStepper *self, Job *job)
{
    guint taken = (guint)MIN(job->moment->snapshot->moves_made, job->n_asked);
    g_clear_pointer(&self->moment, gsc_step_state_unref);
    self->moment = g_steal_pointer(&job->moment);
    self->moment_position = taken;
    if (!self->started)
        self->measuring = start_job(self, measure_in_thread, on_measured);
    self->started = TRUE;
    if (self->outdated || taken == job->n_asked)
        return;
    self->position = taken;
    gsc_move_list_resize(&self->script, taken);
    if (!gsc_step_state_is_over(self->moment))
        set_remark(self,
                   g_strdup(_("This schedule runs one group at a time, and that group is waiting. "
                              "Start another group by hand.")));
}

/* A move that fails is taken back, so that the moves before it are not lost. */
static void take_error(GscStepper *self, Job *job)
{
    if (self->started) {
        self->position = MIN(self->moment_position, gsc_stepper_count_moves(self));
        g_signal_emit(self, message_signal, 0, job->error->message);
        return;
    }
    g_clear_pointer(&self->moment, gsc_step_state_unref);
    self->error = g_steal_pointer(&job->error);
    self->outdated = FALSE;
}

static void on_replayed(GObject *source, GAsyncResult *result, gpointer data)
{
    Job *job = finish_job(result);
    if (!job)
        return;
    GscStepper *self = data;
    g_clear_object(&self->replaying);
    if (job->moment)
        take_moment(self, job);
    else
        take_error(self, job);
    if (self->outdated)
        replay(self);
    else
        g_signal_emit(self, changed_signal, 0);
}

static void replay(GscStepper *self)
{
    self->outdated = self->replaying != NULL;
    if (!self->replaying)
        self->replaying = start_job(self, replay_in_thread, on_replayed);
    g_signal_emit(self, changed_signal, 0);
}

/* Takes over both. */
static void restart(GscStepper *self, GscMoveList script, guint position, char *remark)
{
    cancel(&self->replaying);
    cancel(&self->measuring);
    cancel(&self->searching);
    gsc_move_list_clear(&self->script);
    g_clear_error(&self->error);
    set_remark(self, remark);
    self->script = script;
    self->position = position;
    self->moment_position = self->n_steps = 0;
    self->started = FALSE;
    replay(self);
}

void gsc_stepper_start_with(GscStepper *self, GscTarget *target, GscSchedule schedule,
                            GArray *moves, guint position)
{
    GscMoveList script = gsc_move_list_new(schedule);
    for (guint i = 0; moves && i < moves->len; i++)
        gsc_move_list_append(&script, g_array_index(moves, GscMove, i));
    g_autoptr(GscTarget) old = self->target;
    self->target = gsc_target_ref(target);
    if (target != old)
        g_clear_pointer(&self->moment, gsc_step_state_unref);
    restart(self, script, (guint)MIN(position, gsc_move_list_count(&script)), NULL);
}

void gsc_stepper_start(GscStepper *self, GscTarget *target, GscSchedule schedule)
{
    gsc_stepper_start_with(self, target, schedule, NULL, 0);
}

GscTarget *gsc_stepper_get_target(GscStepper *self)
{
    return self->target;
}

GscSchedule gsc_stepper_get_schedule(GscStepper *self)
{
    return self->script.schedule;
}

GscStepState *gsc_stepper_get_step_state(GscStepper *self)
{
    return self->moment;
}

const GError *gsc_stepper_get_error(GscStepper *self)
{
    return self->error;
}

gboolean gsc_stepper_is_busy(GscStepper *self)
{
    return self->replaying || self->searching;
}

GArray *gsc_stepper_copy_moves(GscStepper *self)
{
    return gsc_move_list_copy(&self->script, self->position).moves;
}

GscTrace *gsc_stepper_get_finished_trace(GscStepper *self)
{
    return !self->replaying && self->moment && gsc_step_state_is_over(self->moment)
               ? self->moment->trace
               : NULL;
}

static void move_to(GscStepper *self, guint position)
{
    if (position > gsc_stepper_count_moves(self))
        gsc_move_list_resize(&self->script, position);
    self->position = position;
    set_remark(self, NULL);
    replay(self);
}

void gsc_stepper_move(GscStepper *self, GscMove pick)
{
    if (!self->moment || self->position == GSC_MAX_MOVES)
        return;
    const char *obstacle =
        self->replaying ? NULL : gsc_step_state_find_obstacle(self->moment, pick);
    if (obstacle) {
        set_remark(self, g_strdup(obstacle));
        g_signal_emit(self, changed_signal, 0);
        return;
    }
    gsc_move_list_resize(&self->script, self->position);
    gsc_move_list_append(&self->script, pick);
    move_to(self, self->position + 1);
}

void gsc_stepper_seek(GscStepper *self, gint64 position)
{
    guint last = gsc_stepper_get_finished_trace(self) ? self->position : GSC_MAX_MOVES;
    position = CLAMP(position, 0, last);
    if (self->moment && position != self->position)
        move_to(self, (guint)position);
}

guint gsc_stepper_get_position(GscStepper *self)
{
    return self->position;
}

guint gsc_stepper_count_moves(GscStepper *self)
{
    return (guint)gsc_move_list_count(&self->script);
}

guint gsc_stepper_get_horizon(GscStepper *self)
{
    if (!self->moment || gsc_step_state_is_over(self->moment))
        return self->moment_position;
    const GArray *moves = self->script.moves;
    guint known = gsc_stepper_count_moves(self);
    if (known > self->position &&
        g_array_index(moves, GscMove, moves->len - 1).kind != GSC_MOVE_SCHEDULE)
        return known;
    /* Past what was measured, it keeps ahead of the position. */
    gint64 steps = (gint64)self->moment->snapshot->steps, left = self->n_steps - steps;
    return (guint)MIN(self->moment_position + (left > 0 ? left : steps / 4 + 1), GSC_MAX_MOVES);
}

static void search_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    gsc_search_failing(job->experiment, job->script.schedule.units, &job->search, cancellable,
                       &job->error);
    g_task_return_boolean(task, TRUE);
}

static void on_searched(GObject *source, GAsyncResult *result, gpointer data)
{
    Job *job = finish_job(result);
    if (!job)
        return;
    GscStepper *self = data;
    GscSchedule schedule = job->search.schedule;
    g_clear_object(&self->searching);
    /* These two fail by keeping to one unit, so no other is offered. */
    if (schedule.kind == GSC_SCHEDULE_IN_ORDER || schedule.kind == GSC_SCHEDULE_REVERSE)
        schedule.units = 1;
    if (!job->error && job->search.found &&
        gsc_replay_check_size(job->experiment, schedule, &job->error)) {
        restart(self, gsc_move_list_new(schedule), 0, gsc_search_describe(&job->search));
        return;
    }
    set_remark(self,
               job->error ? g_strdup(job->error->message) : gsc_search_describe(&job->search));
    g_signal_emit(self, changed_signal, 0);
}

void gsc_stepper_search(GscStepper *self)
{
    if (!self->moment || self->searching)
        return;
    self->searching = start_job(self, search_in_thread, on_searched);
    g_signal_emit(self, changed_signal, 0);
}

gboolean gsc_stepper_is_searching(GscStepper *self)
{
    return self->searching != NULL;
}

void gsc_stepper_stop(GscStepper *self)
{
    cancel(&self->searching);
    if (self->started && self->replaying) {
        cancel(&self->replaying);
        self->outdated = FALSE;
        self->position = MIN(self->moment_position, gsc_stepper_count_moves(self));
    }
    g_signal_emit(self, changed_signal, 0);
}

const char *gsc_stepper_get_remark(GscStepper *self)
{
    return self->remark;
}

gboolean gsc_stepper_check_step_state(GscStepper *self, GError **error)
{
    return self->moment || gsc_fail(error, GSC_ERROR_INPUT, _("There is no run to step through."));
}

gboolean gsc_stepper_save(GscStepper *self, const char *path, GError **error)
{
    return gsc_stepper_check_step_state(self, error) &&
           gsc_schedule_file_save(&self->script, self->moment->experiment, path, error);
}

gboolean gsc_stepper_open(GscStepper *self, const char *path, GError **error)
{
    g_auto(GscMoveList) script = {0};
    if (!gsc_stepper_check_step_state(self, error) ||
        !gsc_schedule_file_load(&script, self->moment->experiment, path, error) ||
        !gsc_replay_check_size(self->moment->experiment, script.schedule, error))
        return FALSE;
    g_autofree char *name = g_filename_display_basename(path);
    guint count = (guint)gsc_move_list_count(&script);
    restart(self, (GscMoveList){script.schedule, g_steal_pointer(&script.moves)}, 0,
            g_strdup_printf(ngettext("Opened “%s”, with %u move to replay.",
                                     "Opened “%s”, with %u moves to replay.", count),
                            name, count));
    return TRUE;
}

GscStepper *gsc_stepper_new(void)
{
    return g_object_new(GSC_TYPE_STEPPER, NULL);
}

static void gsc_stepper_finalize(GObject *object)
{
    GscStepper *self = GSC_STEPPER(object);
    cancel(&self->replaying);
    cancel(&self->measuring);
    cancel(&self->searching);
    g_clear_pointer(&self->target, gsc_target_unref);
    g_clear_pointer(&self->moment, gsc_step_state_unref);
    gsc_move_list_clear(&self->script);
    g_clear_error(&self->error);
    g_free(self->remark);
    G_OBJECT_CLASS(gsc_stepper_parent_class)->finalize(object);
}

static void gsc_stepper_class_init(GscStepperClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_stepper_finalize;
    changed_signal = g_signal_new("changed", GSC_TYPE_STEPPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    message_signal = g_signal_new("message", GSC_TYPE_STEPPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void gsc_stepper_init(GscStepper *self)
{
    self->script = gsc_move_list_new(GSC_SCHEDULE_DEFAULT);
}
