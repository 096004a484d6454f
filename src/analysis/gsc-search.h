/* Looks for a schedule under which the simulator gives a wrong answer, or never finishes. Where
 * nothing is expected, wrong means different from what the in-order schedule gives. */
#pragma once

#include "engine/gsc-engine.h"

typedef struct {
    gboolean found;
    GscSchedule schedule; /* if found */
    /* Nothing says which is right: `schedule` merely disagrees with `other`, so show both. */
    gboolean disagrees;
    GscSchedule other;
    guint n_tried;
} GscSearch;

/* Blocks. It tries the fixed schedules, then random ones for some seconds. */
gboolean gsc_search_failing(GscExperiment *experiment, guint units, GscSearch *out,
                            GCancellable *cancellable, GError **error);
/* What was found, or what was tried. */
char *gsc_search_describe(const GscSearch *self);
