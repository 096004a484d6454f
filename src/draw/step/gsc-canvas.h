/* Where a part of a board is painted, and what can be clicked there. */
#pragma once

#include "draw/gsc-pen.h"
#include "draw/step/gsc-board.h"

typedef enum {
    GSC_SPOT_MOVE,  /* pick */
    GSC_SPOT_ITEM,  /* pick.group and pick.item */
    GSC_SPOT_GROUP, /* pick.group */
    GSC_SPOT_EVENT, /* event */
    GSC_SPOT_VALUE, /* place */
    GSC_SPOT_FOLD,  /* place.region */
} GscSpotKind;

typedef struct {
    GscRect rect;
    GscSpotKind kind;
    GscMove pick;
    guint32 event;
    GscPlace place;
} GscSpot;

typedef struct {
    GscPen *pen;
    const GscBoard *board;
    double width;
    double top, bottom; /* what lies outside is neither painted nor listed */
    GArray *spots;      /* GscSpot, later ones on top; or NULL */
    GscRect focus;      /* set by painting: what should be in sight */
} GscCanvas;

static inline gboolean gsc_canvas_shows(const GscCanvas *self, GscRect rect)
{
    return rect.y + rect.height > self->top && rect.y < self->bottom;
}

static inline void gsc_canvas_add_spot(GscCanvas *self, GscSpot spot)
{
    if (self->spots)
        g_array_append_val(self->spots, spot);
}
