#include "app/code/gsc-field.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

struct _GscField {
    GtkEntry parent_instance;
    GscDocument *document;
    GscSetting setting;
    char *example; /* the template's placeholder */
    char *stated;  /* the plan's text when it was last read */
    char *complaint;
    gboolean filling, writing;
};

G_DEFINE_FINAL_TYPE(GscField, gsc_field, GTK_TYPE_ENTRY)

const char *gsc_field_get_complaint(GscField *self)
{
    return self->complaint;
}

static void complain(GscField *self, const GError *error)
{
    GtkWidget *widget = GTK_WIDGET(self);
    if (!error && !self->complaint)
        return;
    g_free(self->complaint);
    self->complaint =
        error ? g_strdup_printf("%s: %s", gtk_widget_get_name(widget), error->message) : NULL;
    gsc_widget_set_class(widget, "error", error != NULL);
    gtk_widget_activate_action(widget, "form.complain", NULL);
}

/* What the user typed stays as it was typed, until something else changes the setting. */
static void refresh(GscField *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    g_auto(GscSettingText) now =
        gsc_setting_read(&self->setting, gsc_document_get_plan(self->document),
                         gsc_checker_get_guessed(gsc_document_get_checker(self->document)));
    if (g_strcmp0(now.text, self->stated) != 0 && !self->writing) {
        self->filling = TRUE;
        gtk_editable_set_text(GTK_EDITABLE(self), now.text ? now.text : "");
        self->filling = FALSE;
        complain(self, NULL);
    }
    gsc_plan_set_text(&self->stated, now.text);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self), now.hint ? now.hint : self->example);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   now.guessed ? _("Guessed") : "", -1);
    gsc_widget_set_class(widget, "guessed", now.guessed);
    gsc_widget_set_class(widget, "summarised", !now.guessed && now.hint);
    gtk_widget_set_visible(widget, now.text != NULL);
}

static void on_typed(GscField *self)
{
    if (self->filling || !self->stated)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self))));
    self->writing = TRUE;
    if (gsc_setting_write(&self->setting, gsc_document_get_plan(self->document), text, &error))
        gsc_document_touch(self->document, self->setting.kind != GSC_SETTING_OPTIONS);
    self->writing = FALSE;
    complain(self, error);
}

void gsc_field_show(GscField *self, GscDocument *document, GscSetting setting, const char *name)
{
    if (!self->document) {
        self->document = g_object_ref(document);
        self->example = g_strdup(gtk_entry_get_placeholder_text(GTK_ENTRY(self)));
        g_signal_connect_object(document, "edited", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
        g_signal_connect_object(document, "fitted", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
        g_signal_connect_object(gsc_document_get_checker(document), "guessed", G_CALLBACK(refresh),
                                self, G_CONNECT_SWAPPED);
        g_signal_connect(self, "changed", G_CALLBACK(on_typed), NULL);
    }
    self->setting = setting;
    g_clear_pointer(&self->stated, g_free);
    gtk_widget_set_name(GTK_WIDGET(self), name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    refresh(self);
}

static void gsc_field_finalize(GObject *object)
{
    GscField *self = GSC_FIELD(object);
    g_clear_object(&self->document);
    g_free(self->example);
    g_free(self->stated);
    g_free(self->complaint);
    G_OBJECT_CLASS(gsc_field_parent_class)->finalize(object);
}

static void gsc_field_class_init(GscFieldClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_field_finalize;
}

static void gsc_field_init(GscField *self)
{
    g_object_set(self, "width-chars", 3, "max-width-chars", 3, "hexpand", TRUE, NULL);
}
