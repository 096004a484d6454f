#include "workers/sim/run/gsc-launch.h"

#include "base/gsc-error.h"
#include "model/gsc-arguments.h"
#include "workers/sim/check/gsc-clocks.h"
#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/compile/gsc-program.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#include <glib/gi18n.h>

/* Where the launch leaves the group size open, it is the largest that fits this. */
#define CHOSEN_GROUP_SIZE 64
#define USUAL_SUB_GROUP_SIZE 32

static void choose_group_size(GscRunningLaunch *self, const GscLaunch *launch)
{
    const gsize *required = self->kernel->signature->required_local;
    gsize room = CHOSEN_GROUP_SIZE;
    for (guint d = 0; d < 3; d++) {
        gsize size = room;
        while (launch->global[d] % size != 0)
            size--;
        room /= size;
        self->local[d] = launch->local[0] ? launch->local[d] : required[0] ? required[d] : size;
    }
}

static gboolean set_range(GscRunningLaunch *self, const GscLaunch *launch, const GscDevice *device,
                          GError **error)
{
    const gsize *required = self->kernel->signature->required_local;
    guint64 items = gsc_launch_count_items(launch);
    choose_group_size(self, launch);
    for (guint d = 0; d < 3; d++) {
        if (required[0] && (self->local[d] != required[d] || launch->global[d] % required[d] != 0))
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Kernel “%s” requires whole work-groups of %zu × %zu × %zu."),
                            launch->kernel, required[0], required[1], required[2]);
        self->global[d] = launch->global[d];
        self->groups[d] = gsc_divide_up(launch->global[d], self->local[d]);
    }
    gsize size = self->local[0] * self->local[1] * self->local[2];
    if (size > device->max_group_size)
        return gsc_fail(
            error, GSC_ERROR_LIMIT,
            _("A work-group of %zu items is too big: %s runs “%s” in groups of at most %zu."), size,
            device->name, launch->kernel, device->max_group_size);
    if (items > GSC_SIM_MAX_ITEMS)
        return gsc_fail(error, GSC_ERROR_LIMIT,
                        _("A launch has %zu work-items, and the simulator’s limit is %zu."),
                        (gsize)items, (gsize)GSC_SIM_MAX_ITEMS);
    self->group_size = (guint)size;
    self->n_groups = (guint32)(self->groups[0] * self->groups[1] * self->groups[2]);
    return TRUE;
}

static gboolean check_arguments(const GscKernel *kernel, const GscLaunch *launch, GError **error)
{
    const GPtrArray *parameters = kernel->signature->parameters;
    gboolean fit =
        gsc_signature_check_count(launch->kernel, parameters->len, launch->args->len, error);
    for (guint i = 0; fit && i < parameters->len; i++)
        fit = gsc_parameter_check_arg(parameters->pdata[i], launch->kernel,
                                      &g_array_index(launch->args, GscArg, i), error);
    return fit;
}

static void make_frame(GscRunningLaunch *self, const GscLaunch *launch, guint sub_group_size)
{
    const GscKernel *kernel = self->kernel;
    self->private_start = kernel->registers->len * sizeof(GscWord);
    self->frame_size = self->private_start + 2 * kernel->private_size;
    self->frame = g_malloc0(self->frame_size);
    memcpy(self->frame, kernel->registers->data, self->private_start);
    memset(self->frame + self->private_start + kernel->private_size, TRUE, kernel->private_size);
    GscWord *registers = (GscWord *)self->frame;
    registers[GSC_REGISTER_WORK_DIM] = launch->dims;
    if (kernel->signature->required_sub_group)
        sub_group_size = kernel->signature->required_sub_group;
    self->sub_group_size = sub_group_size ? sub_group_size : USUAL_SUB_GROUP_SIZE;
    registers[GSC_REGISTER_SUB_GROUP_SIZE] = self->sub_group_size;
    for (guint d = 0; d < 3; d++) {
        registers[GSC_REGISTER_GLOBAL_SIZE + d] = launch->global[d];
        registers[GSC_REGISTER_GLOBAL_OFFSET + d] = launch->offset[d];
        registers[GSC_REGISTER_ENQUEUED_SIZE + d] = self->local[d];
        registers[GSC_REGISTER_NUM_GROUPS + d] = self->groups[d];
    }
}

