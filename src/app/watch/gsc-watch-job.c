#include "app/watch/gsc-watch-job.h"

#include "analysis/watch/gsc-watched-program.h"
#include "app/widgets/gsc-post.h"
#include "formats/gsc-capture-file.h"

struct _GscWatchJob {
    GObject parent_instance;
    GscWatchJobState state; /* the main thread's */
    /* Constant, so the thread may read them. */
    GStrv argv;
    char *path; /* the program's folder; or, with no `argv`, the capture */
    GCancellable *stop_program, *stop_checking;
};

G_DEFINE_FINAL_TYPE(GscWatchJob, gsc_watch_job, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
    GscWatchJob *job;
    GscWatchJobState state;
} News;

static void deliver(gpointer data)
{
    g_autofree News *news = data;
    g_autoptr(GscWatchJob) self = news->job;
    self->state = news->state;
    g_signal_emit(self, changed_signal, 0);
}

static void publish(GscWatchJob *self, GscWatchJobState state)
{
    gsc_post(deliver, g_memdup2(&(News){g_object_ref(self), state}, sizeof(News)));
}

static void on_progress(double fraction, gpointer self)
{
    publish(self, (GscWatchJobState){TRUE, fraction});
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GscWatchJob *self = source;
    GscWatchJobState last = {0};
    GscWatchedProgram program = {(const char *const *)self->argv, .folder = self->path,
                                 .takes_stdout = TRUE, .takes_terminal = TRUE};
    g_autoptr(GscCapture) capture =
        self->argv ? gsc_watched_program_run(&program, self->stop_program, &last.error)
                   : gsc_capture_file_open(self->path, &last.error);
    last.output = program.output;
    if (capture) {
        on_progress(0, self);
        last.watch = gsc_watch_new(
            capture, &(GscWatchOptions){GSC_WATCH_SECONDS, on_progress, self}, self->stop_checking);
    }
    publish(self, last);
    g_task_return_boolean(task, TRUE);
}

static GscWatchJob *start(const char *const *argv, const char *path)
{
    GscWatchJob *self = g_object_new(GSC_TYPE_WATCH_JOB, NULL);
    self->argv = g_strdupv((GStrv)argv);
    self->path = g_strdup(path);
    g_autoptr(GTask) task = g_task_new(self, NULL, NULL, NULL);
    g_task_run_in_thread(task, work);
    return self;
}

GscWatchJob *gsc_watch_job_run(const char *const *argv, const char *folder)
{
    return start(argv, folder);
}

GscWatchJob *gsc_watch_job_open(const char *path)
{
    return start(NULL, path);
}

const GscWatchJobState *gsc_watch_job_get_state(GscWatchJob *self)
{
    return &self->state;
}

void gsc_watch_job_stop(GscWatchJob *self)
{
    g_cancellable_cancel(self->state.checking ? self->stop_checking : self->stop_program);
}

void gsc_watch_job_abandon(GscWatchJob *self)
{
    g_cancellable_cancel(self->stop_checking);
    g_cancellable_cancel(self->stop_program);
}

static void gsc_watch_job_finalize(GObject *object)
{
    GscWatchJob *self = GSC_WATCH_JOB(object);
    g_clear_pointer(&self->state.watch, gsc_watch_free);
    g_clear_error(&self->state.error);
    g_free(self->state.output);
    g_strfreev(self->argv);
    g_free(self->path);
    g_object_unref(self->stop_program);
    g_object_unref(self->stop_checking);
    G_OBJECT_CLASS(gsc_watch_job_parent_class)->finalize(object);
}

static void gsc_watch_job_class_init(GscWatchJobClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_watch_job_finalize;
    changed_signal = g_signal_new("changed", GSC_TYPE_WATCH_JOB, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void gsc_watch_job_init(GscWatchJob *self)
{
    self->stop_program = g_cancellable_new();
    self->stop_checking = g_cancellable_new();
}
