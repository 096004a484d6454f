#include "app/code/gsc-sweep-box.h"

#include "analysis/gsc-sweep.h"
#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>

#define RUN_SECONDS 5.0

struct _GscSweepBox {
    GtkBox parent_instance;
    /* Template */
    GtkLabel *title, *text;
    GtkWidget *spinner, *open;
    /* Owned */
    GscSession *session;
    GCancellable *cancellable;
    GscSweep *sweep;
};

G_DEFINE_FINAL_TYPE(GscSweepBox, gsc_sweep_box, GTK_TYPE_BOX)

static void show(GscSweepBox *self, GscTone tone, const char *title, const char *text)
{
    gtk_label_set_text(self->title, title);
    gsc_widget_set_tone(GTK_WIDGET(self->title), tone);
    gsc_label_set_or_hide(self->text, text);
    gtk_widget_set_visible(self->spinner, text == NULL);
    gtk_widget_set_visible(self->open, self->sweep && self->sweep->plan);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

static void on_swept(GObject *source, GAsyncResult *result, gpointer data)
{
    GscSweepBox *self = GSC_SWEEP_BOX(source);
    g_autoptr(GError) error = NULL;
    GscSweep *sweep = g_task_propagate_pointer(G_TASK(result), &error);
    if (!sweep) {
        if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
            show(self, GSC_TONE_DOUBTFUL, _("Not swept"), error->message);
        return;
    }
    self->sweep = sweep;
    g_autofree char *text = g_strchomp(gsc_sweep_describe(sweep));
    show(self, sweep->failure ? GSC_TONE_BAD : GSC_TONE_NEUTRAL,
         sweep->failure ? _("A case fails") : _("No case fails"), text);
}

static void run(GTask *task, gpointer source, gpointer target, GCancellable *cancellable)
{
    GError *error = NULL;
    GscSweep *sweep = gsc_sweep_run(target, RUN_SECONDS, cancellable, &error);
    if (sweep)
        g_task_return_pointer(task, sweep, (GDestroyNotify)gsc_sweep_free);
    else
        g_task_return_error(task, error);
}

static void forget(GscSweepBox *self)
{
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_clear_pointer(&self->sweep, gsc_sweep_free);
}

void gsc_sweep_box_clear(GscSweepBox *self)
{
    forget(self);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

void gsc_sweep_box_start(GscSweepBox *self, const GscPlan *plan)
{
    forget(self);
    self->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_swept, NULL);
    g_task_set_task_data(task, gsc_target_new_for_plan(plan), (GDestroyNotify)gsc_target_unref);
    g_task_run_in_thread(task, run);
    show(self, GSC_TONE_NEUTRAL, _("Trying other sizes and values…"), NULL);
}

/* As a kernel of its own, so that the user's launch stays as it is. */
static void open_case(GscSweepBox *self)
{
    g_autoptr(GscPlan) plan = gsc_plan_copy(self->sweep->plan);
    g_autofree char *title = g_strdup_printf(_("%s, failing case"), plan->program->title);
    gsc_plan_set_text(&plan->program->title, title);
    g_autoptr(GscTarget) target = gsc_target_new_for_plan(plan);
    gsc_session_set_target(self->session, target);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.edit-copy", NULL);
}

GscSweepBox *gsc_sweep_box_new(GscSession *session)
{
    GscSweepBox *self = g_object_new(GSC_TYPE_SWEEP_BOX, NULL);
    self->session = g_object_ref(session);
    return self;
}

static void gsc_sweep_box_dispose(GObject *object)
{
    forget(GSC_SWEEP_BOX(object));
    g_clear_object(&GSC_SWEEP_BOX(object)->session);
    G_OBJECT_CLASS(gsc_sweep_box_parent_class)->dispose(object);
}

static void gsc_sweep_box_class_init(GscSweepBoxClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_sweep_box_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-sweep-box.ui");
    gtk_widget_class_bind_template_child(widget_class, GscSweepBox, title);
    gtk_widget_class_bind_template_child(widget_class, GscSweepBox, text);
    gtk_widget_class_bind_template_child(widget_class, GscSweepBox, spinner);
    gtk_widget_class_bind_template_child(widget_class, GscSweepBox, open);
    gtk_widget_class_bind_template_callback(widget_class, open_case);
}

static void gsc_sweep_box_init(GscSweepBox *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