void gsc_launch_add_regions(GscMachine *machine)
{
    const GscRunningLaunch *self = &machine->launch;
    for (guint i = 0; machine->flow && i < self->kernel->objects->len; i++) {
        const GscObject *object = gsc_kernel_get_object(self->kernel, i);
        if (self->memory[i]->kind == (object->initial ? GSC_MEMORY_GLOBAL : GSC_MEMORY_LOCAL))
            gsc_history_log_add_region(machine->flow, self->memory[i],
                                       object->symbol ? (gconstpointer)object->symbol : object,
                                       object->name, gsc_shape_get_scalar_type(object->shape));
    }
}

static GscMemory *find_static(GscMachine *machine, const GscObject *object)
{
    GscMemory *memory = g_hash_table_lookup(machine->statics, object->symbol);
    if (memory)
        return memory;
    gboolean is_constant = object->space == GSC_SPACE_CONSTANT;
    memory = gsc_memory_new(is_constant && !object->name ? GSC_MEMORY_LITERAL : GSC_MEMORY_GLOBAL,
                            object->size, FALSE);
    memcpy(memory->data, object->initial, object->size);
    memory->access = is_constant ? GSC_BUFFER_READ_ONLY : GSC_BUFFER_READ_WRITE;
    g_hash_table_insert(machine->statics, (gpointer)object->symbol, memory);
    return memory;
}

/* A buffer's object keeps the empty memory that it gets here only if the argument is null. */
static void add_memory(GscMachine *machine)
{
    GscRunningLaunch *self = &machine->launch;
    self->memory = g_new(GscMemory *, self->kernel->objects->len);
    for (guint i = 0; i < self->kernel->objects->len; i++) {
        const GscObject *object = gsc_kernel_get_object(self->kernel, i);
        if (object->initial) {
            self->memory[i] = find_static(machine, object);
            continue;
        }
        GscMemory *memory = self->memory[i] = g_new(GscMemory, 1);
        *memory = (GscMemory){GSC_MEMORY_GLOBAL, .size = object->size, .offset = object->offset};
        g_ptr_array_add(self->owned, memory);
        if (object->space == GSC_SPACE_PRIVATE && i > 0)
            memory->kind = GSC_MEMORY_PRIVATE;
        if (object->space == GSC_SPACE_LOCAL)
            memory->kind = GSC_MEMORY_LOCAL;
    }
}

/* A buffer that is passed twice is one object, so that its pointers compare equal. */
static guint bind_buffer(GscMachine *machine, guint object, const GscArg *arg)
{
    GscMemory **memory = machine->launch.memory, *buffer = machine->buffers->pdata[arg->buffer];
    if (arg->size > 0) {
        gsize origin = MIN(arg->origin, buffer->size);
        *memory[object] = (GscMemory){
            .data = buffer->data + origin,
            .whole = buffer,
            .size = MIN(arg->size, buffer->size - origin),
            .offset = origin,
            .access = buffer->access,
        };
        return object;
    }
    memory[object] = buffer;
    guint first = 0;
    while (memory[first] != buffer)
        first++;
    return first;
}

static void bind_argument(GscMachine *machine, const GscKernelArgument *argument, const GscArg *arg)
{
    GscRunningLaunch *self = &machine->launch;
    GscWord *registers = (GscWord *)self->frame + argument->first;
    GscMemory *memory = self->memory[argument->object];
    guint object = arg->kind == GSC_ARG_NULL ? 0 : argument->object;
    if (arg->kind == GSC_ARG_BUFFER)
        object = bind_buffer(machine, object, arg);
    *registers = gsc_pointer_new(object);

    if (arg->kind == GSC_ARG_LOCAL) {
        memory->size = arg->local_bytes;
    } else if (arg->kind == GSC_ARG_VALUE && object) {
        guint8 *bytes = self->frame + self->private_start + memory->offset;
        memcpy(bytes, arg->value->data, memory->size);
        memset(bytes + self->kernel->private_size, FALSE, memory->size);
    } else if (arg->kind == GSC_ARG_VALUE) {
        gsize lanes = MIN(argument->lanes, gsc_array_get_size(arg->value) / argument->lane_size);
        for (guint i = 0; i < lanes; i++)
            registers[i] = gsc_word_load((guint8 *)arg->value->data + i * argument->lane_size,
                                         argument->lane_size);
    }
}

