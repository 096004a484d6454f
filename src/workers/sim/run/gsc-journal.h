/* What a wide group did to memory that others can see, and how that is made true.
 *
 * The journal lists its accesses in the order in which the items would make them one by one. If,
 * in that order, every load finds what the wide group found, then the items would have done exactly
 * the same. The accesses are then made in earnest, by gsc-access.h, so the checkers hear them as
 * they hear any other. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

typedef struct {
    GscWord pointer; /* of a barrier, its fences */
    GscWord bytes;   /* those loaded or stored; or where they lie in the pool, if they do not fit */
    guint32 position;
    guint16 item;
    guint8 size; /* 0 for a barrier */
    guint8 kind; /* GscAccessKind */
} GscJournalEntry;

#define GSC_LINE 64u

/* What the group did to one line of a buffer that gsc-claims.h covers. */
typedef struct {
    guint32 object, line;
    guint64 touched, written; /* a bit for each byte */
    guint8 bytes[GSC_LINE];
} GscClaim;

/* An atomic's bytes. */
typedef struct {
    GscWord operand, compared, found;
    gboolean used; /* else it does not matter what was found */
} GscJournalAtomic;

typedef struct {
    GscJournalEntry *entries;
    guint count, capacity;
    guint since; /* the first entry after the last barrier */
    GByteArray *pool;
    gboolean reads; /* some entry depends on what it found */
    gboolean backwards;

    GscExtent *extents; /* for each object */
    GArray *reached;    /* guint32: positions that no earlier group had reached */
    GArray *claims;     /* GscClaim */
    guint unclaimed;    /* an object whose claims the group could not keep to, or 0 */
    guint64 steps, work;
} GscJournal;

GscJournal *gsc_journal_new(guint n_objects, gboolean backwards);
void gsc_journal_free(GscJournal *self);
void gsc_journal_reset(GscJournal *self, guint n_objects);

/* Makes room for that many more entries, of `size` bytes. FALSE if the journal would be too long.
 */
gboolean gsc_journal_reserve(GscJournal *self, guint count, gsize size);
/* Puts the entries since the last barrier in the order of their items. */
void gsc_journal_order(GscJournal *self, guint n_items);
/* Orders the entries too. */
gboolean gsc_journal_add_barrier(GscJournal *self, guint n_items, guint32 position, GscWord fences);

/* `group` has been opened. FALSE, with nothing changed, if the items would do something else. */
gboolean gsc_journal_commit(GscJournal *self, GscMachine *machine, GscGroup *group);

GSC_INLINE void gsc_journal_set_bytes(GscJournal *self, GscJournalEntry *entry, const void *bytes,
                                      gsize size)
{
    if (size == 4) {
        memcpy(&entry->bytes, bytes, 4);
    } else if (size <= sizeof entry->bytes) {
        memcpy(&entry->bytes, bytes, size);
    } else {
        entry->bytes = self->pool->len;
        g_byte_array_append(self->pool, bytes, (guint)size);
    }
}
