#include "workers/sim/run/gsc-access.h"

#include "workers/sim/check/gsc-clocks.h"
#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/check/gsc-races.h"
#include "workers/sim/check/gsc-waiting.h"
#include "workers/sim/explain/gsc-explain.h"
#include "workers/sim/vm/gsc-builtins.h"

#define MAX_VECTOR_BYTES (GSC_MAX_LANES * sizeof(GscWord))

/* Bytes at rest, or on their way. */
typedef struct {
    guint8 *data;
    guint8 *unset; /* or NULL */
    guint32 *tags; /* where each came from; NULL unless it is private and there is a history */
} Bytes;

static Bytes locate_private(const GscActor *actor, const GscMemory *memory, gsize offset)
{
    const GscKernel *kernel = actor->machine->launch.kernel;
    offset += memory->offset;
    guint8 *data = gsc_item_get_private(actor->item, &actor->machine->launch) + offset;
    return (Bytes){data, data + kernel->private_size,
                   actor->machine->tracing ? actor->item->tags + kernel->registers->len + offset
                                           : NULL};
}

GSC_INLINE Bytes locate(const GscActor *actor, const GscMemory *memory, gsize offset)
{
    if (memory->kind == GSC_MEMORY_PRIVATE)
        return locate_private(actor, memory, offset);
    g_assert(memory->data);
    return (Bytes){memory->data + offset, memory->unset ? memory->unset + offset : NULL};
}

GSC_INLINE gboolean find_fault(const GscAccess *access, GscAccessFault *fault)
{
    const GscMemory *memory = access->memory;
    if (memory->size == 0 && memory->kind == GSC_MEMORY_GLOBAL)
        *fault = GSC_ACCESS_FAULT_NULL;
    else if (access->offset > memory->size || access->size > memory->size - access->offset)
        *fault = GSC_ACCESS_FAULT_BOUNDS;
    else if (!gsc_memory_allows(memory, access->kind))
        *fault = memory->access == GSC_BUFFER_READ_ONLY ? GSC_ACCESS_FAULT_READ_ONLY
                                                        : GSC_ACCESS_FAULT_WRITE_ONLY;
    else
        return FALSE;
    return TRUE;
}

GSC_INLINE gboolean is_step(const GscAccess *access)
{
    return access->memory->kind <= GSC_MEMORY_LOCAL;
}

GSC_INLINE void extend(const GscAccess *access)
{
    gint64 low = (gint64)(access->memory->offset + access->offset);
    gsc_extent_add(&gsc_memory_get_whole(access->memory)->extent,
                   (GscExtent){low, low + (gint64)MIN(access->size, G_MAXUINT32),
                               access->kind != GSC_ACCESS_WRITE, access->kind != GSC_ACCESS_READ});
}

/* The access is to `size` bytes, `skip` bytes after a pointer that must be aligned. */
GSC_INLINE gboolean open_access(const GscActor *actor, GscAccess *access, GscAccessKind kind,
                                GscWord pointer, gsize skip, gsize size)
{
    *access = (GscAccess){kind, pointer + skip, gsc_actor_find_memory(actor, pointer),
                          (gsize)gsc_pointer_get_offset(pointer) + skip, size};
    if (access->memory->kind == GSC_MEMORY_GLOBAL)
        extend(access);
    GscAccessFault fault = GSC_ACCESS_FAULT_ALIGNMENT;
    if (G_UNLIKELY(find_fault(access, &fault) || pointer & actor->at->align)) {
        gsc_explain_access(actor, access, fault);
        return FALSE;
    }
    if (access->memory->whole) {
        access->offset += access->memory->offset;
        access->memory = access->memory->whole;
    }
    return TRUE;
}

