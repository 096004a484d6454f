#pragma once

#include "draw/step/gsc-board.h"

#define GSC_CELL_HEIGHT 24.0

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

double gsc_board_paint_launch(GscCanvas *canvas);
double gsc_board_paint_units(GscCanvas *canvas);
double gsc_board_paint_memory(GscCanvas *canvas);
/* The latest accesses and barriers of the cards' lanes, on one time axis from `left` to `right`. */
void gsc_board_paint_timeline(GscCanvas *canvas, const GscCard *cards, guint n_cards, double left,
                              double right);
/* The group's local memory if it is small enough for its card's heading, else NULL. */
const GscMemorySnapshot *gsc_board_get_small_local(const GscGroupSnapshot *group);
/* `count` values from `first`, in a row that starts with `cell`. */
void gsc_board_paint_values(GscCanvas *canvas, GscPlace first, gsize count, GscRect cell);
gboolean gsc_board_is_lit(const GscBoard *self, guint32 event);

static inline gboolean gsc_canvas_shows(const GscCanvas *self, GscRect rect)
{
    return rect.y + rect.height > self->top && rect.y < self->bottom;
}

static inline void gsc_canvas_add_spot(GscCanvas *self, GscSpot spot)
{
    if (self->spots)
        g_array_append_val(self->spots, spot);
}
