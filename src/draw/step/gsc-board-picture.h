/* The picture of a board, in three parts: the launch with its groups, the compute units with a
 * lane for each item, and memory. Painting a part also lists what can be clicked in it. */
#pragma once

#include "draw/step/gsc-canvas.h"

/* The narrowest that the parts are laid out. */
#define GSC_BOARD_WIDTH 600.0

typedef enum {
    GSC_BOARD_LAUNCH,
    GSC_BOARD_UNITS,
    GSC_BOARD_MEMORY,
    GSC_BOARD_N_PARTS,
} GscBoardPart;

/* Returns the part's whole height. */
double gsc_board_paint(GscCanvas *canvas, GscBoardPart part);
char *gsc_spot_describe(const GscSpot *self, const GscStepState *moment);
/* The whole board under a title and its news: see gsc-image-export.h. */
gboolean gsc_board_export(const GscBoard *self, const GscTheme *theme, const char *title,
                          const char *path, GError **error);
