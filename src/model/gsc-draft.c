#include "model/gsc-draft.h"

#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "model/gsc-draft-private.h"

static void buffer_free(gpointer data)
{
    GscDraftBuffer *buffer = data;
    g_free(buffer->name);
    g_free(buffer->origin);
    gsc_fill_clear(&buffer->fill);
    g_free(buffer);
}

static void arg_free(gpointer data)
{
    GscDraftArg *arg = data;
    g_free(arg->name);
    g_free(arg->type_name);
    gsc_array_unref(arg->value);
    g_free(arg);
}

static void launch_free(gpointer data)
{
    GscDraftLaunch *launch = data;
    g_free(launch->kernel);
    g_ptr_array_unref(launch->args);
    g_free(launch);
}

static void output_free(gpointer data)
{
    GscDraftOutput *output = data;
    g_free(output->name);
    gsc_array_unref(output->values);
    g_free(output);
}

GscDraft *gsc_draft_new(const char *title, const char *source)
{
    GscDraft *self = g_new(GscDraft, 1);
    *self = (GscDraft){
        .title = g_strdup(title ? title : ""),
        .source = gsc_text_clean(source ? source : ""),
        .options = g_strdup(""),
        .buffers = g_ptr_array_new_with_free_func(buffer_free),
        .launches = g_ptr_array_new_with_free_func(launch_free),
        .outputs = g_ptr_array_new_with_free_func(output_free),
        .view = {.buffer = GSC_NO_BUFFER, .gave_up = GSC_NO_BUFFER},
    };
    return self;
}

void gsc_draft_free(GscDraft *self)
{
    g_free(self->title);
    g_free(self->source);
    g_free(self->options);
    g_free(self->include_dir);
    g_free(self->fallback_options);
    g_free(self->fallback_note);
    g_free(self->extension);
    g_ptr_array_unref(self->buffers);
    g_ptr_array_unref(self->launches);
    g_ptr_array_unref(self->outputs);
    gsc_array_unref(self->view.expected);
    g_free(self);
}

int gsc_draft_find_buffer(const GscDraft *self, const char *name)
{
    for (guint i = 0; i < self->buffers->len; i++) {
        if (g_strcmp0(gsc_draft_get_buffer(self, i)->name, name) == 0)
            return (int)i;
    }
    return GSC_NO_BUFFER;
}

guint gsc_draft_add_buffer(GscDraft *self, const char *name, GscType type, gsize length,
                           GscFill fill)
{
    GscDraftBuffer *buffer = g_new(GscDraftBuffer, 1);
    *buffer = (GscDraftBuffer){g_strdup(name), type, length, fill};
    for (guint number = 2; gsc_draft_find_buffer(self, buffer->name) != GSC_NO_BUFFER; number++) {
        g_free(buffer->name);
        buffer->name = g_strdup_printf("%s_%u", name, number);
    }
    g_ptr_array_add(self->buffers, buffer);
    return self->buffers->len - 1;
}

static int renumber(int buffer, guint removed)
{
    return buffer == (int)removed ? GSC_NO_BUFFER : buffer - (buffer > (int)removed);
}

void gsc_draft_remove_buffer(GscDraft *self, guint index)
{
    g_ptr_array_remove_index(self->buffers, index);
    for (guint i = 0; i < self->launches->len; i++) {
        GscDraftLaunch *launch = gsc_draft_get_launch(self, i);
        launch->partials.buffer = renumber(launch->partials.buffer, index);
        for (guint a = 0; a < launch->args->len; a++) {
            GscDraftArg *arg = gsc_draft_launch_get_arg(launch, a);
            if (arg->kind == GSC_ARG_BUFFER && arg->buffer == index)
                arg->kind = GSC_ARG_NULL;
            arg->buffer -= arg->buffer > index;
        }
    }
    for (guint i = self->outputs->len; i-- > 0;) {
        GscDraftOutput *output = gsc_draft_get_output(self, i);
        if (output->expect >= GSC_EXPECT_SUM && output->input == index)
            output->expect = GSC_EXPECT_NOTHING;
        output->input -= output->input > index;
        if (output->buffer == index)
            g_ptr_array_remove_index(self->outputs, i);
        else
            output->buffer -= output->buffer > index;
    }
    self->view.buffer = renumber(self->view.buffer, index);
    self->view.gave_up = renumber(self->view.gave_up, index);
}

gboolean gsc_draft_passes_buffer(const GscDraft *self, guint index, gboolean to_write)
{
    if (to_write && gsc_draft_get_buffer(self, index)->access == GSC_BUFFER_READ_ONLY)
        return FALSE;
    for (guint i = 0; i < self->launches->len; i++) {
        const GscDraftLaunch *launch = gsc_draft_get_launch(self, i);
        for (guint a = 0; a < launch->args->len; a++) {
            const GscDraftArg *arg = gsc_draft_launch_get_arg(launch, a);
            if (arg->kind == GSC_ARG_BUFFER && arg->buffer == index && !(to_write && arg->is_const))
                return TRUE;
        }
    }
    return FALSE;
}

GscDraftLaunch *gsc_draft_add_launch(GscDraft *self, const char *kernel)
{
    GscDraftLaunch *launch = g_new(GscDraftLaunch, 1);
    *launch = (GscDraftLaunch){
        .kernel = g_strdup(kernel),
        .dims = 1,
        .global = {1, 1, 1},
        .local = {1, 1, 1},
        .args = g_ptr_array_new_with_free_func(arg_free),
        .repeat = {FALSE, GSC_NO_ARG, GSC_NO_ARG, GSC_NO_ARG},
        .partials = {.buffer = GSC_NO_BUFFER},
    };
    g_ptr_array_add(self->launches, launch);
    return launch;
}

