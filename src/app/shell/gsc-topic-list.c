#include "app/shell/gsc-topic-list.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

/* An editor saves in several operations. */
#define SETTLE_MILLISECONDS 200

struct _GscTopicList {
    AdwBin parent_instance;
    GtkListBox *rows;
    GHashTable *changed; /* the addresses of folders that wait for the timer */
    guint timer;
};

G_DEFINE_FINAL_TYPE(GscTopicList, gsc_topic_list, ADW_TYPE_BIN)

static guint reloaded_signal;

static GtkListBoxRow *find_row(GscTopicList *self, const char *topic)
{
    GtkListBoxRow *row = NULL;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->rows, i)); i++) {
        if (g_str_equal(gtk_widget_get_name(GTK_WIDGET(row)), topic))
            break;
    }
    return row;
}

void gsc_topic_list_select(GscTopicList *self, const char *topic)
{
    gtk_list_box_select_row(self->rows, find_row(self, topic));
}

static void label_row(GtkListBoxRow *row, const char *sign, const char *title)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 7);
    GtkWidget *number =
        g_object_new(GTK_TYPE_LABEL, "label", sign, "width-chars", 2, "xalign", 1.0, NULL);
    gtk_widget_add_css_class(number, "dim-label");
    gtk_box_append(GTK_BOX(box), number);
    GtkWidget *label = gsc_paragraph_new(title, NULL);
    g_object_set(label, "hexpand", TRUE, "max-width-chars", 1, NULL);
    gtk_box_append(GTK_BOX(box), label);
    gtk_list_box_row_set_child(row, box);
}

static GtkListBoxRow *add_row(GscTopicList *self, const char *action, const char *topic)
{
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "name", topic, "action-target",
                                  g_variant_new_string(topic), "action-name", action, NULL);
    gtk_list_box_append(self->rows, row);
    return GTK_LIST_BOX_ROW(row);
}

static void settle(gpointer data)
{
    GscTopicList *self = data;
    g_autoptr(GList) addresses = g_hash_table_get_keys(self->changed);
    self->timer = 0;
    g_hash_table_remove_all(self->changed);
    for (const GList *link = addresses; link; link = link->next)
        g_signal_emit(self, reloaded_signal, 0, link->data);
}

static void on_folder_changed(GtkWidget *row)
{
    GscTopicList *self = GSC_TOPIC_LIST(gtk_widget_get_ancestor(row, GSC_TYPE_TOPIC_LIST));
    g_hash_table_add(self->changed, (gpointer)gtk_widget_get_name(row));
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add_once(SETTLE_MILLISECONDS, settle, self);
}

void gsc_topic_list_add_folder(GscTopicList *self, const GscLesson *lesson)
{
    GtkListBoxRow *row = find_row(self, gsc_lesson_get_address(lesson));
    if (!row) {
        g_autoptr(GFile) folder = g_file_new_for_path(lesson->folder);
        g_autofree char *place = g_filename_display_name(lesson->folder);
        GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
        row = add_row(self, "win.lesson", gsc_lesson_get_address(lesson));
        gtk_widget_set_tooltip_text(GTK_WIDGET(row), place);
        g_object_set_data_full(G_OBJECT(row), "monitor", monitor, g_object_unref);
        g_signal_connect_object(monitor, "changed", G_CALLBACK(on_folder_changed), row,
                                G_CONNECT_SWAPPED);
    }
    label_row(row, "•", lesson->title);
}

static void gsc_topic_list_dispose(GObject *object)
{
    GscTopicList *self = GSC_TOPIC_LIST(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->changed, g_hash_table_unref);
    G_OBJECT_CLASS(gsc_topic_list_parent_class)->dispose(object);
}

static void gsc_topic_list_class_init(GscTopicListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = gsc_topic_list_dispose;
    reloaded_signal = g_signal_new("reloaded", GSC_TYPE_TOPIC_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void gsc_topic_list_init(GscTopicList *self)
{
    self->changed = g_hash_table_new(NULL, NULL);
    self->rows = GTK_LIST_BOX(gtk_list_box_new());
    gtk_widget_add_css_class(GTK_WIDGET(self->rows), "navigation-sidebar");
    gtk_widget_add_css_class(GTK_WIDGET(self), "topics");
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->rows));
    label_row(add_row(self, "win.page", "basics"), "0", _("Items and groups"));
    for (guint i = 0; gsc_lesson_list()[i]; i++) {
        const GscLesson *lesson = gsc_lesson_list()[i];
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        label_row(add_row(self, "win.lesson", lesson->name), number, _(lesson->title));
    }
    label_row(add_row(self, "win.page", "exercises"), "✎", _("Exercises"));
    label_row(add_row(self, "win.page", "watch"), "▸", _("Watch a program"));
}
