/* Every bundled model passes, every starter fails for the reason that it teaches, and what the
 * models make the marker expect is what serial C gives. */
#include "marking.h"

#include "formats/gsc-moves-text.h"

#include <math.h>

/* Value `i` of the result, from the case's first two buffers. */
typedef double (*Reference)(const GscArray *in, const GscArray *second, gsize group, gsize i);

static double add(const GscArray *in, gsize from, gsize to)
{
    double sum = 0;
    for (gsize k = from; k < MIN(to, in->length); k++)
        sum += gsc_array_get(in, k);
    return sum;
}

static double reversed(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    return gsc_array_get(in, i - i % group + (group - 1 - i % group));
}

static double rotated(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    return gsc_array_get(in, i - i % group + (i + 1) % group);
}

static double group_sum(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    return add(in, i * group, (i + 1) * group);
}

static double squares(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    return pow(gsc_array_get(in, i), 2) + pow(gsc_array_get(in, in->length - 1 - i), 2);
}

static double maximum(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    double most = -INFINITY;
    for (gsize k = 0; k < in->length; k++)
        most = MAX(most, gsc_array_get(in, k));
    return most;
}

static double dot(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    double sum = 0;
    for (gsize k = 0; k < in->length; k++)
        sum += gsc_array_get(in, k) * gsc_array_get(second, k);
    return sum;
}

static double occurrences(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    double count = 0;
    for (gsize k = 0; k < in->length; k++)
        count += gsc_array_get(in, k) == (double)i;
    return count;
}

static double running_sum(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    return add(in, 0, i + 1);
}

static double smaller(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    double count = 0;
    for (gsize k = 0; k < in->length; k++)
        count += gsc_array_get(in, k) < gsc_array_get(in, i);
    return count;
}

static double relax(const GscArray *in, gsize i, guint steps)
{
    if (i >= in->length || steps == 0)
        return i < in->length ? gsc_array_get(in, i) : 0;
    return relax(in, i - 1, steps - 1) + relax(in, i + 1, steps - 1) - relax(in, i, steps - 1);
}

static double relaxed(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    return relax(in, i, 5);
}

static double total(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    return add(in, 0, in->length);
}

/* Of a table that is two thirds as high as it is wide. */
static gsize find_width(const GscArray *in)
{
    gsize width = 1;
    while (width * gsc_divide_up(2 * width, 3) < in->length)
        width++;
    return width;
}

static double transposed(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    gsize width = find_width(in), height = gsc_divide_up(2 * width, 3);
    return gsc_array_get(in, i % height * width + i / height);
}

static double blurred(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    gsize width = find_width(in), x = i % width;
    double sum = 0;
    for (gsize row = MAX(i / width, 1) - 1; row <= i / width + 1; row++)
        sum += add(in, row * width + MAX(x, 1) - 1, row * width + MIN(x + 2, width));
    return sum;
}

static double product(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    gsize n = (gsize)lround(sqrt((double)in->length));
    double sum = 0;
    for (gsize k = 0; k < n; k++)
        sum += gsc_array_get(in, i / n * n + k) * gsc_array_get(second, k * n + i % n);
    return sum;
}

static double compacted(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    for (gsize k = 0; k < in->length; k++) {
        if (gsc_array_get(in, k) > 0 && i-- == 0)
            return gsc_array_get(in, k);
    }
    return 0;
}

/* Its values are all equal, or else the whole numbers around 0 without it. */
static double sorted(const GscArray *in, const GscArray *second, gsize group, gsize i)
{
    gsize half = in->length / 2;
    return gsc_array_get(in, 0) == gsc_array_get(in, 1) ? gsc_array_get(in, 0)
                                                        : (double)i - (double)half + (i >= half);
}

typedef struct {
    const char *name;
    const char *starter_verdict;
    Reference reference;
    const char *starter_reason; /* for "break": what happens in order */
} Expectation;

