/* A type as the source declared it: enough to name a cell, print a value and tell padding. */
#pragma once

#include "base/gsc-array.h"

typedef enum {
    GSC_SHAPE_OPAQUE,
    GSC_SHAPE_SCALAR,
    GSC_SHAPE_POINTER,
    GSC_SHAPE_VECTOR,
    GSC_SHAPE_ARRAY,
    GSC_SHAPE_STRUCT,
    GSC_SHAPE_UNION,
} GscShapeKind;

typedef struct GscShape GscShape;

typedef struct {
    const char *name; /* interned */
    gsize offset;
    const GscShape *shape;
} GscMember;

struct GscShape {
    GscShapeKind kind;
    gsize size;              /* at least 1 */
    GscType type;            /* of a scalar */
    const GscShape *element; /* of a vector or an array, or what a pointer points to */
    gsize count;             /* of elements or members */
    GscMember *members;      /* owned */
};

/* For memory whose type is not known. */
extern const GscShape gsc_shape_bytes;

void gsc_shape_free(GscShape *self);

/* The one scalar type that it is made of, else uchar. */
GscType gsc_shape_get_scalar_type(const GscShape *self);
/* Whether a sound program may leave this byte unset. The shape repeats past its end. */
gboolean gsc_shape_is_padding(const GscShape *self, gsize offset);
gboolean gsc_shape_has_padding(const GscShape *self);
/* The smallest part that holds `size` bytes at `offset`. The shape repeats past its end. */
const GscShape *gsc_shape_find_part(const GscShape *self, gsize offset, gsize size);
/* Appends the way to `size` bytes at `offset`, such as "[2].speed.x". */
void gsc_shape_append_path(const GscShape *self, gsize offset, gsize size, GString *text);
/* Appends the value in `bytes`, with "?" where `unset` is not zero. Long arrays are cut short. */
void gsc_shape_append_value(const GscShape *self, const guint8 *bytes, const guint8 *unset,
                            GString *text);
