/* Each object is a place, whose bytes the items reach by a column of offsets.
 *
 * Global memory that the launch writes is copied line by line as it is touched, and journaled.
 * Local memory is the group's own, so it is enough to show that no two items meet in it between
 * barriers. Most kernels either write an array there or read it between two barriers, and then the
 * loads need not be remembered at all. Where that fails, the attempt is made again with stamps for
 * the loads, and where those show a meeting or an unset value, with the journal. */
#include "workers/sim/run/gsc-wide-memory.h"

#include "workers/sim/run/gsc-access.h"

#define LINE_SHIFT 6
#define CELL 4u
#define ITEM_BITS 13 /* a stamp is an epoch, and then an item or MANY */
#define MANY ((1u << ITEM_BITS) - 1)
#define MAX_STAGED_BYTES 256u

typedef enum {
    WAY_FIXED, /* nobody writes it */
    WAY_PRIVATE,
    WAY_STORES_STAMPED,
    WAY_ALL_STAMPED,
    WAY_JOURNALED,
} Way;

typedef struct {
    Way way;
    const GscMemory *memory;
    guint8 *data; /* of the whole buffer, in which a sub-buffer lies at `origin` */
    const guint8 *unset;
    gsize origin;
    gboolean owns;

    guint32 *lines; /* of a copy: for each line, the attempt that fetched it */

    guint32 *stores, *loads;         /* stamps, for each cell */
    guint32 store_epoch, load_epoch; /* the latest in which it had any */
    gsize n_set;                     /* cells that the group has written */
} Place;

struct GscWideMemory {
    const GscRunningLaunch *launch;
    GscColumns *columns;
    GscJournal *journal;
    Place *places;
    guint8 *private; /* for each item, its bytes and then which are unset */
    gsize private_stride;
    guint8 *staged;
    guint32 *offsets;
    guint n_places;
    guint32 attempt;
    guint32 epoch, first_epoch; /* as stamps */
    gboolean learnt;
};

/* One instruction's access by all active items, to `size` bytes at each of the offsets. */
typedef struct {
    const GscInstruction *at;
    GscAccessKind kind;
    guint object;
    Place *place;
    const guint32 *offsets;
    gsize size;
    gboolean shared; /* all have the offset of the first */
} Sweep;

static void add_place(GscWideMemory *self, guint object)
{
    GscMemory *memory = self->launch->memory[object], *whole = gsc_memory_get_whole(memory);
    Place *place = &self->places[object];
    *place =
        (Place){WAY_FIXED, memory, whole->data, whole->unset, memory->whole ? memory->offset : 0};
    if (memory->kind == GSC_MEMORY_PRIVATE) {
        *place = (Place){WAY_PRIVATE, memory, self->private,
                         self->private + self->launch->kernel->private_size, memory->offset};
    } else if (memory->kind == GSC_MEMORY_LOCAL) {
        gsize cells = memory->size / CELL + 1;
        *place = (Place){WAY_STORES_STAMPED,
                         memory,
                         g_malloc0(memory->size + 1),
                         .owns = TRUE,
                         .stores = g_new0(guint32, cells),
                         .loads = g_new0(guint32, cells)};
    } else if (whole->written && whole->size > 0) {
        guint first = 0;
        while (gsc_memory_get_whole(self->launch->memory[first]) != whole)
            first++;
        place->way = WAY_JOURNALED;
        place->owns = first == object;
        place->data = place->owns ? g_malloc(whole->size) : self->places[first].data;
        place->lines = place->owns ? g_new0(guint32, (whole->size >> LINE_SHIFT) + 1)
                                   : self->places[first].lines;
    }
}

GscWideMemory *gsc_wide_memory_new(const GscRunningLaunch *launch, GscColumns *columns)
{
    GscWideMemory *self = g_new(GscWideMemory, 1);
    gsize stride = 2 * launch->kernel->private_size;
    *self = (GscWideMemory){
        .launch = launch,
        .columns = columns,
        .n_places = launch->kernel->objects->len,
        .places = g_new(Place, launch->kernel->objects->len),
        .private = g_malloc(launch->group_size * stride + 1),
        .private_stride = stride,
        .staged = g_malloc_n(launch->group_size, MAX_STAGED_BYTES),
        .offsets = g_new0(guint32, launch->group_size + GSC_BLOCK),
    };
    for (guint i = 0; i < launch->kernel->objects->len; i++)
        add_place(self, i);
    return self;
}

