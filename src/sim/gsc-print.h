/* OpenCL's printf. */
#pragma once

#include "sim/gsc-machine.h"

/* Carries out a PRINT instruction. */
void gsc_print(const GscActor *actor);
