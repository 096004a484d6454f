/* What an exercise's model gives in each case, and what it comes to by each metric: all that
 * marking needs of it. A key file, which programs write. */
#pragma once

#include "analysis/gsc-case.h"
#include "marking/gsc-criterion.h"

typedef struct {
    GArray *cases;          /* GscCase */
    GPtrArray *experiments; /* GscExperiment, one for each */
    guint64 metrics[GSC_N_METRICS];
} GscResults;

char *gsc_results_to_text(const GscResults *self);
/* Sets the metrics, and what the experiments expect. `tolerance` is as in a plan. */
gboolean gsc_results_read(GscResults *self, const char *text, double tolerance, GError **error);