void gsc_wide_memory_free(GscWideMemory *self)
{
    for (guint i = 0; i < self->n_places; i++) {
        Place *place = &self->places[i];
        if (place->owns) {
            g_free(place->data);
            g_free(place->lines);
            g_free(place->stores);
            g_free(place->loads);
        }
    }
    g_free(self->places);
    g_free(self->private);
    g_free(self->staged);
    g_free(self->offsets);
    g_free(self);
}

void gsc_wide_memory_start(GscWideMemory *self, GscJournal *journal)
{
    const GscRunningLaunch *launch = self->launch;
    gboolean wraps = self->epoch > G_MAXUINT32 / 2;
    self->journal = journal;
    self->learnt = FALSE;
    self->attempt++;
    self->first_epoch = self->epoch = (wraps ? 0 : self->epoch) + (1u << ITEM_BITS);
    for (guint i = 0; i < launch->kernel->objects->len; i++) {
        Place *place = &self->places[i];
        gsize size = place->memory->size;
        place->n_set = place->store_epoch = place->load_epoch = 0;
        if (place->stores && place->way == WAY_JOURNALED)
            memset(place->data, 0, size);
        if (place->stores && wraps) {
            memset(place->stores, 0, size);
            memset(place->loads, 0, size);
        }
    }
    for (guint i = 0; self->private_stride > 0 && i < self->columns->size; i++)
        memcpy(self->private + i * self->private_stride, launch->frame + launch->private_start,
               self->private_stride);
}

gboolean gsc_wide_memory_fence(GscWideMemory *self, GscWord fences)
{
    if (fences & GSC_FENCE_LOCAL)
        self->epoch += 1u << ITEM_BITS;
    return self->epoch != 0;
}

gboolean gsc_wide_memory_has_learnt(const GscWideMemory *self)
{
    return self->learnt;
}

static gboolean learn(GscWideMemory *self, Place *place, Way way)
{
    place->way = way;
    self->learnt = TRUE;
    return FALSE;
}

/* ---- Where the items reach ---- */

/* Finds the offsets of base + index * scale, and shows that `span` bytes from each are valid. An
 * item that is not active gets the offset 0. */
GSC_VECTORIZED static gboolean locate(GscWideMemory *self, Sweep *sweep, guint32 base,
                                      guint32 index, guint32 scale, gsize skip, gsize span)
{
    GscColumns *columns = self->columns;
    if (!gsc_columns_address(columns, base, index, scale))
        return FALSE;
    GscWord pointer = columns->frame[columns->spare];
    gint64 start = gsc_pointer_get_offset(pointer);
    sweep->object = gsc_pointer_get_object(pointer);
    if (sweep->object >= self->n_places)
        return FALSE;
    Place *place = sweep->place = &self->places[sweep->object];
    sweep->offsets = self->offsets;
    sweep->shared = columns->forms[columns->spare] == GSC_COLUMN_SAME && place->way != WAY_PRIVATE;

    const gint32 *lanes = columns->small[columns->spare], *mask = columns->mask;
    gint32 varying = columns->forms[columns->spare] == GSC_COLUMN_SAME ? 0 : -1;
    gint32 lows[GSC_BLOCK], highs[GSC_BLOCK], low = G_MAXINT32, high = G_MININT32;
    guint32 bits[GSC_BLOCK] = {0}, any = 0, *offsets = self->offsets;
    guint32 origin = (guint32)place->origin;
    guint32 stride = place->way == WAY_PRIVATE ? (guint32)self->private_stride : 0;
    GSC_EACH_LANE(j)
    {
        lows[j] = low;
        highs[j] = high;
    }
    GSC_EACH_BLOCK(columns, i)
    {
        guint32 block[GSC_BLOCK];
        GSC_EACH_LANE(j)
        {
            gint32 active = mask[i + j], lane = lanes[i + j] & varying & active;
            guint32 offset = ((guint32)start + (guint32)lane) & (guint32)active;
            lows[j] = MIN(lows[j], lane | (~active & G_MAXINT32));
            highs[j] = MAX(highs[j], lane | (~active & G_MININT32));
            bits[j] |= offset;
            block[j] = (offset + origin + (guint32)(i + j) * stride) & (guint32)active;
        }
        memcpy(offsets + i, block, sizeof block);
    }
    GSC_EACH_LANE(j)
    {
        low = MIN(low, lows[j]);
        high = MAX(high, highs[j]);
        any |= bits[j];
    }
    if (start + low < 0 || start + high + (gint64)span > (gint64)place->memory->size ||
        any & sweep->at->align || !gsc_memory_allows(place->memory, sweep->kind) ||
        (place->way == WAY_FIXED && sweep->kind != GSC_ACCESS_READ))
        return FALSE;
    if (place->stores && place->way != WAY_JOURNALED && any % CELL != 0)
        return learn(self, place, WAY_JOURNALED);
    if (place->way == WAY_FIXED)
        gsc_extent_add(&self->journal->extents[sweep->object],
                       (GscExtent){origin + start + low + (gint64)skip,
                                   origin + start + high + (gint64)span, TRUE});
    return TRUE;
}

