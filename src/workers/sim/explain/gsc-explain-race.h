/* Races in the student's terms. */
#pragma once

#include "workers/sim/explain/gsc-witness.h"

/* Two accesses to one cell that nothing orders, in the order in which they happened. */
typedef struct {
    GscWitness sides[2];
    GscAccessKind kinds[2];
    GscWord pointer;
    gsize size;
    gboolean is_local;
    guint barrier_line; /* of a barrier that lies between them, yet does not order them; or 0 */
    gboolean other_sub_group; /* that barrier is for one sub-group, and they are in two */
} GscRace;

/* An access can meet several earlier ones, and `counts` for the first only. */
void gsc_explain_race(const GscRace *race, gboolean counts);
/* Both store into a cell that they have read. */
void gsc_explain_update(const GscRace *race);

/* These are notes. */
void gsc_explain_equal_stores(const GscRace *race);
void gsc_explain_guess(const GscRace *race);

/* They store into different lanes of the vector that the race's cell is. A finding if either stores
 * several lanes at once, else a note. */
void gsc_explain_lanes(const GscRace *race);
