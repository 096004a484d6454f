#include "app/widgets/step/gsc-step-view.h"

#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-result-bar.h"
#include "app/widgets/gsc-widgets.h"
#include "app/widgets/step/gsc-item-view.h"
#include "app/widgets/step/gsc-step-log.h"

#include <glib/gi18n.h>
#include <math.h>

#define TICK_MS 100
#define SLOW_TICK_MS 900

struct _GscStepView {
    AdwBin parent_instance;

    /* Template */
    GtkStack *stack;
    GscBoardView *board;
    GscItemView *item;
    GscStepLog *log;
    GscResultBar *result;
    GtkWidget *automatic, *log_box;
    GtkLabel *problem, *news, *log_title, *counter;
    GtkButton *play;
    GtkSpinner *busy;
    GtkRange *scrubber;
    GtkDropDown *pace;

    GscStepper *stepper; /* owned */
    guint timer;         /* while playing */
    gboolean by_hand;
    gboolean wants_focus; /* it was asked to take the focus before it had a board */
};

G_DEFINE_FINAL_TYPE(GscStepView, gsc_step_view, ADW_TYPE_BIN)

GscStepView *gsc_step_view_new(void)
{
    return g_object_new(GSC_TYPE_STEP_VIEW, NULL);
}

GscStepper *gsc_step_view_get_stepper(GscStepView *self)
{
    return self->stepper;
}

static void seek(GscStepView *self, gint64 position)
{
    guint last = self->by_hand ? gsc_stepper_count_moves(self->stepper) : GSC_MAX_MOVES;
    gsc_stepper_seek(self->stepper, MIN(position, last));
}

static void pause_playing(GscStepView *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    gtk_button_set_icon_name(self->play, "media-playback-start-symbolic");
}

void gsc_step_view_stop(GscStepView *self)
{
    pause_playing(self);
    gsc_stepper_stop(self->stepper);
    gsc_board_view_choose_no_value(self->board);
}

void gsc_step_view_advance(GscStepView *self, int direction)
{
    pause_playing(self);
    seek(self, (gint64)gsc_stepper_get_position(self->stepper) + direction);
}

static gboolean on_tick(gpointer data)
{
    static const guint strides[] = {1, 1, 10, 100};
    GscStepView *self = data;
    if (!gsc_stepper_is_busy(self->stepper))
        seek(self, (gint64)gsc_stepper_get_position(self->stepper) +
                       strides[gtk_drop_down_get_selected(self->pace)]);
    return G_SOURCE_CONTINUE;
}

static void start_playing(GscStepView *self)
{
    pause_playing(self);
    self->timer = g_timeout_add(
        gtk_drop_down_get_selected(self->pace) == 0 ? SLOW_TICK_MS : TICK_MS, on_tick, self);
    gtk_button_set_icon_name(self->play, "media-playback-pause-symbolic");
    on_tick(self);
}

static void on_pace_changed(GscStepView *self)
{
    if (self->timer)
        start_playing(self);
}

static void play(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GscStepView *self = GSC_STEP_VIEW(widget);
    if (self->timer) {
        pause_playing(self);
        return;
    }
    if (gsc_stepper_get_finished_trace(self->stepper))
        seek(self, 0);
    start_playing(self);
}

static void jump(GtkWidget *widget, const char *name, GVariant *parameter)
{
    pause_playing(GSC_STEP_VIEW(widget));
    seek(GSC_STEP_VIEW(widget), g_str_equal(name, "step.rewind") ? 0 : GSC_MAX_MOVES);
}

static void advance(GtkWidget *widget, const char *name, GVariant *parameter)
{
    gsc_step_view_advance(GSC_STEP_VIEW(widget), g_str_equal(name, "step.undo") ? -1 : 1);
}

static gboolean move_by_key(GtkWidget *widget, GVariant *args, gpointer kind)
{
    pause_playing(GSC_STEP_VIEW(widget));
    gsc_board_view_move(GSC_STEP_VIEW(widget)->board, GPOINTER_TO_UINT(kind));
    return TRUE;
}

static gboolean on_scrubbed(GscStepView *self, GtkScrollType scroll, double value)
{
    pause_playing(self);
    seek(self, llround(value));
    return TRUE;
}

