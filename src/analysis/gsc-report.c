#include "analysis/gsc-report.h"

#include "analysis/flow/gsc-contributions.h"
#include "analysis/gsc-fixes.h"
#include "analysis/gsc-recording.h"
#include "model/gsc-soundness.h"

#include <glib/gi18n.h>

/* A larger run's history would be cut short anyway. */
#define MAX_EXPLAINED_ITEMS ((guint64)1 << 18)
/* Where no answer is known to be wrong, a check only illustrates its race, and must stay fast. */
#define MAX_ILLUSTRATED_STEPS 500000
/* A script should get the same fixes from a slow machine. */
#define FIXES_SECONDS 10.0

static gboolean has_race(const GscTrace *trace)
{
    for (guint i = 0; i < trace->findings->len; i++) {
        if (((GscFinding *)g_ptr_array_index(trace->findings, i))->kind <=
            GSC_FINDING_RACE_WITHIN_GROUP)
            return TRUE;
    }
    return FALSE;
}

/* Whether its groups work out partials in local memory, and put them straight into the result. */
static gboolean hides_partials(const GscReport *self, guint index)
{
    const GscExperiment *experiment = self->series->experiment;
    const GscLaunch *launch = gsc_experiment_get_launch(experiment, index);
    gboolean has_local = FALSE;
    for (guint i = 0; i < launch->args->len; i++)
        has_local |= g_array_index(launch->args, GscArg, i).kind == GSC_ARG_LOCAL;
    return !self->is_check && has_local && launch->partials.buffer == GSC_NO_BUFFER &&
           experiment->outputs->len > 0 &&
           (experiment->view.additive ||
            gsc_experiment_get_output(experiment, 0)->of != GSC_FOLD_NONE ||
            experiment->instrumented);
}

/* The schedule of the run that most needs explaining. */
static GscSchedule choose_schedule(const GscReport *self, const GscRequest *request)
{
    const GscSeries *series = self->series;
    GscSchedule schedule = series->first->schedule;
    if (series->verdict.answer == GSC_ANSWER_WRONG)
        return series->witness && request->check == GSC_CHECK_ALL &&
                       gsc_verdict_judge(series->experiment, series->first).answer !=
                           GSC_ANSWER_WRONG
                   ? series->witness->schedule
                   : schedule;
    if (request->check == GSC_CHECK_ALL)
        schedule.kind = GSC_SCHEDULE_LOCKSTEP;
    return schedule;
}

void gsc_report_explain(GscReport *self, const GscRequest *request, GCancellable *cancellable)
{
    const GscSeries *series = self->series;
    const GscTrace *first = series->first;
    gboolean is_wrong = series->verdict.answer == GSC_ANSWER_WRONG;
    gboolean is_suspect = is_wrong || has_race(first) || first->widened ||
                          (!first->simulated && series->wrong_runs > 0);
    gboolean needs_detail = is_suspect;
    guint64 items = 0;
    for (guint i = 0; i < series->experiment->launches->len; i++) {
        items += gsc_launch_count_items(gsc_experiment_get_launch(series->experiment, i));
        needs_detail |= hides_partials(self, i);
    }
    GscRequest again = *request;
    again.record = GSC_RECORD_ACCESSES;
    again.check = GSC_CHECK_NONE;
    again.runs = 1;
    again.schedule = choose_schedule(self, request);
    if (self->is_check && !is_wrong)
        again.max_steps = MAX_ILLUSTRATED_STEPS;
    if (first->history)
        self->detail = gsc_trace_ref(series->first);
    else if (needs_detail && items <= MAX_EXPLAINED_ITEMS && !first->unfinished)
        self->detail = gsc_recording_run(&again, NULL, cancellable, NULL);
    if (self->detail && self->detail->history)
        self->why = gsc_why_new(series->experiment, self->detail);
    if (self->why && self->detail && !self->detail->unfinished && self->detail != first &&
        (!first->simulated || again.schedule.kind != first->schedule.kind)) {
        g_autofree char *message = self->why->message;
        g_autofree char *schedule = gsc_schedule_describe(again.schedule);
        /* Translators: %s is a sentence on why the answer is wrong. */
        self->why->message = first->simulated
                                 ? g_strdup_printf(_("%s: %s"), schedule, message)
                                 : g_strdup_printf(_("In a further, recorded run: %s"), message);
    }
    if (!self->why && is_wrong)
        self->why =
            gsc_why_new(series->experiment,
                        series->witness && gsc_verdict_judge(series->experiment, first).answer !=
                                               GSC_ANSWER_WRONG
                            ? series->witness
                            : first);
}

void gsc_report_find_fixes(GscReport *self, const GscRequest *request, GCancellable *cancellable)
{
    if (self->series->first->findings->len > 0 && self->series->first->checked)
        self->fixes = gsc_fixes_find(request, self->series, FIXES_SECONDS, cancellable);
}

void gsc_report_clear(GscReport *self)
{
    g_clear_pointer(&self->detail, gsc_trace_unref);
    g_clear_pointer(&self->why, gsc_why_free);
    g_clear_pointer(&self->fixes, g_ptr_array_unref);
}

static char *count_given_up(const GscSeries *series)
{
    const GscExperiment *experiment = series->experiment;
    for (guint i = 0; i < experiment->outputs->len; i++) {
        if ((int)gsc_experiment_get_output(experiment, i)->buffer != experiment->view.gave_up)
            continue;
        const GscArray *flags = gsc_trace_get_output(series->first, i);
        gsize count = 0;
        for (gsize group = 0; group < flags->length; group++)
            count += gsc_array_get(flags, group) != 0;
        if (count > 0)
            return g_strdup_printf(_("Groups that gave up waiting: %zu of %zu."), count,
                                   flags->length);
    }
    return NULL;
}

GStrv gsc_report_collect_notes(const GscReport *self)
{
    const GscLesson *lesson = gsc_target_get_lesson(self->target);
    const GscTrace *trace = self->series->first;
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    char *sentences[] = {
        !self->is_check && lesson && lesson->remark && !trace->unfinished
            ? lesson->remark(self->series->experiment, gsc_trace_get_output(trace, 0))
            : NULL,
        count_given_up(self->series),
        gsc_soundness_describe_unreached(trace),
    };
    for (guint i = 0; i < G_N_ELEMENTS(sentences); i++) {
        if (sentences[i])
            g_strv_builder_add(notes, sentences[i]);
        g_free(sentences[i]);
    }
    if (self->notes)
        g_strv_builder_addv(notes, (const char **)self->notes);
    for (guint i = 0; i < trace->notes->len; i++)
        g_strv_builder_add(notes, g_ptr_array_index(trace->notes, i));
    return g_strv_builder_end(notes);
}

GscArray *gsc_report_read_partials(const GscReport *self, guint launch)
{
    if (!hides_partials(self, launch))
        return gsc_array_ref(gsc_trace_get_pass(self->series->first, launch)->partials);
    return self->detail && self->detail->history
               ? gsc_contributions_read(self->series->experiment, self->detail, launch)
               : NULL;
}

const gsize *gsc_report_get_local(const GscReport *self, guint launch)
{
    const GscTrace *trace = self->series->first;
    const gsize *local = launch < trace->passes->len
                             ? gsc_trace_get_pass(trace, launch)->local
                             : gsc_experiment_get_launch(self->series->experiment, launch)->local;
    return local[0] > 0 ? local : NULL;
}
