/* What an answer is asked beyond being right and sound: a limit on something that is measured. */
#pragma once

#include "model/gsc-trace.h"

typedef enum {
    GSC_METRIC_STEPS,
    GSC_METRIC_ATOMICS,
    GSC_METRIC_GLOBAL_ATOMICS,
    GSC_METRIC_SECTORS,
    GSC_METRIC_BANK_ROUNDS,
    GSC_N_METRICS,
} GscMetric;

extern const char *const gsc_metric_names[GSC_N_METRICS + 1];

typedef struct {
    GscMetric metric;
    double weight;
    double limit;
    gboolean measured; /* in a grade, only an answer that passes is */
    guint64 value;
} GscCriterion;

/* From a run that was asked for its cost. */
guint64 gsc_metric_read(GscMetric metric, const GscTrace *trace);
const char *gsc_metric_get_title(GscMetric metric);

gboolean gsc_criterion_is_met(const GscCriterion *self);
/* One line, with the value and the limit. */
char *gsc_criterion_describe(const GscCriterion *self);
