/* The simulator where a run was stopped. */
#pragma once

#include "base/gsc-array.h"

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
    guint64 groups;    /* of that launch */
    gsize local[3];
    guint64 steps;
    guint64
        moves_made; /* repeats counted; not those after the end, or when the schedule was stuck */
    guint units;
    guint sub_group_size; /* 0 if the kernel uses none */
    GPtrArray *resident;  /* GscGroupSnapshot */
    GArray *queued;       /* guint32, the groups that have not started; the rest have ended */
    GPtrArray *memory;    /* GscMemorySnapshot, the buffers */
} GscSnapshot;

GscSnapshot *gsc_snapshot_new(void);
void gsc_snapshot_free(GscSnapshot *self);
GscGroupSnapshot *gsc_group_snapshot_new(guint group, guint unit);
