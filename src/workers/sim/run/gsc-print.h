/* OpenCL's printf. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Carries out GSC_SERVICE_PRINT. */
void gsc_print(const GscActor *actor);
