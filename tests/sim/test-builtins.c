/* Every family of builtins, against a real device. One program holds a whole family, as a device
 * takes seconds to build one. Each work-item tries all its expressions on one set of inputs. */
#include "peer.h"

#include "workers/sim/vm/gsc-builtins.h"

#include <float.h>
#include <math.h>

#define N_ITEMS 256

typedef struct {
    GString *source;
    GPtrArray *labels; /* one for each value that an item gives */
    GArray *tolerances;
    const char *type; /* of x, y and z */
    guint lanes;
} Batch;

/* Where OpenCL allows a few units of the last place, on either side. */
#define ROUNDED 64.0
#define EXACT 0.0

static const char *const integer_types[] = {"char", "uchar", "short", "ushort",
                                            "int",  "uint",  "long",  "ulong"};
static const char *const real_types[] = {"float", "double"};

static Batch batch_new(void)
{
    return (Batch){
        g_string_new("#pragma OPENCL FP_CONTRACT OFF\n"
                     "kernel void k(global const double *reals, global const long *wholes,\n"
                     "              global long *out, local long *scratch) {\n"
                     "  size_t i = get_global_id(0); out += i; {\n"),
        g_ptr_array_new_with_free_func(g_free), g_array_new(FALSE, FALSE, sizeof(double))};
}

static gboolean is_real(const char *type)
{
    return g_str_has_prefix(type, "float") || g_str_has_prefix(type, "double");
}

/* Declares x, y and z of type T, made of S, and n of as many small ints. */
static void choose_type(Batch *self, const char *type, guint lanes)
{
    g_autofree char *width = lanes > 1 ? g_strdup_printf("%u", lanes) : g_strdup("");
    self->type = type;
    self->lanes = lanes;
    g_string_append_printf(self->source, "} { typedef %s S; typedef %s%s T; typedef int%s I;\n",
                           type, type, width, width);
    for (guint v = 0; v < 4; v++) {
        g_string_append_printf(self->source, v < 3 ? "T %c = (T)(" : "I %c = (I)(", "xyzn"[v]);
        for (guint lane = 0; lane < lanes; lane++)
            g_string_append_printf(
                self->source, "%s%s[(%s + %u) %% %u]%s", lane ? ", " : "",
                v < 3 && is_real(type) ? "(S)reals"
                : v < 3                ? "(S)wholes"
                                       : "(int)wholes",
                (const char *[]){"i", "i / 16 + i / 128 * i", "i * 7", "i * 3"}[v], lane * 5,
                N_ITEMS, v < 3 ? "" : " % 9");
        g_string_append(self->source, ");\n");
    }
    g_string_append(self->source, "T t; I m;\n");
}

/* A negative tolerance marks a whole number. */
static void add_lanes(Batch *self, const char *expression, guint lanes, double tolerance)
{
    g_string_append_printf(self->source, "{ __typeof__(%s) r = (%s);", expression, expression);
    for (guint lane = 0; lane < lanes; lane++) {
        g_autofree char *part = lanes > 1 ? g_strdup_printf("r.s%x", lane) : g_strdup("r");
        g_string_append_printf(self->source,
                               tolerance < 0 ? " out[%u] = %s;" : " out[%u] = as_long((double)%s);",
                               self->labels->len * N_ITEMS, part);
        g_ptr_array_add(self->labels, g_strdup_printf("%s, %s × %u, lane %u", expression,
                                                      self->type, self->lanes, lane));
        double relative =
            tolerance * (g_str_equal(self->type, "double") ? DBL_EPSILON : FLT_EPSILON);
        g_array_append_val(self->tolerances, relative);
    }
    g_string_append(self->source, " }\n");
}

/* `pattern` has a place for each of the `words`, which are parted by semicolons. */
static void add_each(Batch *self, const char *pattern, const char *words, double tolerance)
{
    g_auto(GStrv) list = g_strsplit(words, ";", -1);
    for (char **word = list; *word; word++) {
        g_autoptr(GString) expression = g_string_new(pattern);
        g_string_replace(expression, "@", g_strstrip(*word), 0);
        add_lanes(self, expression->str, self->lanes, tolerance);
    }
}

static void add_wholes(Batch *self, const char *pattern, const char *words)
{
    add_each(self, pattern, words, -1);
}

