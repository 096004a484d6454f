#include "workers/sim/vm/gsc-group.h"

#include "workers/sim/vm/gsc-barrier.h"
#include "workers/sim/vm/gsc-memory.h"
#include "workers/sim/vm/gsc-sim-limits.h"
#include "workers/sim/vm/gsc-vm.h"
#include "workers/sim/vm/gsc-waiting.h"

static gsize count_tags(const GscRunningLaunch *launch)
{
    return launch->kernel->registers->len + launch->kernel->private_size;
}

static void add_local_memory(GscGroup *self, GscMachine *machine)
{
    guint n_objects = machine->launch.kernel->objects->len;
    self->memory = g_memdup2(machine->launch.memory, n_objects * sizeof(GscMemory *));
    self->local = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_memory_free);
    for (guint i = 0; i < n_objects; i++) {
        const GscMemory *pattern = self->memory[i];
        if (pattern->kind != GSC_MEMORY_LOCAL)
            continue;
        GscMemory *memory =
            gsc_memory_new(GSC_MEMORY_LOCAL, pattern->size, machine->checking || machine->stepping);
        memory->tracked = pattern->tracked;
        memory->region = pattern->region;
        memory->type = pattern->type;
        self->memory[i] = memory;
        g_ptr_array_add(self->local, memory);
    }
}

/* Constants, arguments and local ids are the same for every group, so they are set only here. */
static GscGroup *group_new(GscMachine *machine)
{
    const GscRunningLaunch *launch = &machine->launch;
    GscGroup *self = g_new0(GscGroup, 1);
    self->unit = launch->resident->len;
    self->items = g_new0(GscItem, launch->group_size);
    self->listed = g_new(guint32, launch->group_size);
    self->frames = g_malloc_n(launch->group_size, launch->frame_size);
    for (guint i = 0; i < launch->group_size; i++) {
        GscItem *item = &self->items[i];
        item->id = i;
        item->registers =
            memcpy(self->frames + i * launch->frame_size, launch->frame, launch->frame_size);
        for (gsize d = 0, rest = i; d < 3; rest /= launch->local[d++])
            item->registers[GSC_REGISTER_LOCAL_ID + d] = rest % launch->local[d];
        if (machine->tracing) {
            item->tags = g_new(guint32, count_tags(launch));
            item->last_read = g_hash_table_new(NULL, NULL);
        }
    }
    add_local_memory(self, machine);
    return self;
}

void gsc_group_free(GscGroup *self, GscMachine *machine)
{
    for (guint i = 0; i < machine->launch.group_size; i++) {
        g_clear_pointer(&self->items[i].watch, gsc_watch_free);
        g_clear_pointer(&self->items[i].last_read, g_hash_table_unref);
        g_free(self->items[i].tags);
    }
    for (guint i = 0; i < self->local->len; i++)
        machine->shadow_bytes -= ((GscMemory *)self->local->pdata[i])->shadow.bytes;
    g_clear_pointer(&self->watch, gsc_watch_free);
    g_ptr_array_unref(self->local);
    g_free(self->memory);
    g_free(self->frames);
    g_free(self->listed);
    g_free(self->items);
    g_free(self);
}

static void list_ready_items(GscGroup *self, const GscMachine *machine)
{
    gboolean backwards = machine->request->schedule.kind == GSC_SCHEDULE_REVERSE;
    guint size = machine->launch.group_size, count = 0;
    for (guint i = 0; i < size; i++) {
        guint id = backwards ? size - 1 - i : i;
        self->listed[count] = id;
        count += self->items[id].state == GSC_ITEM_READY;
    }
    self->n_listed = self->n_ready = count;
    self->cursor = 0;
    self->fresh = TRUE;
}

static void start_item(GscItem *item, const GscMachine *machine, const GscWord group_id[3])
{
    const GscRunningLaunch *launch = &machine->launch;
    GscWord *registers = item->registers;
    for (guint d = 0; d < 3; d++) {
        registers[GSC_REGISTER_GROUP_ID + d] = group_id[d];
        registers[GSC_REGISTER_GLOBAL_ID + d] =
            group_id[d] * launch->local[d] + registers[GSC_REGISTER_LOCAL_ID + d];
    }
    if (launch->kernel->private_size > 0)
        memcpy(gsc_item_get_private(item, launch), launch->frame + launch->private_start,
               launch->frame_size - launch->private_start);
    gsc_item_resume(item, 0);
    if (machine->tracing) {
        memset(item->tags, 0, count_tags(launch) * sizeof *item->tags);
        g_hash_table_remove_all(item->last_read);
    }
}

static void start(GscGroup *self, GscMachine *machine, guint32 id)
{
    const GscRunningLaunch *launch = &machine->launch;
    GscWord group_id[3];
    for (gsize d = 0, rest = id; d < 3; rest /= launch->groups[d++])
        group_id[d] = rest % launch->groups[d];
    for (guint i = 0; i < launch->group_size; i++)
        start_item(&self->items[i], machine, group_id);
    for (guint i = 0; i < self->local->len; i++)
        gsc_memory_forget(self->local->pdata[i]);

    self->id = id;
    self->now = ++machine->clock;
    self->barrier_time = self->copy_time = 0;
    self->n_barriers = 0;
    guint32 count = launch->group_size + 1;
    self->order[GSC_MEMORY_GLOBAL] = (GscOrder){id * count, count, self->now, launch->time};
    self->order[GSC_MEMORY_LOCAL] = (GscOrder){id * count, count, self->now, self->now};
    if (self->watch)
        gsc_watch_reset(self->watch);
    list_ready_items(self, machine);
    machine->branches += launch->group_size;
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
    GscGroup *self =
        launch->spare->len > 0 ? take_spare(launch->spare, machine->stepping) : group_new(machine);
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
            gsc_vm_run(machine, self, &self->items[self->listed[i]], 0);
        self->fresh = FALSE;
        if (self->n_ready > 0 || self->n_waiting > 0 || machine->error)
            return TRUE;
        gsc_machine_check_budget(machine, self->items);
        if (!gsc_barrier_pass(machine, self)) {
            end(self, &machine->launch);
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
