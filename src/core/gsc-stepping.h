/* The simulator's fine detail: every access of a run, and the machine where a run was stopped. */
#pragma once

#include "core/gsc-array.h"

#define GSC_NO_EVENT G_MAXUINT32

/* What a request may say in place of its schedule. Picks are followed in order, a pick that cannot
 * move is passed over, and the schedule takes over where they end. */
typedef enum {
    GSC_PICK_ITEM_STEP,    /* one step; if it has none before its barrier or end, up to there */
    GSC_PICK_ITEM_BARRIER, /* on to its next barrier or its end */
    GSC_PICK_GROUP_STEP,   /* each runnable item of the group one step, lowest id first */
    GSC_PICK_GROUP_BARRIER,
    GSC_PICK_SCHEDULE, /* whoever the schedule would move next, one step */
    GSC_PICK_ADMIT,    /* puts a queued group on a free compute unit, and takes no step */
} GscPickKind;

/* Picking a queued group admits it, if a compute unit is free, and then moves it. Groups stay
 * queued until they are picked. After every pick, items run on to just before their next step, a
 * group whose items have all arrived passes its barrier, and a launch that ends begins the next. */
typedef struct {
    guint32 kind;        /* GscPickKind */
    guint32 group, item; /* linear group id and linear local id, in the current launch */
} GscPick;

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

typedef enum {
    GSC_ITEM_READY,
    GSC_ITEM_AT_BARRIER,
    GSC_ITEM_WAITING, /* spinning on a cell that nobody has changed */
    GSC_ITEM_DONE,
} GscItemState;

typedef struct {
    GscItemState state;
    guint line;      /* of its next step, or of its barrier */
    GStrv variables; /* name, value as text, name, ...; those in scope that have a value */
} GscItemSnapshot;

typedef struct {
    guint region;
    GscArray *values;
    GscArray *unset; /* uchar, not 0 where the value was never written */
} GscMemorySnapshot;

typedef struct {
    guint group, unit;
    GPtrArray *items;  /* GscItemSnapshot, by linear local id */
    GPtrArray *memory; /* GscMemorySnapshot, its local memory */
} GscGroupSnapshot;

typedef struct {
    gboolean finished; /* every launch has ended */
    gboolean stuck;    /* nothing can move, though the launch has not ended */
    guint launch;      /* the current one, or the last */
    guint64 steps;
    guint units;
    GPtrArray *resident; /* GscGroupSnapshot */
    GArray *queued;      /* guint32, the groups that have not started; the rest have ended */
    GPtrArray *memory;   /* GscMemorySnapshot, the buffers */
} GscSnapshot;

GscHistory *gsc_history_new(void);
void gsc_history_free(GscHistory *self);
GscSnapshot *gsc_snapshot_new(void);
void gsc_snapshot_free(GscSnapshot *self);
GscGroupSnapshot *gsc_group_snapshot_new(guint group, guint unit);

/* The events that made event `event`, itself included, back through the launches: ascending
 * guint32. */
GArray *gsc_history_trace_back(const GscHistory *self, guint32 event);
/* The last store or atomic before event `before` that wrote this value, or GSC_NO_EVENT. `group`
 * matters for local memory only. */
guint32 gsc_history_find_writer(const GscHistory *self, guint region, guint group, gsize index,
                                guint32 before);
