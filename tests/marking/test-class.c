/* A class's submissions, through the real command line. */
#include "marking.h"

#include "base/gsc-json.h"

#define CLASS "good.cl", "=typo, \"x\".cl", "gone.cl", "binary.cl", "lucky.cl", "good.cl"

static void write_class(void)
{
    g_autoptr(GscExercise) exercise = open_exercise("wrong-fence");
    g_autofree char *typo = edit(exercise->model, "next;", "nxt; /* \033[2J */");
    g_autofree char *slow =
        edit(exercise->model, "part[id] = next;", "for (ulong k = 0;; k++) part[id] = k;");
    g_free(write_scratch("good.cl", exercise->model, -1));
    g_free(write_scratch("lucky.cl", exercise->starter, -1));
    g_free(write_scratch("=typo, \"x\".cl", typo, -1));
    g_free(write_scratch("endless.cl", slow, -1));
    g_free(write_scratch("binary.cl", "PK\0\3", 4));
}

/* Returns stdout. */
#define run_cli(status, ...) run_cli_with(status, (const char *[]){"", __VA_ARGS__, NULL})

static char *run_cli_with(int expected_status, const char **arguments)
{
    g_autofree char *program = g_test_build_filename(G_TEST_BUILT, "groupscope-cli", NULL);
    g_autoptr(GError) error = NULL;
    char *output = NULL;
    int status = 0;
    arguments[0] = program;
    g_spawn_sync(get_scratch(), (char **)arguments, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                 &output, NULL, &status, &error);
    g_assert_no_error(error);
    g_assert_true(WIFEXITED(status));
    g_assert_cmpint(WEXITSTATUS(status), ==, expected_status);
    return output;
}

static void test_text(void)
{
    g_autofree char *text = run_cli(1, "mark", "wrong-fence", CLASS);
    g_assert_true(g_str_has_prefix(text, "✓ good.cl        Passed\n✗ =typo"));
    assert_contains(text, "Smallest failing case: n = 2, in groups of 2.");
    assert_contains(text, "8 | part[id] = next;");
    assert_contains(text, "Passed: 2 of 6\n");
    g_assert_null(strchr(text, '\033'));
    g_free(run_cli(0, "mark", "wrong-fence", "good.cl"));
}

static void test_json(void)
{
    static const char *const verdicts[] = {"pass",       "compile-error", "unreadable",
                                           "unreadable", "finding",       "pass"};
    g_autofree char *text = run_cli(1, "mark", "wrong-fence", CLASS, "--json");
    g_autoptr(JsonNode) root = gsc_json_parse(text, NULL);
    JsonArray *results = json_object_get_array_member(json_node_get_object(root), "results");
    g_assert_cmpuint(json_array_get_length(results), ==, G_N_ELEMENTS(verdicts));
    for (guint i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        JsonObject *row = json_array_get_object_element(results, i);
        g_assert_cmpstr(json_object_get_string_member(row, "verdict"), ==, verdicts[i]);
        g_assert_cmpint(json_object_get_boolean_member(row, "passed"), ==, i % 5 == 0);
        g_assert_cmpint(json_object_has_member(row, "case"), ==, i == 4);
    }
}

static void test_csv(void)
{
    g_autofree char *text = run_cli(1, "mark", "--csv", "wrong-fence", CLASS);
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
    g_assert_cmpuint(g_strv_length(rows), ==, 8);
    assert_contains(rows[2], "\"'=typo, \"\"x\"\".cl\",false,compile-error,,8,,,,,\"kernel.cl:8:");
    assert_contains(rows[5], ",false,finding,race-within-group,6 8,2,2,mixed,in-order,");
}

static void test_endless(void)
{
    g_autofree char *text = run_cli(1, "mark", "wrong-fence", "endless.cl", "good.cl", "--csv");
    assert_contains(text, "\"endless.cl\",false,unfinished,");
    assert_contains(text, "\"good.cl\",true,pass,");
}

static void test_usage(void)
{
    g_free(run_cli(2, "mark", "wrong-fence"));
    g_free(run_cli(2, "mark", "wrong-fence", "good.cl", "--csv", "--json"));
    g_autofree char *unknown = run_cli(2, "mark", "maximum", "good.cl", "--json");
    assert_contains(unknown, "max-in-passes");
    g_autofree char *list = run_cli(0, "list");
    assert_contains(list, "max-in-passes");
    g_autofree char *json = run_cli(0, "list", "--json");
    assert_contains(json, "\"sort\": \"repair\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    write_class();
    g_test_add_func("/class/text", test_text);
    g_test_add_func("/class/json", test_json);
    g_test_add_func("/class/csv", test_csv);
    g_test_add_func("/class/endless", test_endless);
    g_test_add_func("/class/usage", test_usage);
    return run_tests();
}
