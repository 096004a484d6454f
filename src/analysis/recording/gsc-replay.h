/* Runs each logged item again in the simulator, with its loads answered from the log. That shows
 * which loads each store was computed from, which barriers lie between them, and that the log has
 * every access and no other. */
#pragma once

#include "analysis/recording/gsc-recorder.h"
#include "model/gsc-log.h"

#include <gio/gio.h>

/* Stretches of the replay's `sources`, and of its `barriers`. */
typedef struct {
    guint32 first_value, n_values;
    guint32 first_address, n_addresses;
    guint32 first_barrier, n_barriers; /* those that its group had passed */
    guint32 turn;
} GscCauses;

typedef struct {
    guint n_entries;   /* those at the front of the log that were replayed */
    GscCauses *causes; /* of each entry */
    GArray *sources;   /* guint32, entries */
    GArray *barriers;  /* GscEvent, group by group */
    GArray *turns;     /* GscTurn */
    GArray *losses;    /* GscLoss, by line */
} GscReplay;

/* `trace` is the device's. Fails where an item does not do what the log says it did. */
GscReplay *gsc_replay_run(const GscRecorder *recorder, const GscLog *log, const GscTrace *trace,
                          double timeout, GCancellable *cancellable, GError **error);
void gsc_replay_free(GscReplay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscReplay, gsc_replay_free)
