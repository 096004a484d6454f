/* Any target's measured time, beside what the cost model counts for it. */
#pragma once

#include "analysis/gsc-series.h"
#include "analysis/gsc-target.h"

#define GSC_BENCH_KERNEL_RUNS 15

typedef struct {
    char *title;
    GscExperiment *experiment;
    GscTrace *checked; /* with its costs, unless `no_model` says why not; or NULL */
    char *no_model;
    GscLineCost total; /* of all lines */
    GscSeries *timed;  /* plain runs; NULL if `not_timed` says why not */
    char *not_timed;
} GscBenchKernel;

/* Blocks. A kernel that may hang, or that writes outside its buffers, is not sent to the device.
 * `timeout` is for each run. It fails only if the target cannot be built, or it is cancelled. */
GscBenchKernel *gsc_bench_kernel_new(const GscTarget *target, const GscDevice *device, guint runs,
                                     double timeout, GCancellable *cancellable, GError **error);
void gsc_bench_kernel_free(GscBenchKernel *self);

guint64 gsc_bench_kernel_count_sectors(const GscBenchKernel *self);
guint64 gsc_bench_kernel_count_rounds(const GscBenchKernel *self);
gboolean gsc_bench_kernel_is_faulty(const GscBenchKernel *self); /* wrong, or with a finding */
/* The two verdicts, and why a figure is missing. */
char *gsc_bench_kernel_describe(const GscBenchKernel *self);

/* `kernels` holds GscBenchKernel. */
char *gsc_bench_kernels_to_text(const GPtrArray *kernels, const GscDevice *device);
char *gsc_bench_kernels_to_json(const GPtrArray *kernels, const GscDevice *device);
char *gsc_bench_kernels_to_csv(const GPtrArray *kernels, const GscDevice *device);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscBenchKernel, gsc_bench_kernel_free)
