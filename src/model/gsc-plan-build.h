/* From a plan to an experiment: formulas are worked out, and loops and repeats are unrolled. */
#pragma once

#include "model/gsc-plan.h"

/* A validated experiment, whose first buffers have the plan's indices. It runs nothing, so the
 * plan's reference is left to gsc-reference.h. */
GscExperiment *gsc_plan_build(const GscPlan *self, GError **error);
/* The same with no outputs, which spares working out what they expect. */
GscExperiment *gsc_plan_build_launches(const GscPlan *self, GError **error);

/* A formula of the parameters and the named scalar arguments, with each loop's counter at 0. */
gboolean gsc_plan_evaluate(const GscPlan *self, const char *formula, double *value, GError **error);
/* The same for a size, such as a buffer's length; 0 if the formula is NULL or gives none. */
gsize gsc_plan_get_size(const GscPlan *self, const char *formula);
/* A launch's sizes before any rounding, as in GscLaunch. Returns the dimensions, or 0. */
guint gsc_plan_get_range(const GscPlan *self, const GscPlanLaunch *launch, gsize global[3],
                         gsize local[3]);

/* Only what a compiler needs: `program`, with its source checked and its options worked out. */
GscExperiment *gsc_plan_build_program(const GscPlan *self, GError **error);
