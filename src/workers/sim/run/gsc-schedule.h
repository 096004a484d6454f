/* Who moves next: the four schedules, and the user's moves. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Until the last launch ends, the machine is stuck, or it has an error. */
void gsc_schedule_run(GscMachine *machine);
/* FALSE if the run has ended, or the schedule cannot move, before the last repeat. */
gboolean gsc_schedule_follow(GscMachine *machine, GscMove move);
/* Whether anything could move, with that many groups resident at once. */
gboolean gsc_schedule_can_move(GscMachine *machine, guint units);
