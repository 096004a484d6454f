#include "app/widgets/gsc-value-table.h"

#include <glib/gi18n.h>

/* The picture is laid out this large, so that far fewer of its values are merged. */
#define SHEET_WIDTH 6400.0
#define SHEET_HEIGHT 1600.0

typedef enum {
    COLUMN_PLACE,
    COLUMN_VALUE,
    COLUMN_EXPECTED,
    COLUMN_MARK,
    N_COLUMNS
} Column;

struct _GscValueTable {
    AdwBin parent_instance;
    GscPictureView *view;
    GscDiagram *diagram;
    GArray *hits;        /* GscHitBox */
    GtkStringList *rows; /* an empty string for each hit: cells are formatted as they scroll in */
};

G_DEFINE_FINAL_TYPE(GscValueTable, gsc_value_table, ADW_TYPE_BIN)

static guint traced_signal;

static char *format_cell(const GscDiagram *diagram, guint32 node, Column column)
{
    switch (column) {
    case COLUMN_PLACE:
        return gsc_diagram_describe_place(diagram, node);
    case COLUMN_VALUE:
        return gsc_diagram_describe_value(diagram, node);
    case COLUMN_EXPECTED:
        return gsc_diagram_describe_expected(diagram, node);
    default:
        return g_strdup(gsc_diagram_describe_fate(diagram, node));
    }
}

static void set_up_cell(GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL));
}

static void bind_cell(GtkListItemFactory *factory, GtkListItem *item, GscValueTable *self)
{
    Column column = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(factory), "column"));
    g_autofree char *text = format_cell(
        self->diagram, g_array_index(self->hits, GscHitBox, gtk_list_item_get_position(item)).node,
        column);
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)), text);
}

static void on_activate(GscValueTable *self, guint position)
{
    gsc_picture_view_select_node(self->view, g_array_index(self->hits, GscHitBox, position).node);
    g_signal_emit(self, traced_signal, 0);
}

void gsc_value_table_refresh(GscValueTable *self)
{
    gtk_string_list_splice(self->rows, 0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)), NULL);
    g_clear_pointer(&self->hits, g_array_unref);
    g_clear_pointer(&self->diagram, gsc_diagram_unref);
    if (!gsc_picture_view_get_diagram(self->view))
        return;
    self->diagram = gsc_diagram_ref(gsc_picture_view_get_diagram(self->view));
    GscFrame frame = gsc_picture_view_get_frame(self->view);
    frame.width = SHEET_WIDTH;
    frame.height = SHEET_HEIGHT;
    self->hits = gsc_flow_picture_list(self->diagram, &frame);
    g_autofree const char **blanks = g_new0(const char *, self->hits->len + 1);
    for (guint i = 0; i < self->hits->len; i++)
        blanks[i] = "";
    gtk_string_list_splice(self->rows, 0, 0, blanks);
}

GscValueTable *gsc_value_table_new(GscPictureView *view)
{
    GscValueTable *self = g_object_new(GSC_TYPE_VALUE_TABLE, NULL);
    self->view = view;
    return self;
}

static void gsc_value_table_finalize(GObject *object)
{
    g_clear_pointer(&GSC_VALUE_TABLE(object)->hits, g_array_unref);
    g_clear_pointer(&GSC_VALUE_TABLE(object)->diagram, gsc_diagram_unref);
    G_OBJECT_CLASS(gsc_value_table_parent_class)->finalize(object);
}

static void gsc_value_table_class_init(GscValueTableClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_value_table_finalize;
    traced_signal = g_signal_new("traced", GSC_TYPE_VALUE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void gsc_value_table_init(GscValueTable *self)
{
    const char *titles[N_COLUMNS] = {_("Where"), _("Value"), _("Expected"), _("Remark")};
    self->rows = gtk_string_list_new(NULL);
    GtkWidget *table =
        gtk_column_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->rows))));
    gtk_widget_add_css_class(table, "data-table");
    g_signal_connect_swapped(table, "activate", G_CALLBACK(on_activate), self);
    for (Column c = 0; c < N_COLUMNS; c++) {
        GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
        g_object_set_data(G_OBJECT(factory), "column", GUINT_TO_POINTER(c));
        g_signal_connect(factory, "setup", G_CALLBACK(set_up_cell), NULL);
        g_signal_connect(factory, "bind", G_CALLBACK(bind_cell), self);
        g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(titles[c], factory);
        gtk_column_view_column_set_expand(column, TRUE);
        gtk_column_view_append_column(GTK_COLUMN_VIEW(table), column);
    }
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", table, NULL));
}
