/* The lessons as data: no engine runs here. */
#include "fixture.h"

static GscOutput *get_result(const GscExperiment *experiment)
{
    GscOutput *output = gsc_experiment_get_output(experiment, 0);
    g_assert_cmpstr(output->name, ==, "result");
    return output;
}

static GscExperiment *build_subject(const Chosen *target)
{
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    GscExperiment *experiment = gsc_lesson_build(target->variant, target->settings, device, NULL);
    g_assert_nonnull(experiment);
    return experiment;
}

static void test_answers(void)
{
    static const char *const cases[][2] = {
        {"shared-cell/naive", "13"},
        {"shared-cell/atomic op=mul", "60"},
        {"shared-cell/two-pass op=min", "1"},
        {"shared-cell/group-reduce op=max", "5"},
        {"accumulate/naive dim=2", "128 0 128 0"},
        {"neighbour/naive", "5 5 6 6 5 6 6 7 8 8 8 8 4 2 2"},
        {"neighbour/chain", "5 5 6 6 5 6 6 7 8 8 8 8 2 2 2"},
        {"sum/tree", "465"},
        {"sum/halving n=10 op=mul", "3628800"},
        {"sum/tuned n=1000000", "500000500000"},
        {"scan/across-groups", "3 4 8 9 14 23 25 31"},
        {"scan/naive n=3", "3 4 8"},
        {"histogram/atomic", "3 4 5"},
        {"histogram/atomic n=25", "6 8 11"},
        {"transpose/padded n=3", "1 4 7 2 5 8 3 6 9"},
        {"sub-groups/any-size", "73"},
        {"rounding/tree", "16777220"},
        {"rows/naive columns=3 rows=1", "0 1 2"},
        {"rows/naive columns=2 rows=2", "128 465361231"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscExperiment) experiment = fixture_build(cases[i][0], NULL);
        assert_values(get_result(experiment)->expected, cases[i][1]);
    }
}

static void test_offered_answer(void)
{
    g_autoptr(Chosen) target = fixture_parse("shared-cell/group-reduce", NULL);
    gsc_settings_apply_preset(target->settings,
                              gsc_lesson_find_preset(target->lesson, "offered-answer", NULL));
    g_autoptr(GscExperiment) experiment = build_subject(target);
    assert_values(get_result(experiment)->expected, "90");
    g_assert_cmpuint(gsc_experiment_get_launch(experiment, 0)->local[0], ==, 9);
}

static void test_operations_are_spelled_out(void)
{
    static const char *const cases[][2] = {
        {"shared-cell/naive", "cell[0] += term;"},
        {"shared-cell/naive op=mul", "cell[0] *= term;"},
        {"shared-cell/naive op=min", "cell[0] = fmin(cell[0], term);"},
        {"shared-cell/two-pass op=max", "i < n ? a[i] + b[i] : (-INFINITY);"},
        {"sum/naive op=max", "total[0] = fmax(total[0], scratch[0]);"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscExperiment) experiment = fixture_build(cases[i][0], NULL);
        g_assert_nonnull(strstr(experiment->source, cases[i][1]));
    }
}

static void test_lu(void)
{
    g_autoptr(Chosen) target = fixture_parse("lu/naive", NULL);
    fixture_set_input(target, "matrix", "2 1 1 4 3 3 8 7 9");
    g_autoptr(GscExperiment) experiment = build_subject(target);
    assert_values(get_result(experiment)->expected, "2 1 1 2 1 1 4 3 2");
    g_assert_cmpfloat(get_result(experiment)->absolute, <, 1e-3);

    const float factors[] = {2, 1, 1, 2, 1, 1, 4, 3, 2 + 15.3f};
    g_autoptr(GscArray) result = gsc_array_new_copy(GSC_TYPE_FLOAT, factors, 9);
    g_autofree char *remark = target->lesson->remark(experiment, result);
    g_assert_cmpstr(remark, ==, "‖LU − A‖/‖A‖ = 1");
}

static double get_sum_bound(const char *text)
{
    g_autoptr(Chosen) target = fixture_parse("sum/naive local=2", NULL);
    fixture_set_input(target, "values", text);
    g_autoptr(GscExperiment) experiment = build_subject(target);
    return get_result(experiment)->absolute;
}

