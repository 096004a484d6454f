#include "analysis/gsc-search.h"

#include "model/gsc-soundness.h"
#include "model/gsc-verdict.h"

#include <glib/gi18n.h>

#define MANY_UNITS 64
#define MAX_SEEDS 200
#define PATIENCE (10 * G_TIME_SPAN_SECOND)

typedef struct {
    GscExperiment *experiment;
    GscTrace *baseline; /* in-order's, where nothing is expected */
    GscSearch *out;
    GCancellable *cancellable;
} Search;

static gboolean expects_something(const GscExperiment *experiment)
{
    for (guint i = 0; i < experiment->outputs->len; i++) {
        if (gsc_experiment_get_output(experiment, i)->expected)
            return TRUE;
    }
    return FALSE;
}

static gboolean differs(const Search *self, const GscTrace *trace)
{
    return gsc_soundness_compare(self->experiment, self->baseline, trace) != GSC_ORDER_NO_EFFECT;
}

static GscTrace *try_schedule(Search *self, GscSchedule schedule, GError **error)
{
    GscRequest request = gsc_request_new(self->experiment, GSC_SIMULATOR);
    request.schedule = schedule;
    GscTrace *trace = gsc_engine_run(&request, NULL, self->cancellable, error);
    if (!trace)
        return NULL;
    GscAnswer answer = gsc_verdict_judge(self->experiment, trace).answer;
    self->out->n_tried++;
    self->out->schedule = schedule;
    gboolean fails = answer == GSC_ANSWER_WRONG || answer == GSC_ANSWER_NONE;
    self->out->disagrees = !fails && self->baseline && differs(self, trace);
    self->out->found = fails || self->out->disagrees;
    if (self->out->disagrees)
        self->out->other = self->baseline->schedule;
    return trace;
}

gboolean gsc_search_failing(GscExperiment *experiment, guint units, GscSearch *out,
                            GCancellable *cancellable, GError **error)
{
    /* Those that are easiest to follow come first. */
    const GscSchedule fixed[] = {
        {GSC_SCHEDULE_LOCKSTEP, units, 1},
        {GSC_SCHEDULE_REVERSE, units, 1},
        {GSC_SCHEDULE_IN_ORDER, units, 1},
        {GSC_SCHEDULE_LOCKSTEP, MAX(MANY_UNITS, 2 * units), 1},
    };
    *out = (GscSearch){0};
    Search search = {experiment, NULL, out, cancellable};
    gint64 deadline = g_get_monotonic_time() + PATIENCE;
    g_autoptr(GscTrace) baseline = NULL;
    if (!expects_something(experiment)) {
        search.baseline = baseline =
            try_schedule(&search, (GscSchedule){GSC_SCHEDULE_IN_ORDER, units, 1}, error);
        if (!baseline)
            return FALSE;
    }
    for (guint i = 0; !out->found && i < G_N_ELEMENTS(fixed) + MAX_SEEDS; i++) {
        guint seed = i + 1 - G_N_ELEMENTS(fixed);
        gboolean random = i >= G_N_ELEMENTS(fixed);
        GscSchedule schedule =
            random ? (GscSchedule){GSC_SCHEDULE_RANDOM, MAX(units, 2), seed} : fixed[i];
        if (random && g_get_monotonic_time() > deadline)
            break;
        if (baseline && schedule.kind == GSC_SCHEDULE_IN_ORDER)
            continue;
        g_autoptr(GscTrace) trace = try_schedule(&search, schedule, error);
        if (!trace)
            return FALSE;
    }
    return TRUE;
}

char *gsc_search_describe(const GscSearch *self)
{
    g_autofree char *schedule = gsc_schedule_describe(self->schedule);
    g_autofree char *other = gsc_schedule_describe(self->other);
    if (self->disagrees)
        /* Translators: both %s are schedules, such as "Simulator · reverse". */
        return g_strdup_printf(_("Found two orders that disagree: “%s” and “%s”."), other,
                               schedule);
    if (self->found)
        /* Translators: %s is a schedule, such as "Simulator · reverse". */
        return g_strdup_printf(_("Found a failing order: %s."), schedule);
    return g_strdup_printf(
        _("Schedules tried: %u, among them lockstep, reverse and in-order. None gave a wrong "
          "answer, which does not prove that none can."),
        self->n_tried);
}
