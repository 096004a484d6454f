#include "analysis/gsc-bench.h"

#include "analysis/gsc-series.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_RUNGS 8
/* A sweep leaves out a point whose runs look set to take longer than this each. */
#define SLOW_SECONDS 0.4
/* Quick runs are noisy, so they are repeated more. */
#define QUICK_SECONDS 0.005
#define QUICK_RUNS 15
#define SLOW_RUNS 3
#define QUICK_UPLOAD_BYTES ((gsize)16 << 20)

typedef struct {
    GscBench *bench;
    GscBenchOptions options;
    GscBenchListener listener;
    GCancellable *cancellable;
    guint done, total; /* sizes, over all ladders */
} Sweep;

/* How one rung is getting on. */
typedef struct {
    double seconds;  /* at the last size */
    double forecast; /* for the next */
    gboolean stopped;
} Climb;

GscBenchPoint *gsc_bench_point_copy(const GscBenchPoint *self)
{
    GscBenchPoint *copy = g_memdup2(self, sizeof *self);
    copy->skipped = g_strdup(self->skipped);
    copy->source = g_strdup(self->source);
    return copy;
}

void gsc_bench_point_free(GscBenchPoint *self)
{
    g_free(self->skipped);
    g_free(self->source);
    g_free(self);
}

GscBench *gsc_bench_new(GscDevice *device)
{
    GscBench *self = g_new0(GscBench, 1);
    self->device = gsc_device_ref(device);
    self->points = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_bench_point_free);
    return self;
}

void gsc_bench_free(GscBench *self)
{
    gsc_device_unref(self->device);
    g_ptr_array_unref(self->points);
    g_free(self);
}

double gsc_bench_get_ceiling(const GscBench *self, const GscLadder *ladder)
{
    return self->bandwidth / ladder->bytes_per_work / 1e9;
}

static GscSeries *time_runs(const Sweep *self, GscExperiment *experiment, guint runs,
                            GError **error)
{
    GscRequest request = gsc_request_new(experiment, self->bench->device->engine);
    request.runs = runs;
    request.timeout = self->options.timeout > 0 ? self->options.timeout : GSC_DEFAULT_TIMEOUT;
    return gsc_series_run(&request, NULL, self->cancellable, error);
}

static void report_progress(const Sweep *self, const GscLadder *ladder, const GscRung *rung)
{
    if (self->listener.progress)
        self->listener.progress(ladder, rung, (double)self->done / self->total,
                                self->listener.data);
}

static gboolean measure_bandwidth(const Sweep *self, GError **error)
{
    report_progress(self, NULL, NULL);
    double bytes = 0;
    g_autoptr(GscExperiment) stream = gsc_ladder_build_stream(self->bench->device, &bytes);
    g_autoptr(GscSeries) series = time_runs(self, stream, 2 * SLOW_RUNS, error);
    if (!series)
        return FALSE;
    if (series->wrong_runs > 0)
        return gsc_fail(error, GSC_ERROR_CRASH,
                        _("The device misread its memory while its bandwidth was measured."));
    self->bench->bandwidth = bytes / series->fastest;
    if (self->listener.bandwidth)
        self->listener.bandwidth(self->bench->bandwidth, self->listener.data);
    return TRUE;
}

/* Buffers that a run writes to are filled afresh for the next: off the clock, but not for free. */
static guint choose_runs(const GscExperiment *experiment, double forecast)
{
    gsize upload = 0;
    for (guint i = 0; i < experiment->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, i);
        upload += buffer->access == GSC_BUFFER_READ_ONLY ? 0 : gsc_buffer_get_size(buffer);
    }
    return forecast < QUICK_SECONDS && upload < QUICK_UPLOAD_BYTES ? QUICK_RUNS : SLOW_RUNS;
}

static double find_largest(const GscArray *values)
{
    double largest = DBL_MIN;
    for (gsize i = 0; i < values->length; i++)
        largest = MAX(largest, fabs(gsc_array_get(values, i)));
    return largest;
}

