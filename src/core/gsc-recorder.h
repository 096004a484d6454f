/* Fills a trace from an engine's memory, within the trace's budget. Both workers use it. */
#pragma once

#include "core/gsc-trace.h"

/* Copies `size` bytes from byte `offset` of a buffer, as it is now. */
typedef void (*GscReadFunc)(guint buffer, gsize offset, gsize size, void *out, gpointer data);

typedef struct GscRecorder GscRecorder;

/* Borrows the experiment and the trace. */
GscRecorder *gsc_recorder_new(const GscExperiment *experiment, GscTrace *trace, GscReadFunc read,
                              gpointer data);
void gsc_recorder_free(GscRecorder *self);

/* Call after each launch in turn. `probes` may be NULL; `n_probes` counts all that the kernel
 * reported, of which the first GSC_TRACE_PROBES are read. */
GscPass *gsc_recorder_add_pass(GscRecorder *self, const gsize local[3], double seconds,
                               const GscProbe *probes, gsize n_probes);
void gsc_recorder_read_outputs(GscRecorder *self);

/* HELD probes are kept for the groups below this id. */
guint32 gsc_recorder_count_held_groups(gsize group_size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscRecorder, gsc_recorder_free)
