#include "workers/sim/run/gsc-wide-object.h"

#define MAX_CLAIMED_BYTES ((gsize)64 << 20)
#define LEAST_ROOM ((gsize)4096)

static void make_room(GscWideObject *self, gsize room, gboolean stamped)
{
    self->room = room;
    self->data = g_realloc(self->data, room + GSC_SLACK);
    if (stamped)
        self->stamps.cells = g_renew(guint32, self->stamps.cells, room + GSC_BLOCK);
}

GscWideObject *gsc_wide_object_new(const GscMemory *memory, guint8 *private, gsize private_size)
{
    GscWideObject *self = g_new(GscWideObject, 1);
    *self = (GscWideObject){GSC_WAY_FIXED, memory, .stamps.shift = 2};
    if (memory->kind == GSC_MEMORY_PRIVATE) {
        self->way = GSC_WAY_PRIVATE;
        self->data = private;
        self->unset = private + private_size;
    } else if (memory->kind == GSC_MEMORY_LOCAL) {
        self->way = GSC_WAY_STAMPED;
        make_room(self, memory->size, TRUE);
    } else if (memory->written && memory->size > 0) {
        self->way = GSC_WAY_CLAIMED;
        self->unset = memory->unset;
        self->serials = g_new0(guint32, memory->size / GSC_LINE + 1);
        self->first_serial = 1;
        self->fetched = g_array_new(FALSE, FALSE, sizeof(guint32));
    } else {
        self->data = memory->data;
        self->unset = memory->unset;
    }
    return self;
}

void gsc_wide_object_free(GscWideObject *self)
{
    if (self->way > GSC_WAY_PRIVATE)
        g_free(self->data);
    g_clear_pointer(&self->fetched, g_array_unref);
    g_free(self->stamps.cells);
    g_free(self->serials);
    g_free(self);
}

void gsc_wide_object_start(GscWideObject *self, gboolean claimed)
{
    gsize size = self->memory->size;
    self->stamps.epoch = GSC_STAMP_EPOCH;
    self->stamps.count = self->stamps.n_dirty = self->store_epoch = self->blind_epoch = 0;
    if (self->way == GSC_WAY_STAMPED) {
        self->stamps.count = size >> self->stamps.shift;
        memset(self->stamps.cells, 0, (self->stamps.count + GSC_BLOCK) * sizeof(guint32));
    } else if (self->serials) {
        self->first_serial += self->fetched->len;
        g_array_set_size(self->fetched, 0);
        if (self->first_serial > G_MAXINT32) {
            memset(self->serials, 0, (size / GSC_LINE + 1) * sizeof *self->serials);
            self->first_serial = 1;
        }
        if (!claimed && self->way == GSC_WAY_CLAIMED) {
            self->way = GSC_WAY_JOURNALED;
            make_room(self, size, FALSE);
        }
    } else if (self->way == GSC_WAY_JOURNALED) {
        memset(self->data, 0, size);
    }
}

void gsc_wide_object_fence(GscWideObject *self, GscWord fences)
{
    if (fences & (self->serials ? GSC_FENCE_GLOBAL : GSC_FENCE_LOCAL))
        gsc_stamps_fence(&self->stamps);
}

gboolean gsc_wide_object_is_set(const GscWideObject *self, GscColumns *columns,
                                const GscSpread *spread, gsize skip)
{
    const guint16 *ids = gsc_columns_list_active(columns);
    GscWord any = 0;
    for (guint i = 0, count = spread->shared ? 1 : columns->count; i < count; i++) {
        const guint8 *flags = self->unset + skip + spread->offsets[ids[i]];
        any |=
            spread->size == 4 ? gsc_word_load(flags, 4) : memchr(flags, TRUE, spread->size) != NULL;
    }
    return any == 0;
}

/* A cell counts as set only if all its bytes are. */
GSC_INLINE void stamp_line(GscWideObject *self, gsize from, gsize to, gsize size)
{
    guint shift = self->stamps.shift;
    guint32 *cells = self->stamps.cells + (to >> shift);
    for (gsize i = 0; i < GSC_LINE >> shift; i += GSC_BLOCK) {
        GSC_EACH_LANE(j)
        cells[i + j] = GSC_STAMP_SET;
    }
    for (gsize i = 0; self->unset && i < size >> shift; i++) {
        if (gsc_word_load(self->unset + from + (i << shift), 1u << shift))
            cells[i] = 0;
    }
    self->stamps.count = (to + GSC_LINE) >> shift;
}

static void fetch(GscWideObject *self, guint32 line)
{
    gsize from = (gsize)line * GSC_LINE, to = from, size = MIN(GSC_LINE, self->memory->size - from);
    if (self->way == GSC_WAY_CLAIMED) {
        to = (gsize)self->fetched->len * GSC_LINE;
        if (to == self->room)
            make_room(self, MAX(2 * to, LEAST_ROOM), TRUE);
        stamp_line(self, from, to, size);
    }
    memcpy(self->data + to, self->memory->data + from, size);
    self->serials[line] = self->first_serial + self->fetched->len;
    g_array_append_val(self->fetched, line);
}

/* Returns where the byte lies, if the place is claimed. */
GSC_INLINE guint32 find_byte(GscWideObject *self, gsize offset)
{
    guint32 line = (guint32)(offset / GSC_LINE);
    if (G_UNLIKELY(self->serials[line] < self->first_serial))
        fetch(self, line);
    return (self->serials[line] - self->first_serial) * GSC_LINE + offset % GSC_LINE;
}