static gboolean is_step(const Sweep *sweep)
{
    return sweep->place->memory->kind <= GSC_MEMORY_LOCAL;
}

/* ---- Whether they may ---- */

static gboolean are_set(GscWideMemory *self, const Sweep *sweep, gsize skip)
{
    const guint16 *ids = gsc_columns_list_active(self->columns);
    const guint8 *unset = sweep->place->unset + skip;
    GscWord any = 0;
    for (guint i = 0, count = sweep->shared ? 1 : self->columns->count; i < count; i++) {
        const guint8 *flags = unset + sweep->offsets[ids[i]];
        any |=
            sweep->size == 4 ? gsc_word_load(flags, 4) : memchr(flags, TRUE, sweep->size) != NULL;
    }
    return any == 0;
}

GSC_INLINE gboolean is_of_another(guint32 stamp, guint32 epoch, guint32 mine)
{
    return (stamp >= epoch) & (stamp != mine);
}

static gboolean stamp_loads(GscWideMemory *self, const Sweep *sweep, gsize skip)
{
    Place *place = sweep->place;
    guint32 epoch = self->epoch, first_epoch = self->first_epoch;
    gboolean stamps = place->way == WAY_ALL_STAMPED, bad = FALSE;
    place->load_epoch = epoch;
    if (!stamps && place->store_epoch != epoch && place->n_set * CELL == place->memory->size)
        return TRUE;
    const guint16 *ids = gsc_columns_list_active(self->columns);
    guint count = sweep->shared ? 1 : self->columns->count;
    guint32 who = count < self->columns->count ? epoch | MANY : epoch;
    const guint32 *offsets = sweep->offsets;
    for (gsize cell = skip / CELL; cell < (skip + sweep->size) / CELL; cell++) {
        guint32 *stores = place->stores + cell, *loads = place->loads + cell;
        for (guint i = 0; i < count; i++) {
            guint32 at = offsets[ids[i]] / CELL, mine = who | ids[i];
            bad |= (stores[at] < first_epoch) | is_of_another(stores[at], epoch, mine);
            if (stamps)
                loads[at] = is_of_another(loads[at], epoch, mine) ? epoch | MANY : mine;
        }
    }
    return !bad || learn(self, place, WAY_JOURNALED);
}

static gboolean stamp_stores(GscWideMemory *self, const Sweep *sweep, gsize skip)
{
    Place *place = sweep->place;
    guint32 epoch = self->epoch, first_epoch = self->first_epoch;
    if (place->way == WAY_STORES_STAMPED && place->load_epoch == epoch)
        return learn(self, place, WAY_ALL_STAMPED);
    place->store_epoch = epoch;
    const guint16 *ids = gsc_columns_list_active(self->columns);
    const guint32 *offsets = sweep->offsets;
    gboolean bad = FALSE;
    gsize n_set = 0;
    for (gsize cell = skip / CELL; cell < (skip + sweep->size) / CELL; cell++) {
        guint32 *stores = place->stores + cell, *loads = place->loads + cell;
        for (guint i = 0, count = self->columns->count; i < count; i++) {
            guint32 at = offsets[ids[i]] / CELL, mine = epoch | ids[i];
            bad |= is_of_another(stores[at], epoch, mine) | is_of_another(loads[at], epoch, mine);
            n_set += stores[at] < first_epoch;
            stores[at] = mine;
        }
    }
    place->n_set += n_set;
    return !bad || learn(self, place, WAY_JOURNALED);
}

