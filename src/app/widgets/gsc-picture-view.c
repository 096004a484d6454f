#include "app/widgets/gsc-picture-view.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define WHEEL_ZOOM 1.35
#define KEY_PAN 0.2

struct _GscPictureView {
    GtkDrawingArea parent_instance;
    GscPicture *picture;
    const GscTrace *trace;
    GscLineage *lineage;
    GscViewport viewport, before_gesture;
    double step, n_steps;
    double pointer_x, pointer_y;
};

G_DEFINE_FINAL_TYPE(GscPictureView, gsc_picture_view, GTK_TYPE_DRAWING_AREA)

static guint changed_signal;

GscFrame gsc_picture_view_get_frame(GscPictureView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    return (GscFrame){gsc_widgets_get_theme(),
                      MAX(gtk_widget_get_width(widget), 1),
                      MAX(gtk_widget_get_height(widget), 1),
                      self->step,
                      self->n_steps,
                      self->viewport,
                      self->lineage};
}

static void changed(GscPictureView *self)
{
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), self->viewport.zoom > 1 ? "grab" : NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, changed_signal, 0);
}

void gsc_picture_view_set_picture(GscPictureView *self, GscPicture *picture, const GscTrace *trace)
{
    if (picture == self->picture)
        return;
    self->picture = picture;
    self->trace = trace;
    self->viewport = GSC_VIEWPORT_WHOLE;
    g_clear_pointer(&self->lineage, gsc_lineage_free);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   picture ? gsc_picture_get_summary(picture) : "", -1);
    changed(self);
}

GscPicture *gsc_picture_view_get_picture(GscPictureView *self)
{
    return self->picture;
}

void gsc_picture_view_set_position(GscPictureView *self, double step, double n_steps)
{
    self->step = step;
    self->n_steps = n_steps;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void zoom_at(GscPictureView *self, double factor, double x, double y)
{
    GscFrame frame = gsc_picture_view_get_frame(self);
    if (!self->picture)
        return;
    gsc_viewport_zoom(&self->viewport, factor, x / frame.width, y / frame.height,
                      gsc_picture_get_max_zoom(self->picture, frame.width));
    changed(self);
}

void gsc_picture_view_zoom(GscPictureView *self, double factor)
{
    GscFrame frame = gsc_picture_view_get_frame(self);
    zoom_at(self, factor, frame.width / 2, frame.height / 2);
}

void gsc_picture_view_trace_back(GscPictureView *self, const GscHit *hit)
{
    g_clear_pointer(&self->lineage, gsc_lineage_free);
    self->lineage = hit ? gsc_lineage_new(self->trace, hit) : NULL;
    changed(self);
}

static gboolean find_hit(GscPictureView *self, double x, double y, GscHit *hit)
{
    GscFrame frame = gsc_picture_view_get_frame(self);
    return self->picture && gsc_picture_hit(self->picture, &frame, x, y, hit);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    GscPictureView *self = GSC_PICTURE_VIEW(area);
    GscFrame frame = gsc_picture_view_get_frame(self);
    if (self->picture)
        gsc_picture_paint(self->picture, cr, &frame);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    GscHit hit;
    if (by_keyboard || !find_hit(GSC_PICTURE_VIEW(widget), x, y, &hit))
        return FALSE;
    g_autofree char *text = gsc_hit_describe(&hit);
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &(GdkRectangle){(int)hit.rect.x, (int)hit.rect.y,
                                                      (int)ceil(hit.rect.width),
                                                      (int)ceil(hit.rect.height)});
    return TRUE;
}

static void on_motion(GscPictureView *self, double x, double y)
{
    self->pointer_x = x;
    self->pointer_y = y;
}

static gboolean on_scroll(GscPictureView *self, double dx, double dy,
                          GtkEventControllerScroll *controller)
{
    if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE) {
        dx /= 25;
        dy /= 25;
    }
    gsc_viewport_pan(&self->viewport, dx * KEY_PAN / 2, 0);
    zoom_at(self, pow(WHEEL_ZOOM, -dy), self->pointer_x, self->pointer_y);
    return TRUE;
}

static void on_gesture_begin(GscPictureView *self)
{
    self->before_gesture = self->viewport;
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_drag(GscPictureView *self, double dx, double dy)
{
    GscFrame frame = gsc_picture_view_get_frame(self);
    self->viewport = self->before_gesture;
    gsc_viewport_pan(&self->viewport, -dx / frame.width, -dy / frame.height);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_end(GscPictureView *self, double dx, double dy, GtkGestureDrag *gesture)
{
    double x = 0, y = 0;
    GscHit hit;
    if (hypot(dx, dy) < 4 && gtk_gesture_drag_get_start_point(gesture, &x, &y))
        gsc_picture_view_trace_back(self, find_hit(self, x, y, &hit) ? &hit : NULL);
}

static void on_pinch(GscPictureView *self, double scale)
{
    self->viewport = self->before_gesture;
    zoom_at(self, scale, self->pointer_x, self->pointer_y);
}

static gboolean zoom_by_key(GtkWidget *widget, GVariant *args, gpointer data)
{
    double factor = 0;
    g_variant_get(args, "(d)", &factor);
    gsc_picture_view_zoom(GSC_PICTURE_VIEW(widget), factor);
    return TRUE;
}

static gboolean pan_by_key(GtkWidget *widget, GVariant *args, gpointer data)
{
    GscPictureView *self = GSC_PICTURE_VIEW(widget);
    double dx = 0, dy = 0;
    g_variant_get(args, "(dd)", &dx, &dy);
    gsc_viewport_pan(&self->viewport, dx, dy);
    gtk_widget_queue_draw(widget);
    return self->viewport.zoom > 1;
}

static void gsc_picture_view_finalize(GObject *object)
{
    g_clear_pointer(&GSC_PICTURE_VIEW(object)->lineage, gsc_lineage_free);
    G_OBJECT_CLASS(gsc_picture_view_parent_class)->finalize(object);
}

static void gsc_picture_view_class_init(GscPictureViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = gsc_picture_view_finalize;
    widget_class->query_tooltip = query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "pictureview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_plus, 0, zoom_by_key, "(d)", 2.0);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_equal, 0, zoom_by_key, "(d)", 2.0);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_minus, 0, zoom_by_key, "(d)", 0.5);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_0, 0, zoom_by_key, "(d)", 0.0);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Left, 0, pan_by_key, "(dd)", -KEY_PAN, 0.0);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Right, 0, pan_by_key, "(dd)", KEY_PAN, 0.0);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Up, 0, pan_by_key, "(dd)", 0.0, -KEY_PAN);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Down, 0, pan_by_key, "(dd)", 0.0, KEY_PAN);
    changed_signal = g_signal_new("changed", GSC_TYPE_PICTURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static gpointer listen(GscPictureView *self, gpointer controller, const char *signal,
                       GCallback callback)
{
    g_signal_connect_swapped(controller, signal, callback, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

static void gsc_picture_view_init(GscPictureView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->viewport = GSC_VIEWPORT_WHOLE;
    self->step = self->n_steps = G_MAXUINT;
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_has_tooltip(widget, TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Picture"), -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gsc_widget_follow_theme(widget);

    listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
           G_CALLBACK(on_scroll));
    gpointer drag = listen(self, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_drag));
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_gesture_begin), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gpointer pinch = listen(self, gtk_gesture_zoom_new(), "scale-changed", G_CALLBACK(on_pinch));
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_gesture_begin), self);
}