static const Expectation expectations[] = {
    {"lost-update", "wrong-answer", NULL, "total = 15."},
    {"early-read", "wrong-answer", NULL, "total = 23."},
    {"no-wall", "wrong-answer", NULL, "total = 7."},
    {"wait-for-ever", "wrong-answer", NULL, "done = 1 1 1 1."},
    {"stale-maximum", "wrong-answer", NULL, "best = 9."},
    {"missing-barrier", "race-within-group", reversed},
    {"divergent-barrier", "barrier-divergence", group_sum},
    {"wrong-fence", "race-within-group", rotated},
    {"ragged-tail", "barrier-divergence", group_sum},
    {"last-warp", "race-within-group", group_sum},
    {"home-made-barrier", "no-progress", squares},
    {"second-barrier", "race-within-group", smaller},
    {"in-place-stencil", "race-between-groups", relaxed},
    {"strided-sum", "race-within-group", total},
    {"bank-conflicts", "race-within-group", group_sum},
    {"max-in-passes", "wrong-answer", maximum},
    {"dot-product", "wrong-answer", dot},
    {"histogram", "wrong-answer", occurrences},
    {"prefix-sum", "wrong-answer", running_sum},
    {"transpose", "wrong-answer", transposed},
    {"matrix-product", "wrong-answer", product},
    {"blur", "wrong-answer", blurred},
    {"compaction", "wrong-answer", compacted},
    {"bitonic-sort", "wrong-answer", sorted},
};

static void assert_expected(const GscMarker *marker, Reference reference)
{
    const GscResults *results = gsc_marker_get_results(marker);
    const GArray *cases = results->cases;
    g_assert_cmpuint(cases->len, >, 20);
    for (guint c = 0; c < cases->len; c++) {
        const GscCase *each = &g_array_index(cases, GscCase, c);
        const GscExperiment *experiment = g_ptr_array_index(results->experiments, c);
        const GscArray *in = gsc_experiment_get_buffer(experiment, 0)->fill.values;
        const GscArray *second =
            gsc_experiment_get_buffer(experiment, experiment->buffers->len > 1)->fill.values;
        const GscArray *expected = gsc_experiment_get_output(experiment, 0)->expected;
        for (gsize i = 0; i < expected->length; i += 1 + expected->length / 100)
            g_assert_cmpfloat(gsc_array_get(expected, i), ==,
                              reference(in, second, each->group, i));
    }
}

static void test_exercise(gconstpointer data)
{
    const Expectation *expectation = data;
    g_autoptr(GscExercise) exercise = open_exercise(expectation->name);
    g_autoptr(GscMarker) marker = new_marker(exercise);
    g_autoptr(GscGrade) model = gsc_marker_mark(marker, exercise->model, NULL);
    g_autoptr(GscGrade) starter = gsc_marker_mark(marker, exercise->starter, NULL);
    g_assert_cmpuint(g_strv_length(exercise->hints), >=, 2);
    g_assert_cmpstr(name_verdict(model), ==, "pass");
    g_assert_cmpfloat(gsc_grade_get_score(model), ==, 100);
    g_assert_cmpuint(model->notes->len, ==, 0);
    g_assert_cmpstr(name_verdict(starter), ==, expectation->starter_verdict);
    if (expectation->reference)
        assert_expected(marker, expectation->reference);
    else
        assert_contains(starter->reason, expectation->starter_reason);
}

/* Right and sound, but not what the exercise is about. `old` is text of the starter. */
typedef struct {
    const char *name, *old, *replacement;
    const char *missed; /* criteria */
} Shortcut;

static const Shortcut shortcuts[] = {
    {"prefix-sum", "   uint n)\n{",
     "uint n) { if (get_global_id(0) == 0)"
     " for (int i = 0, sum = 0; i < n; i++) out[i] = sum += in[i];",
     "steps "},
    {"dot-product", "{", "{ uint i = get_global_id(0); if (i < n) atomic_add(total, a[i] * b[i]);",
     "atomics "},
    {"histogram", "{", "{ uint i = get_global_id(0); if (i < n) atomic_inc(&bins[in[i]]);",
     "global-atomics "},
    {"transpose", "{",
     "{ uint x = get_global_id(0), y = get_global_id(1);"
     " if (x < width && y < height) out[x * height + y] = in[y * width + x];",
     "sectors "},
    {"matrix-product", "{",
     "{ uint x = get_global_id(0), y = get_global_id(1); int sum = 0;"
     " if (x >= n || y >= n) return; for (uint k = 0; k < n; k++)"
     " sum += a[y * n + k] * b[k * n + x]; c[y * n + x] = sum;",
     "sectors "},
    {"strided-sum", "total[0] += mine", "atomic_add(total, mine)", "sectors "},
    {"bank-conflicts", ": 0;", ": 0; barrier(CLK_LOCAL_MEM_FENCE);", "bank-rounds "},
};

