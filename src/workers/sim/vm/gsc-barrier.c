#include "workers/sim/vm/gsc-barrier.h"

#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/explain/gsc-explain.h"
#include "workers/sim/vm/gsc-builtins.h"
#include "workers/sim/vm/gsc-memory.h"
#include "workers/sim/vm/gsc-vm.h"

static gboolean is_with(const GscItem *item, const GscItem *leader)
{
    return item->state == GSC_ITEM_AT_BARRIER && item->position == leader->position;
}

/* `counters` lists the registers that count the turns of the loops around the barrier. */
static gboolean is_on_same_turn(const GscItem *item, const GscItem *leader, const guint32 *counters)
{
    for (guint i = 1; i <= counters[0]; i++) {
        if (item->registers[counters[i]] != leader->registers[counters[i]])
            return FALSE;
    }
    return TRUE;
}

static void check_agreement(const GscActor *leader, const guint32 *counters)
{
    const GscInstruction *at = leader->at;
    for (guint i = 0; i < leader->machine->launch.group_size; i++) {
        const GscItem *item = &leader->group->items[i];
        if (!is_with(item, leader->item) || !is_on_same_turn(item, leader->item, counters)) {
            gsc_explain_divergence(leader, item);
            return;
        }
        if (at->op == GSC_OP_ASYNC_COPY &&
            memcmp(&item->registers[at->b], &leader->item->registers[at->b],
                   GSC_ASYNC_OPERANDS * sizeof(GscWord)) != 0) {
            gsc_explain_unequal_copies(leader, item);
            return;
        }
    }
}

static void fence(const GscActor *leader)
{
    GscGroup *group = leader->group;
    GscWord fences = leader->item->registers[leader->at->b];
    if (fences & GSC_FENCE_LOCAL)
        group->order[GSC_MEMORY_LOCAL].since = group->order[GSC_MEMORY_LOCAL].horizon = group->now;
    if (fences & GSC_FENCE_GLOBAL)
        group->order[GSC_MEMORY_GLOBAL].since = group->now;
    group->barrier_time = group->now;
    group->barrier_line = leader->at->line;
}

static void give_result(const GscActor *leader, GscItem *item, GscWord value, guint32 tag)
{
    item->registers[leader->at->a] = value;
    if (leader->machine->tracing)
        item->tags[leader->at->a] = tag;
}

static void collect(const GscActor *leader)
{
    GscMachine *machine = leader->machine;
    const GscInstruction *at = leader->at;
    GscWord total = gsc_operation_get_identity(at->mode, at->type);
    guint32 tag = 0;
    for (guint i = 0; i < machine->launch.group_size; i++) {
        GscItem *item = &leader->group->items[i];
        if (!is_with(item, leader->item) ||
            (at->mask == GSC_REACH_ONE && i != leader->item->registers[at->c]))
            continue;
        GscWord value = item->registers[at->b];
        if (at->mask == GSC_REACH_EXCLUSIVE)
            give_result(leader, item, total, tag);
        total =
            item == leader->item ? value : gsc_operation_apply(at->mode, at->type, total, value);
        tag = machine->tracing ? gsc_history_log_join(machine->flow, tag, item->tags[at->b]) : 0;
        if (at->mask == GSC_REACH_INCLUSIVE)
            give_result(leader, item, total, tag);
    }
    gboolean for_all = at->mask == GSC_REACH_ALL || at->mask == GSC_REACH_ONE;
    for (guint i = 0; for_all && i < machine->launch.group_size; i++) {
        if (is_with(&leader->group->items[i], leader->item))
            give_result(leader, &leader->group->items[i], total, tag);
    }
}

/* The copy is made at once, by an item of its own, so it races with whatever the group does to that
 * memory before it has waited. */
static void copy_for_group(const GscActor *leader)
{
    GscMachine *machine = leader->machine;
    GscItem copier = {.id = machine->launch.group_size};
    GscActor actor = {machine, leader->group, &copier, leader->at};
    const GscWord *operands = &leader->item->registers[leader->at->b];
    GscWord to = operands[0], from = operands[1], size = leader->at->c;
    for (GscWord i = 0; i < operands[2]; i++) {
        machine->branches++;
        gsc_machine_check_budget(machine, leader->item);
        if (machine->error || !gsc_memory_copy(&actor, to + i * operands[3] * size,
                                               from + i * operands[4] * size, size))
            return;
    }
}

static void meet(const GscActor *leader)
{
    leader->group->now = ++leader->machine->clock;
    if (leader->machine->tracing)
        gsc_history_log_add_barrier(leader);
    switch (leader->at->op) {
    case GSC_OP_BARRIER:
        fence(leader);
        break;
    case GSC_OP_COLLECTIVE:
        collect(leader);
        break;
    case GSC_OP_ASYNC_COPY:
        leader->group->open_copy = leader->at;
        copy_for_group(leader);
        break;
    default:
        leader->group->open_copy = NULL;
        leader->group->copy_time = leader->group->now;
    }
}

/* Lets the leader and all who stand with it go on. Returns the next item that is left, if any. */
static GscItem *release(const GscActor *leader, const guint32 *counters)
{
    GscItem *end = leader->group->items + leader->machine->launch.group_size, *next = NULL;
    guint32 position = leader->item->position;
    for (GscItem *item = leader->item; item < end; item++) {
        if (item->state != GSC_ITEM_AT_BARRIER)
            continue;
        if (item->position != position) {
            next = next ? next : item;
            continue;
        }
        for (guint i = 1; i <= counters[0]; i++)
            item->registers[counters[i]] = 0;
        gsc_item_resume(item, position + 1);
    }
    return next;
}

gboolean gsc_barrier_pass(GscMachine *machine, GscGroup *group)
{
    const GscKernel *kernel = machine->launch.kernel;
    guint first = 0;
    while (first < machine->launch.group_size && group->items[first].state == GSC_ITEM_DONE)
        first++;
    if (first == machine->launch.group_size) {
        if (group->open_copy)
            gsc_explain_open_copy(
                &(GscActor){machine, group, group->items, g_steal_pointer(&group->open_copy)});
        return FALSE;
    }
    for (GscItem *item = &group->items[first]; item;) {
        GscActor leader = {machine, group, item,
                           gsc_kernel_get_instruction(kernel, item->position)};
        const guint32 *counters = gsc_kernel_get_extra(kernel, leader.at->d);
        if (machine->checking && item->id == first)
            check_agreement(&leader, counters);
        meet(&leader);
        item = release(&leader, counters);
    }
    group->n_barriers++;
    machine->branches += machine->launch.group_size;
    return TRUE;
}
