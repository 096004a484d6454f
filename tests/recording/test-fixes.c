/* The fixes that must be offered, to the letter, and the tempting ones that must not. */
#include "analysis/gsc-check.h"
#include "analysis/gsc-fixes.h"
#include "analysis/gsc-target.h"
#include "model/support.h"

#define AMPLE_SECONDS 600
#define LOCAL "barrier(CLK_LOCAL_MEM_FENCE);"
#define GLOBAL "barrier(CLK_GLOBAL_MEM_FENCE);"
#define HEAD                                                                                       \
    "kernel void k(global const int *in, global int *out, int n)\n{\n"                             \
    "  local int s[8];\n  int l = get_local_id(0), i = get_global_id(0);\n"

/* `in` is 1 to `n`, and `out` has as many zeros. Groups have 8 items. */
typedef struct {
    const char *name;
    guint items, n;
    const char *source;
    const char *mended; /* NULL if nothing may be offered */
} Example;

/* clang-format off */
static const Example examples[] = {
    {"barrier", 16, 16,
     HEAD "  s[l] = in[i]; // stage\n\n  /* mirror */\n  int m = 7 - l;\n  out[i] = s[m];\n}",
     HEAD "  s[l] = in[i]; // stage\n  " LOCAL "\n\n  /* mirror */\n  int m = 7 - l;\n  out[i] = s[m];\n}"},
    {"crlf-and-tabs", 8, 8,
     HEAD "\ts[l] = in[i];\r\n\tout[i] = s[7 - l];\r\n}",
     HEAD "\ts[l] = in[i];\r\n\t" LOCAL "\r\n\tout[i] = s[7 - l];\r\n}"},
    {"tree-without-barriers", 16, 16,
     HEAD "  s[l] = in[i];\n  for (int d = 4; d; d /= 2)\n    if (l < d)\n      s[l] += s[l + d];\n"
          "  if (l == 0) out[0] += s[0];\n}",
     HEAD "  s[l] = in[i];\n  " LOCAL "\n  for (int d = 4; d; d /= 2) {\n    if (l < d)\n      s[l] += s[l + d];\n"
          "    " LOCAL "\n  }\n  if (l == 0) atomic_add(&out[0], s[0]);\n}"},
    {"scan", 16, 16,
     HEAD "  s[l] = in[i];\n  " LOCAL "\n  for (int d = 1; d < 8; d *= 2) {\n    if (l >= d) s[l] += s[l - d];\n"
          "    " LOCAL "\n  }\n  out[i] = s[l];\n}",
     HEAD "  s[l] = in[i];\n  " LOCAL "\n  for (int d = 1; d < 8; d *= 2) {\n    int other = l >= d ? s[l - d] : 0;\n"
          "    " LOCAL "\n    if (l >= d) s[l] += other;\n    " LOCAL "\n  }\n  out[i] = s[l];\n}"},
    {"reverse-in-place", 16, 16,
     HEAD "  s[l] = in[i];\n  " LOCAL "\n  s[l] = s[7 - l];\n  out[i] = s[l];\n}",
     HEAD "  s[l] = in[i];\n  " LOCAL "\n  int value = s[7 - l];\n  " LOCAL "\n  s[l] = value;\n  out[i] = s[l];\n}"},
    {"barrier-interrupts-if", 16, 16,
     HEAD "  if (i < n) {\n    s[l] = in[i];\n    out[i] = s[l / 2];\n  }\n}",
     HEAD "  if (i < n) {\n    s[l] = in[i];\n  }\n  " LOCAL "\n  if (i < n) {\n    out[i] = s[l / 2];\n  }\n}"},
    {"barrier-leaves-if", 8, 8,
     HEAD "  if (l < 4) {\n    s[l] = in[i];\n    " LOCAL "\n  }\n  out[i] = s[l / 2];\n}",
     HEAD "  if (l < 4) {\n    s[l] = in[i];\n  }\n  " LOCAL "\n  out[i] = s[l / 2];\n}"},
    {"return-before-a-tree", 16, 13,
     HEAD "  if (i >= n) return;\n  s[l] = in[i];\n  " LOCAL "\n  if (l < 4) s[l] += s[l + 4];\n  " LOCAL "\n"
          "  out[i] = s[l / 2];\n}",
     HEAD "  s[l] = i < n ? in[i] : 0;\n  " LOCAL "\n  if (l < 4) s[l] += s[l + 4];\n  " LOCAL "\n"
          "  if (i < n)\n    out[i] = s[l / 2];\n}"},
    {"if-around-a-tree", 16, 13,
     HEAD "  if (i < n) {\n    s[l] = in[i];\n    for (int d = 4; d; d /= 2) {\n      " LOCAL "\n"
          "      if (l < d) s[l] += s[l + d];\n    }\n    if (l == 0) atomic_add(out, s[0]);\n  }\n}",
     HEAD "  s[l] = i < n ? in[i] : 0;\n  for (int d = 4; d; d /= 2) {\n    " LOCAL "\n"
          "    if (l < d) s[l] += s[l + d];\n  }\n  if (l == 0) atomic_add(out, s[0]);\n}"},
    {"function-called-twice", 8, 8,
     "int mirror(local int *s, int x)\n{\n  s[get_local_id(0)] = x;\n  " LOCAL "\n  return s[7 - get_local_id(0)];\n}\n"
     HEAD "  out[i] = mirror(s, 2 * mirror(s, in[i]));\n}",
     "int mirror(local int *s, int x)\n{\n  " LOCAL "\n  s[get_local_id(0)] = x;\n  " LOCAL "\n  return s[7 - get_local_id(0)];\n}\n"
     HEAD "  out[i] = mirror(s, 2 * mirror(s, in[i]));\n}"},
    {"flags", 8, 8,
     HEAD "  s[l] = in[i];\n  " GLOBAL "\n  out[i] = s[7 - l];\n}",
     HEAD "  s[l] = in[i];\n  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n  out[i] = s[7 - l];\n}"},
    {"minimum", 16, 16,
     HEAD "  if (*out >= -in[i]) {\n    *out = -in[i];\n  }\n}",
     HEAD "  atomic_min(out, -in[i]);\n}"},
    {"maximum-by-a-choice", 16, 16,
     HEAD "  *out = *out > in[i] ? *out : in[i];\n}",
     HEAD "  atomic_max(out, in[i]);\n}"},
    {"cleared-then-added", 8, 8,
     HEAD "  if (i == 0) out[0] = 0;\n  out[0] += in[i];\n}",
     HEAD "  if (i == 0) out[0] = 0;\n  " GLOBAL "\n  atomic_add(&out[0], in[i]);\n}"},
    {"shared-scratch", 16, 16,
     HEAD "  local int t;\n  t = in[i];\n  out[i] = t * t;\n}",
     HEAD "  int t;\n  t = in[i];\n  out[i] = t * t;\n}"},
    {"load-then-store", 16, 16,
     HEAD "  int seen = out[1];\n  out[1] = in[i] + seen;\n}",
     HEAD "  atomic_add(&out[1], in[i]);\n}"},
    {"float", 16, 16,
     "// Sums.\nkernel void k(global const int *in, global float *out, int n)\n{\n"
     "  out[0] += in[get_global_id(0)] * 0.1f;\n}",
     "void atomic_add_float(volatile global float *cell, float x)\n{\n"
     "  volatile global uint *bits = (volatile global uint *)cell;\n  uint old, seen = 0;\n  do {\n"
     "    old = seen;\n    seen = atomic_cmpxchg(bits, old, as_uint(as_float(old) + x));\n"
     "  } while (seen != old);\n}\n\n"
     "// Sums.\nkernel void k(global const int *in, global float *out, int n)\n{\n"
     "  atomic_add_float(&out[0], in[get_global_id(0)] * 0.1f);\n}"},
    {"guard", 16, 13,
     HEAD "  out[i] = in[i];\n}",
     HEAD "  if (i >= n)\n    return;\n  out[i] = in[i];\n}"},
    {"off-by-one", 16, 13,
     HEAD "  if (i <= n) out[i] = in[i];\n}",
     HEAD "  if (i < n) out[i] = in[i];\n}"},
    {"padding", 16, 13,
     HEAD "  s[l] = in[i];\n  " LOCAL "\n  if (l < 4) { s[l] += s[l + 4]; atomic_add(out, s[l]); }\n}",
     HEAD "  s[l] = i < n ? in[i] : 0;\n  " LOCAL "\n  if (l < 4) { s[l] += s[l + 4]; atomic_add(out, s[l]); }\n}"},
    {"beside-another-fault", 8, 8,
     HEAD "  s[l] = in[i + 1];\n  out[i] = s[7 - l];\n}",
     HEAD "  s[l] = in[i + 1];\n  " LOCAL "\n  out[i] = s[7 - l];\n}"},
    {"unset-sum", 8, 8,
     HEAD "  int sum;\n  for (int k = 0; k < n; k++) sum += in[k];\n  out[i] = sum;\n}",
     HEAD "  int sum = 0;\n  for (int k = 0; k < n; k++) sum += in[k];\n  out[i] = sum;\n}"},
    {"unset-bins", 8, 8,
     HEAD "  atomic_inc(&s[in[i] / 2]);\n  " LOCAL "\n  out[i] = s[l];\n}",
     HEAD "  for (uint slot = get_local_id(0); slot < 8; slot += get_local_size(0))\n    s[slot] = 0;\n"
          "  " LOCAL "\n  atomic_inc(&s[in[i] / 2]);\n  " LOCAL "\n  out[i] = s[l];\n}"},

    {"none/neighbours-across-groups", 16, 16, HEAD "  if (i + 1 < n) out[i] = out[i + 1] + 1;\n}"},
    {"none/only-the-data-stay-within-a-group", 16, 16,
     "kernel void k(global const int *in, global int *out, int n)\n{\n  int i = get_global_id(0);\n"
     "  if (in[i] == 3 || in[i] == 4) out[i] = out[i + 1] + 1;\n}"},
    {"none/return-before-tiles", 16, 13,
     HEAD "  if (i >= n) return;\n  for (int t = 0; t < 2; t++) {\n    s[l] = in[i];\n    " LOCAL "\n"
          "    out[i] += s[l / 2];\n    " LOCAL "\n  }\n}"},
    {"none/recurrence", 8, 8, HEAD "  if (i > 0) out[i] = out[i - 1] + in[i];\n}"},
    {"none/recurrence-in-two-statements", 8, 8,
     HEAD "  int before = i > 0 ? out[i - 1] : 0;\n  out[i] = before + in[i];\n}"},
    {"none/every-item-adds-the-partial", 16, 16,
     HEAD "  s[l] = in[i];\n  " LOCAL "\n  out[0] += s[0];\n}"},
    {"none/every-item-counts-everything", 8, 8,
     HEAD "  for (int k = 0; k < n; k++)\n    if (in[k] > 2) out[0]++;\n}"},
    {"none/equal-stores-lose-updates", 8, 8,
     HEAD "  int seen = out[0];\n  seen++;\n  out[0] = seen;\n}"},
    {"none/cleared-by-one-group", 16, 16,
     HEAD "  if (i == 0) out[0] = 0;\n  " GLOBAL "\n  out[0] += in[i];\n}"},
    {"none/barrier-after-a-return", 8, 8,
     HEAD "  if (i >= n) return;\n  s[l] = in[i];\n  out[i] = s[7 - l];\n}"},
    {"none/barrier-in-a-strided-loop", 8, 16,
     HEAD "  for (int k = i; k < n; k += 8) {\n    s[l] = in[k];\n    out[k] = s[7 - l];\n  }\n}"},
    {"none/wrong-index", 16, 16, HEAD "  out[i] = in[i + 1];\n}"},
    {"none/guard-hides-a-stride", 16, 15, HEAD "  if (2 * i <= n + 1) out[i] = in[2 * i];\n}"},
    {"none/race-from-a-missing-test", 8, 8,
     HEAD "  s[l] = in[i];\n  for (int d = 4; d; d /= 2) {\n    " LOCAL "\n    s[l] += s[l + d];\n  }\n"
          "  out[i] = s[l];\n}"},
    {"none/both-partners-swap", 8, 8,
     HEAD "  s[l] = in[i];\n  " LOCAL "\n  int a = s[l], b = s[l ^ 1];\n  s[l] = min(a, b);\n"
          "  s[l ^ 1] = max(a, b);\n  " LOCAL "\n  out[i] = s[l];\n}"},
    {"none/cleared-by-the-wrong-id", 16, 16,
     HEAD "  if (i < 8) s[i] = 0;\n  " LOCAL "\n  atomic_inc(&s[in[i] % 8]);\n  " LOCAL "\n"
          "  if (i < 8) atomic_add(&out[i], s[i]);\n}"},
    {"none/unset-maximum", 8, 8,
     HEAD "  int best;\n  for (int k = 0; k < n; k++) best = max(best, -in[k]);\n  out[i] = best;\n}"},
    {"none/padding-a-maximum", 16, 13,
     HEAD "  s[l] = -in[i];\n  " LOCAL "\n  if (l < 4) { s[l] = max(s[l], s[l + 4]); atomic_max(out, s[l]); }\n}"},
};
/* clang-format on */

