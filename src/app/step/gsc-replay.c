#include "app/step/gsc-replay.h"

#include "base/gsc-error.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

/* Every move replays the run and sends the machine's state, so both must stay small. */
#define MAX_STEPS (GSC_MAX_MOVES / 2)
#define MAX_ITEMS (1u << 18)
#define MAX_RESIDENT_ITEMS (1u << 14)
#define SECONDS 20.0

static gboolean is_within(guint64 count, guint limit, const char *what, GError **error)
{
    return count <= limit ||
           gsc_fail(error, GSC_ERROR_LIMIT,
                    /* Translators: %s names a limit, such as "work-items in all launches". */
                    _("This run is too big to step through (%s: at most %u). Make it smaller, or "
                      "look at it whole in the Compare view."),
                    what, limit);
}

gboolean gsc_replay_check_size(const GscExperiment *experiment, GscSchedule schedule,
                               GError **error)
{
    guint64 items = 0, resident = 0, values = 0;
    for (guint i = 0; i < experiment->launches->len; i++) {
        const GscLaunch *launch = gsc_experiment_get_launch(experiment, i);
        guint64 size = launch->local[0] * launch->local[1] * launch->local[2];
        items += gsc_launch_count_items(launch);
        resident =
            MAX(resident, MIN(MAX(size, 1) * schedule.units, gsc_launch_count_items(launch)));
    }
    for (guint i = 0; i < experiment->buffers->len; i++)
        values += gsc_experiment_get_buffer(experiment, i)->length;
    return is_within(items, MAX_ITEMS, _("work-items in all launches"), error) &&
           is_within(resident, MAX_RESIDENT_ITEMS, _("work-items on the compute units"), error) &&
           is_within(values, GSC_TRACE_VALUES, _("values in all buffers"), error);
}

static GscTrace *stop_after(GscExperiment *experiment, const GscMoveList *script, guint n_picks,
                            GscRecord record, GCancellable *cancellable, GError **error)
{
    g_auto(GscMoveList) start = gsc_move_list_copy(script, n_picks);
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.schedule = start.schedule;
    request.moves = start.moves;
    request.stop = TRUE;
    request.record = record;
    request.check = record == GSC_RECORD_ACCESSES ? GSC_CHECK_SCHEDULE : GSC_CHECK_NONE;
    request.timeout = SECONDS;
    return gsc_engine_run(&request, NULL, cancellable, error);
}

gboolean gsc_replay_measure(GscExperiment *experiment, GscSchedule schedule, guint *n_steps,
                            GCancellable *cancellable, GError **error)
{
    if (!gsc_replay_check_size(experiment, schedule, error))
        return FALSE;
    g_auto(GscMoveList) script = {schedule, g_array_new(FALSE, FALSE, sizeof(GscMove))};
    g_autoptr(GscTrace) trace =
        stop_after(experiment, &script, MAX_STEPS + 1, GSC_RECORD_RESULT, cancellable, error);
    if (!trace)
        return FALSE;
    *n_steps = (guint)trace->snapshot->steps;
    return is_within(trace->snapshot->steps, MAX_STEPS, _("loads and stores"), error);
}

static gboolean stand_alike(const GscSnapshot *a, const GscSnapshot *b)
{
    return a->finished == b->finished && a->stuck == b->stuck && a->launch == b->launch &&
           a->resident->len == b->resident->len && a->queued->len == b->queued->len;
}

/* A pick that is left to the schedule takes exactly one step, but for the last that does anything:
 * that one may only end groups that have no step left. */
static gboolean drop_idle_picks(GscExperiment *experiment, GscMoveList *script,
                                const GscSnapshot *end, GCancellable *cancellable, GError **error)
{
    guint by_hand = script->moves->len;
    while (by_hand > 0 &&
           g_array_index(script->moves, GscMove, by_hand - 1).kind == GSC_MOVE_SCHEDULE)
        by_hand--;
    if (by_hand == script->moves->len)
        return TRUE;
    g_autoptr(GscTrace) before =
        stop_after(experiment, script, by_hand, GSC_RECORD_RESULT, cancellable, error);
    if (!before)
        return FALSE;
    guint needed = by_hand + (guint)(end->steps - before->snapshot->steps);
    if (needed >= script->moves->len)
        return TRUE;
    g_autoptr(GscTrace) shorter =
        stop_after(experiment, script, needed, GSC_RECORD_RESULT, cancellable, error);
    if (shorter)
        gsc_move_list_resize(script, needed + !stand_alike(shorter->snapshot, end));
    return shorter != NULL;
}

GscTrace *gsc_replay(GscExperiment *experiment, GscMoveList *script, GCancellable *cancellable,
                     GError **error)
{
    g_autoptr(GscTrace) trace =
        stop_after(experiment, script, script->moves->len, GSC_RECORD_ACCESSES, cancellable, error);
    if (!trace || !drop_idle_picks(experiment, script, trace->snapshot, cancellable, error))
        return NULL;
    return g_steal_pointer(&trace);
}
