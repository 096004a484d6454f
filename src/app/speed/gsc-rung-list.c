#include "app/speed/gsc-rung-list.h"

#include "analysis/gsc-report.h"
#include "app/speed/gsc-speed-words.h"
#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

enum {
    SIZE,
    RATE,
    TIME,
    LAUNCHES,
    ROUNDING,
    N_COLUMNS
};

struct _GscRungList {
    AdwBin parent_instance;
    /* Template */
    GtkBox *heading;
    GtkDropDown *size_chooser;
    GtkStringList *size_names;
    GtkListBox *rows;
    /* Owned */
    GtkSizeGroup *columns[N_COLUMNS];
    GPtrArray *cells; /* GtkLabel, row by row, the heading first */
    GArray *sizes;    /* guint64, one for each of the chooser's names */

    const GscLadder *ladder;
    gboolean showing; /* what changes now is not the user's choice */
};

G_DEFINE_FINAL_TYPE(GscRungList, gsc_rung_list, ADW_TYPE_BIN)

static guint chosen_signal;

static void add_cells(GscRungList *self, GtkBox *row)
{
    for (guint column = 0; column < N_COLUMNS; column++) {
        GtkWidget *cell = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, NULL);
        gtk_size_group_add_widget(self->columns[column], cell);
        gtk_box_append(row, cell);
        g_ptr_array_add(self->cells, cell);
    }
}

static void set_cell(GscRungList *self, guint row, guint column, const char *text)
{
    gtk_label_set_text(g_ptr_array_index(self->cells, row * N_COLUMNS + column), text);
}

static void draw_marker(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer index)
{
    g_auto(GscPen) pen = gsc_pen_new(cr, gsc_widgets_get_theme());
    gsc_speed_plot_paint_marker(&pen, GPOINTER_TO_UINT(index), width / 2.0, height / 2.0, 5);
}

static void add_row(GscRungList *self, guint index)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    GtkWidget *marker = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 18, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(marker), draw_marker, GUINT_TO_POINTER(index),
                                   NULL);
    gsc_widget_follow_theme(marker);
    gtk_box_append(row, marker);
    gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "label", _(self->ladder->rungs[index].title),
                                     "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                     PANGO_ELLIPSIZE_END, NULL));
    add_cells(self, row);
    gtk_list_box_append(self->rows, GTK_WIDGET(row));
}

static void set_ladder(GscRungList *self, const GscLadder *ladder)
{
    self->ladder = ladder;
    g_ptr_array_set_size(self->cells, N_COLUMNS);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->rows, 0));)
        gtk_list_box_remove(self->rows, GTK_WIDGET(row));
    for (guint i = 0; ladder->rungs[i].name; i++)
        add_row(self, i);
    const char *titles[] = {_("Size"), ladder->unit, _("Time"), _("Launches"), _("Rounding error")};
    for (guint column = 0; column < N_COLUMNS; column++)
        set_cell(self, 0, column, titles[column]);
}

static void show_figures(GscRungList *self, guint index, const GscBenchPoint *point)
{
    char *figures[N_COLUMNS] = {NULL};
    if (point) {
        figures[SIZE] = gsc_speed_format_size(point->size);
        figures[RATE] = gsc_speed_format_rate(point->rate);
        figures[TIME] = gsc_report_format_seconds(point->seconds);
        figures[LAUNCHES] = g_strdup_printf("%u", point->launches);
        figures[ROUNDING] = gsc_speed_format_rounding(point);
    }
    for (guint column = 0; column < N_COLUMNS; column++) {
        set_cell(self, index + 1, column, point ? figures[column] : "–");
        g_free(figures[column]);
    }
    g_autofree char *words = point ? gsc_speed_describe_point(point) : NULL;
    gtk_accessible_update_property(
        GTK_ACCESSIBLE(gtk_list_box_get_row_at_index(self->rows, (int)index)),
        GTK_ACCESSIBLE_PROPERTY_LABEL, words ? words : _(self->ladder->rungs[index].title), -1);
}

/* Names that are already right stay, so that an open chooser is not disturbed by a sweep. */
static void show_sizes(GscRungList *self, const GscLadderChart *plot)
{
    guint count = 1, chosen = 0;
    for (guint i = 0; plot->bench && i < plot->bench->points->len; i++) {
        const GscBenchPoint *point = g_ptr_array_index(plot->bench->points, i);
        if (point->skipped || point->size <= g_array_index(self->sizes, guint64, count - 1))
            continue;
        if (count == self->sizes->len ||
            g_array_index(self->sizes, guint64, count) != point->size) {
            g_autofree char *name = gsc_speed_format_size(point->size);
            g_array_insert_val(self->sizes, count, point->size);
            gtk_string_list_splice(self->size_names, count, 0, (const char *[]){name, NULL});
        }
        chosen = point->size == plot->size ? count : chosen;
        count++;
    }
    if (count < self->sizes->len)
        gtk_string_list_splice(self->size_names, count, self->sizes->len - count, NULL);
    g_array_set_size(self->sizes, count);
    gtk_drop_down_set_selected(self->size_chooser, chosen);
}

void gsc_rung_list_show(GscRungList *self, const GscLadderChart *plot)
{
    self->showing = TRUE;
    if (plot->ladder != self->ladder)
        set_ladder(self, plot->ladder);
    const GscRung *rungs = plot->ladder->rungs;
    for (guint i = 0; rungs[i].name; i++)
        show_figures(self, i, gsc_speed_find_point(plot->bench, &rungs[i], plot->size));
    gtk_list_box_select_row(self->rows,
                            gtk_list_box_get_row_at_index(self->rows, (int)(plot->rung - rungs)));
    show_sizes(self, plot);
    self->showing = FALSE;
}

const GscRung *gsc_rung_list_get_rung(GscRungList *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->rows);
    return &self->ladder->rungs[row ? gtk_list_box_row_get_index(row) : 0];
}

guint64 gsc_rung_list_get_size(GscRungList *self)
{
    return g_array_index(self->sizes, guint64, gtk_drop_down_get_selected(self->size_chooser));
}

static void on_chosen(GscRungList *self)
{
    if (!self->showing && self->ladder)
        g_signal_emit(self, chosen_signal, 0);
}

static void gsc_rung_list_dispose(GObject *object)
{
    GscRungList *self = GSC_RUNG_LIST(object);
    self->ladder = NULL;
    G_OBJECT_CLASS(gsc_rung_list_parent_class)->dispose(object);
    for (guint column = 0; column < N_COLUMNS; column++)
        g_clear_object(&self->columns[column]);
    g_clear_pointer(&self->cells, g_ptr_array_unref);
    g_clear_pointer(&self->sizes, g_array_unref);
}

static void gsc_rung_list_class_init(GscRungListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_rung_list_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-rung-list.ui");
    gtk_widget_class_bind_template_child(widget_class, GscRungList, heading);
    gtk_widget_class_bind_template_child(widget_class, GscRungList, size_chooser);
    gtk_widget_class_bind_template_child(widget_class, GscRungList, size_names);
    gtk_widget_class_bind_template_child(widget_class, GscRungList, rows);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    chosen_signal = g_signal_new("chosen", GSC_TYPE_RUNG_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void gsc_rung_list_init(GscRungList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (guint column = 0; column < N_COLUMNS; column++)
        self->columns[column] = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    self->cells = g_ptr_array_new();
    self->sizes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint64)), 1);
    add_cells(self, self->heading);
}
