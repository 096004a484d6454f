/* Following moves on the simulator. The calls block, and may be made from any thread. */
#pragma once

#include "engine/gsc-engine.h"
#include "model/gsc-move-list.h"

/* Refuses, without running anything, what is too big to show. */
gboolean gsc_replay_check_size(const GscExperiment *experiment, GscSchedule schedule,
                               GError **error);
/* The steps that the schedule takes to the end, or as many as it takes to fill a scrubber. */
gboolean gsc_replay_measure(GscExperiment *experiment, GscSchedule schedule, guint *n_steps,
                            GCancellable *cancellable, GError **error);
/* The run, stopped after the moves. */
GscTrace *gsc_replay(GscExperiment *experiment, const GscMoveList *list, GCancellable *cancellable,
                     GError **error);
