/* A launch's HELD probes, sorted by level, group and slot. */
#pragma once

#include "model/gsc-trace.h"

typedef struct {
    gsize width;     /* slots in each group */
    float *values;   /* by group, then slot */
    guint8 *present; /* the same */
} GscLevel;

typedef struct {
    gsize n_groups; /* the first groups of the launch, which reported */
    guint count;
    GscLevel *levels;
} GscLevels;

GscLevels gsc_levels_new(const GscPass *pass);
void gsc_levels_clear(GscLevels *self);
gboolean gsc_levels_get(const GscLevels *self, guint level, gsize group, gsize slot, double *value);
