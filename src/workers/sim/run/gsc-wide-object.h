/* One object's memory as a wide group sees it, and how accesses to it are shown to be sound.
 *
 * Local memory is the group's own, so stamps are enough. Most kernels either write an array there
 * or read it between two barriers, and then the loads need none. Global memory that the launch
 * writes is copied line by line as it is touched, and is stamped too while claims cover it.
 * Whatever stamps cannot show to be sound is journaled in the next attempt. */
#pragma once

#include "workers/sim/run/gsc-journal.h"
#include "workers/sim/run/gsc-stamps.h"

typedef enum {
    GSC_WAY_FIXED, /* nobody writes it */
    GSC_WAY_PRIVATE,
    GSC_WAY_STAMPED,
    GSC_WAY_CLAIMED,
    GSC_WAY_JOURNALED,
} GscWay;

typedef enum {
    GSC_WIDE_OBJECT_OPEN,
    GSC_WIDE_OBJECT_CHANGED, /* the group must start again, and will get further */
    GSC_WIDE_OBJECT_CLOSED,
} GscWideObjectAnswer;

typedef struct {
    GscWay way;
    const GscMemory *memory; /* never a sub-buffer */
    guint8 *data;            /* a block's bytes may be read past its end */
    const guint8 *unset;     /* or NULL */

    GscStamps stamps;
    gboolean stamps_loads;            /* also where the epoch has had no store */
    guint32 store_epoch, blind_epoch; /* the latest with a store, and with loads left unstamped */

    /* Of global memory. A journaled line lies where it does in the buffer; claimed ones lie in the
     * order in which they were fetched. */
    guint32 *serials; /* for each line; it has been fetched if this is `first_serial` or more */
    guint32 first_serial;
    GArray *fetched; /* guint32 */
    gsize room;      /* bytes of `data` */
} GscWideObject;

/* `private` is all items' private memory. */
GscWideObject *gsc_wide_object_new(const GscMemory *memory, guint8 *private, gsize private_size);
void gsc_wide_object_free(GscWideObject *self);

void gsc_wide_object_start(GscWideObject *self, gboolean claimed);
void gsc_wide_object_fence(GscWideObject *self, GscWord fences);
/* Clears the way to the bytes that begin `skip` after the offsets, whose bits together are `bits`.
 * In a claimed place they must lie in one line, and it moves the spread, by way of `room`, to where
 * they are then. */
GscWideObjectAnswer gsc_wide_object_open(GscWideObject *self, GscColumns *columns,
                                         GscAccessKind kind, GscSpread *spread, gsize skip,
                                         guint32 bits, guint32 *room);
/* For an access that stamps cannot judge. */
GscWideObjectAnswer gsc_wide_object_ask_journal(GscWideObject *self);
gboolean gsc_wide_object_is_set(const GscWideObject *self, GscColumns *columns,
                                const GscSpread *spread, gsize skip);
/* At the group's end. */
void gsc_wide_object_list_claims(const GscWideObject *self, guint object, GArray *claims);
