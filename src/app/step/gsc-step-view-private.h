#pragma once

#include "app/step/gsc-step-log.h"
#include "app/step/gsc-step-view.h"
#include "app/widgets/gsc-source-view.h"

struct _GscStepView {
    AdwBin parent_instance;

    /* Template */
    GtkStack *stack;
    GscBoardView *board;
    GscStepLog *log;
    GtkScrolledWindow *source_window;
    GtkWidget *result, *automatic;
    GtkLabel *problem, *news, *figure, *detail, *answer, *soundness;
    GtkLabel *item_name, *item_state, *variables, *log_title, *counter;
    GtkButton *play;
    GtkSpinner *busy;
    GtkRange *scrubber;
    GtkDropDown *pace;

    GtkSourceView *source; /* borrowed */
    GscStepper *stepper;   /* owned */
    guint timer;           /* while playing */
    gboolean by_hand;
};

/* Everything around the board that is text. */
void gsc_step_view_update_text(GscStepView *self);
