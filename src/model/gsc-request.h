/* What to run, on which engine, in what order, and how much of it to record. */
#pragma once

#include "model/gsc-experiment.h"
#include "model/gsc-move.h"

/* An engine is a device's index, or this. */
#define GSC_SIMULATOR (-1)

typedef enum {
    GSC_SCHEDULE_IN_ORDER,
    GSC_SCHEDULE_REVERSE,
    GSC_SCHEDULE_LOCKSTEP,
    GSC_SCHEDULE_RANDOM,
    GSC_N_SCHEDULES,
} GscScheduleKind;

typedef struct {
    GscScheduleKind kind;
    guint units; /* groups resident at once */
    guint64 seed;
    guint sub_group_size; /* 0 for the size that the kernel requires, or else 32 */
} GscSchedule;

#define GSC_SCHEDULE_DEFAULT ((GscSchedule){GSC_SCHEDULE_LOCKSTEP, 2, 1})

const char *gsc_schedule_kind_get_name(GscScheduleKind kind);
gboolean gsc_schedule_kind_from_name(const char *name, GscScheduleKind *kind);

/* Each level includes the ones before it. */
typedef enum {
    GSC_RECORD_RESULT,   /* outputs and the time; no passes */
    GSC_RECORD_PASSES,   /* each launch's changes and partials */
    GSC_RECORD_ACCESSES, /* from the simulator, the history too */
} GscRecord;

typedef enum {
    GSC_CHECK_NONE,
    GSC_CHECK_SCHEDULE, /* the simulator's checkers listen to this run */
    /* They listen to in-order, and to reverse and lockstep too where the order can steer the
     * control flow. The request's schedule gives only the units, and one trace has all the
     * findings. */
    GSC_CHECK_ALL,
} GscCheck;

typedef struct {
    GscExperiment *experiment; /* borrowed */
    int engine;
    GscSchedule schedule;
    GscRecord record; /* of the first run; the others record the result */
    GscCheck check;   /* of the first run */
    gboolean widen;
    guint runs;        /* run k, from 0, uses the seed schedule.seed + k */
    double timeout;    /* seconds for each run, the first one's build included */
    GArray *moves;     /* GscMove; borrowed, or NULL */
    gboolean stop;     /* stop after the moves and return a snapshot */
    guint64 max_steps; /* lowers the simulator's limit on steps; 0 leaves it */
    /* The history keeps only these groups of each launch; all of them if `n_groups` is 0. */
    guint64 first_group, n_groups;
    gboolean cost;     /* fill the trace's costs */
    gboolean sample;   /* a launch too big for the time limit may be checked in part */
    guint threads;     /* the most that the simulator uses; 0 for one a core */
    gboolean narrow;   /* the simulator moves one item at a time even where it need not */
    guint8 local_byte; /* with `narrow`, unless 0: local memory starts set, and full of this */
    /* If not 0, search up to this many states for every result that some order gives, and send a
     * trace for each in place of `runs`. */
    guint64 max_states;
} GscRequest;

/* One plain, unchecked run under the default schedule and time limit. */
GscRequest gsc_request_new(GscExperiment *experiment, int engine);
