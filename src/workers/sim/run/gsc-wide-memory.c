/* Each access has three parts: find the object and a column of offsets into it, ask its place
 * whether the way is clear, and move the bytes. */
#include "workers/sim/run/gsc-wide-memory.h"

#include "workers/sim/run/gsc-access.h"
#include "workers/sim/run/gsc-wide-object.h"
#include "workers/sim/vm/gsc-builtins.h"

#define MAX_VECTOR_BYTES (GSC_MAX_LANES * sizeof(GscWord))

struct GscWideMemory {
    const GscRunningLaunch *launch;
    const GscClaims *claims;
    GscColumns *columns;
    GscJournal *journal;
    GscWideObject **places; /* for each object; those of one buffer share one */
    GPtrArray *owned;
    guint8 *private; /* for each item, its bytes and then which are unset */
    gsize private_size;
    guint8 *staged;
    guint32 *offsets, *starts, *moved;
    gboolean learnt;
};

/* One instruction's access by all active items. */
typedef struct {
    const GscInstruction *at;
    GscAccessKind kind;
    guint object;
    GscWideObject *place;
    gsize origin;  /* of a sub-buffer or a private object; the offsets include it */
    guint32 bits;  /* of all offsets together */
    gboolean flat; /* the items of each block have the offset of its first */
    GscSpread spread;
    gsize skip; /* the bytes begin this far after the offsets */
} Sweep;

GscWideMemory *gsc_wide_memory_new(const GscRunningLaunch *launch, const GscClaims *claims,
                                   GscColumns *columns)
{
    GscWideMemory *self = g_new(GscWideMemory, 1);
    gsize private_size = launch->kernel->private_size, lanes = launch->group_size + GSC_BLOCK;
    *self = (GscWideMemory){
        .launch = launch,
        .claims = claims,
        .columns = columns,
        .places = g_new(GscWideObject *, launch->kernel->objects->len),
        .owned = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_wide_object_free),
        .private = g_malloc(2 * private_size * launch->group_size + GSC_SLACK),
        .private_size = private_size,
        .staged = g_malloc_n(lanes, MAX_VECTOR_BYTES),
        .offsets = g_new0(guint32, lanes),
        .starts = g_new0(guint32, lanes),
        .moved = g_new0(guint32, lanes),
    };
    for (guint i = 0; i < launch->kernel->objects->len; i++) {
        GscMemory *whole = gsc_memory_get_whole(launch->memory[i]);
        guint first = whole->data ? gsc_launch_find_object(launch, whole) : i;
        self->places[i] = first < i ? self->places[first]
                                    : gsc_wide_object_new(whole, self->private, private_size);
        if (first == i)
            g_ptr_array_add(self->owned, self->places[i]);
    }
    return self;
}

void gsc_wide_memory_free(GscWideMemory *self)
{
    g_ptr_array_unref(self->owned);
    g_free(self->places);
    g_free(self->private);
    g_free(self->staged);
    g_free(self->offsets);
    g_free(self->starts);
    g_free(self->moved);
    g_free(self);
}

static gboolean is_first_object(const GscWideMemory *self, guint object, guint *n_seen)
{
    gboolean is_first =
        *n_seen < self->owned->len && self->places[object] == self->owned->pdata[*n_seen];
    *n_seen += is_first;
    return is_first;
}

void gsc_wide_memory_start(GscWideMemory *self, GscJournal *journal)
{
    const GscRunningLaunch *launch = self->launch;
    self->journal = journal;
    self->learnt = FALSE;
    for (guint i = 0, n_seen = 0; i < launch->kernel->objects->len; i++) {
        if (is_first_object(self, i, &n_seen))
            gsc_wide_object_start(self->places[i], gsc_claims_cover(self->claims, i));
    }
    for (gsize i = 0; self->private_size > 0 && i < self->columns->size; i++)
        memcpy(self->private + 2 * i * self->private_size, launch->frame + launch->private_start,
               2 * self->private_size);
}

void gsc_wide_memory_fence(GscWideMemory *self, GscWord fences)
{
    for (guint i = 0; i < self->owned->len; i++)
        gsc_wide_object_fence(self->owned->pdata[i], fences);
}

