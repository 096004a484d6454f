/* Where a group's items meet: barriers, collectives and asynchronous copies. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Call when no item of the group can move. Lets all that have not ended go on, also if they are not
 * where they should be, which is a finding. FALSE if all have ended. */
gboolean gsc_barrier_pass(GscMachine *machine, GscGroup *group);
