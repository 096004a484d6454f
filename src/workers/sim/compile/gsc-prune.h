/* Removes computations whose results nothing needs.
 *
 * That is not only faster. Arithmetic on a vector's spare lane stops being a use of an unset value,
 * and a counter that nobody reads stops hiding a wait. Accesses and divisions always stay. */
#pragma once

#include "workers/sim/vm/gsc-kernel.h"

void gsc_prune(GscKernel *kernel);
