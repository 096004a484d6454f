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
} GscMoment;

GscMoment *gsc_moment_new(GscExperiment *experiment, GscTrace *trace);
GscMoment *gsc_moment_ref(GscMoment *self);
void gsc_moment_unref(GscMoment *self);

/* It has ended, or is stuck. */
gboolean gsc_moment_is_over(const GscMoment *self);
/* NULL unless the group is on a compute unit. */
const GscGroupSnapshot *gsc_moment_get_group(const GscMoment *self, guint group);
const GscItemSnapshot *gsc_moment_get_item(const GscMoment *self, guint group, guint item);
const GscRegion *gsc_moment_get_region(const GscMoment *self, guint region);
/* NULL for the local memory of a group that is not on a compute unit. */
const GscMemorySnapshot *gsc_moment_get_memory(const GscMoment *self, GscPlace place);
GscPlace gsc_moment_locate(const GscMoment *self, guint32 event);
/* The store that gave the place its value, or GSC_NO_EVENT. */
guint32 gsc_moment_find_writer(const GscMoment *self, GscPlace place);
/* What the place should hold at the end, if that is known and it does not. */
gboolean gsc_moment_is_wrong(const GscMoment *self, GscPlace place, double *expected);
/* A sentence on why the pick would move nothing, or NULL. */
const char *gsc_moment_find_obstacle(const GscMoment *self, GscPick pick);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscMoment, gsc_moment_unref)
