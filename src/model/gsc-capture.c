#include "model/gsc-capture.h"

#include <glib/gi18n.h>

static void queue_clear(gpointer data)
{
    g_free(((GscCaptureQueue *)data)->device);
}

static void buffer_clear(gpointer data)
{
    g_free(((GscCaptureBuffer *)data)->name);
}

static void binding_clear(gpointer data)
{
    g_clear_pointer(&((GscBinding *)data)->set, g_array_unref);
}

static void failure_clear(gpointer data)
{
    g_free(((GscFailedCall *)data)->function);
}

static void unit_free(gpointer data)
{
    GscCaptureUnit *unit = data;
    g_free(unit->source);
    g_free(unit->options);
    g_hash_table_unref(unit->headers);
    g_free(unit);
}

static void kernel_free(gpointer data)
{
    GscCaptureKernel *kernel = data;
    g_free(kernel->name);
    g_ptr_array_unref(kernel->units);
    g_free(kernel);
}

static void launch_free(gpointer data)
{
    g_array_unref(((GscCaptureLaunch *)data)->arguments);
    g_free(data);
}

static GArray *new_list(gsize element_size, GDestroyNotify clear)
{
    GArray *list = g_array_new(FALSE, TRUE, (guint)element_size);
    g_array_set_clear_func(list, clear);
    return list;
}

GscCapture *gsc_capture_new(GBytes *file)
{
    GscCapture *self = g_atomic_rc_box_new0(GscCapture);
    self->file = g_bytes_ref(file);
    self->queues = new_list(sizeof(GscCaptureQueue), queue_clear);
    self->buffers = new_list(sizeof(GscCaptureBuffer), buffer_clear);
    self->commands = new_list(sizeof(GscCaptureCommand), NULL);
    self->waits = new_list(sizeof(guint), NULL);
    self->bindings = new_list(sizeof(GscBinding), binding_clear);
    self->steps = new_list(sizeof(GscHostStep), NULL);
    self->failures = new_list(sizeof(GscFailedCall), failure_clear);
    self->units = g_ptr_array_new_with_free_func(unit_free);
    self->kernels = g_ptr_array_new_with_free_func(kernel_free);
    self->launches = g_ptr_array_new_with_free_func(launch_free);
    self->places = g_ptr_array_new_with_free_func(g_free);
    return self;
}

GscCapture *gsc_capture_ref(GscCapture *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void capture_clear(gpointer data)
{
    GscCapture *self = data;
    GArray *lists[] = {self->queues,   self->buffers, self->commands, self->waits,
                       self->bindings, self->steps,   self->failures};
    GPtrArray *owners[] = {self->units, self->kernels, self->launches, self->places};
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_unref(lists[i]);
    for (guint i = 0; i < G_N_ELEMENTS(owners); i++)
        g_ptr_array_unref(owners[i]);
    g_free(self->command_line);
    g_bytes_unref(self->file);
}

void gsc_capture_unref(GscCapture *self)
{
    g_atomic_rc_box_release_full(self, capture_clear);
}

gboolean gsc_capture_has_contents(const GscCapture *self, guint command)
{
    const GscCaptureCommand *launch = gsc_capture_get_command(self, command);
    for (guint i = 0; i < launch->n_bindings; i++) {
        if (!gsc_capture_get_binding(self, launch, i)->contents)
            return FALSE;
    }
    return launch->launch != NULL;
}

char *gsc_capture_name_buffer(const GscCapture *self, guint buffer)
{
    const char *name = gsc_capture_get_buffer(self, buffer)->name;
    return name ? g_strdup(name) : g_strdup_printf(_("buffer %u"), buffer + 1);
}

char *gsc_capture_name_command(const GscCapture *self, guint command)
{
    const GscCaptureCommand *named = gsc_capture_get_command(self, command);
    if (named->launch)
        /* Translators: a launch's number and its kernel's name. */
        return g_strdup_printf(_("launch %u (%s)"), named->number + 1, named->launch->kernel->name);
    guint64 buffer = named->to.buffer != GSC_NONE ? named->to.buffer : named->from.buffer;
    g_autofree char *name =
        buffer != GSC_NONE ? gsc_capture_name_buffer(self, (guint)buffer) : NULL;
    switch (name || named->kind >= GSC_COMMAND_MARKER ? named->kind : GSC_COMMAND_OTHER) {
    case GSC_COMMAND_READ:
        /* Translators: in this and the next five, %s is a buffer. */
        return g_strdup_printf(_("read of %s"), name);
    case GSC_COMMAND_WRITE:
        return g_strdup_printf(_("write to %s"), name);
    case GSC_COMMAND_COPY:
        return g_strdup_printf(_("copy to %s"), name);
    case GSC_COMMAND_FILL:
        return g_strdup_printf(_("fill of %s"), name);
    case GSC_COMMAND_MAP:
        return g_strdup_printf(_("map of %s"), name);
    case GSC_COMMAND_UNMAP:
        return g_strdup_printf(_("unmap of %s"), name);
    case GSC_COMMAND_MARKER:
        return g_strdup(C_("command", "marker"));
    case GSC_COMMAND_BARRIER:
        return g_strdup(C_("command", "barrier"));
    default:
        return g_strdup(_("other command"));
    }
}
