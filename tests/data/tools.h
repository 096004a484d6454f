/* Running the programs that judge the project's data files. */
#pragma once

#include "config.h"
#include "model/support.h"

/* These paths last until the test case ends. */
#define IN_SOURCE(path) g_test_get_filename(G_TEST_DIST, "..", path, NULL)
#define IN_BUILD(path) g_test_get_filename(G_TEST_BUILT, path, NULL)

/* Runs a program in the scratch folder, and returns its stdout and stderr. */
#define RUN(status, ...) run_program(status, (const char *const[]){__VA_ARGS__, NULL})

static inline char *run_program(int status, const char *const *argv)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_set_cwd(launcher, get_scratch());
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process = g_subprocess_launcher_spawnv(launcher, argv, &error);
    g_assert_no_error(error);
    char *output = NULL;
    g_subprocess_communicate_utf8(process, NULL, NULL, &output, NULL, &error);
    g_assert_no_error(error);
    if (!g_subprocess_get_if_exited(process) || g_subprocess_get_exit_status(process) != status)
        g_error("%s did not exit with %d:\n%s", argv[0], status, output);
    return output;
}

/* Also frees the output. */
static inline void assert_silent(char *output)
{
    g_assert_cmpstr(output, ==, "");
    g_free(output);
}

/* A relative path starts in the scratch folder. */
static inline char *read_file(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, get_scratch());
    g_autoptr(GError) error = NULL;
    char *contents = NULL;
    g_file_get_contents(whole, &contents, NULL, &error);
    g_assert_no_error(error);
    return contents;
}
