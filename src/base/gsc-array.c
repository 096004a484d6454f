#include "base/gsc-array.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define FOR_EACH_INTEGER(X)                                                                        \
    X(CHAR, gint8);                                                                                \
    X(UCHAR, guint8);                                                                              \
    X(SHORT, gint16);                                                                              \
    X(USHORT, guint16);                                                                            \
    X(INT, gint32);                                                                                \
    X(UINT, guint32);                                                                              \
    X(LONG, gint64);                                                                               \
    X(ULONG, guint64)

static const struct {
    const char *name;
    gsize size;
    gboolean is_signed;
} types[GSC_N_TYPES] = {
    [GSC_TYPE_CHAR] = {"char", 1, TRUE},   [GSC_TYPE_UCHAR] = {"uchar", 1, FALSE},
    [GSC_TYPE_SHORT] = {"short", 2, TRUE}, [GSC_TYPE_USHORT] = {"ushort", 2, FALSE},
    [GSC_TYPE_INT] = {"int", 4, TRUE},     [GSC_TYPE_UINT] = {"uint", 4, FALSE},
    [GSC_TYPE_LONG] = {"long", 8, TRUE},   [GSC_TYPE_ULONG] = {"ulong", 8, FALSE},
    [GSC_TYPE_FLOAT] = {"float", 4, TRUE}, [GSC_TYPE_DOUBLE] = {"double", 8, TRUE},
    [GSC_TYPE_HALF] = {"half", 2, TRUE},
};

const char *gsc_type_get_name(GscType type)
{
    return types[type].name;
}

gsize gsc_type_get_size(GscType type)
{
    return types[type].size;
}

gboolean gsc_type_is_float(GscType type)
{
    return type >= GSC_TYPE_FLOAT;
}

gboolean gsc_type_is_signed(GscType type)
{
    return types[type].is_signed;
}

gboolean gsc_type_from_name(const char *name, GscType *type)
{
    for (GscType candidate = 0; candidate < GSC_N_TYPES; candidate++) {
        if (g_str_equal(name, types[candidate].name)) {
            *type = candidate;
            return TRUE;
        }
    }
    return FALSE;
}

/* A half is a sign, five bits of exponent and ten of fraction. */
double gsc_half_to_double(guint16 bits)
{
    int exponent = bits >> 10 & 31, rest = bits & 1023;
    double size = exponent == 31  ? (rest ? NAN : INFINITY)
                  : exponent == 0 ? ldexp(rest, -24)
                                  : ldexp(1024 + rest, exponent - 25);
    return bits & 0x8000 ? -size : size;
}

guint16 gsc_half_from_double(double value)
{
    const guint infinity = 0x7c00;
    guint size = isnan(value) ? infinity | 0x200 : infinity;
    if (isfinite(value)) {
        int exponent = value == 0 ? -14 : MAX(ilogb(value), -14);
        size = (guint)(exponent + 14) * 1024 + (guint)rint(ldexp(fabs(value), 10 - exponent));
        size = MIN(size, infinity);
    }
    return (guint16)(size | (signbit(value) ? 0x8000 : 0));
}

double gsc_type_load(GscType type, const void *data, gsize index)
{
    switch (type) {
#define LOAD(name, ctype)                                                                          \
    case GSC_TYPE_##name:                                                                          \
        return (double)((const ctype *)data)[index]
        FOR_EACH_INTEGER(LOAD);
#undef LOAD
    case GSC_TYPE_FLOAT:
        return ((const float *)data)[index];
    case GSC_TYPE_HALF:
        return gsc_half_to_double(((const guint16 *)data)[index]);
    default:
        return ((const double *)data)[index];
    }
}

/* C leaves a cast undefined when the value is out of range, so reduce it first. */
static guint64 wrap(double value)
{
    if (fabs(value) < 0x1p63)
        return (guint64)(gint64)value;
    if (!isfinite(value))
        return 0;
    guint64 magnitude = (guint64)fmod(fabs(value), 0x1p64);
    return value < 0 ? 0 - magnitude : magnitude;
}

void gsc_type_store(GscType type, void *data, gsize index, double value)
{
    switch (type) {
#define STORE(name, ctype)                                                                         \
    case GSC_TYPE_##name:                                                                          \
        ((ctype *)data)[index] = (ctype)wrap(value);                                               \
        break
        FOR_EACH_INTEGER(STORE);
#undef STORE
    case GSC_TYPE_FLOAT:
        ((float *)data)[index] = (float)value;
        break;
    case GSC_TYPE_HALF:
        ((guint16 *)data)[index] = gsc_half_from_double(value);
        break;
    default:
        ((double *)data)[index] = value;
    }
}

