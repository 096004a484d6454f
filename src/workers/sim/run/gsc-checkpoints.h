/* Copies of the machine along the moves of a request that stops, so that the next such request need
 * not begin at the start. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

typedef struct GscCheckpoints GscCheckpoints;

GscCheckpoints *gsc_checkpoints_new(void);
void gsc_checkpoints_free(GscCheckpoints *self);
/* Call before a program is freed. */
void gsc_checkpoints_forget(GscCheckpoints *self, const GscProgram *program);

/* Returns a machine that has made the request's moves, with a history of at least its latest steps.
 * It fills `trace`, and the caller frees its report. */
GscMachine *gsc_checkpoints_follow(GscCheckpoints *self, GscProgram *program,
                                   const GscRequest *request, GscTrace *trace);