void gsc_wide_memory_list_claims(GscWideMemory *self)
{
    for (guint i = 0; i < self->launch->kernel->objects->len; i++) {
        if (gsc_claims_cover(self->claims, i))
            gsc_wide_object_list_claims(self->places[i], i, self->journal->claims);
    }
}

gboolean gsc_wide_memory_has_learnt(const GscWideMemory *self)
{
    return self->learnt;
}

/* ---- Where the items reach ---- */

typedef struct {
    gint32 low, high;
    guint32 bits;
    gboolean rising, flat;
} Survey;

/* Of the lanes in the spare register. An item that is not active gets the offset 0. */
GSC_VECTORIZED static Survey survey(GscWideMemory *self, guint32 start, guint32 origin,
                                    guint32 stride, guint32 end_of_memory)
{
    const GscColumns *columns = self->columns;
    const gint32 *lanes = columns->small[columns->spare], *mask = columns->mask;
    gint32 varying = columns->forms[columns->spare] == GSC_COLUMN_SAME ? 0 : -1;
    gint32 lows[GSC_BLOCK], highs[GSC_BLOCK];
    guint32 bits[GSC_BLOCK] = {0}, steep[GSC_BLOCK] = {0}, uneven[GSC_BLOCK] = {0};
    guint32 *offsets = self->offsets, *starts = self->starts;
    GSC_EACH_LANE(j)
    {
        lows[j] = G_MAXINT32;
        highs[j] = G_MININT32;
    }
    GSC_EACH_BLOCK(columns, i)
    {
        guint32 block[GSC_BLOCK], first = start + origin + (guint32)(lanes[i] & varying);
        first = starts[i / GSC_BLOCK] = first < end_of_memory ? first : 0;
        for (guint32 j = 0; j < GSC_BLOCK; j++) {
            gint32 active = mask[i + j], lane = lanes[i + j] & varying & active;
            guint32 offset = start + (guint32)lane;
            lows[j] = MIN(lows[j], lane | (~active & G_MAXINT32));
            highs[j] = MAX(highs[j], lane | (~active & G_MININT32));
            bits[j] |= offset & (guint32)active;
            block[j] = (offset + origin + ((guint32)i + j) * stride) & (guint32)active;
            steep[j] |= (block[j] ^ first) & (guint32)active;
            uneven[j] |= (block[j] ^ (first + 4 * j)) & (guint32)active;
        }
        memcpy(offsets + i, block, sizeof block);
    }
    gint32 low = G_MAXINT32, high = G_MININT32;
    guint32 any = 0, any_steep = 0, any_uneven = 0;
    GSC_EACH_LANE(j)
    {
        low = MIN(low, lows[j]);
        high = MAX(high, highs[j]);
        any |= bits[j];
        any_steep |= steep[j];
        any_uneven |= uneven[j];
    }
    return (Survey){low, high, any, !any_uneven, !any_steep};
}

/* Finds the offsets of base + index * scale, and shows that the bytes from `skip` to `span` after
 * each are valid. */
static gboolean locate(GscWideMemory *self, Sweep *sweep, guint32 base, guint32 index,
                       guint32 scale, gsize skip, gsize span)
{
    GscColumns *columns = self->columns;
    if (!gsc_columns_address(columns, base, index, scale))
        return FALSE;
    GscWord pointer = columns->frame[columns->spare];
    gint64 start = gsc_pointer_get_offset(pointer);
    sweep->object = gsc_pointer_get_object(pointer);
    if (sweep->object >= self->launch->kernel->objects->len)
        return FALSE;
    const GscMemory *memory = self->launch->memory[sweep->object];
    gboolean is_private = memory->kind == GSC_MEMORY_PRIVATE;
    sweep->place = self->places[sweep->object];
    sweep->origin = memory->offset;
    Survey found = survey(self, (guint32)start, (guint32)memory->offset,
                          is_private ? 2 * (guint32)self->private_size : 0,
                          (guint32)(memory->offset + memory->size));
    gboolean is_word = skip == 0 && span == 4 && !is_private;
    sweep->bits = found.bits;
    sweep->flat = found.flat && is_word;
    sweep->spread = (GscSpread){
        self->offsets, found.rising && is_word && found.bits % 4 == 0 ? self->starts : NULL,
        span - skip, found.low == found.high && !is_private};
    GscExtent extent = {start + found.low + (gint64)skip, start + found.high + (gint64)span,
                        sweep->kind != GSC_ACCESS_WRITE, sweep->kind != GSC_ACCESS_READ};
    if (start + found.low < 0 || extent.high > (gint64)memory->size ||
        found.bits & sweep->at->align || !gsc_memory_allows(memory, sweep->kind))
        return FALSE;
    gsc_extent_add(&self->journal->extents[sweep->object], extent);
    return TRUE;
}

