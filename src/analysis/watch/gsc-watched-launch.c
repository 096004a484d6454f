#include "analysis/watch/gsc-watched-launch.h"

#include "analysis/watch/gsc-assemble.h"
#include "base/gsc-error.h"
#include "engine/gsc-engine.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

typedef struct {
    const GscCapture *capture;
    GscExperiment *experiment;
    GPtrArray *signatures;
    GHashTable *buffers; /* the experiment's index plus one, by the capture's */
    gboolean to_judge;
} Builder;

static GscType choose_type(const GscParameter *parameter, guint64 bytes)
{
    return bytes % gsc_type_get_size(parameter->type) == 0 ? parameter->type : GSC_TYPE_UCHAR;
}

static gboolean has_name(const GscExperiment *experiment, const char *name)
{
    for (guint i = 0; i < experiment->buffers->len; i++) {
        if (g_str_equal(gsc_experiment_get_buffer(experiment, i)->name, name))
            return TRUE;
    }
    return FALSE;
}

static guint add_buffer(Builder *self, const GscBinding *binding, const GscParameter *parameter)
{
    guint64 size = gsc_capture_get_buffer(self->capture, binding->buffer)->size;
    GscType type = choose_type(parameter, size);
    gsize length = size / gsc_type_get_size(type);
    gboolean is_blank = binding->set && binding->set->len == 0;
    g_autoptr(GscArray) values =
        is_blank ? NULL : gsc_array_new_copy(type, binding->contents, length);
    g_autofree char *name = has_name(self->experiment, parameter->name)
                                ? g_strdup_printf("%s_%u", parameter->name, binding->buffer + 1)
                                : g_strdup(parameter->name);
    guint index = gsc_experiment_add_buffer(self->experiment, name, type, length,
                                            is_blank ? gsc_fill_unset() : gsc_fill_values(values));
    GscBuffer *buffer = gsc_experiment_get_buffer(self->experiment, index);
    if (binding->read_only && binding->size == size)
        buffer->access = GSC_BUFFER_READ_ONLY;
    if (binding->set && !is_blank) {
        buffer->unset = gsc_array_new(GSC_TYPE_UCHAR, size);
        memset(buffer->unset->data, 1, size);
        for (guint i = 0; i < binding->set->len; i++) {
            GscStretch set = g_array_index(binding->set, GscStretch, i);
            memset((guint8 *)buffer->unset->data + set.start, 0, set.end - set.start);
        }
    }
    g_hash_table_insert(self->buffers, GUINT_TO_POINTER(binding->buffer),
                        GUINT_TO_POINTER(index + 1));
    return index;
}

static void add_output(GscExperiment *experiment, guint index)
{
    const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, index);
    for (guint i = 0; i < experiment->outputs->len; i++) {
        if (gsc_experiment_get_output(experiment, i)->buffer == index)
            return;
    }
    if (buffer->access != GSC_BUFFER_READ_ONLY)
        gsc_experiment_add_output(experiment, buffer->name, index, 0, buffer->length);
}

static gboolean bind(Builder *self, GscLaunch *launch, const GscBinding *binding,
                     const GscParameter *parameter, GError **error)
{
    guint index =
        GPOINTER_TO_UINT(g_hash_table_lookup(self->buffers, GUINT_TO_POINTER(binding->buffer))) - 1;
    if (index == GSC_NONE && !binding->contents)
        return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                        _("The buffers of this launch were not kept. Start from one of the first "
                          "launches of its kernel."));
    if (index == GSC_NONE)
        index = add_buffer(self, binding, parameter);
    gsc_launch_add_buffer(launch, index);
    if (binding->size < gsc_capture_get_buffer(self->capture, binding->buffer)->size) {
        GscArg *arg = &g_array_index(launch->args, GscArg, launch->args->len - 1);
        arg->origin = binding->origin;
        arg->size = binding->size;
    }
    if (!parameter->is_const && parameter->space == GSC_SPACE_GLOBAL)
        add_output(self->experiment, index);
    return TRUE;
}

static gboolean add_plain_argument(GscLaunch *launch, const GscCaptureArgument *argument,
                                   const GscParameter *parameter, GError **error)
{
    static const gpointer null = NULL;
    gboolean is_value = argument->kind == GSC_ARGUMENT_VALUE;
    if (parameter->space == GSC_SPACE_PRIVATE && is_value) {
        GscType type = choose_type(parameter, argument->size);
        g_autoptr(GscArray) value =
            gsc_array_new_copy(type, argument->value, argument->size / gsc_type_get_size(type));
        gsc_launch_add_value(launch, value);
    } else if (parameter->space == GSC_SPACE_LOCAL && argument->kind == GSC_ARGUMENT_LOCAL) {
        gsc_launch_add_local(launch, argument->size);
    } else if (argument->kind == GSC_ARGUMENT_LOCAL ||
               (is_value && argument->size == sizeof null &&
                !memcmp(argument->value, &null, sizeof null))) {
        gsc_launch_add_null(launch);
    } else {
        return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                        _("Its argument “%s” is an image, shared virtual memory or another object "
                          "that is not a buffer."),
                        parameter->name);
    }
    return TRUE;
}

