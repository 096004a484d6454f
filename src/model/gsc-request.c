#include "model/gsc-request.h"

#include "model/gsc-limits.h"

static const char *const schedule_names[GSC_N_SCHEDULES] = {
    [GSC_SCHEDULE_IN_ORDER] = "in-order",
    [GSC_SCHEDULE_REVERSE] = "reverse",
    [GSC_SCHEDULE_LOCKSTEP] = "lockstep",
    [GSC_SCHEDULE_RANDOM] = "random",
};

const char *gsc_schedule_kind_get_name(GscScheduleKind kind)
{
    return schedule_names[kind];
}

gboolean gsc_schedule_kind_from_name(const char *name, GscScheduleKind *kind)
{
    for (GscScheduleKind candidate = 0; candidate < GSC_N_SCHEDULES; candidate++) {
        if (g_str_equal(name, schedule_names[candidate])) {
            *kind = candidate;
            return TRUE;
        }
    }
    return FALSE;
}

GscRequest gsc_request_new(GscExperiment *experiment, int engine)
{
    return (GscRequest){
        .experiment = experiment,
        .engine = engine,
        .schedule = GSC_SCHEDULE_DEFAULT,
        .runs = 1,
        .timeout = GSC_DEFAULT_TIMEOUT,
    };
}
