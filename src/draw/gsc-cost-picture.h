/* Which sectors of global memory, and which banks of local memory, one sub-group touches on a line:
 * its items in a row, each joined to where its bytes lie. */
#pragma once

#include "draw/gsc-pen.h"
#include "model/gsc-cost.h"

/* The height that suits it; 0 if the line has no access. */
double gsc_cost_picture_measure(const GscLineCost *line, const GscTheme *theme, double width);
void gsc_cost_picture_paint(cairo_t *cr, const GscLineCost *line, const GscTheme *theme,
                            double width, double height);