static void fetch_lines(GscWideMemory *self, const Sweep *sweep, gsize skip)
{
    const Place *place = sweep->place;
    const GscMemory *whole = gsc_memory_get_whole(self->launch->memory[sweep->object]);
    const guint16 *ids = gsc_columns_list_active(self->columns);
    for (guint i = 0, count = sweep->shared ? 1 : self->columns->count; i < count; i++) {
        gsize first = sweep->offsets[ids[i]] + skip;
        for (gsize line = first >> LINE_SHIFT; line << LINE_SHIFT < first + sweep->size; line++) {
            gsize start = line << LINE_SHIFT;
            if (G_LIKELY(place->lines[line] == self->attempt))
                continue;
            place->lines[line] = self->attempt;
            memcpy(place->data + start, whole->data + start,
                   MIN((gsize)1 << LINE_SHIFT, whole->size - start));
        }
    }
}

/* Clears the way to the sweep's bytes, `skip` bytes after the offsets. */
static gboolean admit(GscWideMemory *self, const Sweep *sweep, gsize skip)
{
    Place *place = sweep->place;
    if (place->way == WAY_FIXED)
        return !place->unset || are_set(self, sweep, skip);
    if (place->way == WAY_PRIVATE)
        return sweep->kind != GSC_ACCESS_ATOMIC;
    if (place->way == WAY_JOURNALED) {
        if (place->lines)
            fetch_lines(self, sweep, skip);
        self->journal->reads |= sweep->kind == GSC_ACCESS_READ;
        return gsc_journal_reserve(self->journal, self->columns->count,
                                   MAX(sweep->size, sizeof(GscJournalAtomic)));
    }
    if (sweep->kind == GSC_ACCESS_ATOMIC || gsc_instruction_stores_part(sweep->at) ||
        (skip | sweep->size) % CELL != 0)
        return learn(self, place, WAY_JOURNALED);
    return sweep->kind == GSC_ACCESS_READ ? stamp_loads(self, sweep, skip)
                                          : stamp_stores(self, sweep, skip);
}

GSC_INLINE GscJournalEntry begin_entry(const GscWideMemory *self, const Sweep *sweep, gsize skip)
{
    return (GscJournalEntry){
        .pointer = gsc_pointer_new(sweep->object) - sweep->place->origin + skip,
        .position = (guint32)(sweep->at - gsc_kernel_get_instruction(self->launch->kernel, 0)),
        .size = sweep->size,
        .kind = sweep->kind,
    };
}

/* Each item's bytes are in memory, or else `stride` apart from `bytes` on. */
static void journal(GscWideMemory *self, const Sweep *sweep, gsize skip, const guint8 *bytes,
                    gsize stride)
{
    if (sweep->place->way != WAY_JOURNALED)
        return;
    const guint16 *ids = gsc_columns_list_active(self->columns);
    GscJournalEntry first = begin_entry(self, sweep, skip);
    for (guint i = 0, count = self->columns->count; i < count; i++) {
        GscJournalEntry entry = first;
        guint32 offset = sweep->offsets[entry.item = ids[i]];
        entry.pointer += offset;
        gsc_journal_add(self->journal, entry,
                        bytes ? bytes + entry.item * stride : sweep->place->data + offset + skip,
                        sweep->size);
    }
}

/* ---- Moving the bytes ---- */

GSC_VECTORIZED static void gather(GscColumns *columns, const guint8 *data, const guint32 *offsets)
{
    gint32 *out = columns->small[columns->spare];
    GSC_EACH_BLOCK(columns, i)
    {
        GSC_EACH_LANE(j)
        memcpy(&out[i + j], data + offsets[i + j], sizeof *out);
    }
}

static void load_lane(GscWideMemory *self, const Sweep *sweep, guint lane, gboolean set)
{
    GscColumns *columns = self->columns;
    guint size = sweep->at->size;
    const guint8 *data = sweep->place->data + (gsize)lane * size;
    GscColumnForm form = GSC_COLUMN_LARGE;
    if (sweep->shared) {
        form = GSC_COLUMN_SAME;
        columns->frame[columns->spare] =
            gsc_word_load(data + sweep->offsets[gsc_columns_list_active(columns)[0]], size);
    } else if (size == 4 && set) {
        form = GSC_COLUMN_SMALL;
        gather(columns, data, sweep->offsets);
    } else {
        const guint16 *ids = gsc_columns_list_active(columns);
        for (guint i = 0; i < columns->count; i++) {
            guint32 offset = sweep->offsets[ids[i]];
            columns->large[columns->spare][ids[i]] =
                set || !gsc_word_load(sweep->place->unset + (gsize)lane * size + offset, size)
                    ? gsc_word_load(data + offset, size)
                    : gsc_word_new_unset(sweep->object);
        }
    }
    gsc_columns_assign(columns, sweep->at->a + lane, form);
}

