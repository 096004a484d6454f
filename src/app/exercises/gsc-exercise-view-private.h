#pragma once

#include "app/exercises/gsc-exercise-view.h"
#include "marking/gsc-marker.h"

#include <gtksourceview/gtksource.h>

struct _GscExerciseView {
    AdwBin parent_instance;

    /* Template. */
    GtkLabel *sort, *title, *hint, *badge, *reason;
    GtkBox *details;
    GtkWidget *verdict, *hint_bar, *step_button;
    GtkToggleButton *model_button;
    GtkStack *bench, *side;
    GtkScrolledWindow *editor_scroller, *model_scroller;
    AdwBin *goal_bin, *board_bin;

    /* Borrowed. */
    GscProgressEntry *entry;
    GtkSourceView *editor; /* or, for "break", the next two */
    GscStepView *board;
    GscStepper *stepper;

    /* Owned. */
    GscSession *session;
    GscExercise *exercise;
    GscMarker *marker;     /* NULL until it is first needed */
    GscGrade *mark;        /* the one on show, or NULL */
    GCancellable *marking; /* NULL unless a thread is at work */

    guint shown_hint; /* from 1; 0 for none */
};

const char *gsc_exercise_view_get_answer(GscExerciseView *self);
void gsc_exercise_view_announce_entry(GscExerciseView *self);
/* Gives the board the student's moves or the model's, once there is a marker. */
void gsc_exercise_view_load_board(GscExerciseView *self);

/* Makes the marker in a thread, and then loads the board. */
void gsc_exercise_view_prepare(GscExerciseView *self);
/* Stops marking, and shows that the verdict is out of date. */
void gsc_exercise_view_withdraw_verdict(GscExerciseView *self);
