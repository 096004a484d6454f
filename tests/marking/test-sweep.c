/* A sweep finds what one launch hides, and blames no kernel for a case that it is not meant for. */
#include "analysis/gsc-sweep.h"
#include "model/support.h"

#define TREE(load, first_step)                                                                     \
    "kernel void k(global const int *in, global int *out, local int *part, uint n) {\n"            \
    "  uint me = get_local_id(0), i = get_global_id(0), size = get_local_size(0);\n" load "\n"     \
    "  for (uint step = " first_step "; step > 0; step /= 2) {\n"                                  \
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"                                                          \
    "    if (me < step && me + step < size) part[me] += part[me + step]; }\n"                      \
    "  if (me == 0) out[get_group_id(0)] = part[0]; }\n"
#define PADDED "part[me] = i < n ? in[i] : 0;"

typedef struct {
    const char *name, *source;
    const char *global, *local, *values, *lengths, *expected; /* the last three are lists */
    const char *says;
    GscCase fails; /* n is 0 if none does */
} Example;

static const Example examples[] = {
    {"sound", TREE(PADDED, "512"), "64", "16", "n=64", "in=64 out=4", "sum(out)=sum(in)",
     "none failed"},
    {"last-group",
     TREE("if (i < n) part[me] = in[i];", "512"),
     "64",
     "16",
     "n=64",
     "in=64 out=4",
     "",
     "n = 1",
     {1, 2, GSC_PATTERN_GIVEN}},
    {"odd-group",
     TREE(PADDED, "size / 2"),
     "64",
     "16",
     "n=64",
     "in=64 out=4",
     "sum(out)=sum(in)",
     "power of two",
     {3, 3, GSC_PATTERN_GIVEN}},
    {"required-group",
     "__attribute__((reqd_work_group_size(2 * 8, 1, 1)))" TREE(PADDED, "size / 2"), "64", "16",
     "n=64", "in=64 out=4", "sum(out)=sum(in)", "kept at 16"},
    {"between-the-sizes",
     "kernel void k(global const int *in, global int *out, int n)\n"
     "{ int i = get_global_id(0); if (i < n) out[i] = i == 12 && n < 40 ? 0 : 2 * in[i]; }",
     "64",
     "16",
     "n=64",
     "in=64 out=64",
     "out=2*in",
     "out[12] is 0, but 26",
     {13, 4, GSC_PATTERN_GIVEN}},
    {"negative",
     "kernel void k(global const float *in, global float *out, int n)\n"
     "{ float m = 0; for (int i = 0; i < n; i++) m = fmax(m, in[i]); out[0] = m; }",
     "1",
     "1",
     "n=20",
     "in=20 out=1",
     "out=max(in)",
     "out[0] is 0",
     {1, 1, GSC_PATTERN_NEGATIVE}},
    {"equal",
     "kernel void k(global const int *in, global int *out, int n)\n"
     "{ int i = get_global_id(0), r = 0; if (i >= n) return;\n"
     "  for (int j = 0; j < n; j++) r += in[j] < in[i];\n  out[r] = i; }",
     "32",
     "8",
     "n=32 in=i",
     "in=32 out=32",
     "",
     "n = 2",
     {2, 2, GSC_PATTERN_EQUAL}},
    {"no-count",
     "kernel void k(global const float4 *in, global float4 *out)\n"
     "{ out[get_global_id(0)] = 2 * in[get_global_id(0)]; }",
     "32", "8", "", "in=128 out=128", "out=2*in", "Only full groups"},
    {"histogram",
     "kernel void k(global const int *in, global int *bins, int n)\n"
     "{ if (get_global_id(0) < n) atomic_inc(&bins[in[get_global_id(0)]]); }",
     "16", "4", "n=16 in=i bins=0", "in=16 bins=16", "sum(bins)=n", "“in” were kept"},
    {"scatter",
     "kernel void k(global const int *to, global int *out, int n)\n"
     "{ if (get_global_id(0) < n) out[to[get_global_id(0)]] = get_global_id(0); }",
     "16", "4", "n=16 to=15-i", "to=16 out=16", "", "The sizes were kept"},
    {"square",
     "kernel void k(global const int *in, global int *out, int n)\n"
     "{ int x = get_global_id(0), y = get_global_id(1);\n"
     "  if (x < n && y < n) out[x * n + y] = in[y * n + x]; }",
     "8x8", "4x4", "n=8", "in=64 out=64", "out=in[i%n*n+i/n]", "none failed"},
    {"half-guarded",
     "kernel void k(global int *a, int n)\n"
     "{ int x = get_global_id(0), y = get_global_id(1); if (x < n) a[y * n + x] = x; }",
     "8x8",
     "4x4",
     "n=8",
     "a=64",
     "",
     "n = 1",
     {1, 4, GSC_PATTERN_GIVEN}},
    {"whole-tiles",
     "kernel void k(global int *a, int n)\n"
     "{ for (int k = 0; k < n; k++) a[get_global_id(1) * n + get_global_id(0)] += k; }",
     "8x8", "4x4", "n=8", "a=64", "", "Only full groups"},
    {"width-in-source",
     "kernel void k(global int *a) { a[get_global_id(1) * 8 + get_global_id(0)] = 1; }", "8x8",
     "4x4", "", "a=64", "", "The sizes were kept"},
    {"own-array",
     "kernel void k(global int *a) { local int t[4]; int me = get_local_id(0);\n"
     "  if (me < 4) t[me] = me;\n  barrier(CLK_LOCAL_MEM_FENCE); a[get_global_id(0)] = t[3]; }",
     "64", "32", "", "a=64", "", "none failed"},
    {"halo",
     "kernel void k(global const int *in, global int *out, int n)\n"
     "{ int i = get_global_id(0); if (i < n) out[i] = in[i] + in[i + 2]; }",
     "32", "8", "n=30", "in=32 out=30", "out=in[i]+in[i+2]", "none failed"},
};