static gboolean is_step(const Sweep *sweep)
{
    return sweep->place->memory->kind <= GSC_MEMORY_LOCAL;
}

static gboolean heed(GscWideMemory *self, const Sweep *sweep, GscWideObjectAnswer answer)
{
    self->learnt = answer == GSC_WIDE_OBJECT_CHANGED;
    if (answer == GSC_WIDE_OBJECT_CLOSED && sweep->place->way == GSC_WAY_CLAIMED)
        self->journal->unclaimed = sweep->object;
    return answer == GSC_WIDE_OBJECT_OPEN;
}

static gboolean open_way(GscWideMemory *self, Sweep *sweep)
{
    GscWideObject *place = sweep->place;
    if (!heed(self, sweep,
              gsc_wide_object_open(place, self->columns, sweep->kind, &sweep->spread, sweep->skip,
                                   sweep->bits, self->moved)))
        return FALSE;
    if (place->way == GSC_WAY_CLAIMED)
        sweep->skip = sweep->flat = 0;
    if (place->way != GSC_WAY_JOURNALED)
        return TRUE;
    self->journal->reads |= sweep->kind == GSC_ACCESS_READ;
    return gsc_journal_reserve(self->journal, self->columns->count, sweep->spread.size);
}

GSC_INLINE GscJournalEntry *add_entry(GscWideMemory *self, const Sweep *sweep, guint item)
{
    GscJournalEntry *entry = &self->journal->entries[self->journal->count++];
    entry->pointer =
        gsc_pointer_new(sweep->object) + sweep->spread.offsets[item] + sweep->skip - sweep->origin;
    entry->position = (guint32)(sweep->at - gsc_kernel_get_instruction(self->launch->kernel, 0));
    entry->item = (guint16)item;
    entry->size = (guint8)sweep->spread.size;
    entry->kind = sweep->kind;
    return entry;
}

/* Each item's bytes are in memory, or else `stride` apart from `bytes` on. */
static void journal(GscWideMemory *self, const Sweep *given, const guint8 *bytes, gsize stride)
{
    if (given->place->way != GSC_WAY_JOURNALED)
        return;
    const Sweep sweep = *given;
    const guint16 *ids = gsc_columns_list_active(self->columns);
    const guint8 *data = sweep.place->data + sweep.skip;
    for (guint i = 0, count = self->columns->count; i < count; i++)
        gsc_journal_set_bytes(self->journal, add_entry(self, &sweep, ids[i]),
                              bytes ? bytes + ids[i] * stride : data + sweep.spread.offsets[ids[i]],
                              sweep.spread.size);
}

/* ---- Moving the bytes ---- */

GSC_VECTORIZED static void gather(GscWideMemory *self, const Sweep *sweep, const guint8 *data)
{
    const GscColumns *columns = self->columns;
    const guint32 *offsets = sweep->spread.offsets, *starts = sweep->spread.starts;
    gint32 *out = columns->small[columns->spare], word;
    GSC_EACH_BLOCK(columns, i)
    {
        if (starts) {
            memcpy(out + i, data + starts[i / GSC_BLOCK], GSC_BLOCK * sizeof *out);
        } else if (sweep->flat) {
            memcpy(&word, data + self->starts[i / GSC_BLOCK], sizeof word);
            GSC_EACH_LANE(j)
            out[i + j] = word;
        } else {
#pragma GCC unroll 16
            GSC_EACH_LANE(j)
            memcpy(&out[i + j], data + offsets[i + j], sizeof *out);
        }
    }
}

