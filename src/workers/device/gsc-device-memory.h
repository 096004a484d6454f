/* An experiment's buffers on a device. Those of a user's kernel lie between two guard zones. */
#pragma once

#include "model/gsc-experiment.h"
#include "workers/device/gsc-platform.h"

typedef struct GscDeviceMemory GscDeviceMemory;

/* Borrows both. Fails, naming the limit, where the device cannot hold the buffers. */
GscDeviceMemory *gsc_device_memory_new(GscClDevice *target, const GscExperiment *experiment,
                                       GError **error);
void gsc_device_memory_free(GscDeviceMemory *self);

/* Lends the buffer or sub-buffer that an argument names. */
cl_mem gsc_device_memory_get_buffer(GscDeviceMemory *self, const GscArg *arg, GError **error);
/* Says that a kernel may write to the buffer. Big ones that none writes to are filled only once. */
void gsc_device_memory_mark_written(GscDeviceMemory *self, guint buffer);
/* Gives every buffer its starting contents. */
gboolean gsc_device_memory_fill(GscDeviceMemory *self, GError **error);

/* A GscReadFunc over a GscDeviceMemory. A failure shows in the next gsc_device_memory_check(). */
void gsc_device_memory_read(guint buffer, gsize offset, gsize size, void *out, gpointer data);
/* Fails if a read did, or if a guard zone has changed. */
gboolean gsc_device_memory_check(GscDeviceMemory *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscDeviceMemory, gsc_device_memory_free)