/* Tells all who listen, before the access happens. Returns the tag of what it reads. */
GSC_INLINE guint32 announce(const GscActor *actor, const GscAccess *access, guint32 tag)
{
    GscMemory *memory = access->memory;
    if (!is_step(access))
        return 0;
    gboolean same = access->kind == GSC_ACCESS_READ ||
                    memcmp(memory->data + access->offset, access->after, access->size) == 0;
    actor->machine->changes += !same;
    if (memory->tracked && actor->machine->clocks)
        gsc_clocks_check(actor, access, same);
    else if (memory->tracked)
        gsc_races_check(actor, access, same);
    if (gsc_loop_watch_is_listening(actor->item->watch))
        gsc_loop_watch_hear(actor->item->watch, actor, access);
    if (gsc_loop_watch_is_listening(actor->group->watch))
        gsc_loop_watch_hear(actor->group->watch, actor, access);
    return actor->machine->tracing ? gsc_history_log_add_access(actor, access, tag) : 0;
}

GSC_INLINE void check_set(const GscActor *actor, const GscAccess *access)
{
    const guint8 *unset = access->memory->unset;
    if (unset && memchr(unset + access->offset, TRUE, access->size))
        gsc_explain_unset_memory(actor, access->pointer, access->size);
}

static guint32 join_tags(const GscActor *actor, const guint32 *tags, gsize count)
{
    guint32 tag = 0;
    for (gsize i = 0; tags && actor->machine->tracing && i < count; i++)
        tag = gsc_history_log_join(actor->machine->flow, tag, tags[i]);
    return tag;
}

static void spread_tag(guint32 *tags, gsize count, guint32 tag)
{
    for (gsize i = 0; tags && i < count; i++)
        tags[i] = tag;
}

GSC_INLINE void load_lanes(const GscActor *actor, GscWord pointer, guint first, guint count,
                           guint size)
{
    GscAccess access;
    if (!open_access(actor, &access, GSC_ACCESS_READ, pointer, first * size, count * size))
        return;
    Bytes from = locate(actor, access.memory, access.offset);
    access.after = from.data;
    check_set(actor, &access);
    guint32 tag = announce(actor, &access, 0);
    for (guint i = 0; i < count; i++) {
        guint32 lane = actor->at->a + first + i;
        gboolean unset = access.memory->kind == GSC_MEMORY_PRIVATE &&
                         gsc_word_load(from.unset + i * size, size) != 0;
        actor->item->registers[lane] = unset ? gsc_word_new_unset(gsc_pointer_get_object(pointer))
                                             : gsc_word_load(from.data + i * size, size);
        if (actor->item->tags)
            actor->item->tags[lane] =
                from.tags ? join_tags(actor, from.tags + i * size, size) : tag;
    }
}

void gsc_access_load(const GscActor *actor, GscWord pointer)
{
    const GscInstruction *at = actor->at;
    for (guint i = 0; i < at->lanes; i++)
        actor->item->registers[at->a + i] = 0;
    if (actor->item->tags)
        spread_tag(actor->item->tags + at->a, at->lanes, 0);
    if (at->op == GSC_OP_LOAD4) {
        load_lanes(actor, pointer, 0, 1, 4);
        return;
    }
    for (guint first = 0, count; (count = gsc_find_lanes(at->mask, &first)) > 0; first += count)
        load_lanes(actor, pointer, first, count, at->size);
}

/* Only private memory keeps the fact that a value is unset. */
GSC_INLINE void write_bytes(const GscActor *actor, GscAccess *access, Bytes from, guint32 tag)
{
    access->after = from.data;
    announce(actor, access, tag);
    Bytes to = locate(actor, access->memory, access->offset);
    memmove(to.data, from.data, access->size);
    if (access->memory->kind == GSC_MEMORY_PRIVATE && from.unset)
        memmove(to.unset, from.unset, access->size);
    else if (to.unset)
        memset(to.unset, FALSE, access->size);
    if (to.tags && from.tags)
        memmove(to.tags, from.tags, access->size * sizeof *to.tags);
    else
        spread_tag(to.tags, access->size, tag);
}

