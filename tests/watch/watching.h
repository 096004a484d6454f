/* Runs programs under the real `watch`. */
#pragma once

#include "cli/program.h"

#define BUILT(name) g_test_get_filename(G_TEST_BUILT, "tests", "watch", name, NULL)
#define WRITTEN(...) g_test_get_filename(G_TEST_DIST, "watch", __VA_ARGS__, NULL)
/* The one that the system's packages are for. */
#define PYTHON "/usr/bin/python3"

#define WATCH(...) ask(get_scratch(), WORDS("watch", __VA_ARGS__), NULL)

static inline const char *get_printed(const Answer *answer)
{
    return json_object_get_string_member(json_object_get_object_member(answer->json, "program"),
                                         "stdout");
}

static inline gint64 get_count(const Answer *answer, const char *key)
{
    return json_object_get_int_member(answer->json, key);
}

/* Each finding's kind and lines, such as "out-of-bounds 2, race-between-commands". */
static inline char *list_findings(const Answer *answer)
{
    JsonArray *findings = get_list(answer->json, "findings");
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < json_array_get_length(findings); i++) {
        JsonObject *finding = json_array_get_object_element(findings, i);
        JsonArray *lines = get_list(finding, "lines");
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "",
                               json_object_get_string_member(finding, "kind"));
        for (guint l = 0; l < json_array_get_length(lines); l++)
            g_string_append_printf(text, " %d", (int)json_array_get_int_element(lines, l));
    }
    return g_string_free(text, FALSE);
}

static inline gboolean succeeds(const char *const *argv)
{
    int status = 1;
    return g_spawn_sync(get_scratch(), (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                        NULL, &status, NULL) &&
           status == 0;
}

static inline gboolean skip_without_pyopencl(void)
{
    if (succeeds(WORDS(PYTHON, "-c", "import pyopencl, mako")))
        return FALSE;
    g_test_skip("PyOpenCL is not installed");
    return TRUE;
}
