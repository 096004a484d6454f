/* What the race checker remembers about memory.
 *
 * Races are judged by ordering, not by luck. Each access leaves a mark: who, when and where in the
 * code. A clock ticks at every barrier and admission. An earlier mark is unordered with an access
 * if another item left it, either in another group during this launch, or in the same group since
 * its last barrier with the right fence.
 *
 * Two marks of each kind are enough, if they are kept as different as can be: from two groups if
 * two have been there, else from two items. Whoever comes next differs from at least one of them.
 * Old marks expire by their time, so nothing is ever cleared. */
#pragma once

#include "workers/sim/vm/gsc-word.h"

typedef struct {
    guint32 who; /* an item's number in the launch */
    guint32 time;
    guint32 position;
} GscAccessStamp;

/* The second write, if any, stored the same bytes as the first. */
typedef struct {
    GscAccessStamp writes[2], reads[2];
} GscCell;

/* A glance is a read that may overlap atomics: a compare-and-swap that failed, or a plain load that
 * one will verify. */
typedef struct {
    GscAccessStamp updates[2], glances[2];
} GscAtomicCell;

/* Cells start as wide as the first access, and are split when a narrower one comes. */
typedef struct {
    GscCell *cells;
    GscAtomicCell *atomics; /* NULL until there has been an atomic */
    guint shift;
    guint plain_size; /* of a cell, while there are cells and no atomics; else 0 */
    gsize bytes;
} GscShadow;

/* One group's view of one address space. */
typedef struct {
    guint32 first, count; /* its items' numbers */
    guint32 since;        /* its last barrier with this fence */
    guint32 horizon;      /* marks from before this are void */
} GscOrder;

GSC_INLINE gboolean gsc_order_is_foreign(const GscOrder *self, const GscAccessStamp *mark)
{
    return mark->time >= self->horizon && mark->who - self->first >= self->count;
}

GSC_INLINE gboolean gsc_order_clashes(const GscOrder *self, const GscAccessStamp *mark, guint32 who)
{
    return mark->time >= self->horizon && mark->who != who &&
           (mark->time >= self->since || mark->who - self->first >= self->count);
}

GSC_INLINE gboolean gsc_order_clashes_either(const GscOrder *self, const GscAccessStamp pair[2],
                                             guint32 who)
{
    return gsc_order_clashes(self, &pair[0], who) || gsc_order_clashes(self, &pair[1], who);
}

GSC_INLINE void gsc_order_remember(const GscOrder *self, GscAccessStamp pair[2],
                                   GscAccessStamp mark)
{
    if (gsc_order_is_foreign(self, &pair[0])) {
        if (pair[1].time < self->since || gsc_order_is_foreign(self, &pair[1]))
            pair[1] = mark;
    } else if (pair[0].time < self->since) {
        pair[0] = mark;
    } else if (pair[1].time < self->since && pair[0].who != mark.who &&
               !gsc_order_is_foreign(self, &pair[1])) {
        pair[1] = mark;
    }
}

GSC_INLINE void gsc_order_remember_write(const GscOrder *self, GscCell *cell, GscAccessStamp mark,
                                         gboolean same_bytes)
{
    if (same_bytes) {
        gsc_order_remember(self, cell->writes, mark);
    } else {
        cell->writes[0] = mark;
        cell->writes[1].time = 0;
    }
}
