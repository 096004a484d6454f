#include "cli/program.h"

static const char *get_folder(void)
{
    return g_test_get_filename(G_TEST_DIST, "faults", NULL);
}

static const char *get_error(const Answer *answer)
{
    assert_contains(answer->out, "\"error\"");
    return json_object_get_string_member(json_object_get_object_member(answer->json, "error"),
                                         "message");
}

static void assert_refused_or(const Answer *answer, JsonNode *values)
{
    if (answer->status == 2 || JSON_NODE_HOLDS_NULL(values)) {
        assert_status(answer, 2);
        g_assert_true(g_regex_match_simple("[Ll]ine [0-9]|:[0-9]", get_error(answer), 0, 0));
        return;
    }
    /* With a threshold below them all, the lesson hands the values on as they were read. */
    JsonObject *outputs = json_object_get_object_member(answer->json, "outputs");
    g_assert_true(numbers_agree(get_list(outputs, "result"), json_node_get_array(values)));
}

/* `launch` is NAME.sim, whose kernel is in NAME.cl. */
static gboolean fix_gives(const char *launch, const char *source, JsonObject *outputs)
{
    g_autofree char *path = g_build_filename(get_folder(), launch, NULL);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_autoptr(GString) kernel = g_string_new(launch);
    g_string_replace(kernel, ".sim", ".cl", 1);
    g_free(write_scratch(launch, text, -1));
    g_free(write_scratch(kernel->str, source, -1));
    g_auto(Answer) checked = ask(get_scratch(), WORDS("check", launch), NULL);
    g_auto(Answer) ran = ask(get_scratch(), WORDS("run", launch, "--on", "simulator"), NULL);
    return checked.status == 0 && gives_outputs(&ran, outputs);
}

/* Advice that makes things worse is worse than none, so every offered fix must do. */
static void assert_fixes_give(const Answer *answer, const char *launch, JsonObject *outputs)
{
    JsonArray *findings = get_list(answer->json, "findings");
    guint offered = 0;
    for (guint i = 0; i < json_array_get_length(findings); i++) {
        JsonArray *fixes = get_list(json_array_get_object_element(findings, i), "fixes");
        for (guint f = 0; fixes && f < json_array_get_length(fixes); f++, offered++) {
            JsonObject *fix = json_array_get_object_element(fixes, f);
            g_assert_true(fix_gives(launch, json_object_get_string_member(fix, "source"), outputs));
        }
    }
    g_assert_cmpuint(offered, >, 0);
}

static void test_fault(gconstpointer data)
{
    JsonObject *line = (JsonObject *)data, *want = json_object_get_object_member(line, "want");
    JsonArray *words = get_list(line, "words");
    g_auto(Answer) answer = ask(get_folder(), WORDS(NULL), words);
    g_assert_cmpuint(json_object_get_size(want), ==, 1);
    if (json_object_has_member(want, "status"))
        assert_status(&answer, json_object_get_int_member(want, "status"));
    else if (json_object_has_member(want, "finds"))
        assert_finds(&answer, get_list(want, "finds"), NULL);
    else if (json_object_has_member(want, "says"))
        assert_contains(get_error(&answer), json_object_get_string_member(want, "says"));
    else if (json_object_has_member(want, "outcomes"))
        g_assert_cmpint(json_array_get_length(get_list(answer.json, "outcomes")), ==,
                        json_object_get_int_member(want, "outcomes"));
    else if (json_object_has_member(want, "refused_or"))
        assert_refused_or(&answer, json_object_get_member(want, "refused_or"));
    else if (json_object_has_member(want, "fix_gives"))
        assert_fixes_give(&answer, json_array_get_string_element(words, 1),
                          json_object_get_object_member(want, "fix_gives"));
    else
        g_assert_cmpint(json_object_get_boolean_member(answer.json, "order_dependent"), ==,
                        json_object_get_boolean_member(want, "order_dependent"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "faults", "faults.jsonl", NULL);
    add_line_tests("/faults", path, test_fault);
    return run_tests();
}
