/* Trial runs of a plan in the simulator, which grow its guessed memory to what is touched. */
#pragma once

#include "model/gsc-plan.h"
#include "model/gsc-trace.h"

#include <gio/gio.h>

typedef struct {
    GCancellable *cancellable;
    const gsize *widths;   /* by buffer: the scalars of one element */
    gboolean patient;      /* a run may take seconds rather than milliseconds */
    guint spent;           /* a measure of the work so far, the same on every machine */
    GscScheduleKind order; /* in-order stands for all that a check tries */
} GscGrowth;

/* The checked trace of the last run, or NULL if the plan cannot run or takes too long. */
GscTrace *gsc_growth_run(GscGrowth *self, GscPlan *plan);
/* How many elements of a buffer were asked for, or G_MAXSIZE if more than could be given. */
gsize gsc_growth_get_reach(const GscGrowth *self, const GscPlan *plan, const GscTrace *trace,
                           guint buffer);
/* In scalars: what `trace`, which may be NULL, has touched. A buffer that is nearly all touched, or
 * not at all, gets an element for each of the `items`. It may change the plan's length. */
gsize gsc_growth_choose_length(GscGrowth *self, GscPlan *plan, const GscTrace *trace, guint index,
                               gsize items);