static void add_inputs(GscExperiment *experiment, gboolean tame)
{
    static const double reals[] = {0,   -0.0, 1,    -1,    0.5,      -2.5,      2,  3,
                                   1.5, 0.25, 1e-9, 70000, INFINITY, -INFINITY, NAN};
    static const gint64 wholes[] = {0,     1,      -1,       2,        127,        -128,      255,
                                    32767, -32768, G_MAXINT, G_MININT, G_MAXINT64, G_MININT64};
    g_autoptr(GscArray) real = gsc_array_new(GSC_TYPE_DOUBLE, N_ITEMS);
    g_autoptr(GscArray) whole = gsc_array_new(GSC_TYPE_LONG, N_ITEMS);
    for (guint i = 0; i < N_ITEMS; i++) {
        gint64 random = (gint64)gsc_random_at(1, i);
        ((gint64 *)whole->data)[i] = i < G_N_ELEMENTS(wholes) ? wholes[i] : random >> i % 60;
        ((double *)real->data)[i] = i < G_N_ELEMENTS(reals) - (tame ? 5 : 0)
                                        ? reals[i]
                                        : ldexp((double)random, -63 + (int)(i % 6));
    }
    gsc_experiment_add_buffer(experiment, "reals", real->type, N_ITEMS, gsc_fill_values(real));
    gsc_experiment_add_buffer(experiment, "wholes", whole->type, N_ITEMS, gsc_fill_values(whole));
}

static gboolean agree(GscWord ours, GscWord theirs, double tolerance)
{
    double x = gsc_word_to_double(ours), y = gsc_word_to_double(theirs);
    if (ours == theirs || tolerance < 0)
        return ours == theirs;
    return x == y || (isnan(x) && isnan(y)) ||
           (isfinite(y) && fabs(x - y) <= tolerance * fmax(fabs(y), FLT_MIN));
}

/* With `tame`, the reals are all finite and of ordinary size. Frees the batch. */
static void compare(Batch *self, gboolean tame)
{
    g_autofree char *source = g_string_free(g_string_append(self->source, "} }"), FALSE);
    g_autoptr(GPtrArray) labels = self->labels;
    g_autoptr(GArray) tolerances = self->tolerances;
    g_autoptr(GscExperiment) experiment = gsc_experiment_new("builtins", source);
    gsize length = (gsize)labels->len * N_ITEMS;
    add_inputs(experiment, tame);
    gsc_experiment_add_buffer(experiment, "out", GSC_TYPE_LONG, length, gsc_fill_unset());
    gsc_experiment_add_output(experiment, "out", 2, 0, length);
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "k", N_ITEMS, 1);
    for (guint i = 0; i < experiment->buffers->len; i++)
        gsc_launch_add_buffer(launch, i);
    gsc_launch_add_local(launch, 256);

    g_auto(Pair) pair = peer_run(experiment, GSC_SCHEDULE_IN_ORDER);
    const GscWord *ours = gsc_trace_get_output(pair.simulated, 0)->data;
    const GscWord *theirs = gsc_trace_get_output(pair.real, 0)->data;
    for (gsize i = 0; i < length; i++) {
        if (agree(ours[i], theirs[i], g_array_index(tolerances, double, i / N_ITEMS)))
            continue;
        g_test_message("%s, item %zu: %.17g (%llx) here, %.17g (%llx) on the device",
                       (char *)labels->pdata[i / N_ITEMS], i % N_ITEMS, gsc_word_to_double(ours[i]),
                       (unsigned long long)ours[i], gsc_word_to_double(theirs[i]),
                       (unsigned long long)theirs[i]);
        g_test_fail();
        i += N_ITEMS - 1 - i % N_ITEMS;
    }
    g_test_message("%u expressions, on %u inputs each", labels->len, N_ITEMS);
}

