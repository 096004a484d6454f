/* Each builtin is one line of a table: its name, and its value in terms of x, y and z. Reals are
 * computed as doubles and rounded once, and integers in 128 bits, where nothing overflows. The raw
 * registers are a, b and c, for arguments that are not of the first one's type. */
#include "workers/sim/vm/gsc-builtins.h"

#include "workers/sim/vm/gsc-expansions.h"

#include <float.h>
#include <math.h>

__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 UnsignedWide;

/* The integer types come in pairs of rising size, the signed one first. Knowing that here saves
 * two calls for each argument. */
G_STATIC_ASSERT(GSC_TYPE_CHAR == 0 && GSC_TYPE_UINT == 5 && GSC_TYPE_ULONG == 7);

static guint count_bits(GscType type)
{
    return 8u << (type / 2);
}

static gboolean is_signed(GscType type)
{
    return type % 2 == 0;
}

static gboolean is_real(GscType type)
{
    return type >= GSC_TYPE_FLOAT;
}

static Wide widen(GscType type, GscWord word)
{
    return is_signed(type) ? (Wide)(gint64)word : (Wide)gsc_word_unsigned(word, count_bits(type));
}

static Wide get_highest(GscType type)
{
    return ((Wide)1 << (count_bits(type) - is_signed(type))) - 1;
}

static Wide get_lowest(GscType type)
{
    return is_signed(type) ? -get_highest(type) - 1 : 0;
}

static Wide saturate(GscType type, Wide value)
{
    return CLAMP(value, get_lowest(type), get_highest(type));
}

/* Only a product of two ulongs needs the last bit. */
static Wide multiply_high(GscType type, Wide x, Wide y)
{
    return is_signed(type) ? (x * y) >> count_bits(type)
                           : (Wide)(((UnsignedWide)x * (UnsignedWide)y) >> count_bits(type));
}

static Wide multiply_add_saturated(GscType type, Wide x, Wide y, Wide z)
{
    if (type == GSC_TYPE_ULONG && multiply_high(type, x, y) != 0)
        return get_highest(type);
    return saturate(type, x * y + z);
}

static Wide rotate_left(guint bits, GscWord word, GscWord by)
{
    UnsignedWide moved = (UnsignedWide)gsc_word_unsigned(word, bits) << by % bits;
    return (Wide)(moved | moved >> bits);
}

static double sin_pi(double x)
{
    double turn = remainder(x, 2);
    double folded = fabs(turn) > 0.5 ? copysign(1, turn) - turn : turn;
    return folded == 0 ? copysign(0, x) : sin(G_PI * folded);
}

static double cos_pi(double x)
{
    double turn = fabs(remainder(x, 2));
    return turn < 0.25 ? cos(G_PI * turn) : sin(G_PI * (0.5 - turn));
}

static double root(double x, int n)
{
    if (n == 0 || (x < 0 && n % 2 == 0))
        return NAN;
    double size = (double)powl(fabs(x), 1.0L / n);
    return n % 2 ? copysign(size, x) : size;
}

static double power_of_positive(double x, double y)
{
    gboolean undefined =
        x < 0 || isnan(x) || isnan(y) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y));
    return undefined ? NAN : pow(fabs(x), y);
}

static double fraction(GscType type, double x)
{
    if (isnan(x) || x == 0)
        return x;
    double below_one = 1 - gsc_type_get_epsilon(type) / 2;
    return isinf(x) ? copysign(0, x) : fmin(x - floor(x), below_one);
}

/* As fmax() and fmin(), which would be calls. */
GSC_INLINE double greater(double x, double y)
{
    return x > y || isnan(y) ? x : y;
}

GSC_INLINE double lesser(double x, double y)
{
    return x < y || isnan(y) ? x : y;
}

static double smooth_step(double low, double high, double x)
{
    double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}

/* Halves of one sign are in the order of their bits. */
static double step_towards(GscType type, double x, double y)
{
    if (type == GSC_TYPE_FLOAT)
        return nextafterf((float)x, (float)y);
    if (type == GSC_TYPE_DOUBLE || x == y || isunordered(x, y))
        return nextafter(x, y);
    if (x == 0)
        return copysign(0x1p-24, y);
    return gsc_half_to_double((guint16)(gsc_half_from_double(x) + ((x < y) == (x > 0) ? 1 : -1)));
}

