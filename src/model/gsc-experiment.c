#include "model/gsc-experiment.h"

#include "base/gsc-error.h"
#include "model/gsc-limits.h"
#include "model/gsc-options.h"

#include <glib/gi18n.h>

const char *const gsc_access_names[] = {"read-write", "read-only", "write-only", NULL};

static void buffer_free(gpointer data)
{
    GscBuffer *buffer = data;
    g_free(buffer->name);
    gsc_fill_clear(&buffer->fill);
    gsc_array_unref(buffer->unset);
    g_free(buffer);
}

static void arg_clear(gpointer data)
{
    gsc_array_unref(((GscArg *)data)->value);
}

static void launch_free(gpointer data)
{
    GscLaunch *launch = data;
    g_free(launch->kernel);
    g_strfreev(launch->guessed);
    g_array_unref(launch->args);
    gsc_array_unref(launch->expected_partials);
    g_free(launch);
}

static void output_free(gpointer data)
{
    GscOutput *output = data;
    g_free(output->name);
    gsc_array_unref(output->expected);
    gsc_array_unref(output->bounds);
    gsc_array_unref(output->folded);
    g_free(output->formula);
    g_free(output);
}

GscExperiment *gsc_experiment_new(const char *title, const char *source)
{
    GscExperiment *self = g_atomic_rc_box_new0(GscExperiment);
    self->title = g_strdup(title);
    self->source = g_strdup(source);
    self->options = g_strdup("");
    self->buffers = g_ptr_array_new_with_free_func(buffer_free);
    self->launches = g_ptr_array_new_with_free_func(launch_free);
    self->outputs = g_ptr_array_new_with_free_func(output_free);
    self->view = (GscView){.buffer = GSC_NO_BUFFER, .gave_up = GSC_NO_BUFFER};
    return self;
}

static void copy_launch(GscLaunch *copy, const GscLaunch *launch)
{
    GscLaunch fresh = *copy;
    *copy = *launch;
    copy->kernel = fresh.kernel;
    copy->args = fresh.args;
    copy->guessed = g_strdupv(launch->guessed);
    gsc_array_ref(copy->expected_partials);
    g_array_append_vals(copy->args, launch->args->data, launch->args->len);
    for (guint i = 0; i < copy->args->len; i++)
        gsc_array_ref(g_array_index(copy->args, GscArg, i).value);
}

GscExperiment *gsc_experiment_copy(const GscExperiment *self)
{
    GscExperiment *copy = gsc_experiment_new(self->title, self->source);
    copy->file_name = g_strdup(self->file_name);
    g_free(copy->options);
    copy->options = g_strdup(self->options);
    copy->own_options = self->own_options;
    copy->earlier_source = g_strdup(self->earlier_source);
    copy->widened_source = g_strdup(self->widened_source);
    copy->notes = g_strdupv(self->notes);
    copy->include_dir = g_strdup(self->include_dir);
    copy->fallback_options = g_strdup(self->fallback_options);
    copy->fallback_note = g_strdup(self->fallback_note);
    copy->extension = g_strdup(self->extension);
    copy->bundled = self->bundled;
    copy->instrumented = self->instrumented;
    copy->own_lines = self->own_lines;
    copy->view = self->view;
    gsc_array_ref(copy->view.expected);
    for (guint i = 0; i < self->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(self, i);
        gsc_experiment_add_buffer(copy, buffer->name, buffer->type, buffer->length,
                                  gsc_fill_copy(&buffer->fill));
        gsc_experiment_get_buffer(copy, i)->access = buffer->access;
        gsc_experiment_get_buffer(copy, i)->unset = gsc_array_ref(buffer->unset);
    }
    for (guint i = 0; i < self->launches->len; i++) {
        const GscLaunch *launch = gsc_experiment_get_launch(self, i);
        copy_launch(gsc_experiment_add_launch(copy, launch->kernel, 0, 0), launch);
    }
    for (guint i = 0; i < self->outputs->len; i++) {
        GscOutput *output = g_memdup2(gsc_experiment_get_output(self, i), sizeof *output);
        output->name = g_strdup(output->name);
        output->formula = g_strdup(output->formula);
        gsc_array_ref(output->expected);
        gsc_array_ref(output->bounds);
        gsc_array_ref(output->folded);
        g_ptr_array_add(copy->outputs, output);
    }
    return copy;
}

