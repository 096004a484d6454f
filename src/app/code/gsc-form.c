#include "app/code/gsc-form-private.h"

#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-widgets.h"
#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "model/gsc-options.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_SHOWN_VALUES 256

G_DEFINE_FINAL_TYPE(GscForm, gsc_form, ADW_TYPE_BIN)

typedef struct {
    GscForm *form;
    GscTextFunc set_text;
    GscChoiceFunc choose;
    gpointer target;
    char *complaint;
} Field;

static Field *get_field(gpointer widget)
{
    return g_object_get_data(widget, "field");
}

static void field_free(gpointer data)
{
    g_free(((Field *)data)->complaint);
    g_free(data);
}

static GtkWidget *add_field(GtkWidget *widget, const char *label, Field field, const char *signal,
                            GCallback handler)
{
    g_object_set_data_full(G_OBJECT(widget), "field", g_memdup2(&field, sizeof field), field_free);
    g_object_set(widget, "name", label, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                   -1);
    g_signal_connect(widget, signal, handler, NULL);
    g_ptr_array_add(field.form->fields, widget);
    return widget;
}

GtkWidget *gsc_form_get_refused_field(GscForm *self)
{
    for (guint i = 0; i < self->fields->len; i++) {
        if (get_field(self->fields->pdata[i])->complaint)
            return self->fields->pdata[i];
    }
    return NULL;
}

static void show_complaint(GscForm *self)
{
    GtkWidget *refused = gsc_form_get_refused_field(self);
    gsc_label_set_or_hide(self->complaint, refused ? get_field(refused)->complaint : NULL);
}

static void on_typed(GtkWidget *entry)
{
    Field *field = get_field(entry);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
    g_clear_pointer(&field->complaint, g_free);
    if (!field->set_text(field->form, field->target, text, &error))
        field->complaint = g_strdup_printf("%s: %s", gtk_widget_get_name(entry), error->message);
    else if (field->target)
        gsc_document_touch(field->form->document);
    gsc_widget_set_class(entry, "error", error != NULL);
    show_complaint(field->form);
}

GtkWidget *gsc_form_new_entry(GscForm *self, const char *label, const char *text, GscTextFunc set,
                              gpointer target)
{
    return add_field(g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", 3, "max-width-chars",
                                  3, "hexpand", TRUE, NULL),
                     label, (Field){self, set, NULL, target}, "changed", G_CALLBACK(on_typed));
}

GtkWidget *gsc_form_new_values(GscForm *self, const char *label, const GscArray *values,
                               GscTextFunc set, gpointer target)
{
    gsize count = values ? values->length : 0;
    gboolean shown = count > 0 && count <= MOST_SHOWN_VALUES;
    g_autofree char *spaced = shown ? gsc_numbers_format(values, 0, count) : NULL;
    g_autoptr(GString) text = g_string_new(spaced);
    g_string_replace(text, " ", ", ", 0);
    g_autofree char *summary = g_strdup_printf(ngettext("%zu value", "%zu values", count), count);
    GtkWidget *entry = gsc_form_new_entry(self, label, text->str, set, target);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry),
                                   count > MOST_SHOWN_VALUES ? summary : "1, 2, 3");
    return entry;
}

static void on_chosen(GtkWidget *widget)
{
    const Field *field = get_field(widget);
    guint choice = GTK_IS_DROP_DOWN(widget) ? gtk_drop_down_get_selected(GTK_DROP_DOWN(widget))
                   : GTK_IS_CHECK_BUTTON(widget)
                       ? (guint)gtk_check_button_get_active(GTK_CHECK_BUTTON(widget))
                       : 0;
    if (choice != GTK_INVALID_LIST_POSITION)
        field->choose(field->form, field->target, choice);
}

GtkWidget *gsc_form_new_choice(GscForm *self, const char *label, GtkStringList *choices,
                               guint chosen, GscChoiceFunc set, gpointer target)
{
    GtkWidget *widget = gtk_drop_down_new(G_LIST_MODEL(choices), NULL);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(widget), chosen);
    return add_field(widget, label, (Field){self, NULL, set, target}, "notify::selected",
                     G_CALLBACK(on_chosen));
}

