/* The runs of one request.
 *
 * A plain run enqueues all its launches and then reads the outputs; its time is the wall time
 * between the two. A run with passes waits after each launch and reads the buffers, off the clock.
 *
 * Drivers finish compiling a kernel at its first launch, and PoCL again for each shape of launch.
 * Such a launch is waited for, and the time that it spent before starting is taken off the clock.
 */
#include "workers/device/gsc-job.h"

#include "engine/gsc-serve.h"
#include "model/gsc-trace-builder.h"
#include "workers/device/gsc-prelude.h"
#include "workers/device/gsc-printed.h"
#include "workers/device/gsc-queue.h"
#include "workers/device/gsc-survey.h"

#include <glib/gi18n.h>
#include <time.h>

/* All of a run's delays together, which two cores share, and the most that one may take. */
#define WIDEN_SECONDS 0.1
#define LONGEST_DELAY 0.02

#define LOG_FRONT_BYTES ((GSC_LOG_HEADER + GSC_LOG_LOCKS) * sizeof(cl_uint))

#define PROGRESS_SECONDS 0.1
/* A plain run looks at its progress no more often than once in so many work-items. */
#define PROGRESS_ITEMS ((guint64)1 << 20)
/* PoCL compiles apart for ranges of this width or more. */
#define WIDE_RANGE 65535

typedef struct {
    GscClDevice *target;
    const GscRequest *request;
    gboolean logged;
    GscDeviceMemory *memory;
    GscQueue *queue;
    gboolean cannot_widen;
    cl_mem log; /* these two are for a wired queue */
    cl_uint delay;
    guint64 n_items;  /* in all launches */
    double reported;  /* when progress was last sent */
    double compiling; /* seconds that launches have spent waiting for the compiler */
} Job;