static gboolean is_normal(GscType type, double x)
{
    return isfinite(x) && fabs(x) >= (type == GSC_TYPE_FLOAT  ? FLT_MIN
                                      : type == GSC_TYPE_HALF ? 0x1p-14
                                                              : DBL_MIN);
}

/* A power of two near a vector's largest lane, by which it is divided before it is squared. */
GSC_INLINE double get_scale(double largest)
{
    const GscWord exponent = (GscWord)0x7ff << 52;
    return isfinite(largest)
               ? MAX(gsc_word_to_double(gsc_word_from_double(largest) & exponent), DBL_MIN)
               : 1;
}

/* An infinite lane outweighs all finite ones. */
GSC_INLINE double rescale_direction(double x, double largest)
{
    return !isinf(largest) ? x / get_scale(largest) : isinf(x) ? copysign(1, x) : 0 * x;
}

static int get_exponent(double x)
{
    int exponent = 0;
    return isfinite(frexp(x, &exponent)) ? exponent : 0;
}

static int get_gamma_sign(double x)
{
    int sign = 0;
    lgamma_r(x, &sign);
    return x <= 0 && x == floor(x) ? 0 : sign;
}

/* OpenCL asks for seven bits of the quotient, and C's remquo promises three. */
static int get_quotient(double x, double y)
{
    long double rest = fmodl(fabs(x), 128.0L * fabs(y));
    long double quotient = roundl((rest - remainderl(rest, fabs(y))) / fabs(y));
    return isfinite(quotient) ? (int)quotient % 128 * ((x < 0) == (y < 0) ? 1 : -1) : 0;
}

GSC_INLINE gboolean is_positive(double x)
{
    return (x > 0) & (x <= FLT_MAX);
}

GSC_INLINE gboolean is_tame_power(double x, double y)
{
    return is_positive(x) & (fabs(y * gsc_expand_log(x)) < GSC_EXP_RANGE);
}

GSC_INLINE double expand_power(double x, double y)
{
    double power = gsc_expand_exp(y * gsc_expand_log(x));
    return y == 2 ? x * x : power;
}

/* clang-format off */
#define FROM_C(X, name) X(VALUE, name, name(x))
#define FROM_C_2(X, name) X(VALUE, name, name(x, y))

