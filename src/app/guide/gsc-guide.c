/* The user may turn a knob or choose another kernel in the middle of a step. The guide lets them,
 * and the next step sets the page up afresh. Otherwise a step that runs what the one before ran
 * keeps that run, so that the result that is revealed is the one that was predicted. */
#include "app/guide/gsc-guide.h"

#include "app/guide/gsc-cost-row.h"
#include "app/guide/gsc-guide-bar.h"
#include "app/guide/gsc-prediction.h"

#include <glib/gi18n.h>

struct _GscGuide {
    AdwBin parent_instance;

    /* Borrowed */
    GscSession *session;
    GscPanePair *pair;
    GscGuideBar *bar;
    GscPrediction *prediction;
    GscCostRow *costs;
    const GscWalkthrough *script;
    const GscWalkthroughStep *step;

    /* Owned */
    GscSpecimen *staged;    /* what the step put into the left pane */
    gboolean left_schedule; /* the pane went back to the session's engine while out of sight */
};

G_DEFINE_FINAL_TYPE(GscGuide, gsc_guide, ADW_TYPE_BIN)

const GscWalkthroughStep *gsc_guide_get_step(GscGuide *self)
{
    return self->step;
}

static GscPane *get_pane(GscGuide *self, guint side)
{
    return gsc_pane_pair_get_pane(self->pair, side);
}

static gboolean is_as_staged(GscGuide *self)
{
    return self->step && gsc_pane_get_specimen(get_pane(self, 0)) == self->staged;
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
    if (cue == GSC_CUE_COST && left && (right || !pair))
        gsc_cost_row_show(self->costs, left, right);
    else
        gsc_cost_row_show(self->costs, NULL, NULL);
}

static void apply_schedule(GscGuide *self)
{
    self->left_schedule = !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (!self->left_schedule && is_as_staged(self) && self->step->staging.schedule.units > 0)
        gsc_pane_simulate(get_pane(self, 0), &self->step->staging.schedule);
}

static void on_page_mapped(GscGuide *self)
{
    if (self->left_schedule)
        apply_schedule(self);
}

static void stage(GscGuide *self)
{
    const GscStaging *staging = &self->step->staging;
    const GscLesson *lesson = gsc_walkthrough_get_lesson(self->script);
    g_autoptr(GscSettings) settings = gsc_staging_make_settings(staging, lesson);
    gsc_pane_pair_show(self->pair, settings, gsc_lesson_find_variant(lesson, staging->left, NULL),
                       staging->right ? gsc_lesson_find_variant(lesson, staging->right, NULL)
                                      : NULL);
    g_clear_pointer(&self->staged, gsc_specimen_unref);
    self->staged = gsc_specimen_ref(gsc_pane_get_specimen(get_pane(self, 0)));
    apply_schedule(self);
}

static void dress_panes(GscGuide *self)
{
    const GscWalkthroughStep *step = self->step;
    gsc_pane_pair_set_concealed(self->pair,
                                step && (step->cue == GSC_CUE_CONCEAL || step->cue == GSC_CUE_ASK));
    for (guint side = 0; side < 2; side++) {
        gsc_pane_set_explained(get_pane(self, side), !step);
        gsc_pane_show_tab(get_pane(self, side), step && step->tab ? step->tab : "picture");
    }
}

static void fill_bar(GscGuide *self)
{
    const GscWalkthroughStep *step = self->step;
    gsc_guide_bar_show(
        self->bar, (guint)(step - self->script->steps), self->script->n_steps,
        _(step->title ? step->title : gsc_walkthrough_get_lesson(self->script)->question),
        _(step->text),
        gsc_walkthrough_get_neighbour(self->script, 1) ? _("Next Lesson") : _("Exercises"));
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gsc_guide_bar_focus_next(self->bar);
    gtk_widget_set_visible(GTK_WIDGET(self->costs), step->cue == GSC_CUE_COST);
    gtk_widget_set_visible(GTK_WIDGET(self->prediction),
                           step->cue == GSC_CUE_ASK || step->cue == GSC_CUE_REVEAL);
    if (step->cue == GSC_CUE_ASK)
        gsc_prediction_ask(self->prediction);
}

static void go_to(GscGuide *self, const GscWalkthrough *script, guint index)
{
    const GscWalkthroughStep *step = &script->steps[index];
    /* A histogram goes only with its specimen. */
    gboolean keep = script == self->script && is_as_staged(self) &&
                    self->step->cue != GSC_CUE_REPEAT &&
                    gsc_staging_equal(&self->step->staging, &step->staging);
    if (script != self->script)
        gsc_prediction_set_poll(self->prediction, &script->poll);
    self->script = script;
    self->step = step;
    fill_bar(self);
    if (!keep)
        stage(self);
    dress_panes(self);
    if (step->cue == GSC_CUE_REPEAT)
        gsc_pane_repeat(get_pane(self, 0));
    update_figures(self);
}

void gsc_guide_start(GscGuide *self, const GscLesson *lesson)
{
    self->script = NULL;
    go_to(self, gsc_walkthrough_for_lesson(lesson), 0);
}

void gsc_guide_stop(GscGuide *self)
{
    if (!self->step)
        return;
    self->script = NULL;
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
    gssize index = self->step - self->script->steps + direction;
    const GscWalkthrough *neighbour = gsc_walkthrough_get_neighbour(self->script, direction);
    if (index >= 0 && index < self->script->n_steps)
        go_to(self, self->script, (guint)index);
    else if (neighbour)
        go_to(self, neighbour, direction > 0 ? 0 : neighbour->n_steps - 1);
    else
        gsc_session_show_page(self->session, direction > 0 ? "exercises" : "basics");
}

GscGuide *gsc_guide_new(GscSession *session, GscPanePair *pair)
{
    GscGuide *self = g_object_new(GSC_TYPE_GUIDE, "visible", FALSE, NULL);
    self->session = session;
    self->pair = pair;
    g_signal_connect_object(pair, "changed", G_CALLBACK(update_figures), self, G_CONNECT_SWAPPED);
    /* After the panes, which answer both by running on the session's engine. */
    g_signal_connect_object(session, "engine-changed", G_CALLBACK(apply_schedule), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(pair, "map", G_CALLBACK(on_page_mapped), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return self;
}

static void gsc_guide_dispose(GObject *object)
{
    g_clear_pointer(&GSC_GUIDE(object)->staged, gsc_specimen_unref);
    G_OBJECT_CLASS(gsc_guide_parent_class)->dispose(object);
}

static void gsc_guide_class_init(GscGuideClass *class)
{
    G_OBJECT_CLASS(class)->dispose = gsc_guide_dispose;
}

static void gsc_guide_init(GscGuide *self)
{
    self->bar = g_object_new(GSC_TYPE_GUIDE_BAR, NULL);
    self->prediction = g_object_new(GSC_TYPE_PREDICTION, NULL);
    self->costs = g_object_new(GSC_TYPE_COST_ROW, NULL);
    GtkWidget *explore = g_object_new(GTK_TYPE_BUTTON, "label", _("Explore Freely"), "action-name",
                                      "win.guided", NULL);
    gtk_widget_add_css_class(explore, "flat");
    gsc_guide_bar_add_button(self->bar, explore);
    gsc_guide_bar_add_row(self->bar, GTK_WIDGET(self->prediction));
    gsc_guide_bar_add_row(self->bar, GTK_WIDGET(self->costs));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->bar));
}
