#include "app/widgets/gsc-runner.h"

#include <adwaita.h>
#include <glib/gi18n.h>

struct _GscRunner {
    GObject parent_instance;
    GtkWidget *widget; /* borrowed */

    /* Owned */
    GscSession *session;
    GscTarget *target;
    GscRun *latest, *shown;

    GscConsent consent; /* what the user has allowed for this target */
    gboolean asked;     /* about the latest run */
};

G_DEFINE_FINAL_TYPE(GscRunner, gsc_runner, G_TYPE_OBJECT)

static guint changed_signal;

static void on_hang_answer(GscRunner *self, const char *response)
{
    if (g_str_equal(response, "run")) {
        self->consent = GSC_CONSENT_HANG;
        gsc_runner_run(self);
    } else if (g_str_equal(response, "simulate")) {
        GscSchedule schedule = gsc_session_get_schedule(self->session);
        gsc_runner_simulate(self, &schedule, NULL);
    }
}

static void ask_about_hang(GscRunner *self)
{
    GtkWidget *widget = adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(self->widget)), _("Run a Kernel That May Never End?"),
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

/* The run that was on show outlives the signal, so that nothing on screen dangles. */
static void show_latest(GscRunner *self)
{
    GscRun *old = self->shown;
    self->shown = self->latest ? g_object_ref(self->latest) : NULL;
    g_signal_emit(self, changed_signal, 0);
    g_clear_object(&old);
}

static void on_run_changed(GscRunner *self)
{
    const GscRunState *state = gsc_run_get_state(self->latest);
    if (state->needs == GSC_CONSENT_HANG && !self->asked) {
        self->asked = TRUE;
        ask_about_hang(self);
    }
    if (state->done || (state->checked && !state->check_done))
        show_latest(self);
    else
        g_signal_emit(self, changed_signal, 0);
}

static void drop_latest(GscRunner *self)
{
    if (self->latest)
        gsc_run_cancel(self->latest);
    g_clear_object(&self->latest);
}

static void start(GscRunner *self, GscRunPlan plan)
{
    drop_latest(self);
    self->asked = FALSE;
    plan.target = self->target;
    if (plan.target && plan.engine) {
        self->latest = gsc_run_start(&plan);
        g_signal_connect_object(self->latest, "changed", G_CALLBACK(on_run_changed), self,
                                G_CONNECT_SWAPPED);
    }
    /* One kernel's source and result never stand under another's title. */
    if (!self->shown || gsc_target_get_variant(gsc_run_get_plan(self->shown)->target) !=
                            gsc_target_get_variant(self->target))
        show_latest(self);
    else
        g_signal_emit(self, changed_signal, 0);
}

static void start_on_session(GscRunner *self, GscConsent consent)
{
    start(self, (GscRunPlan){.engine = gsc_session_get_engine(self->session),
                             .schedule = gsc_session_get_schedule(self->session),
                             .widen = gsc_session_get_widen(self->session),
                             .consent = consent});
}

/* Out of sight it takes no core from what is in sight, and catches up when it is mapped. */
static void refresh(GscRunner *self)
{
    self->consent = GSC_CONSENT_NONE;
    if (gtk_widget_get_mapped(self->widget)) {
        start_on_session(self, GSC_CONSENT_NONE);
    } else {
        drop_latest(self);
        show_latest(self);
    }
}

static void on_mapped(GscRunner *self)
{
    if (!self->latest)
        refresh(self);
}

void gsc_runner_set_target(GscRunner *self, GscTarget *target)
{
    gsc_target_ref(target);
    g_clear_pointer(&self->target, gsc_target_unref);
    self->target = target;
    refresh(self);
}

GscTarget *gsc_runner_get_target(GscRunner *self)
{
    return self->target;
}

void gsc_runner_run(GscRunner *self)
{
    start_on_session(self, MAX(self->consent, GSC_CONSENT_RUN));
}

void gsc_runner_simulate(GscRunner *self, const GscSchedule *schedule, GArray *moves)
{
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    start(self,
          (GscRunPlan){.engine = simulator,
                       .schedule = schedule ? *schedule : gsc_session_get_schedule(self->session),
                       .moves = moves,
                       .search = !schedule});
}

void gsc_runner_stop(GscRunner *self)
{
    if (!self->latest || (!gsc_runner_is_busy(self) && gsc_run_get_state(self->latest)->check_done))
        return;
    gsc_run_cancel(self->latest);
    show_latest(self);
}

GscRun *gsc_runner_get_latest(GscRunner *self)
{
    return self->latest;
}

GscRun *gsc_runner_get_shown(GscRunner *self)
{
    return self->shown;
}

gboolean gsc_runner_is_busy(GscRunner *self)
{
    return self->latest && !gsc_run_get_state(self->latest)->done;
}

GscRunner *gsc_runner_new(GscSession *session, GtkWidget *widget)
{
    GscRunner *self = g_object_new(GSC_TYPE_RUNNER, NULL);
    self->session = g_object_ref(session);
    self->widget = widget;
    g_signal_connect_object(session, "engine-changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(widget, "map", G_CALLBACK(on_mapped), self, G_CONNECT_SWAPPED);
    return self;
}

static void gsc_runner_finalize(GObject *object)
{
    GscRunner *self = GSC_RUNNER(object);
    drop_latest(self);
    g_clear_object(&self->shown);
    g_clear_object(&self->session);
    g_clear_pointer(&self->target, gsc_target_unref);
    G_OBJECT_CLASS(gsc_runner_parent_class)->finalize(object);
}

static void gsc_runner_class_init(GscRunnerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gsc_runner_finalize;
    changed_signal = g_signal_new("changed", GSC_TYPE_RUNNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void gsc_runner_init(GscRunner *self)
{
}
