/* Vector clocks that share their parts.
 *
 * A clock says, for each unit (an item, a sub-group or a group), up to what time its accesses are
 * known to have happened. Written out, every acquire would copy an entry for each item of the
 * launch. So a clock is a node of a graph that only grows: one entry, or the union of two clocks.
 * Joining costs nothing, and the rare question searches back as far as the time asked about. */
#pragma once

#include <glib.h>

typedef struct GscKnowledge GscKnowledge;
typedef guint32 GscClock; /* 0 knows nothing */
typedef guint64 GscUnit;  /* not 0 */

#define GSC_UNITS_OF_AN_ITEM 3

GscKnowledge *gsc_knowledge_new(void);
GscKnowledge *gsc_knowledge_copy(const GscKnowledge *self);
void gsc_knowledge_free(GscKnowledge *self);
gsize gsc_knowledge_measure(const GscKnowledge *self);

/* `clock`, and all that `unit` did before `time`, which is later than any time so far. */
GscClock gsc_knowledge_add(GscKnowledge *self, GscClock clock, GscUnit unit, guint32 time);
GscClock gsc_knowledge_join(GscKnowledge *self, GscClock a, GscClock b);
/* Whether `clock` knows what one of the units did at `time`. Adds the nodes visited to `work`. */
gboolean gsc_knowledge_covers(GscKnowledge *self, GscClock clock,
                              const GscUnit units[GSC_UNITS_OF_AN_ITEM], guint32 time,
                              guint64 *work);
