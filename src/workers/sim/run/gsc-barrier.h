/* Where the items of a group or a sub-group meet: barriers, collectives and asynchronous copies. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Call when no item of the group can move. While some wait for their sub-group, it lets only those
 * go on. Else it lets all go on that have not ended, also if they are not where they should be,
 * which is a finding. FALSE if all have ended. */
gboolean gsc_barrier_pass(GscMachine *machine, GscGroup *group);
/* Lets each sub-group go on whose items have all stopped, whatever the others do. Returns whether
 * there was one. */
gboolean gsc_barrier_pass_in_sub_groups(GscMachine *machine, GscGroup *group);
