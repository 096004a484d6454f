/* The race checker; gsc-shadow.h has its design. */
#pragma once

#include "workers/sim/vm/gsc-memory.h"

void gsc_races_check(const GscActor *actor, const GscAccess *access, gboolean same_bytes);
