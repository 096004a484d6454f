#include "workers/sim/run/gsc-group.h"

#include "workers/sim/check/gsc-waiting.h"
#include "workers/sim/run/gsc-barrier.h"
#include "workers/sim/run/gsc-interpreter.h"
#include "workers/sim/vm/gsc-sim-limits.h"

static gsize count_tags(const GscRunningLaunch *launch)
{
    return launch->kernel->registers->len + launch->kernel->private_size;
}

void gsc_group_begin_history(GscGroup *self, const GscMachine *machine)
{
    const GscRunningLaunch *launch = &machine->launch;
    for (guint i = 0; i < launch->kernel->objects->len; i++) {
        self->memory[i]->region = launch->memory[i]->region;
        self->memory[i]->type = launch->memory[i]->type;
    }
    for (GscItem *item = self->items; machine->tracing && item < self->items + self->size; item++) {
        g_clear_pointer(&item->last_read, g_hash_table_unref);
        g_free(item->tags);
        item->tags = g_new0(guint32, count_tags(launch));
        item->last_read = g_hash_table_new(NULL, NULL);
    }
}

static void list_ready_items(GscGroup *self, const GscMachine *machine)
{
    gboolean backwards = machine->request->schedule.kind == GSC_SCHEDULE_REVERSE;
    guint size = self->size, count = 0;
    for (guint i = 0; i < size; i++) {
        guint id = backwards ? size - 1 - i : i;
        self->listed[count] = id;
        count += self->items[id].state == GSC_ITEM_READY;
    }
    self->n_listed = self->n_ready = count;
    self->cursor = 0;
    self->fresh = TRUE;
}

/* Local ids are the same from group to group, until the shape changes. */
static void set_shape(GscGroup *self, const GscRunningLaunch *launch, guint32 id)
{
    gsize shape[3];
    self->size = gsc_launch_get_group_shape(launch, id, shape);
    if (memcmp(shape, self->shape, sizeof shape) == 0)
        return;
    memcpy(self->shape, shape, sizeof shape);
    for (guint i = 0; i < launch->group_size; i++) {
        self->items[i].state = GSC_ITEM_DONE;
        for (gsize d = 0, rest = i; d < 3; rest /= shape[d++]) {
            self->items[i].registers[GSC_REGISTER_LOCAL_ID + d] = rest % shape[d];
            self->items[i].registers[GSC_REGISTER_LOCAL_SIZE + d] = shape[d];
        }
    }
}

static void start_item(GscItem *item, const GscRunningLaunch *launch, const GscWord group_id[3])
{
    GscWord *registers = item->registers;
    for (guint d = 0; d < 3; d++) {
        registers[GSC_REGISTER_GROUP_ID + d] = group_id[d];
        registers[GSC_REGISTER_GLOBAL_ID + d] = registers[GSC_REGISTER_GLOBAL_OFFSET + d] +
                                                group_id[d] * launch->local[d] +
                                                registers[GSC_REGISTER_LOCAL_ID + d];
    }
    if (launch->kernel->private_size > 0)
        memcpy(gsc_item_get_private(item, launch), launch->frame + launch->private_start,
               launch->frame_size - launch->private_start);
    item->overflow.at = NULL;
    gsc_item_resume(item, 0);
}

static void forget(GscMemory *local, guint8 byte)
{
    memset(local->data, byte, local->size);
    if (local->unset)
        memset(local->unset, byte == 0, local->size);
    g_clear_pointer(&local->writers, g_free);
}

/* All but its items. */
static void open_group(GscGroup *self, GscMachine *machine, guint32 id)
{
    for (guint i = 0; i < self->local->len; i++)
        forget(self->local->pdata[i], machine->request->local_byte);
    self->id = id;
    self->now = ++machine->clock;
    self->barrier_time = 0;
    self->n_barriers = 0;
    guint32 count = machine->launch.group_size;
    self->order[GSC_MEMORY_GLOBAL] = (GscOrder){id * count, count, self->now, machine->launch.time};
    self->order[GSC_MEMORY_LOCAL] = (GscOrder){id * count, count, self->now, self->now};
    if (self->watch)
        gsc_loop_watch_reset(self->watch);
}