static void test_bounds(void)
{
    g_assert_cmpfloat(get_sum_bound("16777215 -1"), ==, 0);
    g_assert_cmpfloat(get_sum_bound("0.25 -0.5 0 3.75"), ==, 0);
    g_assert_cmpfloat(get_sum_bound("16777216 1"), >=, 1);
    g_assert_cmpfloat(get_sum_bound("0.1 0.2 0.3"), >, 0);
    g_assert_cmpfloat(get_sum_bound("0.1 0.2 0.3"), <, 1e-7);
}

static void test_rounding_is_disclosed(void)
{
    g_autoptr(GscExperiment) exact = fixture_build("sum/naive n=5792", NULL);
    g_autoptr(GscExperiment) rounded = fixture_build("sum/naive n=5793", NULL);
    const GscLesson *lesson = gsc_lesson_find("sum", NULL);
    g_assert_null(lesson->remark(exact, get_result(exact)->expected));
    g_autofree char *remark = lesson->remark(rounded, get_result(rounded)->expected);
    g_assert_nonnull(remark);
}

static void test_full_size_rows(void)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("rows/item-per-column columns=4294967296 rows=512", NULL);
    gsize bytes = 0;
    for (guint i = 0; i < experiment->buffers->len; i++)
        bytes += gsc_buffer_get_size(gsc_experiment_get_buffer(experiment, i));
    g_assert_cmpuint(bytes, <, 1 << 20);
    g_assert_cmpuint(get_result(experiment)->length, >=, 4000);
    assert_values(gsc_experiment_get_output(experiment, 1)->expected, "9223372034707292160");
}

static void check_variant(const GscVariant *variant, const GscSettings *settings)
{
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    for (GscDeviceKind kind = GSC_DEVICE_CPU; kind <= GSC_DEVICE_GPU; kind++) {
        device->kind = kind;
        g_autoptr(GscExperiment) experiment = gsc_lesson_build(variant, settings, device, NULL);
        g_assert_true(experiment->bundled);
        g_assert_null(strstr(experiment->source, "PROBE"));
        g_assert_null(strstr(experiment->source, "WIDEN"));
        g_assert_nonnull(get_result(experiment)->expected);
        const char *key = strstr(experiment->source, variant->key_line);
        g_assert_nonnull(key);
        g_assert_true(key == g_strrstr(experiment->source, variant->key_line));
        g_auto(GStrv) lines = g_strsplit(experiment->source, "\n", -1);
        for (guint i = 0; lines[i]; i++)
            g_assert_cmpuint(strlen(lines[i]), <=, 66);
    }
    g_assert_cmpint(g_utf8_strlen(variant->explanation, -1), <=, 220);
}

static void test_tables(void)
{
    for (const GscLesson *const *each = gsc_lesson_list(); *each; each++) {
        const GscLesson *lesson = *each;
        g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
        g_assert_cmpstr(lesson->variants[0].name, ==, "naive");
        g_assert_true(gsc_lesson_find_variant(lesson, lesson->remedy, NULL)->sound);
        for (const GscVariant *variant = lesson->variants; variant->name; variant++)
            check_variant(variant, settings);
        for (const GscPreset *preset = lesson->presets; preset->name; preset++) {
            g_autoptr(GscSettings) changed = gsc_settings_copy(settings);
            gsc_settings_apply_preset(changed, preset);
            g_assert_nonnull(gsc_lesson_find_variant(lesson, preset->left, NULL));
            check_variant(gsc_lesson_find_variant(lesson, preset->right, NULL), changed);
        }
    }
}

static void test_size_follows_input(void)
{
    g_autoptr(Chosen) target = fixture_parse("lu/naive", NULL);
    fixture_set_input(target, "matrix", "4 1 1 4");
    g_assert_cmpint(gsc_settings_get(target->settings, "n"), ==, 2);
    g_autoptr(GscSettings) copy = gsc_settings_copy(target->settings);
    gsc_settings_set(target->settings, "n", 3);
    g_assert_null(gsc_settings_get_input(target->settings, "matrix"));
    assert_values(gsc_settings_get_input(copy, "matrix"), "4 1 1 4");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/references/answers", test_answers);
    g_test_add_func("/references/offered-answer", test_offered_answer);
    g_test_add_func("/references/operations", test_operations_are_spelled_out);
    g_test_add_func("/references/lu", test_lu);
    g_test_add_func("/references/bounds", test_bounds);
    g_test_add_func("/references/rounding-is-disclosed", test_rounding_is_disclosed);
    g_test_add_func("/references/full-size-rows", test_full_size_rows);
    g_test_add_func("/references/tables", test_tables);
    g_test_add_func("/references/size-follows-input", test_size_follows_input);
    return g_test_run();
}
