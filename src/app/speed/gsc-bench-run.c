#include "app/speed/gsc-bench-run.h"

#include "app/widgets/gsc-post.h"

struct _GscBenchRun {
    GObject parent_instance;
    GscBenchRunState state; /* the main thread's */
    /* Constant, so the thread may read them. */
    GscDevice *device;
    GscBenchOptions options;
    GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE(GscBenchRun, gsc_bench_run, G_TYPE_OBJECT)

static guint changed_signal;

/* From the thread: a point, or the bandwidth, or else progress. */
typedef struct {
    GscBenchRun *sweep;
    GscBenchPoint *point;
    double bandwidth;
    const GscRung *rung;
    double fraction;
} News;

static void deliver(gpointer data)
{
    g_autofree News *news = data;
    g_autoptr(GscBenchRun) self = news->sweep;
    g_autoptr(GscBenchPoint) point = news->point;
    if (!self->state.running)
        return;
    if (point) {
        g_ptr_array_add(self->state.bench->points, g_steal_pointer(&point));
    } else if (news->bandwidth > 0) {
        self->state.bench->bandwidth = news->bandwidth;
    } else {
        self->state.rung = news->rung;
        self->state.fraction = news->fraction;
    }
    g_signal_emit(self, changed_signal, 0);
}

static void publish(News news)
{
    g_object_ref(news.sweep);
    gsc_post(deliver, g_memdup2(&news, sizeof news));
}

static void on_progress(const GscLadder *ladder, const GscRung *rung, double fraction,
                        gpointer self)
{
    publish((News){self, .rung = rung, .fraction = fraction});
}

static void on_bandwidth(double bandwidth, gpointer self)
{
    publish((News){self, .bandwidth = bandwidth});
}

static void on_point(const GscBenchPoint *point, gpointer self)
{
    publish((News){self, gsc_bench_point_copy(point)});
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GscBenchRun *self = source;
    g_autoptr(GscBench) bench = gsc_bench_new(self->device);
    GscBenchListener listener = {on_progress, on_bandwidth, on_point, self};
    GError *error = NULL;
    if (gsc_bench_run(bench, self->options, &listener, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_done(GObject *source, GAsyncResult *result, gpointer data)
{
    GscBenchRun *self = GSC_BENCH_RUN(source);
    if (!self->state.running)
        return;
    g_task_propagate_boolean(G_TASK(result), &self->state.error);
    self->state.running = FALSE;
    g_signal_emit(self, changed_signal, 0);
}

GscBenchRun *gsc_bench_run_start(GscDevice *device, GscBenchOptions options)
{
    GscBenchRun *self = g_object_new(GSC_TYPE_BENCH_RUN, NULL);
    self->state = (GscBenchRunState){gsc_bench_new(device), TRUE};
    self->device = self->state.bench->device;
    self->options = options;
    self->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_done, NULL);
    g_task_run_in_thread(task, work);
    return self;
}

void gsc_bench_run_stop(GscBenchRun *self)
{
    if (!self->state.running)
        return;
    self->state.running = FALSE;
    g_cancellable_cancel(self->cancellable);
    g_cancellable_set_error_if_cancelled(self->cancellable, &self->state.error);
    g_signal_emit(self, changed_signal, 0);
}

const GscBenchRunState *gsc_bench_run_get_state(GscBenchRun *self)
{
    return &self->state;
}

static void gsc_bench_run_finalize(GObject *object)
{
    GscBenchRun *self = GSC_BENCH_RUN(object);
    gsc_bench_free(self->state.bench);
    g_clear_error(&self->state.error);
    g_object_unref(self->cancellable);
    G_OBJECT_CLASS(gsc_bench_run_parent_class)->finalize(object);
}

static void gsc_bench_run_class_init(GscBenchRunClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_bench_run_finalize;
    changed_signal = g_signal_new("changed", GSC_TYPE_BENCH_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void gsc_bench_run_init(GscBenchRun *self)
{
}
