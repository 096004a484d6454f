/* A wrong result beside the wanted one, and how often each value went into it. */
#pragma once

#include "analysis/flow/gsc-flow.h"

typedef struct {
    GscFlow *flow;
    const GscOutput *output;
    GscType type;
    /* The output's fold where that is judged, and else the sums of its values. */
    double got, wanted;
    gboolean summed;   /* they are sums, or single values */
    double tolerance;  /* what rounding may have made of their difference */
    guint32 result;    /* a node that is wrong, or GSC_NO_NODE */
    gboolean narrowed; /* it speaks of that one alone */
    double *weights;   /* for each node, its paths to the output */
} GscBalance;

/* For a whole flow with a wrong answer. */
GscBalance gsc_balance_new(GscFlow *flow);
/* Turns to the first wrong value alone. FALSE if there is none of several. */
gboolean gsc_balance_narrow(GscBalance *self);
void gsc_balance_clear(GscBalance *self);

/* Whether `amount` is what the result lacks. */
gboolean gsc_balance_lacks(const GscBalance *self, double amount);
/* The starting values of a buffer that the result may be made of, or NULL. */
GscArray *gsc_balance_read_input(const GscBalance *self, guint buffer);
/* GSC_FOLD_MAX or GSC_FOLD_MIN if the wanted result is that of these values; else GSC_FOLD_NONE. */
GscFold gsc_balance_find_extreme(const GscBalance *self, const GscArray *values);
/* What a store has beyond the sum of the values that it read. */
double gsc_balance_find_surplus(const GscBalance *self, const GscNode *store);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscBalance, gsc_balance_clear)
