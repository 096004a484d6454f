/* Fills a trace from an engine's memory, within the trace's budget. Both workers use it. */
#pragma once

#include "model/gsc-trace.h"

/* Copies `size` bytes from byte `offset` of a buffer, as it is now. */
typedef void (*GscReadFunc)(guint buffer, gsize offset, gsize size, void *out, gpointer data);

typedef struct GscTraceBuilder GscTraceBuilder;

/* Borrows the experiment and the trace. */
GscTraceBuilder *gsc_trace_builder_new(const GscExperiment *experiment, GscTrace *trace,
                                       GscReadFunc read, gpointer data);
void gsc_trace_builder_free(GscTraceBuilder *self);

/* Call after each launch in turn. */
GscPass *gsc_trace_builder_add_pass(GscTraceBuilder *self, const gsize local[3], double seconds);
void gsc_trace_builder_read_outputs(GscTraceBuilder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscTraceBuilder, gsc_trace_builder_free)
