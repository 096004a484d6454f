/* OpenCL's printf. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Carries out a PRINT instruction. */
void gsc_print(const GscActor *actor);
