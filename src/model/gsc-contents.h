/* A buffer's starting values as one line of text: "unset", "ramp START STEP", "random LOW HIGH"
 * with an optional seed, numbers that repeat to the end, or a formula of `i`. */
#pragma once

#include "model/gsc-plan.h"

/* On failure the buffer stays as it was. Building finds the faults of a formula. */
gboolean gsc_contents_parse(GscPlanBuffer *buffer, const char *text, GError **error);
char *gsc_contents_format(const GscPlanBuffer *buffer);
