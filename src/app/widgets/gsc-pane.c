/* The pane's runs. What it shows of them is in gsc-pane-display.c. */
#include "app/widgets/gsc-pane-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE(GscPane, gsc_pane, ADW_TYPE_BIN)

static guint changed_signal;

static void start_repeat(GscPane *self)
{
    const GscRunPlan *plan = gsc_run_get_plan(self->run);
    const GscRunState *state = gsc_run_get_state(self->run);
    GscRequest request = gsc_request_new(state->experiment, plan->engine->engine);
    request.schedule = plan->schedule;
    request.widen = plan->widen;
    request.runs = GSC_REPEAT_RUNS;
    gboolean simulate =
        plan->engine->engine == GSC_SIMULATOR || (state->checked && state->checked->checked);
    gsc_histogram_view_start(self->histogram, &request, plan->engine, simulate);
}

static void on_hang_answer(GscPane *self, const char *response)
{
    if (g_str_equal(response, "run")) {
        self->consent = GSC_CONSENT_HANG;
        gsc_pane_run(self);
    } else if (g_str_equal(response, "simulate")) {
        GscSchedule schedule = gsc_session_get_schedule(self->session);
        gsc_pane_simulate(self, &schedule);
    }
}

static void ask_about_hang(GscPane *self)
{
    GtkWidget *widget = adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), _("Run a Kernel That May Never End?"),
        _("The simulator found that it can wait for ever. On a graphics card that can freeze the "
          "whole desktop."));
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(widget);
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "simulate", _("_Simulate"),
                                     "run", _("_Run Anyway"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "run", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_default_response(dialog, "simulate");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_hang_answer), self,
                            G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void announce(GscPane *self)
{
    gsc_pane_update(self);
    g_signal_emit(self, changed_signal, 0);
}

static void on_run_changed(GscPane *self)
{
    const GscRunState *state = gsc_run_get_state(self->run);
    /* The picture on show belongs to the old run, which must outlive the update. */
    g_autoptr(GscRun) old = NULL;
    if (state->done && self->shown != self->run) {
        old = self->shown;
        self->shown = g_object_ref(self->run);
        if (state->needs == GSC_CONSENT_HANG)
            ask_about_hang(self);
    }
    if (self->wants_repeat && state->done && state->check_done) {
        self->wants_repeat = FALSE;
        if (state->trace)
            start_repeat(self);
    }
    announce(self);
}

static void drop_run(GscPane *self)
{
    if (self->run)
        gsc_run_cancel(self->run);
    g_clear_object(&self->run);
}

static void start(GscPane *self, GscRunPlan plan)
{
    drop_run(self);
    self->stale = FALSE;
    plan.target = self->target;
    if (plan.target && plan.engine) {
        self->run = gsc_run_start(&plan);
        g_signal_connect_object(self->run, "changed", G_CALLBACK(on_run_changed), self,
                                G_CONNECT_SWAPPED);
    }
    announce(self);
}

static void start_on_session(GscPane *self, GscConsent consent)
{
    start(self, (GscRunPlan){.engine = gsc_session_get_engine(self->session),
                             .schedule = gsc_session_get_schedule(self->session),
                             .widen = gsc_session_get_widen(self->session),
                             .consent = consent});
}

/* A pane out of sight takes no core from those in sight: it catches up when it is mapped. */
static void refresh(GscPane *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self))) {
        start_on_session(self, GSC_CONSENT_NONE);
    } else {
        G_GNUC_UNUSED g_autoptr(GscRun) old = g_steal_pointer(&self->shown);
        drop_run(self);
        self->stale = TRUE;
        gsc_pane_update(self);
    }
}

static void on_engine_changed(GscPane *self)
{
    self->consent = GSC_CONSENT_NONE;
    gsc_histogram_view_stop(self->histogram);
    refresh(self);
}

