/* Setting up a launch: its range, its memory and the frame that its items start from. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* On failure it sets the machine's error. Clear the launch either way. */
void gsc_launch_begin(GscMachine *machine, guint index);
void gsc_launch_clear(GscMachine *machine);
