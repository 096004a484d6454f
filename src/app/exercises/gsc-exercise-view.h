/* Where one exercise is worked on: its goal and hints, an editor or the stepping board, and the
 * verdict. Emits "entry-changed" when it has changed the entry. */
#pragma once

#include "app/widgets/gsc-page.h"
#include "app/widgets/step/gsc-step-view.h"
#include "marking/gsc-progress-store.h"

#define GSC_TYPE_EXERCISE_VIEW (gsc_exercise_view_get_type())
G_DECLARE_FINAL_TYPE(GscExerciseView, gsc_exercise_view, GSC, EXERCISE_VIEW, AdwBin)

/* Borrows `entry` until gsc_exercise_view_close(), which must be called. */
GscExerciseView *gsc_exercise_view_new(GscSession *session, GscExercise *exercise,
                                       GscProgressEntry *entry);
void gsc_exercise_view_close(GscExerciseView *self);

void gsc_exercise_view_mark(GscExerciseView *self);
void gsc_exercise_view_stop(GscExerciseView *self);
void gsc_exercise_view_advance(GscExerciseView *self, int direction);
GscStepView *gsc_exercise_view_get_board(GscExerciseView *self); /* NULL unless it is "break" */
