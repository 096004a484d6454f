/* Include vm/gsc-machine.h instead. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"
