/* The short way for an ordinary access: in bounds, set, and with nothing to report. It is part of
 * the VM's loop, and only gsc-vm.c includes it. Each attempt returns FALSE if the access must go
 * the long way, through gsc-memory.c, which starts again from the beginning. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

GSC_INLINE gboolean is_any_set(const guint8 *flags, guint size, guint lanes)
{
    GscWord any = 0;
    for (guint i = 0; i < lanes; i++)
        any |= gsc_word_load(flags + i * size, size);
    return any != 0;
}

GSC_INLINE gboolean holds(const GscMemory *memory, guint64 offset, guint size)
{
    return offset < memory->size && offset + size <= memory->size;
}

GSC_INLINE GscAccessStamp make_mark(const GscActor *actor)
{
    return (GscAccessStamp){actor->group->order[0].first + actor->item->id, actor->group->now,
                            gsc_actor_get_position(actor)};
}

GSC_INLINE gboolean try_load(const GscActor *actor, const GscMemory *memory, guint64 offset,
                             GscWord *value, guint size, guint lanes)
{
    if (!holds(memory, offset, size * lanes))
        return FALSE;
    const guint8 *data = memory->data, *unset = memory->unset;
    if (memory->kind == GSC_MEMORY_PRIVATE) {
        data = gsc_item_get_private(actor->item, &actor->machine->launch) + memory->offset;
        unset = data + actor->machine->launch.kernel->private_size;
    }
    if (memory->access == GSC_BUFFER_WRITE_ONLY ||
        (gsc_memory_can_be_unset(memory) && is_any_set(unset + offset, size, lanes)))
        return FALSE;
    if (memory->tracked) {
        if (memory->shadow.plain_size != size * lanes || offset & (size * lanes - 1))
            return FALSE;
        GscCell *cell = &memory->shadow.cells[offset >> memory->shadow.shift];
        const GscOrder *order = &actor->group->order[memory->kind];
        GscAccessStamp mark = make_mark(actor);
        if (gsc_order_clashes_either(order, cell->writes, mark.who))
            return FALSE;
        gsc_order_remember(order, cell->reads, mark);
    }
    for (guint i = 0; i < lanes; i++)
        value[i] = gsc_word_load(data + offset + i * size, size);
    return TRUE;
}

GSC_INLINE gboolean try_store(const GscActor *actor, GscMemory *memory, guint64 offset,
                              const GscWord *value, guint size, guint lanes)
{
    if (!holds(memory, offset, size * lanes) || memory->access == GSC_BUFFER_READ_ONLY)
        return FALSE;
    guint8 *data = memory->data, *unset = memory->unset;
    gboolean same = TRUE;
    if (memory->kind == GSC_MEMORY_PRIVATE) {
        data = gsc_item_get_private(actor->item, &actor->machine->launch) + memory->offset;
        unset = data + actor->machine->launch.kernel->private_size;
    } else {
        for (guint i = 0; i < lanes; i++)
            same &= value[i] == gsc_word_load(data + offset + i * size, size);
    }
    if (memory->tracked) {
        if (memory->shadow.plain_size != size * lanes || offset & (size * lanes - 1))
            return FALSE;
        GscCell *cell = &memory->shadow.cells[offset >> memory->shadow.shift];
        const GscOrder *order = &actor->group->order[memory->kind];
        GscAccessStamp mark = make_mark(actor);
        if (gsc_order_clashes_either(order, cell->writes, mark.who) ||
            gsc_order_clashes_either(order, cell->reads, mark.who))
            return FALSE;
        gsc_order_remember_write(order, cell, mark, same);
    }
    for (guint i = 0; i < lanes; i++) {
        gsc_word_store(data + offset + i * size, size, value[i]);
        if (gsc_memory_can_be_unset(memory))
            gsc_word_store(unset + offset + i * size, size, 0);
    }
    actor->machine->changes += !same;
    return TRUE;
}

GSC_INLINE gboolean try_span(const GscActor *actor, GscMemory *memory, guint64 offset,
                             GscWord *value, guint size, guint lanes, gboolean stores)
{
    return stores ? try_store(actor, memory, offset, value, size, lanes)
                  : try_load(actor, memory, offset, value, size, lanes);
}

GSC_INLINE gboolean gsc_fast_access_try_word(const GscActor *actor, GscMemory *memory,
                                             GscWord pointer, GscWord *value, gboolean stores)
{
    return !(pointer & actor->at->align) &&
           try_span(actor, memory, gsc_pointer_get_offset(pointer), value, 4, 1, stores);
}

/* Lanes that are done before one fails are done again the long way, which changes nothing. */
GSC_INLINE gboolean gsc_fast_access_try_lanes(const GscActor *actor, GscMemory *memory,
                                              GscWord pointer, GscWord *value, gboolean stores)
{
    const GscInstruction *at = actor->at;
    guint64 offset = gsc_pointer_get_offset(pointer);
    if (pointer & at->align || at->flags & (GSC_INSTRUCTION_QUIET | GSC_INSTRUCTION_GUESS) ||
        !holds(memory, offset, at->size * at->lanes))
        return FALSE;
    for (guint i = 0; at->flags & GSC_INSTRUCTION_DOUBTFUL && i < at->lanes; i++) {
        if (gsc_word_is_unset(value[i]))
            return FALSE;
    }
    if (at->mask == (1u << at->lanes) - 1 && memory->shadow.plain_size != at->size)
        return try_span(actor, memory, offset, value, at->size, at->lanes, stores);
    for (guint i = 0; i < at->lanes; i++) {
        if (at->mask >> i & 1 &&
            !try_span(actor, memory, offset + i * at->size, value + i, at->size, 1, stores))
            return FALSE;
    }
    return TRUE;
}