static const GscSignature *find_signature(const Builder *self, const GscCaptureLaunch *given)
{
    for (guint i = 0; i < self->signatures->len; i++) {
        const GscSignature *signature = g_ptr_array_index(self->signatures, i);
        if (g_str_equal(signature->name, given->kernel->name) &&
            signature->parameters->len == given->arguments->len)
            return signature;
    }
    return NULL;
}

static gboolean add_launch(Builder *self, const GscCaptureCommand *command, GError **error)
{
    const GscCaptureLaunch *given = command->launch;
    const GscSignature *signature = find_signature(self, given);
    if (!signature)
        return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                        _("The simulator cannot run this kernel as the device built it."));
    if (signature->unsupported)
        return gsc_fail(error, GSC_ERROR_UNSUPPORTED, "%s", signature->unsupported);
    GscLaunch *launch = gsc_experiment_add_launch(self->experiment, signature->name, 0, 0);
    launch->dims = given->dims;
    memcpy(launch->offset, given->offset, sizeof launch->offset);
    memcpy(launch->global, given->global, sizeof launch->global);
    memcpy(launch->local, given->local, sizeof launch->local);
    for (guint i = 0, n_bound = 0; i < given->arguments->len; i++) {
        const GscCaptureArgument *argument =
            &g_array_index(given->arguments, GscCaptureArgument, i);
        const GscParameter *parameter = g_ptr_array_index(signature->parameters, i);
        if (argument->kind == GSC_ARGUMENT_BUFFER
                ? !bind(self, launch, gsc_capture_get_binding(self->capture, command, n_bound++),
                        parameter, error)
                : !add_plain_argument(launch, argument, parameter, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean begin(Builder *self, const GscCaptureKernel *kernel, GCancellable *cancellable,
                      GError **error)
{
    if (kernel->units->len == 0) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                 _("It was built from a binary, so it has no source. Turn off the program's "
                   "cache of kernels, if it has one."));
        return FALSE;
    }
    GscAssembly assembly = gsc_assemble(kernel, self->to_judge);
    self->experiment = gsc_experiment_new(kernel->name, assembly.source);
    /* A program from `host` bounds its waits only where the mark has no other meaning. */
    self->experiment->instrumented = strstr(assembly.source, "#ifndef GIVE_UP\n") != NULL;
    g_free(assembly.source);
    g_free(self->experiment->options);
    self->experiment->options = assembly.options;
    self->signatures = gsc_engine_describe(self->experiment, GSC_SIMULATOR, cancellable, error);
    return self->signatures != NULL;
}

static gboolean is_same_program(const GscCaptureKernel *a, const GscCaptureKernel *b)
{
    return a->units->len == b->units->len &&
           memcmp(a->units->pdata, b->units->pdata, a->units->len * sizeof(gpointer)) == 0;
}

static gboolean build(Builder *self, guint first, guint last, GCancellable *cancellable,
                      GError **error)
{
    const GscCaptureKernel *kernel = NULL;
    guint transfer = GSC_NONE;
    for (guint i = first; i <= last; i++) {
        const GscCaptureCommand *command = gsc_capture_get_command(self->capture, i);
        if (!command->launch) {
            if (g_hash_table_contains(self->buffers, GUINT_TO_POINTER(command->to.buffer)))
                transfer = i;
            continue;
        }
        if (transfer != GSC_NONE) {
            g_autofree char *name = gsc_capture_name_command(self->capture, transfer);
            return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                            _("A transfer lies between these launches: %s. Choose launches on one "
                              "side of it."),
                            name);
        }
        if (!kernel && !begin(self, command->launch->kernel, cancellable, error))
            return FALSE;
        if (kernel && !is_same_program(kernel, command->launch->kernel))
            return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                            _("These launches are not all of one program."));
        kernel = command->launch->kernel;
        if (self->experiment->launches->len > GSC_MAX_LAUNCHES)
            break;
        if (!add_launch(self, command, error))
            return FALSE;
    }
    return kernel ? gsc_experiment_validate(self->experiment, error)
                  : gsc_fail(error, GSC_ERROR_INPUT, _("Choose a launch."));
}

GscExperiment *gsc_watched_launch_build(const GscCapture *capture, guint first, guint last,
                                        gboolean to_judge, GCancellable *cancellable,
                                        GError **error)
{
    g_autoptr(GHashTable) buffers = g_hash_table_new(NULL, NULL);
    Builder builder = {capture, .buffers = buffers, .to_judge = to_judge};
    if (!build(&builder, first, last, cancellable, error))
        g_clear_pointer(&builder.experiment, gsc_experiment_unref);
    g_clear_pointer(&builder.signatures, g_ptr_array_unref);
    return builder.experiment;
}
