/* Following a script on the simulator. The calls block, and may be made from any thread. */
#pragma once

#include "engine/gsc-engine.h"
#include "formats/gsc-move-list.h"

/* The steps that the schedule takes to the end. Fails if the run is too big to step through. */
gboolean gsc_replay_measure(GscExperiment *experiment, GscSchedule schedule, guint *n_steps,
                            GCancellable *cancellable, GError **error);
/* The run, stopped after the moves. Where the schedule was asked for more steps than it could
 * take, the script is cut to those that it took. */
GscTrace *gsc_replay(GscExperiment *experiment, GscMoveList *script, GCancellable *cancellable,
                     GError **error);
/* Refuses, without running anything, what is too big to show. */
gboolean gsc_replay_check_size(const GscExperiment *experiment, GscSchedule schedule,
                               GError **error);
