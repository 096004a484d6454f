#pragma once

#include "draw/step/gsc-canvas.h"

#define GSC_CELL_HEIGHT 24.0

double gsc_board_paint_memory(GscCanvas *canvas); /* returns its height */
/* The group's local memory if it is small enough for its card's heading, else NULL. */
const GscMemorySnapshot *gsc_board_get_small_local(const GscGroupSnapshot *group);
/* `count` values from `first`, in a row that starts with `cell`. */
void gsc_board_paint_values(GscCanvas *canvas, GscPlace first, gsize count, GscRect cell);
