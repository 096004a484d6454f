/* The flow of values in a run: a node for each store and for each input that was read, and an edge
 * for each read that went into a store. A node's sources come before it. The nodes and edges are
 * those of a diagram that has no rows yet. */
#pragma once

#include "model/gsc-diagram.h"
#include "model/gsc-verdict.h"

/* What is known of an event besides the history. */
typedef struct {
    guint32 node;      /* that it stored, or GSC_NO_NODE */
    guint32 interval;  /* how many barriers its group had passed in this launch */
    guint32 turn;      /* how many stores its item had made since the last of them */
    guint32 next_line; /* of its item's next store before a barrier, or 0 */
    guint32 rival;     /* for a load: a store that changed its cell, in no order with it */
    guint32 first_read, n_reads; /* the nodes that it read, in the flow's `reads` */
    guint32 next_reader;         /* an earlier load of the same node */
    guint32 visitor;
} GscFlowEvent;

/* What is known of a node besides the diagram. */
typedef struct {
    guint32 previous, next; /* the stores to its cell before and after it */
    guint32 basis;          /* for an update, the value of its cell that it read */
    guint32 last_reader;    /* an event */
    gboolean concurrent;    /* no barrier parts it from the previous store, by another item */
    gboolean racing;        /* nor do atomics */
    gboolean spoilt;        /* the last store to a cell that lost an update */
} GscFlowNode;

typedef struct {
    const GscExperiment *experiment;
    const GscTrace *trace;
    const GscHistory *history; /* or NULL */
    guint32 n_events;          /* how many of its events are in the flow */
    gboolean complete;         /* it goes on to the end of the run */
    gboolean whole;            /* and no group is left out */
    GscVerdict verdict;
    GscDiagram *diagram;
    GscFlowEvent *events;
    GArray *links;     /* GscFlowNode, for the nodes that came from the history */
    GArray *reads;     /* guint32 */
    GPtrArray *inputs; /* for each region that is not local, a table from index to node + 1 */
    GPtrArray *latest; /* the same for the last store */
} GscFlow;

/* Borrows both. */
GscFlow *gsc_flow_new(const GscExperiment *experiment, const GscTrace *trace);
void gsc_flow_free(GscFlow *self);

/* Of global memory; GSC_NO_NODE if there is none. */
guint32 gsc_flow_find_input(const GscFlow *self, guint region, gsize index);
guint32 gsc_flow_find_last_store(const GscFlow *self, guint region, gsize index);
/* Marks a node as a result, and as right or wrong, given the last value of cell `index` of its
 * region. Does nothing if that is part of no output. */
void gsc_flow_judge(const GscFlow *self, GscNode *node, gsize index, double value);
/* Whether it is a wrong result, or one of those that are wrong together. */
gboolean gsc_flow_is_suspect(const GscFlow *self, const GscNode *node);

/* A flag for each node from the history, all FALSE; free it. */
guint8 *gsc_flow_new_flags(const GscFlow *self);
/* These set the flag of all that comes from a flagged node, and of all that went into one. */
void gsc_flow_spread_down(const GscFlow *self, guint8 *flags);
void gsc_flow_spread_up(const GscFlow *self, guint8 *flags);
/* Marks all that comes from a flagged node, short of results that are right after all. */
void gsc_flow_taint(GscFlow *self, guint8 *flags);

/* "item 5", or "item 1 of group 2" where there are several groups. */
char *gsc_flow_name_item(const GscFlow *self, const GscEvent *event);

static inline GscNode *gsc_flow_get_node(const GscFlow *self, guint32 node)
{
    return gsc_diagram_get_node(self->diagram, node);
}

static inline GscFlowNode *gsc_flow_get_links(const GscFlow *self, guint32 node)
{
    return &g_array_index(self->links, GscFlowNode, node);
}

static inline const GscEvent *gsc_flow_get_event(const GscFlow *self, guint32 event)
{
    return &g_array_index(self->history->events, GscEvent, event);
}

static inline guint32 gsc_flow_get_interval(const GscFlow *self, const GscNode *store)
{
    return self->events[store->event].interval;
}

static inline gboolean gsc_flow_is_local(const GscFlow *self, const GscNode *node)
{
    return gsc_diagram_get_region(self->diagram, node->region)->local;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscFlow, gsc_flow_free)
