/* Include vm/gsc-machine.h or run/gsc-access.h instead. */
#pragma once

#include "workers/sim/run/gsc-access.h"

#define gsc_memory_copy gsc_access_copy
