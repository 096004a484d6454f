/* A machine's run through an experiment, from its buffers' first values to a filled trace. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Fills the buffers and begins the first launch. On failure it sets the machine's error. */
void gsc_machine_run_start(GscMachine *self);
/* Ends the launch if all its groups have ended, and begins the next. */
void gsc_machine_run_advance(GscMachine *self);
/* Gives the machine's trace a history from here on. */
void gsc_machine_run_begin_history(GscMachine *self);
/* Fills the trace, all but the findings, also if the run has an error or has not ended. The machine
 * can only be freed afterwards. */
void gsc_machine_run_finish(GscMachine *self);
/* The same for a run whose trace is not wanted. */
void gsc_machine_run_drop_listeners(GscMachine *self);