GscDraftArg *gsc_draft_launch_add_arg(GscDraftLaunch *self, const char *name, GscArgKind kind)
{
    GscDraftArg *arg = g_new(GscDraftArg, 1);
    *arg = (GscDraftArg){.name = g_strdup(name), .kind = kind};
    g_ptr_array_add(self->args, arg);
    return arg;
}

GscDraftOutput *gsc_draft_add_output(GscDraft *self, guint buffer)
{
    GscDraftOutput *output = g_new(GscDraftOutput, 1);
    *output = (GscDraftOutput){g_strdup(gsc_draft_get_buffer(self, buffer)->name), buffer};
    g_ptr_array_add(self->outputs, output);
    return output;
}

void gsc_draft_buffer_set_fill(GscDraftBuffer *self, GscFill fill)
{
    gsc_fill_clear(&self->fill);
    g_clear_pointer(&self->origin, g_free);
    self->fill = fill;
}

void gsc_draft_buffer_set_type(GscDraftBuffer *self, GscType type)
{
    g_autoptr(GscArray) old = self->fill.values;
    self->type = type;
    self->fill.values = old ? gsc_array_convert(old, type) : NULL;
}

gboolean gsc_draft_buffer_load(GscDraftBuffer *self, const char *path, GError **error)
{
    g_autoptr(GscArray) values = gsc_numbers_load(path, self->type, NULL, error);
    if (!values)
        return FALSE;
    gsc_draft_buffer_set_fill(self, gsc_fill_values(values));
    self->length = values->length;
    self->origin = g_filename_display_basename(path);
    return TRUE;
}

static void adopt_launch(GscDraft *self, const GscLaunch *from)
{
    GscDraftLaunch *launch = gsc_draft_add_launch(self, from->kernel);
    launch->dims = from->dims;
    launch->partials = from->partials;
    memcpy(launch->global, from->global, sizeof launch->global);
    memcpy(launch->local, from->local, sizeof launch->local);
    for (guint i = 0; i < from->args->len; i++) {
        const GscArg *given = &g_array_index(from->args, GscArg, i);
        GscDraftArg *arg = gsc_draft_launch_add_arg(launch, NULL, given->kind);
        arg->buffer = given->buffer;
        arg->local_bytes = given->local_bytes;
        arg->value = gsc_array_ref(given->value);
    }
}

static void adopt_output(GscDraft *self, const GscOutput *from)
{
    GscDraftOutput *output = g_new(GscDraftOutput, 1);
    *output = (GscDraftOutput){
        .name = g_strdup(from->name),
        .buffer = from->buffer,
        .offset = from->offset,
        .length = from->length,
        .expect = from->expected ? GSC_EXPECT_VALUES : GSC_EXPECT_NOTHING,
        .values = gsc_array_ref(from->expected),
        .has_tolerance = from->expected != NULL,
        .absolute = from->absolute,
        .relative = from->relative,
    };
    g_ptr_array_add(self->outputs, output);
}

GscDraft *gsc_draft_new_from_experiment(const GscExperiment *experiment)
{
    GscDraft *self = gsc_draft_new(experiment->title, experiment->source);
    GSC_COPY_SETTINGS(self, experiment);
    for (guint i = 0; i < experiment->buffers->len; i++) {
        const GscBuffer *from = gsc_experiment_get_buffer(experiment, i);
        gsc_draft_add_buffer(self, from->name, from->type, from->length,
                             gsc_fill_copy(&from->fill));
        gsc_draft_get_buffer(self, i)->access = from->access;
    }
    for (guint i = 0; i < experiment->launches->len; i++)
        adopt_launch(self, gsc_experiment_get_launch(experiment, i));
    for (guint i = 0; i < experiment->outputs->len; i++)
        adopt_output(self, gsc_experiment_get_output(experiment, i));
    return self;
}

static gpointer copy_buffer(gconstpointer from, gpointer unused)
{
    GscDraftBuffer *buffer = g_memdup2(from, sizeof *buffer);
    buffer->name = g_strdup(buffer->name);
    buffer->origin = g_strdup(buffer->origin);
    gsc_array_ref(buffer->fill.values);
    return buffer;
}

static gpointer copy_arg(gconstpointer from, gpointer unused)
{
    GscDraftArg *arg = g_memdup2(from, sizeof *arg);
    arg->name = g_strdup(arg->name);
    arg->type_name = g_strdup(arg->type_name);
    gsc_array_ref(arg->value);
    return arg;
}

static gpointer copy_launch(gconstpointer from, gpointer unused)
{
    GscDraftLaunch *launch = g_memdup2(from, sizeof *launch);
    launch->kernel = g_strdup(launch->kernel);
    launch->args = g_ptr_array_copy(launch->args, copy_arg, NULL);
    return launch;
}

static gpointer copy_output(gconstpointer from, gpointer unused)
{
    GscDraftOutput *output = g_memdup2(from, sizeof *output);
    output->name = g_strdup(output->name);
    gsc_array_ref(output->values);
    return output;
}

GscDraft *gsc_draft_copy(const GscDraft *self)
{
    GscDraft *copy = gsc_draft_new(self->title, self->source);
    GSC_COPY_SETTINGS(copy, self);
    g_ptr_array_extend(copy->buffers, self->buffers, copy_buffer, NULL);
    g_ptr_array_extend(copy->launches, self->launches, copy_launch, NULL);
    g_ptr_array_extend(copy->outputs, self->outputs, copy_output, NULL);
    return copy;
}