static GscSeries *check(GscExperiment *experiment)
{
    GscRequest request = gsc_check_request_new(experiment);
    g_autoptr(GError) error = NULL;
    GscSeries *series = gsc_check_run(&request, NULL, NULL, &error);
    g_assert_no_error(error);
    return series;
}

static GPtrArray *find_fixes(GscExperiment *experiment, double seconds, GCancellable *cancellable)
{
    g_autoptr(GscSeries) series = check(experiment);
    g_assert_cmpuint(series->first->findings->len, >, 0);
    GscRequest request = gsc_check_request_new(experiment);
    GPtrArray *fixes = gsc_fixes_find(&request, series, seconds, cancellable);
    for (guint i = 0; i < fixes->len; i++)
        g_test_message("%s", ((GscFix *)fixes->pdata[i])->title);
    return fixes;
}

static GscExperiment *build_example(const Example *example)
{
    GscExperiment *experiment = gsc_experiment_new("test", example->source);
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "k", example->items, 8);
    GscType type = strstr(example->source, "float *out") ? GSC_TYPE_FLOAT : GSC_TYPE_INT;
    gsc_launch_add_buffer(launch, gsc_experiment_add_buffer(experiment, "in", GSC_TYPE_INT,
                                                            example->n, gsc_fill_ramp(1, 1)));
    gsc_launch_add_buffer(launch, gsc_experiment_add_buffer(experiment, "out", type, example->n,
                                                            gsc_fill_constant(type, 0)));
    gsc_launch_add_scalar(launch, GSC_TYPE_INT, example->n);
    gsc_experiment_add_output(experiment, "out", 1, 0, example->n);
    return experiment;
}

