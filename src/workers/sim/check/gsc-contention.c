#include "workers/sim/check/gsc-contention.h"

#include "workers/sim/vm/gsc-builtins.h"

#define ENTRY_BYTES 96 /* with its share of the table */

/* Two steps commute if their manners are equal, and not STORE. */
enum {
    MANNER_STORE,
    MANNER_LOAD,
    MANNER_ATOMIC, /* and on, for each operation and type */
};

/* A cell as the groups of a launch see it, or as a group's items do between two barriers. */
typedef struct {
    guint64 key;
    guint32 who, manner; /* of the first to come */
    gboolean shared, mixed;
} Entry;

struct GscContention {
    GHashTable *entries;
    guint count;
};

GscContention *gsc_contention_new(void)
{
    GscContention *self = g_new(GscContention, 1);
    *self = (GscContention){g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    return self;
}

void gsc_contention_free(GscContention *self)
{
    g_hash_table_unref(self->entries);
    g_free(self);
}

guint gsc_contention_count(const GscContention *self)
{
    return self->count;
}

gsize gsc_contention_measure(const GscContention *self)
{
    return (gsize)g_hash_table_size(self->entries) * ENTRY_BYTES;
}

static gboolean touch(GscContention *self, guint64 key, guint32 who, guint32 manner)
{
    Entry *entry = g_hash_table_lookup(self->entries, &key);
    if (!entry) {
        entry = g_memdup2(&(Entry){key, who, manner}, sizeof *entry);
        g_hash_table_add(self->entries, entry);
    }
    if (entry->shared && entry->mixed)
        return TRUE;
    entry->shared |= who != entry->who;
    entry->mixed |= manner != entry->manner || manner == MANNER_STORE;
    self->count += entry->shared && entry->mixed;
    return entry->shared && entry->mixed;
}

static gboolean touch_bytes(GscContention *self, const GscActor *actor, GscWord pointer,
                            GscWord size, guint32 manner)
{
    const GscGroup *group = actor->group;
    GscMemory *memory = gsc_actor_find_memory(actor, pointer),
              *whole = gsc_memory_get_whole(memory);
    gsize offset = (gsize)gsc_pointer_get_offset(pointer);
    if (memory->kind > GSC_MEMORY_LOCAL || !whole->written || offset >= memory->size)
        return FALSE;
    guint object = memory->kind == GSC_MEMORY_LOCAL
                       ? gsc_pointer_get_object(pointer)
                       : gsc_launch_find_object(&actor->machine->launch, whole);
    guint64 place = gsc_word_mix(actor->machine->launch.index, object);
    gsize cell_size = gsc_type_get_size(gsc_shape_get_scalar_type(
        gsc_kernel_get_object(actor->machine->launch.kernel, object)->shape));
    gsize first = memory->offset + offset, last = first + MIN(size, memory->size - offset) - 1;
    gboolean contended = FALSE;
    for (gsize cell = first / cell_size; size > 0 && cell <= last / cell_size; cell++) {
        guint64 key = gsc_word_mix(place, cell);
        if (memory->kind == GSC_MEMORY_GLOBAL)
            contended |= touch(self, key, group->id, manner);
        key = gsc_word_mix(gsc_word_mix(key, group->id), group->n_barriers);
        contended |= touch(self, key, actor->item->id, manner);
    }
    return contended;
}

/* Whole numbers can be added up, or their least found, in any order, if nobody looks meanwhile. */
static guint32 find_manner(const GscActor *actor, const GscLifetime *lifetimes)
{
    const GscInstruction *at = actor->at;
    if (at->mode == GSC_OPERATION_LOAD)
        return MANNER_LOAD;
    if (at->mode > GSC_OPERATION_XOR || gsc_type_is_float(at->type) ||
        gsc_lifetime_covers(lifetimes[at->a], actor->item->position + 1))
        return MANNER_STORE;
    guint32 operation = at->mode == GSC_OPERATION_SUB ? GSC_OPERATION_ADD : at->mode;
    return MANNER_ATOMIC + operation * GSC_N_TYPES + at->type;
}

gboolean gsc_contention_add(GscContention *self, const GscActor *actor,
                            const GscLifetime *lifetimes)
{
    const GscInstruction *at = actor->at;
    const GscWord *registers = actor->item->registers;
    gboolean contended = FALSE;
    switch (at->op) {
    case GSC_OP_LOAD4:
    case GSC_OP_LOAD:
    case GSC_OP_STORE4:
    case GSC_OP_STORE:
        for (guint first = 0, count; (count = gsc_find_lanes(at->mask, &first)) > 0; first += count)
            contended |= touch_bytes(
                self, actor,
                registers[at->b] + registers[at->c] * at->d + (GscWord)first * at->size,
                (GscWord)count * at->size,
                at->op == GSC_OP_LOAD4 || at->op == GSC_OP_LOAD ? MANNER_LOAD : MANNER_STORE);
        return contended;
    case GSC_OP_ATOMIC:
        return touch_bytes(self, actor, registers[at->b], at->size, find_manner(actor, lifetimes));
    case GSC_OP_COPY:
        contended = touch_bytes(self, actor, registers[at->b], registers[at->c], MANNER_LOAD);
        G_GNUC_FALLTHROUGH;
    case GSC_OP_FILL:
        return touch_bytes(self, actor, registers[at->a], registers[at->c], MANNER_STORE) ||
               contended;
    default:
        return TRUE;
    }
}