static GStrv split(const char *text)
{
    return g_strsplit(text, " ", -1);
}

static GscSweep *sweep(const char *name, const GscStatement *statement)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscTarget) target = gsc_target_open(name, statement, NULL, &error);
    g_assert_no_error(error);
    GscSweep *result = gsc_sweep_run(target, 600, NULL, &error);
    g_assert_no_error(error);
    return result;
}

static void test_example(gconstpointer data)
{
    const Example *example = data;
    g_autofree char *path = write_scratch("k.cl", example->source, -1);
    GscStatement statement = {.values = split(example->values),
                              .lengths = split(example->lengths),
                              .expected = split(example->expected),
                              .global = g_strdup(example->global),
                              .local = g_strdup(example->local)};
    g_autoptr(GscSweep) result = sweep(path, &statement);
    gsc_statement_clear(&statement);
    g_autofree char *text = gsc_sweep_describe(result);
    g_test_message("%s", text);
    assert_contains(text, example->says);
    GscCase at = result->failure ? result->failure->at : (GscCase){0};
    g_assert_cmpuint(at.n, ==, example->fails.n);
    g_assert_cmpuint(at.group, ==, example->fails.group);
    g_assert_cmpuint(at.pattern, ==, example->fails.pattern);
    g_assert_true((result->plan != NULL) == (result->failure != NULL));
}

static void test_lessons(void)
{
    g_autoptr(GscSweep) tree = sweep("sum/tree", NULL), barrier = sweep("neighbour/barrier", NULL);
    g_assert_null(tree->failure);
    g_assert_cmpuint(tree->n_cases, >, 100);
    g_assert_cmpuint(barrier->failure->at.n, ==, barrier->failure->at.group + 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *path = g_strconcat("/sweep/", examples[i].name, NULL);
        g_test_add_data_func(path, &examples[i], test_example);
    }
    g_test_add_func("/sweep/lessons", test_lessons);
    return run_tests();
}
