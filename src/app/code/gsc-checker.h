/* What the simulator makes of a plan that is being edited. The results arrive in stages, and only
 * those of the newest plan.
 *
 * Signals:
 *   "described"  the signatures
 *   "guessed"    the completed plan
 *   "changed"    the problems or the target; or the check has turned out to be slow
 */
#pragma once

#include "analysis/gsc-target.h"
#include "app/code/gsc-problem.h"

#define GSC_TYPE_CHECKER (gsc_checker_get_type())
G_DECLARE_FINAL_TYPE(GscChecker, gsc_checker, GSC, CHECKER, GObject)

GscChecker *gsc_checker_new(void);
/* Starts over on a copy of `plan`, after a pause for the next key. */
void gsc_checker_queue(GscChecker *self, const GscPlan *plan);
/* Ends the check under way with what it has found so far. */
void gsc_checker_stop(GscChecker *self);
/* Ends it, and emits nothing more. */
void gsc_checker_cancel(GscChecker *self);

/* GscSignature, from the last source that compiled. */
GPtrArray *gsc_checker_get_signatures(GscChecker *self);
/* The last plan that could be completed, with its guesses filled in; or NULL. */
const GscPlan *gsc_checker_get_guessed(GscChecker *self);
/* While it is, the problems are the findings so far, and the target is an older plan's. */
gboolean gsc_checker_is_busy(GscChecker *self);
GPtrArray *gsc_checker_get_problems(GscChecker *self);       /* GscProblem */
GscTarget *gsc_checker_get_target(GscChecker *self);         /* NULL if it cannot run */
GscExperiment *gsc_checker_get_experiment(GscChecker *self); /* the target's */