static void test_math(void)
{
    Batch batch = batch_new();
    for (guint t = 0; t < G_N_ELEMENTS(real_types); t++) {
        choose_type(&batch, real_types[t], 1);
        add_each(&batch, "@(x)",
                 "acos; acosh; acospi; asin; asinh; asinpi; atan; atanh; atanpi; cbrt; cos; cosh;"
                 "cospi; erf; erfc; exp; exp2; exp10; expm1; log; log2; log10; log1p; rsqrt; sin;"
                 "sinh; sinpi; sqrt; tan; tanh; tgamma; degrees; radians",
                 ROUNDED);
        add_each(&batch, "@(x, y)", "atan2; atan2pi; hypot; pow; powr", ROUNDED);
        add_each(&batch, "@",
                 "pown(x, n); rootn(x, n); sincos(x, &t); (sincos(x, &t), t); tanpi(x / (S)1e6);"
                 "lgamma(fabs(x) + 3); lgamma_r(fabs(x) + 3, &m)",
                 ROUNDED);
        add_each(&batch, "@(x)", "ceil; fabs; floor; logb; rint; round; trunc; sign; -", EXACT);
        add_each(&batch, "@(x, y)",
                 "copysign; fdim; fmax; fmin; fmod; maxmag; minmag; nextafter; remainder; step",
                 EXACT);
        add_each(&batch, "@",
                 "fma(x, y, z); ldexp(x, n); fract(x, &t); (fract(x, &t), t); modf(x, &t);"
                 "(modf(x, &t), t); frexp(x, &m); remquo(x, y, &m); x + y; x - y; x * y; x / y",
                 EXACT);
        add_wholes(&batch, "@(x)", "isfinite; isinf; isnan; isnormal; signbit; !");
        add_wholes(&batch, "@(x, y)",
                   "isequal; isnotequal; isgreater; isgreaterequal; isless; islessequal;"
                   "islessgreater; isordered; isunordered");
        add_wholes(&batch, "x @ y", "<; <=; ==; !=; >; >=; &&");
        add_wholes(&batch, "isfinite(x) && x != 0 ? @ : 0", "ilogb(x); (frexp(x, &m), m)");
    }
    compare(&batch, FALSE);
}

static void test_geometry(void)
{
    Batch batch = batch_new();
    for (guint t = 0; t < G_N_ELEMENTS(real_types); t++) {
        choose_type(&batch, real_types[t], 3 + t);
        add_each(
            &batch, "@",
            "max(x, y); min(x, (S)1); clamp(x, (S)-1, (S)2); fmax(x, (S)0); step((S)1, x);"
            "ldexp(x, n.x); (fract(x, &t), t); select(x, y, x > z); x < y ? x : z;"
            "cross(round(x), round(y)); mad(round(x), round(y), z); bitselect(x, y, (T)(-0.0f))",
            EXACT);
        add_each(&batch, "@",
                 "normalize(x); mix(fabs(x), fabs(y), (S)0.25); smoothstep((S)-2, (S)4, x)",
                 ROUNDED);
        add_wholes(
            &batch, "@",
            "isless(x, y); x >= y; signbit(x); (frexp(x, &m), m); (lgamma_r(fabs(x) + 1, &m), m);"
            "(remquo(x, fabs(y) + 1, &m), m % 8)");
        add_lanes(&batch, "dot(fabs(x), fabs(y))", 1, ROUNDED);
        add_lanes(&batch, "length(x) + distance(x.xy, y.xy) + length(z.x)", 1, ROUNDED);
        add_lanes(&batch, "any(x < y) + 2 * all(x < z)", 1, -1);
    }
    choose_type(&batch, "float", 2);
    add_each(
        &batch, "@",
        "native_exp(x / 8); half_sqrt(fabs(x)); native_divide(x, 3); native_recip(fabs(x) + 1);"
        "fast_normalize(fabs(x) + 1); (T)fast_length(x); (T)fast_distance(x, y)",
        16384);
    add_wholes(&batch, "@", "isnan(nan(as_uint2(n)))");
    compare(&batch, TRUE);
}

