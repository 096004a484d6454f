/* What a picture of an experiment should show. Drawing code reads this and knows no lessons. */
#pragma once

#include "base/gsc-array.h"

#define GSC_NO_BUFFER (-1)

typedef enum {
    /* `buffer` is unused. After each launch, a row for every buffer that it changed. */
    GSC_VIEW_BUFFERS,
    /* A box for each group with its HELD levels, ending in its partial where the launch has one a
     * group. The next launch's first level holds those partials in order. If a launch has READ or
     * STORED probes, they concern the first value of the first output and the picture traces them:
     * each contribution is a group's last level, or with `item_stores` the item's own HELD value.
     */
    GSC_VIEW_TREE,
    /* `buffer` as it started, then each launch's partials as a row, one value to an item, then
     * the first output's expected values if they are as many. */
    GSC_VIEW_ARRAY,
    /* `buffer` as a table of `columns` by `rows`, after each launch or each HELD level. */
    GSC_VIEW_GRID,
} GscViewKind;

typedef struct {
    GscViewKind kind;
    int buffer;
    gsize columns, rows;
    gsize group_columns, group_rows; /* GRID: the cells of one work-group, for the borders */
    GscArray *expected;              /* GRID: every cell at the end; owned */
    int gave_up;          /* a buffer with a value for each group, not 0 where it stopped waiting */
    gboolean item_stores; /* TREE: every item updates the shared cell, not one for each group */
    gboolean additive;    /* the result is a sum, so what it lacks can be called lost */
} GscView;
