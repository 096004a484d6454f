/* One value in a picture, or a run of values drawn as one. */
#pragma once

#include "base/gsc-array.h"
#include "draw/gsc-pen.h"

#define GSC_NONE (-1)

typedef enum {
    GSC_ROLE_INPUT,    /* as it was before the first launch */
    GSC_ROLE_HELD,     /* inside a group, at `level` */
    GSC_ROLE_WRITTEN,  /* in a buffer after the launch */
    GSC_ROLE_UPDATE,   /* stored into the shared cell, having read `seen` */
    GSC_ROLE_EXPECTED, /* from the reference */
    GSC_ROLE_START,    /* the group's place in the starting order, from 1 */
} GscRole;

typedef enum {
    GSC_HIT_NONE,
    GSC_HIT_WRONG,
    GSC_HIT_LOST,
    GSC_HIT_TIED, /* of several identical updates all but one were lost, and none can tell which */
    GSC_HIT_GAVE_UP,
} GscHitKind;

/* A place that is not known is GSC_NONE, and a value that is not known is marked so. */
typedef struct {
    GscRect rect;
    GscRole role;
    GscHitKind mark;
    int pass, level;
    gint64 group, item;
    int buffer;
    const char *name; /* the buffer's; lent */
    gint64 index;
    gint64 row, column;
    gsize count,
        n_marked; /* more than one where values are aggregated: `value` is then the first */
    GscType type;
    double value, seen, expected;
    gboolean has_value, has_seen, has_expected;
} GscHit;

GscHit gsc_hit_new(GscRect rect, GscRole role, int pass);
void gsc_hit_set_value(GscHit *self, GscType type, double value);
void gsc_hit_set_expected(GscHit *self, double expected);

char *gsc_hit_describe_place(const GscHit *self); /* "launch 1, group 2, item 3" */
char *gsc_hit_describe_value(const GscHit *self); /* "read 0, stored 10" */
char *gsc_hit_describe_kind(const GscHit *self);  /* "lost"; may be empty */
char *gsc_hit_describe(const GscHit *self);       /* all of these, a line each */
