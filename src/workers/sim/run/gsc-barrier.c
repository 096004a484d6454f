#include "workers/sim/run/gsc-barrier.h"

#include "workers/sim/check/gsc-clocks.h"
#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/check/gsc-tally.h"
#include "workers/sim/explain/gsc-explain.h"
#include "workers/sim/run/gsc-access.h"
#include "workers/sim/vm/gsc-builtins.h"

typedef struct {
    GscActor leader; /* the first item that is there */
    GscItem *items;  /* those that should be: a group or a sub-group */
    guint count;
    const guint32 *counters; /* the registers that count the turns of the loops around it */
    gboolean of_sub_group;
} Meeting;

static const GscInstruction *get_instruction(const GscMachine *machine, const GscItem *item)
{
    return gsc_kernel_get_instruction(machine->launch.kernel, item->position);
}

static const guint32 *get_counters(const GscMachine *machine, const GscItem *item)
{
    return gsc_kernel_get_extra(machine->launch.kernel, get_instruction(machine, item)->d);
}

static Meeting open_meeting(GscMachine *machine, GscGroup *group, GscItem *leader, guint first,
                            guint count)
{
    const GscInstruction *at = get_instruction(machine, leader);
    return (Meeting){{machine, group, leader, at},
                     group->items + first,
                     count,
                     get_counters(machine, leader),
                     (at->flags & GSC_INSTRUCTION_SUB_GROUP) != 0};
}

static const GscWord *get_operands(const Meeting *self, const GscItem *item)
{
    return &item->registers[self->leader.at->b];
}

static gboolean is_on_same_turn(const Meeting *self, const GscItem *item)
{
    for (guint i = 1; i <= self->counters[0]; i++) {
        if (item->registers[self->counters[i]] != self->leader.item->registers[self->counters[i]])
            return FALSE;
    }
    return TRUE;
}

static gboolean takes_part(const Meeting *self, const GscItem *item)
{
    return item->state == GSC_ITEM_AT_BARRIER && item->position == self->leader.item->position &&
           (!self->of_sub_group || is_on_same_turn(self, item));
}

/* Those of the list that lie inside its memory. */
static const guint8 *find_events(const Meeting *self, GscItem *item, gsize *count)
{
    GscActor actor = self->leader;
    actor.item = item;
    gsize size = 0;
    const guint8 *events = gsc_actor_peek(&actor, get_operands(self, item)[1], &size);
    *count = MIN(get_operands(self, item)[0], size / sizeof(GscWord));
    return events;
}

static gboolean has_same_arguments(const Meeting *self, GscItem *item)
{
    const GscInstruction *at = self->leader.at;
    const GscWord *mine = get_operands(self, item), *theirs = get_operands(self, self->leader.item);
    if (at->op == GSC_OP_COLLECTIVE)
        return (at->mask & ~GSC_REACH_ACTIVE) != GSC_REACH_ONE || mine[1] == theirs[1];
    if (at->op == GSC_OP_ASYNC_COPY)
        return memcmp(mine, theirs, at->c * sizeof(GscWord)) == 0;
    if (at->op == GSC_OP_BARRIER || mine[0] != theirs[0])
        return mine[0] == theirs[0];
    gsize counts[2];
    const guint8 *events[] = {find_events(self, item, &counts[0]),
                              find_events(self, self->leader.item, &counts[1])};
    return counts[0] == counts[1] &&
           (counts[0] == 0 || memcmp(events[0], events[1], counts[0] * sizeof(GscWord)) == 0);
}

static void check_agreement(const Meeting *self)
{
    const GscInstruction *at = self->leader.at;
    gboolean needs_all = at->op != GSC_OP_COLLECTIVE || !(at->mask & GSC_REACH_ACTIVE);
    for (GscItem *item = self->items; item < self->items + self->count; item++) {
        gboolean is_here = takes_part(self, item) && is_on_same_turn(self, item);
        if (needs_all && !is_here) {
            gsc_explain_divergence(&self->leader, item);
            return;
        }
        if (is_here && !has_same_arguments(self, item)) {
            gsc_explain_unequal_arguments(&self->leader, item);
            return;
        }
    }
}

static void fence(const Meeting *self)
{
    GscGroup *group = self->leader.group;
    GscWord fences = *get_operands(self, self->leader.item);
    if (self->leader.machine->clocks)
        gsc_clocks_pass_barrier(&self->leader, fences, self->items->id, self->count);
    if (!self->of_sub_group)
        gsc_group_fence(group, fences, self->leader.at);
}

