#include "app/widgets/step/gsc-board-view.h"

#include "app/widgets/gsc-widgets.h"

#define MOST_ZOOM 2.0
#define ROOMY_WIDTH 640.0 /* up to here, more width goes to longer lanes and not to zoom */
#define GAP 8.0
#define SCROLLBAR_ROOM 10.0
/* Of the height, where the parts do not both fit. At the end, the result matters most. */
#define MEMORY_SHARE 0.4
#define RESULT_SHARE 0.7
#define WHEEL_STEP 48.0

/* All in the board's own units, which `zoom` turns into pixels. */
typedef struct {
    double top, height;
    GtkAdjustment *scroll; /* the scrollbar's */
    GtkWidget *scrollbar;
    GArray *spots; /* GscSpot; empty until they are needed */
} Part;

struct _GscBoardView {
    GtkWidget parent_instance;
    GscStepper *stepper;
    GscBoard board;
    Part parts[GSC_BOARD_N_PARTS];
    double zoom;
    int fitted_width, fitted_height; /* the zoom holds still from move to move */
    gboolean reveal;
    double pointer_y;
};

G_DEFINE_FINAL_TYPE(GscBoardView, gsc_board_view, GTK_TYPE_WIDGET)

static guint changed_signal;

const GscBoard *gsc_board_view_get_board(GscBoardView *self)
{
    return &self->board;
}

static void redraw(GscBoardView *self)
{
    for (GscBoardPart part = 0; part < GSC_BOARD_N_PARTS; part++)
        g_array_set_size(self->parts[part].spots, 0);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void changed(GscBoardView *self, gboolean reveal)
{
    self->reveal |= reveal;
    redraw(self);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    g_signal_emit(self, changed_signal, 0);
}

static void on_stepper_changed(GscBoardView *self)
{
    GscStepState *moment = gsc_stepper_get_step_state(self->stepper), *old = self->board.moment;
    if (moment == old)
        return;
    if (!moment || !old || moment->snapshot->units != old->snapshot->units)
        self->fitted_width = 0;
    gsc_board_set_step_state(&self->board, moment);
    changed(self, TRUE);
}

void gsc_board_view_follow(GscBoardView *self, GscStepper *stepper)
{
    self->stepper = g_object_ref(stepper);
    g_signal_connect_object(stepper, "changed", G_CALLBACK(on_stepper_changed), self,
                            G_CONNECT_SWAPPED);
}

static GscCanvas make_canvas(GscBoardView *self, GscPen *pen, const Part *shown)
{
    double top = shown ? gtk_adjustment_get_value(shown->scroll) : 0;
    return (GscCanvas){pen, &self->board, self->fitted_width / self->zoom - SCROLLBAR_ROOM, top,
                       shown ? top + shown->height : 0};
}

static double measure_parts(GscBoardView *self, double *heights, GscRect *foci)
{
    g_auto(GscPen) ruler = gsc_pen_new(NULL, gsc_widgets_get_theme());
    GscCanvas canvas = make_canvas(self, &ruler, NULL);
    double total = -GAP;
    for (GscBoardPart part = 0; part < GSC_BOARD_N_PARTS; part++) {
        heights[part] = gsc_board_paint(&canvas, part);
        foci[part] = canvas.focus;
        total += heights[part] + GAP;
    }
    return total;
}

static void fit_zoom(GscBoardView *self, int width, int height)
{
    double heights[GSC_BOARD_N_PARTS];
    GscRect foci[GSC_BOARD_N_PARTS];
    self->fitted_width = width;
    self->fitted_height = height;
    self->zoom = CLAMP(width / ROOMY_WIDTH, MIN(MAX(width, 1) / GSC_BOARD_WIDTH, 1), MOST_ZOOM);
    /* On a big screen, what must scroll anyway stays big enough for the back of the room. */
    double least = MAX(height / 600.0, 1);
    while (self->zoom > least && measure_parts(self, heights, foci) * self->zoom > height)
        self->zoom = MAX(self->zoom - 0.04, least);
}

static void place_part(GscBoardView *self, Part *part, double whole, GscRect focus)
{
    gtk_adjustment_configure(part->scroll, gtk_adjustment_get_value(part->scroll), 0,
                             MAX(whole, part->height), WHEEL_STEP, part->height, part->height);
    if (self->reveal && focus.height > 0)
        gtk_adjustment_clamp_page(part->scroll, focus.y - 2, focus.y + focus.height + 2);
    int width = 0, least_height = 0;
    gtk_widget_measure(part->scrollbar, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    gtk_widget_measure(part->scrollbar, GTK_ORIENTATION_VERTICAL, -1, &least_height, NULL, NULL,
                       NULL);
    gtk_widget_set_child_visible(part->scrollbar, whole > part->height + 1);
    gtk_widget_size_allocate(part->scrollbar,
                             &(GtkAllocation){self->fitted_width - width + 6,
                                              (int)(part->top * self->zoom), width,
                                              MAX((int)(part->height * self->zoom), least_height)},
                             -1);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GscBoardView *self = GSC_BOARD_VIEW(widget);
    double heights[GSC_BOARD_N_PARTS] = {0};
    GscRect foci[GSC_BOARD_N_PARTS] = {{0}};
    if (self->board.moment && (width != self->fitted_width || height != self->fitted_height))
        fit_zoom(self, width, height);
    if (self->board.moment)
        measure_parts(self, heights, foci);
    double room = MAX(height / self->zoom - heights[GSC_BOARD_LAUNCH] - 2 * GAP, 0);
    gboolean finished = self->board.moment && self->board.moment->snapshot->finished;
    double share = finished ? RESULT_SHARE : MEMORY_SHARE;
    double units =
        MIN(heights[GSC_BOARD_UNITS], room - MIN(heights[GSC_BOARD_MEMORY], share * room));
    const double shares[] = {heights[GSC_BOARD_LAUNCH], units, room - units};
    double top = 0;
    for (GscBoardPart part = 0; part < GSC_BOARD_N_PARTS; part++) {
        self->parts[part].top = top;
        self->parts[part].height = shares[part];
        place_part(self, &self->parts[part], heights[part], foci[part]);
        top += shares[part] + GAP;
    }
    self->reveal = FALSE;
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GscBoardView *self = GSC_BOARD_VIEW(widget);
    if (!self->board.moment || self->fitted_width == 0)
        return;
    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, self->fitted_width, self->fitted_height));
    g_auto(GscPen) pen = gsc_pen_new(cr, gsc_widgets_get_theme());
    cairo_scale(cr, self->zoom, self->zoom);
    for (GscBoardPart part = 0; part < GSC_BOARD_N_PARTS; part++) {
        const Part *shown = &self->parts[part];
        GscCanvas canvas = make_canvas(self, &pen, shown);
        g_array_set_size(shown->spots, 0);
        canvas.spots = shown->spots;
        cairo_save(cr);
        cairo_rectangle(cr, 0, shown->top, canvas.width, shown->height);
        cairo_clip(cr);
        cairo_translate(cr, 0, shown->top - canvas.top);
        gsc_board_paint(&canvas, part);
        cairo_restore(cr);
    }
    cairo_destroy(cr);
    GTK_WIDGET_CLASS(gsc_board_view_parent_class)->snapshot(widget, snapshot);
}