#define REAL_BUILTINS(X)                                                                           \
    FROM_C(X, acos) FROM_C(X, acosh) FROM_C(X, asin) FROM_C(X, asinh) FROM_C(X, atan)              \
    FROM_C(X, atanh) FROM_C(X, cbrt) FROM_C(X, ceil) FROM_C(X, cosh) FROM_C(X, erf)                \
    FROM_C(X, erfc) FROM_C(X, exp10) FROM_C(X, expm1) FROM_C(X, fabs) FROM_C(X, floor)             \
    FROM_C(X, lgamma) FROM_C(X, log1p) FROM_C(X, logb) FROM_C(X, rint) FROM_C(X, round)            \
    FROM_C(X, sinh) FROM_C(X, sqrt) FROM_C(X, tgamma) FROM_C(X, trunc)                             \
    FROM_C_2(X, atan2) FROM_C_2(X, copysign) FROM_C_2(X, fdim) FROM_C_2(X, fmod)                   \
    FROM_C_2(X, hypot) FROM_C_2(X, remainder)                                                      \
    X(VALUE, fmax, greater(x, y))                                                                  \
    X(VALUE, fmin, lesser(x, y))                                                                   \
    X(VALUE, acospi, acos(x) / G_PI)                                                               \
    X(VALUE, asinpi, asin(x) / G_PI)                                                               \
    X(VALUE, atanpi, atan(x) / G_PI)                                                               \
    X(VALUE, atan2pi, atan2(x, y) / G_PI)                                                          \
    X(VALUE, sinpi, sin_pi(x))                                                                     \
    X(VALUE, cospi, cos_pi(x))                                                                     \
    X(VALUE, tanpi, sin_pi(x) / cos_pi(x))                                                         \
    X(VALUE, fma, type == GSC_TYPE_FLOAT ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z))      \
    X(VALUE, nextafter, step_towards(type, x, y))                                                  \
    X(VALUE, scale_of, get_scale(x))                                                               \
    X(VALUE, rescale_direction, rescale_direction(x, y))                                           \
    X(VALUE, maxmag, fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : greater(x, y))                \
    X(VALUE, minmag, fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : lesser(x, y))                 \
    X(VALUE, ldexp, ldexp(x, (int)b))                                                              \
    X(VALUE, pown, pow(x, (int)b))                                                                 \
    X(VALUE, rootn, root(x, (int)b))                                                               \
    X(VALUE, rsqrt, 1 / sqrt(x))                                                                   \
    X(VALUE, recip, 1 / x)                                                                         \
    X(VALUE, divide, x / y)                                                                        \
    X(INTEGER, ilogb, isnan(x) ? G_MAXINT : x == 0 ? G_MININT : ilogb(x))                          \
    X(VALUE, fract, fraction(type, x))                                                             \
    X(VALUE, fract_out, floor(x))                                                                  \
    X(VALUE, modf, modf(x, &(double){0}))                                                          \
    X(VALUE, modf_out, trunc(x))                                                                   \
    X(VALUE, frexp, frexp(x, &(int){0}))                                                           \
    X(INTEGER, frexp_out, get_exponent(x))                                                         \
    X(VALUE, lgamma_r, lgamma(x))                                                                  \
    X(INTEGER, lgamma_r_out, get_gamma_sign(x))                                                    \
    X(VALUE, remquo, remainder(x, y))                                                              \
    X(INTEGER, remquo_out, get_quotient(x, y))                                                     \
    X(VALUE, clamp, lesser(greater(x, y), z))                                                      \
    X(VALUE, degrees, x * (180 / G_PI))                                                            \
    X(VALUE, radians, x * (G_PI / 180))                                                            \
    X(VALUE, max, x < y ? y : x)                                                                   \
    X(VALUE, min, y < x ? y : x)                                                                   \
    X(VALUE, mix, x + (y - x) * z)                                                                 \
    X(VALUE, step, y < x ? 0 : 1)                                                                  \
    X(VALUE, smoothstep, smooth_step(x, y, z))                                                     \
    X(VALUE, sign, isnan(x) ? 0 : x == 0 ? x : copysign(1, x))                                     \
    X(TEST, isequal, x == y)                                                                       \
    X(TEST, isnotequal, x != y)                                                                    \
    X(TEST, isgreater, x > y)                                                                      \
    X(TEST, isgreaterequal, x >= y)                                                                \
    X(TEST, isless, x < y)                                                                         \
    X(TEST, islessequal, x <= y)                                                                   \
    X(TEST, islessgreater, islessgreater(x, y))                                                    \
    X(TEST, isfinite, isfinite(x))                                                                 \
    X(TEST, isinf, isinf(x))                                                                       \
    X(TEST, isnan, isnan(x))                                                                       \
    X(TEST, isnormal, is_normal(type, x))                                                          \
    X(TEST, isordered, !isunordered(x, y))                                                         \
    X(TEST, isunordered, isunordered(x, y))                                                        \
    X(TEST, signbit, (gint64)a < 0)

/* A name, its value, and a faster way to that for floats, with the arguments for which it holds. */
#define EXPANDED_BUILTINS(X)                                                                       \
    X(exp, exp(x), gsc_expand_exp(x), fabs(x) < GSC_EXP_RANGE)                                     \
    X(exp2, exp2(x), gsc_expand_exp(x * G_LN2), fabs(x) < 126)                                     \
    X(log, log(x), gsc_expand_log(x), is_positive(x))                                              \
    X(log2, log2(x), gsc_expand_log(x) * (1 / G_LN2), is_positive(x))                              \
    X(log10, log10(x), gsc_expand_log(x) * (1 / G_LN10), is_positive(x))                           \
    X(pow, pow(x, y), expand_power(x, y), is_tame_power(x, y) | (y == 2))                          \
    X(powr, power_of_positive(x, y), expand_power(x, y), is_tame_power(x, y))                      \
    X(sin, sin(x), gsc_expand_sine(x, 0), fabs(x) < GSC_SINE_RANGE)                                \
    X(cos, cos(x), gsc_expand_sine(x, 1), fabs(x) < GSC_SINE_RANGE)                                \
    X(tan, tan(x), gsc_expand_sine(x, 0) / gsc_expand_sine(x, 1), fabs(x) < GSC_SINE_RANGE)        \
    X(tanh, tanh(x), 1 - 2 / (gsc_expand_exp(2 * x) + 1), (fabs(x) > 0x1p-10) & (fabs(x) < 300))   \
    X(sincos, sin(x), gsc_expand_sine(x, 0), fabs(x) < GSC_SINE_RANGE)                             \
    X(sincos_out, cos(x), gsc_expand_sine(x, 1), fabs(x) < GSC_SINE_RANGE)