GscGroup *gsc_group_open_spare(GscMachine *machine, guint32 id)
{
    GPtrArray *spare = machine->launch.spare;
    if (spare->len == 0)
        g_ptr_array_add(spare, gsc_group_new(machine));
    open_group(spare->pdata[0], machine, id);
    return spare->pdata[0];
}

static void start(GscGroup *self, GscMachine *machine, guint32 id)
{
    const GscRunningLaunch *launch = &machine->launch;
    GscWord group_id[3];
    for (gsize d = 0, rest = id; d < 3; rest /= launch->groups[d++])
        group_id[d] = rest % launch->groups[d];
    open_group(self, machine, id);
    set_shape(self, launch, id);
    for (guint i = 0; i < self->size; i++)
        start_item(&self->items[i], launch, group_id);
    if (machine->flow)
        gsc_group_begin_history(self, machine);
    list_ready_items(self, machine);
    machine->branches += self->size;
}

/* Where units are on show, the free ones are taken lowest first. */
static GscGroup *take_spare(GPtrArray *spare, gboolean shown)
{
    guint lowest = 0;
    for (guint i = 1; shown && i < spare->len; i++) {
        if (((GscGroup *)spare->pdata[i])->unit < ((GscGroup *)spare->pdata[lowest])->unit)
            lowest = i;
    }
    return g_ptr_array_steal_index_fast(spare, lowest);
}

void gsc_group_admit(GscMachine *machine, guint32 id)
{
    GscRunningLaunch *launch = &machine->launch;
    gsize tag_bytes = machine->tracing ? count_tags(launch) * sizeof(guint32) : 0;
    if ((launch->resident->len + 1) * (launch->group_bytes + launch->group_size * tag_bytes) >
        GSC_SIM_MAX_RESIDENT_BYTES) {
        gsc_machine_fail_memory(machine, GSC_SIM_MAX_RESIDENT_BYTES);
        return;
    }
    GscGroup *self = launch->spare->len > 0 ? take_spare(launch->spare, machine->stepping)
                                            : gsc_group_new(machine);
    start(self, machine, id);
    launch->admitted[id] = TRUE;
    launch->n_admitted++;

    guint place = launch->resident->len;
    while (place > 0 && ((GscGroup *)launch->resident->pdata[place - 1])->id > id)
        place--;
    g_ptr_array_insert(launch->resident, (gint)place, self);
    launch->turn += place < launch->turn;
    gsc_group_settle(self, machine);
}

static void end(GscGroup *self, GscRunningLaunch *launch)
{
    guint place = 0;
    g_ptr_array_find(launch->resident, self, &place);
    g_ptr_array_add(launch->spare, g_ptr_array_steal_index(launch->resident, place));
    launch->turn -= place < launch->turn;
}

gboolean gsc_group_settle(GscGroup *self, GscMachine *machine)
{
    for (;;) {
        for (guint i = 0; self->fresh && machine->eager && i < self->n_listed; i++)
            gsc_interpret(machine, self, &self->items[self->listed[i]], 0);
        self->fresh = FALSE;
        if (self->n_ready > 0 || self->n_waiting > 0 || machine->error)
            return TRUE;
        gsc_machine_check_budget(machine, self->items);
        if (!gsc_barrier_pass(machine, self)) {
            end(self, &machine->launch);
            gsc_machine_note_end(machine);
            return FALSE;
        }
        gsc_waiting_look_at_group(machine, self);
        list_ready_items(self, machine);
    }
}

void gsc_group_wake(GscGroup *self, GscMachine *machine)
{
    if (self->n_waiting == 0 || self->changes_seen == machine->changes)
        return;
    self->changes_seen = machine->changes;
    if (gsc_waiting_wake(machine, self))
        list_ready_items(self, machine);
}
