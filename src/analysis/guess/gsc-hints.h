/* What a kernel's words suggest about its launch. They only say what to try first. */
#pragma once

#include "model/gsc-description.h"

/* What a scalar's value follows. */
typedef enum {
    GSC_ROLE_NUMBER, /* nothing: it is `number` */
    GSC_ROLE_WIDTH,  /* the range's first side, times `number` */
    GSC_ROLE_HEIGHT,
    GSC_ROLE_RAGGED, /* a little less than side `number` of the range */
    GSC_ROLE_ITEMS,
    GSC_ROLE_ROOT, /* a side of the square or cube that a flat range covers; `number` is 2 or 3 */
    GSC_ROLE_GROUPS,
    GSC_ROLE_GROUP_WIDTH, /* times `number` */
} GscRole;

typedef enum {
    GSC_DATA_RAMP,    /* 1, 2, 3, ... */
    GSC_DATA_SMALL,   /* random, with repeats, and small enough to be indices */
    GSC_DATA_INDICES, /* 0, 1, 2, ... */
    GSC_DATA_BITS,
    GSC_DATA_SIGNED,
    GSC_DATA_WIDE,
    GSC_DATA_ZERO,
    GSC_N_DATA,
} GscData;

#define GSC_SMALL_DATA 16 /* small integers lie below this */

/* A choice for one argument: the first two for a scalar, the last for a buffer. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): tables give role and number in order */
typedef struct {
    GscRole role;
    double number;
    GscData data;
} GscHint;

typedef struct {
    const GscSignature *signature;
    GStrv tokens;
    guint start, end;   /* of the kernel's body */
    GHashTable *macros; /* from a name to its number */
    GArray *numbers;    /* guint, ascending: those in the body that could be a size */
    GArray *named;      /* guint: those of them that a macro stands for */
} GscHints;

GscHints *gsc_hints_new(const char *source, const char *options, const GscSignature *signature);
void gsc_hints_free(GscHints *self);

/* The side of the group that the kernel seems to be written for, or 0. */
gsize gsc_hints_find_side(const GscHints *self, guint dims);
GscHint gsc_hints_suggest(const GscHints *self, guint index, guint dims);
/* Whether the body has `token` followed by `next`. */
gboolean gsc_hints_has(const GscHints *self, const char *token, const char *next);
/* Whether a larger value of this scalar, or distinct values in this buffer, are likely to be what
 * keeps the items' stores apart. */
gboolean gsc_hints_spreads(const GscHints *self, guint index);
/* Whether the scalar is the distance between rows, so that too small a value makes them overlap. */
gboolean gsc_hints_is_pitch(const GscHints *self, guint index);
/* Whether an if-statement holds something against this scalar, as it would an id against a size. */
gboolean gsc_hints_is_guard(const GscHints *self, guint index);
/* GscHint: for each literal that the scalar is compared with, the least value that is not below. */
GArray *gsc_hints_list_compared(const GscHints *self, guint index);
/* Whether the items know only their place in the group, so that every group does the same. */
gboolean gsc_hints_is_for_one_group(const GscHints *self);
gboolean gsc_hints_is_count(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscHints, gsc_hints_free)
