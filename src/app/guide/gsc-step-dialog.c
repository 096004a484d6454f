#include "app/guide/gsc-step-dialog.h"

#include "app/widgets/gsc-widgets.h"
#include "lessons/gsc-lesson-write.h"

#include <glib/gi18n.h>

struct _GscStepDialog {
    AdwWindow parent_instance;

    /* Template */
    GtkEditable *step_title, *caption, *question;
    AdwComboRow *ask;
    AdwActionRow *place;
    GtkWidget *add;
    GtkLabel *problem;

    /* Owned */
    GscSession *session;
    GscRun *runs[2]; /* finished; the second may be NULL */
    char *folder;
};

G_DEFINE_FINAL_TYPE(GscStepDialog, gsc_step_dialog, ADW_TYPE_WINDOW)

static gboolean is_filled(GtkEditable *entry)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    return *text != '\0';
}

static void update(GscStepDialog *self)
{
    if (!self->session)
        return;
    gboolean asks = adw_combo_row_get_selected(self->ask) != GSC_ASK_NOTHING;
    gtk_widget_set_sensitive(GTK_WIDGET(self->question), asks);
    gtk_widget_set_sensitive(self->add, self->folder && is_filled(self->caption) &&
                                            (!asks || is_filled(self->question)));
    g_autofree char *shown = self->folder ? g_filename_display_name(self->folder) : NULL;
    g_autofree char *markup = g_markup_escape_text(
        shown ? shown : _("Choose a lesson’s folder, or an empty one to start a lesson"), -1);
    adw_action_row_set_subtitle(self->place, markup);
}

static void set_folder(GtkWidget *widget, const char *folder)
{
    GscStepDialog *self = GSC_STEP_DIALOG(widget);
    g_free(self->folder);
    self->folder = g_strdup(folder);
    update(self);
}

static void on_choose(GtkWidget *self)
{
    gsc_widget_ask_for_folder(self, _("Choose a Lesson’s Folder"), set_folder);
}

static void on_add(GscStepDialog *self)
{
    GscNewStep step = {gtk_editable_get_text(self->step_title),
                       gtk_editable_get_text(self->caption), adw_combo_row_get_selected(self->ask),
                       gtk_editable_get_text(self->question)};
    for (guint side = 0; side < 2 && self->runs[side]; side++) {
        const GscTarget *target = gsc_run_get_plan(self->runs[side])->target;
        const GscRunState *state = gsc_run_get_state(self->runs[side]);
        step.sides[side] = (GscNewSide){gsc_target_get_title(target),
                                        gsc_target_get_variant(target), state->experiment};
        if (step.sides[side].variant)
            step.settings = gsc_target_get_settings(target);
        if (side == 0 && state->trace && state->trace->simulated)
            step.schedule = state->trace->schedule;
    }
    g_autoptr(GError) error = NULL;
    if (!gsc_lesson_add_step(self->folder, &step, &error)) {
        gsc_label_set_or_hide(self->problem, error->message);
        return;
    }
    gtk_widget_activate_action(GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(self))),
                               "win.lesson", "s", self->folder);
    gsc_session_tell(self->session, _("The step was added at the end of the lesson."));
    gtk_window_close(GTK_WINDOW(self));
}

void gsc_step_dialog_present(GscSession *session, GscPanePair *pair, const char *folder)
{
    GscRun *runs[2] = {NULL};
    for (guint side = 0; side < MIN(gsc_pane_pair_count_panes(pair), 2); side++) {
        runs[side] = gsc_pane_get_run(gsc_pane_pair_get_pane(pair, side));
        if (!runs[side] || !gsc_run_get_state(runs[side])->experiment) {
            gsc_session_tell(session, _("There is no result to add yet."));
            return;
        }
    }
    GscStepDialog *self = g_object_new(GSC_TYPE_STEP_DIALOG, "transient-for",
                                       gtk_widget_get_root(GTK_WIDGET(pair)), NULL);
    self->session = g_object_ref(session);
    for (guint side = 0; side < 2; side++)
        g_set_object(&self->runs[side], runs[side]);
    set_folder(GTK_WIDGET(self), folder);
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(GTK_WIDGET(self->step_title));
}

static void gsc_step_dialog_dispose(GObject *object)
{
    GscStepDialog *self = GSC_STEP_DIALOG(object);
    g_clear_object(&self->session);
    g_clear_object(&self->runs[0]);
    g_clear_object(&self->runs[1]);
    g_clear_pointer(&self->folder, g_free);
    G_OBJECT_CLASS(gsc_step_dialog_parent_class)->dispose(object);
}

static void gsc_step_dialog_class_init(GscStepDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_step_dialog_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-step-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, GscStepDialog, step_title);
    gtk_widget_class_bind_template_child(widget_class, GscStepDialog, caption);
    gtk_widget_class_bind_template_child(widget_class, GscStepDialog, question);
    gtk_widget_class_bind_template_child(widget_class, GscStepDialog, ask);
    gtk_widget_class_bind_template_child(widget_class, GscStepDialog, place);
    gtk_widget_class_bind_template_child(widget_class, GscStepDialog, add);
    gtk_widget_class_bind_template_child(widget_class, GscStepDialog, problem);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_bind_template_callback(widget_class, on_choose);
    gtk_widget_class_bind_template_callback(widget_class, on_add);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void gsc_step_dialog_init(GscStepDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
