/* Cells in rows and columns that zoom and pan both ways, and merge where they get too small. */
#pragma once

#include "draw/gsc-picture-private.h"

typedef struct {
    GscRect area;
    GscAxis across, down;
} GscTable;

/* Fills `area` with the cells, or its top left where they would be larger than `largest`. Until
 * gsc_table_end(), painting is clipped to it. */
GscTable gsc_table_begin(GscScene *scene, GscRect area, gsize columns, gsize rows, double largest);
void gsc_table_end(GscScene *scene);

/* The bin that starts at a cell. */
GscRect gsc_table_get_rect(const GscTable *self, gsize row, gsize column);
gsize gsc_table_count_in_bin(const GscTable *self, gsize row, gsize column);
/* Leaves a line of one pixel to the next cell. */
void gsc_table_fill_cell(GscScene *scene, GscRect rect, GscColour colour);
/* "16 cells to a square", or NULL if each has its own. */
char *gsc_table_describe_bins(const GscTable *self);

typedef struct {
    GscColour colour;
    gboolean crossed;
    const char *text;
} GscKey;

void gsc_table_paint_legend(GscScene *scene, double y, const GscKey *keys, gsize n_keys);