static void update_controls(GscStepView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    guint position = gsc_stepper_get_position(self->stepper);
    gboolean ready = gsc_stepper_get_step_state(self->stepper) != NULL;
    gboolean onward = ready && !gsc_stepper_get_finished_trace(self->stepper) &&
                      (!self->by_hand || position < gsc_stepper_count_moves(self->stepper));
    gtk_widget_action_set_enabled(widget, "step.rewind", position > 0);
    gtk_widget_action_set_enabled(widget, "step.undo", position > 0);
    gtk_widget_action_set_enabled(widget, "step.next", onward);
    gtk_widget_action_set_enabled(widget, "step.finish", onward);
    gtk_widget_action_set_enabled(widget, "step.play", ready && !self->by_hand);
    gtk_spinner_set_spinning(self->busy, gsc_stepper_is_busy(self->stepper));
    if (!onward)
        pause_playing(self);
    if (!gsc_stepper_is_busy(self->stepper))
        gtk_range_set_range(self->scrubber, 0, MAX(gsc_stepper_get_horizon(self->stepper), 1));
    gtk_range_set_value(self->scrubber, position);
}

static void show_news(GscStepView *self, const GscBoard *board)
{
    const char *remark =
        board->has_place || board->lineage ? NULL : gsc_stepper_get_remark(self->stepper);
    GscBadge news = remark ? (GscBadge){g_strdup(remark)} : gsc_board_tell(board);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->board), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   news.text, -1);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->news), news.text);
    gsc_label_set_badge(self->news, news);
}

static void show_result(GscStepView *self, const GscStepState *moment)
{
    gtk_widget_set_visible(GTK_WIDGET(self->result), gsc_step_state_is_over(moment));
    if (!gsc_step_state_is_over(moment))
        return;
    const GscVariant *variant = gsc_target_get_variant(gsc_stepper_get_target(self->stepper));
    g_auto(GscHeadline) headline = gsc_headline_new(moment->experiment, moment->trace);
    gsc_result_bar_show_answer(self->result, &headline,
                               variant ? variant->sound : gsc_check_is_clean(moment->trace));
    gsc_result_bar_show_check(self->result, moment->trace, TRUE);
}

static void on_board_changed(GscStepView *self)
{
    const GscBoard *board = gsc_board_view_get_board(self->board);
    if (!board->moment)
        return;
    guint lost = board->moment->n_lost, steps = (guint)board->moment->snapshot->steps;
    gboolean whole = board->moment->trace->history->complete;
    g_autoptr(GString) counter = g_string_new(NULL);
    g_string_printf(counter, ngettext("%u step", "%u steps", steps), steps);
    if (lost > 0) {
        g_string_append(counter, whole ? " · " : " · ≥ ");
        g_string_append_printf(counter, ngettext("%u update lost", "%u updates lost", lost), lost);
    }
    gtk_label_set_text(self->counter, counter->str);
    gtk_label_set_text(self->log_title, board->lineage ? _("What made this value")
                                        : whole        ? _("What has happened")
                                                       : _("The latest steps"));
    show_news(self, board);
    show_result(self, board->moment);
    gsc_item_view_show(self->item, board);
}

void gsc_step_view_set_presenting(GscStepView *self, gboolean presenting)
{
    gtk_widget_set_visible(self->log_box, !presenting);
    gsc_item_view_set_narrow(self->item, presenting);
    on_board_changed(self);
}

void gsc_step_view_set_by_hand(GscStepView *self, gboolean by_hand)
{
    self->by_hand = by_hand;
    gtk_widget_set_visible(self->automatic, !by_hand);
    update_controls(self);
}

static void on_stepper_changed(GscStepView *self)
{
    const GError *error = gsc_stepper_get_error(self->stepper);
    gboolean ready = gsc_stepper_get_step_state(self->stepper) != NULL;
    /* The board loses the focus while another run is on its way. */
    self->wants_focus |= !ready && gtk_widget_is_focus(GTK_WIDGET(self->board));
    gtk_label_set_text(self->problem, error ? error->message : "");
    gtk_stack_set_visible_child_name(self->stack, error ? "problem" : ready ? "board" : "waiting");
    if (ready && self->wants_focus)
        gtk_widget_grab_focus(GTK_WIDGET(self));
    update_controls(self);
    if (gsc_stepper_get_remark(self->stepper)) {
        pause_playing(self);
        gsc_board_view_choose_no_value(self->board);
    }
}

