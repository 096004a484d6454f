/* Timing the ladders on a device. Each point is the median of several plain runs on seeded data,
 * from the first launch to the result read, with every run's result verified. */
#pragma once

#include "analysis/gsc-ladder.h"
#include "engine/gsc-engine.h"

/* Constant; it owns only `source` and `skipped`. */
typedef struct {
    const GscLadder *ladder;
    const GscRung *rung;
    guint64 size;
    char *skipped; /* why the rung stops before this size; if set, all that follows is zero */
    char *source;
    guint launches, runs;
    double seconds;
    double rate;           /* in the ladder's unit */
    gboolean right;        /* in every run */
    double rounding_error; /* the largest, as a fraction of the largest expected value */
} GscBenchPoint;

GscBenchPoint *gsc_bench_point_copy(const GscBenchPoint *self);
void gsc_bench_point_free(GscBenchPoint *self);

typedef struct {
    GscDevice *device;
    double bandwidth;  /* of the device's memory, in bytes a second; 0 until it is measured */
    GPtrArray *points; /* GscBenchPoint; each rung's are by rising size */
} GscBench;

/* All zeros sweeps everything. A sweep drops a rung once its runs get slow. */
typedef struct {
    const GscLadder *ladder;
    const GscRung *rung; /* of that ladder */
    guint64 size;        /* this one only, up to the ladder's last; needs a ladder */
    guint runs;
    double timeout; /* for each run */
} GscBenchOptions;

/* Called on the caller's thread. Any member may be NULL. */
typedef struct {
    /* Before each point; `ladder` and `rung` are NULL while the bandwidth is being measured. */
    void (*progress)(const GscLadder *ladder, const GscRung *rung, double fraction, gpointer data);
    void (*bandwidth)(double bytes_a_second, gpointer data);
    void (*point)(const GscBenchPoint *point, gpointer data); /* lends it */
    gpointer data;
} GscBenchListener;

GscBench *gsc_bench_new(GscDevice *device);
void gsc_bench_free(GscBench *self);

/* Blocks. Measures the bandwidth, unless it is known, and adds points. What it has added stays if
 * it fails or is cancelled. It refuses the simulator, whose times say nothing about hardware. */
gboolean gsc_bench_run(GscBench *self, GscBenchOptions options, const GscBenchListener *listener,
                       GCancellable *cancellable, GError **error);

/* The bandwidth in the ladder's unit. */
double gsc_bench_get_ceiling(const GscBench *self, const GscLadder *ladder);

char *gsc_bench_to_text(const GscBench *self);
char *gsc_bench_to_json(const GscBench *self);
char *gsc_bench_to_csv(const GscBench *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscBenchPoint, gsc_bench_point_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscBench, gsc_bench_free)
