#include "cli/program.h"
#include "marking/gsc-progress-store.h"

static const char *get_path(const char *name)
{
    return g_test_get_filename(G_TEST_DIST, "released", "d560eca", name, NULL);
}

static gboolean keeps(JsonNode *now, JsonNode *then, GString *place);

/* Lists of findings and of named things may grow; others must match one for one. */
static gboolean keeps_list(JsonArray *now, JsonArray *then, GString *place)
{
    gboolean may_grow = g_regex_match_simple(
        "\\.(findings|lessons|variants|exercises|presets|parameters|inputs)$", place->str, 0, 0);
    guint n_now = json_array_get_length(now), n_then = json_array_get_length(then);
    if ((!may_grow || n_then == 0) && n_now != n_then)
        return FALSE;
    gsize length = place->len;
    for (guint i = 0; i < n_then; i++) {
        gboolean kept = FALSE;
        for (guint n = may_grow ? 0 : i; !kept && n < (may_grow ? n_now : i + 1); n++) {
            g_string_append_printf(g_string_truncate(place, length), "[%u]", i);
            kept = keeps(json_array_get_element(now, n), json_array_get_element(then, i), place);
        }
        if (!kept)
            return FALSE;
    }
    return TRUE;
}

static gboolean keeps(JsonNode *now, JsonNode *then, GString *place)
{
    if (!now || JSON_NODE_HOLDS_NULL(then))
        return now != NULL;
    if (JSON_NODE_TYPE(now) != JSON_NODE_TYPE(then))
        return FALSE;
    if (JSON_NODE_HOLDS_VALUE(then))
        return json_node_equal(now, then);
    if (JSON_NODE_HOLDS_ARRAY(then))
        return keeps_list(json_node_get_array(now), json_node_get_array(then), place);
    g_autoptr(GList) keys = json_object_get_members(json_node_get_object(then));
    gsize length = place->len;
    for (const GList *key = keys; key; key = key->next) {
        g_string_append_printf(g_string_truncate(place, length), ".%s", (char *)key->data);
        if (!keeps(json_object_get_member(json_node_get_object(now), key->data),
                   json_object_get_member(json_node_get_object(then), key->data), place))
            return FALSE;
    }
    return TRUE;
}

static void assert_keeps(JsonNode *now, JsonNode *then)
{
    g_autoptr(GString) place = g_string_new(NULL);
    if (!keeps(now, then, place))
        g_error("%s has changed.\nThen: %.500s\nNow: %.2000s", place->str,
                json_to_string(then, FALSE), json_to_string(now, FALSE));
}

static void test_answer(gconstpointer data)
{
    JsonObject *line = (JsonObject *)data;
    g_auto(Answer) answer = ask(get_path(NULL), WORDS(NULL), get_list(line, "words"));
    assert_status(&answer, json_object_get_int_member(line, "status"));
    assert_keeps(answer.root, json_object_get_member(line, "answer"));
}

static JsonNode *load_timeless(const char *path)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(GRegex) time = g_regex_new("(\"seconds\": )[^,]*", 0, 0, NULL);
    g_autofree char *timeless = g_regex_replace(time, text, -1, 0, "\\1null", 0, NULL);
    return gsc_json_parse(timeless, NULL);
}

static void test_trace(void)
{
    g_autofree char *path = g_build_filename(get_scratch(), "trace.json", NULL);
    g_auto(Answer) answer =
        ask(get_path(NULL),
            WORDS("run", "sum.groupscope", "--schedule", "lockstep", "--trace", path), NULL);
    assert_status(&answer, 0);
    g_autoptr(JsonNode) now = load_timeless(path);
    g_autoptr(JsonNode) then = load_timeless(get_path("trace.json"));
    assert_keeps(now, then);
}

static void test_progress(void)
{
    g_autoptr(GscExercise) exercise = gsc_exercise_open("missing-barrier", NULL);
    GscProgressEntry entry;
    g_assert_true(gsc_progress_store_read(get_path("progress.ini"), exercise, &entry, NULL));
    assert_contains(entry.answer, "tile[size - 1 - id];\n}\n// my try");
    g_free(entry.answer);
    g_assert_false(entry.passed);
    g_assert_cmpuint(entry.n_hints, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "released", "d560eca", "answers.jsonl", NULL);
    add_line_tests("/released/answers", path, test_answer);
    g_test_add_func("/released/trace", test_trace);
    g_test_add_func("/released/progress", test_progress);
    return run_tests();
}
