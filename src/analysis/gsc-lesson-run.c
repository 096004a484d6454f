#include "analysis/gsc-lesson-run.h"

#include "analysis/flow/gsc-depict.h"
#include "analysis/gsc-check.h"
#include "analysis/gsc-recording.h"
#include "base/gsc-error.h"
#include "formats/gsc-host.h"
#include "lessons/gsc-walkthrough.h"

#include <glib/gi18n.h>

#define REPEATS 200

typedef struct {
    const GscDevice *device;
    const GscRequest *base;
    GCancellable *cancellable;
} Runner;

static guint find_line(const char *source, const char *text)
{
    const char *found = text ? strstr(source, text) : NULL;
    guint line = found ? 1 : 0;
    for (; found && source < found; source++)
        line += *source == '\n';
    return line;
}

static GscRequest make_request(const Runner *self, const GscStaging *staging,
                               GscExperiment *experiment)
{
    gboolean fixed = staging->schedule.units > 0;
    GscRequest request = gsc_request_new(experiment, fixed ? GSC_SIMULATOR : self->device->engine);
    request.schedule = fixed ? staging->schedule : self->base->schedule;
    request.widen = self->base->widen && request.engine != GSC_SIMULATOR;
    request.timeout = self->base->timeout;
    return request;
}

static gboolean fill_run(const Runner *self, const GscGuidedStep *step, const GscVariant *variant,
                         GscHandoutRun *run, GError **error)
{
    const GscStaging *staging = step->staging;
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    run->experiment = gsc_lesson_build(variant, staging->settings,
                                       staging->schedule.units ? simulator : self->device, error);
    if (!run->experiment)
        return FALSE;
    GscRequest request = make_request(self, staging, run->experiment);
    gsc_depict_prepare(&request, step->group == G_MAXUINT32 ? 0 : step->group);
    request.cost = request.engine == GSC_SIMULATOR;
    run->trace = gsc_recording_run(&request, NULL, self->cancellable, error);
    if (!run->trace)
        return FALSE;
    run->flow = gsc_depict(run->experiment, run->trace);
    run->order = gsc_depict_start_order(run->experiment, run->trace);
    GscRequest check = gsc_check_request_new(run->experiment);
    check.timeout = request.timeout;
    g_autoptr(GscSeries) series = gsc_check_run(&check, NULL, self->cancellable, NULL);
    run->checked = series ? gsc_trace_ref(series->first) : NULL;
    return TRUE;
}

static GscHandoutRun *run_variant(const Runner *self, const GscGuidedStep *step,
                                  const GscVariant *variant)
{
    GscHandoutRun *run = g_new0(GscHandoutRun, 1);
    g_autoptr(GError) error = NULL;
    if (!fill_run(self, step, variant, run, &error))
        run->problem = g_strdup(error->message);
    run->title = g_strdup(_(variant->title));
    run->source = g_strdup(run->experiment ? run->experiment->source : variant->source);
    run->host = run->experiment ? gsc_host_write_launches(run->experiment) : NULL;
    run->sound = variant->sound;
    run->key_line = find_line(run->source, variant->key_line);
    return run;
}

static void keep_trace(GscTrace *trace, guint run, gpointer traces)
{
    g_ptr_array_add(traces, gsc_trace_ref(trace));
}

static void repeat(const Runner *self, const GscStaging *staging, GscHandoutRun *run)
{
    if (!run->trace || run->repeats)
        return;
    GscRequest request = make_request(self, staging, run->experiment);
    request.schedule.kind = GSC_SCHEDULE_RANDOM;
    request.runs = REPEATS;
    run->repeats = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_trace_unref);
    GscTrace *first = gsc_engine_run(&request, &(GscListener){NULL, keep_trace, run->repeats},
                                     self->cancellable, NULL);
    g_clear_pointer(&first, gsc_trace_unref);
}

static char *make_prompt(const GscGuidedStep *step, const GscHandoutRun *run, GError **error)
{
    GString *prompt = g_string_new(NULL);
    double outcome = 0;
    if (step->cue == GSC_CUE_ASK) {
        g_string_append_printf(prompt, "%s:", _("Your prediction"));
        for (guint i = 0; i < GSC_MAX_CHOICES && step->poll->choices[i]; i++)
            g_string_append_printf(prompt, "      %c:  %s", 'A' + i, _(step->poll->choices[i]));
        if (step->poll->number)
            g_string_append(prompt, "  ____________");
    } else if (step->cue == GSC_CUE_REVEAL && run->trace &&
               gsc_poll_read(step->poll, run->experiment, run->trace, run->trace->costs, &outcome,
                             error)) {
        g_autofree char *words = gsc_poll_describe(step->poll, outcome);
        g_string_append_printf(prompt, _("Came out: %s"), words);
    }
    return g_string_free(prompt, FALSE);
}

static void note_problem(GscHandout *handout, const char *problem)
{
    if (problem && !handout->problem)
        handout->problem =
            g_strdup_printf(_("Step %u of the lesson failed: %s"), handout->pages->len, problem);
}

GscHandout *gsc_lesson_run(const GscLesson *lesson, const GscDevice *device, const GscRequest *base,
                           GCancellable *cancellable, GError **error)
{
    if (lesson->n_steps == 0) {
        gsc_fail(error, GSC_ERROR_INPUT, _("This lesson has no guided steps."));
        return NULL;
    }
    Runner self = {device, base, cancellable};
    g_autoptr(GscHandout) handout = gsc_handout_new(_(lesson->title));
    GscHandoutRun *runs[2] = {NULL};
    for (guint i = 0; i < lesson->n_steps; i++) {
        const GscGuidedStep *step = &lesson->steps[i];
        const GscVariant *variants[] = {step->staging->left, step->staging->right};
        for (guint side = 0; side < 2; side++) {
            if (i == 0 || step->staging != lesson->steps[i - 1].staging) {
                runs[side] = variants[side] ? run_variant(&self, step, variants[side]) : NULL;
                if (runs[side])
                    g_ptr_array_add(handout->runs, runs[side]);
            }
            if (runs[side] && step->cue == GSC_CUE_REPEAT)
                repeat(&self, step->staging, runs[side]);
        }
        if (g_cancellable_set_error_if_cancelled(cancellable, error))
            return NULL;
        g_assert(runs[0] != NULL);
        g_autoptr(GError) unanswered = NULL;
        GscHandoutPage page = {
            g_strdup(_(step->title)),
            g_strdup(_(step->text)),
            make_prompt(step, runs[0], &unanswered),
            {runs[0], runs[1]},
            .concealed = gsc_guided_step_conceals(step),
            .tab = step->tab,
            .shows_repeats = step->cue == GSC_CUE_REPEAT,
            .first_line = step->first_line,
            .last_line = step->last_line,
        };
        g_array_append_val(handout->pages, page);
        note_problem(handout, runs[0]->problem);
        note_problem(handout, runs[1] ? runs[1]->problem : NULL);
        note_problem(handout, unanswered ? unanswered->message : NULL);
    }
    return g_steal_pointer(&handout);
}
