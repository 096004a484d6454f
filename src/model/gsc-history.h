/* Every access of a run, and which loads each store was computed from. */
#pragma once

#include "base/gsc-array.h"

#define GSC_NO_EVENT G_MAXUINT32
#define GSC_MOST_LANES 16

/* One piece of global, constant or local memory. The experiment's buffers come first, in order. */
typedef struct {
    char *name;
    GscType type;
    gboolean local;
} GscRegion;

void gsc_region_free(gpointer region);

typedef enum {
    GSC_EVENT_LOAD,
    GSC_EVENT_STORE,
    GSC_EVENT_ATOMIC,
    /* The whole group passed one or, if `count` is not 0, the sub-group of that many items from
     * `item` on. It has no region or value. */
    GSC_EVENT_BARRIER,
} GscEventKind;

typedef struct {
    guint32 kind; /* GscEventKind */
    guint32 launch, group, item, line;
    guint32 region;
    guint32 index, count; /* in values of the region's type */
    /* The store or atomic that last wrote the first value, or GSC_NO_EVENT. */
    guint32 writer;
    /* For a store over a value that another item wrote after this item loaded the cell: that
     * other store, whose update is now lost. Else GSC_NO_EVENT. */
    guint32 overwrites;
    /* The loads and atomics whose values flowed into a store: a stretch of the history's sources.
     */
    guint32 first_source, n_sources;
    guint32 n_address_sources; /* those that its address came from; they follow that stretch */
    guint32 replaces; /* an atomic exchange: the old value is no source unless it is listed */
    /* A store of up to GSC_MOST_LANES values has them all in the history's `lanes`, from here on.
     */
    guint32 first_lane;
    guint32 turn; /* of a store in a loop with a barrier: in the history's `turns`, plus 1 */
    double before, after; /* the first value; equal for a load */
} GscEvent;

/* The variables of the loops around a store: "k=4 j=2". It may lack the final zero. */
typedef struct {
    char text[32];
} GscTurn;

/* What one line's arithmetic on loaded values lost. */
typedef struct {
    double rounding;                              /* the sum of the errors' sizes */
    guint32 signed_overflows, unsigned_overflows; /* results out of range, if read in that way */
    guint32 infinities;                           /* from finite operands */
} GscLoss;

typedef struct {
    GPtrArray *regions;   /* GscRegion */
    GArray *events;       /* GscEvent, in the order in which they happened */
    GArray *sources;      /* guint32, indices of events */
    GArray *lanes;        /* double */
    GArray *turns;        /* GscTurn, no two alike */
    GArray *losses;       /* GscLoss, by line; lines past its end lost nothing */
    gboolean complete;    /* FALSE if the trace's budget ran out first */
    gboolean partial;     /* some groups ran that the request left out of it */
    guint sub_group_size; /* 0 unless a kernel uses sub-groups */
} GscHistory;

GscHistory *gsc_history_new(void);
void gsc_history_free(GscHistory *self);

/* Whether a request's `first_group` and `n_groups` keep `group` of a launch with `groups`. They
 * speak of the first launch, which has `first_groups`; in the others, the same number of groups
 * is kept from the same share of the range on. */
gboolean gsc_history_keeps_group(guint64 first_group, guint64 n_groups, guint64 first_groups,
                                 guint64 groups, guint64 group);

/* The events that made event `event`, itself included, back through the launches: ascending
 * guint32. */
GArray *gsc_history_trace_back(const GscHistory *self, guint32 event);
/* The last store or atomic before event `before` that wrote this value, or GSC_NO_EVENT. `group`
 * matters for local memory only. */
guint32 gsc_history_find_writer(const GscHistory *self, guint region, guint group, gsize index,
                                guint32 before);
