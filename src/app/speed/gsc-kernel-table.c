#include "app/speed/gsc-kernel-table.h"

#include "analysis/gsc-bench-kernel.h"
#include "analysis/gsc-report.h"
#include "app/widgets/gsc-marked-source.h"
#include "app/widgets/gsc-run-text.h"
#include "app/widgets/gsc-widgets.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>

#define SECONDS 20.0

enum {
    TIME,
    SECTORS,
    ROUNDS,
    N_FIGURES
};

struct _GscKernelTable {
    AdwBin parent_instance;

    /* Template */
    GtkListBox *rows;
    GtkLabel *status, *launches;
    GtkWidget *run_button, *stop_button;
    GscMarkedSource *source;

    /* Owned */
    GscSession *session;
    GscDevice *device;
    GPtrArray *targets;        /* GscTarget: those that are still to be measured */
    GPtrArray *kernels;        /* GscBenchKernel */
    GCancellable *cancellable; /* while it measures */
};

G_DEFINE_FINAL_TYPE(GscKernelTable, gsc_kernel_table, ADW_TYPE_BIN)

const GPtrArray *gsc_kernel_table_get_kernels(GscKernelTable *self)
{
    return self->kernels;
}

static void list_targets(GscKernelTable *self)
{
    const GscTarget *shown = gsc_session_get_target(self->session);
    const GscLesson *lesson = shown ? gsc_target_get_lesson(shown) : NULL;
    const GPtrArray *kernels = gsc_session_get_kernels(self->session);
    g_ptr_array_set_size(self->targets, 0);
    for (guint i = 0; !lesson && i < kernels->len; i++)
        g_ptr_array_add(self->targets, gsc_target_ref(kernels->pdata[i]));
    for (guint i = 0; lesson && lesson->variants[i].name; i++)
        g_ptr_array_add(self->targets, gsc_target_new_for_variant(&lesson->variants[i],
                                                                  gsc_target_get_settings(shown)));
}

/* Negative if it is missing. */
static double get_figure(const GscBenchKernel *kernel, guint figure)
{
    if (figure == TIME)
        return kernel->timed ? kernel->timed->seconds : -1;
    if (kernel->no_model)
        return -1;
    return (double)(figure == SECTORS ? gsc_bench_kernel_count_sectors(kernel)
                                      : gsc_bench_kernel_count_rounds(kernel));
}

/* The figure over a bar for its share of the largest in its column. */
static GtkWidget *make_cell(GscKernelTable *self, const GscBenchKernel *kernel, guint figure)
{
    double value = get_figure(kernel, figure), largest = DBL_MIN;
    for (guint i = 0; i < self->kernels->len; i++)
        largest = MAX(largest, get_figure(self->kernels->pdata[i], figure));
    g_autofree char *text = value < 0        ? g_strdup("–")
                            : figure == TIME ? gsc_report_format_seconds(value)
                                             : g_strdup_printf("%.0f", value);
    GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", MAX(value, 0) / largest,
                                  "text", text, "show-text", TRUE, NULL);
    gsc_widget_set_class(bar, "modelled", figure != TIME);
    return bar;
}

static void add_row(GscKernelTable *self, const char *title, const GscBenchKernel *kernel)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(row, gsc_paragraph_new(title, "summary"));
    if (kernel) {
        g_autofree char *verdicts = gsc_bench_kernel_describe(kernel);
        GtkBox *cells = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 14, NULL);
        for (guint figure = 0; figure < N_FIGURES; figure++)
            gtk_box_append(cells, make_cell(self, kernel, figure));
        gtk_box_append(
            row, gsc_paragraph_new(verdicts, gsc_bench_kernel_is_faulty(kernel) ? "bad" : "note"));
        gtk_box_append(row, GTK_WIDGET(cells));
    }
    gtk_list_box_append(self->rows, g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", row, "selectable",
                                                 kernel != NULL, NULL));
}

static void on_row_selected(GscKernelTable *self, GtkListBoxRow *row)
{
    if (!self->session)
        return;
    const GscBenchKernel *kernel =
        row ? self->kernels->pdata[gtk_list_box_row_get_index(row)] : NULL;
    g_autofree char *launches = gsc_run_text_describe_launches(
        &(GscRunState){.experiment = kernel ? kernel->experiment : NULL}, 1);
    gtk_label_set_markup(self->launches, launches);
    gsc_marked_source_show(
        self->source,
        &(GscLineMarks){kernel ? kernel->experiment->source : "",
                        .costs = kernel && !kernel->no_model ? kernel->checked->costs : NULL});
}

