#include "app/widgets/gsc-cost-view.h"

#include "app/widgets/gsc-marked-source.h"
#include "app/widgets/gsc-widgets.h"
#include "draw/gsc-cost-picture.h"

#include <glib/gi18n.h>
#include <math.h>

#define WIDE_PICTURE 460

struct _GscCostView {
    GtkBox parent_instance;
    /* Borrowed */
    GscMarkedSource *source, *excerpt;
    GtkDrawingArea *picture;
    GtkWidget *body;
    GtkLabel *totals;

    GscTrace *trace; /* owned, or NULL */
    char *text;      /* owned: the source */
    const GscLineCost *line;
    guint first_line;
    GscCostLayout layout;
};

G_DEFINE_FINAL_TYPE(GscCostView, gsc_cost_view, GTK_TYPE_BOX)

static const GscLineCost *find_dearest(GscCostView *self, guint first, guint last)
{
    const GscLineCost *dearest = NULL;
    for (guint i = 0; self->trace && i < self->trace->costs->len; i++) {
        const GscLineCost *cost = &g_array_index(self->trace->costs, GscLineCost, i);
        guint most = dearest ? MAX(dearest->global.cost, dearest->local.cost) : 0;
        if (cost->line >= first && cost->line <= last &&
            MAX(cost->global.cost, cost->local.cost) > most)
            dearest = cost;
    }
    return dearest;
}

static void fit_picture(GscCostView *self)
{
    int width = gtk_widget_get_width(GTK_WIDGET(self->picture));
    double height = self->line ? gsc_cost_picture_measure(self->line, gsc_widgets_get_theme(),
                                                          width > 0 ? width : WIDE_PICTURE)
                               : 0;
    gtk_drawing_area_set_content_height(
        self->picture, self->layout == GSC_COST_UNDER_SOURCE ? (int)ceil(height) : 0);
    gtk_widget_set_visible(GTK_WIDGET(self->picture), self->line != NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self->picture));
}

static void show_line(GscCostView *self)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(guint));
    if (self->line)
        g_array_append_val(lines, self->line->line);
    GscLineMarks marks = {self->text, lines, .costs = self->trace ? self->trace->costs : NULL};
    gtk_widget_set_visible(GTK_WIDGET(self->source), self->layout <= GSC_COST_BESIDE_SOURCE);
    gtk_widget_set_visible(GTK_WIDGET(self->excerpt),
                           self->layout == GSC_COST_UNDER_LINE && self->line);
    if (self->layout <= GSC_COST_BESIDE_SOURCE)
        gsc_marked_source_show(self->source, &marks);
    else if (self->layout == GSC_COST_UNDER_LINE)
        gsc_marked_source_show_excerpt(self->excerpt, &marks, 1);
    fit_picture(self);
}

void gsc_cost_view_choose_line(GscCostView *self, guint line)
{
    const GscLineCost *cost = find_dearest(self, line, line);
    if (!cost)
        return;
    self->line = cost;
    show_line(self);
}

static char *describe_totals(const GArray *costs)
{
    guint64 totals[4] = {0};
    for (guint i = 0; i < costs->len; i++) {
        const GscLineCost *cost = &g_array_index(costs, GscLineCost, i);
        totals[0] += cost->global_load_sectors;
        totals[1] += cost->global_store_sectors;
        totals[2] += cost->local_load_rounds;
        totals[3] += cost->local_store_rounds;
    }
    return g_strdup_printf(_("By the model: sectors %lu loaded, %lu stored · bank rounds %lu"),
                           (gulong)totals[0], (gulong)totals[1], (gulong)(totals[2] + totals[3]));
}

void gsc_cost_view_show(GscCostView *self, GscRun *run, guint first_line, guint last_line)
{
    g_autoptr(GError) error = NULL;
    const GscExperiment *experiment = run ? gsc_run_get_state(run)->experiment : NULL;
    GscTrace *trace = experiment ? gsc_run_get_costs(run, &error) : NULL;
    g_autofree char *totals = trace ? describe_totals(trace->costs) : NULL;
    gtk_label_set_text(self->totals, totals ? totals : error ? error->message : _("Counting…"));
    if (trace != self->trace || first_line != self->first_line) {
        g_clear_pointer(&self->trace, gsc_trace_unref);
        self->trace = trace ? gsc_trace_ref(trace) : NULL;
        self->first_line = first_line;
        self->line = find_dearest(self, first_line, MAX(first_line, last_line));
        self->line = self->line ? self->line : find_dearest(self, 0, G_MAXUINT);
    }
    g_free(self->text);
    self->text = g_strdup(experiment ? experiment->source : "");
    show_line(self);
}

void gsc_cost_view_arrange(GscCostView *self, GscCostLayout layout)
{
    gboolean wide = layout == GSC_COST_BESIDE_SOURCE;
    self->layout = layout;
    gtk_widget_set_vexpand(GTK_WIDGET(self->picture), layout >= GSC_COST_UNDER_LINE);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self->body),
                                   wide ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
    gtk_drawing_area_set_content_width(self->picture, wide ? WIDE_PICTURE : 0);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    GscCostView *self = data;
    if (self->line)
        gsc_cost_picture_paint(cr, self->line, gsc_widgets_get_theme(), width, height);
}

static void gsc_cost_view_finalize(GObject *object)
{
    g_clear_pointer(&GSC_COST_VIEW(object)->trace, gsc_trace_unref);
    g_free(GSC_COST_VIEW(object)->text);
    G_OBJECT_CLASS(gsc_cost_view_parent_class)->finalize(object);
}

static void gsc_cost_view_class_init(GscCostViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_cost_view_finalize;
}

static void gsc_cost_view_init(GscCostView *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
    self->source = g_object_new(GSC_TYPE_MARKED_SOURCE, "hexpand", TRUE, "vexpand", TRUE, NULL);
    self->picture =
        g_object_new(GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
    self->totals = GTK_LABEL(gsc_paragraph_new(NULL, "summary"));
    self->body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->picture), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Sectors and banks"), -1);
    gtk_drawing_area_set_draw_func(self->picture, draw, self, NULL);
    gsc_widget_follow_theme(GTK_WIDGET(self->picture));
    g_signal_connect_swapped(self->source, "line-chosen", G_CALLBACK(gsc_cost_view_choose_line),
                             self);
    self->excerpt = g_object_new(GSC_TYPE_MARKED_SOURCE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->excerpt), "excerpt");
    gtk_box_append(GTK_BOX(self->body), GTK_WIDGET(self->excerpt));
    gtk_box_append(GTK_BOX(self->body), GTK_WIDGET(self->source));
    gtk_box_append(GTK_BOX(self->body), GTK_WIDGET(self->picture));
    gtk_box_append(GTK_BOX(self), self->body);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->totals));
}
