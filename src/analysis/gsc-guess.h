/* Guessing what nobody stated of a plan, by running it in the simulator. Both calls block. */
#pragma once

#include "model/gsc-plan.h"
#include "model/gsc-trace.h"

#include <gio/gio.h>

/* Gives everything that is marked as guessed a value, and leaves the marks. The plan must have been
 * synced with `signatures`. It may get notes, lose the guessed launches of kernels that the
 * simulator cannot run, and gain launches at its end that run lines which the others leave out.
 * Fails only by being cancelled. */
gboolean gsc_guess_plan(GscPlan *plan, GPtrArray *signatures, GCancellable *cancellable,
                        GError **error);

/* For each finding of `checked`, a sentence that names another plain launch under which it goes
 * away, or NULL. Only guessed sizes are varied. */
GPtrArray *gsc_guess_remark(GscExperiment *experiment, const GscTrace *checked,
                            GCancellable *cancellable);
