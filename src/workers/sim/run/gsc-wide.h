/* An attempt to run all items of a group at once, from its start to its end.
 *
 * The interpreter runs the group as it would run one item, on a frame that holds the registers in
 * which all items agree. Before each instruction it asks here. Those that differ from item to item
 * are done here for all of them, and the others are handed back to be done once.
 *
 * The attempt changes nothing but its journal, so groups can be tried on any thread. It fails at
 * whatever needs a finding or an order among the items, and the group must then run item by item.
 */
#pragma once

#include "workers/sim/run/gsc-claims.h"

typedef enum {
    GSC_WIDE_FAILED,
    GSC_WIDE_DONE,
    GSC_WIDE_AGAIN, /* it has learnt what another attempt needs */
    GSC_WIDE_SPENT, /* it has done all the work that it was given */
} GscWideEnd;

typedef struct GscWide GscWide;

/* For the machine's launch. NULL if it would take too much memory. */
GscWide *gsc_wide_new(const GscMachine *machine, const GscClaims *claims);
void gsc_wide_free(GscWide *self);

/* Returns the frame. */
GscWord *gsc_wide_start(GscWide *self, guint32 group, GscJournal *journal, guint64 max_work);
/* Goes on from `at`, and returns the next instruction that is the same for all, or NULL at the end.
 */
const GscInstruction *gsc_wide_advance(GscWide *self, const GscInstruction *at);
/* Whether it goes on after an overflow of the same instruction in all items. */
gboolean gsc_wide_may_overflow(const GscWide *self, const GscInstruction *at);
/* Call at the end, or to end it as failed. */
GscWideEnd gsc_wide_finish(GscWide *self);