static void job_clear(Job *self)
{
    clFinish(self->target->queue);
    g_clear_pointer(&self->memory, gsc_device_memory_free);
    g_clear_pointer(&self->log, clReleaseMemObject);
    g_free(self->queue);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

/* Finer than GLib's clock: a small launch takes a few microseconds. */
static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void report_progress(Job *self, guint64 items_done)
{
    if (now() - self->reported < PROGRESS_SECONDS)
        return;
    self->reported = now();
    gsc_serve_send_progress(GSC_STAGE_RUNNING, (double)items_done / (double)self->n_items);
}

static gboolean is_first_of_its_shape(const GscCommand *step)
{
    const gsize *global = step->launch->global, *offset = step->launch->offset;
    return g_hash_table_add(
        step->kernel->shapes,
        g_strdup_printf("%zu %zu %zu %d %d", step->local[0], step->local[1], step->local[2],
                        (offset[0] | offset[1] | offset[2]) != 0,
                        MAX(global[0], MAX(global[1], global[2])) >= WIDE_RANGE));
}

static gboolean set_wired_args(Job *self, const GscCommand *step, GError **error)
{
    cl_kernel kernel = step->kernel->handle;
    cl_uint first = step->launch->args->len,
            room = self->logged && self->delay != GSC_COUNT_DELAYS ? GSC_LOG_ENTRIES : 0;
    return GSC_CL(error, clSetKernelArg, kernel, first, sizeof self->log, &self->log) &&
           GSC_CL(error, clSetKernelArg, kernel, first + 1, sizeof room, &room) &&
           GSC_CL(error, clSetKernelArg, kernel, first + 2, sizeof self->delay, &self->delay);
}

static gboolean enqueue(Job *self, const GscCommand *step, GError **error)
{
    gboolean cold = is_first_of_its_shape(step);
    g_auto(cl_event) event = NULL;
    if (!gsc_step_set_args(step, self->memory, error) ||
        (self->queue->wired && !set_wired_args(self, step, error)) ||
        (cold && !GSC_CL(error, clFinish, self->target->queue)))
        return FALSE;
    double start = cold ? now() : 0;
    if (!gsc_step_enqueue(step, self->target, cold ? &event : NULL, error))
        return FALSE;
    if (!cold)
        return TRUE;
    if (!GSC_CL(error, clFinish, self->target->timed_queue))
        return FALSE;
    double running = gsc_cl_measure(event, CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END);
    if (running > 0)
        self->compiling += MAX(now() - start - running, 0);
    return TRUE;
}

/* Progress comes from markers in the queue. The host waits for one only after it has enqueued the
 * launches up to the next, so the device never stands idle. */
static gboolean launch_all(Job *self, GError **error)
{
    g_auto(cl_event) marker = NULL;
    guint64 enqueued = 0, marked = 0;
    for (guint i = 0; i < self->queue->n_steps; i++) {
        if (!enqueue(self, &self->queue->steps[i], error))
            return FALSE;
        enqueued += gsc_launch_count_items(self->queue->steps[i].launch);
        if (enqueued - marked < MAX(PROGRESS_ITEMS, self->n_items / 1000) ||
            i + 1 == self->queue->n_steps)
            continue;
        g_auto(cl_event) earlier = g_steal_pointer(&marker);
        if (!GSC_CL(error, clEnqueueMarkerWithWaitList, self->target->queue, 0, NULL, &marker) ||
            !GSC_CL(error, clFlush, self->target->queue) ||
            (earlier && !GSC_CL(error, clWaitForEvents, 1, &earlier)))
            return FALSE;
        report_progress(self, marked);
        marked = enqueued;
    }
    /* Otherwise reading the outputs is the wait, which saves a round trip. */
    return self->request->experiment->outputs->len > 0 ||
           GSC_CL(error, clFinish, self->target->queue);
}

static gboolean read_log(Job *self, gsize offset, gsize size, void *out, GError **error)
{
    return size == 0 || GSC_CL(error, clEnqueueReadBuffer, self->target->queue, self->log, CL_TRUE,
                               offset, size, out, 0, NULL, NULL);
}

static gboolean launch_each(Job *self, GscTraceBuilder *builder, GscTrace *trace, GError **error)
{
    guint64 done = 0;
    for (guint i = 0; i < self->queue->n_steps; i++) {
        const GscCommand *step = &self->queue->steps[i];
        double start = now();
        if (!enqueue(self, step, error) || !GSC_CL(error, clFinish, self->target->queue))
            return FALSE;
        double seconds = now() - start - self->compiling;
        self->compiling = 0;
        gsc_trace_builder_add_pass(builder, step->local, seconds);
        trace->seconds += seconds;
        done += gsc_launch_count_items(step->launch);
        report_progress(self, done);
    }
    return TRUE;
}

static gboolean send_log(Job *self, GError **error)
{
    cl_uint header[GSC_LOG_HEADER];
    if (!read_log(self, 0, sizeof header, header, error))
        return FALSE;
    guint unused = MIN(header[GSC_LOG_UNUSED], GSC_LOG_ENTRIES);
    guint count = MIN(header[GSC_LOG_NEXT], GSC_LOG_ENTRIES - unused);
    g_auto(GscLog) log = {g_array_new(FALSE, FALSE, sizeof(GscLogEntry)),
                          unused > 0                 ? GSC_LOG_JAMMED
                          : count == GSC_LOG_ENTRIES ? GSC_LOG_FULL
                                                     : GSC_LOG_WHOLE};
    g_array_set_size(log.entries, count);
    if (!read_log(self, LOG_FRONT_BYTES, count * sizeof(GscLogEntry), log.entries->data, error))
        return FALSE;
    gsc_serve_send_log(&log);
    return TRUE;
}

static gboolean run_once(Job *self, GscRecord record, GError **error)
{
    const GscExperiment *experiment = self->request->experiment;
    if (!gsc_device_memory_fill(self->memory, error))
        return FALSE;
    g_autoptr(GscTrace) trace = gsc_trace_new(self->target->device->name);
    trace->widened = self->delay > 0;
    if (self->queue->fell_back && experiment->fallback_note)
        gsc_trace_add_note(trace, "%s", experiment->fallback_note);
    if (self->cannot_widen)
        gsc_trace_add_note(trace, _("The device ran this kernel without its delays."));
    g_autoptr(GscTraceBuilder) builder =
        gsc_trace_builder_new(experiment, trace, gsc_device_memory_read, self->memory);
    gsc_printed_collect(NULL);
    report_progress(self, 0);

    self->compiling = 0;
    if (record > GSC_RECORD_RESULT && !launch_each(self, builder, trace, error))
        return FALSE;
    double start = now();
    if (record == GSC_RECORD_RESULT && !launch_all(self, error))
        return FALSE;
    gsc_trace_builder_read_outputs(builder);
    trace->seconds += now() - start - self->compiling;

    if (!GSC_CL(error, clFinish, self->target->queue) ||
        !gsc_device_memory_check(self->memory, error) || (self->logged && !send_log(self, error)))
        return FALSE;
    gsc_printed_collect(trace);
    gsc_serve_send_trace(trace);
    return TRUE;
}

/* A first run counts the delays instead of making them, so that they can share the time. */
static gboolean choose_delay(Job *self, GError **error)
{
    cl_uint count = 0;
    self->delay = GSC_COUNT_DELAYS;
    if (!gsc_device_memory_fill(self->memory, error) || !launch_all(self, error) ||
        !read_log(self, GSC_LOG_DELAYS * sizeof count, sizeof count, &count, error))
        return FALSE;
    self->delay = 0;
    return count == 0 ||
           gsc_survey_count_turns(self->target, MIN(WIDEN_SECONDS / count, LONGEST_DELAY),
                                  &self->delay, error);
}

static gboolean create_log(Job *self, GError **error)
{
    gsize room = self->logged ? GSC_LOG_ENTRIES * sizeof(GscLogEntry) : 0;
    g_autofree void *zeros = g_malloc0(LOG_FRONT_BYTES);
    cl_int status = CL_SUCCESS;
    self->log = clCreateBuffer(self->target->context, CL_MEM_READ_WRITE, LOG_FRONT_BYTES + room,
                               NULL, &status);
    return gsc_cl_check(status, "clCreateBuffer", error) &&
           GSC_CL(error, clEnqueueWriteBuffer, self->target->queue, self->log, CL_TRUE, 0,
                  LOG_FRONT_BYTES, zeros, 0, NULL, NULL);
}

/* Wiring can fail on a source that a user has edited. The plain build then either names the real
 * mistake, or runs without delays. */
static gboolean prepare(Job *self, GError **error)
{
    const GscExperiment *experiment = self->request->experiment;
    gboolean widens = self->request->widen && experiment->instrumented;
    if (self->logged || widens)
        self->queue = gsc_queue_new(self->target, experiment, self->memory, TRUE,
                                    self->logged ? error : NULL);
    if (self->queue)
        return create_log(self, error) && (!widens || choose_delay(self, error));
    self->cannot_widen = widens;
    if (!self->logged)
        self->queue = gsc_queue_new(self->target, experiment, self->memory, FALSE, error);
    return self->queue != NULL;
}

gboolean gsc_job_run(GscClDevice *target, const GscRequest *request, gboolean logged,
                     GError **error)
{
    const GscExperiment *experiment = request->experiment;
    g_auto(Job) self = {target, request, logged, gsc_device_memory_new(target, experiment, error)};
    for (guint i = 0; i < experiment->launches->len; i++)
        self.n_items += gsc_launch_count_items(gsc_experiment_get_launch(experiment, i));
    gboolean ok = self.memory && prepare(&self, error);
    for (guint i = 0; ok && i < request->runs; i++)
        ok = run_once(&self, i == 0 ? request->record : GSC_RECORD_RESULT, error);
    return ok;
}
