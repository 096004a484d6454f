#include "fixture.h"

#include <math.h>

static void test_specs(void)
{
    static const struct {
        const char *spec;
        GscError code;
        const char *words;
    } cases[] = {
        {"total/tree", GSC_ERROR_INPUT, "shared-cell, accumulate, neighbour, sum, lu, rows"},
        {"sum/forest", GSC_ERROR_INPUT, "naive, no-barrier, halving, tree, tuned"},
        {"sum", GSC_ERROR_INPUT, "sum/tree"},
        {"sum/tree size=3", GSC_ERROR_INPUT, "n, local, op"},
        {"sum/tree n", GSC_ERROR_INPUT, "NAME=VALUE"},
        {"sum/tree n=0", GSC_ERROR_INPUT, "from 1 to 268435456"},
        {"sum/tree n=2.5", GSC_ERROR_INPUT, "whole number"},
        {"sum/tree n=", GSC_ERROR_INPUT, "whole number"},
        {"sum/tree n=99999999999999999999", GSC_ERROR_INPUT, "268435456"},
        {"sum/tree local=1", GSC_ERROR_INPUT, "from 2"},
        {"sum/tree op=xor", GSC_ERROR_INPUT, "add, mul, min, max"},
        {"sum/tree op=mul n=35", GSC_ERROR_INPUT, "largest float"},
        {"sum/naive n=268435456", GSC_ERROR_INPUT, "1048576"},
        {"shared-cell/group-reduce op=mul", GSC_ERROR_INPUT, "two-pass"},
        {"lu/one-group n=65", GSC_ERROR_UNSUPPORTED, "4225 items, and this device allows 4096"},
        {"rows/naive columns=4294967296 rows=512", GSC_ERROR_UNSUPPORTED, "item-per-column"},
    };
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Chosen) target = fixture_parse(cases[i].spec, &error);
        if (target)
            g_assert_null(gsc_lesson_build(target->variant, target->settings, device, &error));
        assert_failure(&error, cases[i].code, cases[i].words);
    }
}

static void refuse_input(Chosen *target, const char *input, gsize length, double last,
                         const char *words)
{
    g_autoptr(GscArray) values = gsc_array_new(GSC_TYPE_DOUBLE, length);
    if (length > 0)
        gsc_array_set(values, length - 1, last);
    g_autoptr(GError) error = NULL;
    gint64 size = gsc_settings_get(target->settings, "n");
    g_assert_false(gsc_settings_set_input(target->settings, input, values, &error));
    assert_failure(&error, GSC_ERROR_INPUT, words);
    g_assert_cmpint(gsc_settings_get(target->settings, "n"), ==, size);
}

static void test_inputs(void)
{
    g_autoptr(Chosen) cell = fixture_parse("shared-cell/atomic", NULL);
    refuse_input(cell, "values", 3, 1, "a, b");
    refuse_input(cell, "a", 0, 1, "from 1 to 1048576");
    refuse_input(cell, "a", 1048577, 1, "from 1 to 1048576");
    refuse_input(cell, "a", 3, NAN, "Value 3");
    refuse_input(cell, "a", 3, 1e39, "3.4e38");
    fixture_set_input(cell, "a", "1 2");
    refuse_input(cell, "b", 3, 1, "not 2 and 3");
    g_autoptr(Chosen) lu = fixture_parse("lu/naive", NULL);
    refuse_input(lu, "matrix", 6, 1, "square");
}

static void test_zero_pivots(void)
{
    static const char *const cases[][2] = {
        {"0 1 1 0", "row 1"},
        {"1 2 3 2 4 5 1 1 1", "row 2"},
        {"0.3 0.9 1 0.1 0.3 5 1 1 1", "row 2"}, /* zero but for rounding */
    };
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Chosen) target = fixture_parse("lu/multi-launch", NULL);
        g_autoptr(GError) error = NULL;
        fixture_set_input(target, "matrix", cases[i][0]);
        g_assert_null(gsc_lesson_build(target->variant, target->settings, device, &error));
        assert_failure(&error, GSC_ERROR_INPUT, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/refusals/specs", test_specs);
    g_test_add_func("/refusals/inputs", test_inputs);
    g_test_add_func("/refusals/zero-pivots", test_zero_pivots);
    return g_test_run();
}