void gsc_pane_set_target(GscPane *self, GscTarget *target)
{
    if (target == self->target)
        return;
    g_clear_pointer(&self->target, gsc_target_unref);
    self->target = gsc_target_ref(target);
    self->consent = GSC_CONSENT_NONE;
    self->wants_repeat = FALSE;
    gtk_label_set_text(self->title, gsc_target_get_title(target));
    gsc_histogram_view_clear(self->histogram);
    refresh(self);
}

GscTarget *gsc_pane_get_target(GscPane *self)
{
    return self->target;
}

void gsc_pane_run(GscPane *self)
{
    start_on_session(self, MAX(self->consent, GSC_CONSENT_RUN));
}

void gsc_pane_repeat(GscPane *self)
{
    self->wants_repeat = TRUE;
    gsc_pane_run(self);
}

void gsc_pane_stop(GscPane *self)
{
    self->wants_repeat = FALSE;
    gsc_histogram_view_stop(self->histogram);
    if (!self->run || self->run == self->shown)
        return;
    G_GNUC_UNUSED g_autoptr(GscRun) old = g_steal_pointer(&self->shown);
    drop_run(self);
    announce(self);
}

void gsc_pane_simulate(GscPane *self, const GscSchedule *schedule)
{
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    start(self,
          (GscRunPlan){.engine = simulator,
                       .schedule = schedule ? *schedule : gsc_session_get_schedule(self->session),
                       .search = !schedule});
}

GscRun *gsc_pane_get_run(GscPane *self)
{
    return self->run == self->shown ? self->run : NULL;
}

guint gsc_pane_count_steps(GscPane *self)
{
    GscPicture *picture = gsc_picture_view_get_picture(self->view);
    return picture ? gsc_picture_count_steps(picture) : 0;
}

void gsc_pane_set_position(GscPane *self, double step, double n_steps)
{
    gsc_picture_view_set_position(self->view, step, n_steps);
    if (self->table && gtk_widget_get_mapped(GTK_WIDGET(self->table)))
        gsc_value_table_refresh(self->table);
}

void gsc_pane_set_title_widget(GscPane *self, GtkWidget *widget)
{
    gtk_widget_set_visible(GTK_WIDGET(self->title), FALSE);
    adw_bin_set_child(self->title_bin, widget);
}

void gsc_pane_set_wide(GscPane *self, gboolean wide)
{
    self->wide = wide;
    gsc_pane_update(self);
}

void gsc_pane_set_concealed(GscPane *self, gboolean concealed)
{
    self->concealed = concealed;
    gsc_pane_update(self);
}

void gsc_pane_set_explained(GscPane *self, gboolean explained)
{
    self->explained = explained;
    gsc_pane_update(self);
}

gboolean gsc_pane_get_panel(GscPane *self, GscPanel *panel)
{
    GscRun *run = gsc_pane_get_run(self);
    const GscRunState *state = run ? gsc_run_get_state(run) : NULL;
    if (!state || !state->trace)
        return FALSE;
    const GscVariant *variant = gsc_target_get_variant(self->target);
    *panel = (GscPanel){
        .title = gsc_target_get_title(self->target),
        .explanation = variant ? _(variant->explanation) : NULL,
        .experiment = state->experiment,
        .trace = state->trace,
        .checked = state->checked,
        .sound = gsc_run_is_sound(run),
        .picture = gsc_picture_view_get_picture(self->view),
        .viewport = gsc_picture_view_get_frame(self->view).viewport,
        .histogram = gsc_histogram_view_get_histogram(self->histogram),
    };
    return TRUE;
}

GscPane *gsc_pane_new(GscSession *session)
{
    GscPane *self = g_object_new(GSC_TYPE_PANE, NULL);
    self->session = g_object_ref(session);
    g_signal_connect_object(session, "engine-changed", G_CALLBACK(on_engine_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->histogram, "failed", G_CALLBACK(gsc_session_tell), session,
                            G_CONNECT_SWAPPED);
    gsc_pane_update(self);
    return self;
}

static void gsc_pane_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gsc_pane_parent_class)->map(widget);
    if (GSC_PANE(widget)->stale)
        refresh(GSC_PANE(widget));
}

