#pragma once

#include "marking/gsc-exercise.h"

/* Loads one of an exercise's files, by its name within the exercise's folder. */
char *gsc_exercise_load_file(const GscExercise *self, const char *name, GError **error);
/* Fills in `exercise`, which has only its name, its path and empty arrays, from the key file's
 * text. */
gboolean gsc_exercise_read(GscExercise *exercise, const char *text, GError **error);