static void load_lane(GscWideMemory *self, const Sweep *sweep, gsize skip, guint32 target,
                      gboolean set)
{
    GscColumns *columns = self->columns;
    const guint32 *offsets = sweep->spread.offsets;
    guint size = sweep->at->size;
    const guint8 *data = sweep->place->data + skip;
    GscColumnForm form = GSC_COLUMN_LARGE;
    if (sweep->spread.shared && offsets) {
        form = GSC_COLUMN_SAME;
        columns->frame[columns->spare] =
            gsc_word_load(data + offsets[gsc_columns_list_active(columns)[0]], size);
    } else if (size == 4 && set) {
        form = GSC_COLUMN_SMALL;
        gather(self, sweep, data);
    } else {
        const guint16 *ids = gsc_columns_list_active(columns);
        GscWord *out = columns->large[columns->spare];
        for (guint i = 0, count = columns->count; i < count; i++)
            out[ids[i]] = set || !gsc_word_load(sweep->place->unset + skip + offsets[ids[i]], size)
                              ? gsc_word_load(data + offsets[ids[i]], size)
                              : gsc_word_new_unset(sweep->object);
    }
    gsc_columns_assign(columns, target, form);
}

static gboolean load_lanes(GscWideMemory *self, const Sweep *sweep, guint first, guint count)
{
    gboolean set = sweep->place->way != GSC_WAY_PRIVATE ||
                   gsc_wide_object_is_set(sweep->place, self->columns, &sweep->spread, sweep->skip);
    for (guint i = 0; i < count; i++)
        load_lane(self, sweep, sweep->skip + (gsize)i * sweep->at->size, sweep->at->a + first + i,
                  set);
    journal(self, sweep, NULL, 0);
    return TRUE;
}

GSC_VECTORIZED static void scatter_blocks(const GscColumns *columns, guint8 *data,
                                          const guint32 *starts, const guint8 *bytes)
{
    const gint32 *mask = columns->mask;
    GSC_EACH_BLOCK(columns, i)
    {
        gint32 old[GSC_BLOCK], new[GSC_BLOCK];
        memcpy(old, data + starts[i / GSC_BLOCK], sizeof old);
        memcpy(new, bytes + i * sizeof *new, sizeof new);
        GSC_EACH_LANE(j)
        new[j] = (new[j] & mask[i + j]) | (old[j] & ~mask[i + j]);
        memcpy(data + starts[i / GSC_BLOCK], new, sizeof new);
    }
}

GSC_INLINE void scatter_items(GscWideMemory *self, const Sweep *sweep, const guint8 *bytes,
                              gsize stride, gsize size)
{
    const guint16 *ids = gsc_columns_list_active(self->columns);
    const guint32 *offsets = sweep->spread.offsets;
    guint8 *data = sweep->place->data + sweep->skip;
    guint count = self->columns->count;
    for (guint i = 0; i < count; i++)
        memcpy(data + offsets[ids[i]], bytes + ids[i] * stride, size);
    for (guint i = 0; i < count && sweep->place->way == GSC_WAY_PRIVATE; i++)
        memset(data + self->private_size + offsets[ids[i]], FALSE, size);
}

static gboolean store_lanes(GscWideMemory *self, const Sweep *sweep, guint first, guint count)
{
    GscColumns *columns = self->columns;
    const GscInstruction *at = sweep->at;
    guint32 reg = at->a + first;
    const guint8 *bytes = (const guint8 *)columns->small[reg];
    gsize stride = sizeof(gint32), size = sweep->spread.size;
    if (count > 1 || size > stride || columns->forms[reg] != GSC_COLUMN_SMALL) {
        const guint16 *ids = gsc_columns_list_active(columns);
        bytes = self->staged;
        stride = size;
        for (gsize lane = 0; lane < count; lane++) {
            for (guint i = 0; i < columns->count; i++) {
                GscWord value = gsc_columns_get(columns, reg + (guint32)lane, ids[i]);
                if (at->flags & GSC_INSTRUCTION_DOUBTFUL && gsc_word_is_unset(value))
                    return FALSE;
                gsc_word_store(self->staged + ids[i] * size + lane * at->size, at->size, value);
            }
        }
    }
    if (sweep->spread.starts && count == 1)
        scatter_blocks(columns, sweep->place->data, sweep->spread.starts, bytes);
    else if (size == 4)
        scatter_items(self, sweep, bytes, stride, 4);
    else
        scatter_items(self, sweep, bytes, stride, size);
    journal(self, sweep, bytes, stride);
    return TRUE;
}

