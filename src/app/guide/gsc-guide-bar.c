#include "app/guide/gsc-guide-bar.h"

#include "app/widgets/gsc-page.h"

#include <glib/gi18n.h>

struct _GscGuideBar {
    AdwBin parent_instance;

    /* Template */
    GtkBox *rows, *beside, *buttons;
    GtkLabel *count, *title, *text;
    GtkWidget *back;
    GtkButton *next;
};

G_DEFINE_FINAL_TYPE(GscGuideBar, gsc_guide_bar, ADW_TYPE_BIN)

void gsc_guide_bar_show(GscGuideBar *self, guint step, guint n_steps, const char *title,
                        const char *text, const char *onward)
{
    g_autofree char *count = g_strdup_printf("%u/%u", step + 1, n_steps);
    gtk_label_set_text(self->count, count);
    gtk_label_set_text(self->title, title);
    gtk_label_set_text(self->text, text);
    gtk_button_set_label(self->next, step + 1 < n_steps ? _("Next") : onward);
    /* The focus rests on this button, so a screen reader finds the step there. */
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->next), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text, -1);
}

void gsc_guide_bar_set_can_go_back(GscGuideBar *self, gboolean can)
{
    gtk_widget_set_visible(self->back, can);
}

void gsc_guide_bar_place(GscGuideBar *self, GtkWidget *row, gboolean beside_title)
{
    GtkBox *box = beside_title ? self->beside : self->rows;
    GtkWidget *parent = gtk_widget_get_parent(row);
    if (parent == GTK_WIDGET(box))
        return;
    g_object_ref_sink(row);
    if (parent)
        gtk_box_remove(GTK_BOX(parent), row);
    gtk_box_append(box, row);
    g_object_unref(row);
}

void gsc_guide_bar_add_button(GscGuideBar *self, GtkWidget *button)
{
    gtk_box_prepend(self->buttons, button);
}

void gsc_guide_bar_focus_next(GscGuideBar *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->next));
}

static void gsc_guide_bar_class_init(GscGuideBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-guide-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, GscGuideBar, rows);
    gtk_widget_class_bind_template_child(widget_class, GscGuideBar, beside);
    gtk_widget_class_bind_template_child(widget_class, GscGuideBar, buttons);
    gtk_widget_class_bind_template_child(widget_class, GscGuideBar, count);
    gtk_widget_class_bind_template_child(widget_class, GscGuideBar, title);
    gtk_widget_class_bind_template_child(widget_class, GscGuideBar, text);
    gtk_widget_class_bind_template_child(widget_class, GscGuideBar, back);
    gtk_widget_class_bind_template_child(widget_class, GscGuideBar, next);
}

static void gsc_guide_bar_init(GscGuideBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
