#include "workers/device/gsc-queue.h"

#include "model/gsc-arguments.h"
#include "workers/device/gsc-prelude.h"
#include "workers/device/gsc-survey.h"

#include <glib/gi18n.h>

static cl_int set_arg(cl_kernel kernel, cl_uint index, const GscArg *arg, cl_mem buffer)
{
    if (arg->kind == GSC_ARG_LOCAL)
        return clSetKernelArg(kernel, index, arg->local_bytes, NULL);
    if (arg->kind == GSC_ARG_VALUE)
        return clSetKernelArg(kernel, index, gsc_array_get_size(arg->value), arg->value->data);
    return clSetKernelArg(kernel, index, sizeof buffer, &buffer);
}

gboolean gsc_step_set_args(const GscCommand *self, GscDeviceMemory *memory, GError **error)
{
    for (guint i = 0; i < self->launch->args->len; i++) {
        const GscArg *arg = &g_array_index(self->launch->args, GscArg, i);
        cl_mem buffer = NULL;
        if (arg->kind == GSC_ARG_BUFFER &&
            !(buffer = gsc_device_memory_get_buffer(memory, arg, error)))
            return FALSE;
        cl_int status = set_arg(self->kernel->handle, i, arg, buffer);
        if (status != CL_SUCCESS)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("The driver refuses argument %u of “%s” (OpenCL error %d)."), i + 1,
                            self->launch->kernel, status);
    }
    return TRUE;
}

/* A driver tells no more than the name of a struct, and may not check a value's size either. */
static gboolean check_size(GscParameter *parameter, const GscCommand *step, GscClDevice *target,
                           const GscExperiment *experiment, const GscArg *arg, GError **error)
{
    if (parameter->space != GSC_SPACE_PRIVATE || arg->kind != GSC_ARG_VALUE || experiment->bundled)
        return TRUE;
    if (parameter->size == 0 &&
        !gsc_survey_measure_type(target, experiment, parameter->type_name, &parameter->size, error))
        return FALSE;
    gsize given = gsc_array_get_size(arg->value);
    return parameter->size == given ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("Parameter “%s” of “%s” needs a value of type %s: %zu bytes on %s, not %zu."),
                    parameter->name, step->launch->kernel, parameter->type_name, parameter->size,
                    target->device->name, given);
}

static gboolean check_args(const GscCommand *step, GscClDevice *target,
                           const GscExperiment *experiment, GscDeviceMemory *memory, guint n_extra,
                           GError **error)
{
    GscSignature *signature = step->kernel->signature;
    if (!gsc_signature_check_count(signature->name, signature->parameters->len - n_extra,
                                   step->launch->args->len, error))
        return FALSE;
    for (guint i = 0; i < step->launch->args->len; i++) {
        const GscArg *arg = &g_array_index(step->launch->args, GscArg, i);
        GscParameter *parameter = g_ptr_array_index(signature->parameters, i);
        if (step->kernel->described && !check_size(parameter, step, target, experiment, arg, error))
            return FALSE;
        if (step->kernel->described &&
            !gsc_parameter_check_arg(parameter, signature->name, arg, error))
            return FALSE;
        if (arg->kind != GSC_ARG_BUFFER)
            continue;
        if (!parameter->is_const)
            gsc_device_memory_mark_written(memory, arg->buffer);
        const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, arg->buffer);
        gsize size = arg->size ? arg->size : gsc_buffer_get_size(buffer);
        if (parameter->space == GSC_SPACE_CONSTANT && size > target->constant_bytes)
            return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                            _("Buffer “%s” needs %zu bytes of constant memory, but %s allows %zu."),
                            buffer->name, size, target->device->name,
                            (gsize)target->constant_bytes);
    }
    return TRUE;
}

/* Sets the arguments, because the driver counts them together with the kernel's own arrays. */
static gboolean check_local_memory(const GscCommand *step, GscClDevice *target,
                                   GscDeviceMemory *memory, GError **error)
{
    cl_ulong limit = target->device->local_bytes, needed = 0;
    for (guint i = 0; i < step->launch->args->len && needed <= limit; i++) {
        const GscArg *arg = &g_array_index(step->launch->args, GscArg, i);
        if (arg->kind == GSC_ARG_LOCAL)
            needed += MIN(arg->local_bytes, G_MAXINT64);
    }
    if (needed <= limit) {
        if (!gsc_step_set_args(step, memory, error))
            return FALSE;
        clGetKernelWorkGroupInfo(step->kernel->handle, target->id, CL_KERNEL_LOCAL_MEM_SIZE,
                                 sizeof needed, &needed, NULL);
    }
    return needed <= limit ||
           gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                    _("Kernel “%s” needs %zu bytes of local memory, but %s has %zu."),
                    step->launch->kernel, (gsize)needed, target->device->name, (gsize)limit);
}

static gsize count_group_items(const gsize local[3])
{
    return local[0] * local[1] * local[2];
}

