#pragma once

#include "draw/step/gsc-canvas.h"

double gsc_board_paint_launch(GscCanvas *canvas); /* returns its height */
