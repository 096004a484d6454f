/* What one run did. Plain data, reference-counted, and constant once a worker has sent it. */
#pragma once

#include "model/gsc-cost.h"
#include "model/gsc-finding.h"
#include "model/gsc-history.h"
#include "model/gsc-request.h"
#include "model/gsc-snapshot.h"

/* The stretch of a buffer, from its first changed value to its last, after a launch. */
typedef struct {
    guint buffer;
    gsize offset;
    GscArray *values;
} GscChange;

typedef struct {
    gsize local[3]; /* as launched, also where the engine chose */
    guint64 groups;
    double seconds;
    gboolean kept;      /* FALSE once the budget is spent: no changes or partials then */
    GArray *changes;    /* GscChange */
    GscArray *partials; /* the front of the launch's slice, or NULL */
} GscPass;

/* What a checked run asked of a buffer, accesses out of bounds included. */
typedef struct {
    gint64 low, high; /* bytes: the first, and one past the last; equal if it was never touched */
    gboolean read, written;
} GscExtent;

/* How the results of two orders differ, from the least to the most. */
typedef enum {
    GSC_ORDER_NO_EFFECT,
    GSC_ORDER_ROUNDS,
    GSC_ORDER_PERMUTES,
    GSC_ORDER_CHANGES,
} GscOrderEffect;

typedef struct {
    char *engine; /* the device's name, or "simulator" */
    gboolean simulated;
    GscSchedule schedule; /* if simulated */
    gboolean widened;
    gboolean unfinished;   /* the simulator was stopped, or nothing could move: outputs are as they
                              stood */
    double seconds;        /* first launch to result read: no build, no upload, no recording */
    GPtrArray *outputs;    /* GscArray, one for each of the experiment's */
    GPtrArray *passes;     /* GscPass, one for each launch that began, if recorded */
    char *printed;         /* the kernel's printf output, valid UTF-8, or NULL */
    GPtrArray *notes;      /* sentences: what was left out or replaced, and harmless oddities */
    gboolean checked;      /* the checkers heard the whole run */
    GPtrArray *findings;   /* GscFinding */
    GscHistory *history;   /* or NULL; with a snapshot it is always there, for its regions */
    GscSnapshot *snapshot; /* or NULL */
    gboolean recorded;     /* a device ran a rewritten kernel to get the history: do not time it */
    gboolean sampled;      /* only `groups_run` of the groups ran, so the outputs mean nothing */
    guint64 groups_run;
    gboolean has_atomics, has_sub_groups; /* the simulated kernels use them */
    GArray *unreached;    /* guint32, ascending: lines with an access or barrier that never ran */
    GArray *extents;      /* GscExtent, one for each buffer if checked */
    GArray *costs;        /* GscLineCost, by line, if asked for */
    guint64 most_steps;   /* with the costs: those of each launch's busiest item, added up */
    GArray *moves;        /* GscMove: in a search, those that give this outcome under `schedule` */
    gboolean exhaustive;  /* in a search, on its last trace: no order gives another outcome */
    GscOrderEffect order; /* of a kernel with no race; analysis sets it from further runs */
} GscTrace;

GscTrace *gsc_trace_new(const char *engine);
GscTrace *gsc_trace_ref(GscTrace *self);
void gsc_trace_unref(GscTrace *self);

GscPass *gsc_trace_add_pass(GscTrace *self);
/* A note that is already there is not added again. */
void gsc_trace_add_note(GscTrace *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The front of a buffer, GSC_TRACE_VALUES at most, after `n_passes` launches. NULL if not kept. */
GscArray *gsc_trace_read_buffer(const GscTrace *self, const GscExperiment *experiment, guint buffer,
                                guint n_passes);
/* Moves such a front on by one launch. */
void gsc_pass_apply(const GscPass *self, guint buffer, GscArray *values);

/* For people: the device's name, or "Simulator · lockstep · 2 units". */
char *gsc_trace_describe_engine(const GscTrace *self);
char *gsc_schedule_describe(GscSchedule schedule);

static inline GscPass *gsc_trace_get_pass(const GscTrace *self, guint index)
{
    return g_ptr_array_index(self->passes, index);
}

static inline GscArray *gsc_trace_get_output(const GscTrace *self, guint index)
{
    return g_ptr_array_index(self->outputs, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscTrace, gsc_trace_unref)