static void test_example(gconstpointer data)
{
    const Example *example = data;
    g_autoptr(GscExperiment) experiment = build_example(example);
    g_autoptr(GPtrArray) fixes = find_fixes(experiment, AMPLE_SECONDS, NULL);
    g_assert_cmpstr(fixes->len > 0 ? ((GscFix *)fixes->pdata[0])->source : NULL, ==,
                    example->mended);
}

/* The same edit is right for one meaning of the kernel, and wrong for the other. */
static void test_expected(void)
{
    const char *const results[] = {"0 2 3 4 5 6 7 8", "0 2 5 9 14 20 27 35"};
    for (guint i = 0; i < G_N_ELEMENTS(results); i++) {
        g_autoptr(GscExperiment) experiment = build_example(
            &(Example){"", 8, 8, HEAD "  if (i > 0) out[i] = out[i - 1] + in[i];\n}"});
        gsc_experiment_get_output(experiment, 0)->expected = numbers(GSC_TYPE_INT, results[i]);
        g_autoptr(GPtrArray) fixes = find_fixes(experiment, AMPLE_SECONDS, NULL);
        g_assert_cmpuint(fixes->len, ==, i == 0);
        if (i == 0)
            assert_contains(((GscFix *)fixes->pdata[0])->title, "one group only");
    }
}