#define INTEGER_BUILTINS(X)                                                                        \
    X(abs, ABS(x), bits)                                                                           \
    X(abs_diff, ABS(x - y), bits)                                                                  \
    X(add_sat, saturate(type, x + y), bits)                                                        \
    X(sub_sat, saturate(type, x - y), bits)                                                        \
    X(hadd, (x + y) >> 1, bits)                                                                    \
    X(rhadd, (x + y + 1) >> 1, bits)                                                               \
    X(clamp, MIN(MAX(x, y), z), bits)                                                              \
    X(max, MAX(x, y), bits)                                                                        \
    X(min, MIN(x, y), bits)                                                                        \
    X(clz, a ? (guint)__builtin_clzll(a << (64 - bits)) : bits, bits)                              \
    X(ctz, a ? (guint)__builtin_ctzll(a) : bits, bits)                                             \
    X(popcount, __builtin_popcountll(gsc_word_unsigned(a, bits)), bits)                            \
    X(mul_hi, multiply_high(type, x, y), bits)                                                     \
    X(mad_hi, multiply_high(type, x, y) + z, bits)                                                 \
    X(mad_sat, multiply_add_saturated(type, x, y, z), bits)                                        \
    X(mul24, a * b, bits)                                                                          \
    X(mad24, a * b + c, bits)                                                                      \
    X(rotate, rotate_left(bits, a, b), bits)                                                       \
    X(upsample, a << bits % 64 | gsc_word_unsigned(b, bits), MIN(2 * bits, 64))                    \
    X(nan, a | (bits == 16 ? 0x7e00 : bits == 32 ? 0x7fc00000 : (GscWord)0x7ff8 << 48), bits)

#define RETURN_VALUE(value) return gsc_word_from_real(type, value)
#define RETURN_TEST(value) return (value) ? GSC_TRUE : 0
#define RETURN_INTEGER(value) return (GscWord)(gint64)(value)

#define DEFINE_REAL(result, name, value)                                                           \
    GSC_INLINE GscWord real_##name(GscType type, GscWord a, GscWord b, GscWord c)                  \
    {                                                                                              \
        G_GNUC_UNUSED double x = gsc_word_to_real(type, a), y = gsc_word_to_real(type, b),         \
                             z = gsc_word_to_real(type, c);                                        \
        RETURN_##result(value);                                                                    \
    }
REAL_BUILTINS(DEFINE_REAL)

#define DEFINE_EXPANDED(name, value, expansion, holds)                                             \
    DEFINE_REAL(VALUE, name, type == GSC_TYPE_FLOAT && (holds) ? (expansion) : (value))            \
    GSC_VECTORIZED static void expand_##name(gint32 *restrict out, const gint32 *a,                \
                                             const gint32 *b, const gint32 *c)                     \
    {                                                                                              \
        gint32 held[GSC_BLOCK], all = TRUE;                                                        \
        GSC_EACH_LANE(j) {                                                                         \
            G_GNUC_UNUSED double x = gsc_word_to_float((guint32)a[j]),                             \
                                 y = gsc_word_to_float((guint32)b[j]);                             \
            out[j] = (gint32)gsc_word_from_float((float)(expansion));                              \
            all &= held[j] = (holds);                                                              \
        }                                                                                          \
        for (gsize j = 0; !all && j < GSC_BLOCK; j++) {                                            \
            if (!held[j])                                                                          \
                out[j] = (gint32)real_##name(GSC_TYPE_FLOAT, (guint32)a[j], (guint32)b[j], 0);     \
        }                                                                                          \
    }
EXPANDED_BUILTINS(DEFINE_EXPANDED)

#define DEFINE_INTEGER(name, value, result_bits)                                                   \
    GSC_INLINE GscWord integer_##name(GscType type, GscWord a, GscWord b, GscWord c)               \
    {                                                                                              \
        G_GNUC_UNUSED Wide x = widen(type, a), y = widen(type, b), z = widen(type, c);             \
        guint bits = count_bits(type);                                                             \
        return gsc_word_wrap((GscWord)(value), result_bits);                                       \
    }
INTEGER_BUILTINS(DEFINE_INTEGER)

