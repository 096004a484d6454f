#include "analysis/gsc-bench-kernel.h"

#include "analysis/gsc-check.h"
#include "analysis/gsc-report.h"

#include <glib/gi18n.h>

static void model(GscBenchKernel *self, double timeout, GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    GscRequest request = gsc_check_request_new(self->experiment);
    request.cost = TRUE;
    request.timeout = timeout;
    g_autoptr(GscSeries) series = gsc_check_run(&request, NULL, cancellable, &error);
    self->checked = series ? gsc_trace_ref(series->first) : NULL;
    if (!series || self->checked->unfinished)
        self->no_model =
            g_strdup(series ? _("The simulator did not reach the end.") : error->message);
    else
        self->total = gsc_line_costs_add_up(self->checked->costs);
}

static const char *find_obstacle(const GscBenchKernel *self, const GscDevice *device)
{
    if (device->engine == GSC_SIMULATOR)
        return _("Timing needs an OpenCL device.");
    for (guint i = 0; self->checked && i < self->checked->findings->len; i++) {
        GscFindingKind kind = ((GscFinding *)self->checked->findings->pdata[i])->kind;
        if (kind == GSC_FINDING_NO_PROGRESS || kind == GSC_FINDING_OUT_OF_BOUNDS ||
            kind == GSC_FINDING_BARRIER_DIVERGENCE)
            return _("Not timed, as it could hang or crash the device.");
    }
    return NULL;
}

GscBenchKernel *gsc_bench_kernel_new(const GscTarget *target, const GscDevice *device, guint runs,
                                     double timeout, GCancellable *cancellable, GError **error)
{
    g_autoptr(GscBenchKernel) self = g_new0(GscBenchKernel, 1);
    self->title = g_strdup(gsc_target_get_title(target));
    self->experiment = gsc_target_build(target, device, cancellable, error);
    if (!self->experiment)
        return NULL;
    model(self, timeout, cancellable);
    self->not_timed = g_strdup(find_obstacle(self, device));
    if (!self->not_timed) {
        g_autoptr(GError) failure = NULL;
        GscRequest request = gsc_request_new(self->experiment, device->engine);
        request.runs = runs;
        request.timeout = timeout;
        self->timed = gsc_series_run(&request, NULL, cancellable, &failure);
        self->not_timed = failure ? g_strdup(failure->message) : NULL;
    }
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&self);
}

void gsc_bench_kernel_free(GscBenchKernel *self)
{
    g_clear_pointer(&self->experiment, gsc_experiment_unref);
    g_clear_pointer(&self->checked, gsc_trace_unref);
    g_clear_pointer(&self->timed, gsc_series_free);
    g_free(self->title);
    g_free(self->no_model);
    g_free(self->not_timed);
    g_free(self);
}

guint64 gsc_bench_kernel_count_sectors(const GscBenchKernel *self)
{
    return self->total.global_load_sectors + self->total.global_store_sectors;
}

guint64 gsc_bench_kernel_count_rounds(const GscBenchKernel *self)
{
    return self->total.local_load_rounds + self->total.local_store_rounds;
}

gboolean gsc_bench_kernel_is_faulty(const GscBenchKernel *self)
{
    return (self->timed && self->timed->wrong_runs > 0) ||
           gsc_soundness_judge(self->checked) == GSC_SOUNDNESS_FAULTY;
}

char *gsc_bench_kernel_describe(const GscBenchKernel *self)
{
    const char *answer = self->not_timed;
    if (self->timed)
        answer = gsc_answer_describe(self->timed->wrong_runs > 0 ? GSC_ANSWER_WRONG
                                                                 : self->timed->verdict.answer,
                                     gsc_soundness_judge(self->checked) == GSC_SOUNDNESS_CLEAN);
    return g_strjoin(" · ", gsc_soundness_get_title(self->checked), answer, self->no_model, NULL);
}

static gboolean has_guesses(const GscBenchKernel *self)
{
    for (guint i = 0; i < self->experiment->launches->len; i++) {
        GStrv guessed = gsc_experiment_get_launch(self->experiment, i)->guessed;
        if (guessed && guessed[0])
            return TRUE;
    }
    return FALSE;
}

