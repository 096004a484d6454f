/* Which steps may give another result in another order.
 *
 * It gathers who touches each cell, and how, over all the runs of a search. A step is contended if
 * some other item touches its cell in a way that does not commute with it, and no barrier parts the
 * two. Steps that are not contended can be taken in any one order. */
#pragma once

#include "workers/sim/vm/gsc-lifetime.h"
#include "workers/sim/vm/gsc-machine.h"

typedef struct GscContention GscContention;

GscContention *gsc_contention_new(void);
void gsc_contention_free(GscContention *self);

/* Takes note of the step before which the actor stands, and says whether it is contended. */
gboolean gsc_contention_add(GscContention *self, const GscActor *actor,
                            const GscLifetime *lifetimes);
/* How many cells are contended. While that rises, earlier answers may have been wrong. */
guint gsc_contention_count(const GscContention *self);
gsize gsc_contention_measure(const GscContention *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscContention, gsc_contention_free)