static gboolean move_blocks(GscWideObject *self, const GscColumns *columns, GscSpread *spread,
                            guint32 *room)
{
    GSC_EACH_BLOCK(columns, i)
    {
        gsize start = spread->starts[i / GSC_BLOCK],
              last = MIN(start + GSC_SLACK, self->memory->size) - 1;
        guint32 moved = room[i / GSC_BLOCK] = find_byte(self, start);
        if (find_byte(self, last) - moved != last - start)
            return FALSE;
    }
    spread->starts = room;
    spread->offsets = NULL;
    return TRUE;
}

static void move_spread(GscWideObject *self, GscColumns *columns, GscSpread *spread, gsize skip,
                        guint32 *room)
{
    if (spread->starts && self->stamps.shift == 2 && move_blocks(self, columns, spread, room))
        return;
    const guint16 *ids = gsc_columns_list_active(columns);
    const guint32 *offsets = spread->offsets;
    memset(room + columns->first, 0, (columns->end - columns->first) * sizeof *room);
    for (guint i = 0, count = columns->count; i < count; i++)
        room[ids[i]] = find_byte(self, offsets[ids[i]] + skip);
    spread->starts = NULL;
    spread->offsets = room;
}

static void fetch_spread(GscWideObject *self, GscColumns *columns, const GscSpread *spread,
                         gsize skip)
{
    const guint16 *ids = gsc_columns_list_active(columns);
    for (guint i = 0, count = spread->shared ? 1 : columns->count; i < count; i++) {
        gsize first = spread->offsets[ids[i]] + skip;
        for (gsize at = first - first % GSC_LINE; at < first + spread->size; at += GSC_LINE)
            find_byte(self, at);
    }
}

GscWideObjectAnswer gsc_wide_object_ask_journal(GscWideObject *self)
{
    if (self->way == GSC_WAY_STAMPED) {
        self->way = GSC_WAY_JOURNALED;
        return GSC_WIDE_OBJECT_CHANGED;
    }
    return self->way == GSC_WAY_JOURNALED ? GSC_WIDE_OBJECT_OPEN : GSC_WIDE_OBJECT_CLOSED;
}

static GscWideObjectAnswer stamp(GscWideObject *self, GscColumns *columns, GscAccessKind kind,
                                 const GscSpread *spread, gsize skip)
{
    GscStamps *stamps = &self->stamps;
    if (kind == GSC_ACCESS_READ && self->way == GSC_WAY_STAMPED && !self->stamps_loads &&
        self->store_epoch != stamps->epoch && stamps->n_dirty == stamps->count) {
        self->blind_epoch = stamps->epoch;
        return GSC_WIDE_OBJECT_OPEN;
    }
    if (kind == GSC_ACCESS_WRITE && self->blind_epoch == stamps->epoch) {
        self->stamps_loads = TRUE;
        return GSC_WIDE_OBJECT_CHANGED;
    }
    if (kind == GSC_ACCESS_WRITE)
        self->store_epoch = stamps->epoch;
    gboolean sound = (kind == GSC_ACCESS_READ ? gsc_stamps_load : gsc_stamps_store)(stamps, columns,
                                                                                    spread, skip);
    return sound ? GSC_WIDE_OBJECT_OPEN : gsc_wide_object_ask_journal(self);
}

GscWideObjectAnswer gsc_wide_object_open(GscWideObject *self, GscColumns *columns,
                                         GscAccessKind kind, GscSpread *spread, gsize skip,
                                         guint32 bits, guint32 *room)
{
    if (self->way == GSC_WAY_FIXED)
        return kind == GSC_ACCESS_READ &&
                       (!self->unset || gsc_wide_object_is_set(self, columns, spread, skip))
                   ? GSC_WIDE_OBJECT_OPEN
                   : GSC_WIDE_OBJECT_CLOSED;
    if (self->way == GSC_WAY_JOURNALED && self->serials)
        fetch_spread(self, columns, spread, skip);
    if (self->way == GSC_WAY_JOURNALED || self->way == GSC_WAY_PRIVATE)
        return GSC_WIDE_OBJECT_OPEN;
    guint shift = (guint)__builtin_ctzll(bits | skip | spread->size);
    if (shift < self->stamps.shift) {
        self->stamps.shift = shift;
        return GSC_WIDE_OBJECT_CHANGED;
    }
    if (self->way == GSC_WAY_STAMPED)
        return stamp(self, columns, kind, spread, skip);
    if (self->room > MAX_CLAIMED_BYTES)
        return GSC_WIDE_OBJECT_CLOSED;
    move_spread(self, columns, spread, skip, room);
    return stamp(self, columns, kind, spread, 0);
}

GSC_VECTORIZED void gsc_wide_object_list_claims(const GscWideObject *self, guint object,
                                                GArray *claims)
{
    guint shift = self->stamps.shift;
    guint64 bytes = (1u << (1u << shift)) - 1;
    for (gsize line = 0; self->way == GSC_WAY_CLAIMED && line < self->fetched->len; line++) {
        const guint32 *cells = self->stamps.cells + (line * GSC_LINE >> shift);
        guint64 touched = 0, written = 0;
        for (gsize i = 0; i < GSC_LINE >> shift; i += GSC_BLOCK) {
            GSC_EACH_LANE(j)
            {
                guint64 mask = bytes << ((i + j) << shift);
                touched |= mask & -(guint64)(cells[i + j] >= GSC_STAMP_EPOCH);
                written |= mask & -(guint64)(cells[i + j] / GSC_STAMP_DIRTY & 1);
            }
        }
        GscClaim claim = {object, g_array_index(self->fetched, guint32, line), touched, written};
        memcpy(claim.bytes, self->data + line * GSC_LINE, GSC_LINE);
        g_array_append_val(claims, claim);
    }
}
