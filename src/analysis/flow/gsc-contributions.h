#pragma once

#include "model/gsc-trace.h"

/* Where the groups of a launch put their partial results straight into the first value of the first
 * output: what each brought to it, from group 0 on and as far as the history tells. Else NULL. */
GscArray *gsc_contributions_read(const GscExperiment *experiment, const GscTrace *trace,
                                 guint launch);
