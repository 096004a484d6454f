#include "app/code/gsc-kernel-list.h"

#include "app/widgets/gsc-page.h"

#include <glib/gi18n.h>

struct _GscKernelList {
    AdwBin parent_instance;
    GtkListBox *rows;
    GscDocumentList *list;
};

G_DEFINE_FINAL_TYPE(GscKernelList, gsc_kernel_list, ADW_TYPE_BIN)

static GscDocument *get_document(gpointer row)
{
    return g_object_get_data(row, "document");
}

static void on_row_activated(GscKernelList *self, GtkListBoxRow *row)
{
    gsc_document_list_show(self->list, get_document(row));
}

static void on_close_clicked(GscKernelList *self, GtkWidget *button)
{
    g_signal_emit_by_name(self->list, "close-wanted",
                          get_document(gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW)));
}

static void name_row(GtkLabel *label, GParamSpec *spec, GscDocument *document)
{
    const char *name = gsc_document_get_name(document);
    g_autofree char *text = g_strconcat(gsc_document_is_modified(document) ? "• " : "", name, NULL);
    gtk_label_set_text(label, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(label), name);
}

static GtkWidget *new_row(gpointer document, gpointer self)
{
    GtkLabel *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
    GtkWidget *close =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE,
                     "valign", GTK_ALIGN_CENTER, "tooltip-text", _("Close this kernel"), NULL);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
    gtk_box_append(box, GTK_WIDGET(label));
    gtk_box_append(box, close);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    g_object_set_data(G_OBJECT(row), "document", document);
    g_signal_connect_swapped(close, "clicked", G_CALLBACK(on_close_clicked), self);
    g_signal_connect_object(document, "notify", G_CALLBACK(name_row), label, G_CONNECT_SWAPPED);
    name_row(label, NULL, document);
    return row;
}

static void select_shown(GscKernelList *self)
{
    GtkListBoxRow *row = NULL;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->rows, i)); i++) {
        if (get_document(row) == gsc_document_list_get_shown(self->list))
            break;
    }
    gtk_list_box_select_row(self->rows, row);
    gtk_widget_set_visible(GTK_WIDGET(self->rows),
                           gtk_list_box_get_row_at_index(self->rows, 0) != NULL);
}

GtkWidget *gsc_kernel_list_new(GscDocumentList *list)
{
    GscKernelList *self = g_object_new(GSC_TYPE_KERNEL_LIST, NULL);
    self->list = list;
    gtk_list_box_bind_model(self->rows, gsc_document_list_get_model(list), new_row, self, NULL);
    g_signal_connect_object(list, "changed", G_CALLBACK(select_shown), self, G_CONNECT_SWAPPED);
    select_shown(self);
    return GTK_WIDGET(self);
}

static void gsc_kernel_list_class_init(GscKernelListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-kernel-list.ui");
    gtk_widget_class_bind_template_child(widget_class, GscKernelList, rows);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void gsc_kernel_list_init(GscKernelList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
