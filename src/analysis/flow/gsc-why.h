/* Why an answer is wrong, as far as the flow of its values shows. */
#pragma once

#include "model/gsc-trace.h"

typedef enum {
    GSC_CAUSE_UNKNOWN,
    GSC_CAUSE_LOST_UPDATE,
    GSC_CAUSE_EARLY_READ,
    GSC_CAUSE_DROPPED,
    GSC_CAUSE_REPEATED,
    GSC_CAUSE_IDENTITY,
    GSC_CAUSE_OVERFLOW,
    GSC_CAUSE_ROUNDING,
} GscCause;

typedef struct {
    GscCause cause;
    GArray *lines;    /* guint, the most telling first */
    GArray *elements; /* guint, ascending: indices into the input */
    char *message;
} GscWhy;

/* NULL unless the answer is wrong or an update was visibly lost. Without a history of all the
 * groups, most causes are unknown. */
GscWhy *gsc_why_new(const GscExperiment *experiment, const GscTrace *trace);
void gsc_why_free(GscWhy *self);

const char *gsc_cause_get_name(GscCause cause); /* as in JSON */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscWhy, gsc_why_free)
