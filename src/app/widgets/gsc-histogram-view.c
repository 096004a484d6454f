#include "app/widgets/gsc-histogram-view.h"

#include "analysis/gsc-outcomes.h"
#include "analysis/gsc-recording.h"
#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-post.h"
#include "app/widgets/gsc-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define SEARCH_SECONDS 5.0

struct _GscHistogramView {
    GtkDrawingArea parent_instance;
    GscHistogram *histogram;
    GCancellable *cancellable;
    GscOutcomes *outcomes; /* its samples borrow their moves from these */
    GscBar chosen;
};

G_DEFINE_FINAL_TYPE(GscHistogramView, gsc_histogram_view, GTK_TYPE_DRAWING_AREA)

enum {
    REPLAY,
    FAILED,
    N_SIGNALS
};
static guint signals[N_SIGNALS];

typedef struct {
    GscRequest requests[2];
    guint n_requests;
    guint units; /* for the search, if the last request is the simulator's */
} Job;

typedef struct {
    GTask *task;
    GscSample outcome;
    GError *error; /* in place of an outcome: the engine's row is void */
} News;

static void job_free(gpointer data)
{
    Job *job = data;
    for (guint i = 0; i < job->n_requests; i++)
        gsc_experiment_unref(job->requests[i].experiment);
    g_free(job);
}

/* The histogram, or NULL, at its own height or filling the view's. */
static GscHistogram *size_histogram(GscHistogramView *self, gboolean fills)
{
    if (self->histogram)
        gsc_histogram_stretch(self->histogram, fills ? gtk_widget_get_height(GTK_WIDGET(self)) : 0);
    return self->histogram;
}

static void refresh(GscHistogramView *self)
{
    double height = size_histogram(self, FALSE) ? gsc_histogram_get_height(self->histogram) : 0;
    g_autofree char *description =
        self->histogram ? gsc_histogram_describe(self->histogram) : g_strdup("");
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description, -1);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self), (int)ceil(height));
    gtk_widget_set_visible(GTK_WIDGET(self), height > 0);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void deliver(gpointer data)
{
    g_autofree News *news = data;
    g_autoptr(GTask) task = news->task;
    g_autoptr(GError) error = news->error;
    GscHistogramView *self = g_task_get_source_object(task);
    if (g_cancellable_is_cancelled(g_task_get_cancellable(task)))
        return;
    if (error) {
        gsc_histogram_drop(self->histogram, news->outcome.row);
        g_signal_emit(self, signals[FAILED], 0, error->message);
    } else {
        gsc_histogram_add(self->histogram, &news->outcome);
    }
    refresh(self);
}

static void publish(GTask *task, GscSample outcome, GError *error)
{
    News *news = g_new(News, 1);
    *news = (News){g_object_ref(task), outcome, error};
    gsc_post(deliver, news);
}

static void on_trace(GscTrace *trace, guint run, gpointer task)
{
    const Job *job = g_task_get_task_data(task);
    publish(task, gsc_sample_new(job->requests[0].experiment, trace), NULL);
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Job *job = data;
    GscOutcomes *outcomes = NULL;
    for (guint i = 0; i < job->n_requests; i++) {
        GscRequest request = job->requests[i];
        gboolean simulated = request.engine == GSC_SIMULATOR;
        GError *error = NULL;
        g_autoptr(GscTrace) first =
            gsc_recording_run(&request, &(GscListener){NULL, on_trace, task}, cancellable, &error);
        if (!first) {
            publish(task,
                    (GscSample){.row = simulated ? GSC_HISTOGRAM_SIMULATOR : GSC_HISTOGRAM_DEVICE},
                    error);
        } else if (simulated) {
            request = gsc_request_new(request.experiment, GSC_SIMULATOR);
            request.schedule.units = job->units;
            request.schedule.sub_group_size = job->requests[i].schedule.sub_group_size;
            request.timeout = SEARCH_SECONDS;
            outcomes = gsc_outcomes_find(&request, cancellable, NULL);
        }
    }
    g_task_return_pointer(task, outcomes, outcomes ? (GDestroyNotify)gsc_outcomes_free : NULL);
}

static void on_searched(GObject *source, GAsyncResult *result, gpointer data)
{
    GscHistogramView *self = GSC_HISTOGRAM_VIEW(source);
    g_autoptr(GscOutcomes) outcomes = g_task_propagate_pointer(G_TASK(result), NULL);
    const Job *job = g_task_get_task_data(G_TASK(result));
    if (!outcomes || outcomes->possible->len == 0)
        return;
    g_autofree char *reach =
        outcomes->complete
            ? g_strdup_printf(ngettext("every order on %u unit was tried",
                                       "every order on %u units was tried", job->units),
                              job->units)
            : g_strdup(_("at least; there are too many orders to try"));
    gsc_histogram_start(self->histogram, GSC_HISTOGRAM_POSSIBLE, reach);
    for (guint i = 0; i < outcomes->possible->len; i++) {
        const GscTrace *trace = g_array_index(outcomes->possible, GscPossible, i).trace;
        GscSample sample = gsc_sample_new(job->requests[0].experiment, trace);
        sample.row = GSC_HISTOGRAM_POSSIBLE;
        sample.moves = trace->moves;
        gsc_histogram_add(self->histogram, &sample);
    }
    self->outcomes = g_steal_pointer(&outcomes);
    refresh(self);
}