char *gsc_bench_kernels_to_text(const GPtrArray *kernels, const GscDevice *device)
{
    GString *text = g_string_new(device->name);
    g_string_append_c(text, '\n');
    for (guint i = 0; i < kernels->len; i++) {
        const GscBenchKernel *self = kernels->pdata[i];
        g_autofree char *verdicts = gsc_bench_kernel_describe(self);
        g_string_append_printf(text, "\n%s\n  %s\n", self->title, verdicts);
        if (self->timed) {
            g_autofree char *time = gsc_report_format_seconds(self->timed->seconds);
            g_string_append_printf(text,
                                   ngettext("  Measured: %s in %u run\n",
                                            "  Measured: %s, the median of %u runs\n",
                                            self->timed->runs),
                                   time, self->timed->runs);
        }
        g_autofree char *cost = gsc_line_cost_describe(&self->total);
        if (!self->no_model)
            g_string_append_printf(text, _("  Model of a GPU: %s\n"), cost);
        if (has_guesses(self))
            g_string_append(text,
                            _("  The launch was guessed: state it with --global and --local.\n"));
    }
    return g_string_free(text, FALSE);
}

static void add_kernel(GscJson *json, const GscBenchKernel *self)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "title", self->title);
    gsc_json_count(json, "launches", self->experiment->launches->len);
    gsc_json_boolean(json, "guessed", has_guesses(self));
    gsc_json_boolean(json, "faulty", gsc_bench_kernel_is_faulty(self));
    if (self->timed) {
        gsc_json_number(json, "seconds", GSC_TYPE_DOUBLE, self->timed->seconds);
        gsc_json_count(json, "runs", self->timed->runs);
    } else {
        gsc_json_string(json, "not_timed", self->not_timed);
    }
    if (self->no_model) {
        gsc_json_string(json, "no_model", self->no_model);
    } else {
        gsc_json_count(json, "global_load_sectors", self->total.global_load_sectors);
        gsc_json_count(json, "global_store_sectors", self->total.global_store_sectors);
        gsc_json_count(json, "local_load_rounds", self->total.local_load_rounds);
        gsc_json_count(json, "local_store_rounds", self->total.local_store_rounds);
    }
    gsc_json_close(json, '}');
}

char *gsc_bench_kernels_to_json(const GPtrArray *kernels, const GscDevice *device)
{
    GscJson *json = gsc_report_begin_json();
    gsc_json_string(json, "engine", device->name);
    gsc_json_open(json, "kernels", '[');
    for (guint i = 0; i < kernels->len; i++)
        add_kernel(json, kernels->pdata[i]);
    gsc_json_close(json, ']');
    return gsc_report_finish_json(json);
}

/* A spreadsheet would run text that starts like a formula. */
static void append_csv_text(GString *csv, const char *text)
{
    g_autoptr(GString) field = g_string_new(text);
    g_string_replace(field, "\"", "\"\"", 0);
    g_string_append_printf(csv, "\"%s%s\",", *text && strchr("=+-@\t\r", *text) ? "'" : "",
                           field->str);
}

char *gsc_bench_kernels_to_csv(const GPtrArray *kernels, const GscDevice *device)
{
    GString *csv = g_string_new("engine,title,faulty,seconds,sectors,rounds\n");
    for (guint i = 0; i < kernels->len; i++) {
        const GscBenchKernel *self = kernels->pdata[i];
        append_csv_text(csv, device->name);
        append_csv_text(csv, self->title);
        g_string_append(csv, gsc_bench_kernel_is_faulty(self) ? "true," : "false,");
        if (self->timed)
            g_string_append(csv, gsc_number_format(GSC_TYPE_FLOAT, self->timed->seconds).text);
        if (self->no_model)
            g_string_append(csv, ",,\n");
        else
            g_string_append_printf(csv, ",%" G_GUINT64_FORMAT ",%" G_GUINT64_FORMAT "\n",
                                   gsc_bench_kernel_count_sectors(self),
                                   gsc_bench_kernel_count_rounds(self));
    }
    return g_string_free(csv, FALSE);
}
