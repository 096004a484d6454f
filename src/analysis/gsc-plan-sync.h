/* Keeping a plan in step with its source, which the user may be changing a key at a time. Nothing
 * runs here: what is new is marked as guessed, and holds a placeholder until gsc_guess_plan(). */
#pragma once

#include "model/gsc-plan.h"

/* Fits launches, arguments and buffers to the signatures, keeping all that still fits. If no launch
 * has a kernel left, it starts afresh with a launch of each kernel. */
void gsc_plan_sync(GscPlan *self, GPtrArray *signatures);
/* Appends a launch. A parameter gets the buffer of its name and type, if there is one. */
GscPlanLaunch *gsc_plan_add_guessed_launch(GscPlan *self, const GscSignature *signature);
/* Enables the repeat with the likeliest arguments. FALSE if the launch lacks two buffers. */
gboolean gsc_plan_launch_guess_repeat(GscPlanLaunch *self, const GscPlan *plan);
