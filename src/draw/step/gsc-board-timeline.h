#pragma once

#include "draw/step/gsc-canvas.h"

/* A compute unit's card, and the items that have a lane on it. */
#define GSC_CARD_LANES 8
typedef struct {
    guint unit, group;
    GscGroupState state;
    gboolean folded; /* only its heading shows */
    guint n_lanes;
    guint items[GSC_CARD_LANES];
    double lanes_top;
} GscCard;

#define GSC_LANE_HEIGHT 27.0

/* The latest accesses and barriers of the cards' lanes, on one time axis from `left` to `right`. */
void gsc_board_paint_timeline(GscCanvas *canvas, const GscCard *cards, guint n_cards, double left,
                              double right);
