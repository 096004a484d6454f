#include "analysis/gsc-report.h"

static const char *const answer_names[] = {
    [GSC_ANSWER_UNKNOWN] = "unknown",
    [GSC_ANSWER_RIGHT] = "right",
    [GSC_ANSWER_WRONG] = "wrong",
    [GSC_ANSWER_NONE] = "unfinished",
};

static const char *const error_names[] = {
    [GSC_ERROR_INPUT] = "input",         [GSC_ERROR_COMPILE] = "compile",
    [GSC_ERROR_NO_DEVICE] = "no-device", [GSC_ERROR_UNSUPPORTED] = "unsupported",
    [GSC_ERROR_LIMIT] = "limit",         [GSC_ERROR_TIMEOUT] = "timeout",
    [GSC_ERROR_CRASH] = "crash",
};

GscJson *gsc_report_begin_json(void)
{
    GscJson *json = g_new(GscJson, 1);
    *json = gsc_json_new();
    json->bare_numbers = TRUE;
    return json;
}

char *gsc_report_finish_json(GscJson *json)
{
    g_autofree GscJson *finished = json;
    return gsc_json_finish(finished);
}

void gsc_report_add_strings(GscJson *json, const char *key, const char *const *texts)
{
    gsc_json_open(json, key, '[');
    for (; texts && *texts; texts++)
        gsc_json_string(json, NULL, *texts);
    gsc_json_close(json, ']');
}

char *gsc_report_error_json(const GError *error)
{
    gboolean ours = error->domain == GSC_ERROR && (gsize)error->code < G_N_ELEMENTS(error_names);
    GscJson *json = gsc_report_begin_json();
    gsc_json_open(json, "error", '{');
    gsc_json_string(json, "kind", error_names[ours ? error->code : GSC_ERROR_INPUT]);
    gsc_json_string(json, "message", error->message);
    gsc_json_close(json, '}');
    return gsc_report_finish_json(json);
}

void gsc_report_add_findings(GscJson *json, GPtrArray *findings)
{
    gsc_json_open(json, "findings", '[');
    for (guint i = 0; i < findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(findings, i);
        gsc_json_open(json, NULL, '{');
        gsc_json_string(json, "kind", gsc_finding_kind_get_name(finding->kind));
        gsc_json_open_flat(json, "lines", '[');
        for (guint l = 0; l < G_N_ELEMENTS(finding->lines) && finding->lines[l] != 0; l++)
            gsc_json_count(json, NULL, finding->lines[l]);
        gsc_json_close(json, ']');
        if (finding->buffer)
            gsc_json_string(json, "buffer", finding->buffer);
        else
            gsc_json_null(json, "buffer");
        gsc_json_count(json, "count", finding->count);
        gsc_json_string(json, "message", finding->message);
        gsc_json_string(json, "repair", finding->repair);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static void add_values(GscJson *json, const GscSeries *series)
{
    const GscExperiment *experiment = series->experiment;
    gsc_json_open(json, "outputs", '{');
    for (guint i = 0; i < experiment->outputs->len; i++)
        gsc_json_values(json, gsc_experiment_get_output(experiment, i)->name,
                        gsc_trace_get_output(series->first, i));
    gsc_json_close(json, '}');
    if (series->verdict.n_values == 0)
        return;
    gsc_json_open(json, "expected", '{');
    for (guint i = 0; i < experiment->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, i);
        if (output->expected)
            gsc_json_values(json, output->name, output->expected);
    }
    gsc_json_close(json, '}');
    gsc_json_count(json, "wrong_values", series->verdict.n_wrong);
    gsc_json_number(json, "rounding_error", GSC_TYPE_DOUBLE, series->verdict.rounding);
    gsc_json_number(json, "rounding_bound", GSC_TYPE_DOUBLE, series->verdict.bound);
}

static void add_outcomes(GscJson *json, const GscSeries *series)
{
    static const char *const keys[] = {[GSC_MEASURE_VALUE] = "value",
                                       [GSC_MEASURE_WRONG] = "wrong_values",
                                       [GSC_MEASURE_SUM] = "sum"};
    gsc_json_open(json, "outcomes", '[');
    for (guint i = 0; i < series->outcomes->len; i++) {
        const GscOutcome *outcome = &g_array_index(series->outcomes, GscOutcome, i);
        gsc_json_open(json, NULL, '{');
        gsc_json_string(json, "answer", answer_names[outcome->answer]);
        gsc_json_number(json, keys[series->measure], GSC_TYPE_DOUBLE, outcome->value);
        gsc_json_count(json, "runs", outcome->count);
        gsc_json_count(json, "first_run", outcome->first_run);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static void add_passes(GscJson *json, const GscSeries *series)
{
    gsc_json_open(json, "passes", '[');
    for (guint i = 0; i < series->first->passes->len; i++) {
        const GscPass *pass = gsc_trace_get_pass(series->first, i);
        const GscLaunch *launch = gsc_experiment_get_launch(series->experiment, i);
        g_autoptr(GscArray) partials = gsc_series_read_partials(series, i);
        gsc_json_open(json, NULL, '{');
        gsc_json_string(json, "kernel", launch->kernel);
        gsc_json_count(json, "groups", pass->groups);
        gsc_json_sizes(json, "local", pass->local, launch->dims);
        gsc_json_values(json, "partials", partials ? partials : &(GscArray){0});
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static GscJson *begin_report(const GscReport *self)
{
    const GscTarget *target = self->target;
    GscJson *json = gsc_report_begin_json();
    gsc_json_string(json, "target", target->path ? target->path : self->series->experiment->title);
    gsc_json_string(json, "engine", self->series->first->engine);
    gsc_json_string(json, "answer", answer_names[self->series->verdict.answer]);
    return json;
}

static char *end_report(const GscReport *self, GscJson *json, gboolean with_remark)
{
    const GscTrace *trace = self->series->first;
    gsc_json_boolean(json, "checked", trace->checked);
    if (trace->simulated)
        gsc_report_add_findings(json, trace->findings);
    g_auto(GStrv) notes = gsc_report_collect_notes(self, with_remark);
    gsc_report_add_strings(json, "notes", (const char *const *)notes);
    if (trace->printed)
        gsc_json_string(json, "printed", trace->printed);
    return gsc_report_finish_json(json);
}

char *gsc_report_run_json(const GscReport *self)
{
    const GscSeries *series = self->series;
    GscJson *json = begin_report(self);
    if (series->first->simulated) {
        GscSchedule schedule = series->first->schedule;
        gsc_json_string(json, "schedule", gsc_schedule_kind_get_name(schedule.kind));
        gsc_json_count(json, "units", schedule.units);
        gsc_json_count(json, "seed", schedule.seed);
    }
    gsc_json_boolean(json, "widened", series->first->widened);
    add_values(json, series);
    gsc_json_count(json, "runs", series->runs);
    gsc_json_count(json, "wrong_runs", series->wrong_runs);
    add_outcomes(json, series);
    gsc_json_number(json, "seconds", GSC_TYPE_DOUBLE, series->seconds);
    add_passes(json, series);
    return end_report(self, json, TRUE);
}

char *gsc_report_check_json(const GscReport *self)
{
    return end_report(self, begin_report(self), FALSE);
}
