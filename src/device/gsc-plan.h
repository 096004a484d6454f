/* An experiment's launches matched with the kernels of one build, and checked against the device
 * beforehand: a driver answers some of these mistakes with a bare code, and others with an abort.
 */
#pragma once

#include "device/gsc-memory.h"
#include "device/gsc-program.h"

typedef struct {
    const GscLaunch *launch;
    GscKernel *kernel;
    gsize local[3]; /* never 0: where the driver chooses, its choice */
} GscStep;

typedef struct {
    gboolean wired;     /* the kernels take the extra arguments of gsc-prelude.h */
    gboolean fell_back; /* built with the fallback options */
    guint n_steps;
    GscStep steps[];
} GscPlan;

/* Free it with g_free(). */
GscPlan *gsc_plan_new(GscTarget *target, const GscExperiment *experiment, GscMemory *memory,
                      gboolean wired, GError **error);

/* Sets the kernel's own arguments. */
gboolean gsc_step_set_args(const GscStep *self, const GscMemory *memory, GError **error);
/* With an `event`, the launch goes to the timed queue: finish the other before, and this after. */
gboolean gsc_step_enqueue(const GscStep *self, const GscTarget *target, cl_event *event,
                          GError **error);
