/* A run as values, the reads between them, and the place of each in a picture. Analysis makes it
 * from a trace, and drawing needs nothing else. Plain data, reference-counted, and constant once
 * it is shared. */
#pragma once

#include "model/gsc-history.h"

#include <math.h>

#define GSC_NO_NODE G_MAXUINT32
#define GSC_NOBODY G_MAXUINT32 /* as a launch, group, item or row */

typedef enum {
    GSC_NODE_INPUT,    /* as it was before the first launch */
    GSC_NODE_STORE,    /* as an item stored it */
    GSC_NODE_KEPT,     /* an earlier value, shown again where it still stands */
    GSC_NODE_FOUND,    /* in a buffer after a launch, from a store that is not in the history */
    GSC_NODE_EXPECTED, /* from the reference */
    GSC_NODE_START,    /* a group's place in the starting order, from 1 */
} GscNodeKind;

typedef enum {
    GSC_NODE_UPDATE = 1 << 0, /* computed from `seen`, an earlier value of the same cell */
    GSC_NODE_ATOMIC = 1 << 1,
    GSC_NODE_CONTENDED = 1 << 2, /* others store to its cell, with nothing to order them */
    GSC_NODE_ADDS = 1 << 3,      /* an update that added to `seen` */
    GSC_NODE_RESULT = 1 << 4,    /* the last value of a cell of an output */
    GSC_NODE_JUDGED = 1 << 5,    /* `expected` is known */
    GSC_NODE_WRONG = 1 << 6,
    GSC_NODE_LOST = 1 << 7,      /* overwritten by a store that had not seen it */
    GSC_NODE_UNREAD = 1 << 8,    /* computed, stored in local memory, and never read */
    GSC_NODE_DROPPED = 1 << 9,   /* it has no part in the result, and should have */
    GSC_NODE_REPEATED = 1 << 10, /* it went into the result more than once */
    GSC_NODE_CAUSE = 1 << 11,    /* where the answer went wrong */
    GSC_NODE_TAINTED = 1 << 12,  /* downstream of a cause or of a lost update */
    GSC_NODE_UNSET = 1 << 13,    /* an input that nobody gave a value */
    GSC_NODE_BAND = 1 << 14,     /* `count` values as one, from `seen` up to `value` */
    GSC_NODE_SHORT = 1 << 15,    /* with the lost updates of its cell it would be `expected` */
    GSC_NODE_MERGED = 1 << 16,   /* it stands for several stores to its cell */
} GscNodeFlags;

typedef struct {
    GscNodeKind kind;
    guint32 flags;                /* GscNodeFlags */
    guint32 region, index, count; /* `value` is the first of `count` */
    guint32 launch, group, item;  /* who stored it; for an input, who first read it */
    guint32 line;                 /* of the store, or 0 */
    guint32 event;                /* the store, or GSC_NO_EVENT */
    guint32 first_edge, n_edges;  /* those that end here */
    guint32 first_lane;           /* of a vector, in the diagram's `lanes`; or GSC_NO_NODE */
    double value, seen, expected;

    guint32 row; /* GSC_NOBODY if it is not drawn */
    guint32 column, span;
    guint32 rank; /* in a ledger, its place in time; else among its group's values in the row */
    guint32 copy; /* what stands for it if it is not drawn, or if its row is folded away */
    float time;   /* it shows once the scrubber has come this far */
} GscNode;

typedef enum {
    GSC_EDGE_ADDRESS = 1 << 0, /* the value chose where to load or store */
    GSC_EDGE_KEEPS = 1 << 1,   /* no read: both ends are the same value in the same cell */
    GSC_EDGE_RACES = 1 << 2,   /* nothing orders the read and another item's store */
    GSC_EDGE_CAUSE = 1 << 3,   /* a racing read that got the other value than was meant */
} GscEdgeFlags;

typedef struct {
    guint32 from;
    guint32 event; /* the read, or GSC_NO_EVENT */
    guint32 flags; /* GscEdgeFlags */
} GscEdge;

typedef enum {
    GSC_ROW_INPUT,
    GSC_ROW_STORES, /* what was stored in one region between two barriers */
    GSC_ROW_LEDGER, /* the stores to contended cells: across by who made them, down by time */
    GSC_ROW_BUFFER, /* as it stood after a launch */
    GSC_ROW_RESULT,
    GSC_ROW_EXPECTED,
    GSC_ROW_GRID, /* a region in two dimensions, with every value that each cell has held */
} GscRowKind;

typedef struct {
    GscRowKind kind;
    char *label;
    guint32 region, launch;
    GArray *nodes;     /* guint32, by column and then by time */
    guint32 n_columns; /* across the whole width; in a grid, across one line */
    guint32 n_lines;   /* of a grid or a ledger */
    guint32 n_groups;  /* if not 0, the columns are dealt evenly to this many groups */
    guint32 most;      /* if not 0, a group's nodes may be spread over this many places, by rank */
    guint32 tile[2];   /* in a grid: the columns and lines of one group, or 0 */
    guint32 stride;    /* in a grid, from one line of the region to the next; else 0 */
    char *turn;        /* of the loop that made all its stores, "gap=4"; or NULL */
    gboolean boxed;    /* drawn inside the groups' boxes */
    gboolean fenced;   /* there is a barrier above it */
    gboolean foldable; /* the next row has a copy of each value */
    gboolean folded;   /* it only clears its cells, and would be in the way of edges */
    gboolean pointers; /* its values are used as indices into rows like it */
} GscDiagramRow;