static void test_stopped(void)
{
    g_autoptr(GscExperiment) experiment = build_example(&examples[0]);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_autoptr(GPtrArray) cancelled = find_fixes(experiment, AMPLE_SECONDS, cancellable);
    g_autoptr(GPtrArray) late = find_fixes(experiment, 1e-6, NULL);
    g_assert_cmpuint(cancelled->len + late->len, ==, 0);
}

static GscExperiment *open_case(const char *name, const char *file)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscTarget) target =
        gsc_target_open(g_test_get_filename(G_TEST_DIST, "cases", name, file, NULL),
                        &(GscStatement){0}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    return gsc_target_build(target, simulator, NULL, NULL);
}

static const char *const mended_cases[] = {
    "barrier-inside-if",
    "histogram-merge",
    "last-group-done",
    "life-neighbour-counts",
    "local-plus-equals",
    "matmul-one-barrier",
    "return-before-barrier",
    "rotate-hash",
    "row-col-div-mod",
    "transpose-no-barrier",
    "vector-count",
    "wrong-fence-flag",
    NULL,
};

/* Whatever is offered for a case gives its twin's outputs. */
static void test_case(gconstpointer name)
{
    g_autoptr(GscExperiment) bad = open_case(name, "bad.sim");
    g_autoptr(GPtrArray) fixes = find_fixes(bad, AMPLE_SECONDS, NULL);
    g_assert_cmpint(fixes->len > 0, ==, g_strv_contains(mended_cases, name));
    if (fixes->len == 0)
        return;
    g_autoptr(GscExperiment) good = open_case(name, "good.sim");
    g_autoptr(GscSeries) twin = check(good);
    for (guint i = 0; i < fixes->len; i++) {
        g_free(bad->source);
        bad->source = g_strdup(((GscFix *)fixes->pdata[i])->source);
        g_autoptr(GscSeries) mended = check(bad);
        g_assert_cmpuint(mended->first->findings->len, ==, 0);
        g_assert_cmpint(gsc_soundness_compare(good, twin->first, mended->first), ==,
                        GSC_ORDER_NO_EFFECT);
    }
}

static void add_cases(void)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "cases", NULL);
    g_autoptr(GDir) cases = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(cases));) {
        g_autofree char *path = g_build_filename(folder, name, "expect.json", NULL),
                        *expected = NULL;
        /* Those with more arguments have no finding, or need build options. */
        if (!g_file_get_contents(path, &expected, NULL, NULL) || strstr(expected, "\"args\""))
            continue;
        g_autofree char *test = g_strconcat("/fixes/cases/", name, NULL);
        g_test_add_data_func_full(test, g_strdup(name), test_case, g_free);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *path = g_strconcat("/fixes/", examples[i].name, NULL);
        g_test_add_data_func(path, &examples[i], test_example);
    }
    g_test_add_func("/fixes/expected", test_expected);
    g_test_add_func("/fixes/stopped", test_stopped);
    add_cases();
    return run_tests();
}
