/* Races in the student's terms. */
#pragma once

#include "workers/sim/vm/gsc-memory.h"

/* Two accesses to one cell that nothing orders. The second is the actor's. */
typedef struct {
    const GscActor *actor;
    GscAccessKind kinds[2];
    GscAccessStamp marks[2];
    GscWord pointer;
    gsize size;
    gboolean is_local, between_groups;
} GscRace;

/* An access can meet several marks, and `counts` for the first only. */
void gsc_explain_race(const GscRace *race, gboolean counts);
void gsc_explain_update(const GscRace *race);

/* These two are notes. */
void gsc_explain_equal_stores(const GscRace *race);
void gsc_explain_guess(const GscRace *race);
