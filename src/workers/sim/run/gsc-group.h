/* The life of a work-group: admitted, moved from barrier to barrier, ended. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Makes a queued group resident and settles it. */
void gsc_group_admit(GscMachine *machine, guint32 id);
/* Lends a group that is not resident and whose items do not run, for their accesses to be made. */
GscGroup *gsc_group_open_spare(GscMachine *machine, guint32 id);
/* Does what takes no step: passes barriers at which all have arrived, and ends the group when all
 * its items have ended. Returns FALSE if it did that. */
gboolean gsc_group_settle(GscGroup *self, GscMachine *machine);
/* Gives it the launch's regions, and its items blank tags. */
void gsc_group_begin_history(GscGroup *self, const GscMachine *machine);
/* Lets those who wait go on, if memory has changed for them. Settle the group afterwards. */
void gsc_group_wake(GscGroup *self, GscMachine *machine);