static void add_request(GscHistogramView *self, Job *job, GscRequest request, const char *engine)
{
    gsc_experiment_ref(request.experiment);
    job->requests[job->n_requests++] = request;
    gsc_histogram_start(
        self->histogram,
        request.engine == GSC_SIMULATOR ? GSC_HISTOGRAM_SIMULATOR : GSC_HISTOGRAM_DEVICE, engine);
}

void gsc_histogram_view_start(GscHistogramView *self, GscRun *run)
{
    const GscRunPlan *plan = gsc_run_get_plan(run);
    const GscRunState *state = gsc_run_get_state(run);
    GscRequest request = gsc_request_new(state->experiment, plan->engine->engine);
    request.schedule = plan->schedule;
    request.widen = state->trace->widened;
    request.runs = GSC_REPEAT_RUNS;
    gsc_histogram_view_clear(self);
    self->histogram = gsc_histogram_new(state->experiment);
    self->cancellable = g_cancellable_new();
    Job *job = g_new0(Job, 1);
    job->units = plan->schedule.units;
    if (!state->trace->simulated) {
        g_autofree char *name = request.widen
                                    ? g_strdup_printf(_("%s · race widened"), plan->engine->name)
                                    : g_strdup(plan->engine->name);
        add_request(self, job, request, name);
        job->units = MAX(job->units, plan->engine->units);
    }
    if (state->trace->simulated ||
        (state->checked && state->checked->checked && !state->checked->sampled)) {
        request.engine = GSC_SIMULATOR;
        request.schedule.kind = GSC_SCHEDULE_RANDOM;
        add_request(self, job, request, _("Simulator · random schedules · click to replay"));
    }
    refresh(self);
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_searched, NULL);
    g_task_set_task_data(task, job, job_free);
    g_task_run_in_thread(task, work);
}

void gsc_histogram_view_stop(GscHistogramView *self)
{
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
}

void gsc_histogram_view_clear(GscHistogramView *self)
{
    gsc_histogram_view_stop(self);
    g_clear_pointer(&self->histogram, gsc_histogram_free);
    g_clear_pointer(&self->outcomes, gsc_outcomes_free);
    self->chosen = (GscBar){0};
    refresh(self);
}

const GscHistogram *gsc_histogram_view_get_histogram(GscHistogramView *self)
{
    return size_histogram(self, FALSE);
}

static gboolean find_bar(GscHistogramView *self, double x, double y, GscBar *bar)
{
    return size_histogram(self, TRUE) &&
           gsc_histogram_hit(self->histogram, gtk_widget_get_width(GTK_WIDGET(self)), x, y, bar);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    GscHistogramView *self = GSC_HISTOGRAM_VIEW(area);
    if (size_histogram(self, TRUE))
        gsc_histogram_paint(self->histogram, cr, gsc_widgets_get_theme(), width);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    GscHistogramView *self = GSC_HISTOGRAM_VIEW(widget);
    GscBar bar;
    if (by_keyboard || !find_bar(self, x, y, &bar))
        return FALSE;
    g_autofree char *text = gsc_histogram_describe_bar(self->histogram, &bar);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void on_click(GscHistogramView *self, int n_presses, double x, double y)
{
    GscBar bar;
    if (find_bar(self, x, y, &bar) && bar.example.row != GSC_HISTOGRAM_DEVICE) {
        self->chosen = bar;
        g_signal_emit(self, signals[REPLAY], 0, &bar.example);
    }
}

static gboolean choose_by_key(GtkWidget *widget, GVariant *args, gpointer data)
{
    GscHistogramView *self = GSC_HISTOGRAM_VIEW(widget);
    int direction = 0;
    g_variant_get(args, "(i)", &direction);
    if (self->histogram && gsc_histogram_find_next(self->histogram, direction, &self->chosen))
        g_signal_emit(self, signals[REPLAY], 0, &self->chosen.example);
    return TRUE;
}

static void gsc_histogram_view_dispose(GObject *object)
{
    GscHistogramView *self = GSC_HISTOGRAM_VIEW(object);
    gsc_histogram_view_stop(self);
    g_clear_pointer(&self->histogram, gsc_histogram_free);
    g_clear_pointer(&self->outcomes, gsc_outcomes_free);
    G_OBJECT_CLASS(gsc_histogram_view_parent_class)->dispose(object);
}

static void gsc_histogram_view_class_init(GscHistogramViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_histogram_view_dispose;
    widget_class->query_tooltip = query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "pictureview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Left, 0, choose_by_key, "(i)", -1);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Right, 0, choose_by_key, "(i)", 1);
    signals[REPLAY] = g_signal_new("replay", GSC_TYPE_HISTOGRAM_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    signals[FAILED] = g_signal_new("failed", GSC_TYPE_HISTOGRAM_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void gsc_histogram_view_init(GscHistogramView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_has_tooltip(widget, TRUE);
    gtk_widget_set_visible(widget, FALSE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Outcomes of many runs"), -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    gsc_widget_follow_theme(widget);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_click), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
}