static GscBoardPart find_part(GscBoardView *self, double y)
{
    GscBoardPart part = GSC_BOARD_MEMORY;
    while (part > 0 && y / self->zoom < self->parts[part].top)
        part--;
    return part;
}

const GscSpot *gsc_board_view_find_spot(GscBoardView *self, double x, double y)
{
    GscBoardPart part = find_part(self, y);
    const Part *shown = &self->parts[part];
    if (!self->board.moment || self->fitted_width == 0)
        return NULL;
    if (shown->spots->len == 0) {
        g_auto(GscPen) ruler = gsc_pen_new(NULL, gsc_widgets_get_theme());
        GscCanvas canvas = make_canvas(self, &ruler, shown);
        canvas.spots = shown->spots;
        gsc_board_paint(&canvas, part);
    }
    y = y / self->zoom - shown->top + gtk_adjustment_get_value(shown->scroll);
    for (guint i = shown->spots->len; i-- > 0;) {
        const GscSpot *spot = &g_array_index(shown->spots, GscSpot, i);
        if (gsc_rect_contains(spot->rect, x / self->zoom, y))
            return spot;
    }
    return NULL;
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    GscBoardView *self = GSC_BOARD_VIEW(widget);
    const GscSpot *spot = by_keyboard ? NULL : gsc_board_view_find_spot(self, x, y);
    /* Lanes and headings say it all themselves. */
    if (!spot || (spot->kind != GSC_SPOT_FOLD && spot->rect.width > GSC_BOARD_WIDTH / 2))
        return FALSE;
    g_autofree char *text = gsc_spot_describe(spot, self->board.moment);
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &(GdkRectangle){x - 6, y - 6, 12, 12});
    return TRUE;
}

void gsc_board_view_move(GscBoardView *self, GscMoveKind kind)
{
    gboolean one_item = kind == GSC_MOVE_ITEM_STEP || kind == GSC_MOVE_ITEM_BARRIER;
    gsc_stepper_move(self->stepper,
                     (GscMove){kind, self->board.group, one_item ? self->board.item : 0});
}

void gsc_board_view_choose_event(GscBoardView *self, guint32 event)
{
    gsc_board_choose_event(&self->board, event);
    changed(self, FALSE);
}

