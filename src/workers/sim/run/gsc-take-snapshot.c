#include "workers/sim/run/gsc-take-snapshot.h"

#include "model/gsc-limits.h"

static GscMemorySnapshot *take_memory(const GscMemory *memory)
{
    gsize value_size = gsc_type_get_size(memory->type);
    gsize length = MIN(memory->size / value_size, GSC_TRACE_VALUES);
    GscMemorySnapshot *self = g_new(GscMemorySnapshot, 1);
    *self =
        (GscMemorySnapshot){memory->region, gsc_array_new_copy(memory->type, memory->data, length),
                            gsc_array_new(GSC_TYPE_UCHAR, length)};
    for (gsize i = 0; memory->unset && i < length; i++)
        ((guint8 *)self->unset->data)[i] =
            memchr(memory->unset + i * value_size, TRUE, value_size) != NULL;
    return self;
}

static gboolean is_in_scope(const GscKernel *kernel, const GscVariable *variable,
                            const GscInstruction *at)
{
    guint scope = at->scope;
    while (scope != 0 && scope != variable->scope)
        scope = g_array_index(kernel->scopes, guint32, scope);
    return scope != 0 && variable->line <= at->line;
}

static char *format_variable(const GscKernel *kernel, const GscShape *shape, const guint8 *bytes,
                             const guint8 *unset)
{
    GString *text = g_string_new(NULL);
    if (shape->kind == GSC_SHAPE_POINTER) {
        GscWord pointer = gsc_word_load(bytes, sizeof pointer);
        g_autofree char *cell = gsc_kernel_name_cell(kernel, pointer, shape->element->size);
        g_string_printf(text, "%s%s", pointer ? "&" : "NULL", pointer ? cell : "");
    } else {
        gsc_shape_append_value(shape, bytes, unset, text);
    }
    return g_string_free(text, FALSE);
}

static GscItemSnapshot *take_item(const GscRunningLaunch *launch, const GscItem *item)
{
    const GscKernel *kernel = launch->kernel;
    const GscInstruction *at = gsc_kernel_get_instruction(kernel, item->position);
    g_autoptr(GStrvBuilder) variables = g_strv_builder_new();
    for (guint i = 0; i < kernel->variables->len; i++) {
        const GscVariable *variable = &g_array_index(kernel->variables, GscVariable, i);
        const guint8 *bytes = gsc_item_get_private(item, launch) +
                              gsc_kernel_get_object(kernel, variable->object)->offset;
        const guint8 *unset = bytes + kernel->private_size;
        if (!is_in_scope(kernel, variable, at) || !memchr(unset, FALSE, variable->shape->size))
            continue;
        g_autofree char *value = format_variable(kernel, variable->shape, bytes, unset);
        g_strv_builder_add_many(variables, variable->name, value, NULL);
    }
    GscItemSnapshot *self = g_new(GscItemSnapshot, 1);
    *self = (GscItemSnapshot){item->state, at->line, g_strv_builder_end(variables)};
    return self;
}

static GscGroupSnapshot *take_group(const GscRunningLaunch *launch, const GscGroup *group)
{
    GscGroupSnapshot *self = gsc_group_snapshot_new(group->id, group->unit);
    for (guint i = 0; i < group->size; i++)
        g_ptr_array_add(self->items, take_item(launch, &group->items[i]));
    for (guint i = 0; i < group->local->len; i++)
        g_ptr_array_add(self->memory, take_memory(group->local->pdata[i]));
    return self;
}

GscSnapshot *gsc_snapshot_take(const GscMachine *machine)
{
    const GscRunningLaunch *launch = &machine->launch;
    GscSnapshot *self = gsc_snapshot_new();
    self->finished = machine->finished;
    self->stuck = machine->stuck;
    self->launch = launch->index;
    self->groups = launch->n_groups;
    memcpy(self->local, launch->local, sizeof self->local);
    self->steps = machine->steps;
    self->moves_made = machine->moves;
    if (machine->trace->has_sub_groups)
        self->sub_group_size = launch->sub_group_size;
    self->units = machine->request->schedule.units;
    for (guint i = 0; i < launch->resident->len; i++)
        g_ptr_array_add(self->resident, take_group(launch, launch->resident->pdata[i]));
    for (guint32 id = 0; id < launch->n_groups; id++) {
        if (!launch->admitted[id])
            g_array_append_val(self->queued, id);
    }
    for (guint i = 0; i < machine->buffers->len; i++)
        g_ptr_array_add(self->memory, take_memory(machine->buffers->pdata[i]));
    return self;
}