/* One or more barriers that a group passed, with no drawn store between them. */
typedef struct {
    guint32 row; /* the first one below it */
    guint32 group, line, count;
    guint32 event;               /* of the first */
    guint32 first_item, n_items; /* of a sub-group; 0 for the whole group */
    float time;
} GscDiagramBarrier;

typedef struct {
    char *caption; /* "Launch 1 · 8 groups of 4" */
    guint32 n_groups, group_size;
    guint32 first_group, end_group; /* those that are in the history */
    guint32 first_row, end_row;
} GscDiagramLaunch;

/* A place where the scrubber rests: at a barrier, or at the end of a launch. */
typedef struct {
    guint32 launch;
    guint32 barrier; /* counted from 1; 0 at the end of the launch */
    guint32 line;    /* of the last store before it, or 0 */
} GscStop;

typedef struct {
    gboolean grids;       /* its rows are all grids, which stand side by side */
    GPtrArray *regions;   /* GscRegion */
    GArray *nodes;        /* GscNode */
    GArray *edges;        /* GscEdge */
    GArray *lanes;        /* double */
    GArray *rows;         /* GscDiagramRow, from the top */
    GArray *barriers;     /* GscDiagramBarrier, by row */
    GArray *launches;     /* GscDiagramLaunch */
    GArray *stops;        /* GscStop; at least one */
    guint sub_group_size; /* 0 unless a kernel uses sub-groups */
    double low, high;     /* of its finite values, and zero */

    char *summary;   /* what happened, in a sentence or two */
    guint line;      /* that the summary is about, or 0 */
    gboolean faulty; /* the summary tells of a fault */
    guint32 focus;   /* the node that it is about, or GSC_NO_NODE */
    char *remark;    /* what is left out of the picture, or NULL */
} GscDiagram;

GscDiagram *gsc_diagram_new(void);
GscDiagram *gsc_diagram_ref(GscDiagram *self);
void gsc_diagram_unref(GscDiagram *self);

/* For those who make one. A node starts with no edges and no place. */
guint32 gsc_diagram_add_node(GscDiagram *self, GscNodeKind kind, guint32 region, guint32 index,
                             double value);
guint32 gsc_diagram_add_row(GscDiagram *self, GscRowKind kind, guint32 region, guint32 launch);
void gsc_diagram_place(GscDiagram *self, guint32 node, guint32 row, guint32 column, guint32 span);
void gsc_diagram_sort_row(GscDiagram *self, guint32 row);

/* The scrubber's step at which `n_launches` have ended. Step 0 is the start, and step k is at
 * stop k - 1. */
guint gsc_diagram_find_step(const GscDiagram *self, guint n_launches);
/* "launch 2 of 3, barrier 1" */
char *gsc_diagram_describe_step(const GscDiagram *self, guint step);

/* For tooltips and tables. */
GscNumberText gsc_diagram_format(const GscDiagram *self, guint32 node, double value);
/* All the values of a vector, as far as they are known: "1, 0". */
char *gsc_diagram_list_values(const GscDiagram *self, guint32 node);
char *gsc_diagram_name_cell(const GscDiagram *self, guint32 node);      /* "t[4]" */
char *gsc_diagram_describe_place(const GscDiagram *self, guint32 node); /* "t[4] · group 2 · …" */
char *gsc_diagram_describe_value(const GscDiagram *self, guint32 node);    /* "read 0, stored 10" */
char *gsc_diagram_describe_expected(const GscDiagram *self, guint32 node); /* may be empty */
const char *gsc_diagram_describe_fate(const GscDiagram *self, guint32 node); /* "lost", or "" */
char *gsc_diagram_describe_node(const GscDiagram *self, guint32 node);       /* all, a line each */

static inline GscNode *gsc_diagram_get_node(const GscDiagram *self, guint32 index)
{
    return &g_array_index(self->nodes, GscNode, index);
}

static inline GscEdge *gsc_diagram_get_edge(const GscDiagram *self, const GscNode *node,
                                            guint index)
{
    return &g_array_index(self->edges, GscEdge, node->first_edge + index);
}

static inline GscDiagramRow *gsc_diagram_get_row(const GscDiagram *self, guint index)
{
    return &g_array_index(self->rows, GscDiagramRow, index);
}

static inline GscDiagramLaunch *gsc_diagram_get_launch(const GscDiagram *self, guint index)
{
    return &g_array_index(self->launches, GscDiagramLaunch, index);
}

static inline const GscRegion *gsc_diagram_get_region(const GscDiagram *self, guint index)
{
    return g_ptr_array_index(self->regions, index);
}

/* One of a vector's values; its first where the others are not known. */
static inline double gsc_diagram_get_lane(const GscDiagram *self, const GscNode *node, guint32 lane)
{
    return node->first_lane != GSC_NO_NODE
               ? g_array_index(self->lanes, double, node->first_lane + lane)
               : node->value;
}

/* The node itself or, for a kept value, the one that it keeps. */
static inline guint32 gsc_diagram_find_origin(const GscDiagram *self, guint32 index)
{
    for (const GscNode *node = gsc_diagram_get_node(self, index);
         node->kind == GSC_NODE_KEPT && node->n_edges > 0; node = gsc_diagram_get_node(self, index))
        index = gsc_diagram_get_edge(self, node, 0)->from;
    return index;
}

static inline gboolean gsc_values_are_same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscDiagram, gsc_diagram_unref)