void gsc_board_view_choose_no_value(GscBoardView *self)
{
    gsc_board_choose_no_value(&self->board);
    changed(self, FALSE);
}

static void on_pressed(GscBoardView *self, int n_presses, double x, double y)
{
    GscBoard *board = &self->board;
    if (gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET(self))
        return;
    const GscSpot *found = gsc_board_view_find_spot(self, x, y);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (!found) {
        gsc_board_view_choose_no_value(self);
        return;
    }
    GscSpot spot = *found;
    if (spot.kind == GSC_SPOT_VALUE) {
        gsc_board_choose_place(board, spot.place);
    } else if (spot.kind == GSC_SPOT_EVENT) {
        gsc_board_choose_event(board, spot.event);
    } else if (spot.kind == GSC_SPOT_FOLD) {
        board->unfolded ^= (guint64)1 << spot.place.region;
    } else {
        gsc_board_choose_no_value(board);
        board->group = spot.pick.group;
        board->item = spot.pick.item;
    }
    changed(self, spot.kind == GSC_SPOT_GROUP);
    if (spot.kind == GSC_SPOT_MOVE)
        gsc_stepper_move(self->stepper, spot.pick);
    else if (spot.kind == GSC_SPOT_GROUP && find_part(self, y) == GSC_BOARD_LAUNCH &&
             board->moment->group_states[board->group] == GSC_GROUP_QUEUED)
        gsc_board_view_move(self, GSC_MOVE_ADMIT);
}

static void on_motion(GscBoardView *self, double x, double y)
{
    const GscSpot *spot = gsc_board_view_find_spot(self, x, y);
    self->pointer_y = y;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                    spot && spot->kind != GSC_SPOT_ITEM ? "pointer" : NULL);
}

static gboolean on_scroll(GscBoardView *self, double dx, double dy,
                          GtkEventControllerScroll *controller)
{
    GtkAdjustment *scroll = self->parts[find_part(self, self->pointer_y)].scroll;
    if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL)
        dy *= WHEEL_STEP;
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + dy);
    return TRUE;
}

static gboolean on_key(GscBoardView *self, guint key, guint code, GdkModifierType state)
{
    GscBoard *board = &self->board;
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    gboolean control = (state & GDK_CONTROL_MASK) != 0;
    if (!board->moment)
        return FALSE;
    if (!control && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)) {
        gsc_board_view_move(self, GSC_MOVE_ITEM_STEP);
        return TRUE;
    }
    if (across == 0 && down == 0)
        return FALSE;
    if (control) {
        gsc_board_move_place(board, across, down);
    } else {
        gsc_board_choose_no_value(board);
        board->group =
            (guint)CLAMP((int)board->group + across, 0, (int)board->moment->n_groups - 1);
        board->item = (guint)CLAMP((int)board->item + down, 0, (int)board->moment->group_size - 1);
    }
    changed(self, TRUE);
    return TRUE;
}

static void gsc_board_view_dispose(GObject *object)
{
    GscBoardView *self = GSC_BOARD_VIEW(object);
    if (self->stepper)
        g_signal_handlers_disconnect_by_data(self->stepper, self);
    g_clear_object(&self->stepper);
    gsc_board_clear(&self->board);
    for (GscBoardPart part = 0; part < GSC_BOARD_N_PARTS; part++) {
        g_clear_pointer(&self->parts[part].scrollbar, gtk_widget_unparent);
        g_clear_pointer(&self->parts[part].spots, g_array_unref);
    }
    G_OBJECT_CLASS(gsc_board_view_parent_class)->dispose(object);
}

static void gsc_board_view_class_init(GscBoardViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_board_view_dispose;
    widget_class->size_allocate = size_allocate;
    widget_class->snapshot = snapshot;
    widget_class->query_tooltip = query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "pictureview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    changed_signal = g_signal_new("changed", GSC_TYPE_BOARD_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void listen(GscBoardView *self, gpointer controller, const char *signal, GCallback callback)
{
    g_signal_connect_swapped(controller, signal, callback, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void gsc_board_view_init(GscBoardView *self)
{
    self->zoom = 1;
    for (Part *part = self->parts; part < self->parts + GSC_BOARD_N_PARTS; part++) {
        part->spots = g_array_new(FALSE, FALSE, sizeof(GscSpot));
        part->scroll = gtk_adjustment_new(0, 0, 0, 0, 0, 0);
        part->scrollbar = gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, part->scroll);
        gtk_widget_set_parent(part->scrollbar, GTK_WIDGET(self));
        g_signal_connect_swapped(part->scroll, "value-changed", G_CALLBACK(redraw), self);
    }
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
    gsc_widget_follow_theme(GTK_WIDGET(self));
    listen(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed));
    listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
           G_CALLBACK(on_scroll));
}