#define LIST_REAL(result, name, value) {#name, TRUE, GSC_BUILTIN_##result, real_##name},
#define LIST_EXPANDED(name, value, expansion, holds) LIST_REAL(VALUE, name, value)
#define LIST_INTEGER(name, value, result_bits) {#name, FALSE, GSC_BUILTIN_VALUE, integer_##name},
const GscBuiltin gsc_builtins[] = {
    REAL_BUILTINS(LIST_REAL) EXPANDED_BUILTINS(LIST_EXPANDED) INTEGER_BUILTINS(LIST_INTEGER)};

/* Those that take a processor only a few instructions, for any value of a lane. */
#define CHEAP_BUILTINS(X)                                                                          \
    X(real_fabs, FLOAT) X(real_sqrt, FLOAT) X(real_rsqrt, FLOAT) X(real_recip, FLOAT)              \
    X(real_divide, FLOAT) X(real_fmin, FLOAT) X(real_fmax, FLOAT) X(real_min, FLOAT)               \
    X(real_max, FLOAT) X(real_clamp, FLOAT) X(real_floor, FLOAT) X(real_ceil, FLOAT)               \
    X(real_fma, FLOAT) X(real_mix, FLOAT) X(real_step, FLOAT) X(real_copysign, FLOAT)              \
    X(integer_abs, INT) X(integer_min, INT) X(integer_max, INT) X(integer_clamp, INT)              \
    X(integer_min, UINT) X(integer_max, UINT) X(integer_mul24, INT) X(integer_mad24, INT)          \
    X(integer_mul24, UINT) X(integer_mad24, UINT)
#define CHEAP_FOR_DOUBLES(X)                                                                       \
    X(real_fabs, DOUBLE) X(real_sqrt, DOUBLE) X(real_rsqrt, DOUBLE) X(real_fmin, DOUBLE)           \
    X(real_fmax, DOUBLE) X(real_fma, DOUBLE) X(real_maxmag, DOUBLE)                                \
    X(real_rescale_direction, DOUBLE)