GscExperiment *gsc_experiment_ref(GscExperiment *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void experiment_clear(gpointer data)
{
    GscExperiment *self = data;
    g_free(self->title);
    g_free(self->source);
    g_free(self->file_name);
    g_free(self->options);
    g_free(self->include_dir);
    g_free(self->earlier_source);
    g_free(self->widened_source);
    g_strfreev(self->notes);
    g_free(self->fallback_options);
    g_free(self->fallback_note);
    g_free(self->extension);
    g_ptr_array_unref(self->buffers);
    g_ptr_array_unref(self->launches);
    g_ptr_array_unref(self->outputs);
    gsc_array_unref(self->view.expected);
}

void gsc_experiment_unref(GscExperiment *self)
{
    g_atomic_rc_box_release_full(self, experiment_clear);
}

void gsc_experiment_add_note(GscExperiment *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    guint count = self->notes ? g_strv_length(self->notes) : 0;
    if (count > 0 && g_strv_contains((const char *const *)self->notes, note))
        return;
    self->notes = g_renew(char *, self->notes, count + 2);
    self->notes[count] = g_steal_pointer(&note);
    self->notes[count + 1] = NULL;
}

guint gsc_experiment_add_buffer(GscExperiment *self, const char *name, GscType type, gsize length,
                                GscFill fill)
{
    GscBuffer *buffer = g_new(GscBuffer, 1);
    *buffer = (GscBuffer){g_strdup(name), type, length, fill, GSC_BUFFER_READ_WRITE};
    g_ptr_array_add(self->buffers, buffer);
    return self->buffers->len - 1;
}

GscLaunch *gsc_experiment_add_launch(GscExperiment *self, const char *kernel, gsize items,
                                     gsize local)
{
    GscLaunch *launch = g_new(GscLaunch, 1);
    *launch = (GscLaunch){
        .kernel = g_strdup(kernel),
        .global = {1, 1, 1},
        .local = {1, 1, 1},
        .args = g_array_new(FALSE, TRUE, sizeof(GscArg)),
        .partials = {.buffer = GSC_NO_BUFFER},
    };
    g_array_set_clear_func(launch->args, arg_clear);
    gsc_launch_add_dimension(launch, items, local);
    g_ptr_array_add(self->launches, launch);
    return launch;
}

GscOutput *gsc_experiment_add_output(GscExperiment *self, const char *name, guint buffer,
                                     gsize offset, gsize length)
{
    GscOutput *output = g_new(GscOutput, 1);
    *output = (GscOutput){g_strdup(name), buffer, offset, length};
    g_ptr_array_add(self->outputs, output);
    return output;
}

void gsc_launch_add_dimension(GscLaunch *self, gsize items, gsize local)
{
    g_return_if_fail(self->dims < 3);
    self->global[self->dims] = local ? gsc_divide_up(items, local) * local : items;
    self->local[self->dims] = local;
    self->dims++;
}

static void add_arg(GscLaunch *self, GscArg arg)
{
    g_array_append_val(self->args, arg);
}

void gsc_launch_add_buffer(GscLaunch *self, guint buffer)
{
    add_arg(self, (GscArg){.kind = GSC_ARG_BUFFER, .buffer = buffer});
}

void gsc_launch_add_local(GscLaunch *self, gsize bytes)
{
    add_arg(self, (GscArg){.kind = GSC_ARG_LOCAL, .local_bytes = bytes});
}

void gsc_launch_add_scalar(GscLaunch *self, GscType type, double value)
{
    g_autoptr(GscArray) array = gsc_array_new_from_doubles(type, &value, 1);
    gsc_launch_add_value(self, array);
}

void gsc_launch_add_value(GscLaunch *self, GscArray *value)
{
    add_arg(self, (GscArg){.kind = GSC_ARG_VALUE, .value = gsc_array_ref(value)});
}

void gsc_launch_add_null(GscLaunch *self)
{
    add_arg(self, (GscArg){.kind = GSC_ARG_NULL});
}

guint64 gsc_launch_count_items(const GscLaunch *self)
{
    guint64 items = 1;
    for (guint d = 0; d < self->dims; d++) {
        if (!g_uint64_checked_mul(&items, items, self->global[d]))
            return G_MAXUINT64;
    }
    return items;
}

gboolean gsc_buffer_validate(const GscBuffer *buffer, GError **error)
{
    if (buffer->length == 0)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Buffer “%s” is empty."), buffer->name);
    if (buffer->length > GSC_MAX_BUFFER_BYTES / gsc_type_get_size(buffer->type))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("Buffer “%s” has %zu values; the limit is 2 GiB for a buffer."),
                        buffer->name, buffer->length);
    const GscArray *values = buffer->fill.values;
    if (buffer->fill.kind == GSC_FILL_VALUES &&
        (!values || values->length == 0 || values->type != buffer->type))
        return gsc_fail(error, GSC_ERROR_INPUT, _("Buffer “%s” has no values of type %s."),
                        buffer->name, gsc_type_get_name(buffer->type));
    return TRUE;
}

