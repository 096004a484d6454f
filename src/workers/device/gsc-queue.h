/* An experiment's launches matched with the kernels of one build, and checked against the device
 * beforehand: a driver answers some of these mistakes with a bare code, and others with an abort.
 */
#pragma once

#include "workers/device/gsc-device-memory.h"
#include "workers/device/gsc-device-program.h"

typedef struct {
    const GscLaunch *launch;
    GscDeviceKernel *kernel;
    gsize local[3]; /* never 0: where the driver chooses, its choice */
} GscCommand;

typedef struct {
    gboolean wired;     /* the kernels take the extra arguments of gsc-prelude.h */
    gboolean fell_back; /* built with the fallback options */
    guint n_steps;
    GscCommand steps[];
} GscQueue;

/* Free it with g_free(). */
GscQueue *gsc_queue_new(GscClDevice *target, const GscExperiment *experiment,
                        GscDeviceMemory *memory, gboolean wired, GError **error);

/* Sets the kernel's own arguments. */
gboolean gsc_step_set_args(const GscCommand *self, GscDeviceMemory *memory, GError **error);
/* With an `event`, the launch goes to the timed queue: finish the other before, and this after. */
gboolean gsc_step_enqueue(const GscCommand *self, const GscClDevice *target, cl_event *event,
                          GError **error);