gboolean gsc_step_view_export(GscStepView *self, const char *path, GError **error)
{
    return gsc_stepper_check_step_state(self->stepper, error) &&
           gsc_board_export(gsc_board_view_get_board(self->board), gsc_widgets_get_theme(),
                            gsc_target_get_title(gsc_stepper_get_target(self->stepper)), path,
                            error);
}

static gboolean grab_focus(GtkWidget *widget)
{
    GscStepView *self = GSC_STEP_VIEW(widget);
    self->wants_focus = !gtk_widget_get_mapped(GTK_WIDGET(self->board));
    return !self->wants_focus && gtk_widget_grab_focus(GTK_WIDGET(self->board));
}

static void unmap(GtkWidget *widget)
{
    pause_playing(GSC_STEP_VIEW(widget));
    GSC_STEP_VIEW(widget)->wants_focus = FALSE;
    GTK_WIDGET_CLASS(gsc_step_view_parent_class)->unmap(widget);
}

static void gsc_step_view_dispose(GObject *object)
{
    GscStepView *self = GSC_STEP_VIEW(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->stepper)
        g_signal_handlers_disconnect_by_data(self->stepper, self);
    g_clear_object(&self->stepper);
    G_OBJECT_CLASS(gsc_step_view_parent_class)->dispose(object);
}

#define BIND(name) gtk_widget_class_bind_template_child(widget_class, GscStepView, name)

static void gsc_step_view_class_init(GscStepViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_step_view_dispose;
    widget_class->grab_focus = grab_focus;
    widget_class->unmap = unmap;
    g_type_ensure(GSC_TYPE_BOARD_VIEW);
    g_type_ensure(GSC_TYPE_ITEM_VIEW);
    g_type_ensure(GSC_TYPE_RESULT_BAR);
    g_type_ensure(GSC_TYPE_STEP_LOG);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-step-view.ui");
    BIND(stack);
    BIND(board);
    BIND(log);
    BIND(item);
    BIND(result);
    BIND(automatic);
    BIND(problem);
    BIND(news);
    BIND(log_box);
    BIND(log_title);
    BIND(counter);
    BIND(busy);
    BIND(play);
    BIND(scrubber);
    BIND(pace);
    gtk_widget_class_bind_template_callback(widget_class, on_scrubbed);
    gtk_widget_class_bind_template_callback(widget_class, on_pace_changed);
    gtk_widget_class_install_action(widget_class, "step.rewind", NULL, jump);
    gtk_widget_class_install_action(widget_class, "step.finish", NULL, jump);
    gtk_widget_class_install_action(widget_class, "step.undo", NULL, advance);
    gtk_widget_class_install_action(widget_class, "step.next", NULL, advance);
    gtk_widget_class_install_action(widget_class, "step.play", NULL, play);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Home, 0, "step.rewind", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_End, 0, "step.finish", NULL);
}

static void add_shortcuts(GtkWidget *widget)
{
    static const char *const keys[] = {[GSC_MOVE_ITEM_STEP] = "s",
                                       [GSC_MOVE_ITEM_BARRIER] = "b",
                                       [GSC_MOVE_GROUP_STEP] = "<Shift>s",
                                       [GSC_MOVE_GROUP_BARRIER] = "<Shift>b"};
    for (guint kind = 0; kind < G_N_ELEMENTS(keys); kind++)
        gsc_widget_add_shortcut(widget, keys[kind],
                                gtk_callback_action_new(move_by_key, GUINT_TO_POINTER(kind), NULL));
    gsc_widget_add_shortcut(widget, "<Control>z", gtk_named_action_new("step.undo"));
    gsc_widget_add_shortcut(widget, "<Control>space", gtk_named_action_new("step.play"));
}

static void gsc_step_view_init(GscStepView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->stepper = gsc_stepper_new();
    gsc_board_view_follow(self->board, self->stepper);
    gsc_step_log_follow(self->log, self->board);
    g_signal_connect_swapped(self->board, "changed", G_CALLBACK(on_board_changed), self);
    g_signal_connect_swapped(self->stepper, "changed", G_CALLBACK(on_stepper_changed), self);
    g_signal_connect_swapped(self->stepper, "message", G_CALLBACK(pause_playing), self);
    add_shortcuts(GTK_WIDGET(self));
    update_controls(self);
}
