/* How a buffer starts out. A description, so that a big buffer costs nothing to pass around, and
 * one generator, so that workers and serial references see the same values. */
#pragma once

#include "base/gsc-array.h"

typedef enum {
    GSC_FILL_UNSET,  /* reading it is a finding; the bytes are zero on both engines */
    GSC_FILL_VALUES, /* `values`, of the buffer's type, repeated to the end: one value is a constant
                      */
    GSC_FILL_RAMP,   /* start, start + step, ... */
    GSC_FILL_RANDOM, /* uniform from low to high, by seed; integers include high */
} GscFillKind;

extern const char *const gsc_fill_kind_names[]; /* as in files; NULL-terminated */

typedef struct {
    GscFillKind kind;
    GscArray *values; /* owned */
    double start, step;
    double low, high;
    guint64 seed;
} GscFill;

GscFill gsc_fill_unset(void);
GscFill gsc_fill_constant(GscType type, double value);
GscFill gsc_fill_values(GscArray *values); /* takes a reference of its own */
GscFill gsc_fill_ramp(double start, double step);
GscFill gsc_fill_random(double low, double high, guint64 seed);
GscFill gsc_fill_copy(const GscFill *self);
void gsc_fill_clear(GscFill *self);

/* Writes values first .. first + count - 1 to `out`. Any stretch can be made on its own. */
void gsc_fill_generate(const GscFill *self, GscType type, gsize first, gsize count, void *out);
GscArray *gsc_fill_to_array(const GscFill *self, GscType type, gsize length);

/* The index-th number of the random sequence that `seed` names. */
guint64 gsc_random_at(guint64 seed, guint64 index);
