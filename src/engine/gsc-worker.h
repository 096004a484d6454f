/* One worker process and the socket to it. Calls block; one thread uses a worker at a time. */
#pragma once

#include "engine/gsc-wire.h"

#include <gio/gio.h>

typedef struct GscWorker GscWorker;

GscWorker *gsc_worker_new(const char *program, GError **error);
/* Kills the process, with all that it started, and waits until it is gone. */
void gsc_worker_free(GscWorker *self);

/* The calls that follow fail with GSC_ERROR_TIMEOUT once `seconds` have passed from now. */
void gsc_worker_set_time_limit(GscWorker *self, double seconds);

gboolean gsc_worker_send(GscWorker *self, GscMessageKind kind, const GscWire *wire,
                         GCancellable *cancellable, GError **error);
gboolean gsc_worker_receive(GscWorker *self, GscMessageKind *kind, GscWire *wire,
                            GCancellable *cancellable, GError **error);
/* Lets the worker clean up and exit, which is when damage to its heap tends to show. */
gboolean gsc_worker_finish(GscWorker *self, GCancellable *cancellable, GError **error);
gboolean gsc_worker_is_alive(GscWorker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscWorker, gsc_worker_free)
