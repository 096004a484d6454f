/* Marks the answers to one exercise in the simulator. The calls block, and use every core. A marker
 * is reference-counted and constant, so several threads may share one. */
#pragma once

#include "marking/gsc-exercise.h"
#include "marking/gsc-grade.h"
#include "marking/gsc-results-file.h"

typedef struct GscMarker GscMarker;

/* Runs the model answer on every case to learn what is expected, and fails if the model itself has
 * a fault. `timeout` is in seconds, for each run. */
GscMarker *gsc_marker_new(GscExercise *exercise, double timeout, GCancellable *cancellable,
                          GError **error);
GscMarker *gsc_marker_ref(GscMarker *self);
void gsc_marker_unref(GscMarker *self);

/* The cases, smallest first, with what is expected; for "break" there is one. Lends them. */
const GscResults *gsc_marker_get_results(const GscMarker *self);

/* Whatever is wrong with the answer is told by the grade. NULL only if cancelled. */
GscGrade *gsc_marker_mark(const GscMarker *self, const char *answer, GCancellable *cancellable);
/* A GscGrade for each of `paths`. `progress`, unless NULL, hears the fraction that is done, from
 * one thread at a time. */
GPtrArray *gsc_marker_mark_files(const GscMarker *self, const char *const *paths,
                                 void (*progress)(double fraction));

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscMarker, gsc_marker_unref)