static guint32 get_tag(const Meeting *self, const GscItem *item)
{
    return self->leader.machine->tracing && item->tags ? item->tags[self->leader.at->b] : 0;
}

static void give_result(const Meeting *self, GscItem *item, GscWord value, guint32 tag)
{
    item->registers[self->leader.at->a] = value;
    if (self->leader.machine->tracing && item->tags)
        item->tags[self->leader.at->a] = tag;
}

static void give_to_all(const Meeting *self, GscItem *first, GscItem *end, GscWord value,
                        guint32 tag)
{
    for (GscItem *item = first; item < end; item++) {
        if (takes_part(self, item))
            give_result(self, item, value, tag);
    }
}

static void combine(const Meeting *self, GscOpReach reach, GscItem *first, GscItem *end)
{
    const GscInstruction *at = self->leader.at;
    GscWord total = gsc_operation_get_identity(at->mode, at->type);
    guint32 tag = 0, n_values = 0;
    for (GscItem *item = first; item < end; item++) {
        if (!takes_part(self, item))
            continue;
        GscWord value = *get_operands(self, item);
        if (reach == GSC_REACH_EXCLUSIVE)
            give_result(self, item, total, tag);
        total = n_values++ ? gsc_operation_apply(at->mode, at->type, total, value) : value;
        if (get_tag(self, item))
            tag = gsc_history_log_join(self->leader.machine->flow, tag, get_tag(self, item));
        if (reach == GSC_REACH_INCLUSIVE)
            give_result(self, item, total, tag);
    }
    if (reach == GSC_REACH_ALL)
        give_to_all(self, first, end, total, tag);
}

static void exchange(const Meeting *self)
{
    for (GscItem *item = self->items; item < self->items + self->count; item++) {
        if (!takes_part(self, item))
            continue;
        GscWord id = get_operands(self, item)[1];
        if (id < self->count && takes_part(self, self->items + id))
            give_result(self, item, *get_operands(self, self->items + id),
                        get_tag(self, self->items + id));
        else
            give_result(self, item, get_operands(self, item)[2], 0);
    }
}

static void collect(const Meeting *self)
{
    GscOpReach reach = self->leader.at->mask & ~GSC_REACH_ACTIVE;
    if (reach == GSC_REACH_ONE || reach == GSC_REACH_ANY) {
        exchange(self);
        return;
    }
    GscWord asked = get_operands(self, self->leader.item)[1];
    guint cluster = asked > 0 && asked < self->count ? (guint)asked : self->count;
    for (guint first = 0; first < self->count; first += cluster)
        combine(self, reach, self->items + first, self->items + MIN(first + cluster, self->count));
}

/* The copy is made at once, by an item of its own, so it races with whatever the group does to that
 * memory before it has waited. */
static void copy_for_group(const Meeting *self)
{
    GscMachine *machine = self->leader.machine;
    GscItem copier = {.id = machine->launch.group_size};
    GscActor actor = {machine, self->leader.group, &copier, self->leader.at};
    const GscWord *operands = get_operands(self, self->leader.item);
    GscWord to = operands[0], from = operands[1], size = actor.at->size, done = 0;
    GscWord event = machine->clocks ? gsc_clocks_begin_copy(&actor, operands[5]) : 1;
    if (operands[3] == 0 || operands[4] == 0)
        gsc_explain_stride(&self->leader);
    for (; done < operands[2]; done++) {
        machine->branches++;
        gsc_machine_check_budget(machine, self->leader.item);
        if (machine->error || !gsc_access_copy(&actor, to + done * operands[3] * size,
                                               from + done * operands[4] * size, size))
            break;
    }
    if (machine->tally) {
        gsc_tally_add_copy(&actor, to, operands[3] * size, done, TRUE);
        gsc_tally_add_copy(&actor, from, operands[4] * size, done, FALSE);
    }
    give_to_all(self, self->items, self->items + self->count, event, 0);
}

static void wait_for_copies(const Meeting *self)
{
    gsize count = 0;
    const guint8 *events = find_events(self, self->leader.item, &count);
    gboolean known = count == get_operands(self, self->leader.item)[0];
    for (gsize i = 0; i < count; i++)
        known &= gsc_word_load(events + i * sizeof(GscWord), sizeof(GscWord)) != 0;
    if (!gsc_clocks_end_copies(&self->leader, events, count) || !known)
        gsc_explain_stale_event(&self->leader);
}

