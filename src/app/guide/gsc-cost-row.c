#include "app/guide/gsc-cost-row.h"

#include "analysis/gsc-report.h"
#include "analysis/gsc-series.h"

#include <glib/gi18n.h>

#define TIMED_RUNS 9u

struct _GscCostRow {
    GtkBox parent_instance;
    GtkLabel *labels[2];
    GtkProgressBar *bars[2]; /* on one scale, where both sides are timed */
    GscRun *runs[2];
    GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE(GscCostRow, gsc_cost_row, GTK_TYPE_BOX)

/* The thread's own references, and what it measured. */
typedef struct {
    GscExperiment *experiments[2]; /* NULL where there is nothing to time */
    int engines[2];
    double seconds[2]; /* 0 if the runs failed */
} Timing;

static void free_timing(gpointer data)
{
    Timing *timing = data;
    for (guint side = 0; side < 2; side++)
        g_clear_pointer(&timing->experiments[side], gsc_experiment_unref);
    g_free(timing);
}

static void time_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Timing *timing = data;
    for (guint side = 0; side < 2; side++) {
        if (!timing->experiments[side])
            continue;
        GscRequest request = gsc_request_new(timing->experiments[side], timing->engines[side]);
        request.runs = TIMED_RUNS;
        g_autoptr(GscSeries) series = gsc_series_run(&request, NULL, cancellable, NULL);
        timing->seconds[side] = series ? series->seconds : 0;
    }
    g_task_return_boolean(task, TRUE);
}

static char *describe(GscRun *run, double seconds)
{
    const GscRunState *state = run ? gsc_run_get_state(run) : NULL;
    if (!state || !state->trace)
        return g_strdup("");
    guint n = state->experiment->launches->len;
    if (state->trace->simulated)
        return g_strdup_printf(ngettext("Cost: %u launch; only a device is timed",
                                        "Cost: %u launches; only a device is timed", n),
                               n);
    if (seconds <= 0)
        return g_strdup_printf(ngettext("Cost: %u launch", "Cost: %u launches", n), n);
    g_autofree char *time = gsc_report_format_seconds(seconds);
    /* Translators: the first %s is a time, the second the name of a device. */
    return g_strdup_printf(ngettext("Cost: %u launch, %s on %s", "Cost: %u launches, %s on %s", n),
                           n, time, state->trace->engine);
}

static void update(GscCostRow *self, const double seconds[2])
{
    g_autofree char *method = g_strdup_printf(
        _("The median of %u runs, without recording and without widening the race"), TIMED_RUNS);
    for (guint side = 0; side < 2; side++) {
        g_autofree char *text = describe(self->runs[side], seconds[side]);
        gtk_label_set_text(self->labels[side], text);
        gtk_widget_set_tooltip_text(GTK_WIDGET(self->labels[side]),
                                    seconds[side] > 0 ? method : NULL);
        gboolean both = seconds[0] > 0 && seconds[1] > 0;
        gtk_progress_bar_set_fraction(self->bars[side],
                                      both ? seconds[side] / MAX(seconds[0], seconds[1]) : 0);
        gtk_widget_set_visible(GTK_WIDGET(self->bars[side]), both);
    }
    gtk_widget_set_visible(gtk_widget_get_last_child(GTK_WIDGET(self)), self->runs[1] != NULL);
}

static void on_timed(GObject *source, GAsyncResult *result, gpointer self)
{
    const Timing *timing = g_task_get_task_data(G_TASK(result));
    /* A row that is gone has cancelled the task. */
    if (g_task_propagate_boolean(G_TASK(result), NULL))
        update(self, timing->seconds);
}

static void start_timing(GscCostRow *self)
{
    Timing *timing = g_new0(Timing, 1);
    for (guint side = 0; side < 2 && self->runs[side]; side++) {
        const GscRunState *state = gsc_run_get_state(self->runs[side]);
        if (state->trace && !state->trace->simulated &&
            gsc_target_get_variant(gsc_run_get_plan(self->runs[side])->target)) {
            timing->experiments[side] = gsc_experiment_ref(state->experiment);
            timing->engines[side] = gsc_run_get_plan(self->runs[side])->engine->engine;
        }
    }
    self->cancellable = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, self->cancellable, on_timed, self);
    g_task_set_task_data(task, timing, free_timing);
    g_task_run_in_thread(task, time_in_thread);
}

static void set_runs(GscCostRow *self, GscRun *left, GscRun *right)
{
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_set_object(&self->runs[0], left);
    g_set_object(&self->runs[1], right);
}

void gsc_cost_row_show(GscCostRow *self, GscRun *left, GscRun *right)
{
    if (left == self->runs[0] && right == self->runs[1])
        return;
    set_runs(self, left, right);
    update(self, (const double[2]){0});
    if (left)
        start_timing(self);
}

static void gsc_cost_row_dispose(GObject *object)
{
    set_runs(GSC_COST_ROW(object), NULL, NULL);
    G_OBJECT_CLASS(gsc_cost_row_parent_class)->dispose(object);
}

static void gsc_cost_row_class_init(GscCostRowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = gsc_cost_row_dispose;
}

static void gsc_cost_row_init(GscCostRow *self)
{
    g_object_set(self, "homogeneous", TRUE, "spacing", 36, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "cost-row");
    for (guint side = 0; side < 2; side++) {
        self->labels[side] = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE,
                                          "ellipsize", PANGO_ELLIPSIZE_END, NULL);
        self->bars[side] = g_object_new(GTK_TYPE_PROGRESS_BAR, "visible", FALSE, NULL);
        GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
        gtk_box_append(column, GTK_WIDGET(self->labels[side]));
        gtk_box_append(column, GTK_WIDGET(self->bars[side]));
        gtk_box_append(GTK_BOX(self), GTK_WIDGET(column));
    }
}
