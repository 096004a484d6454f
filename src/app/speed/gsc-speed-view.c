#include "app/speed/gsc-speed-view.h"

#include "app/speed/gsc-speed-words.h"
#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

struct _GscSpeedView {
    GtkDrawingArea parent_instance;
    GscLadderChart plot;
};

G_DEFINE_FINAL_TYPE(GscSpeedView, gsc_speed_view, GTK_TYPE_DRAWING_AREA)

static guint picked_signal;

/* The device, and where each rung has got to. */
static char *describe(const GscLadderChart *plot)
{
    if (!plot->bench)
        return g_strdup("");
    g_autofree char *device = gsc_speed_describe_device(plot->bench);
    GString *text = g_string_new(device);
    for (const GscRung *rung = plot->ladder->rungs; rung->name; rung++) {
        const GscBenchPoint *point = gsc_speed_find_point(plot->bench, rung, 0);
        g_autofree char *words = point ? gsc_speed_describe_point(point) : NULL;
        if (words)
            g_string_append_printf(text, "\n\n%s", words);
    }
    return g_string_free(text, FALSE);
}

void gsc_speed_view_show(GscSpeedView *self, const GscLadderChart *plot)
{
    self->plot = *plot;
    g_autofree char *description = describe(plot);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description, -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static const GscBenchPoint *find_point(GscSpeedView *self, double x, double y)
{
    GtkWidget *widget = GTK_WIDGET(self);
    return gsc_ladder_chart_hit(&self->plot, gsc_widgets_get_theme(), gtk_widget_get_width(widget),
                                gtk_widget_get_height(widget), x, y);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    gsc_ladder_chart_paint(&GSC_SPEED_VIEW(area)->plot, cr, gsc_widgets_get_theme(), width, height);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    const GscBenchPoint *point = by_keyboard ? NULL : find_point(GSC_SPEED_VIEW(widget), x, y);
    g_autofree char *text = point ? gsc_speed_describe_point(point) : NULL;
    gtk_tooltip_set_text(tooltip, text);
    return point != NULL;
}

static void hover(GscSpeedView *self, const GscBenchPoint *point)
{
    if (point != self->plot.hovered)
        gtk_widget_queue_draw(GTK_WIDGET(self));
    self->plot.hovered = point;
}

static void on_motion(GscSpeedView *self, double x, double y)
{
    hover(self, find_point(self, x, y));
}

static void on_leave(GscSpeedView *self)
{
    hover(self, NULL);
}

static void on_click(GscSpeedView *self, int n_presses, double x, double y)
{
    const GscBenchPoint *point = find_point(self, x, y);
    if (point)
        g_signal_emit(self, picked_signal, 0, point);
}

static void gsc_speed_view_class_init(GscSpeedViewClass *class)
{
    GTK_WIDGET_CLASS(class)->query_tooltip = query_tooltip;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
    picked_signal = g_signal_new("picked", GSC_TYPE_SPEED_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void gsc_speed_view_init(GscSpeedView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    g_object_connect(motion, "swapped-signal::motion", on_motion, self, "swapped-signal::leave",
                     on_leave, self, NULL);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_click), self);
    gtk_widget_add_controller(widget, motion);
    gtk_widget_add_controller(widget, click);
    self->plot.ladder = gsc_ladder_list();
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gsc_widget_follow_theme(widget);
}
