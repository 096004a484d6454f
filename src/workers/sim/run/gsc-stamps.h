/* Shows that no two items of a wide group meet in a cell between two barriers, and that they load
 * only what is set. It tells no more than that: where it fails, the race checker must judge. */
#pragma once

#include "workers/sim/run/gsc-columns.h"

/* A stamp is the epoch of the cell's last access, flags, and the item that made it. */
enum {
    GSC_STAMP_MANY = (1 << 13) - 1, /* in place of an item */
    GSC_STAMP_STORED = 1 << 13,     /* in that epoch */
    GSC_STAMP_SET = 1 << 14,
    GSC_STAMP_DIRTY = 1 << 15, /* stored by this group */
    GSC_STAMP_EPOCH = 1 << 16,
};

typedef struct {
    guint32 *cells; /* with a block more than it needs */
    gsize count;
    guint shift; /* a cell has 2^shift bytes */
    guint32 epoch;
    gsize n_dirty;
} GscStamps;

/* Where the active items reach, in bytes. */
typedef struct {
    const guint32 *offsets; /* for each item */
    const guint32
        *starts; /* for each block, if its items take 4 bytes each from there on; or NULL */
    gsize size;
    gboolean shared; /* all have the offset of the first */
} GscSpread;

/* Each of these is for the bytes that begin `skip` after the offsets. */
gboolean gsc_stamps_load(GscStamps *self, GscColumns *columns, const GscSpread *spread, gsize skip);
gboolean gsc_stamps_store(GscStamps *self, GscColumns *columns, const GscSpread *spread,
                          gsize skip);
/* A barrier. */
void gsc_stamps_fence(GscStamps *self);
