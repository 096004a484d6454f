/* A class's submissions, through the real command line. */
#include "marking.h"

#include "base/gsc-json.h"
#include "marking/gsc-exercise-write.h"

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

/* Right and sound, but one item does all the work. */
static const char serial[] =
    "kernel void add_squares(global const int *in, global int *total, local int *s, uint n)\n"
    "{ if (get_global_id(0) == 0) for (uint i = 0; i < n; i++) total[0] += in[i] * in[i]; }\n";
/* No race, and right in order; but an update can be lost between its two atomics. */
static const char unordered[] =
    "kernel void add_squares(global const int *in, global int *total, local int *s, uint n)\n"
    "{ uint i = get_global_id(0);\n"
    "  if (i < n) atomic_xchg(total, atomic_or(total, 0) + in[i] * in[i]); }\n";

static char *mark_week(const char *exercise)
{
    return run_cli(1, "mark", exercise, "week/model.cl", "serial.cl", "unordered.cl",
                   "week/starter.cl", "--csv");
}

static void test_graded(void)
{
    g_autofree char *folder = g_build_filename(get_scratch(), "week", NULL);
    g_autofree char *students = g_build_filename(get_scratch(), "students", NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = gsc_exercise_write_example(folder, &error);
    g_assert_true(g_str_has_suffix(path, "/week/week.exercise"));
    g_assert_null(gsc_exercise_write_example(folder, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "exists already");
    g_free(write_scratch("serial.cl", serial, -1));
    g_free(write_scratch("unordered.cl", unordered, -1));

    g_autofree char *csv = mark_week(path);
    g_auto(GStrv) rows = g_strsplit(csv, "\r\n", -1);
    g_assert_true(g_str_has_suffix(rows[0], ",reason,score,steps,atomics"));
    assert_contains(rows[1], " cases.\",100,");
    assert_contains(rows[2], "\"serial.cl\",true,pass,");
    assert_contains(rows[2], " cases.\",75,");
    assert_contains(rows[3], ",false,wrong-answer,,,2,2,mixed,lockstep,");
    g_assert_true(g_str_has_suffix(rows[4], ",0,,"));
    g_autofree char *text = run_cli(0, "mark", path, "serial.cl");
    assert_contains(text, "Passed, with 75 of 100");
    assert_contains(text, "✗ Accesses by the busiest item: ");

    g_autoptr(GscExercise) own = open_exercise(path);
    g_autofree char *handed = gsc_exercise_hand_out(own, students, 600, &error);
    g_assert_no_error(error);
    g_autoptr(GscExercise) copy = open_exercise(handed);
    g_assert_null(copy->model);
    g_assert_null(strstr(copy->text, "model.cl"));
    g_autofree char *same = mark_week(handed);
    g_assert_cmpstr(same, ==, csv);

    g_autofree char *changed = edit(copy->text, "-99 99", "-9 9");
    g_free(write_scratch("students/week.exercise", changed, -1));
    g_autofree char *refusal = run_cli(2, "mark", handed, "serial.cl", "--json");
    assert_contains(refusal, "has changed since");
}

/* A repeat's passes and a schedule's target are judged without the model too. */
static void test_handed_out(void)
{
    static const char *const names[] = {"max-in-passes", "lost-update"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *folder = g_build_filename(get_scratch(), names[i], NULL);
        g_autoptr(GscExercise) own = open_exercise(names[i]);
        g_autofree char *path = gsc_exercise_hand_out(own, folder, 600, NULL);
        g_autoptr(GscExercise) copy = open_exercise(path);
        g_autoptr(GscMarker) marker = new_marker(copy);
        g_autoptr(GscGrade) model = gsc_marker_mark(marker, own->model, NULL);
        g_autoptr(GscGrade) starter = gsc_marker_mark(marker, copy->starter, NULL);
        g_assert_null(copy->model);
        g_assert_cmpstr(name_verdict(model), ==, "pass");
        assert_contains(starter->reason, i == 0 ? "In pass 1, group 0" : "The goal is 5.");
    }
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
    g_test_add_func("/class/graded", test_graded);
    g_test_add_func("/class/handed-out", test_handed_out);
    g_test_add_func("/class/usage", test_usage);
    return run_tests();
}
