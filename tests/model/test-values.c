#include "model/support.h"

#include <math.h>

static void test_types(void)
{
    for (GscType type = 0; type < GSC_N_TYPES; type++) {
        GscType found = GSC_N_TYPES;
        g_assert_true(gsc_type_from_name(gsc_type_get_name(type), &found));
        g_assert_cmpint(found, ==, type);
    }
    g_assert_false(gsc_type_from_name("float4", &(GscType){0}));
}

static void test_wrapping(void)
{
    const double values[] = {300, -1, 2.9, -2.9, NAN, 0x1p64 + 4096};
    g_autoptr(GscArray) bytes = gsc_array_new_from_doubles(GSC_TYPE_UCHAR, values, 6);
    g_autoptr(GscArray) longs = gsc_array_new_from_doubles(GSC_TYPE_ULONG, values, 6);
    g_autoptr(GscArray) ints = gsc_array_convert(longs, GSC_TYPE_INT);
    assert_values(bytes, "44 255 2 254 0 0");
    assert_values(longs, "300 18446744073709551615 2 18446744073709551614 0 4096");
    assert_values(ints, "300 -1 2 -2 0 4096");
}

static void test_shortest_text(void)
{
    const double values[] = {0.1, 465, -0.0, 1e30, 1.0 / 3, -INFINITY};
    g_autoptr(GscArray) floats = gsc_array_new_from_doubles(GSC_TYPE_FLOAT, values, 6);
    g_autoptr(GscArray) doubles = gsc_array_new_from_doubles(GSC_TYPE_DOUBLE, values, 6);
    assert_values(floats, "0.1 465 -0 1e+30 0.33333334 -inf");
    assert_values(doubles, "0.1 465 -0 1e+30 0.3333333333333333 -inf");
}

static void test_fills(void)
{
    g_autoptr(GscArray) pattern = numbers(GSC_TYPE_INT, "7 8 9");
    const struct {
        GscFill fill;
        const char *start;
    } cases[] = {
        {gsc_fill_unset(), "0 0 0 0 0"},
        {{GSC_FILL_VALUES, pattern}, "7 8 9 7 8"},
        {gsc_fill_ramp(3, -2), "3 1 -1 -3 -5"},
        {gsc_fill_random(0, 99, 0), "88 43 2 97 10"},
    };
    for (guint c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(GscArray) start = gsc_fill_to_array(&cases[c].fill, GSC_TYPE_INT, 5);
        g_autoptr(GscArray) whole = gsc_fill_to_array(&cases[c].fill, GSC_TYPE_INT, 40);
        assert_values(start, cases[c].start);
        for (gsize first = 0; first < 20; first++) {
            int stretch[20];
            gsc_fill_generate(&cases[c].fill, GSC_TYPE_INT, first, 20 - first, stretch);
            g_assert_cmpint(memcmp(stretch, (int *)whole->data + first, (20 - first) * sizeof(int)),
                            ==, 0);
        }
    }
}

/* The published first output of SplitMix64. Saved files depend on this sequence. */
static void test_random(void)
{
    g_assert_cmphex(gsc_random_at(0, 0), ==, 0xe220a8397b1dcdaf);
    GscFill fill = gsc_fill_random(-1, 1, 5);
    g_autoptr(GscArray) values = gsc_fill_to_array(&fill, GSC_TYPE_CHAR, 300);
    guint seen = 0;
    for (gsize i = 0; i < values->length; i++)
        seen |= 1u << (int)(gsc_array_get(values, i) + 2);
    g_assert_cmphex(seen, ==, 0xe);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/values/types", test_types);
    g_test_add_func("/values/wrapping", test_wrapping);
    g_test_add_func("/values/shortest-text", test_shortest_text);
    g_test_add_func("/values/fills", test_fills);
    g_test_add_func("/values/random", test_random);
    return run_tests();
}
