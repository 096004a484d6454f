/* The program that `host` writes builds, and under `watch` gives its target's findings. */
#include "watch/watching.h"

#include "lessons/gsc-lesson.h"

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* A program's launches are checked one at a time, so only the set of kinds and lines is the same.
 */
static char *list_kinds(const Answer *answer)
{
    JsonArray *findings = get_list(answer->json, "findings");
    g_autoptr(GPtrArray) kinds = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < json_array_get_length(findings); i++) {
        JsonObject *finding = json_array_get_object_element(findings, i);
        g_autofree char *lines = json_to_string(json_object_get_member(finding, "lines"), FALSE);
        g_autofree char *kind =
            g_strconcat(json_object_get_string_member(finding, "kind"), lines, NULL);
        if (!g_ptr_array_find_with_equal_func(kinds, kind, g_str_equal, NULL))
            g_ptr_array_add(kinds, g_steal_pointer(&kind));
    }
    g_ptr_array_sort(kinds, compare_texts);
    g_ptr_array_add(kinds, NULL);
    return g_strjoinv(" ", (GStrv)kinds->pdata);
}

static void build_host(const char *const *words)
{
    g_auto(Answer) written = ask(get_scratch(), words, NULL);
    assert_status(&written, 0);
    g_assert_true(succeeds(WORDS("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "main.c", "-o",
                                 "main", "-lOpenCL")));
}

static void test_variant(gconstpointer target)
{
    build_host(WORDS("host", target, "-o", "main.c"));
    g_auto(Answer) checked = ask(get_scratch(), WORDS("check", target, "--no-fixes"), NULL);
    g_auto(Answer) watched = WATCH("--", "./main");
    if (get_count(&watched, "launches_seen") == 0 && strstr(watched.out, "clBuildProgram")) {
        g_auto(Answer) ran = ask(get_scratch(), WORDS("run", target, "--on", "0"), NULL);
        g_assert_cmpint(ran.status, >=, 2);
        g_test_skip("The driver lacks what this kernel needs");
        return;
    }
    g_autofree char *expected = list_kinds(&checked);
    g_autofree char *found = list_kinds(&watched);
    g_assert_cmpstr(found, ==, expected);
    assert_status(&watched, *expected ? 1 : 0);
    g_assert_cmpstr(get_printed(&watched), !=, "");
}

/* Quotes, backslashes, trigraphs and comment ends in a user's source and names stay text. */
static void test_own_kernel(void)
{
    g_free(
        write_scratch("a *- \"b\".cl",
                      "#define TWICE(x) \\\n  (2 * (x)) /* \"really?\?/\" %s */\n"
                      "kernel void main_(global const int *queue, global int *program, int n)\n"
                      "{ program[get_global_id(0)] = TWICE(queue[get_global_id(0)]) + n + '\"'; }",
                      -1));
    build_host(WORDS("host", "a *- \"b\".cl", "--global", "4", "--local", "2", "--length",
                     "queue=4", "--length", "program=4", "--set", "n=-34", "-o", "main.c"));
    g_auto(Answer) watched = WATCH("--", "./main");
    assert_status(&watched, 0);
    assert_contains(get_printed(&watched), "2 4 6 8");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const GscLesson *const *lesson = gsc_lesson_list(); *lesson; lesson++) {
        for (const GscVariant *variant = (*lesson)->variants; variant->name; variant++) {
            char *target = g_strjoin("/", (*lesson)->name, variant->name, NULL);
            g_autofree char *path = g_strconcat("/host/", target, NULL);
            g_test_add_data_func_full(path, target, test_variant, g_free);
        }
    }
    g_test_add_func("/host/own-kernel", test_own_kernel);
    return run_tests();
}
