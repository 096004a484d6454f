#pragma once

#include "draw/step/gsc-canvas.h"

double gsc_board_paint_units(GscCanvas *canvas); /* returns their height */
