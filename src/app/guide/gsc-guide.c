/* The user may turn a knob or choose another kernel in the middle of a step. The guide lets them,
 * and the next step sets the page up afresh. Otherwise a step that runs what the one before ran
 * keeps that run, so that the result that is revealed is the one that was predicted. */
#include "app/guide/gsc-guide.h"

#include "analysis/gsc-lesson-run.h"
#include "app/guide/gsc-cost-row.h"
#include "app/guide/gsc-guide-bar.h"
#include "app/guide/gsc-prediction.h"
#include "app/guide/gsc-step-dialog.h"
#include "app/widgets/gsc-widgets.h"
#include "draw/basics/gsc-handout-export.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

struct _GscGuide {
    AdwBin parent_instance;

    /* Borrowed */
    GscSession *session;
    GscPanePair *pair;
    GscGuideBar *bar;
    GscPrediction *prediction;
    GscCostRow *costs;
    const GscLesson *lesson;
    const GscGuidedStep *step;

    /* Owned */
    GscTarget *staged;         /* what the step put into the left pane */
    char *folder;              /* of the teacher's lesson that was on show last, or NULL */
    GCancellable *cancellable; /* of exports */
    gboolean left_schedule;    /* the pane went back to the session's engine while out of sight */
};

G_DEFINE_FINAL_TYPE(GscGuide, gsc_guide, ADW_TYPE_BIN)

const GscGuidedStep *gsc_guide_get_step(GscGuide *self)
{
    return self->step;
}

static GscPane *get_pane(GscGuide *self, guint side)
{
    return gsc_pane_pair_get_pane(self->pair, side);
}

static gboolean is_as_staged(GscGuide *self)
{
    return self->step && gsc_pane_get_target(get_pane(self, 0)) == self->staged;
}

static GscRun *get_checked_run(GscGuide *self, guint side)
{
    GscRun *run = gsc_pane_get_run(get_pane(self, side));
    return run && gsc_run_get_state(run)->check_done ? run : NULL;
}

static void update_figures(GscGuide *self)
{
    GscCue cue = self->step ? self->step->cue : GSC_CUE_SHOW;
    if (cue == GSC_CUE_REVEAL)
        gsc_prediction_reveal(self->prediction,
                              is_as_staged(self) ? gsc_pane_get_run(get_pane(self, 0)) : NULL);
    gboolean pair = !gsc_pane_pair_get_alone(self->pair);
    GscRun *left = get_checked_run(self, 0), *right = pair ? get_checked_run(self, 1) : NULL;
    if (cue == GSC_CUE_TIME && left && (right || !pair))
        gsc_cost_row_show(self->costs, left, right);
    else
        gsc_cost_row_show(self->costs, NULL, NULL);
}

static void apply_schedule(GscGuide *self)
{
    self->left_schedule = !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->left_schedule || !is_as_staged(self))
        return;
    const GscStaging *staging = self->step->staging;
    for (guint side = 0; staging->schedule.units > 0 && side < (staging->right ? 2 : 1); side++)
        gsc_pane_simulate(get_pane(self, side), &staging->schedule);
}

static void on_page_mapped(GscGuide *self)
{
    if (self->left_schedule)
        apply_schedule(self);
}

static void on_pair_changed(GscGuide *self)
{
    const GscSettings *settings = gsc_pane_pair_get_settings(self->pair);
    const char *folder = settings ? gsc_settings_get_lesson(settings)->folder : NULL;
    if (folder) {
        g_free(self->folder);
        self->folder = g_strdup(folder);
    }
    update_figures(self);
}

static void stage(GscGuide *self)
{
    const GscStaging *staging = self->step->staging;
    gsc_pane_pair_show(self->pair, staging->settings, staging->left, staging->right);
    g_clear_pointer(&self->staged, gsc_target_unref);
    self->staged = gsc_target_ref(gsc_pane_get_target(get_pane(self, 0)));
    apply_schedule(self);
}

static void dress_panes(GscGuide *self)
{
    static const GscGuidedStep plain = {.tab = "picture", .group = G_MAXUINT32};
    const GscGuidedStep *step = self->step ? self->step : &plain;
    gsc_pane_pair_set_concealed(self->pair, gsc_guided_step_conceals(step));
    for (guint side = 0; side < 2; side++) {
        gsc_pane_set_explained(get_pane(self, side), !self->step);
        gsc_pane_show_tab(get_pane(self, side), step->tab);
    }
    gsc_pane_set_focus(get_pane(self, 0), step->first_line, step->last_line, step->group);
    gsc_pane_set_focus(get_pane(self, 1), 0, 0, step->group);
}

