#include "workers/sim/check/gsc-waiting.h"

#include "workers/sim/explain/gsc-explain.h"

#define LOOK_COST 32 /* in steps, so that the budget ends a watched loop as soon as any other */
#define BARRIERS_BETWEEN_LOOKS 256 /* in a kernel that nothing steers */

static GscWord read_bytes(const guint8 *bytes, gsize size)
{
    GscWord word = 0;
    memcpy(&word, bytes, size);
    return word;
}

static GscWatchedCell *find_cell(GscLoopWatch *self, GscWord pointer, gsize size)
{
    for (GscWatchedCell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
        if (cell->pointer == pointer && cell->size == size)
            return cell;
    }
    return NULL;
}

static guint rank_access(const GscActor *actor, const GscAccess *access)
{
    if (access->kind == GSC_ACCESS_WRITE || actor->at->flags & GSC_INSTRUCTION_COUNTS)
        return 0;
    return 1 + (access->memory->kind == GSC_MEMORY_GLOBAL) +
           2 * ((actor->at->flags & GSC_INSTRUCTION_STEERS) != 0);
}

/* A count that is also looked at may end the loop. */
static void heed_counts(GscLoopWatch *self, const GscAccess *access)
{
    for (GscWatchedCell *cell = self->cells; cell < self->cells + self->n_cells; cell++)
        cell->only_counted &= cell->pointer >= access->pointer + access->size ||
                              access->pointer >= cell->pointer + cell->size;
}

void gsc_loop_watch_hear(GscLoopWatch *self, const GscActor *actor, const GscAccess *access)
{
    gboolean counts = (actor->at->flags & GSC_INSTRUCTION_COUNTS) != 0;
    if (!counts)
        heed_counts(self, access);
    for (gsize done = 0; done < access->size && self->listening; done += sizeof(GscWord)) {
        const guint8 *address = access->memory->data + access->offset + done;
        gsize size = MIN(access->size - done, sizeof(GscWord));
        GscWord before = read_bytes(address, size), after = read_bytes(access->after + done, size);
        GscWatchedCell *known = find_cell(self, access->pointer + done, size);
        if (known) {
            self->disturbed |= !known->only_counted && known->latest != before;
            known->latest = after;
        } else if (self->n_cells < GSC_WATCHED_CELLS) {
            self->cells[self->n_cells++] =
                (GscWatchedCell){access->pointer + done,     size,  before, after, actor->at,
                                 rank_access(actor, access), counts};
        } else {
            self->overflowed = TRUE;
        }
        self->listening = !self->overflowed && !self->disturbed;
    }
}

/* Whether the cells are as they were at first, or else as the watched left them. */
static gboolean cells_hold(const GscLoopWatch *self, const GscGroup *group, gboolean first)
{
    for (const GscWatchedCell *cell = self->cells; cell < self->cells + self->n_cells; cell++) {
        const guint8 *bytes = group->memory[gsc_pointer_get_object(cell->pointer)]->data +
                              gsc_pointer_get_offset(cell->pointer);
        if (!cell->only_counted &&
            read_bytes(bytes, cell->size) != (first ? cell->first : cell->latest))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_unchanged(const GscLoopWatch *self, const GscMachine *machine,
                             const GscGroup *group)
{
    return self->overflowed ? self->changes == machine->changes : cells_hold(self, group, TRUE);
}

static gboolean has_recurred(GscLoopWatch **watch, GscMachine *machine, const GscGroup *group,
                             guint32 position, const void *state, gsize size)
{
    if (!*watch) {
        *watch = g_malloc0(sizeof(GscLoopWatch) + size);
        (*watch)->size = size;
        gsc_loop_watch_reset(*watch);
    }
    GscLoopWatch *self = *watch;
    machine->branches += LOOK_COST;
    if (self->armed && !self->disturbed && (self->overflowed || cells_hold(self, group, FALSE))) {
        if (self->position == position && is_unchanged(self, machine, group) &&
            memcmp(self->state, state, size) == 0)
            return TRUE;
        if (++self->age < self->period)
            return FALSE;
        self->period *= 2;
    }
    self->armed = self->listening = TRUE;
    self->overflowed = self->disturbed = FALSE;
    self->age = 0;
    self->changes = machine->changes;
    self->position = position;
    memcpy(self->state, state, size);
    self->n_cells = 0;
    return FALSE;
}

static void report(const GscLoopWatch *watch, GscActor actor)
{
    GscWatchedCell awaited = {.at = actor.at};
    for (guint i = 0; i < watch->n_cells; i++) {
        if (watch->cells[i].rank > awaited.rank)
            awaited = watch->cells[i];
    }
    actor.at = awaited.at;
    gsc_explain_waiting(&actor, awaited.pointer, awaited.size);
}

/* The counters of loops with barriers are no part of the program's state, and a count of tries
 * cannot end a wait. */
gboolean gsc_waiting_look_at_item(const GscActor *actor)
{
    const GscRunningLaunch *launch = &actor->machine->launch;
    GscItem *item = actor->item;
    gsize skipped = GSC_N_FIXED_REGISTERS + launch->kernel->n_counters;
    for (guint i = 0; item->watch && actor->at->op == GSC_OP_SPIN && i < launch->tries->len; i++) {
        guint32 reg = g_array_index(launch->tries, guint32, i);
        memcpy(item->watch->state + (reg - skipped) * sizeof(GscWord), &item->registers[reg],
               sizeof(GscWord));
    }
    if (!has_recurred(&item->watch, actor->machine, actor->group, gsc_actor_get_position(actor),
                      item->registers + skipped, launch->frame_size - skipped * sizeof(GscWord)))
        return FALSE;
    report(item->watch, *actor);
    item->state = GSC_ITEM_WAITING;
    actor->group->n_ready--;
    actor->group->n_waiting++;
    return TRUE;
}

void gsc_waiting_look_at_group(GscMachine *machine, GscGroup *group)
{
    const GscRunningLaunch *launch = &machine->launch;
    if (launch->kernel->n_counters == 0 ||
        (!launch->kernel->steered && group->n_barriers % BARRIERS_BETWEEN_LOOKS != 0))
        return;
    GscItem *first = group->items;
    while (first->state != GSC_ITEM_READY)
        first++;
    if (!has_recurred(&group->watch, machine, group, first->position, group->frames,
                      launch->group_size * launch->frame_size))
        return;
    report(group->watch,
           (GscActor){machine, group, first,
                      gsc_kernel_get_instruction(launch->kernel, first->position - 1)});
    group->stalled = TRUE;
    for (GscItem *item = first; item < group->items + launch->group_size; item++) {
        if (item->state == GSC_ITEM_READY) {
            item->state = GSC_ITEM_WAITING;
            group->n_waiting++;
        }
    }
}

gboolean gsc_waiting_wake(GscMachine *machine, GscGroup *group)
{
    guint before = group->n_waiting;
    if (group->stalled && is_unchanged(group->watch, machine, group))
        return FALSE;
    for (GscItem *item = group->items; item < group->items + machine->launch.group_size; item++) {
        if (item->state != GSC_ITEM_WAITING ||
            (!group->stalled && is_unchanged(item->watch, machine, group)))
            continue;
        gsc_loop_watch_reset(group->stalled ? group->watch : item->watch);
        item->state = GSC_ITEM_READY;
        group->n_waiting--;
    }
    group->stalled = FALSE;
    return group->n_waiting < before;
}
