#include "cli/program.h"

static JsonObject *load_expected(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "expect.json", NULL);
    return load_object(path);
}

static void assert_why(const Answer *answer, JsonObject *wanted)
{
    JsonObject *why = json_object_get_object_member(answer->json, "why");
    JsonArray *elements = get_list(wanted, "elements");
    g_assert_cmpstr(json_object_get_string_member(why, "cause"), ==,
                    json_object_get_string_member(wanted, "cause"));
    g_assert_true(lists_meet(get_list(why, "lines"), get_list(wanted, "lines")));
    for (guint i = 0; elements && i < json_array_get_length(elements); i++)
        g_assert_true(list_has(get_list(why, "elements"), json_array_get_int_element(elements, i)));
}

static void test_bad(gconstpointer folder)
{
    g_autoptr(JsonObject) expected = load_expected(folder);
    JsonObject *bad = json_object_get_object_member(expected, "bad");
    g_auto(Answer) answer = ask(folder, WORDS("check", "bad.sim"), get_list(expected, "args"));
    assert_status(&answer, 1);
    if (json_object_has_member(bad, "cause"))
        assert_why(&answer, bad);
    else
        assert_finds(&answer, get_list(bad, "findings"), get_list(bad, "lines"));
}

static void assert_good(const char *folder, JsonObject *expected, const char *engine)
{
    JsonObject *good = json_object_get_object_member(expected, "good");
    g_auto(Answer) answer =
        ask(folder, WORDS("run", "good.sim", "--on", engine), get_list(expected, "args"));
    assert_status(&answer, 0);
    g_assert_true(gives_outputs(&answer, json_object_get_object_member(good, "outputs")));
}

static void test_good_simulated(gconstpointer folder)
{
    g_autoptr(JsonObject) expected = load_expected(folder);
    g_auto(Answer) answer = ask(folder, WORDS("check", "good.sim"), get_list(expected, "args"));
    assert_status(&answer, 0);
    assert_good(folder, expected, "simulator");
}

static void test_good_on_device(gconstpointer folder)
{
    g_autoptr(JsonObject) expected = load_expected(folder);
    if (get_list(json_object_get_object_member(expected, "good"), "engines"))
        g_test_skip("It needs more than OpenCL 1.2");
    else
        assert_good(folder, expected, "0");
}

static void add_case(const char *engine, const char *name, const char *side, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/cases/%s/%s/%s", engine, name, side);
    g_test_add_data_func_full(path, g_test_build_filename(G_TEST_DIST, "cases", name, NULL), test,
                              g_free);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "cases", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(dir);
    for (const char *name; (name = g_dir_read_name(dir));) {
        if (strchr(name, '.'))
            continue;
        add_case("simulator", name, "bad", test_bad);
        add_case("simulator", name, "good", test_good_simulated);
        add_case("device", name, "good", test_good_on_device);
    }
    return run_tests();
}
