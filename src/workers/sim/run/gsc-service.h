/* What a single item asks of the simulator, besides arithmetic and accesses. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Carries out a SERVICE instruction. */
void gsc_service_call(const GscActor *actor);
/* Call when a SIGNED instruction overflows, before its result is written. */
void gsc_service_overflow(const GscActor *actor);