static void test_integers(void)
{
    Batch batch = batch_new();
    for (guint t = 0; t < G_N_ELEMENTS(integer_types); t++) {
        choose_type(&batch, integer_types[t], 1);
        add_wholes(&batch, "@(x)", "abs; clz; popcount; ~");
        add_each(&batch, "(@)x", "float; double", EXACT);
        add_wholes(&batch, "@(x, y)",
                   "abs_diff; add_sat; sub_sat; hadd; rhadd; max; min; mul_hi; rotate");
        add_wholes(&batch, "@(x, y, z)", "mad_hi; mad_sat; bitselect; select");
        add_wholes(&batch, "@", "clamp(x, min(y, z), max(y, z))");
        if (t < 6) {
            g_autofree char *joined = g_strdup_printf("upsample(x, (%s)y)", integer_types[t | 1]);
            add_wholes(&batch, "@", joined);
        }
        choose_type(&batch, integer_types[t], 2);
        add_wholes(&batch, "x @ y", t % 2 ? "+; -; *; <<; >>; <; >=; ^" : ">>; <; >=; &; |; ||");
        add_wholes(&batch, "x @ ((y & (S)63) + (S)1)", "/; %");
        add_wholes(&batch, "@",
                   "select(x, y, z); max(x, (S)3); shuffle(x, abs(y)); shuffle2(x, z, abs(y))");
    }
    choose_type(&batch, "int", 1);
    add_wholes(&batch, "@", "mul24(x >> 20, y >> 20); mad24(x >> 20, y >> 20, n); any(x); all(y)");
    compare(&batch, FALSE);
}

static void add_conversions(Batch *self, const char *to)
{
    g_autofree char *pattern = g_strdup_printf("convert_%s@", to);
    if (is_real(to))
        add_each(self, pattern, "(x)", EXACT);
    else if (is_real(self->type))
        add_wholes(self, pattern,
                   "_sat(x * 9); _sat_rte(x); _sat_rtp(x); _sat_rtn(x); (fabs(x)); _rte(fabs(x))");
    else
        add_wholes(self, pattern, "(x); _sat(x)");
}

static void test_conversions(void)
{
    Batch batch = batch_new();
    for (GscType from = 0; from < GSC_TYPE_HALF; from++) {
        choose_type(&batch, gsc_type_get_name(from), 1);
        for (GscType to = 0; to < GSC_TYPE_HALF; to++)
            add_conversions(&batch, gsc_type_get_name(to));
    }
    choose_type(&batch, "uint", 4);
    add_wholes(&batch, "@",
               "convert_char4_sat(x); as_uchar4(x.y); as_short8(x).odd; as_uint4(as_ulong2(x).yx);"
               "as_int4(as_char16(x).sfedcba9876543210); as_int4(convert_float4(x))");
    compare(&batch, TRUE);
}

static void test_memory(void)
{
    Batch batch = batch_new();
    choose_type(&batch, "float", 4);
    g_string_append(batch.source,
                    "ushort bits[8] = {0}; half *h = (half *)bits; float f[9] = {0};\n");
    add_wholes(&batch, "(vstore_half4@(x * (i % 3 ? 1 : 1e-6f), 1, h), vload4(1, bits))",
               "; _rte; _rtz; _rtp; _rtn");
    add_each(
        &batch, "@",
        "(vstore4(convert_ushort4(as_uint4(y) >> 13), 0, bits), vload_half4(0, h));"
        "(vstorea_half3(x.xyz, 1, h), vload_half4(1, h).xyzz); (T)vload_half(5, h);"
        "(vstore3(y.zyx, 1, f + 1), vload4(1, f)); convert_float4(vload8(i / 9, reals + 1).hi)",
        EXACT);
    for (guint t = 4; t < G_N_ELEMENTS(integer_types); t++) {
        choose_type(&batch, integer_types[t], 1);
        g_string_append(batch.source, "local S *cell = (local S *)scratch;\n");
        add_wholes(&batch,
                   t < 6 ? "(*cell = x, t = atomic_@, t ^ rotate(*cell, (S)1))"
                         : "(*cell = x, t = atom_@, t ^ rotate(*cell, (S)1))",
                   "add(cell, y); sub(cell, y); xchg(cell, y); inc(cell); dec(cell); min(cell, y);"
                   "max(cell, y); and(cell, y); or(cell, y); xor(cell, y); cmpxchg(cell, y, z)");
    }
    choose_type(&batch, "long", 4);
    g_string_append(batch.source,
                    "barrier(CLK_LOCAL_MEM_FENCE);"
                    "event_t e = async_work_group_strided_copy(scratch, wholes + i / 2, 4, 3, 0);"
                    "e = async_work_group_copy((local long2 *)scratch + 2, (global long2 *)wholes "
                    "+ i / 4, 2, e);"
                    "wait_group_events(1, &e); prefetch(wholes, 1);\n");
    add_wholes(&batch, "vload4(@, scratch)", "0; 1");
    compare(&batch, FALSE);
}

