/* Runs the groups of a serial schedule wide, several at a time, with the results that they would
 * give item by item. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

typedef struct GscBatch GscBatch;

/* For the machine's current launch. NULL if that cannot run wide. */
GscBatch *gsc_batch_new(GscMachine *machine);
void gsc_batch_free(GscBatch *self);

/* Call when no group is resident. Runs some from the front of the queue, to their ends, or starts
 * the launch again. FALSE if the next must run item by item. */
gboolean gsc_batch_run(GscBatch *self);
