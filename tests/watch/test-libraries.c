/* Programs on other people's kernels keep their results, and get no false alarm. */
#include "watch/watching.h"

static void assert_clean(const char *program, const char *prints)
{
    if (!g_file_test(BUILT(program), G_FILE_TEST_EXISTS)) {
        g_test_skip("The library is not installed");
        return;
    }
    g_auto(Answer) answer = WATCH("--", BUILT(program));
    assert_status(&answer, 0);
    g_assert_cmpstr(get_printed(&answer), ==, prints);
    g_assert_cmpint(get_count(&answer, "launches_checked"), >=, 6);
    g_assert_null(strstr(answer.out, "not checked"));
}

static void test_clblast(void)
{
    assert_clean("with-clblast", "1150\n3450\n134\n96\n");
}

static void test_boost(void)
{
    assert_clean("with-boost", "12502500\n5050\n4998\n");
}

/* Its scan hands a value from one item to another through global memory, across a barrier that
 * fences only local memory. That is a race, as Oclgrind agrees, and the only one. */
static void test_pyopencl(void)
{
    if (skip_without_pyopencl())
        return;
    g_auto(Answer) answer = WATCH("--", PYTHON, WRITTEN("with-pyopencl.py"));
    g_assert_cmpstr(get_printed(&answer), ==, "12502500\n10001\n714\n5050\n");
    g_assert_cmpint(get_count(&answer, "launches_checked"), ==,
                    get_count(&answer, "launches_seen"));
    JsonArray *findings = get_list(answer.json, "findings");
    for (guint i = 0; i < json_array_get_length(findings); i++) {
        JsonObject *finding = json_array_get_object_element(findings, i);
        assert_contains(json_object_get_string_member(finding, "kernel"), "scan");
        assert_contains(json_object_get_string_member(finding, "repair"), "CLK_GLOBAL_MEM_FENCE");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/libraries/clblast", test_clblast);
    g_test_add_func("/libraries/boost", test_boost);
    g_test_add_func("/libraries/pyopencl", test_pyopencl);
    return run_tests();
}
