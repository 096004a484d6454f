#include "workers/sim/vm/gsc-machine.h"

#include "base/gsc-error.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#include <glib/gi18n.h>

#define WORK_BETWEEN_PROGRESS ((guint64)1 << 24)

GscMemory *gsc_memory_new(GscMemoryKind kind, gsize size, gboolean unset)
{
    GscMemory *self = g_new(GscMemory, 1);
    *self = (GscMemory){kind, g_malloc0(size + GSC_SLACK), .size = size, .extent = GSC_NO_EXTENT};
    if (unset)
        self->unset = memset(g_malloc(MAX(size, 1)), TRUE, size);
    return self;
}

void gsc_memory_free(GscMemory *self)
{
    g_free(self->shadow.cells);
    g_free(self->shadow.atomics);
    g_free(self->writers);
    g_free(self->unset);
    g_free(self->data);
    g_free(self);
}

static GscMemory *copy_memory(const GscMemory *self)
{
    GscMemory *copy = g_memdup2(self, sizeof *self);
    const GscShadow *shadow = &self->shadow;
    copy->data = g_memdup2(self->data, self->size + GSC_SLACK);
    copy->unset = g_memdup2(self->unset, MAX(self->size, 1));
    copy->shadow.cells = g_memdup2(shadow->cells, shadow->count * sizeof *shadow->cells);
    copy->shadow.atomics = g_memdup2(shadow->atomics, shadow->count * sizeof *shadow->atomics);
    copy->writers = NULL;
    return copy;
}

static GPtrArray *new_memory_list(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)gsc_memory_free);
}

static GHashTable *new_statics(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)gsc_memory_free);
}

/* A group sees the launch's memory, but for the local objects. */
static void link_group(GscGroup *self, const GscRunningLaunch *launch)
{
    guint n_objects = launch->kernel->objects->len, n_local = 0;
    self->memory = g_memdup2(launch->memory, n_objects * sizeof(GscMemory *));
    for (guint i = 0; i < n_objects; i++) {
        if (self->memory[i]->kind == GSC_MEMORY_LOCAL)
            self->memory[i] = self->local->pdata[n_local++];
    }
    for (guint i = 0; i < launch->group_size; i++)
        self->items[i].registers = (GscWord *)(self->frames + i * launch->frame_size);
}

GscGroup *gsc_group_new(const GscMachine *machine)
{
    const GscRunningLaunch *launch = &machine->launch;
    GscGroup *self = g_new0(GscGroup, 1);
    self->unit = launch->resident->len;
    self->items = g_new0(GscItem, launch->group_size);
    self->listed = g_new(guint32, launch->group_size);
    self->frames = g_malloc_n(launch->group_size, launch->frame_size);
    for (guint i = 0; i < launch->group_size; i++) {
        self->items[i].id = i;
        memcpy(self->frames + i * launch->frame_size, launch->frame, launch->frame_size);
    }
    self->local = new_memory_list();
    for (guint i = 0; i < launch->kernel->objects->len; i++) {
        const GscMemory *pattern = launch->memory[i];
        if (pattern->kind != GSC_MEMORY_LOCAL)
            continue;
        GscMemory *memory =
            gsc_memory_new(GSC_MEMORY_LOCAL, pattern->size, machine->checking || machine->stepping);
        memory->written = pattern->written;
        memory->tracked = pattern->tracked;
        g_ptr_array_add(self->local, memory);
    }
    link_group(self, launch);
    return self;
}

static GscLoopWatch *copy_watch(const GscLoopWatch *self)
{
    return self ? g_memdup2(self, sizeof *self + self->size) : NULL;
}

static GscGroup *copy_group(const GscGroup *self, const GscRunningLaunch *launch)
{
    GscGroup *copy = g_memdup2(self, sizeof *self);
    copy->items = g_memdup2(self->items, launch->group_size * sizeof *self->items);
    copy->listed = g_memdup2(self->listed, launch->group_size * sizeof *self->listed);
    copy->frames = g_memdup2(self->frames, launch->group_size * launch->frame_size);
    copy->watch = copy_watch(self->watch);
    for (GscItem *item = copy->items; item < copy->items + launch->group_size; item++) {
        item->watch = copy_watch(item->watch);
        item->tags = NULL;
        item->last_read = NULL;
    }
    copy->local = new_memory_list();
    for (guint i = 0; i < self->local->len; i++)
        g_ptr_array_add(copy->local, copy_memory(self->local->pdata[i]));
    link_group(copy, launch);
    return copy;
}

static void free_group(GscGroup *self, GscMachine *machine)
{
    for (GscItem *item = self->items; item < self->items + machine->launch.group_size; item++) {
        g_clear_pointer(&item->last_read, g_hash_table_unref);
        g_free(item->watch);
        g_free(item->tags);
    }
    for (guint i = 0; i < self->local->len; i++)
        machine->shadow_bytes -= ((GscMemory *)self->local->pdata[i])->shadow.bytes;
    g_ptr_array_unref(self->local);
    g_free(self->watch);
    g_free(self->memory);
    g_free(self->frames);
    g_free(self->listed);
    g_free(self->items);
    g_free(self);
}