static gboolean move_lanes(GscWideMemory *self, const GscInstruction *at, GscAccessKind kind)
{
    GscColumns *columns = self->columns;
    Sweep whole = {at, kind};
    if (at->mask == 0 ||
        !locate(self, &whole, at->b, at->c, at->d, (gsize)__builtin_ctz(at->mask) * at->size,
                (gsize)g_bit_storage(at->mask) * at->size))
        return FALSE;
    if (at->size != 4) {
        whole.spread.starts = NULL;
        whole.flat = FALSE;
    }
    /* The race checker also looks at the lanes that such a store leaves. */
    if (gsc_instruction_stores_part(at) && is_step(&whole) &&
        !heed(self, &whole, gsc_wide_object_ask_journal(whole.place)))
        return FALSE;
    self->journal->steps += is_step(&whole) ? columns->count : 0;
    for (guint lane = 0; kind == GSC_ACCESS_READ && lane < at->lanes; lane++) {
        columns->frame[columns->spare] = 0;
        if (!(at->mask >> lane & 1))
            gsc_columns_assign(columns, at->a + lane, GSC_COLUMN_SAME);
    }
    gboolean by_lane = whole.place->way == GSC_WAY_CLAIMED;
    if (by_lane && whole.bits % at->size != 0)
        return heed(self, &whole, GSC_WIDE_OBJECT_CLOSED);
    for (guint first = 0, count; (count = gsc_find_lanes(at->mask, &first)) > 0; first += count) {
        Sweep sweep = whole;
        count = by_lane ? 1 : count;
        sweep.skip = (gsize)first * at->size;
        sweep.spread.size = (gsize)count * at->size;
        if (!open_way(self, &sweep) ||
            !(kind == GSC_ACCESS_READ ? load_lanes : store_lanes)(self, &sweep, first, count))
            return FALSE;
    }
    return TRUE;
}

static gboolean update(GscWideMemory *self, const GscInstruction *at)
{
    GscColumns *columns = self->columns;
    Sweep sweep = {at, GSC_ACCESS_ATOMIC};
    /* The extents would not tell an atomic load or store from an update. */
    if (at->mode == GSC_OPERATION_LOAD || at->mode == GSC_OPERATION_STORE ||
        !locate(self, &sweep, at->b, GSC_REGISTER_ZERO, 0, 0, at->size) ||
        !heed(self, &sweep, gsc_wide_object_ask_journal(sweep.place)) || !open_way(self, &sweep))
        return FALSE;
    guint32 position = (guint32)(at - gsc_kernel_get_instruction(self->launch->kernel, 0));
    gboolean used = gsc_lifetime_covers(columns->lifetimes[at->a], position + 1);
    const guint16 *ids = gsc_columns_list_active(columns);
    for (guint i = 0; i < columns->count; i++) {
        guint item = ids[self->journal->backwards ? columns->count - 1 - i : i];
        guint8 *cell = sweep.place->data + sweep.spread.offsets[item];
        GscJournalAtomic atomic = {gsc_columns_get(columns, at->c, item),
                                   gsc_columns_get(columns, at->d, item),
                                   gsc_word_load(cell, at->size), used};
        gsc_word_store(cell, at->size,
                       gsc_access_combine(at, atomic.found, atomic.operand, atomic.compared));
        columns->large[columns->spare][item] = atomic.found;
        gsc_journal_set_bytes(self->journal, add_entry(self, &sweep, item), &atomic, sizeof atomic);
    }
    self->journal->reads |= used;
    self->journal->steps += columns->count;
    gsc_columns_assign(columns, at->a, GSC_COLUMN_LARGE);
    return TRUE;
}