static void gsc_pane_dispose(GObject *object)
{
    GscPane *self = GSC_PANE(object);
    drop_run(self);
    if (self->session) {
        g_signal_handlers_disconnect_by_data(self->session, self);
        g_signal_handlers_disconnect_by_data(self->view, self);
        gsc_picture_view_set_picture(self->view, NULL, NULL);
        gsc_histogram_view_stop(self->histogram);
    }
    g_clear_object(&self->session);
    g_clear_object(&self->source);
    g_clear_object(&self->tab);
    g_clear_pointer(&self->target, gsc_target_unref);
    G_OBJECT_CLASS(gsc_pane_parent_class)->dispose(object);
    g_clear_object(&self->shown);
}

static void gsc_pane_class_init(GscPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_pane_dispose;
    widget_class->map = gsc_pane_map;
    changed_signal = g_signal_new("changed", GSC_TYPE_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    g_type_ensure(GSC_TYPE_PICTURE_VIEW);
    g_type_ensure(GSC_TYPE_HISTOGRAM_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, GSC_RESOURCE_PATH "/gsc-pane.ui");
    gtk_widget_class_bind_template_child(widget_class, GscPane, title_bin);
    gtk_widget_class_bind_template_child(widget_class, GscPane, title);
    gtk_widget_class_bind_template_child(widget_class, GscPane, figure);
    gtk_widget_class_bind_template_child(widget_class, GscPane, detail);
    gtk_widget_class_bind_template_child(widget_class, GscPane, engine);
    gtk_widget_class_bind_template_child(widget_class, GscPane, answer_badge);
    gtk_widget_class_bind_template_child(widget_class, GscPane, check_badge);
    gtk_widget_class_bind_template_child(widget_class, GscPane, status);
    gtk_widget_class_bind_template_child(widget_class, GscPane, summary);
    gtk_widget_class_bind_template_child(widget_class, GscPane, explanation);
    gtk_widget_class_bind_template_child(widget_class, GscPane, result);
    gtk_widget_class_bind_template_child(widget_class, GscPane, busy);
    gtk_widget_class_bind_template_child(widget_class, GscPane, tools);
    gtk_widget_class_bind_template_child(widget_class, GscPane, order_tab);
    gtk_widget_class_bind_template_child(widget_class, GscPane, source_tab);
    gtk_widget_class_bind_template_child(widget_class, GscPane, zoom_buttons);
    gtk_widget_class_bind_template_child(widget_class, GscPane, fail_button);
    gtk_widget_class_bind_template_child(widget_class, GscPane, status_button);
    gtk_widget_class_bind_template_child(widget_class, GscPane, words);
    gtk_widget_class_bind_template_child(widget_class, GscPane, stack);
    gtk_widget_class_bind_template_child(widget_class, GscPane, view);
    gtk_widget_class_bind_template_child(widget_class, GscPane, histogram);
    gtk_widget_class_bind_template_child(widget_class, GscPane, source_page);
    gtk_widget_class_bind_template_child(widget_class, GscPane, side);
    gtk_widget_class_bind_template_child(widget_class, GscPane, values_page);
    gtk_widget_class_bind_template_child(widget_class, GscPane, report);
    gtk_widget_class_bind_template_child(widget_class, GscPane, excerpt);
}

static void gsc_pane_init(GscPane *self)
{
    self->explained = TRUE;
    gtk_widget_init_template(GTK_WIDGET(self));
    gsc_pane_add_actions(self);
    g_signal_connect_swapped(self->histogram, "replay", G_CALLBACK(gsc_pane_simulate), self);
    g_signal_connect_swapped(self->view, "changed", G_CALLBACK(gsc_pane_update), self);
}
