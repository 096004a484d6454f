/* The interpreter. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

#define GSC_ALL_STEPS G_MAXUINT64

/* If the item is ready, runs it until just before the step after `steps` more, or until it reaches
 * a barrier, ends or is seen to wait. */
void gsc_interpret(GscMachine *machine, GscGroup *group, GscItem *item, guint64 steps);
