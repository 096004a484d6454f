/* Where the rows of a diagram, and the values in them, lie in a frame. */
#pragma once

#include "draw/flow/gsc-flow-scene.h"

#define GSC_BOX_TINT 0.09
#define GSC_NARROWEST_BOX 9.0

typedef struct {
    double top, height; /* the height is 0 if it is folded away */
    double cell_height;
    double digits;      /* that its numbers would like */
    gboolean two_lines; /* in a ledger: what was read stands above what was stored */
    gboolean spread;    /* a group's values share its width, whatever their columns */
    guint number;       /* among the rows that are not folded away */
} GscRowPlace;

typedef struct {
    double wall, caption; /* their middles */
    double box_top, box_bottom;
    gboolean named; /* its boxes have their groups' names */
} GscLaunchPlace;

typedef struct {
    const GscFlowScene *scene;
    double gutter; /* for the rows' names; 0 if they go into the captions */
    GscSpan across, down;
    GscZoomNeed need_across, need_down;
    double wall_height, caption_height, name_height; /* 0 where there is no room */
    double fence_height;                             /* between a barrier and the edge of its box */
    double pitch;
    gboolean folds; /* rows that only copy are folded away */
    GscRowPlace *rows;
    GscLaunchPlace *launches;
} GscRowLayout;

GscRowLayout gsc_row_layout_new(GscFlowScene *scene);
void gsc_row_layout_clear(GscRowLayout *self);

/* Where a share of the whole width lies. */
double gsc_row_layout_get_x(const GscRowLayout *self, double share);
/* The width of one of a row's columns. */
double gsc_row_layout_get_pitch(const GscRowLayout *self, guint row);
/* The nodes of a row that may be in sight. */
void gsc_row_layout_find_nodes(const GscRowLayout *self, guint row, guint *first, guint *end);
/* The node that is drawn for this one, or GSC_NO_NODE. */
guint32 gsc_row_layout_resolve(const GscRowLayout *self, guint32 node);
/* All of the node's columns, and the cell that is drawn in their middle. */
GscRect gsc_row_layout_get_slot(const GscRowLayout *self, const GscNode *node);
GscRect gsc_row_layout_get_cell(const GscRowLayout *self, const GscNode *node);
/* For the gutter: "part", "part, gap=4" or "gap=2". */
char *gsc_row_layout_name_row(const GscRowLayout *self, guint row);
/* A ledger that has a line of its own for its name. */
gboolean gsc_row_layout_has_heading(const GscRowLayout *self, guint row);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscRowLayout, gsc_row_layout_clear)