GtkWidget *gsc_form_new_check(GscForm *self, const char *label, gboolean active, GscChoiceFunc set,
                              gpointer target)
{
    return add_field(g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "active", active, NULL),
                     label, (Field){self, NULL, set, target}, "toggled", G_CALLBACK(on_chosen));
}

GtkWidget *gsc_form_new_button(GscForm *self, const char *label, const char *icon,
                               GscChoiceFunc click, gpointer target)
{
    GtkWidget *button = icon ? g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text",
                                            label, "has-frame", FALSE, NULL)
                             : gtk_button_new_with_label(label);
    return add_field(button, label, (Field){self, NULL, click, target}, "clicked",
                     G_CALLBACK(on_chosen));
}

GtkWidget *gsc_form_new_label(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                    PANGO_ELLIPSIZE_END, NULL);
    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *gsc_form_new_typed_label(const char *name, const char *type)
{
    GtkWidget *label = gsc_form_new_label(NULL, NULL);
    g_autofree char *markup = g_markup_printf_escaped(
        "<tt><b>%s</b></tt> <span size='small' alpha='65%%'>%s</span>", name, type);
    gtk_label_set_markup(GTK_LABEL(label), markup);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 22);
    return label;
}

GtkWidget *gsc_form_new_row(GtkWidget *first, ...)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    va_list args;
    va_start(args, first);
    for (GtkWidget *child = first; child; child = va_arg(args, GtkWidget *))
        gtk_box_append(GTK_BOX(box), child);
    va_end(args);
    return box;
}

GtkStringList *gsc_form_list_buffers(GscForm *self)
{
    GtkStringList *names = gtk_string_list_new(NULL);
    for (guint i = 0; i < gsc_form_get_draft(self)->buffers->len; i++)
        gtk_string_list_append(names, gsc_draft_get_buffer(gsc_form_get_draft(self), i)->name);
    return names;
}

gboolean gsc_form_parse_size(const char *text, gsize *size, GError **error)
{
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 1, G_MAXSSIZE, &value, NULL))
        return gsc_fail(error, GSC_ERROR_INPUT, _("This takes a whole number from 1 up."));
    *size = value;
    return TRUE;
}

gboolean gsc_form_parse_double(const char *text, double *value, GError **error)
{
    g_autoptr(GscArray) parsed = gsc_array_new(GSC_TYPE_DOUBLE, 1);
    if (!gsc_number_parse(text, parsed, 0, error))
        return FALSE;
    if (!isfinite(gsc_array_get(parsed, 0)))
        return gsc_fail(error, GSC_ERROR_INPUT, _("“%s” is not a number."), text);
    *value = gsc_array_get(parsed, 0);
    return TRUE;
}

static gboolean set_options(GscForm *self, gpointer target, const char *text, GError **error)
{
    g_auto(GStrv) words = gsc_options_split(text, error);
    if (!words)
        return FALSE;
    gsc_document_set_options(self->document, text);
    return TRUE;
}

static void fill_options(GscForm *self, GtkGrid *grid)
{
    GtkWidget *entry = gsc_form_new_entry(self, _("Build options"),
                                          gsc_form_get_draft(self)->options, set_options, NULL);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), "-D SIZE=16 -cl-std=CL2.0");
    gtk_grid_attach(grid, gsc_form_new_label(_("Build options"), "heading"), 0, 0, 1, 1);
    gtk_grid_attach(grid, entry, 1, 0, 1, 1);
}

