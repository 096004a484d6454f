/* Every access of a run, and which loads each store was computed from. */
#pragma once

#include "base/gsc-array.h"

#define GSC_NO_EVENT G_MAXUINT32

/* One piece of global, constant or local memory. The experiment's buffers come first, in order. */
typedef struct {
    char *name;
    GscType type;
    gboolean local;
} GscRegion;

typedef enum {
    GSC_EVENT_LOAD,
    GSC_EVENT_STORE,
    GSC_EVENT_ATOMIC,
    GSC_EVENT_BARRIER, /* the whole group passed one; no item, region or value */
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
    double before, after; /* the first value; equal for a load */
} GscEvent;

typedef struct {
    GPtrArray *regions; /* GscRegion */
    GArray *events;     /* GscEvent, in the order in which they happened */
    GArray *sources;    /* guint32, indices of events */
    gboolean complete;  /* FALSE if the trace's budget ran out first */
} GscHistory;

GscHistory *gsc_history_new(void);
void gsc_history_free(GscHistory *self);

/* The events that made event `event`, itself included, back through the launches: ascending
 * guint32. */
GArray *gsc_history_trace_back(const GscHistory *self, guint32 event);
/* The last store or atomic before event `before` that wrote this value, or GSC_NO_EVENT. `group`
 * matters for local memory only. */
guint32 gsc_history_find_writer(const GscHistory *self, guint region, guint group, gsize index,
                                guint32 before);
