/* Typed numbers: OpenCL's scalar types, and a counted run of values of one of them. */
#pragma once

#include <glib.h>

typedef enum {
    GSC_TYPE_CHAR,
    GSC_TYPE_UCHAR,
    GSC_TYPE_SHORT,
    GSC_TYPE_USHORT,
    GSC_TYPE_INT,
    GSC_TYPE_UINT,
    GSC_TYPE_LONG,
    GSC_TYPE_ULONG,
    GSC_TYPE_FLOAT,
    GSC_TYPE_DOUBLE,
    GSC_TYPE_HALF,
    GSC_N_TYPES,
} GscType;

const char *gsc_type_get_name(GscType type);
gsize gsc_type_get_size(GscType type);
gboolean gsc_type_is_float(GscType type);
gboolean gsc_type_is_signed(GscType type);
gboolean gsc_type_from_name(const char *name, GscType *type);
double gsc_type_load(GscType type, const void *data, gsize index);
/* Integer types truncate the value and wrap it into their range. */
void gsc_type_store(GscType type, void *data, gsize index, double value);
/* For the real types: the nearest value that one holds, and the gap from 1 to the next. */
double gsc_type_round(GscType type, double value);
double gsc_type_get_epsilon(GscType type);

/* A half's bits as a number, and the bits of the nearest half. */
double gsc_half_to_double(guint16 bits);
guint16 gsc_half_from_double(double value);

/* Reference-counted. Whoever makes one fills it before sharing it; it is constant from then on. */
typedef struct {
    GscType type;
    gsize length;
    void *data;
} GscArray;

GscArray *gsc_array_new(GscType type, gsize length); /* zeroed */
GscArray *gsc_array_new_copy(GscType type, const void *data, gsize length);
GscArray *gsc_array_new_from_doubles(GscType type, const double *values, gsize length);
/* Both take NULL. */
GscArray *gsc_array_ref(GscArray *self);
void gsc_array_unref(GscArray *self);

gsize gsc_array_get_size(const GscArray *self); /* in bytes */
double gsc_array_get(const GscArray *self, gsize index);
void gsc_array_set(GscArray *self, gsize index, double value);
/* For integer types: a value widened to 64 bits, and the low bits of one. */
guint64 gsc_array_get_bits(const GscArray *self, gsize index);
void gsc_array_set_bits(GscArray *self, gsize index, guint64 bits);
/* As C would convert them. Of the same type, it is another reference to `self`. */
GscArray *gsc_array_convert(GscArray *self, GscType type);

/* Text with the fewest digits that read back as the same value, whatever the locale. Returned by
 * value, so `gsc_array_format(a, i).text` lasts to the end of the expression that holds it. */
typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} GscNumberText;

GscNumberText gsc_number_format(GscType type, double value);
GscNumberText gsc_array_format(const GscArray *self, gsize index); /* exact for 64-bit integers */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscArray, gsc_array_unref)
