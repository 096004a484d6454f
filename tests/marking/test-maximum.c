/* max-in-passes against answers that are right in other ways, and wrong in small ones. */
#include "marking.h"

#define HEADER                                                                                     \
    "kernel void reduce(global const float *in, global float *out, local float *s, uint n)"
#define FIRST_BARRIER "barrier(CLK_LOCAL_MEM_FENCE);\n\n"
#define LOOP_BARRIER "        barrier(CLK_LOCAL_MEM_FENCE);\n    }"

typedef struct {
    const char *name;
    const char *old, *replacement; /* in the model; with no `old`, the whole answer */
    const char *verdict;
    gsize n, group;     /* the smallest failing case, if there is one */
    const char *reason; /* part of it, or NULL */
} Answer;

static const Answer answers[] = {
    {"lowest-float", "-INFINITY", "-FLT_MAX", "pass"},
    {"own-first-value", "-INFINITY", "in[i - id]", "pass"},
    {"other-names", "scratch", "tmp", "pass"},
    {"windows-line-ends", "\n", "\r\n", "pass"},
    {"byte-order-mark", "kernel void", "\uFEFF/* Zoë */ __kernel void", "pass"},
    {"qualifiers", "global float *out", "__global float *const restrict out", "pass"},
    {"signed-count", "uint n", "const int n", "pass"},
    {"same-value-from-all", "if (id == 0)", "", "pass"},
    {"interleaved", NULL,
     HEADER "{ uint id = get_local_id(0); s[id] = in[min((uint)get_global_id(0), n - 1)];"
            "  for (uint d = 1; d < get_local_size(0); d *= 2) { barrier(CLK_LOCAL_MEM_FENCE);"
            "    if (id % (2 * d) == 0 && s[id + d] > s[id]) s[id] = s[id + d]; }"
            "  if (id == 0) out[get_group_id(0)] = s[0]; }",
     "pass"},
    {"compare-and-swap", NULL,
     HEADER "{ local int best; uint i = get_global_id(0);"
            "  if (get_local_id(0) == 0) best = as_int(-INFINITY);"
            "  barrier(CLK_LOCAL_MEM_FENCE);"
            "  for (int old = as_int(-INFINITY), seen; i < n && in[i] > as_float(old); old = seen)"
            "    if ((seen = atomic_cmpxchg(&best, old, as_int(in[i]))) == old) break;"
            "  barrier(CLK_LOCAL_MEM_FENCE);"
            "  if (get_local_id(0) == 0) out[get_group_id(0)] = as_float(best); }",
     "pass"},
    {"serial", NULL,
     HEADER
     "{ if (get_local_id(0)) return; size_t i = get_global_id(0); float m = in[i];"
     "  for (size_t k = i; k < min((size_t)n, i + get_local_size(0)); k++) m = max(m, in[k]);"
     "  out[get_group_id(0)] = m; } kernel void spare(void) {}",
     "pass"},

    {"identity-zero", "-INFINITY", "0", "wrong-answer", 1, 2, "leaves 0, but -0.75 is expected"},
    {"identity-flt-min", "-INFINITY", "FLT_MIN", "wrong-answer", 1, 2},
    {"identity-big", "-INFINITY", "-1e38f", "wrong-answer", 1, 2},
    {"identity-first-of-all", "-INFINITY", "in[0]", "wrong-answer", 3, 2, "In pass 1, group 1"},
    {"through-int", "? in[i]", "? (int)in[i]", "wrong-answer", 1, 2},
    {"minimum", "fmax", "fmin", "wrong-answer", 1, 2},
    {"last-step-left-out", "step > 0", "step > 1", "wrong-answer", 2, 2},
    {"right-total-wrong-parts", NULL,
     HEADER "{ float m = in[0]; for (uint k = 0; k < n; k++) m = max(m, in[k]);"
            "  if (get_local_id(0) == 0) out[get_group_id(0)] = m; }",
     "wrong-answer", 3, 2, "In pass 1"},
    {"at-most-256", "get_local_size(0) / 2", "min(get_local_size(0) / 2, 128ul)", "wrong-answer",
     511, 512},

    {"past-n", "i < n ? in[i] : -INFINITY", "in[i]", "out-of-bounds", 1, 2},
    {"one-past-n", "i < n", "i <= n", "out-of-bounds", 1, 2},
    {"unset-tail", "scratch[id] = i < n ? in[i] : -INFINITY", "if (i < n) scratch[id] = in[i]",
     "uninitialized-read", 1, 2},
    {"no-first-barrier", FIRST_BARRIER, "", "race-within-group", 1, 2},
    {"no-loop-barrier", LOOP_BARRIER, "}", "race-within-group", 1, 4, "only by luck"},
    {"wrong-fence", "CLK_LOCAL", "CLK_GLOBAL", "race-within-group", 1, 2, "only by luck"},
    {"divergent-barrier", LOOP_BARRIER, "if (id < step) barrier(CLK_LOCAL_MEM_FENCE); }",
     "barrier-divergence", 1, 2},
    {"fixed-group-size", "get_local_size(0) / 2", "32", "out-of-bounds", 1, 2},
    {"every-item-writes", "if (id == 0)\n        out[get_group_id(0)] = scratch[0]",
     "out[get_group_id(0)] = scratch[id]", "race-within-group", 1, 2},
    {"one-cell-for-all", "out[get_group_id(0)]", "out[0]", "race-between-groups", 3, 2},
    {"writes-its-input", "if (id == 0)", "if (id == 0) *(global float *)in = 0;\nif (id == 0)",
     "invalid-access", 1, 2},
    {"endless-loop", "step > 0", "step >= 0", "no-progress", 1, 2},

    {"typo", "fmax", "fmaks", "compile-error", 0, 0, "kernel.cl:10:"},
    {"pasted-space", "uint n", "uint\u00A0n", "compile-error", 0, 0, "kernel.cl:2:"},
    {"borrowed-model", NULL, "#include \"model.cl\"", "compile-error"},
    {"empty", NULL, "", "wrong-signature", 0, 0, "global const float *in, global float *out"},
    {"other-kernel-name", "reduce", "maximum", "wrong-signature"},
    {"other-type", "const float *in", "const int *in", "wrong-signature"},
    {"wide-count", "uint n", "ulong n", "wrong-signature"},
    {"other-order", "local float *scratch, uint n", "uint n, local float *scratch",
     "wrong-signature"},
    {"required-group-size", "kernel void",
     "kernel __attribute__((reqd_work_group_size(64, 1, 1))) void", "wrong-signature", 1, 2},
};

