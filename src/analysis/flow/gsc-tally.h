/* A wrong result beside the wanted one, and how often each value went into it. */
#pragma once

#include "analysis/flow/gsc-flow.h"

typedef struct {
    GscFlow *flow;
    const GscOutput *output;
    GscType type;
    /* The output's fold where that is judged, and else the sums of its values. */
    double got, wanted;
    gboolean summed;  /* they are sums, or single values */
    double tolerance; /* what rounding may have made of their difference */
    guint32 result;   /* a node that is wrong, or GSC_NO_NODE */
    double *weights;  /* for each node, its paths to the output */
} GscTally;

/* For a whole flow with a wrong answer. */
GscTally gsc_tally_new(GscFlow *flow);
void gsc_tally_clear(GscTally *self);

/* Whether `amount` is what the result lacks. */
gboolean gsc_tally_lacks(const GscTally *self, double amount);
/* The starting values of a buffer that the result may be made of, or NULL. */
GscArray *gsc_tally_read_input(const GscTally *self, guint buffer);
/* GSC_FOLD_MAX or GSC_FOLD_MIN if the wanted result is that of these values; else GSC_FOLD_NONE. */
GscFold gsc_tally_find_extreme(const GscTally *self, const GscArray *values);
/* What a store has beyond the sum of the values that it read. */
double gsc_tally_find_surplus(const GscTally *self, const GscNode *store);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscTally, gsc_tally_clear)