/* The bundled lesson after this one (1) or before it (-1), or NULL. */
static const GscLesson *find_neighbour(const GscLesson *lesson, int direction)
{
    const GscLesson *const *lessons = gsc_lesson_list();
    for (int i = 0; lessons[i]; i++) {
        if (lessons[i] == lesson)
            return i + direction >= 0 ? lessons[i + direction] : NULL;
    }
    return NULL;
}

static void fill_bar(GscGuide *self)
{
    const GscGuidedStep *step = self->step;
    const GscLesson *lesson = self->lesson;
    const char *onward = lesson->folder              ? _("Done")
                         : find_neighbour(lesson, 1) ? _("Next Lesson")
                                                     : _("Exercises");
    gsc_guide_bar_show(self->bar, (guint)(step - lesson->steps), lesson->n_steps, _(step->title),
                       _(step->text), onward);
    gsc_guide_bar_set_can_go_back(self->bar, !lesson->folder || step > lesson->steps);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gsc_guide_bar_focus_next(self->bar);
    gtk_widget_set_visible(GTK_WIDGET(self->costs), step->cue == GSC_CUE_TIME);
    gtk_widget_set_visible(GTK_WIDGET(self->prediction), step->poll != NULL);
    gsc_guide_bar_place(self->bar, GTK_WIDGET(self->costs), !step->staging->right);
    gsc_guide_bar_place(self->bar, GTK_WIDGET(self->prediction), step->cue == GSC_CUE_REVEAL);
    if (step->poll)
        gsc_prediction_set_poll(self->prediction, step->poll);
    if (step->cue == GSC_CUE_ASK)
        gsc_prediction_ask(self->prediction);
}

static void go_to(GscGuide *self, const GscLesson *lesson, guint index)
{
    const GscGuidedStep *step = &lesson->steps[index];
    /* A histogram goes only with its target. */
    gboolean keep = is_as_staged(self) && self->step->cue != GSC_CUE_REPEAT &&
                    self->step->staging == step->staging;
    self->lesson = lesson;
    self->step = step;
    fill_bar(self);
    if (!keep)
        stage(self);
    dress_panes(self);
    if (step->cue == GSC_CUE_REPEAT) {
        for (guint side = 0; side < gsc_pane_pair_count_panes(self->pair); side++)
            gsc_pane_repeat_as_is(get_pane(self, side));
    }
    update_figures(self);
}

static void begin_at(GscGuide *self, const GscLesson *lesson, guint index)
{
    gsc_prediction_set_poll(self->prediction, NULL);
    if (lesson->n_steps > 0) {
        self->step = NULL;
        go_to(self, lesson, MIN(index, lesson->n_steps - 1));
        return;
    }
    gsc_guide_stop(self);
    g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
    gsc_pane_pair_show(self->pair, settings, lesson->variants,
                       gsc_lesson_find_variant(lesson, lesson->remedy, NULL));
    gsc_session_tell(self->session, _("This lesson has no guided steps."));
}

void gsc_guide_start(GscGuide *self, const GscLesson *lesson)
{
    begin_at(self, lesson, 0);
}

void gsc_guide_reload(GscGuide *self, const GscLesson *lesson)
{
    begin_at(self, lesson, self->step ? (guint)(self->step - self->lesson->steps) : 0);
}

void gsc_guide_stop(GscGuide *self)
{
    if (!self->step)
        return;
    self->step = NULL;
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    dress_panes(self);
    update_figures(self);
}

void gsc_guide_advance(GscGuide *self, int direction)
{
    g_return_if_fail(self->step != NULL);
    g_autoptr(GError) error = NULL;
    if (self->step->cue == GSC_CUE_ASK && direction > 0 &&
        !gsc_prediction_check(self->prediction, &error)) {
        gsc_session_tell(self->session, error->message);
        gsc_prediction_ask(self->prediction);
        return;
    }
    gssize index = self->step - self->lesson->steps + direction;
    const GscLesson *neighbour = find_neighbour(self->lesson, direction);
    if (index >= 0 && index < self->lesson->n_steps)
        go_to(self, self->lesson, (guint)index);
    else if (neighbour)
        begin_at(self, neighbour, direction > 0 ? 0 : G_MAXUINT);
    else if (!self->lesson->folder)
        gsc_session_show_page(self->session, direction > 0 ? "exercises" : "basics");
    else if (direction > 0)
        gsc_guide_stop(self);
}