#define DEFINE_BLOCK(name, type, Lane)                                                             \
    GSC_VECTORIZED static void name##_##type(Lane out[restrict], const Lane a[], const Lane b[],   \
                                             const Lane c[])                                       \
    {                                                                                              \
        GSC_EACH_LANE(j)                                                                           \
            out[j] = (Lane)name(GSC_TYPE_##type, (GscWord)a[j], (GscWord)b[j], (GscWord)c[j]);     \
    }
#define DEFINE_SMALL_BLOCK(name, type) DEFINE_BLOCK(name, type, gint32)
#define DEFINE_LARGE_BLOCK(name, type) DEFINE_BLOCK(name, type, GscWord)
CHEAP_BUILTINS(DEFINE_SMALL_BLOCK)
CHEAP_FOR_DOUBLES(DEFINE_LARGE_BLOCK)

#define FIND(name, of, block)                                                                      \
    if (gsc_builtins[index].call == (name) && type == GSC_TYPE_##of)                               \
        return block;
#define FIND_CHEAP(name, of) FIND(name, of, name##_##of)
#define FIND_EXPANDED(name, value, expansion, holds) FIND(real_##name, FLOAT, expand_##name)
/* clang-format on */

GscBlockCall gsc_builtin_find_block(guint index, GscType type)
{
    CHEAP_BUILTINS(FIND_CHEAP)
    EXPANDED_BUILTINS(FIND_EXPANDED)
    return NULL;
}

GscLargeBlockCall gsc_builtin_find_large_block(guint index, GscType type)
{
    CHEAP_FOR_DOUBLES(FIND_CHEAP)
    return NULL;
}

int gsc_builtin_find(const char *name, GscType type)
{
    if (g_str_has_prefix(name, "native_") || g_str_has_prefix(name, "half_"))
        name = strchr(name, '_') + 1;
    for (guint i = 0; i < G_N_ELEMENTS(gsc_builtins); i++) {
        if (gsc_builtins[i].for_reals == is_real(type) && g_str_equal(gsc_builtins[i].name, name))
            return (int)i;
    }
    return -1;
}

static double round_whole(double x, GscConversion rounding)
{
    switch (rounding) {
    case GSC_CONVERSION_TO_ZERO:
        return trunc(x);
    case GSC_CONVERSION_UP:
        return ceil(x);
    case GSC_CONVERSION_DOWN:
        return floor(x);
    default:
        return rint(x);
    }
}

/* A long double holds every 64-bit integer and every double exactly. */
static GscWord round_real(long double exact, GscType to, GscConversion rounding)
{
    double near = to == GSC_TYPE_FLOAT ? (float)exact : gsc_type_round(to, (double)exact);
    if (rounding == GSC_CONVERSION_TO_ZERO)
        rounding = exact < 0 ? GSC_CONVERSION_UP : GSC_CONVERSION_DOWN;
    if ((rounding == GSC_CONVERSION_UP && near < exact) ||
        (rounding == GSC_CONVERSION_DOWN && near > exact))
        near = step_towards(to, near, rounding == GSC_CONVERSION_UP ? INFINITY : -INFINITY);
    return gsc_word_from_real(to, near);
}

GscWord gsc_convert(GscWord word, GscType from, GscType to, guint conversion)
{
    GscConversion rounding = conversion & ~GSC_CONVERSION_SATURATE;
    if (is_real(to) && is_real(from))
        return round_real(gsc_word_to_real(from, word), to, rounding);
    if (is_real(to))
        return round_real(is_signed(from) ? (long double)(gint64)word
                                          : (long double)gsc_word_unsigned(word, count_bits(from)),
                          to, rounding);

    Wide value = 0;
    if (is_real(from)) {
        double x = round_whole(gsc_word_to_real(from, word), rounding);
        value = fabs(x) < 0x1p63 ? (gint64)x : isnan(x) ? 0 : (Wide)CLAMP(x, -0x1p64, 0x1p64);
    } else {
        value = widen(from, word);
    }
    if (conversion & GSC_CONVERSION_SATURATE)
        value = saturate(to, value);
    return gsc_word_wrap((GscWord)value, count_bits(to));
}

gboolean gsc_operation_from_name(const char *name, GscOperation *operation)
{
    static const char *const names[] = {
        [GSC_OPERATION_ADD] = "add",         [GSC_OPERATION_SUB] = "sub",
        [GSC_OPERATION_MIN] = "min",         [GSC_OPERATION_MAX] = "max",
        [GSC_OPERATION_AND] = "and",         [GSC_OPERATION_OR] = "or",
        [GSC_OPERATION_XOR] = "xor",         [GSC_OPERATION_XCHG] = "xchg",
        [GSC_OPERATION_CMPXCHG] = "cmpxchg", [GSC_OPERATION_MUL] = "mul",
        [GSC_OPERATION_LOAD] = "load",       [GSC_OPERATION_STORE] = "store",
    };
    for (*operation = 0; *operation < G_N_ELEMENTS(names); (*operation)++) {
        if (g_str_equal(name, names[*operation]))
            return TRUE;
    }
    return FALSE;
}

GscWord gsc_operation_apply(GscOperation operation, GscType type, GscWord a, GscWord b)
{
    switch (operation) {
    case GSC_OPERATION_ADD:
        if (is_real(type))
            return gsc_word_from_real(type, gsc_word_to_real(type, a) + gsc_word_to_real(type, b));
        return gsc_word_wrap(a + b, count_bits(type));
    case GSC_OPERATION_SUB:
        if (is_real(type))
            return gsc_word_from_real(type, gsc_word_to_real(type, a) - gsc_word_to_real(type, b));
        return gsc_word_wrap(a - b, count_bits(type));
    case GSC_OPERATION_MUL:
        if (is_real(type))
            return gsc_word_from_real(type, gsc_word_to_real(type, a) * gsc_word_to_real(type, b));
        return gsc_word_wrap(a * b, count_bits(type));
    case GSC_OPERATION_MIN:
        return is_real(type) ? real_fmin(type, a, b, 0) : integer_min(type, a, b, 0);
    case GSC_OPERATION_MAX:
        return is_real(type) ? real_fmax(type, a, b, 0) : integer_max(type, a, b, 0);
    case GSC_OPERATION_AND:
        return a & b;
    case GSC_OPERATION_OR:
        return a | b;
    case GSC_OPERATION_XOR:
        return a ^ b;
    default:
        return b;
    }
}

GscWord gsc_operation_get_identity(GscOperation operation, GscType type)
{
    gboolean is_min = operation == GSC_OPERATION_MIN;
    if (operation == GSC_OPERATION_MUL)
        return is_real(type) ? gsc_word_from_real(type, 1) : 1;
    if (!is_min && operation != GSC_OPERATION_MAX)
        return operation == GSC_OPERATION_AND ? GSC_TRUE : 0;
    if (is_real(type))
        return gsc_word_from_real(type, is_min ? INFINITY : -INFINITY);
    return gsc_word_wrap((GscWord)(is_min ? get_highest(type) : get_lowest(type)),
                         count_bits(type));
}
