/* Writing an exercise's folder. Both calls make the folder if need be, refuse to replace a file,
 * and return the path of the exercise's file, which is named after the exercise or the folder. */
#pragma once

#include "marking/gsc-exercise.h"

/* A working example for a teacher to change, with model.cl and starter.cl. */
char *gsc_exercise_write_example(const char *folder, GError **error);
/* A copy for students, which has the model's results in place of the model. It blocks. */
char *gsc_exercise_hand_out(GscExercise *self, const char *folder, double timeout, GError **error);
