/* Small helpers for the tests of the core, the file formats and the device. */
#pragma once

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "engine/gsc-engine.h"

#include <ftw.h>
#include <stdio.h>

#define assert_values(array, expected)                                                             \
    do {                                                                                           \
        const GscArray *checked = (array);                                                         \
        g_assert_nonnull(checked);                                                                 \
        g_autofree char *shown = gsc_numbers_format(checked, 0, checked->length);                  \
        g_assert_cmpstr(shown, ==, (expected));                                                    \
    } while (0)

static inline void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        g_error("“%s” is not in “%s”", part, text);
}

/* Also clears the error. */
static inline void assert_failure(GError **error, GscError code, const char *part)
{
    if (!*error)
        g_error("Nothing failed with “%s”", part);
    assert_contains((*error)->message, part);
    g_assert_error(*error, GSC_ERROR, (int)code);
    g_assert_true(g_utf8_validate((*error)->message, -1, NULL));
    g_clear_error(error);
}

static inline GscArray *numbers(GscType type, const char *text)
{
    g_autoptr(GError) error = NULL;
    GscArray *values = gsc_numbers_parse(text, type, &error);
    g_assert_no_error(error);
    return values;
}

/* A folder that run_tests() removes. G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks. */
static inline const char *get_scratch(void)
{
    static char *folder;
    if (!folder)
        folder = g_dir_make_tmp("groupscope-test-XXXXXX", NULL);
    return folder;
}

static inline char *write_scratch(const char *name, const char *contents, gssize length)
{
    char *path = g_build_filename(get_scratch(), name, NULL);
    g_assert_true(g_file_set_contents_full(path, contents, length, G_FILE_SET_CONTENTS_CONSISTENT,
                                           0600, NULL));
    return path;
}

/* One launch of kernel `k`, whose one argument is the output `data`: 0, 1, ... for each item. */
static inline GscExperiment *new_simple(const char *source, gsize items, gsize local)
{
    GscExperiment *experiment = gsc_experiment_new("test", source);
    guint data =
        gsc_experiment_add_buffer(experiment, "data", GSC_TYPE_INT, items, gsc_fill_ramp(0, 1));
    gsc_launch_add_buffer(gsc_experiment_add_launch(experiment, "k", items, local), data);
    gsc_experiment_add_output(experiment, "data", data, 0, items);
    return experiment;
}

static inline GscTrace *run_request(const GscRequest *request, const GscListener *listener)
{
    g_autoptr(GError) error = NULL;
    GscTrace *trace = gsc_engine_run(request, listener, NULL, &error);
    g_assert_no_error(error);
    return trace;
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *place)
{
    return remove(path);
}

static inline int run_tests(void)
{
    int status = g_test_run();
    gsc_engine_shutdown();
    nftw(get_scratch(), remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return status;
}
