/* What the race checker remembers about memory; check/gsc-races.c has its design. */
#pragma once

#include <glib.h>

typedef struct {
    guint32 who; /* an item's number in the launch */
    guint32 time;
    guint32 position;
} GscAccessStamp;

/* The second write, if any, stored the same bytes as the first. */
typedef struct {
    GscAccessStamp writes[2], reads[2];
} GscCell;

/* A glance is a read that may overlap atomics: a compare-and-swap that failed, or a plain load that
 * one will verify. */
typedef struct {
    GscAccessStamp updates[2], glances[2];
} GscAtomicCell;

/* Cells start as wide as the first access, and are split when a narrower one comes. */
typedef struct {
    GscCell *cells;
    GscAtomicCell *atomics; /* NULL until there has been an atomic */
    guint shift;
    gsize count, bytes;
} GscShadow;

/* One group's view of one address space. */
typedef struct {
    guint32 first, count; /* its items' numbers */
    guint32 since;        /* its last barrier with this fence */
    guint32 horizon;      /* marks from before this are void */
} GscOrder;
