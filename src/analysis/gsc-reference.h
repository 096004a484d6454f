/* Expected results that come from running another kernel on the same arguments. */
#pragma once

#include "model/gsc-plan.h"
#include "model/gsc-trace.h"

#include <gio/gio.h>

/* gsc_plan_build(), and then each output that expects nothing expects what the plan's reference
 * gives. It blocks. The reference runs in the simulator, where it must have no finding; only if
 * that cannot run it, and `engine` is a device, does it run there. */
GscExperiment *gsc_reference_build(const GscPlan *plan, int engine, GCancellable *cancellable,
                                   GError **error);

/* Makes those outputs, and each launch's partials, expect what `trace` has. `tolerance` is as in a
 * plan. */
void gsc_reference_expect(GscExperiment *experiment, const GscTrace *trace, double tolerance);
