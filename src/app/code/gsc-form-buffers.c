/* The form's buffers: how long each is and how it starts out. */
#include "app/code/gsc-form-private.h"

#include "app/widgets/gsc-widgets.h"
#include "base/gsc-numbers.h"

#include <glib/gi18n.h>

#define MOST_TYPED_DEFAULTS 16

typedef enum {
    CONTENTS_CONSTANT,
    CONTENTS_RAMP,
    CONTENTS_RANDOM,
    CONTENTS_TYPED,
    CONTENTS_FILE,
    CONTENTS_UNSET,
} Contents;

static Contents get_contents(const GscDraftBuffer *buffer)
{
    switch (buffer->fill.kind) {
    case GSC_FILL_RAMP:
        return CONTENTS_RAMP;
    case GSC_FILL_RANDOM:
        return CONTENTS_RANDOM;
    case GSC_FILL_UNSET:
        return CONTENTS_UNSET;
    default:
        return buffer->origin                                           ? CONTENTS_FILE
               : buffer->fill.values && buffer->fill.values->length > 1 ? CONTENTS_TYPED
                                                                        : CONTENTS_CONSTANT;
    }
}

static void on_loaded(GObject *source, GAsyncResult *result, gpointer data)
{
    GscForm *self = GSC_FORM(source);
    g_autoptr(GError) error = NULL;
    gboolean loaded = g_task_propagate_boolean(G_TASK(result), &error);
    const GscDraftBuffer *wanted = g_task_get_task_data(G_TASK(result));
    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    int index = gsc_draft_find_buffer(gsc_form_get_draft(self), wanted->name);
    if (!loaded) {
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot Open"), error->message);
    } else if (index != GSC_NO_BUFFER) {
        GscDraftBuffer *buffer = gsc_draft_get_buffer(gsc_form_get_draft(self), index);
        g_autoptr(GscArray) converted = gsc_array_convert(wanted->fill.values, buffer->type);
        gsc_draft_buffer_set_fill(buffer, gsc_fill_values(converted));
        buffer->length = wanted->length;
        buffer->origin = g_strdup(wanted->origin);
        gsc_form_reshape(self, GSC_SECTION_BUFFERS);
    }
}

