/* The values of one row: as numbers where those fit, and else as bars or dots. */
#pragma once

#include "draw/flow/gsc-row-layout.h"

void gsc_row_cells_paint(GscFlowScene *scene, const GscRowLayout *layout, guint row);
