/* Marking in a thread. */
#pragma once

#include "marking/gsc-marker.h"

/* `marker` is the exercise's, or NULL to have it made. Without an `answer`, only that is done. */
void gsc_marking_run_async(GscExercise *exercise, GscMarker *marker, const char *answer,
                           GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data);
/* A new reference to the marker; `grade` gets the answer's, or NULL. */
GscMarker *gsc_marking_run_finish(GAsyncResult *result, GscGrade **grade, GError **error);