static void fill_section(GscForm *self, GscSection section)
{
    static void (*const fillers[])(GscForm *, GtkGrid *) = {
        gsc_form_fill_range, gsc_form_fill_arguments, gsc_form_fill_buffers, gsc_form_fill_outputs,
        fill_options};
    GtkWidget *grid = GTK_WIDGET(self->grids[section]);
    for (guint i = self->fields->len; i-- > 0;) {
        if (!gtk_widget_is_ancestor(self->fields->pdata[i], grid))
            continue;
        GtkWidget *field = g_ptr_array_remove_index(self->fields, i);
        g_signal_handlers_disconnect_by_func(field, on_chosen, NULL);
        g_signal_handlers_disconnect_by_func(field, on_typed, NULL);
    }
    for (GtkWidget *child; (child = gtk_widget_get_first_child(grid));)
        gtk_grid_remove(self->grids[section], child);
    fillers[section](self, self->grids[section]);
    gtk_widget_set_visible(grid, gtk_widget_get_first_child(grid) != NULL);
}

/* The name of the field that has the focus and is about to go, or NULL. */
static char *give_up_focus(GscForm *self)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    while (focus && !get_field(focus))
        focus = gtk_widget_get_parent(focus);
    for (GscSection section = 0; focus && section < GSC_N_SECTIONS; section++) {
        if ((self->stale & 1u << section) &&
            gtk_widget_is_ancestor(focus, GTK_WIDGET(self->grids[section]))) {
            gtk_root_set_focus(root, NULL);
            return g_strdup(gtk_widget_get_name(focus));
        }
    }
    return NULL;
}

static gboolean fill_stale(gpointer data)
{
    GscForm *self = data;
    g_autofree char *focused = give_up_focus(self);
    guint n_launches = gsc_form_get_draft(self)->launches->len;
    self->launch = MIN(self->launch, MAX(n_launches, 1) - 1);
    for (GscSection section = 0; section < GSC_N_SECTIONS; section++) {
        if (self->stale & 1u << section)
            fill_section(self, section);
    }
    self->stale = self->idle = 0;
    for (guint i = 0; focused && i < self->fields->len; i++) {
        if (g_str_equal(gtk_widget_get_name(self->fields->pdata[i]), focused) &&
            gtk_widget_grab_focus(self->fields->pdata[i]))
            break;
    }
    show_complaint(self);
    return G_SOURCE_REMOVE;
}

/* Not at once, as the field that asks is still in its signal. The options depend on nothing. */
void gsc_form_refill(GscForm *self, GscSection first)
{
    for (GscSection section = first; section < GSC_SECTION_OPTIONS; section++)
        self->stale |= 1u << section;
    if (self->idle == 0)
        self->idle = g_idle_add_full(G_PRIORITY_HIGH, fill_stale, self, NULL);
}

void gsc_form_reshape(GscForm *self, GscSection first)
{
    gsc_document_touch(self->document);
    gsc_form_refill(self, first);
}

/* At once, since the fields point into a draft that is about to be freed. */
static void on_reshaped(GscForm *self)
{
    gsc_form_refill(self, GSC_SECTION_RANGE);
    g_source_remove(self->idle);
    fill_stale(self);
}

GscForm *gsc_form_new(GscDocument *document)
{
    GscForm *self = g_object_new(GSC_TYPE_FORM, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "reshaped", G_CALLBACK(on_reshaped), self, G_CONNECT_SWAPPED);
    self->stale = G_MAXUINT;
    fill_stale(self);
    return self;
}

static void gsc_form_dispose(GObject *object)
{
    GscForm *self = GSC_FORM(object);
    g_clear_handle_id(&self->idle, g_source_remove);
    g_clear_pointer(&self->fields, g_ptr_array_unref);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(gsc_form_parent_class)->dispose(object);
}

static void gsc_form_class_init(GscFormClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_form_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, GSC_RESOURCE_PATH "/gsc-form.ui");
    gtk_widget_class_bind_template_child(widget_class, GscForm, box);
    gtk_widget_class_bind_template_child(widget_class, GscForm, complaint);
}

static void gsc_form_init(GscForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->fields = g_ptr_array_new();
    for (GscSection section = 0; section < GSC_N_SECTIONS; section++) {
        self->grids[section] =
            g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 8, NULL);
        gsc_widget_set_class(GTK_WIDGET(self->grids[section]), "ruled",
                             section > GSC_SECTION_ARGUMENTS);
        gtk_box_append(self->box, GTK_WIDGET(self->grids[section]));
    }
}