static gboolean holds(const GscExperiment *self, guint buffer, gsize first, gsize count,
                      gsize stride)
{
    if (buffer >= self->buffers->len || count == 0 || stride == 0)
        return FALSE;
    gsize length = gsc_experiment_get_buffer(self, buffer)->length;
    return first < length && count - 1 <= (length - 1 - first) / stride;
}

GStrv gsc_experiment_resolve_options(const GscExperiment *self, const char *options, GError **error)
{
    return gsc_options_resolve(options, self->source, self->include_dir, self->own_options, error);
}

static gboolean validate_launch(const GscExperiment *self, guint index, GError **error)
{
    const GscLaunch *launch = gsc_experiment_get_launch(self, index);
    guint64 items = gsc_launch_count_items(launch);
    if (items == 0 || items > GSC_MAX_ITEMS)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Launch %u must have from 1 to %zu work-items."),
                        index + 1, (gsize)GSC_MAX_ITEMS);
    for (guint d = 0; d < launch->dims && launch->local[0] != 0; d++) {
        if (launch->local[d] == 0 || (launch->global[d] % launch->local[d] != 0 &&
                                      !gsc_options_allow_smaller_group(self->options)))
            return gsc_fail(
                error, GSC_ERROR_INPUT,
                _("Launch %u: the global size %zu is not a multiple of the group size %zu."),
                index + 1, launch->global[d], launch->local[d]);
    }
    gboolean found = launch->partials.buffer == GSC_NO_BUFFER ||
                     holds(self, (guint)launch->partials.buffer, 0, launch->partials.count,
                           launch->partials.stride);
    for (guint i = 0; i < launch->args->len; i++) {
        const GscArg *arg = &g_array_index(launch->args, GscArg, i);
        found &= arg->kind != GSC_ARG_BUFFER || arg->buffer < self->buffers->len;
    }
    return found || gsc_fail(error, GSC_ERROR_INPUT,
                             _("Launch %u uses a buffer that is missing or too short."), index + 1);
}

static gboolean validate_output(const GscExperiment *self, const GscOutput *output, GError **error)
{
    if (!holds(self, output->buffer, output->offset, output->length, 1))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("Output “%s” reaches past the end of its buffer."), output->name);
    if (output->expected && output->expected->length != output->length)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("Output “%s” has length %zu, but its expected result has length %zu."),
                        output->name, output->length, output->expected->length);
    return TRUE;
}

gboolean gsc_experiment_validate(const GscExperiment *self, GError **error)
{
    if (strlen(self->source) > GSC_MAX_SOURCE_BYTES)
        return gsc_fail(error, GSC_ERROR_INPUT, _("The source is longer than the limit of 1 MiB."));
    if (self->buffers->len > GSC_MAX_BUFFERS)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are %u buffers; the limit is %u."),
                        self->buffers->len, GSC_MAX_BUFFERS);
    if (self->launches->len == 0 || self->launches->len > GSC_MAX_LAUNCHES)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("There are %u launches; there must be from 1 to %u."),
                        self->launches->len, GSC_MAX_LAUNCHES);
    g_auto(GStrv) options = gsc_options_parse(self->options, error);
    gboolean valid = options != NULL;
    for (guint i = 0; valid && i < self->buffers->len; i++)
        valid = gsc_buffer_validate(gsc_experiment_get_buffer(self, i), error);
    for (guint i = 0; valid && i < self->launches->len; i++)
        valid = validate_launch(self, i, error);
    for (guint i = 0; valid && i < self->outputs->len; i++)
        valid = validate_output(self, gsc_experiment_get_output(self, i), error);
    return valid;
}
