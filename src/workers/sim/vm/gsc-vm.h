/* The interpreter. */
#pragma once

#include "workers/sim/vm/gsc-waiting.h"

#define GSC_ALL_STEPS G_MAXUINT64

/* If the item is ready, runs it until just before the step after `steps` more, or until it reaches
 * a barrier, ends or is seen to wait. */
void gsc_vm_run(GscMachine *machine, GscGroup *group, GscItem *item, guint64 steps);

static inline void gsc_item_resume(GscItem *self, guint32 position)
{
    self->state = GSC_ITEM_READY;
    self->position = position;
    self->fuel = GSC_WAITING_FUEL;
    if (self->watch)
        gsc_watch_reset(self->watch);
}
