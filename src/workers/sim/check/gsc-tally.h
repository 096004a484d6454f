/* Adds up what a run's accesses would cost, by the model of model/gsc-cost.h.
 *
 * Items move one at a time, in any order. Those of one sub-group are taken to make an access
 * together if they make it at the same place in the code, on the same turn of every loop. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

GscTally *gsc_tally_new(void);
/* Gives the trace its costs, and frees the tally. */
void gsc_tally_finish(GscTally *self, GscTrace *trace);

/* These use the machine's tally. The first carries out GSC_SERVICE_LINE and GSC_SERVICE_ACCESS. */
void gsc_tally_hear(const GscActor *actor);
/* One side of an asynchronous copy, whose elements are dealt out to the items in turn. */
void gsc_tally_add_copy(const GscActor *actor, GscWord first, GscWord stride, guint64 count,
                        gboolean stores);
/* Call when the whole group meets or ends: nobody will join an earlier access any more. */
void gsc_tally_settle(GscMachine *machine, const GscGroup *group);
void gsc_tally_end_group(GscMachine *machine, const GscGroup *group);
