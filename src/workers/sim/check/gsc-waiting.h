/* Telling a wait from work.
 *
 * An item waits if it is back in a state that it had before, no one else has changed a cell that it
 * touched in between, and those cells are as they were. Left alone, it would go round for ever. In
 * a loop with barriers the same is asked of the whole group.
 *
 * A watch keeps one earlier state, and takes a new one at doubling intervals, so it finds a cycle
 * of any length. It looks at every turn of a loop that an atomic or volatile value steers or that
 * has no variable in a register, and at other loops once in a long while. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

void gsc_loop_watch_hear(GscLoopWatch *self, const GscActor *actor, const GscAccess *access);

/* If they are found to wait, that is a finding, and they stop being ready. */
gboolean gsc_waiting_look_at_item(const GscActor *actor);
void gsc_waiting_look_at_group(GscMachine *machine, GscGroup *group);
/* Makes those ready whose cells have changed. Returns whether there were any. */
gboolean gsc_waiting_wake(GscMachine *machine, GscGroup *group);