/* Nobody can race on memory that nobody writes, and that is most of what most kernels read. */
static void choose_tracked(GscMachine *machine)
{
    GscRunningLaunch *self = &machine->launch;
    for (guint i = 0; i < self->kernel->objects->len; i++)
        gsc_memory_get_whole(self->memory[i])->written = FALSE;
    for (guint i = 0; i < self->kernel->objects->len; i++) {
        GscMemory *memory = gsc_memory_get_whole(self->memory[i]);
        memory->written |= gsc_kernel_get_object(self->kernel, i)->is_written;
        memory->tracked = memory->written && machine->checking;
    }
}

static guint8 *find_reached(GscMachine *machine, const GscKernel *kernel)
{
    if (!g_hash_table_contains(machine->reached, kernel))
        g_hash_table_insert(machine->reached, (gpointer)kernel, g_malloc0(kernel->code->len));
    return g_hash_table_lookup(machine->reached, kernel);
}

static gboolean measure_group(GscRunningLaunch *self, const GscDevice *device, GError **error)
{
    gsize local_bytes = 0;
    for (guint i = 0; i < self->kernel->objects->len; i++) {
        if (self->memory[i]->kind == GSC_MEMORY_LOCAL &&
            !g_size_checked_add(&local_bytes, local_bytes, self->memory[i]->size))
            local_bytes = G_MAXSIZE;
    }
    self->group_bytes = self->group_size * (self->frame_size + sizeof(GscItem)) + 2 * local_bytes;
    return local_bytes <= device->local_bytes ||
           gsc_fail(error, GSC_ERROR_LIMIT,
                    _("Kernel “%s” needs %zu bytes of local memory, but %s has %zu."),
                    self->kernel->signature->name, local_bytes, device->name,
                    (gsize)device->local_bytes);
}

static GscKernelForm choose_form(const GscMachine *machine)
{
    return machine->stepping ? GSC_FORM_STEP : machine->tally ? GSC_FORM_COST : GSC_FORM_RUN;
}

void gsc_launch_begin(GscMachine *machine, guint index)
{
    const GscLaunch *launch = gsc_experiment_get_launch(machine->request->experiment, index);
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    GscRunningLaunch *self = &machine->launch;
    *self = (GscRunningLaunch){
        .index = index,
        .kernel = gsc_program_get_kernel(machine->program, launch->kernel, choose_form(machine),
                                         &machine->error),
        .time = ++machine->clock,
        .first_step = machine->steps,
        .owned = g_ptr_array_new_with_free_func(g_free),
        .resident = g_ptr_array_new(),
        .spare = g_ptr_array_new(),
    };
    if (!self->kernel || !check_arguments(self->kernel, launch, &machine->error) ||
        !set_range(self, launch, device, &machine->error))
        return;
    make_frame(self, launch, machine->request->schedule.sub_group_size);
    add_memory(machine);
    gsc_launch_add_regions(machine);
    for (guint i = 0; i < launch->args->len; i++)
        bind_argument(machine, &g_array_index(self->kernel->arguments, GscKernelArgument, i),
                      &g_array_index(launch->args, GscArg, i));
    choose_tracked(machine);
    if (!measure_group(self, device, &machine->error))
        return;
    self->tries = gsc_lifetimes_find_tries(self->kernel);
    self->reached = find_reached(machine, self->kernel);
    g_clear_pointer(&machine->clocks, gsc_clocks_free);
    if (machine->checking && self->kernel->ordered)
        machine->clocks = gsc_clocks_new(self->kernel);
    machine->steered |= self->kernel->steered;
    self->admitted = g_malloc0(self->n_groups);
    self->started = g_get_monotonic_time();
}