GSC_INLINE void store_lanes(const GscActor *actor, GscWord pointer, guint first, guint count,
                            guint size)
{
    GscAccess access;
    if (!open_access(actor, &access, GSC_ACCESS_WRITE, pointer, first * size, count * size))
        return;
    guint8 data[MAX_VECTOR_BYTES], unset[MAX_VECTOR_BYTES];
    guint32 tags[MAX_VECTOR_BYTES];
    Bytes bytes = {data, unset, actor->machine->tracing ? tags : NULL};
    first += actor->at->a;
    for (guint i = 0; i < count; i++) {
        GscWord value = actor->item->registers[first + i];
        gboolean is_unset = actor->at->flags & GSC_INSTRUCTION_DOUBTFUL && gsc_word_is_unset(value);
        if (is_unset && access.memory->kind != GSC_MEMORY_PRIVATE)
            gsc_explain_unset_variable(actor, gsc_word_get_unset_object(value));
        gsc_word_store(data + i * size, size, is_unset ? 0 : value);
        gsc_word_store(unset + i * size, size, is_unset ? GSC_TRUE / 0xff : 0);
        if (bytes.tags)
            spread_tag(tags + i * size, size, actor->item->tags[first + i]);
    }
    gboolean needs_tag = bytes.tags && access.memory->kind != GSC_MEMORY_PRIVATE;
    write_bytes(actor, &access, bytes,
                needs_tag ? join_tags(actor, actor->item->tags + first, count) : 0);
}

void gsc_access_store(const GscActor *actor, GscWord pointer)
{
    if (actor->at->op == GSC_OP_STORE4) {
        store_lanes(actor, pointer, 0, 1, 4);
        return;
    }
    for (guint first = 0, count; (count = gsc_find_lanes(actor->at->mask, &first)) > 0;
         first += count)
        store_lanes(actor, pointer, first, count, actor->at->size);
}

static gboolean only_reads(const GscInstruction *at, GscWord found, GscWord compared)
{
    return at->mode == GSC_OPERATION_LOAD ||
           (at->mode == GSC_OPERATION_CMPXCHG && found != compared);
}

GscWord gsc_access_combine(const GscInstruction *at, GscWord found, GscWord operand,
                           GscWord compared)
{
    return only_reads(at, found, compared)
               ? found
               : gsc_operation_apply(at->mode, at->type, found, operand);
}

/* Returns what it found. `tag` is the operand's, and becomes the result's. */
static GscWord update(const GscActor *actor, GscWord pointer, GscWord operand, GscWord compared,
                      guint32 *tag)
{
    const GscInstruction *at = actor->at;
    GscAccess access;
    GscAccessKind needs = at->mode == GSC_OPERATION_LOAD    ? GSC_ACCESS_READ
                          : at->mode == GSC_OPERATION_STORE ? GSC_ACCESS_WRITE
                                                            : GSC_ACCESS_ATOMIC;
    if (!open_access(actor, &access, needs, pointer, 0, at->size))
        return *tag = 0;
    Bytes cell = locate(actor, access.memory, access.offset);
    GscWord found = gsc_word_load(cell.data, at->size);
    GscWord after = gsc_access_combine(at, found, operand, compared);
    access.kind = GSC_ACCESS_ATOMIC;
    access.failed = only_reads(at, found, compared);
    access.after = (const guint8 *)&after;
    /* Before OpenCL C 2.0, an exchange is the one way to store atomically. */
    if (needs != GSC_ACCESS_WRITE &&
        (at->mode != GSC_OPERATION_XCHG || at->flags & GSC_INSTRUCTION_STEERS))
        check_set(actor, &access);
    *tag = announce(actor, &access, access.failed ? 0 : *tag);
    gsc_word_store(cell.data, at->size, after);
    if (gsc_memory_can_be_unset(access.memory))
        gsc_word_store(cell.unset, at->size, 0);
    return found;
}

void gsc_access_update(const GscActor *actor)
{
    const GscInstruction *at = actor->at;
    GscWord *registers = actor->item->registers;
    guint32 *tags = actor->item->tags, tag = tags ? tags[at->c] : 0;
    registers[at->a] = update(actor, registers[at->b], registers[at->c], registers[at->d], &tag);
    if (tags)
        tags[at->a] = tag;
}

void gsc_access_repeat_atomic(const GscActor *actor, GscWord pointer, GscWord operand,
                              GscWord compared)
{
    update(actor, pointer, operand, compared, &(guint32){0});
}

