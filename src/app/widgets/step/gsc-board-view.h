/* The board as a widget: it grows to fill its room, scrolls its parts where it cannot, and turns
 * clicks and keys into a stepper's moves. Emits "changed" whenever its board does. */
#pragma once

#include "app/widgets/step/gsc-stepper.h"
#include "draw/step/gsc-board-picture.h"

#include <gtk/gtk.h>

#define GSC_TYPE_BOARD_VIEW (gsc_board_view_get_type())
G_DECLARE_FINAL_TYPE(GscBoardView, gsc_board_view, GSC, BOARD_VIEW, GtkWidget)

/* Call it once. */
void gsc_board_view_follow(GscBoardView *self, GscStepper *stepper);
const GscBoard *gsc_board_view_get_board(GscBoardView *self);
/* Moves the chosen item, or its group. */
void gsc_board_view_move(GscBoardView *self, GscMoveKind kind);
void gsc_board_view_choose_event(GscBoardView *self, guint32 event);
void gsc_board_view_choose_no_value(GscBoardView *self);
/* What a click at this point would hit, or NULL. It lasts until the widget changes. */
const GscSpot *gsc_board_view_find_spot(GscBoardView *self, double x, double y);