/* A device without halves rounds each float result to one, which must give the same. */
static void test_halves(void)
{
    Batch batch = batch_new();
    choose_type(&batch, "float", 1);
    g_string_append(
        batch.source,
        "ushort bits;\n#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
        "typedef half H;\n#define ROUND(how, x) convert_half##how(x)\n#else\ntypedef float H;\n"
        "#define ROUND(how, x) (vstore_half##how(x, 0, (half *)&bits), vload_half(0, (half "
        "*)&bits))\n"
        "#endif\nH a = ROUND(_rte, x * (i % 5 ? 1 : 1e-5f)), b = ROUND(_rte, y * (i % 3 ? 1 : "
        "999));\n");
    add_each(
        &batch, "(float)ROUND(_rte, @)",
        "a + b; a - b; a * b; a / b; -a; sqrt(a); fmax(a, b); floor(b); fmod(b, a); copysign(a, b);"
        "ldexp(a, n); (H)(int)(i * 37); a < b ? a : b",
        EXACT);
    add_each(&batch, "(float)ROUND(@, x * y * (i % 4 ? 1 : 1e4f))", "_rtz; _rtp; _rtn", EXACT);
    add_wholes(&batch, "@",
               "a < b; a == b; isnan(a / b); isinf(b); signbit(a); convert_short_sat_rtp(b)");
    compare(&batch, FALSE);
}

static void assert_computes(const char *body, guint count, const char *expected)
{
    g_autofree char *source = g_strdup_printf("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                              "kernel void k(global double *out) { %s }",
                                              body);
    g_autoptr(GscExperiment) experiment = fixture_build(source, 1, 1);
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_autofree char *values = fixture_list_values(gsc_trace_get_output(trace, 0), count);
    g_assert_cmpstr(values, ==, expected);
}

static void test_half_corners(void)
{
    assert_computes("half one = 1; out[0] = nextafter(one, 2.0h) - one == 0x1p-10h; out[1] = "
                    "nextafter(0.0h, -one) == -0x1p-24h;"
                    "out[2] = isnormal(0x1p-15h); out[3] = isnan(nan((ushort)1)); out[4] = "
                    "convert_half_rtz(70000);"
                    "out[5] = length((half2)(30000, 40000)); out[6] = dot((half3)(1, 2, 3), "
                    "(half3)2); out[7] = 2048 * one + one;",
                    8, "1 1 0 1 65504 49984 12 2048");
}

static void test_extreme_vectors(void)
{
    assert_computes("vstore2(convert_double2(normalize((float2)(-INFINITY, 5))), 0, out);"
                    "vstore2(normalize((double2)(0x3p1000, 0x4p1000)), 1, out); "
                    "vstore2(normalize((double2)(0, -0x1p-1070)), 2, out);"
                    "vstore2(normalize((double2)(NAN, INFINITY)), 3, out); "
                    "vstore2(normalize((double2)0), 4, out);"
                    "out[10] = length((double2)(0x3p1000, 0x4p1000)) / 0x1p1000; out[11] = "
                    "normalize((float4)INFINITY).w;",
                    12, "-1 0 0.6 0.8 0 -1 nan nan 0 0 5 0.5");
}

