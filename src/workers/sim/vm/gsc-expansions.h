/* The commonest transcendental functions as series without a branch, so that a compiler can work a
 * block of lanes at once. They are good to about 14 digits, which is plenty for a float, and hold
 * only for the arguments that each one names. */
#pragma once

#include "workers/sim/vm/gsc-word.h"

/* Adding this rounds to a whole number, and leaves that in the low bits. */
#define GSC_ROUNDER 0x1.8p52
#define GSC_EXP_RANGE 700
#define GSC_SINE_RANGE 0x1p19

/* For |x| < GSC_EXP_RANGE. With x = k ln 2 + r, it is 2^k times Taylor's series in r. */
GSC_INLINE double gsc_expand_exp(double x)
{
    double shifted = x * (1 / G_LN2) + GSC_ROUNDER, r = x - (shifted - GSC_ROUNDER) * G_LN2;
    double square = r * r, even = 1, odd = 1;
#pragma GCC unroll 8
    for (int n = 10; n > 0; n -= 2) {
        even = 1 + even * (square * (1.0 / (n * (n - 1))));
        odd = 1 + odd * (square * (1.0 / (n * (n + 1))));
    }
    return (even + r * odd) * gsc_word_to_double((gsc_word_from_double(shifted) + 1023) << 52);
}

/* For a positive, finite float. With x = 2^k m and m near 1, it is k ln 2 + 2 artanh(s). */
GSC_INLINE double gsc_expand_log(double x)
{
    GscWord exponent = gsc_word_from_double(x * G_SQRT2) >> 52;
    double m = x * gsc_word_to_double((2046 - exponent) << 52), s = (m - 1) / (m + 1), sum = 0;
    double k =
        gsc_word_to_double(gsc_word_from_double(GSC_ROUNDER) + exponent) - (GSC_ROUNDER + 1023);
#pragma GCC unroll 16
    for (int n = 17; n > 0; n -= 2)
        sum = 2.0 / n + sum * (s * s);
    return k * G_LN2 + s * sum;
}

/* The sine of x plus that many right angles, for |x| < GSC_SINE_RANGE. The first part of π/2 has
 * so few bits that its multiples are exact. */
GSC_INLINE double gsc_expand_sine(double x, guint right_angles)
{
    double shifted = x * (2 / G_PI) + GSC_ROUNDER, k = shifted - GSC_ROUNDER;
    double r = x - k * 0x1.921fb544p0 - k * 0x1.0b4611a626331p-34, sine = 1, cosine = 1;
#pragma GCC unroll 8
    for (int n = 14; n > 0; n -= 2) {
        cosine = 1 - cosine * (r * r * (1.0 / (n * (n - 1))));
        sine = 1 - sine * (r * r * (1.0 / (n * (n + 1))));
    }
    GscWord quadrant = gsc_word_from_double(shifted) + right_angles, odd = -(quadrant & 1);
    GscWord size = (gsc_word_from_double(cosine) & odd) | (gsc_word_from_double(r * sine) & ~odd);
    return gsc_word_to_double(size ^ (quadrant & 2) << 62);
}