/* The driver's choice is learnt from a kernel of our own and then passed like any group size, so
 * that what the trace says is what ran. A kernel that cannot take as many gets a divisor of it. */
static gboolean choose_local(GscCommand *step, const GscCommand *previous, GscClDevice *target,
                             GError **error)
{
    const GscLaunch *launch = step->launch;
    const gsize *known =
        launch->local[0] != 0 ? launch->local : step->kernel->signature->required_local;
    if (known[0] == 0 && previous && previous->kernel == step->kernel &&
        previous->launch->local[0] == 0 &&
        memcmp(previous->launch->global, launch->global, sizeof launch->global) == 0)
        known = previous->local;
    if (known[0] != 0) {
        memcpy(step->local, known, sizeof step->local);
        return TRUE;
    }
    if (!gsc_survey_choose_local(target, launch, step->local, error))
        return FALSE;
    for (guint d = 0; d < 3; d++) {
        while (step->local[d] > 1 &&
               (launch->global[d] % step->local[d] != 0 ||
                count_group_items(step->local) > step->kernel->max_group_size))
            step->local[d]--;
    }
    return TRUE;
}

static gboolean check_group_size(const GscCommand *step, const GscClDevice *target, gsize limit,
                                 GError **error)
{
    gsize items = count_group_items(step->local);
    return items <= limit ||
           gsc_fail(
               error, GSC_ERROR_UNSUPPORTED,
               _("A work-group of %zu items is too big: %s runs “%s” in groups of at most %zu."),
               items, target->device->name, step->launch->kernel, limit);
}

gboolean gsc_step_enqueue(const GscCommand *self, const GscClDevice *target, cl_event *event,
                          GError **error)
{
    cl_command_queue queue = event ? target->timed_queue : target->queue;
    cl_int status = clEnqueueNDRangeKernel(queue, self->kernel->handle, self->launch->dims,
                                           self->launch->offset, self->launch->global, self->local,
                                           0, NULL, event);
    /* NVIDIA understates a kernel's own limit, so that serves only to explain a failure. */
    if ((status == CL_INVALID_WORK_GROUP_SIZE || status == CL_OUT_OF_RESOURCES) &&
        !check_group_size(self, target, self->kernel->max_group_size, error))
        return FALSE;
    for (guint d = 0; d < 3 && status == CL_INVALID_WORK_GROUP_SIZE; d++) {
        if (self->launch->global[d] % self->local[d] != 0)
            return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                            _("%s cannot run a smaller last group: the global size %zu must be a "
                              "multiple of the group size %zu."),
                            target->device->name, self->launch->global[d], self->local[d]);
    }
    return gsc_cl_check(status, "clEnqueueNDRangeKernel", error);
}

static gboolean check_group(const GscCommand *step, GscClDevice *target, GError **error)
{
    const gsize *required = step->kernel->signature->required_local;
    for (guint d = 0; d < 3 && required[0] != 0; d++) {
        if (step->local[d] != required[d] || step->launch->global[d] % required[d] != 0)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Kernel “%s” requires whole work-groups of %zu × %zu × %zu."),
                            step->launch->kernel, required[0], required[1], required[2]);
    }
    if (!check_group_size(step, target, target->device->max_group_size, error))
        return FALSE;
    for (guint d = 0; d < 3; d++) {
        if (step->local[d] > target->max_item_sizes[d])
            return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                            _("A work-group has %zu items in dimension %u, but %s allows %zu."),
                            step->local[d], d, target->device->name, target->max_item_sizes[d]);
    }
    return TRUE;
}

GscQueue *gsc_queue_new(GscClDevice *target, const GscExperiment *experiment,
                        GscDeviceMemory *memory, gboolean wired, GError **error)
{
    guint n_steps = experiment->launches->len;
    g_autofree GscQueue *self = g_malloc0(sizeof *self + n_steps * sizeof(GscCommand));
    self->wired = wired;
    self->n_steps = n_steps;
    GscDeviceProgram *program =
        gsc_device_program_build_experiment(target, experiment, wired, &self->fell_back, error);
    if (!program)
        return NULL;
    for (guint i = 0; i < n_steps; i++) {
        GscCommand *step = &self->steps[i];
        step->launch = gsc_experiment_get_launch(experiment, i);
        step->kernel = gsc_device_program_find_kernel(program, step->launch->kernel);
        if (!step->kernel) {
            gsc_fail(error, GSC_ERROR_INPUT, _("The source has no kernel named “%s”."),
                     step->launch->kernel);
            return NULL;
        }
        if (!check_args(step, target, experiment, memory, wired ? GSC_WIRED_ARGS : 0, error) ||
            !choose_local(step, i > 0 ? step - 1 : NULL, target, error) ||
            !check_group(step, target, error) || !check_local_memory(step, target, memory, error))
            return NULL;
    }
    return g_steal_pointer(&self);
}
