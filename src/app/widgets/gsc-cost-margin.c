#include "app/widgets/gsc-cost-margin.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

#define PADDING 6

struct _GscCostMargin {
    GtkSourceGutterRenderer parent_instance;
    GArray *costs;
    guint64 dearest;
};

G_DEFINE_FINAL_TYPE(GscCostMargin, gsc_cost_margin, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static guint64 count_sectors(const GscLineCost *cost)
{
    return cost->global_load_sectors + cost->global_store_sectors;
}

static guint64 count_rounds(const GscLineCost *cost)
{
    return cost->local_load_rounds + cost->local_store_rounds;
}

static PangoLayout *lay_out(GscCostMargin *self, const GscLineCost *cost)
{
    g_autofree char *text = gsc_line_cost_describe(cost);
    return gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
}

void gsc_cost_margin_set_costs(GscCostMargin *self, GArray *costs)
{
    if (costs == self->costs)
        return;
    g_clear_pointer(&self->costs, g_array_unref);
    self->costs = costs ? g_array_ref(costs) : NULL;
    self->dearest = 1;
    for (guint i = 0; costs && i < costs->len; i++) {
        const GscLineCost *cost = &g_array_index(costs, GscLineCost, i);
        self->dearest = MAX(self->dearest, count_sectors(cost) + count_rounds(cost));
    }
    gtk_widget_set_visible(GTK_WIDGET(self), costs != NULL);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    GscCostMargin *self = GSC_COST_MARGIN(widget);
    *minimum = 0;
    for (guint i = 0;
         orientation == GTK_ORIENTATION_HORIZONTAL && self->costs && i < self->costs->len; i++) {
        g_autoptr(PangoLayout) layout = lay_out(self, &g_array_index(self->costs, GscLineCost, i));
        int width = 0;
        pango_layout_get_pixel_size(layout, &width, NULL);
        *minimum = MAX(*minimum, width + 2 * PADDING);
    }
    *natural = *minimum;
}

static void snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                          GtkSourceGutterLines *lines, guint line)
{
    GscCostMargin *self = GSC_COST_MARGIN(renderer);
    const GscTheme *theme = gsc_widgets_get_theme();
    for (guint i = 0; self->costs && i < self->costs->len; i++) {
        const GscLineCost *cost = &g_array_index(self->costs, GscLineCost, i);
        if (cost->line != line + 1)
            continue;
        int y = 0, height = 0;
        gtk_source_gutter_lines_get_line_yrange(
            lines, line, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, &y, &height);
        float share = (float)(count_sectors(cost) + count_rounds(cost)) / (float)self->dearest;
        GdkRGBA bar = gsc_colour_to_rgba(gsc_theme_tint(theme, theme->doubt, 0.3));
        GdkRGBA ink = gsc_colour_to_rgba(theme->ink);
        g_autoptr(PangoLayout) layout = lay_out(self, cost);
        gtk_snapshot_append_color(
            snapshot, &bar,
            &GRAPHENE_RECT_INIT(0, y, share * gtk_widget_get_width(GTK_WIDGET(self)), height));
        gtk_snapshot_save(snapshot);
        gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(PADDING, y));
        gtk_snapshot_append_layout(snapshot, layout, &ink);
        gtk_snapshot_restore(snapshot);
    }
}

static void gsc_cost_margin_finalize(GObject *object)
{
    g_clear_pointer(&GSC_COST_MARGIN(object)->costs, g_array_unref);
    G_OBJECT_CLASS(gsc_cost_margin_parent_class)->finalize(object);
}

static void gsc_cost_margin_class_init(GscCostMarginClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_cost_margin_finalize;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->snapshot_line = snapshot_line;
}

static void gsc_cost_margin_init(GscCostMargin *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "cost-margin");
    gtk_widget_set_tooltip_text(
        GTK_WIDGET(self),
        _("A model of a GPU that runs 32 items together: the 32-byte sectors of global memory and "
          "the rounds of local memory’s 32 banks that each line takes."));
}
