/* A stopped run, and what the user has chosen in it. */
#pragma once

#include "draw/step/gsc-step-state.h"

typedef struct {
    GscStepState *moment; /* or NULL */
    guint since;          /* the first event of the last move */
    guint group, item;
    gboolean has_place;
    GscPlace place;
    GArray *lineage;  /* guint32, ascending: the events that made the chosen value; or NULL */
    guint64 unfolded; /* a bit for each of the first regions that is shown at length */
} GscBoard;

void gsc_board_clear(GscBoard *self);
/* Forgets the chosen value, and chooses the item that moved last. */
void gsc_board_set_step_state(GscBoard *self, GscStepState *moment);
void gsc_board_choose_place(GscBoard *self, GscPlace place);
void gsc_board_choose_event(GscBoard *self, guint32 event);
void gsc_board_choose_no_value(GscBoard *self);
/* From the chosen value, on by some values and some pieces of memory. */
void gsc_board_move_place(GscBoard *self, int values, int regions);
/* What is known of the chosen value, or else the news. The caller frees the text. */
GscBadge gsc_board_tell(const GscBoard *self);
gboolean gsc_board_is_lit(const GscBoard *self, guint32 event);