void gsc_guide_add_step(GscGuide *self)
{
    gsc_step_dialog_present(self->session, self->pair, self->folder);
}

typedef struct {
    const GscLesson *lesson;
    GscDevice *device;
    GscRequest base;
    const GscTheme *theme;
    char *path;
} Export;

static void export_free(gpointer data)
{
    Export *export = data;
    gsc_device_unref(export->device);
    g_free(export->path);
    g_free(export);
}

static void export_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Export *export = data;
    GError *error = NULL;
    g_autoptr(GscHandout) handout =
        gsc_lesson_run(export->lesson, export->device, &export->base, cancellable, &error);
    if (handout && gsc_handout_export(handout, export->theme, export->path, &error))
        g_task_return_pointer(task,
                              g_strdup(handout->problem && export->lesson->folder
                                           ? handout->problem
                                           : _("The lesson was exported.")),
                              g_free);
    else
        g_task_return_error(task, error);
}

static void on_exported(GObject *source, GAsyncResult *result, gpointer self)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *message = g_task_propagate_pointer(G_TASK(result), &error);
    /* A guide that is gone has cancelled the task. */
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        gsc_session_tell(GSC_GUIDE(self)->session, message ? message : error->message);
}

gboolean gsc_guide_export(GscGuide *self, const char *path, GError **error)
{
    g_return_val_if_fail(self->step != NULL, FALSE);
    if (!gsc_handout_check_name(path, error))
        return FALSE;
    /* Nobody has asked for a teacher's kernels to go to a device. */
    GscDevice *engine = self->lesson->folder ? NULL : gsc_session_get_engine(self->session);
    Export *export = g_new(Export, 1);
    *export = (Export){self->lesson,
                       engine ? gsc_device_ref(engine) : gsc_device_new_simulator(),
                       {.schedule = gsc_session_get_schedule(self->session),
                        .widen = gsc_session_get_widen(self->session),
                        .timeout = GSC_DEFAULT_TIMEOUT},
                       gsc_widgets_get_theme(),
                       g_strdup(path)};
    g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, on_exported, self);
    g_task_set_task_data(task, export, export_free);
    g_task_run_in_thread(task, export_in_thread);
    gsc_session_tell(self->session, _("Running every step of the lesson…"));
    return TRUE;
}

GscGuide *gsc_guide_new(GscSession *session, GscPanePair *pair)
{
    GscGuide *self = g_object_new(GSC_TYPE_GUIDE, "visible", FALSE, NULL);
    self->session = session;
    self->pair = pair;
    GtkWidget *explore = g_object_new(GTK_TYPE_BUTTON, "label", _("Explore Freely"), "action-name",
                                      "win.guided", NULL);
    gtk_widget_add_css_class(explore, "flat");
    gsc_guide_bar_add_button(self->bar, explore);
    g_object_bind_property(session, "presenting", explore, "visible",
                           G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
    g_signal_connect_object(pair, "changed", G_CALLBACK(on_pair_changed), self, G_CONNECT_SWAPPED);
    /* After the panes, which answer both by running on the session's engine. */
    g_signal_connect_object(session, "engine-changed", G_CALLBACK(apply_schedule), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(pair, "map", G_CALLBACK(on_page_mapped), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return self;
}

static void gsc_guide_dispose(GObject *object)
{
    g_clear_pointer(&GSC_GUIDE(object)->staged, gsc_target_unref);
    g_clear_pointer(&GSC_GUIDE(object)->folder, g_free);
    g_cancellable_cancel(GSC_GUIDE(object)->cancellable);
    g_clear_object(&GSC_GUIDE(object)->cancellable);
    G_OBJECT_CLASS(gsc_guide_parent_class)->dispose(object);
}

static void gsc_guide_class_init(GscGuideClass *class)
{
    G_OBJECT_CLASS(class)->dispose = gsc_guide_dispose;
}

static void gsc_guide_init(GscGuide *self)
{
    self->cancellable = g_cancellable_new();
    self->bar = g_object_new(GSC_TYPE_GUIDE_BAR, NULL);
    self->prediction = g_object_new(GSC_TYPE_PREDICTION, NULL);
    self->costs = g_object_new(GSC_TYPE_COST_ROW, NULL);
    gsc_guide_bar_place(self->bar, GTK_WIDGET(self->prediction), FALSE);
    gsc_guide_bar_place(self->bar, GTK_WIDGET(self->costs), FALSE);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->bar));
}
