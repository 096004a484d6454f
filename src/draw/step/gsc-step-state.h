/* A run that the simulator stopped, with what the board and the log need to look up in it.
 * Constant and reference-counted. */
#pragma once

#include "draw/gsc-headline.h"

typedef enum {
    GSC_GROUP_QUEUED,
    GSC_GROUP_RESIDENT,
    GSC_GROUP_FINISHED,
} GscGroupState;

/* One value in memory. */
typedef struct {
    guint region;
    guint group; /* 0 unless the region is local */
    gsize index;
} GscPlace;

typedef struct {
    GscExperiment *experiment;
    GscTrace *trace;
    const GscSnapshot *snapshot;
    const GscEvent *events;
    guint n_events;
    guint launch_start;  /* the first event of the current launch */
    guint32 last_access; /* or GSC_NO_EVENT */
    guint n_groups, group_size;
    guint8 *group_states; /* GscGroupState */
    guint8 *lost;         /* for each event: it is a store that was overwritten unseen */
    guint n_lost;
} GscStepState;

GscStepState *gsc_step_state_new(GscExperiment *experiment, GscTrace *trace);
GscStepState *gsc_step_state_ref(GscStepState *self);
void gsc_step_state_unref(GscStepState *self);

/* It has ended, or is stuck. */
gboolean gsc_step_state_is_over(const GscStepState *self);
/* NULL unless the group is on a compute unit. */
const GscGroupSnapshot *gsc_step_state_get_group(const GscStepState *self, guint group);
const GscItemSnapshot *gsc_step_state_get_item(const GscStepState *self, guint group, guint item);
const GscRegion *gsc_step_state_get_region(const GscStepState *self, guint region);
/* NULL for the local memory of a group that is not on a compute unit. */
const GscMemorySnapshot *gsc_step_state_get_memory(const GscStepState *self, GscPlace place);
GscPlace gsc_step_state_locate(const GscStepState *self, guint32 event);
/* The store that gave the place its value, or GSC_NO_EVENT. */
guint32 gsc_step_state_find_writer(const GscStepState *self, GscPlace place);
/* What the place should hold at the end, if that is known and it does not. */
gboolean gsc_step_state_is_wrong(const GscStepState *self, GscPlace place, double *expected);
/* A sentence on why the pick would move nothing, or NULL. */
const char *gsc_step_state_find_obstacle(const GscStepState *self, GscMove pick);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscStepState, gsc_step_state_unref)
