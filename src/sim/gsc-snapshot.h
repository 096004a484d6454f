/* The machine where it was stopped, as plain data. */
#pragma once

#include "sim/gsc-machine.h"

GscSnapshot *gsc_snapshot_take(const GscMachine *machine);