static void load(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GscDraftBuffer *wanted = data;
    g_autofree char *path = g_steal_pointer(&wanted->origin);
    GError *error = NULL;
    if (gsc_draft_buffer_load(wanted, path, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void wanted_free(gpointer data)
{
    GscDraftBuffer *wanted = data;
    g_free(wanted->name);
    g_free(wanted->origin);
    gsc_fill_clear(&wanted->fill);
    g_free(wanted);
}

void gsc_form_load_buffer(GscForm *self, guint index, const char *path)
{
    const GscDraftBuffer *buffer = gsc_draft_get_buffer(gsc_form_get_draft(self), index);
    GscDraftBuffer *wanted = g_new(GscDraftBuffer, 1);
    *wanted = (GscDraftBuffer){g_strdup(buffer->name), buffer->type, .origin = g_strdup(path)};
    g_autoptr(GTask) task = g_task_new(self, NULL, on_loaded, NULL);
    g_task_set_task_data(task, wanted, wanted_free);
    g_task_run_in_thread(task, load);
}

static void on_file_chosen(GtkWidget *widget, const char *path)
{
    GscForm *self = GSC_FORM(widget);
    if (self->loading < gsc_form_get_draft(self)->buffers->len)
        gsc_form_load_buffer(self, self->loading, path);
}

static void ask_for_file(GscForm *self, gpointer buffer, guint choice)
{
    g_ptr_array_find(gsc_form_get_draft(self)->buffers, buffer, &self->loading);
    gsc_widget_ask_for_file(GTK_WIDGET(self), _("Open a File of Numbers"), NULL, NULL,
                            on_file_chosen);
}

static GscFill new_fill(const GscDraftBuffer *buffer, Contents contents)
{
    if (contents == CONTENTS_TYPED) {
        g_autoptr(GscArray) values = gsc_fill_to_array(&buffer->fill, buffer->type,
                                                       MIN(buffer->length, MOST_TYPED_DEFAULTS));
        return gsc_fill_values(values);
    }
    return contents == CONTENTS_CONSTANT ? gsc_fill_constant(buffer->type, 0)
           : contents == CONTENTS_RAMP   ? gsc_fill_ramp(1, 1)
           : contents == CONTENTS_RANDOM
               ? gsc_fill_random(0, gsc_type_is_float(buffer->type) ? 1 : 9, 1)
               : gsc_fill_unset();
}

static void choose_contents(GscForm *self, gpointer buffer, guint choice)
{
    if (choice == CONTENTS_FILE) {
        ask_for_file(self, buffer, 0);
        gsc_form_refill(self, GSC_SECTION_BUFFERS);
    } else {
        gsc_draft_buffer_set_fill(buffer, new_fill(buffer, choice));
        gsc_form_reshape(self, GSC_SECTION_BUFFERS);
    }
}

static gboolean set_length(GscForm *self, gpointer buffer, const char *text, GError **error)
{
    return gsc_form_parse_size(text, &((GscDraftBuffer *)buffer)->length, error);
}

static gboolean set_values(GscForm *self, gpointer target, const char *text, GError **error)
{
    GscDraftBuffer *buffer = target;
    g_autoptr(GscArray) values = gsc_numbers_parse(text, buffer->type, error);
    if (values)
        gsc_draft_buffer_set_fill(buffer, gsc_fill_values(values));
    return values != NULL;
}

static gboolean set_double(GscForm *self, gpointer value, const char *text, GError **error)
{
    return gsc_form_parse_double(text, value, error);
}

static gboolean set_seed(GscForm *self, gpointer seed, const char *text, GError **error)
{
    g_autoptr(GscArray) parsed = gsc_array_new(GSC_TYPE_ULONG, 1);
    if (!gsc_number_parse(text, parsed, 0, error))
        return FALSE;
    *(guint64 *)seed = gsc_array_get_bits(parsed, 0);
    return TRUE;
}

static void remove_buffer(GscForm *self, gpointer index, guint choice)
{
    gsc_draft_remove_buffer(gsc_form_get_draft(self), GPOINTER_TO_UINT(index));
    gsc_form_reshape(self, GSC_SECTION_ARGUMENTS);
}

/* What a screen reader and a complaint call a field: "in · Length". */
static char *name_field(const GscDraftBuffer *buffer, const char *label)
{
    return g_strconcat(buffer->name, " · ", label, NULL);
}

static void append_number(GscForm *self, GtkWidget *row, GscDraftBuffer *buffer, const char *label,
                          const char *text, GscTextFunc set, gpointer target)
{
    g_autofree char *name = name_field(buffer, label);
    gtk_box_append(GTK_BOX(row), gsc_form_new_label(label, "dim-label"));
    gtk_box_append(GTK_BOX(row), gsc_form_new_entry(self, name, text, set, target));
}

static void append_double(GscForm *self, GtkWidget *row, GscDraftBuffer *buffer, const char *label,
                          double *value)
{
    append_number(self, row, buffer, label, gsc_number_format(GSC_TYPE_DOUBLE, *value).text,
                  set_double, value);
}

/* The fields that its kind of contents has, or NULL. */
static GtkWidget *new_details(GscForm *self, GscDraftBuffer *buffer)
{
    Contents contents = get_contents(buffer);
    if (contents == CONTENTS_UNSET)
        return NULL;
    g_autofree char *name = name_field(buffer, _("Values"));
    if (contents == CONTENTS_CONSTANT || contents == CONTENTS_TYPED) {
        GtkWidget *entry = gsc_form_new_values(self, name, buffer->fill.values, set_values, buffer);
        gtk_widget_set_tooltip_text(entry, _("Repeated to the end of the buffer"));
        return entry;
    }
    if (contents == CONTENTS_FILE)
        return gsc_form_new_row(gsc_form_new_button(self, _("Open a File of Numbers"),
                                                    "document-open-symbolic", ask_for_file, buffer),
                                gsc_form_new_label(buffer->origin, NULL), NULL);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    if (contents == CONTENTS_RAMP) {
        append_double(self, row, buffer, C_("ramp", "Start"), &buffer->fill.start);
        append_double(self, row, buffer, C_("ramp", "Step"), &buffer->fill.step);
    } else {
        g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, buffer->fill.seed);
        append_double(self, row, buffer, _("Lowest"), &buffer->fill.low);
        append_double(self, row, buffer, _("Highest"), &buffer->fill.high);
        append_number(self, row, buffer, _("Seed"), seed, set_seed, &buffer->fill.seed);
    }
    return row;
}

static void attach_buffer(GscForm *self, GtkGrid *grid, guint index)
{
    GscDraftBuffer *buffer = gsc_draft_get_buffer(gsc_form_get_draft(self), index);
    const char *kinds[] = {_("Constant"),     _("Ramp"),  _("Random"), _("Typed values"),
                           _("From a file…"), _("Unset"), NULL};
    g_autofree char *length = g_strdup_printf("%zu", buffer->length);
    g_autofree char *name = name_field(buffer, _("Contents"));
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    append_number(self, row, buffer, _("Length"), length, set_length, buffer);
    gtk_box_append(GTK_BOX(row),
                   gsc_form_new_choice(self, name, gtk_string_list_new(kinds), get_contents(buffer),
                                       choose_contents, buffer));
    if (!gsc_draft_passes_buffer(gsc_form_get_draft(self), index, FALSE))
        gtk_box_append(GTK_BOX(row), gsc_form_new_button(self, _("Remove this unused buffer"),
                                                         "list-remove-symbolic", remove_buffer,
                                                         GUINT_TO_POINTER(index)));
    int top = 1 + 2 * (int)index;
    gtk_grid_attach(grid, gsc_form_new_typed_label(buffer->name, gsc_type_get_name(buffer->type)),
                    0, top, 1, 1);
    gtk_grid_attach(grid, row, 1, top, 1, 1);
    GtkWidget *details = new_details(self, buffer);
    if (details) {
        gtk_widget_set_margin_bottom(details, 4);
        gtk_grid_attach(grid, details, 1, top + 1, 1, 1);
    }
}

void gsc_form_fill_buffers(GscForm *self, GtkGrid *grid)
{
    guint count = gsc_form_get_draft(self)->buffers->len;
    if (count > 0)
        gtk_grid_attach(grid, gsc_form_new_label(_("Buffers"), "heading"), 0, 0, 2, 1);
    for (guint i = 0; i < count; i++)
        attach_buffer(self, grid, i);
}
