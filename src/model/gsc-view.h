/* Hints for the picture of an experiment, which needs none. */
#pragma once

#include "base/gsc-array.h"

#define GSC_NO_BUFFER (-1)

typedef enum {
    GSC_VIEW_BUFFERS, /* no hint */
    GSC_VIEW_TREE,    /* the result is the first output's first value */
    GSC_VIEW_ARRAY,   /* files of version 1 may say it; it is drawn as with no hint */
    GSC_VIEW_GRID,    /* `buffer` is a table of `columns` by `rows` */
} GscViewKind;

typedef struct {
    GscViewKind kind;
    int buffer;
    gsize columns, rows;
    gsize group_columns, group_rows; /* GRID: the cells of one work-group, for the borders */
    GscArray *expected;              /* GRID: every cell at the end; owned */
    int gave_up;       /* a buffer with a value for each group, not 0 where it stopped waiting */
    gboolean additive; /* the result is a sum, so what it lacks can be called lost */
} GscView;
