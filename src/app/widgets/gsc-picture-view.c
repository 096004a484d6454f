#include "app/widgets/gsc-picture-view.h"

#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define WHEEL_ZOOM 1.35
#define KEY_PAN 0.2
#define CLICK_SLIP 4
#define MOST_AIMLESS_ZOOM 4

struct _GscPictureView {
    GtkDrawingArea parent_instance;
    GscDiagram *diagram;
    GscSelection *selection;
    GscComparison comparison;
    GscDiagram *compared; /* what the comparison is with, or NULL */
    GscViewport viewport, before_gesture;
    gboolean fitted, moved; /* once the user has moved the view, it is fitted no more */
    guint32 group;
    double step, n_steps;
    double pointer_x, pointer_y;
};

G_DEFINE_FINAL_TYPE(GscPictureView, gsc_picture_view, GTK_TYPE_DRAWING_AREA)

static guint selected_signal, detail_signal;

GscFrame gsc_picture_view_get_frame(GscPictureView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    return (GscFrame){gsc_widgets_get_theme(),
                      MAX(gtk_widget_get_width(widget), 1),
                      MAX(gtk_widget_get_height(widget), 1),
                      self->step,
                      self->n_steps,
                      self->viewport,
                      .selection = self->selection,
                      .comparison = self->compared ? &self->comparison : NULL};
}

static void show_viewport(GscPictureView *self)
{
    GscFrame frame = gsc_picture_view_get_frame(self);
    guint64 group = 0;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), self->viewport.zoom > 1 ? "grab" : NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (self->diagram && gsc_flow_picture_wants_detail(self->diagram, &frame, &group))
        g_signal_emit(self, detail_signal, 0, group);
}

/* With no group or fault to look at, a grid or a very wide run says more as a whole. */
static GscViewport fit(GscPictureView *self, const GscFrame *frame)
{
    GscViewport close = gsc_flow_picture_fit(self->diagram, frame, self->group);
    gboolean aimed = self->group != GSC_NOBODY || (self->diagram->faulty && !self->diagram->grids);
    return aimed || (close.zoom <= MOST_AIMLESS_ZOOM && !self->diagram->grids)
               ? close
               : gsc_flow_picture_survey(self->diagram);
}

static void place_viewport(GscPictureView *self)
{
    if (!self->moved) {
        self->viewport = GSC_VIEWPORT_WHOLE;
        GscFrame frame = gsc_picture_view_get_frame(self);
        if (self->diagram && frame.width > 1)
            self->viewport =
                self->fitted ? fit(self, &frame) : gsc_flow_picture_survey(self->diagram);
    }
    show_viewport(self);
}

static void move_viewport(GscPictureView *self)
{
    self->moved = TRUE;
    show_viewport(self);
}

static void describe(GscPictureView *self)
{
    const char *text = self->selection ? self->selection->summary
                       : self->diagram ? self->diagram->summary
                                       : NULL;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text ? text : "", -1);
}

static gboolean is_shaped_alike(const GscDiagram *a, const GscDiagram *b)
{
    if (!a || !b || a->grids != b->grids || a->launches->len != b->launches->len ||
        a->launches->len == 0)
        return FALSE;
    const GscDiagramLaunch *one = gsc_diagram_get_launch(a, 0),
                           *other = gsc_diagram_get_launch(b, 0);
    return one->n_groups == other->n_groups && one->group_size == other->group_size;
}

void gsc_picture_view_set_diagram(GscPictureView *self, GscDiagram *diagram)
{
    if (diagram == self->diagram)
        return;
    self->moved &= is_shaped_alike(self->diagram, diagram);
    g_clear_pointer(&self->diagram, gsc_diagram_unref);
    g_clear_pointer(&self->compared, gsc_diagram_unref);
    g_clear_pointer(&self->selection, gsc_selection_free);
    self->diagram = diagram ? gsc_diagram_ref(diagram) : NULL;
    describe(self);
    place_viewport(self);
}

GscDiagram *gsc_picture_view_get_diagram(GscPictureView *self)
{
    return self->diagram;
}

