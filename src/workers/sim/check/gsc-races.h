/* The race checker. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

void gsc_races_check(const GscActor *actor, const GscAccess *access, gboolean same_bytes);