static void test_shortcut(gconstpointer data)
{
    const Shortcut *shortcut = data;
    g_autoptr(GscExercise) exercise = open_exercise(shortcut->name);
    g_autoptr(GscMarker) marker = new_marker(exercise);
    g_autofree char *answer = edit(exercise->starter, shortcut->old, shortcut->replacement);
    g_autoptr(GscGrade) grade = gsc_marker_mark(marker, answer, NULL);
    g_autoptr(GString) missed = g_string_new(NULL);
    for (guint i = 0; i < grade->criteria->len; i++) {
        const GscCriterion *criterion = &g_array_index(grade->criteria, GscCriterion, i);
        if (!gsc_criterion_is_met(criterion))
            g_string_append_printf(missed, "%s ", gsc_metric_names[criterion->metric]);
    }
    g_assert_cmpstr(name_verdict(grade), ==, "pass");
    g_assert_cmpstr(missed->str, ==, shortcut->missed);
    g_assert_cmpfloat(gsc_grade_get_score(grade), <=, 75);
}

static void test_all_are_tested(void)
{
    g_autoptr(GPtrArray) list = gsc_exercise_list();
    g_assert_cmpuint(list->len, ==, G_N_ELEMENTS(expectations));
    for (guint i = 0; i < list->len; i++)
        g_assert_cmpstr(((GscExercise *)list->pdata[i])->name, ==, expectations[i].name);
}

static void test_moves(void)
{
    static const char text[] = "schedule random\nunits 3\nseed 9\n"
                               "step 1 2\nrun 3 4\nstep 5\nrun 6\nstep\nadmit 7\n";
    g_autoptr(GError) error = NULL;
    g_auto(GscMoveList) list = {0}, typed = {0};
    g_assert_true(gsc_moves_text_read(&list, text, &error));
    for (guint i = 0; i <= GSC_MOVE_ADMIT; i++)
        g_assert_cmpuint(g_array_index(list.moves, GscMove, i).kind, ==, i);
    g_autofree char *again = gsc_moves_text_write(&list);
    g_assert_cmpstr(again, ==, text);

    g_assert_true(gsc_moves_text_read(&typed, "\uFEFF Step\t1  2 # go\r\n\r\n", &error));
    g_assert_cmpmem(typed.moves->data, typed.moves->len * sizeof(GscMove), list.moves->data,
                    sizeof(GscMove));
    const char *const bad[] = {"\nrun", "\nstep 1 2 3", "\nstep 1 2 3 4", "\nstep -1", "\nunits 0"};
    for (guint i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_assert_false(gsc_moves_text_read(&typed, bad[i], &error));
        assert_failure(&error, GSC_ERROR_INPUT, "Line 2");
    }
}

static void test_moves_out_of_range(void)
{
    g_autoptr(GscExercise) exercise = open_exercise("lost-update");
    g_autoptr(GscMarker) marker = new_marker(exercise);
    g_autoptr(GscGrade) mark = gsc_marker_mark(marker, "step 99 0\nrun 0 4000000000", NULL);
    assert_contains(mark->reason, "total = 15. The goal is 5.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(expectations); i++) {
        g_autofree char *path = g_strconcat("/bundled/", expectations[i].name, NULL);
        g_test_add_data_func(path, &expectations[i], test_exercise);
    }
    for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        g_autofree char *path = g_strconcat("/shortcuts/", shortcuts[i].name, NULL);
        g_test_add_data_func(path, &shortcuts[i], test_shortcut);
    }
    g_test_add_func("/bundled/all-are-tested", test_all_are_tested);
    g_test_add_func("/moves/text", test_moves);
    g_test_add_func("/moves/out-of-range", test_moves_out_of_range);
    return run_tests();
}
