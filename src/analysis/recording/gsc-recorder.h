/* The experiments that run a rewritten source, and what their logs' numbers mean. */
#pragma once

#include "analysis/recording/gsc-rewrite.h"
#include "model/gsc-trace.h"

/* The groups of one launch that are logged. */
typedef struct {
    guint32 first, count;
} GscGroupRange;

typedef struct {
    const GscExperiment *experiment; /* the original; borrowed */
    GscRewrite *rewrite;
    GscHistory *history;       /* its regions are those of the log; the rest is still empty */
    GHashTable *local_regions; /* a GscReach to its region */
} GscRecorder;

/* Takes over `rewrite`. */
GscRecorder *gsc_recorder_new(const GscExperiment *experiment, GscRewrite *rewrite);
void gsc_recorder_free(GscRecorder *self);

/* `groups` has a range for each launch, or is NULL for all groups. */
GscExperiment *gsc_recorder_prepare_device(const GscRecorder *self, const GscGroupRange *groups,
                                           GError **error);
/* It has no launches yet. The caller adds the tape, as its last buffer. */
GscExperiment *gsc_recorder_prepare_replay(const GscRecorder *self, guint runtime_line,
                                           GError **error);
/* Adds a launch to a replay, in groups of the size that `pass` had. */
void gsc_recorder_add_replayed(const GscRecorder *self, GscExperiment *replay, guint index,
                               const GscPass *pass, GscGroupRange groups, guint32 table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscRecorder, gsc_recorder_free)
