/* What a register holds: one scalar, or one lane of a vector.
 *
 * Every value is sign-extended from its own width, a float's bits included. So widening a signed
 * value and reinterpreting bits cost nothing, and one set of comparisons serves all widths. True is
 * all ones.
 *
 * A pointer is an object's number times 2^48 plus a signed offset, so arithmetic cannot carry it
 * into another object, and a generic pointer knows its space. Object 0 is empty: that is null.
 *
 * A private value that was never set is a pattern that names its variable. Copies keep it for free,
 * and the lowering puts a CHECK before each use that it might reach. */
#pragma once

#include "base/gsc-array.h"

#include <string.h>

#define GSC_INLINE static inline __attribute__((always_inline))

typedef guint64 GscWord;

/* The lanes that a loop works on at once. */
#define GSC_BLOCK 16u

/* A function with loops over blocks, built for each width of vector that a processor may have. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define GSC_VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define GSC_VECTORIZED
#endif

#define GSC_EACH_LANE(j) for (gsize j = 0; j < GSC_BLOCK; j++)

#define GSC_TRUE G_MAXUINT64
#define GSC_MAX_LANES 16
#define GSC_MAX_OBJECTS 32768u
#define GSC_UNSET_PATTERN G_GUINT64_CONSTANT(0xfff7c1a55e7d)

GSC_INLINE GscWord gsc_word_wrap(GscWord word, guint bits)
{
    return (GscWord)((gint64)(word << (64 - bits)) >> (64 - bits));
}

GSC_INLINE GscWord gsc_word_unsigned(GscWord word, guint bits)
{
    return word & (G_MAXUINT64 >> (64 - bits));
}

GSC_INLINE float gsc_word_to_float(GscWord word)
{
    guint32 bits = (guint32)word;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

GSC_INLINE double gsc_word_to_double(GscWord word)
{
    double value;
    memcpy(&value, &word, sizeof value);
    return value;
}

GSC_INLINE GscWord gsc_word_from_float(float value)
{
    gint32 bits;
    memcpy(&bits, &value, sizeof bits);
    return (GscWord)(gint64)bits;
}

GSC_INLINE GscWord gsc_word_from_double(double value)
{
    GscWord word;
    memcpy(&word, &value, sizeof word);
    return word;
}

GSC_INLINE double gsc_word_to_real(GscType type, GscWord word)
{
    if (type == GSC_TYPE_HALF)
        return gsc_half_to_double((guint16)word);
    return type == GSC_TYPE_FLOAT ? gsc_word_to_float(word) : gsc_word_to_double(word);
}

GSC_INLINE GscWord gsc_word_from_real(GscType type, double value)
{
    if (type == GSC_TYPE_HALF)
        return gsc_word_wrap(gsc_half_from_double(value), 16);
    return type == GSC_TYPE_FLOAT ? gsc_word_from_float((float)value) : gsc_word_from_double(value);
}

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* Each size is spelt out, so that no call to memcpy is left. */
GSC_INLINE GscWord gsc_word_load(const guint8 *bytes, guint size)
{
    gint16 half;
    gint32 whole;
    GscWord word;
    switch (size) {
    case 1:
        return gsc_word_wrap(*bytes, 8);
    case 2:
        memcpy(&half, bytes, 2);
        return (GscWord)(gint64)half;
    case 4:
        memcpy(&whole, bytes, 4);
        return (GscWord)(gint64)whole;
    default:
        memcpy(&word, bytes, 8);
        return word;
    }
}

GSC_INLINE void gsc_word_store(guint8 *bytes, guint size, GscWord word)
{
    if (size == 4)
        memcpy(bytes, &word, 4);
    else if (size == 8)
        memcpy(bytes, &word, 8);
    else if (size == 2)
        memcpy(bytes, &word, 2);
    else
        *bytes = (guint8)word;
}

/* Moves `first` to the next lane in the mask, and returns how many follow on from there. */
GSC_INLINE guint gsc_find_lanes(guint mask, guint *first)
{
    if (mask >> *first == 0)
        return 0;
    *first += (guint)__builtin_ctz(mask >> *first);
    return (guint)__builtin_ctz(~(mask >> *first));
}

/* Adds a word to a hash, all of whose bits then depend on it. */
GSC_INLINE guint64 gsc_word_mix(guint64 hash, GscWord word)
{
    const guint64 odd = G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    hash = ((hash + 1) * odd + word) * odd;
    hash = (hash ^ hash >> 32) * odd;
    return hash ^ hash >> 29;
}

static inline guint64 gsc_bytes_mix(guint64 hash, const guint8 *bytes, gsize size)
{
    gsize done = 0;
    for (; done + sizeof(GscWord) <= size; done += sizeof(GscWord))
        hash = gsc_word_mix(hash, gsc_word_load(bytes + done, sizeof(GscWord)));
    for (; done < size; done++)
        hash = gsc_word_mix(hash, bytes[done]);
    return hash;
}

GSC_INLINE GscWord gsc_pointer_new(guint object)
{
    return (GscWord)object << 48;
}

GSC_INLINE guint gsc_pointer_get_object(GscWord pointer)
{
    return (guint)((pointer + ((GscWord)1 << 47)) >> 48);
}

GSC_INLINE gint64 gsc_pointer_get_offset(GscWord pointer)
{
    return (gint64)gsc_word_wrap(pointer, 48);
}

GSC_INLINE GscWord gsc_word_new_unset(guint object)
{
    return GSC_UNSET_PATTERN << 16 | object;
}

GSC_INLINE gboolean gsc_word_is_unset(GscWord word)
{
    return word >> 16 == GSC_UNSET_PATTERN;
}

GSC_INLINE guint gsc_word_get_unset_object(GscWord word)
{
    return word & 0xffff;
}