double gsc_type_round(GscType type, double value)
{
    return type == GSC_TYPE_FLOAT  ? (float)value
           : type == GSC_TYPE_HALF ? gsc_half_to_double(gsc_half_from_double(value))
                                   : value;
}

double gsc_type_get_epsilon(GscType type)
{
    return type == GSC_TYPE_FLOAT ? FLT_EPSILON : type == GSC_TYPE_HALF ? 0x1p-10 : DBL_EPSILON;
}

GscArray *gsc_array_new(GscType type, gsize length)
{
    GscArray *self = g_atomic_rc_box_new(GscArray);
    *self = (GscArray){type, length, g_malloc0_n(MAX(length, 1), types[type].size)};
    return self;
}

GscArray *gsc_array_new_copy(GscType type, const void *data, gsize length)
{
    GscArray *self = gsc_array_new(type, length);
    if (length > 0)
        memcpy(self->data, data, gsc_array_get_size(self));
    return self;
}

GscArray *gsc_array_new_from_doubles(GscType type, const double *values, gsize length)
{
    GscArray *self = gsc_array_new(type, length);
    for (gsize i = 0; i < length; i++)
        gsc_array_set(self, i, values[i]);
    return self;
}

GscArray *gsc_array_ref(GscArray *self)
{
    return self ? g_atomic_rc_box_acquire(self) : NULL;
}

static void array_clear(gpointer data)
{
    g_free(((GscArray *)data)->data);
}

void gsc_array_unref(GscArray *self)
{
    if (self)
        g_atomic_rc_box_release_full(self, array_clear);
}

gsize gsc_array_get_size(const GscArray *self)
{
    return self->length * types[self->type].size;
}

double gsc_array_get(const GscArray *self, gsize index)
{
    g_assert(index < self->length);
    return gsc_type_load(self->type, self->data, index);
}

void gsc_array_set(GscArray *self, gsize index, double value)
{
    g_assert(index < self->length);
    gsc_type_store(self->type, self->data, index, value);
}

guint64 gsc_array_get_bits(const GscArray *self, gsize index)
{
    g_assert(index < self->length);
    if (self->type == GSC_TYPE_LONG || self->type == GSC_TYPE_ULONG)
        return ((const guint64 *)self->data)[index];
    return wrap(gsc_array_get(self, index));
}

void gsc_array_set_bits(GscArray *self, gsize index, guint64 bits)
{
    g_assert(index < self->length);
    if (self->type == GSC_TYPE_LONG || self->type == GSC_TYPE_ULONG)
        ((guint64 *)self->data)[index] = bits;
    else
        gsc_array_set(self, index, (guint32)bits);
}

GscArray *gsc_array_convert(GscArray *self, GscType type)
{
    if (self->type == type)
        return gsc_array_ref(self);
    GscArray *converted = gsc_array_new(type, self->length);
    for (gsize i = 0; i < self->length; i++) {
        if (gsc_type_is_float(type))
            gsc_array_set(converted, i, gsc_array_get(self, i));
        else
            gsc_array_set_bits(converted, i, gsc_array_get_bits(self, i));
    }
    return converted;
}

GscNumberText gsc_number_format(GscType type, double value)
{
    GscNumberText number;
    if (isnan(value)) {
        g_strlcpy(number.text, "nan", sizeof number.text);
        return number;
    }
    if (value == trunc(value) && fabs(value) < (gsc_type_is_float(type) ? 1e15 : 1e20)) {
        g_ascii_formatd(number.text, sizeof number.text, "%.0f", value);
        return number;
    }
    for (int digits = type == GSC_TYPE_HALF ? 3 : 6; digits <= 17; digits++) {
        char format[8];
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        double back =
            g_ascii_strtod(g_ascii_formatd(number.text, sizeof number.text, format, value), NULL);
        if (gsc_type_round(type, back) == gsc_type_round(type, value))
            break;
    }
    return number;
}

GscNumberText gsc_array_format(const GscArray *self, gsize index)
{
    GscNumberText number;
    g_assert(index < self->length);
    if (self->type == GSC_TYPE_LONG)
        g_snprintf(number.text, sizeof number.text, "%" G_GINT64_FORMAT,
                   ((const gint64 *)self->data)[index]);
    else if (self->type == GSC_TYPE_ULONG)
        g_snprintf(number.text, sizeof number.text, "%" G_GUINT64_FORMAT,
                   ((const guint64 *)self->data)[index]);
    else
        number = gsc_number_format(self->type, gsc_array_get(self, index));
    return number;
}