static void set_comparison(GscPictureView *self, GscDiagram *with, GscComparison comparison)
{
    g_clear_pointer(&self->compared, gsc_diagram_unref);
    self->compared = with ? gsc_diagram_ref(with) : NULL;
    self->comparison = comparison;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void gsc_picture_view_compare(GscPictureView *self, GscPictureView *other)
{
    GscDiagram *theirs = other && self->diagram ? other->diagram : NULL;
    GscDiagram *ours = theirs ? self->diagram : NULL;
    GscComparison both[2] = {{0}};
    if (self->compared == theirs && (!other || other->compared == ours))
        return;
    if (theirs)
        gsc_diagrams_compare(ours, theirs, both);
    set_comparison(self, theirs, both[0]);
    if (other)
        set_comparison(other, ours, both[1]);
}

void gsc_picture_view_set_position(GscPictureView *self, double step, double n_steps)
{
    self->step = step;
    self->n_steps = n_steps;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void gsc_picture_view_set_fitted(GscPictureView *self, gboolean fitted, guint32 group)
{
    if (fitted == self->fitted && group == self->group)
        return;
    self->fitted = fitted;
    self->group = group;
    self->moved = FALSE;
    place_viewport(self);
}

static void zoom_at(GscPictureView *self, double factor, double x, double y)
{
    GscFrame frame = gsc_picture_view_get_frame(self);
    if (!self->diagram)
        return;
    gsc_viewport_zoom(&self->viewport, factor, x / frame.width, y / frame.height,
                      gsc_flow_picture_get_max_zoom(self->diagram, &frame));
    move_viewport(self);
}

void gsc_picture_view_zoom(GscPictureView *self, double factor)
{
    GscFrame frame = gsc_picture_view_get_frame(self);
    zoom_at(self, factor, frame.width / 2, frame.height / 2);
}

static void take_selection(GscPictureView *self, GscSelection *selection)
{
    if (!selection && !self->selection)
        return;
    g_clear_pointer(&self->selection, gsc_selection_free);
    self->selection = selection;
    describe(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, selected_signal, 0);
}

void gsc_picture_view_select_node(GscPictureView *self, guint32 node)
{
    take_selection(self,
                   node == GSC_NO_NODE ? NULL : gsc_selection_new_for_node(self->diagram, node));
}

void gsc_picture_view_select_line(GscPictureView *self, guint line)
{
    take_selection(self, self->diagram ? gsc_selection_new_for_line(self->diagram, line) : NULL);
}

static gboolean find_hit(GscPictureView *self, double x, double y, GscHitBox *hit)
{
    GscFrame frame = gsc_picture_view_get_frame(self);
    return self->diagram && gsc_flow_picture_hit(self->diagram, &frame, x, y, hit);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    GscPictureView *self = GSC_PICTURE_VIEW(area);
    GscFrame frame = gsc_picture_view_get_frame(self);
    if (self->diagram)
        gsc_flow_picture_paint(self->diagram, cr, &frame);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    GscHitBox hit;
    if (by_keyboard || !find_hit(GSC_PICTURE_VIEW(widget), x, y, &hit))
        return FALSE;
    g_autofree char *text = gsc_diagram_describe_node(GSC_PICTURE_VIEW(widget)->diagram, hit.node);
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
    if (hypot(dx, dy) >= CLICK_SLIP)
        move_viewport(self);
}

static void on_drag_end(GscPictureView *self, double dx, double dy, GtkGestureDrag *gesture)
{
    double x = 0, y = 0;
    GscHitBox hit;
    if (hypot(dx, dy) < CLICK_SLIP && gtk_gesture_drag_get_start_point(gesture, &x, &y))
        gsc_picture_view_select_node(self, find_hit(self, x, y, &hit) ? hit.node : GSC_NO_NODE);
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

static gboolean on_key(GscPictureView *self, guint key, guint code, GdkModifierType state)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (key == GDK_KEY_Escape && self->selection) {
        take_selection(self, NULL);
        return TRUE;
    }
    if (!self->diagram || (dx == 0 && dy == 0))
        return FALSE;
    if (state & GDK_SHIFT_MASK) {
        gsc_viewport_pan(&self->viewport, dx * KEY_PAN, dy * KEY_PAN);
    } else {
        GscFrame frame = gsc_picture_view_get_frame(self);
        guint32 node = gsc_flow_picture_move(
            self->diagram, &frame, self->selection ? self->selection->node : GSC_NO_NODE, dx, dy);
        self->viewport = frame.viewport;
        gsc_picture_view_select_node(self, node);
    }
    move_viewport(self);
    return TRUE;
}

static void gsc_picture_view_finalize(GObject *object)
{
    GscPictureView *self = GSC_PICTURE_VIEW(object);
    g_clear_pointer(&self->diagram, gsc_diagram_unref);
    g_clear_pointer(&self->compared, gsc_diagram_unref);
    g_clear_pointer(&self->selection, gsc_selection_free);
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
    selected_signal = g_signal_new("selected", GSC_TYPE_PICTURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
    detail_signal = g_signal_new("wants-detail", GSC_TYPE_PICTURE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT64);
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

    g_signal_connect(self, "resize", G_CALLBACK(place_viewport), NULL);
    listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
           G_CALLBACK(on_scroll));
    gpointer drag = listen(self, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_drag));
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_gesture_begin), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gpointer pinch = listen(self, gtk_gesture_zoom_new(), "scale-changed", G_CALLBACK(on_pinch));
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_gesture_begin), self);
}
