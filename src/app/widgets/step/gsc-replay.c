#include "app/widgets/step/gsc-replay.h"

#include "base/gsc-error.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

/* Every move sends the machine's state, so that must stay small. */
#define MAX_ITEMS (1u << 20)
#define MAX_RESIDENT_ITEMS (1u << 14)
#define MOST_MEASURED_STEPS 2000000

static gboolean is_within(guint64 count, guint limit, const char *what, GError **error)
{
    return count <= limit ||
           gsc_fail(error, GSC_ERROR_LIMIT,
                    /* Translators: %s names a limit, such as "work-items in a launch". */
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
        items = MAX(items, gsc_launch_count_items(launch));
        resident =
            MAX(resident, MIN(MAX(size, 1) * schedule.units, gsc_launch_count_items(launch)));
    }
    for (guint i = 0; i < experiment->buffers->len; i++)
        values += gsc_experiment_get_buffer(experiment, i)->length;
    return is_within(items, MAX_ITEMS, _("work-items in a launch"), error) &&
           is_within(resident, MAX_RESIDENT_ITEMS, _("work-items on the compute units"), error) &&
           is_within(values, GSC_TRACE_VALUES, _("values in all buffers"), error);
}

static GscRequest make_request(GscExperiment *experiment, const GscMoveList *list)
{
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.schedule = list->schedule;
    request.moves = list->moves;
    request.stop = TRUE;
    return request;
}

gboolean gsc_replay_measure(GscExperiment *experiment, GscSchedule schedule, guint *n_steps,
                            GCancellable *cancellable, GError **error)
{
    g_auto(GscMoveList) list = gsc_move_list_new(schedule);
    gsc_move_list_resize(&list, MOST_MEASURED_STEPS);
    GscRequest request = make_request(experiment, &list);
    g_autoptr(GscTrace) trace = gsc_engine_run(&request, NULL, cancellable, error);
    if (trace)
        *n_steps = (guint)trace->snapshot->steps;
    return trace != NULL;
}

GscTrace *gsc_replay(GscExperiment *experiment, const GscMoveList *list, GCancellable *cancellable,
                     GError **error)
{
    if (!gsc_replay_check_size(experiment, list->schedule, error))
        return NULL;
    GscRequest request = make_request(experiment, list);
    request.record = GSC_RECORD_ACCESSES;
    request.check = GSC_CHECK_SCHEDULE;
    return gsc_engine_run(&request, NULL, cancellable, error);
}
