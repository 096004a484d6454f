/* The launch part of an exercise in version 1: kernels in a row over n items, and an [Argument]
 * section for each name among their parameters, which give the types. */
#pragma once

#include "formats/gsc-key-file.h"
#include "model/gsc-plan.h"

/* Like gsc_plan_read_keys(). The plan has the parameters n and group. `signatures` are the
 * GscSignature of its source; while they are NULL, the keys are only taken. */
void gsc_plan_read_argument_keys(GscPlan *plan, GscSection *run, GPtrArray *signatures);