static void meet(const Meeting *self)
{
    GscMachine *machine = self->leader.machine;
    GscOpcode op = self->leader.at->op;
    GscActor first = self->leader;
    first.item = self->items;
    if (!self->of_sub_group)
        self->leader.group->now = ++machine->clock;
    if (machine->tracing && (!self->of_sub_group || op == GSC_OP_BARRIER))
        gsc_history_log_add_barrier(&first, self->of_sub_group ? self->count : 0);
    if (op == GSC_OP_BARRIER)
        fence(self);
    else if (op == GSC_OP_COLLECTIVE)
        collect(self);
    else if (op == GSC_OP_ASYNC_COPY)
        copy_for_group(self);
    else if (machine->clocks)
        wait_for_copies(self);
}

/* Lets those go on who took part, the leader last, since they are known by it. Only the whole group
 * can count its turns anew. */
static void release(const Meeting *self)
{
    for (GscItem *item = self->items + self->count; item-- > self->leader.item;) {
        if (!takes_part(self, item))
            continue;
        for (guint i = 1; !self->of_sub_group && i <= self->counters[0]; i++)
            item->registers[self->counters[i]] = 0;
        gsc_item_resume(item, item->position + 1);
    }
}

/* By the turns of the loops that are around both, and then by their places in the code. */
static gboolean is_behind(const GscMachine *machine, const GscItem *item, const GscItem *other)
{
    const guint32 *mine = get_counters(machine, item), *theirs = get_counters(machine, other);
    for (guint i = 1; i <= MIN(mine[0], theirs[0]) && mine[i] == theirs[i]; i++) {
        if (item->registers[mine[i]] != other->registers[mine[i]])
            return item->registers[mine[i]] < other->registers[mine[i]];
    }
    return item->position < other->position;
}

/* Of those who wait for their sub-group, the one who is furthest behind, so that items which parted
 * at a branch are together again after it. NULL if there is none, or if someone may yet come. */
static GscItem *find_leader(const GscMachine *machine, GscItem *items, guint count)
{
    GscItem *leader = NULL;
    for (GscItem *item = items; item < items + count; item++) {
        if (item->state == GSC_ITEM_READY || item->state == GSC_ITEM_WAITING)
            return NULL;
        if (item->state == GSC_ITEM_AT_BARRIER &&
            get_instruction(machine, item)->flags & GSC_INSTRUCTION_SUB_GROUP &&
            (!leader || is_behind(machine, item, leader)))
            leader = item;
    }
    return leader;
}

gboolean gsc_barrier_pass_in_sub_groups(GscMachine *machine, GscGroup *group)
{
    gboolean passed = FALSE;
    for (guint first = 0; machine->launch.kernel->has_sub_groups && first < group->size;
         first += machine->launch.sub_group_size) {
        guint count = MIN(machine->launch.sub_group_size, group->size - first);
        GscItem *leader = find_leader(machine, group->items + first, count);
        if (!leader)
            continue;
        Meeting meeting = open_meeting(machine, group, leader, first, count);
        if (machine->checking)
            check_agreement(&meeting);
        meet(&meeting);
        release(&meeting);
        passed = TRUE;
    }
    return passed;
}

static gboolean pass_in_group(GscMachine *machine, GscGroup *group)
{
    gboolean passed = FALSE;
    if (machine->tally)
        gsc_tally_settle(machine, group);
    for (GscItem *item = group->items; item < group->items + group->size; item++) {
        if (item->state != GSC_ITEM_AT_BARRIER)
            continue;
        Meeting meeting = open_meeting(machine, group, item, 0, group->size);
        if (machine->checking && !passed)
            check_agreement(&meeting);
        meet(&meeting);
        release(&meeting);
        passed = TRUE;
    }
    return passed;
}

gboolean gsc_barrier_pass(GscMachine *machine, GscGroup *group)
{
    if (gsc_barrier_pass_in_sub_groups(machine, group) || pass_in_group(machine, group)) {
        group->n_barriers++;
        machine->branches += group->size;
        return TRUE;
    }
    if (machine->clocks)
        gsc_clocks_end_group(machine, group);
    if (machine->tally)
        gsc_tally_end_group(machine, group);
    return FALSE;
}
