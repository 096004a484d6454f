/* One ladder being measured on one device, in a thread. Emits "changed" on the main thread as each
 * point arrives, and when it ends. */
#pragma once

#include "lab/gsc-bench.h"

#define GSC_TYPE_SWEEP (gsc_sweep_get_type())
G_DECLARE_FINAL_TYPE(GscSweep, gsc_sweep, GSC, SWEEP, GObject)

typedef struct {
    GscBench *bench; /* what has arrived; its points stay where they are */
    gboolean running;
    const GscRung *rung; /* being measured; NULL while the bandwidth is */
    double fraction;
    GError *error; /* G_IO_ERROR_CANCELLED if it was stopped */
} GscSweepState;

GscSweep *gsc_sweep_start(GscDevice *device, GscBenchOptions options);
/* Kills its worker and keeps the points. Nothing more is emitted after this call's "changed". */
void gsc_sweep_stop(GscSweep *self);
const GscSweepState *gsc_sweep_get_state(GscSweep *self);
