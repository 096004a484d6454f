#include "analysis/gsc-report-json.h"

static void add_values(GscJson *json, const GscSeries *series)
{
    const GscExperiment *experiment = series->experiment;
    gsc_report_add_outputs(json, experiment, series->first);
    if (series->verdict.n_values == 0)
        return;
    gsc_json_open(json, "expected", '{');
    for (guint i = 0; i < experiment->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, i);
        g_autofree char *folded =
            output->folded
                ? g_strdup_printf("%s(%s)", gsc_fold_get_name(output->fold), output->name)
                : NULL;
        if (gsc_output_is_judged(output))
            gsc_json_values(json, folded ? folded : output->name,
                            folded ? output->folded : output->expected);
    }
    gsc_json_close(json, '}');
    gsc_json_count(json, "wrong_values", series->verdict.n_wrong);
    gsc_json_number(json, "rounding_error", GSC_TYPE_DOUBLE, series->verdict.rounding);
    gsc_json_number(json, "rounding_bound", GSC_TYPE_DOUBLE, series->verdict.bound);
}

static void add_outcomes(GscJson *json, const GscSeries *series)
{
    gsc_json_open(json, "outcomes", '[');
    for (guint i = 0; i < series->outcomes->len; i++) {
        const GscOutcome *outcome = &g_array_index(series->outcomes, GscOutcome, i);
        gsc_json_open(json, NULL, '{');
        gsc_report_add_answer(json, outcome->answer);
        gsc_report_add_measure(json, series->measure, outcome->value);
        gsc_json_count(json, "runs", outcome->count);
        gsc_json_count(json, "first_run", outcome->first_run);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static void add_passes(GscJson *json, const GscReport *self)
{
    const GscSeries *series = self->series;
    gsc_json_open(json, "passes", '[');
    for (guint i = 0; i < series->first->passes->len; i++) {
        const GscPass *pass = gsc_trace_get_pass(series->first, i);
        const GscLaunch *launch = gsc_experiment_get_launch(series->experiment, i);
        g_autoptr(GscArray) partials = gsc_report_read_partials(self, i);
        gsc_json_open(json, NULL, '{');
        gsc_json_string(json, "kernel", launch->kernel);
        gsc_json_count(json, "groups", pass->groups);
        gsc_json_sizes(json, "local", pass->local, launch->dims);
        gsc_json_values(json, "partials", partials ? partials : &(GscArray){0});
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static void add_run(GscJson *json, const GscReport *self)
{
    const GscSeries *series = self->series;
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
    add_passes(json, self);
}

static void add_launches(GscJson *json, const GscReport *self)
{
    const GscExperiment *experiment = self->series->experiment;
    gsc_json_open(json, "launches", '[');
    for (guint i = 0; i < experiment->launches->len; i++) {
        const GscLaunch *launch = gsc_experiment_get_launch(experiment, i);
        const gsize *local = gsc_report_get_local(self, i);
        gsc_json_open_flat(json, NULL, '{');
        gsc_json_string(json, "kernel", launch->kernel);
        gsc_json_sizes(json, "global", launch->global, launch->dims);
        gsc_json_sizes(json, "local", local, local ? launch->dims : 0);
        gsc_report_add_strings(json, "guessed", (const char *const *)launch->guessed);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static void add_findings(GscJson *json, const GscReport *self)
{
    const GPtrArray *findings = self->series->first->findings;
    gsc_json_open(json, "findings", '[');
    for (guint i = 0; i < findings->len; i++) {
        gsc_json_open(json, NULL, '{');
        gsc_report_add_finding_keys(json, g_ptr_array_index(findings, i));
        gsc_report_add_fixes(json, self->fixes, i);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static void add_soundness(GscJson *json, const GscReport *self)
{
    static const char *const effects[] = {[GSC_ORDER_ROUNDS] = "rounding",
                                          [GSC_ORDER_PERMUTES] = "permutation",
                                          [GSC_ORDER_CHANGES] = "values"};
    const GscTrace *trace = self->series->first;
    gsc_json_boolean(json, "sampled", trace->sampled);
    gsc_report_add_numbers(json, "unreached", trace->unreached);
    gsc_json_boolean(json, "order_dependent", trace->order != GSC_ORDER_NO_EFFECT);
    gsc_json_string(json, "order_effect", effects[trace->order]);
    add_findings(json, self);
}

static void add_why(GscJson *json, const GscWhy *why)
{
    gsc_json_open(json, "why", '{');
    gsc_json_string(json, "cause", gsc_cause_get_name(why->cause));
    gsc_report_add_numbers(json, "lines", why->lines);
    gsc_report_add_numbers(json, "elements", why->elements);
    gsc_json_string(json, "message", why->message);
    gsc_json_close(json, '}');
}

void gsc_report_add_json(GscJson *json, const GscReport *report)
{
    const GscTrace *trace = report->series->first;
    const char *path = gsc_target_get_path(report->target);
    gsc_json_string(json, "target", path ? path : report->series->experiment->title);
    gsc_json_string(json, "engine", trace->engine);
    gsc_report_add_answer(json, report->series->verdict.answer);
    add_launches(json, report);
    if (!report->is_check)
        add_run(json, report);
    gsc_json_boolean(json, "checked", trace->checked && !trace->sampled);
    if (trace->simulated)
        add_soundness(json, report);
    if (report->why)
        add_why(json, report->why);
    g_auto(GStrv) notes = gsc_report_collect_notes(report);
    gsc_report_add_strings(json, "notes", (const char *const *)notes);
    gsc_json_string(json, "printed", trace->printed);
}
