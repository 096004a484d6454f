/* A few numbered lines of source. */
#pragma once

#include "draw/gsc-pen.h"

typedef struct {
    const char *source;
    guint first, count; /* lines, from 1 */
    const guint *marked;
    guint n_marked;
    GscColour colour; /* of the marks */
} GscListing;

/* The lines share the area's height. Their common indent is left out. */
void gsc_listing_paint(const GscListing *self, GscPen *pen, GscRect area);
