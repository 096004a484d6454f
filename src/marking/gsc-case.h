/* One size and one set of values of an exercise, as an experiment. */
#pragma once

#include "marking/gsc-exercise.h"
#include "model/gsc-description.h"
#include "model/gsc-experiment.h"

typedef struct {
    GscSizes sizes;
    GscPattern pattern;
    GscExperiment *experiment; /* owned */
} GscCase;

/* Makes the experiment, with the exercise's own source and nothing expected. `signatures` are the
 * GscSignature of the exercise's kernels, in the order of their launches. */
gboolean gsc_case_build(GscCase *self, const GscExercise *exercise, GPtrArray *signatures,
                        GError **error);
void gsc_case_clear(GscCase *self);

/* Whether a case's buffer starts out with values of its own, each of them in its fill. */
static inline gboolean gsc_buffer_is_input(const GscBuffer *buffer)
{
    return buffer->fill.values && buffer->fill.values->length == buffer->length;
}