static gboolean measure(const Sweep *self, GscBenchPoint *point, GscWorkload *workload,
                        double forecast, GError **error)
{
    if (forecast > SLOW_SECONDS)
        return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                        _("A run would take more than %.1f s, too long for a sweep."),
                        SLOW_SECONDS);
    g_autoptr(GscExperiment) experiment = point->rung->build(point->rung, workload, error);
    if (!experiment)
        return FALSE;
    guint runs = self->options.runs > 0 ? self->options.runs : choose_runs(experiment, forecast);
    g_autoptr(GscSeries) series = time_runs(self, experiment, runs, error);
    if (!series)
        return FALSE;
    point->source = g_strdup(experiment->source);
    point->launches = experiment->launches->len;
    point->runs = runs;
    point->seconds = series->seconds;
    point->rate = point->ladder->count_work(point->size) / series->seconds / 1e9;
    point->right = series->wrong_runs == 0;
    point->rounding_error =
        series->verdict.rounding / find_largest(gsc_experiment_get_output(experiment, 0)->expected);
    return TRUE;
}

/* Time grows with the work, or faster if it did so last time, as a contended atomic's does. */
static void update_forecast(Climb *climb, const GscBenchPoint *point)
{
    const GscLadder *ladder = point->ladder;
    double growth =
        ladder->count_work(point->size * ladder->factor) / ladder->count_work(point->size);
    if (climb->seconds > 0)
        growth = CLAMP(point->seconds / climb->seconds, growth, growth * growth);
    climb->seconds = point->seconds;
    climb->forecast = point->seconds * growth;
}

static gboolean add_point(Sweep *self, const GscLadder *ladder, const GscRung *rung,
                          GscWorkload *workload, Climb *climb, GError **error)
{
    report_progress(self, ladder, rung);
    g_autoptr(GscBenchPoint) point = g_new(GscBenchPoint, 1);
    *point = (GscBenchPoint){ladder, rung, workload->size};
    g_autoptr(GError) failure = NULL;
    if (measure(self, point, workload, climb->forecast, &failure)) {
        update_forecast(climb, point);
    } else if (g_error_matches(failure, GSC_ERROR, GSC_ERROR_UNSUPPORTED) &&
               !(self->options.rung && self->options.size)) {
        point->skipped = g_strdup(failure->message);
        climb->stopped = TRUE;
    } else {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    if (self->listener.point)
        self->listener.point(point, self->listener.data);
    g_ptr_array_add(self->bench->points, g_steal_pointer(&point));
    return TRUE;
}

/* The size after `size`, or the first after 0; 0 at the end. */
static guint64 get_next_size(const Sweep *self, const GscLadder *ladder, guint64 size)
{
    if (self->options.ladder && self->options.ladder != ladder)
        return 0;
    if (self->options.size > 0)
        return size == 0 ? self->options.size : 0;
    guint64 next = size == 0 ? ladder->first_size : size * ladder->factor;
    guint64 last =
        ladder->limit_sweep ? ladder->limit_sweep(self->bench->device) : ladder->last_size;
    return next <= last ? next : 0;
}

static gboolean climb_ladder(Sweep *self, const GscLadder *ladder, GError **error)
{
    Climb climbs[MAX_RUNGS] = {{0}};
    for (guint64 size = 0; (size = get_next_size(self, ladder, size)) != 0; self->done++) {
        GscWorkload workload = {self->bench->device, size};
        for (guint i = 0; ladder->rungs[i].name; i++) {
            g_assert(i < MAX_RUNGS);
            const GscRung *rung = &ladder->rungs[i];
            if (climbs[i].stopped || (self->options.rung && self->options.rung != rung))
                continue;
            if (!add_point(self, ladder, rung, &workload, &climbs[i], error))
                return FALSE;
        }
    }
    return TRUE;
}

gboolean gsc_bench_run(GscBench *self, GscBenchOptions options, const GscBenchListener *listener,
                       GCancellable *cancellable, GError **error)
{
    g_return_val_if_fail(options.ladder || (!options.rung && options.size == 0), FALSE);
    g_return_val_if_fail(!options.ladder || options.size <= options.ladder->last_size, FALSE);
    if (self->device->engine == GSC_SIMULATOR)
        return gsc_fail(error, GSC_ERROR_NO_DEVICE,
                        _("Measuring speed needs an OpenCL device: the simulator's times say "
                          "nothing about hardware."));
    Sweep sweep = {self, options, listener ? *listener : (GscBenchListener){0}, cancellable};
    for (const GscLadder *ladder = gsc_ladder_list(); ladder->name; ladder++) {
        for (guint64 size = 0; (size = get_next_size(&sweep, ladder, size)) != 0;)
            sweep.total++;
    }
    gboolean ok = self->bandwidth > 0 || measure_bandwidth(&sweep, error);
    for (const GscLadder *ladder = gsc_ladder_list(); ok && ladder->name; ladder++)
        ok = climb_ladder(&sweep, ladder, error);
    return ok;
}
