/* One ladder being measured on one device, in a thread. Emits "changed" on the main thread as each
 * point arrives, and when it ends. */
#pragma once

#include "analysis/gsc-bench.h"

#define GSC_TYPE_BENCH_RUN (gsc_bench_run_get_type())
G_DECLARE_FINAL_TYPE(GscBenchRun, gsc_bench_run, GSC, BENCH_RUN, GObject)

typedef struct {
    GscBench *bench; /* what has arrived; its points stay where they are */
    gboolean running;
    const GscRung *rung; /* being measured; NULL while the bandwidth is */
    double fraction;
    GError *error; /* G_IO_ERROR_CANCELLED if it was stopped */
} GscBenchRunState;

GscBenchRun *gsc_bench_run_start(GscDevice *device, GscBenchOptions options);
/* Kills its worker and keeps the points. Nothing more is emitted after this call's "changed". */
void gsc_bench_run_stop(GscBenchRun *self);
const GscBenchRunState *gsc_bench_run_get_state(GscBenchRun *self);
