/* A grid's values step by step: after each launch or, within a single one, at each HELD level. */
#pragma once

#include "draw/gsc-levels.h"
#include "model/gsc-trace.h"

typedef struct {
    const GscExperiment *experiment;
    const GscTrace *trace;
    gsize columns, rows; /* of the part that was recorded */
    guint count;
    gboolean by_level;
    GscLevels levels;
    GscArray *final; /* NULL if the recording ended before the run did */
    /* For each cell, the first and the last step that changed it; 0 if none did. */
    guint32 *first_change, *last_change;
    GscArray *values; /* those of `step` */
    guint step;
} GscGridSteps;

GscGridSteps gsc_grid_steps_new(const GscExperiment *experiment, const GscTrace *trace);
void gsc_grid_steps_clear(GscGridSteps *self);
/* Step 0 is the grid before the first launch. Lent until the next call. */
const GscArray *gsc_grid_steps_seek(GscGridSteps *self, guint step);
/* Whether a launch lies over the grid as the last one does, so that the next call holds for it. */
gboolean gsc_grid_steps_has_owners(const GscGridSteps *self, guint pass);
/* The work-group and item of a cell, where each cell has an item or each column does. */
void gsc_grid_steps_find_owner(const GscGridSteps *self, gsize row, gsize column, gsize *group,
                               gsize *item);