guint gsc_launch_find_object(const GscRunningLaunch *self, const GscMemory *whole)
{
    guint object = 0;
    while (gsc_memory_get_whole(self->memory[object]) != whole)
        object++;
    return object;
}

guint gsc_launch_get_group_shape(const GscRunningLaunch *self, guint32 id, gsize shape[3])
{
    for (gsize d = 0, rest = id; d < 3; rest /= self->groups[d++])
        shape[d] = MIN(self->local[d], self->global[d] - rest % self->groups[d] * self->local[d]);
    return (guint)(shape[0] * shape[1] * shape[2]);
}

GscMachine *gsc_machine_new(const GscRequest *request, GscProgram *program, GscTrace *trace,
                            GscFindingLog *report)
{
    GscMachine *self = g_new(GscMachine, 1);
    *self = (GscMachine){
        .request = request,
        .program = program,
        .trace = trace,
        .report = report,
        .reached = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .max_work = request->max_steps ? request->max_steps : G_MAXUINT64,
        .checking = request->check != GSC_CHECK_NONE,
        .stepping = request->stop,
        .eager = request->stop || (request->moves && request->moves->len > 0) ||
                 request->schedule.kind == GSC_SCHEDULE_LOCKSTEP ||
                 request->schedule.kind == GSC_SCHEDULE_RANDOM,
        .buffers = new_memory_list(),
        .statics = new_statics(),
        .printed = g_string_new(NULL),
        .next_progress = WORK_BETWEEN_PROGRESS,
    };
    return self;
}

static GscMemory *find_copy(const GscMachine *self, const GscMachine *copy, GscMemory *memory,
                            const GscObject *object)
{
    guint index = 0;
    if (object->initial)
        return g_hash_table_lookup(copy->statics, object->symbol);
    if (g_ptr_array_find(self->buffers, memory, &index))
        return copy->buffers->pdata[index];
    GscMemory *part = g_memdup2(memory, sizeof *memory);
    g_ptr_array_add(copy->launch.owned, part);
    if (memory->whole) {
        part->whole = find_copy(self, copy, memory->whole, object);
        part->data = part->whole->data + part->offset;
    }
    return part;
}

static GPtrArray *copy_groups(const GPtrArray *groups, const GscRunningLaunch *launch)
{
    GPtrArray *copy = g_ptr_array_sized_new(groups->len);
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(copy, copy_group(groups->pdata[i], launch));
    return copy;
}

static void copy_launch(const GscMachine *self, GscMachine *copy)
{
    GscRunningLaunch *launch = &copy->launch;
    launch->frame = g_memdup2(launch->frame, launch->frame_size);
    launch->admitted = g_memdup2(launch->admitted, launch->n_groups);
    launch->shuffled = g_memdup2(launch->shuffled, launch->n_groups * sizeof *launch->shuffled);
    g_array_ref(launch->tries);
    launch->owned = g_ptr_array_new_with_free_func(g_free);
    launch->memory = g_new(GscMemory *, launch->kernel->objects->len);
    for (guint i = 0; i < launch->kernel->objects->len; i++)
        launch->memory[i] =
            find_copy(self, copy, self->launch.memory[i], gsc_kernel_get_object(launch->kernel, i));
    launch->resident = copy_groups(launch->resident, launch);
    launch->spare = copy_groups(launch->spare, launch);
}

GscMachine *gsc_machine_copy(const GscMachine *self)
{
    g_assert(!self->error);
    GscMachine *copy = g_memdup2(self, sizeof *self);
    copy->reached = g_hash_table_ref(self->reached);
    copy->recorder = NULL;
    copy->flow = NULL;
    copy->clocks = NULL;
    copy->tally = NULL;
    copy->tracing = FALSE;
    copy->printed = g_string_new_len(self->printed->str, (gssize)self->printed->len);
    copy->buffers = new_memory_list();
    for (guint i = 0; i < self->buffers->len; i++)
        g_ptr_array_add(copy->buffers, copy_memory(self->buffers->pdata[i]));
    copy->statics = new_statics();
    GHashTableIter statics;
    g_hash_table_iter_init(&statics, self->statics);
    for (gpointer symbol, memory; g_hash_table_iter_next(&statics, &symbol, &memory);)
        g_hash_table_insert(copy->statics, symbol, copy_memory(memory));
    copy_launch(self, copy);
    return copy;
}

gsize gsc_machine_measure(const GscMachine *self)
{
    const GscRunningLaunch *launch = &self->launch;
    gsize bytes = sizeof *self + self->shadow_bytes + launch->n_groups + launch->frame_size +
                  (launch->resident->len + launch->spare->len) * launch->group_bytes;
    for (guint i = 0; i < self->buffers->len; i++)
        bytes += 2 * ((GscMemory *)self->buffers->pdata[i])->size;
    return bytes;
}

