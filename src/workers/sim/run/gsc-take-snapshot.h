/* The machine where it was stopped, as plain data. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

GscSnapshot *gsc_snapshot_take(const GscMachine *machine);
