#include "app/shell/gsc-toast.h"

#include "app/widgets/gsc-widgets.h"

#define LEAST_MILLISECONDS 2500
#define MILLISECONDS_A_BYTE 60
#define MOST_CHARACTERS_A_LINE 80

struct _GscToast {
    GtkButton parent_instance;
    guint timer;
};

G_DEFINE_FINAL_TYPE(GscToast, gsc_toast, GTK_TYPE_BUTTON)

static void hide(gpointer data)
{
    GSC_TOAST(data)->timer = 0;
    gtk_widget_hide(data);
}

void gsc_toast_show(GscToast *self, const char *message)
{
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self))), message);
    gtk_widget_show(GTK_WIDGET(self));
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add_once(
        LEAST_MILLISECONDS + MILLISECONDS_A_BYTE * (guint)strlen(message), hide, self);
}

static void gsc_toast_dispose(GObject *object)
{
    g_clear_handle_id(&GSC_TOAST(object)->timer, g_source_remove);
    G_OBJECT_CLASS(gsc_toast_parent_class)->dispose(object);
}

static void gsc_toast_class_init(GscToastClass *class)
{
    G_OBJECT_CLASS(class)->dispose = gsc_toast_dispose;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_ALERT);
}

static void gsc_toast_init(GscToast *self)
{
    GtkWidget *label = gsc_paragraph_new(NULL, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), MOST_CHARACTERS_A_LINE);
    g_object_set(self, "child", label, "visible", FALSE, "focusable", FALSE, "halign",
                 GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "message");
    g_signal_connect(self, "clicked", G_CALLBACK(gtk_widget_hide), NULL);
}