static gboolean load_lanes(GscWideMemory *self, const Sweep *sweep, guint first, guint count)
{
    gsize skip = (gsize)first * sweep->at->size;
    gboolean set = sweep->place->way != WAY_PRIVATE || are_set(self, sweep, skip);
    for (guint lane = first; lane < first + count; lane++)
        load_lane(self, sweep, lane, set);
    journal(self, sweep, skip, NULL, 0);
    return TRUE;
}

/* Each item's bytes lie `stride` apart from `bytes` on. */
static void scatter(GscWideMemory *self, const Sweep *sweep, gsize skip, const guint8 *bytes,
                    gsize stride)
{
    const guint16 *ids = gsc_columns_list_active(self->columns);
    const guint32 *offsets = sweep->offsets;
    guint8 *data = sweep->place->data + skip;
    guint count = self->columns->count;
    gsize size = sweep->size;
    for (guint i = 0; size == 4 && i < count; i++)
        memcpy(data + offsets[ids[i]], bytes + ids[i] * stride, 4);
    for (guint i = 0; size != 4 && i < count; i++)
        memcpy(data + offsets[ids[i]], bytes + ids[i] * stride, size);
    data += self->launch->kernel->private_size;
    for (guint i = 0; sweep->place->way == WAY_PRIVATE && i < count; i++) {
        if (size == 4)
            memset(data + offsets[ids[i]], FALSE, 4);
        else
            memset(data + offsets[ids[i]], FALSE, size);
    }
    journal(self, sweep, skip, bytes, stride);
}

static gboolean store_lanes(GscWideMemory *self, const Sweep *sweep, guint first, guint count)
{
    GscColumns *columns = self->columns;
    const GscInstruction *at = sweep->at;
    guint32 reg = at->a + first;
    gsize skip = (gsize)first * at->size;
    if (count == 1 && at->size <= 4 && columns->forms[reg] == GSC_COLUMN_SMALL) {
        scatter(self, sweep, skip, (const guint8 *)columns->small[reg], sizeof(gint32));
        return TRUE;
    }
    const guint16 *ids = gsc_columns_list_active(columns);
    for (guint lane = 0; lane < count; lane++) {
        for (guint i = 0; i < columns->count; i++) {
            GscWord value = gsc_columns_get(columns, reg + lane, ids[i]);
            if (at->flags & GSC_INSTRUCTION_DOUBTFUL && gsc_word_is_unset(value))
                return FALSE;
            gsc_word_store(self->staged + ids[i] * sweep->size + (gsize)lane * at->size, at->size,
                           value);
        }
    }
    scatter(self, sweep, skip, self->staged, sweep->size);
    return TRUE;
}

static gboolean move_lanes(GscWideMemory *self, const GscInstruction *at, GscAccessKind kind)
{
    Sweep sweep = {at, kind};
    if (at->mask == 0 ||
        !locate(self, &sweep, at->b, at->c, at->d, (gsize)__builtin_ctz(at->mask) * at->size,
                (gsize)g_bit_storage(at->mask) * at->size))
        return FALSE;
    self->journal->steps += is_step(&sweep) ? self->columns->count : 0;
    for (guint lane = 0; kind == GSC_ACCESS_READ && lane < at->lanes; lane++) {
        self->columns->frame[self->columns->spare] = 0;
        if (!(at->mask >> lane & 1))
            gsc_columns_assign(self->columns, at->a + lane, GSC_COLUMN_SAME);
    }
    for (guint first = 0, count; (count = gsc_find_lanes(at->mask, &first)) > 0; first += count) {
        sweep.size = (gsize)count * at->size;
        if (!admit(self, &sweep, (gsize)first * at->size) ||
            !(kind == GSC_ACCESS_READ ? load_lanes : store_lanes)(self, &sweep, first, count))
            return FALSE;
    }
    return TRUE;
}

