/* The registers of a whole group, and arithmetic on all its active items at once.
 *
 * A register has the cheapest form that holds its values: one word for all items, a column of
 * 32-bit lanes, or a column of words. Columns are worked in blocks that the compiler turns into
 * vector instructions. Lanes of items that are not active are computed too, and mean nothing. */
#pragma once

#include "workers/sim/vm/gsc-lifetime.h"

#define GSC_EACH_BLOCK(self, i)                                                                    \
    for (gsize i = (self)->first, end = (self)->end; i < end; i += GSC_BLOCK)

typedef enum {
    GSC_COLUMN_SAME,   /* the word in the frame */
    GSC_COLUMN_SMALL,  /* 32-bit lanes */
    GSC_COLUMN_OFFSET, /* the word in the frame, plus lanes that are less than 2^30 from 0 */
    GSC_COLUMN_LARGE,  /* words */
} GscColumnForm;

/* Items that stand at one position and wait for their turn. */
typedef struct {
    guint32 position;
    guint count;
    guint first, end; /* they are all in these blocks */
} GscParked;

typedef struct {
    const GscLifetime *lifetimes;
    GscWord *frame;
    guint8 *forms;
    gint32 **small;
    GscWord **large;
    guint32 n_registers;
    guint32 spare; /* a register more, which results pass through */

    guint size, padded;
    guint count;      /* of the active items */
    guint first, end; /* the blocks that hold them */
    gint32 *mask;     /* within those blocks: all ones for each of them, else 0 */
    guint16 *ids;     /* theirs, rising, if `listed` */
    gboolean listed;

    GscParked *parked;
    guint n_parked;
    gint32 *places; /* for each item, the position at which it is parked, or -1 */
    void *storage;
} GscColumns;

/* NULL if it would take too much memory. It borrows the lifetimes. */
GscColumns *gsc_columns_new(const GscWord *frame, guint n_registers, const GscLifetime *lifetimes,
                            guint most_items);
void gsc_columns_free(GscColumns *self);

/* Makes that many items active, and none parked. */
void gsc_columns_start(GscColumns *self, guint size);
/* Parks the active items. */
void gsc_columns_park(GscColumns *self, guint32 position);
/* Makes one of the parked sets the active items, and returns its position. */
guint32 gsc_columns_resume(GscColumns *self, guint index);
/* Takes a conditional branch. If the items part, those who go further on are parked. Returns the
 * position of the others. */
guint32 gsc_columns_branch(GscColumns *self, const GscInstruction *at);
const guint16 *gsc_columns_list_active(GscColumns *self);

/* An instruction of gsc-arithmetic.h, PICK or BOUND. FALSE if some item would give a finding. */
gboolean gsc_columns_compute(GscColumns *self, const GscInstruction *at);
/* Puts base + index * scale into the spare register, as one word or as offsets from one. FALSE if
 * the sums lie too far apart. */
gboolean gsc_columns_address(GscColumns *self, guint32 base, guint32 index, guint32 scale);
/* Moves the spare register, filled in that form, to another. */
void gsc_columns_assign(GscColumns *self, guint32 target, GscColumnForm form);
/* Sets a register that no instruction writes to `base` plus another. */
void gsc_columns_set_sum(GscColumns *self, guint32 target, GscWord base, guint32 other);

/* FALSE unless all active items have one value there. */
gboolean gsc_columns_get_same(GscColumns *self, guint32 reg, GscWord *word);
/* Of the registers that the active items still need at that position. */
guint64 gsc_columns_hash(GscColumns *self, guint32 position);

GSC_INLINE GscWord gsc_columns_get(const GscColumns *self, guint32 reg, guint item)
{
    switch (self->forms[reg]) {
    case GSC_COLUMN_SAME:
        return self->frame[reg];
    case GSC_COLUMN_SMALL:
        return (GscWord)(gint64)self->small[reg][item];
    case GSC_COLUMN_OFFSET:
        return self->frame[reg] + (GscWord)(gint64)self->small[reg][item];
    default:
        return self->large[reg][item];
    }
}

/* Whether a parked item may still read the register. */
GSC_INLINE gboolean gsc_columns_is_held(const GscColumns *self, guint32 reg)
{
    for (guint i = 0; i < self->n_parked; i++) {
        if (gsc_lifetime_covers(self->lifetimes[reg], self->parked[i].position))
            return TRUE;
    }
    return FALSE;
}
