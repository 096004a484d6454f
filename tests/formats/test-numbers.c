#include "formats/damage.h"
#include "model/gsc-limits.h"

#include <unistd.h>

static void test_as_saved(void)
{
    const char *const files[] = {
        "1.5\n-2\n3000\n0.25",
        "\uFEFFvalue\r\n1.5\r\n-2\r\n\r\n3000\r\n0.25\r\n\r\n",
        "1.5\r-2\r3e3\r.25\r",
        "1.5,-2\n3000,0.25\n",
        "Run 3\n1.5\n-2\n3000\n0.25",
        "Dust\n\nPM2.5\n1.5\n-2\n3000\n0.25",
        "sep=,\nDust\n\"\"\nvalue\n1.5\n-2\n3000\n0.25",
        "mass (10 g)\n1.5\n-2\n3000\n0.25",
        "## Dust\nMarch 2024\n1.5\n-2\n3000\n0.25",
        "Dust\nSensor 1\n\n1.5\n-2\n3000\n0.25",
        "Dust\nSensor 1,Sensor 2\n1.5,-2\n3000,0.25",
        "Run 3\n\na,b\n1.5, -2,\n,,\n+3000, 0.25,\n",
        "2024 readings\n\n\"1.5\",\"-2\"\n\"3000\",\"0.25\"\n",
        "sep=;\nWert;H\xf6he\n1,5;-2\n;\n3000;0,25\n",
        "a\tb\n1,5\t\u22122\n3000\t0,25\n",
        ";a;b\n;1.5;-2\n;3000;0.25\n",
        "\"1,5\"\n-2\n3000\n\"0,25\"\n",
        "# from NumPy\n  1.500000e+00  -2.0\u00a0 3000\n0.25 # last\n",
        "[1.5f, -2,\t3000, 0.25]",
    };
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = write_scratch("values.csv", files[i], -1);
        g_autoptr(GError) error = NULL;
        g_autoptr(GscArray) values = gsc_numbers_load(path, GSC_TYPE_DOUBLE, NULL, NULL, &error);
        g_assert_no_error(error);
        assert_values(values, "1.5 -2 3000 0.25");
    }
}

static void test_header_settles_commas(void)
{
    gsize columns = 0;
    g_autoptr(GscArray) values =
        gsc_numbers_parse_table("a,b\n1,5\n2,25\n", GSC_TYPE_INT, &columns, NULL);
    assert_values(values, "1 5 2 25");
    g_assert_cmpuint(columns, ==, 2);
}

static void test_note(void)
{
    const char *const cases[][2] = {
        {"7\n\n", "v.csv: Read 1 value."},
        {"100 200 300 400\n", "v.csv: Read 4 values."},
        {"value\n1\n2\n", "v.csv: Read 2 values; skipped line 1."},
        {"Dust\n\na;b\n1;2\n;\n3;4\n# end\n",
         "v.csv: Read 4 values, row by row from 2 columns; skipped lines 1–3, 5, 7."},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = write_scratch("v.csv", cases[i][0], -1), *note = NULL;
        g_autoptr(GscArray) values = gsc_numbers_load(path, GSC_TYPE_INT, NULL, &note, NULL);
        g_assert_nonnull(values);
        g_assert_cmpstr(note, ==, cases[i][1]);
    }
}

