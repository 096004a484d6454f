/* What the lessons, and the benchmarks made from them, have in common. */
#pragma once

#include "base/gsc-error.h"
#include "lessons/gsc-lesson.h"

#include <float.h>

/* The most by which rounding to float changes a value, as a fraction of it. */
#define GSC_FLOAT_ROUNDING (FLT_EPSILON / 2.0)
#define GSC_MAX_GROUP_SIZE 4096

extern const GscLesson gsc_lesson_shared_cell, gsc_lesson_accumulate, gsc_lesson_neighbour,
    gsc_lesson_sum, gsc_lesson_lu, gsc_lesson_rows;

/* The text of kernels/`folder`/`name`.cl, and an experiment with that source. */
char *gsc_lesson_read_kernel(const char *folder, const char *name);
GscExperiment *gsc_lesson_new_experiment(const char *folder, const char *name);
/* Edits the source itself, not the build options, so that the source shown is the source run. */
void gsc_lesson_rewrite(GscExperiment *experiment, const char *text, const char *replacement);
/* Takes over `fill`. */
guint gsc_lesson_add_read_only(GscExperiment *experiment, const char *name, GscType type,
                               gsize length, GscFill fill);
/* Makes a stretch of a buffer the output "result". Takes over `expected`. */
GscOutput *gsc_lesson_add_result(GscExperiment *experiment, guint buffer, gsize offset,
                                 GscArray *expected);
/* How often `count` must be halved, rounding up, to reach 1. */
guint gsc_count_halvings(guint64 count);
/* A power of two that suits most devices: 256, or less where `device` allows less. */
gsize gsc_choose_group_size(const GscDevice *device);

/* A copy of an input in `type`, or NULL if it was not set. */
GscArray *gsc_settings_convert_input(const GscSettings *self, const char *input, GscType type);
