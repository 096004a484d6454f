#include "workers/sim/run/gsc-stamps.h"

#define KEPT (GSC_STAMP_SET | GSC_STAMP_DIRTY)
#define MET (GSC_STAMP_STORED | GSC_STAMP_MANY)

/* The stamp after an access. All bits of MET are set if it met another's and one of them stored. */
GSC_INLINE guint32 restamp(guint32 stamp, guint32 epoch, guint32 item, gboolean stores)
{
    guint32 old = -(guint32)(stamp < epoch);
    guint32 now = (old & (epoch | item | (stamp & KEPT))) | (~old & stamp);
    now |= -(guint32)((now & GSC_STAMP_MANY) != item) & GSC_STAMP_MANY;
    return stores ? now | GSC_STAMP_STORED | KEPT : now;
}

GSC_INLINE guint32 is_faulty(guint32 stamp)
{
    return ((stamp & MET) == MET) | !(stamp & GSC_STAMP_SET);
}

GSC_INLINE gboolean stamp_blocks(GscStamps *self, const GscColumns *columns, const guint32 *starts,
                                 gboolean stores)
{
    guint32 faults[GSC_BLOCK] = {0}, dirtied[GSC_BLOCK] = {0}, fault = 0, epoch = self->epoch;
    const gint32 *mask = columns->mask;
    GSC_EACH_BLOCK(columns, i)
    {
        guint32 *cells = self->cells + starts[i / GSC_BLOCK] / 4, block[GSC_BLOCK];
        GSC_EACH_LANE(j)
        {
            guint32 active = (guint32)mask[i + j],
                    stamp = restamp(cells[j], epoch, (guint32)(i + j), stores);
            block[j] = (stamp & active) | (cells[j] & ~active);
            faults[j] |= is_faulty(stamp) & active;
            dirtied[j] += (block[j] ^ cells[j]) / GSC_STAMP_DIRTY & stores;
        }
        memcpy(cells, block, sizeof block);
    }
    GSC_EACH_LANE(j)
    {
        fault |= faults[j];
        self->n_dirty += dirtied[j];
    }
    return !fault;
}

GSC_INLINE gboolean stamp(GscStamps *self, GscColumns *columns, const GscSpread *spread, gsize skip,
                          gboolean stores)
{
    guint shift = self->shift;
    if (spread->starts && shift == 2)
        return stamp_blocks(self, columns, spread->starts, stores);
    const guint16 *ids = gsc_columns_list_active(columns);
    const guint32 *offsets = spread->offsets;
    guint count = spread->shared ? 1 : columns->count;
    guint32 many = count < columns->count ? GSC_STAMP_MANY : 0, epoch = self->epoch;
    guint32 worst = 0, all = GSC_STAMP_SET, dirtied = 0;
    for (gsize cell = skip >> shift; cell < (skip + spread->size) >> shift; cell++) {
        guint32 *cells = self->cells + cell;
        for (guint i = 0; i < count; i++) {
            guint32 *at = cells + (offsets[ids[i]] >> shift),
                    now = restamp(*at, epoch, ids[i], stores) | many;
            dirtied += stores && !(*at & GSC_STAMP_DIRTY);
            worst = MAX(worst, now & MET);
            all &= *at = now;
        }
    }
    self->n_dirty += dirtied;
    return !is_faulty(worst | all);
}

GSC_VECTORIZED gboolean gsc_stamps_load(GscStamps *self, GscColumns *columns,
                                        const GscSpread *spread, gsize skip)
{
    return stamp(self, columns, spread, skip, FALSE);
}

GSC_VECTORIZED gboolean gsc_stamps_store(GscStamps *self, GscColumns *columns,
                                         const GscSpread *spread, gsize skip)
{
    return stamp(self, columns, spread, skip, TRUE);
}

/* When the epochs run out, all that have been become the first. */
void gsc_stamps_fence(GscStamps *self)
{
    self->epoch += GSC_STAMP_EPOCH;
    if (self->epoch != 0)
        return;
    for (gsize i = 0; i < self->count; i++)
        self->cells[i] =
            (self->cells[i] & KEPT) | (self->cells[i] >= GSC_STAMP_EPOCH ? GSC_STAMP_EPOCH : 0);
    self->epoch = 2 * GSC_STAMP_EPOCH;
}