static void test_refused(void)
{
    const char *const cases[][2] = {
        {"", "no numbers"},
        {"one\ntwo\n", "Line 2: “two” is not a number"},
        {"1,5\n2,5\n", "Line 1: A comma"},
        {"value\n1\n2,5\n", "Line 3: A comma"},
        {"1,234.5\n2,000.25\n", "Line 1: A comma"},
        {"1,234\t5\n", "Line 1: A point or comma"},
        {"1;2\n4.000;5\n", "Line 2: A point or comma"},
        {"value\nn/a\n2\n", "Line 2: “n/a”"},
        {"\"1,234\"\n7\n", "Line 1: A point or comma"},
        {"1.5;2\n1,5;2\n", "Line 1: A point or comma"},
        {"1.234,5;2\n", "thousands separators"},
        {"1\u202f234\n", "is not a number"},
        {"1;2;3\n4;;6\n", "Line 2: A value is missing"},
        {"1;2;3\n4;5\n7;8;9\n", "Line 2: The rows differ"},
        {"1;2;3\n4;5;\n", "Line 2: A value is missing"},
        {"x;2;3\n4;5;6\n", "Line 1: “x;2;3” could be a heading"},
        {"value\n1 500\n2 250\n12 000\n", "Line 2: A space here"},
        {"950\n1 500.25\n", "Line 2: A space here"},
        {"\"x\"\n\"1\" 1.5\n\"2\" 2.5\n", "Line 2: This row has 2 cells"},
        {"a,b\n1,2.5,3\n4,5.5,6\n", "Line 2: This row has 3 cells"},
        {"value\n1.5\n\"\"\n3\n", "Line 3: A value is missing"},
        {"value\n\"\"\n3\n", "Line 2: A value is missing"},
        {"1\n########\n3\n", "Line 2: A spreadsheet writes ###"},
        {"########\n3\n", "Line 1: A spreadsheet writes ###"},
        {"1\t####\t3\n", "Line 1: A spreadsheet writes ###"},
        {"value\nmissing\n2\n3\n", "Line 2: “missing” could be"},
        {"1\n#N/A\n3\n", "Line 2: “#N/A” is not a number"},
        {"#N/A\n3\n", "Line 1: “#N/A” is not a number"},
        {"1\nNaN\n", "Line 2: “NaN” is not a number"},
        {"1\n2\nTotal 3\n", "Line 3: “Total”"},
        {",value\n0,1.5\n1,2.5\n", "row numbers"},
        {"value\nabout 1.5\n2\n", "Line 2: “about 1.5” could be a heading"},
        {"value\nabout 15 kg\n2\n", "Line 2: “about 15 kg” could be"},
        {"value\nO.5\n2\n", "Line 2: “O.5” could be"},
        {"a b\nabout 1.5 2\n3 4\n", "Line 2: “about 1.5 2” could be"},
        {"about 1.5\n2\n", "Line 1: “about 1.5” could be"},
        {"~15\n2\n", "Line 1: “~15” could be"},
        {"1e999\n", "cannot hold"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GscArray) values =
            gsc_numbers_parse_table(cases[i][0], GSC_TYPE_DOUBLE, NULL, &error);
        g_assert_null(values);
        assert_failure(&error, GSC_ERROR_INPUT, cases[i][1]);
    }
}

static void test_types(void)
{
    g_autoptr(GscArray) longs =
        numbers(GSC_TYPE_LONG, "-9223372036854775808, 9007199254740993.0, 0x1f, 1e3, 010");
    assert_values(longs, "-9223372036854775808 9007199254740993 31 1000 10");
    const struct {
        GscType type;
        const char *text;
    } cases[] = {{GSC_TYPE_CHAR, "128"},   {GSC_TYPE_UINT, "-1"},
                 {GSC_TYPE_INT, "2.5"},    {GSC_TYPE_INT, "nan"},
                 {GSC_TYPE_FLOAT, "1e39"}, {GSC_TYPE_ULONG, "18446744073709551616"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(gsc_numbers_parse(cases[i].text, cases[i].type, &error));
        assert_failure(&error, GSC_ERROR_INPUT, "cannot hold");
    }
}

static void test_bad_files(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = write_scratch("wide.csv",
                                          "\xff\xfe"
                                          "1\0",
                                          4);
    g_assert_null(gsc_numbers_load(path, GSC_TYPE_INT, NULL, NULL, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "wide.csv: The file is not UTF-8");
    g_assert_no_errno(truncate(path, GSC_MAX_NUMBER_FILE_BYTES + 1));
    g_assert_null(gsc_numbers_load(path, GSC_TYPE_INT, NULL, NULL, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "limit of 64 MiB");
    g_assert_null(gsc_numbers_load(get_scratch(), GSC_TYPE_INT, NULL, NULL, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "directory");
}

static void test_round_trip(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (GscType type = 0; type < GSC_N_TYPES; type++) {
        g_autoptr(GscArray) values = random_values(rand, type, 2000);
        g_autofree char *text = gsc_numbers_format(values, 0, values->length);
        g_autoptr(GscArray) back = numbers(type, text);
        assert_same_values(values, back);
    }
}

static gboolean read_table(const char *text, GError **error)
{
    g_autoptr(GscArray) values = gsc_numbers_parse_table(text, GSC_TYPE_FLOAT, NULL, error);
    return values != NULL;
}

static void test_damage(void)
{
    check_damage("Title\n\"a\";b\n1,5;\"2\"\n-3;4e1\n", 12, read_table);
    check_damage("a,b\n1,5\n2,7\n", 4, read_table);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/numbers/as-saved", test_as_saved);
    g_test_add_func("/numbers/header-settles-commas", test_header_settles_commas);
    g_test_add_func("/numbers/note", test_note);
    g_test_add_func("/numbers/refused", test_refused);
    g_test_add_func("/numbers/types", test_types);
    g_test_add_func("/numbers/bad-files", test_bad_files);
    g_test_add_func("/numbers/round-trip", test_round_trip);
    g_test_add_func("/numbers/damage", test_damage);
    return run_tests();
}