void gsc_machine_clear_launch(GscMachine *self)
{
    GscRunningLaunch *launch = &self->launch;
    if (!launch->resident)
        return;
    g_ptr_array_extend_and_steal(launch->spare, launch->resident);
    for (guint i = 0; i < launch->spare->len; i++)
        free_group(launch->spare->pdata[i], self);
    g_ptr_array_unref(launch->spare);
    g_ptr_array_unref(launch->owned);
    g_clear_pointer(&launch->tries, g_array_unref);
    g_free(launch->frame);
    g_free(launch->memory);
    g_free(launch->admitted);
    g_free(launch->shuffled);
}

void gsc_machine_free(GscMachine *self)
{
    gsc_machine_clear_launch(self);
    g_clear_pointer(&self->recorder, gsc_trace_builder_free);
    g_clear_error(&self->error);
    g_hash_table_unref(self->reached);
    g_ptr_array_unref(self->buffers);
    g_hash_table_unref(self->statics);
    g_string_free(self->printed, TRUE);
    g_free(self);
}

static guint64 hash_item(guint64 hash, const GscItem *item, const GscRunningLaunch *launch,
                         const GscLifetime *lifetimes)
{
    if (item->state == GSC_ITEM_DONE)
        return gsc_word_mix(hash, item->state);
    hash = gsc_word_mix(hash, (GscWord)item->position << 32 | item->state);
    for (guint i = GSC_N_FIXED_REGISTERS; i < launch->kernel->registers->len; i++) {
        if (gsc_lifetime_covers(lifetimes[i], item->position))
            hash = gsc_word_mix(hash, item->registers[i]);
    }
    return gsc_bytes_mix(hash, gsc_item_get_private(item, launch),
                         launch->frame_size - launch->private_start);
}

static guint64 hash_memory(guint64 hash, const GscMemory *memory)
{
    return memory->access == GSC_BUFFER_READ_ONLY ? hash
                                                  : gsc_bytes_mix(hash, memory->data, memory->size);
}

guint64 gsc_machine_hash(const GscMachine *self, const GscLifetime *lifetimes)
{
    const GscRunningLaunch *launch = &self->launch;
    guint64 hash = 0;
    GHashTableIter statics;
    g_hash_table_iter_init(&statics, self->statics);
    for (gpointer symbol, memory; g_hash_table_iter_next(&statics, &symbol, &memory);)
        hash += hash_memory(GPOINTER_TO_SIZE(symbol), memory);
    hash = gsc_bytes_mix(gsc_word_mix(hash, launch->index), launch->admitted, launch->n_groups);
    for (guint i = 0; i < self->buffers->len; i++)
        hash = hash_memory(hash, self->buffers->pdata[i]);
    for (guint g = 0; g < launch->resident->len; g++) {
        const GscGroup *group = launch->resident->pdata[g];
        hash = gsc_word_mix(gsc_word_mix(hash, group->id), group->n_barriers);
        for (guint i = 0; i < group->local->len; i++)
            hash = hash_memory(hash, group->local->pdata[i]);
        for (guint i = 0; i < group->size; i++)
            hash = hash_item(hash, &group->items[i], launch, lifetimes);
    }
    return hash;
}

static guint64 find_limit(const GscMachine *self)
{
    return MIN(self->max_work, self->work_at_end + GSC_SIM_MAX_STEPS);
}

guint64 gsc_machine_count_work_left(const GscMachine *self)
{
    return find_limit(self) - MIN(find_limit(self), gsc_machine_count_work(self));
}

void gsc_machine_tell_position(const GscMachine *self, guint line)
{
    const GscRunningLaunch *launch = &self->launch;
    double ended = (double)(launch->n_admitted - launch->resident->len) / launch->n_groups;
    if (self->progress)
        self->progress((launch->index + ended) / self->request->experiment->launches->len, line);
}

static void tell_progress(GscMachine *self, guint line)
{
    guint64 work = gsc_machine_count_work(self);
    if (work < self->next_progress)
        return;
    self->next_progress = work + WORK_BETWEEN_PROGRESS;
    gsc_machine_tell_position(self, line);
}

void gsc_machine_note_end(GscMachine *self)
{
    self->n_ended++;
    self->work_at_end = gsc_machine_count_work(self);
    tell_progress(self, 0);
}

void gsc_machine_check_budget(GscMachine *self, const GscItem *running)
{
    guint line = gsc_kernel_get_instruction(self->launch.kernel, running->position)->line;
    if (gsc_machine_count_work(self) > find_limit(self) && !self->error)
        gsc_fail(&self->error, GSC_ERROR_LIMIT,
                 _("The simulator stopped at its limit of %llu steps, on line %u. Try a smaller "
                   "size, or look for a loop that never ends."),
                 (unsigned long long)MIN(self->max_work, GSC_SIM_MAX_STEPS), line);
    tell_progress(self, line);
}

void gsc_machine_fail_memory(GscMachine *self, guint64 limit)
{
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    if (!self->error)
        gsc_fail(&self->error, GSC_ERROR_LIMIT,
                 _("This run needs more memory than the simulator’s limit of %s."), size);
}
