/* Questions put to a diagram: where did this value come from, what did this line store, and where
 * does this run first differ from that one? */
#pragma once

#include "model/gsc-diagram.h"

typedef struct {
    guint32 node;  /* GSC_NO_NODE if a line was selected */
    guint line;    /* of the node's store, or the selected one; 0 for an input */
    guint8 *lit;   /* for each node of the diagram */
    GArray *lines; /* guint, ascending: those of all the lit stores */
    char *summary; /* "out[3] holds 4, from …" */
} GscSelection;

/* The value and its whole ancestry. For an input, all that it went into. */
GscSelection *gsc_selection_new_for_node(const GscDiagram *diagram, guint32 node);
/* The line's stores; NULL if it has none. */
GscSelection *gsc_selection_new_for_line(const GscDiagram *diagram, guint line);
void gsc_selection_free(GscSelection *self);

typedef struct {
    double low, high;   /* the scale that both share */
    guint32 difference; /* the first value that the other run has otherwise, or GSC_NO_NODE */
} GscComparison;

/* Fills one for each. */
void gsc_diagrams_compare(const GscDiagram *left, const GscDiagram *right, GscComparison both[2]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscSelection, gsc_selection_free)