static gboolean open_block(GscWideMemory *self, Sweep *sweep, guint32 pointer, gsize size)
{
    return locate(self, sweep, pointer, GSC_REGISTER_ZERO, 0, 0, size) &&
           (sweep->place->way != GSC_WAY_CLAIMED || heed(self, sweep, GSC_WIDE_OBJECT_CLOSED)) &&
           open_way(self, sweep);
}

/* An unset byte may be padding, which depends on both sides. The journal knows only one. */
static gboolean may_copy(GscWideMemory *self, const Sweep *to, const Sweep *from)
{
    const GscKernel *kernel = self->launch->kernel;
    const GscWideObject *source = from->place;
    if (source->way == GSC_WAY_PRIVATE)
        return !is_step(to) || gsc_wide_object_is_set(source, self->columns, &from->spread, 0);
    return !is_step(to) &&
           (source->way != GSC_WAY_JOURNALED ||
            gsc_kernel_get_object(kernel, from->object)->shape ==
                gsc_kernel_get_object(kernel, to->object)->shape ||
            (source->serials &&
             (!source->unset || gsc_wide_object_is_set(source, self->columns, &from->spread, 0))));
}

/* Copies and fills. */
static gboolean move_block(GscWideMemory *self, const GscInstruction *at)
{
    GscColumns *columns = self->columns;
    GscWord size;
    Sweep from = {at, GSC_ACCESS_READ}, to = {at, GSC_ACCESS_WRITE};
    gboolean copies = at->op == GSC_OP_COPY;
    if (!gsc_columns_get_same(columns, at->c, &size) || size - 1 >= G_MAXINT32 ||
        !open_block(self, &to, at->a, size))
        return FALSE;
    to.spread.offsets = memcpy(self->staged, self->offsets, columns->end * sizeof *self->offsets);
    if (copies && (!open_block(self, &from, at->b, size) || !may_copy(self, &to, &from)))
        return FALSE;
    if (copies)
        journal(self, &from, NULL, 0);
    const guint16 *ids = gsc_columns_list_active(columns);
    for (guint i = 0; i < columns->count; i++) {
        guint8 *target = to.place->data + to.spread.offsets[ids[i]];
        const guint8 *source = copies ? from.place->data + from.spread.offsets[ids[i]] : NULL;
        if (source)
            memmove(target, source, size);
        else
            memset(target, (guint8)gsc_columns_get(columns, at->b, ids[i]), size);
        if (to.place->way == GSC_WAY_JOURNALED)
            gsc_journal_set_bytes(self->journal, add_entry(self, &to, ids[i]), target, size);
        else if (to.place->way == GSC_WAY_PRIVATE && source && from.place->way == GSC_WAY_PRIVATE)
            memmove(target + self->private_size, source + self->private_size, size);
        else if (to.place->way == GSC_WAY_PRIVATE)
            memset(target + self->private_size, FALSE, size);
    }
    self->journal->steps += is_step(&to) || (copies && is_step(&from)) ? columns->count : 0;
    return TRUE;
}

static void forget(GscWideMemory *self, const GscMemory *memory)
{
    const guint16 *ids = gsc_columns_list_active(self->columns);
    for (guint i = 0; i < self->columns->count; i++) {
        guint8 *data = self->private + 2 * self->private_size * ids[i] + memory->offset;
        memset(data, 0, memory->size);
        memset(data + self->private_size, TRUE, memory->size);
    }
}

gboolean gsc_wide_memory_access(GscWideMemory *self, const GscInstruction *at)
{
    switch (at->op) {
    case GSC_OP_LOAD4:
    case GSC_OP_LOAD:
        return move_lanes(self, at, GSC_ACCESS_READ);
    case GSC_OP_STORE4:
    case GSC_OP_STORE:
        return move_lanes(self, at, GSC_ACCESS_WRITE);
    case GSC_OP_ATOMIC:
        return update(self, at);
    case GSC_OP_FORGET:
        forget(self, self->launch->memory[at->d]);
        return TRUE;
    default:
        return move_block(self, at);
    }
}
