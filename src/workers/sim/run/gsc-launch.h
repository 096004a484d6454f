/* Setting up a launch: its range, its memory and the frame that its items start from. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* On failure it sets the machine's error. Clear the launch either way. */
void gsc_launch_begin(GscMachine *machine, guint index);
/* Names its local and program-scope memory in the history, if there is one. */
void gsc_launch_add_regions(GscMachine *machine);