static void refresh(GscKernelTable *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->rows);
    int chosen = row ? gtk_list_box_row_get_index(row) : 0;
    gtk_list_box_unselect_all(self->rows);
    while ((row = gtk_list_box_get_row_at_index(self->rows, 0)))
        gtk_list_box_remove(self->rows, GTK_WIDGET(row));
    for (guint i = 0; i < self->kernels->len; i++)
        add_row(self, ((GscBenchKernel *)self->kernels->pdata[i])->title, self->kernels->pdata[i]);
    for (guint i = 0; i < self->targets->len; i++)
        add_row(self, gsc_target_get_title(self->targets->pdata[i]), NULL);
    if (chosen < (int)self->kernels->len)
        gtk_list_box_select_row(self->rows, gtk_list_box_get_row_at_index(self->rows, chosen));
    g_autofree char *status =
        self->kernels->len > 0 || self->cancellable
            ? g_strdup_printf(_("Time is measured on %s. Sectors and rounds are a model of a GPU."),
                              self->device->name)
            : g_strdup(_("These are the lesson’s kernels, or your own if you last looked at one."));
    gtk_label_set_text(self->status, status);
    gtk_widget_set_visible(self->run_button, !self->cancellable);
    gtk_widget_set_visible(self->stop_button, self->cancellable != NULL);
}

typedef struct {
    GscTarget *target;
    GscDevice *device;
} Job;

static void job_free(gpointer data)
{
    g_autofree Job *job = data;
    gsc_target_unref(job->target);
    gsc_device_unref(job->device);
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Job *job = data;
    GError *error = NULL;
    GscBenchKernel *kernel = gsc_bench_kernel_new(job->target, job->device, GSC_BENCH_KERNEL_RUNS,
                                                  SECONDS, cancellable, &error);
    if (kernel)
        g_task_return_pointer(task, kernel, (GDestroyNotify)gsc_bench_kernel_free);
    else
        g_task_return_error(task, error);
}

static void measure_next(GscKernelTable *self);

static void on_measured(GObject *source, GAsyncResult *result, gpointer data)
{
    GscKernelTable *self = GSC_KERNEL_TABLE(source);
    g_autoptr(GError) error = NULL;
    GscBenchKernel *kernel = g_task_propagate_pointer(G_TASK(result), &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    if (kernel)
        g_ptr_array_add(self->kernels, kernel);
    else
        gsc_session_tell(self->session, error->message);
    g_ptr_array_remove_index(self->targets, 0);
    measure_next(self);
}

static void measure_next(GscKernelTable *self)
{
    if (self->targets->len > 0) {
        Job job = {gsc_target_ref(self->targets->pdata[0]), gsc_device_ref(self->device)};
        g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_measured, NULL);
        g_task_set_task_data(task, g_memdup2(&job, sizeof job), job_free);
        g_task_run_in_thread(task, work);
    } else {
        g_clear_object(&self->cancellable);
    }
    refresh(self);
}

void gsc_kernel_table_stop(GscKernelTable *self)
{
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    refresh(self);
}

static void reset(GscKernelTable *self)
{
    gtk_list_box_unselect_all(self->rows);
    g_ptr_array_set_size(self->kernels, 0);
    list_targets(self);
    gsc_kernel_table_stop(self);
}

void gsc_kernel_table_measure(GscKernelTable *self)
{
    if (!gsc_session_get_engine(self->session))
        return;
    reset(self);
    g_clear_pointer(&self->device, gsc_device_unref);
    self->device = gsc_device_ref(gsc_session_get_engine(self->session));
    self->cancellable = g_cancellable_new();
    measure_next(self);
}

gboolean gsc_kernel_table_save_figures(GscKernelTable *self, const char *path, GError **error)
{
    if (self->kernels->len == 0)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There is no result to export yet."));
    g_autofree char *csv = gsc_bench_kernels_to_csv(self->kernels, self->device);
    return gsc_text_save(path, csv, error);
}

void gsc_kernel_table_set_session(GscKernelTable *self, GscSession *session)
{
    self->session = g_object_ref(session);
    g_signal_connect_swapped(session, "target-changed", G_CALLBACK(reset), self);
    g_signal_connect_swapped(session, "kernels-changed", G_CALLBACK(reset), self);
    reset(self);
}

static void gsc_kernel_table_dispose(GObject *object)
{
    GscKernelTable *self = GSC_KERNEL_TABLE(object);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_clear_object(&self->session);
    g_clear_pointer(&self->device, gsc_device_unref);
    g_clear_pointer(&self->targets, g_ptr_array_unref);
    g_clear_pointer(&self->kernels, g_ptr_array_unref);
    G_OBJECT_CLASS(gsc_kernel_table_parent_class)->dispose(object);
}

static void gsc_kernel_table_class_init(GscKernelTableClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_kernel_table_dispose;
    g_type_ensure(GSC_TYPE_MARKED_SOURCE);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-kernel-table.ui");
    gtk_widget_class_bind_template_child(widget_class, GscKernelTable, rows);
    gtk_widget_class_bind_template_child(widget_class, GscKernelTable, status);
    gtk_widget_class_bind_template_child(widget_class, GscKernelTable, launches);
    gtk_widget_class_bind_template_child(widget_class, GscKernelTable, run_button);
    gtk_widget_class_bind_template_child(widget_class, GscKernelTable, stop_button);
    gtk_widget_class_bind_template_child(widget_class, GscKernelTable, source);
    gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
    gtk_widget_class_bind_template_callback(widget_class, gsc_kernel_table_stop);
}

static void gsc_kernel_table_init(GscKernelTable *self)
{
    self->targets = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_target_unref);
    self->kernels = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_bench_kernel_free);
    gtk_widget_init_template(GTK_WIDGET(self));
}
