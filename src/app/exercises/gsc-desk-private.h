#pragma once

#include "app/exercises/gsc-desk.h"
#include "marking/gsc-marker.h"

#include <gtksourceview/gtksource.h>

struct _GscDesk {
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
    GscLogEntry *entry;
    GtkSourceView *editor; /* or, for "break", the next two */
    GscStepView *board;
    GscStepper *stepper;

    /* Owned. */
    GscSession *session;
    GscExercise *exercise;
    GscMarker *marker;     /* NULL until it is first needed */
    GscMark *mark;         /* the one on show, or NULL */
    GCancellable *marking; /* NULL unless a thread is at work */

    guint shown_hint; /* from 1; 0 for none */
};

const char *gsc_desk_get_answer(GscDesk *self);
void gsc_desk_announce_entry(GscDesk *self);
/* Gives the board the student's moves or the model's, once there is a marker. */
void gsc_desk_load_board(GscDesk *self);

/* Makes the marker in a thread, and then loads the board. */
void gsc_desk_prepare(GscDesk *self);
/* Stops marking, and shows that the verdict is out of date. */
void gsc_desk_withdraw_verdict(GscDesk *self);
