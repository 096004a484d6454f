/* Why an answer is wrong, as far as the flow of its values shows. */
#pragma once

#include "analysis/flow/gsc-cause.h"
#include "analysis/flow/gsc-flow.h"

/* NULL unless the answer is wrong or an update was visibly lost. Without a history of all the
 * groups, most causes are unknown. */
GscWhy *gsc_why_new(const GscExperiment *experiment, const GscTrace *trace);
/* Marks the flow's faults, and tells of the gravest. Where nothing was expected, that may also be a
 * read that raced or a value that was never read. NULL if there is nothing to tell. */
GscWhy *gsc_why_mark(GscFlow *flow);
