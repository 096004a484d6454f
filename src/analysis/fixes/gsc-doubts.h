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
/* Whether no item stores over what another stored since it read the cell, unless that was put to
 * use and a barrier came between. Equal values, or a barrier, make it no race, and yet it is a
 * loss. */
gboolean gsc_doubts_keep_updates(const GscChecked *kernel, GCancellable *cancellable);
/* Whether the four schedules give one result. */
gboolean gsc_doubts_agree_on_result(const GscChecked *kernel, GCancellable *cancellable);
