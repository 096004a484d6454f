/* The interpreter. */
#pragma once

#include "workers/sim/run/gsc-wide.h"

#define GSC_ALL_STEPS G_MAXUINT64

/* If the item is ready, runs it until just before the step after `steps` more, or until it reaches
 * a barrier, ends or is seen to wait. */
void gsc_interpret(GscMachine *machine, GscGroup *group, GscItem *item, guint64 steps);
/* Tries a whole group at once. It only reads the machine. */
GscWideEnd gsc_interpret_wide(GscMachine *machine, GscWide *wide, guint32 group,
                              GscJournal *journal, guint64 max_work);
