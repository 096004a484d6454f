/* An experiment's buffers on a device. Those of a user's kernel lie between two guard zones. */
#pragma once

#include "core/gsc-experiment.h"
#include "device/gsc-platform.h"

typedef struct GscMemory GscMemory;

/* Borrows both. Fails, naming the limit, where the device cannot hold the buffers. */
GscMemory *gsc_memory_new(GscTarget *target, const GscExperiment *experiment, GError **error);
void gsc_memory_free(GscMemory *self);

cl_mem gsc_memory_get_buffer(const GscMemory *self, guint buffer);
/* Says that a kernel may write to the buffer. Big ones that none writes to are filled only once. */
void gsc_memory_mark_written(GscMemory *self, guint buffer);
/* Gives every buffer its starting contents. */
gboolean gsc_memory_fill(GscMemory *self, GError **error);

/* A GscReadFunc over a GscMemory. A failure shows in the next gsc_memory_check(). */
void gsc_memory_read(guint buffer, gsize offset, gsize size, void *out, gpointer data);
/* Fails if a read did, or if a guard zone has changed. */
gboolean gsc_memory_check(GscMemory *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscMemory, gsc_memory_free)