static GscExercise *exercise;
static GscMarker *marker;

static void test_answer(gconstpointer data)
{
    const Answer *answer = data;
    g_autofree char *source = answer->old ? edit(exercise->model, answer->old, answer->replacement)
                                          : g_strdup(answer->replacement);
    g_autoptr(GscGrade) mark = gsc_marker_mark(marker, source, NULL);
    g_test_message("%s", mark->reason);
    g_assert_cmpstr(name_verdict(mark), ==, answer->verdict);
    g_assert_cmpuint(mark->failure ? mark->failure->at.n : 0, ==, answer->n);
    g_assert_cmpuint(mark->failure ? mark->failure->at.group : 0, ==, answer->group);
    if (answer->reason)
        assert_contains(mark->reason, answer->reason);
    if (mark->kind == GSC_GRADE_FINDING || mark->kind == GSC_GRADE_COMPILE)
        g_assert_cmpuint(mark->lines->len, >, 0);
}

static void test_values(void)
{
    const GscResults *results = gsc_marker_get_results(marker);
    const GArray *cases = results->cases;
    for (guint c = 0; c < cases->len; c++) {
        const GscCase *each = &g_array_index(cases, GscCase, c);
        const GscArray *in =
            gsc_experiment_get_buffer(results->experiments->pdata[c], 0)->fill.values;
        g_autoptr(GHashTable) seen = g_hash_table_new(g_int_hash, g_int_equal);
        for (gsize i = 0; i < in->length; i++) {
            g_assert_true(g_hash_table_add(seen, (float *)in->data + i) ==
                          (i == 0 || each->pattern != GSC_PATTERN_EQUAL));
            if (each->pattern == GSC_PATTERN_NEGATIVE)
                g_assert_cmpfloat(gsc_array_get(in, i), <, 0);
        }
    }
}

static void test_cancelled(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_assert_null(gsc_marker_mark(marker, exercise->model, cancellable));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    exercise = open_exercise("max-in-passes");
    marker = new_marker(exercise);
    for (guint i = 0; i < G_N_ELEMENTS(answers); i++) {
        g_autofree char *path = g_strconcat("/maximum/answer/", answers[i].name, NULL);
        g_test_add_data_func(path, &answers[i], test_answer);
    }
    g_test_add_func("/maximum/values", test_values);
    g_test_add_func("/maximum/cancelled", test_cancelled);
    int status = run_tests();
    gsc_marker_unref(marker);
    gsc_exercise_unref(exercise);
    return status;
}
