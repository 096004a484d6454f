/* An edit can take a finding away and leave a kernel that is clean and wrong. Where no expected
 * result would show that, these runs look for the known ways in which it happens. */
#pragma once

#include "analysis/fixes/gsc-proposal.h"
#include "engine/gsc-engine.h"

/* A source, and the simulator's check of it, whose outputs are those of the items run in order. */
typedef struct {
    GscRequest request;
    const GscTrace *checked;
} GscChecked;

/* Whether the edit from `before` to `after` is clear of the doubts about it. */
gboolean gsc_doubts_clear(const GscProposal *proposal, const GscChecked *before,
                          const GscChecked *after, GCancellable *cancellable);
/* Whether no items, with no barrier between them, store over each other what they made of the
 * cell's old value. If they all store the same, that is no race, and yet it loses updates. */
gboolean gsc_doubts_keep_updates(const GscChecked *kernel, GCancellable *cancellable);
/* Whether the four schedules give one result. */
gboolean gsc_doubts_agree_on_result(const GscChecked *kernel, GCancellable *cancellable);
