/* Cuts a launch down to some of its groups when all would take too long. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Call between turns. If the launch will not end by the machine's deadline, it passes over most of
 * the queued groups, and the run ends with this launch. */
void gsc_sample_if_late(GscMachine *machine);
