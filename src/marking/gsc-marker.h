/* Marks the answers to one exercise in the simulator. The calls block. A marker is
 * reference-counted and constant, so several threads may share one. */
#pragma once

#include "marking/gsc-grade.h"

#include <gio/gio.h>

typedef struct GscMarker GscMarker;

/* Runs the model answer on every case to learn what is expected, and fails if the model itself
 * would not pass. `timeout` is in seconds, for each run. */
GscMarker *gsc_marker_new(GscExercise *exercise, double timeout, GCancellable *cancellable,
                          GError **error);
GscMarker *gsc_marker_ref(GscMarker *self);
void gsc_marker_unref(GscMarker *self);

/* GscCase, smallest first, with what is expected; for "break" there is one. Lends them. */
const GArray *gsc_marker_get_cases(const GscMarker *self);

/* Whatever is wrong with the answer is told by the mark. NULL only if cancelled. */
GscGrade *gsc_marker_mark(const GscMarker *self, const char *answer, GCancellable *cancellable);
GscGrade *gsc_marker_mark_file(const GscMarker *self, const char *path, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscMarker, gsc_marker_unref)