static void test_blocks(void)
{
    static const guint32 corners[] = {0,          0x80000000, 0x7f800000, 0xff800000,
                                      0x7fc00000, 1,          0xffffffff, 0x3f800000};
    static const char *const names[] = {
        "fabs", "sqrt",  "rsqrt", "recip", "divide", "fmin", "fmax",   "min",
        "max",  "clamp", "floor", "ceil",  "fma",    "mix",  "step",   "copysign",
        "abs",  "mul24", "mad24", "exp",   "exp2",   "log",  "log2",   "log10",
        "pow",  "powr",  "sin",   "cos",   "tan",    "tanh", "sincos", "sincos_out"};
    guint n_compared = 0;
    for (guint n = 0; n < G_N_ELEMENTS(names) * GSC_N_TYPES; n++) {
        GscType type = n % GSC_N_TYPES;
        int index = gsc_builtin_find(names[n / GSC_N_TYPES], type);
        GscBlockCall call = index < 0 ? NULL : gsc_builtin_find_block((guint)index, type);
        for (guint64 seed = 0; call && seed < 200; seed++, n_compared++) {
            gint32 in[3][GSC_BLOCK], out[GSC_BLOCK];
            for (guint i = 0; i < 3 * GSC_BLOCK; i++) {
                guint64 random = gsc_random_at(seed, i);
                in[i % 3][i / 3] =
                    (gint32)(random % 3 ? (guint32)(random >> 32) : corners[random >> 61]);
            }
            call(out, in[0], in[1], in[2]);
            for (guint j = 0; j < GSC_BLOCK; j++) {
                GscWord one = gsc_builtins[index].call(type, (GscWord)in[0][j], (GscWord)in[1][j],
                                                       (GscWord)in[2][j]);
                if (type != GSC_TYPE_FLOAT || !isnan(gsc_word_to_float(one)) ||
                    !isnan(gsc_word_to_float((GscWord)out[j])))
                    g_assert_cmphex(one, ==, (GscWord)out[j]);
            }
        }
    }
    g_assert_cmpuint(n_compared, ==, 39 * 200);
}

/* Corners that are easy to work out by hand. */
static void test_directed_rounding(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(
        "kernel void k(global double *out, int four) { int odd = 0x1000001; double third = 1.0 / 3;"
        "  out[0] = convert_float_rtp(odd); out[1] = convert_float_rtn(-odd);"
        "  out[2] = convert_float_rtz(-odd); out[3] = convert_double_rtz(ULONG_MAX) - 0x1p64;"
        "  out[4] = convert_float_rtn(third) < third; out[5] = convert_float_rtz(1e300) == FLT_MAX;"
        "  out[6] = convert_int_sat(NAN); out[7] = convert_ulong_sat(1e30f) == ULONG_MAX; }",
        1, 1);
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_autofree char *values = fixture_list_values(gsc_trace_get_output(trace, 0), 8);
    g_assert_cmpstr(values, ==, "16777218 -16777218 -16777216 -2048 1 1 0 1");
}

/* The series for floats must round as the C library's doubles do, but for a tie in a million. */
static void test_expansions(void)
{
    static const struct {
        const char *name;
        double (*exact)(double);
    } cases[] = {{"exp", exp}, {"exp2", exp2}, {"log", log}, {"log2", log2}, {"log10", log10},
                 {"sin", sin}, {"cos", cos},   {"tan", tan}, {"tanh", tanh}, {"pow", NULL}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const GscBuiltin *builtin = &gsc_builtins[gsc_builtin_find(cases[i].name, GSC_TYPE_FLOAT)];
        guint n_different = 0;
        for (guint64 n = 0; n < 1000000; n++) {
            guint64 random = gsc_random_at(i, n);
            float x = n % 2 ? gsc_word_to_float(random) : ldexpf((float)(gint32)random, -25);
            float y = (float)(gint16)(random >> 32) / 4096;
            GscWord exact = gsc_word_from_float(
                (float)(cases[i].exact ? cases[i].exact(x) : pow((double)x, (double)y)));
            GscWord got =
                builtin->call(GSC_TYPE_FLOAT, gsc_word_from_float(x), gsc_word_from_float(y), 0);
            g_assert_cmpuint(got - exact + 1, <=, 2);
            n_different += got != exact;
        }
        g_test_message("%s: %u differ", cases[i].name, n_different);
        g_assert_cmpuint(n_different, <=, 5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/builtins/math", test_math);
    g_test_add_func("/builtins/geometry", test_geometry);
    g_test_add_func("/builtins/integers", test_integers);
    g_test_add_func("/builtins/conversions", test_conversions);
    g_test_add_func("/builtins/memory", test_memory);
    g_test_add_func("/builtins/directed-rounding", test_directed_rounding);
    g_test_add_func("/builtins/halves", test_halves);
    g_test_add_func("/builtins/half-corners", test_half_corners);
    g_test_add_func("/builtins/extreme-vectors", test_extreme_vectors);
    g_test_add_func("/builtins/blocks", test_blocks);
    g_test_add_func("/builtins/expansions", test_expansions);
    return peer_run_tests();
}