static gboolean is_padding(const GscActor *actor, const GscAccess *access, gsize index)
{
    return gsc_shape_is_padding(gsc_actor_get_object(actor, access->pointer)->shape,
                                access->offset + index);
}

/* A struct is copied with its padding, which only one side may know of. */
static void check_copied(const GscActor *actor, const GscAccess *to, const GscAccess *from,
                         const guint8 *unset)
{
    if (!gsc_memory_can_be_unset(from->memory) || !gsc_actor_is_heard(actor) ||
        !memchr(unset, TRUE, from->size))
        return;
    for (gsize i = 0; i < from->size; i++) {
        if (!unset[i] || is_padding(actor, from, i) || is_padding(actor, to, i))
            continue;
        if (from->memory->kind == GSC_MEMORY_PRIVATE)
            gsc_explain_unset_variable(actor, gsc_pointer_get_object(from->pointer));
        else
            gsc_explain_unset_memory(actor, from->pointer + i, 1);
        return;
    }
}

GSC_INLINE void repeat(const GscActor *actor, GscAccessKind kind, GscWord pointer, guint8 *bytes,
                       gsize size)
{
    GscMemory *memory = actor->group->memory[gsc_pointer_get_object(pointer)];
    GscAccess access = {kind, pointer, gsc_memory_get_whole(memory),
                        memory->offset + (gsize)gsc_pointer_get_offset(pointer), size};
    if (kind == GSC_ACCESS_WRITE) {
        write_bytes(actor, &access, (Bytes){bytes}, 0);
        return;
    }
    access.after = bytes;
    if (actor->at->op == GSC_OP_COPY)
        check_copied(actor, &access, &access, locate(actor, access.memory, access.offset).unset);
    else
        check_set(actor, &access);
    announce(actor, &access, 0);
}

void gsc_access_repeat(const GscActor *actor, GscAccessKind kind, GscWord pointer, guint8 *bytes,
                       gsize size)
{
    if (size == 4)
        repeat(actor, kind, pointer, bytes, 4);
    else
        repeat(actor, kind, pointer, bytes, size);
}

static void fill(const GscActor *actor, GscAccess *access, guint8 byte)
{
    g_autofree guint8 *data = memset(g_malloc(access->size), byte, access->size);
    write_bytes(actor, access, (Bytes){data}, 0);
}

gboolean gsc_access_copy(const GscActor *actor, GscWord to, GscWord from, guint64 size)
{
    if (size == 0)
        return TRUE;
    GscAccess source, target;
    gboolean readable = open_access(actor, &source, GSC_ACCESS_READ, from, 0, size);
    if (!open_access(actor, &target, GSC_ACCESS_WRITE, to, 0, size))
        return FALSE;
    if (!readable) {
        fill(actor, &target, 0);
        return FALSE;
    }
    Bytes bytes = locate(actor, source.memory, source.offset);
    gboolean from_private = source.memory->kind == GSC_MEMORY_PRIVATE;
    gboolean shared = !from_private || target.memory->kind != GSC_MEMORY_PRIVATE;
    if (shared) {
        check_copied(actor, &target, &source, bytes.unset);
        bytes.unset = NULL;
    }
    source.after = bytes.data;
    guint32 tag = announce(actor, &source, 0);
    write_bytes(actor, &target, bytes,
                from_private && shared ? join_tags(actor, bytes.tags, size) : tag);
    return TRUE;
}

void gsc_access_fill(const GscActor *actor, GscWord pointer, guint8 byte, guint64 size)
{
    GscAccess access;
    if (size > 0 && open_access(actor, &access, GSC_ACCESS_WRITE, pointer, 0, size))
        fill(actor, &access, byte);
}

void gsc_access_forget_private(const GscActor *actor, guint object)
{
    const GscMemory *memory = actor->group->memory[object];
    Bytes bytes = locate_private(actor, memory, 0);
    memset(bytes.data, 0, memory->size);
    memset(bytes.unset, TRUE, memory->size);
    spread_tag(bytes.tags, memory->size, 0);
}
