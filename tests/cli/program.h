/* Runs the real groupscope-cli and reads its JSON. */
#pragma once

#include "base/gsc-json.h"
#include "model/support.h"

#include <math.h>

typedef struct {
    int status;
    char *out, *err;
    JsonNode *root;
    JsonObject *json;
} Answer;

static inline void answer_clear(Answer *self)
{
    g_free(self->out);
    g_free(self->err);
    g_clear_pointer(&self->root, json_node_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* Runs `--json` with `words` and then `more`, which may be NULL. */
static inline Answer ask(const char *folder, const char *const *words, JsonArray *more)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, g_test_get_filename(G_TEST_BUILT, "groupscope-cli", NULL),
                            "--json", NULL);
    g_strv_builder_addv(builder, (const char **)words);
    for (guint i = 0; more && i < json_array_get_length(more); i++)
        g_strv_builder_add(builder, json_array_get_string_element(more, i));
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    Answer answer = {0};
    g_assert_true(g_spawn_sync(folder, argv, NULL, 0, NULL, NULL, &answer.out, &answer.err,
                               &answer.status, NULL));
    answer.root = WIFEXITED(answer.status) ? gsc_json_parse(answer.out, NULL) : NULL;
    if (!answer.root)
        g_error("No answer, with wait status %d:\n%s%s", answer.status, answer.out, answer.err);
    answer.status = WEXITSTATUS(answer.status);
    answer.json = json_node_get_object(answer.root);
    return answer;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static inline void assert_status(const Answer *answer, gint64 status)
{
    if (answer->status != status)
        g_error("Status %d, not %d:\n%.3000s%s", answer->status, (int)status, answer->out,
                answer->err);
}

static inline JsonArray *get_list(JsonObject *object, const char *key)
{
    return json_object_has_member(object, key) ? json_object_get_array_member(object, key) : NULL;
}

static inline JsonObject *load_object(const char *path)
{
    g_autoptr(JsonParser) parser = json_parser_new();
    g_assert_true(json_parser_load_from_file(parser, path, NULL));
    return json_object_ref(json_node_get_object(json_parser_get_root(parser)));
}

static inline gboolean list_has(JsonArray *list, gint64 value)
{
    for (guint i = 0; i < json_array_get_length(list); i++) {
        if (json_array_get_int_element(list, i) == value)
            return TRUE;
    }
    return FALSE;
}

static inline gboolean lists_meet(JsonArray *a, JsonArray *b)
{
    for (guint i = 0; i < json_array_get_length(a); i++) {
        if (list_has(b, json_array_get_int_element(a, i)))
            return TRUE;
    }
    return FALSE;
}

/* Every one of `kinds` is among the findings, and one of those is on one of `lines`, if given. */
static inline void assert_finds(const Answer *answer, JsonArray *kinds, JsonArray *lines)
{
    JsonArray *findings = get_list(answer->json, "findings");
    g_autoptr(GString) found = g_string_new(NULL);
    gboolean names_a_line = !lines;
    for (guint i = 0; findings && i < json_array_get_length(findings); i++) {
        JsonObject *finding = json_array_get_object_element(findings, i);
        g_string_append_printf(found, "%s ", json_object_get_string_member(finding, "kind"));
        names_a_line = names_a_line || lists_meet(get_list(finding, "lines"), lines);
    }
    for (guint i = 0; i < json_array_get_length(kinds); i++) {
        if (!strstr(found->str, json_array_get_string_element(kinds, i)))
            g_error("No %s in:\n%s", json_array_get_string_element(kinds, i), answer->out);
    }
    g_assert_true(names_a_line);
}

static inline gboolean numbers_agree(JsonArray *values, JsonArray *wanted)
{
    if (!values || json_array_get_length(values) != json_array_get_length(wanted))
        return FALSE;
    for (guint i = 0; i < json_array_get_length(wanted); i++) {
        JsonNode *node = json_array_get_element(wanted, i);
        double value = json_node_get_double(node);
        double rounding = json_node_get_value_type(node) == G_TYPE_DOUBLE ? 1e-6 * fabs(value) : 0;
        if (fabs(json_array_get_double_element(values, i) - value) > rounding)
            return FALSE;
    }
    return TRUE;
}

static inline gboolean gives_outputs(const Answer *answer, JsonObject *wanted)
{
    if (!json_object_has_member(answer->json, "outputs"))
        return FALSE;
    JsonObject *outputs = json_object_get_object_member(answer->json, "outputs");
    g_autoptr(GList) names = json_object_get_members(wanted);
    for (const GList *name = names; name; name = name->next) {
        if (!numbers_agree(get_list(outputs, name->data), get_list(wanted, name->data)))
            return FALSE;
    }
    return TRUE;
}

/* Adds a test for each line of a file of JSON objects that have `words`. */
static inline void add_line_tests(const char *prefix, const char *path, GTestDataFunc test)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (guint i = 0; lines[i]; i++) {
        g_autoptr(JsonNode) root = gsc_json_parse(lines[i], NULL);
        JsonArray *words = get_list(json_node_get_object(root), "words");
        const char *last = json_array_get_string_element(words, json_array_get_length(words) > 1);
        g_autofree char *name = g_strdup_printf("%s/%u/%s", prefix, i + 1, last);
        g_test_add_data_func_full(name, json_object_ref(json_node_get_object(root)), test,
                                  (GDestroyNotify)json_object_unref);
    }
}
