/* Every result that some order of the items can give, by a search over the simulator's states. */
#pragma once

#include "engine/gsc-engine.h"
#include "model/gsc-verdict.h"

#define GSC_OUTCOMES_STATES 200000 /* a budget that takes a few seconds at most */

typedef struct {
    GscTrace *trace; /* a request with its `moves` and `schedule` gives it again */
    GscAnswer answer;
    double value; /* as in GscOutcome; two results may share one */
} GscPossible;

typedef struct {
    GscMeasure measure;
    GArray *possible;  /* GscPossible, by value */
    gboolean complete; /* no order gives another */
} GscOutcomes;

/* Blocks. It uses the request's experiment, units and time limit, and its `max_states` unless that
 * is 0. When the time is up, it returns what it has found. */
GscOutcomes *gsc_outcomes_find(const GscRequest *request, GCancellable *cancellable,
                               GError **error);
void gsc_outcomes_free(GscOutcomes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscOutcomes, gsc_outcomes_free)
