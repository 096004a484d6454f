/* From a trace to its diagram. */
#pragma once

#include "model/gsc-diagram.h"
#include "model/gsc-request.h"
#include "model/gsc-trace.h"

/* Asks for the history of as many groups as a picture can use, around `group` of the first
 * launch. */
void gsc_depict_prepare(GscRequest *request, guint64 group);

/* The flow of values where the trace has a history, and else the buffers after each launch. */
GscDiagram *gsc_depict(const GscExperiment *experiment, const GscTrace *trace);
/* The order in which groups first touched memory. NULL if the trace does not tell. */
GscDiagram *gsc_depict_start_order(const GscExperiment *experiment, const GscTrace *trace);