static gboolean update(GscWideMemory *self, const GscInstruction *at)
{
    GscColumns *columns = self->columns;
    Sweep sweep = {at, GSC_ACCESS_ATOMIC, .size = at->size};
    if (!locate(self, &sweep, at->b, GSC_REGISTER_ZERO, 0, 0, at->size) || !admit(self, &sweep, 0))
        return FALSE;
    GscJournalEntry first = begin_entry(self, &sweep, 0);
    gboolean used = gsc_lifetime_covers(columns->lifetimes[at->a], first.position + 1);
    const guint16 *ids = gsc_columns_list_active(columns);
    for (guint i = 0; i < columns->count; i++) {
        GscJournalEntry entry = first;
        entry.item = ids[self->journal->backwards ? columns->count - 1 - i : i];
        entry.pointer += sweep.offsets[entry.item];
        guint8 *cell = sweep.place->data + sweep.offsets[entry.item];
        GscJournalAtomic atomic = {gsc_columns_get(columns, at->c, entry.item),
                                   gsc_columns_get(columns, at->d, entry.item),
                                   gsc_word_load(cell, at->size), used};
        gsc_word_store(cell, at->size,
                       gsc_access_combine(at, atomic.found, atomic.operand, atomic.compared));
        columns->large[columns->spare][entry.item] = atomic.found;
        gsc_journal_add(self->journal, entry, &atomic, sizeof atomic);
    }
    self->journal->reads |= used;
    self->journal->steps += columns->count;
    gsc_columns_assign(columns, at->a, GSC_COLUMN_LARGE);
    return TRUE;
}

/* Copies and fills. Unset bytes may only pass from private memory to private memory. */
static gboolean move_block(GscWideMemory *self, const GscInstruction *at)
{
    GscColumns *columns = self->columns;
    GscWord size;
    if (!gsc_columns_get_same(columns, at->c, &size) || size - 1 >= G_MAXINT32)
        return FALSE;
    const guint16 *ids = gsc_columns_list_active(columns);
    Sweep from = {at, GSC_ACCESS_READ, .size = size}, to = {at, GSC_ACCESS_WRITE, .size = size};
    if (!locate(self, &to, at->a, GSC_REGISTER_ZERO, 0, 0, size) || !admit(self, &to, 0))
        return FALSE;
    to.offsets = memcpy(self->staged, self->offsets, columns->end * sizeof *self->offsets);
    gboolean copies = at->op == GSC_OP_COPY, is_private = to.place->way == WAY_PRIVATE;
    if (copies && (!locate(self, &from, at->b, GSC_REGISTER_ZERO, 0, 0, size) ||
                   (is_step(&from) && is_step(&to)) || !admit(self, &from, 0)))
        return FALSE;
    /* Whether an unset byte is padding depends on both sides, of which the journal knows one. */
    if (copies && from.place->way == WAY_JOURNALED &&
        gsc_kernel_get_object(self->launch->kernel, from.object)->shape !=
            gsc_kernel_get_object(self->launch->kernel, to.object)->shape &&
        (!from.place->lines || (from.place->unset && !are_set(self, &from, 0))))
        return FALSE;
    gboolean keeps_unset = copies && is_private && from.place->way == WAY_PRIVATE;
    if (copies && !keeps_unset && from.place->way == WAY_PRIVATE && !are_set(self, &from, 0))
        return FALSE;
    if (copies)
        journal(self, &from, 0, NULL, 0);
    GscJournalEntry first = begin_entry(self, &to, 0);
    for (guint i = 0; i < columns->count; i++) {
        guint8 *target = to.place->data + to.offsets[ids[i]];
        if (copies)
            memmove(target, from.place->data + from.offsets[ids[i]], size);
        else
            memset(target, (guint8)gsc_columns_get(columns, at->b, ids[i]), size);
        if (keeps_unset)
            memmove(target + self->launch->kernel->private_size,
                    from.place->unset + from.offsets[ids[i]], size);
        else if (is_private)
            memset(target + self->launch->kernel->private_size, FALSE, size);
        GscJournalEntry entry = first;
        entry.pointer += to.offsets[entry.item = ids[i]];
        if (to.place->way == WAY_JOURNALED)
            gsc_journal_add(self->journal, entry, target, size);
    }
    self->journal->steps += is_step(&to) || (copies && is_step(&from)) ? columns->count : 0;
    return TRUE;
}

static void forget(GscWideMemory *self, const GscMemory *memory)
{
    const guint16 *ids = gsc_columns_list_active(self->columns);
    for (guint i = 0; i < self->columns->count; i++) {
        guint8 *data = self->private + ids[i] * self->private_stride + memory->offset;
        memset(data, 0, memory->size);
        memset(data + self->launch->kernel->private_size, TRUE, memory->size);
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
