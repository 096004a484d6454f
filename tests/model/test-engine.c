/* The front end's side of the protocol, against workers that are shell scripts. */
#include "model/gsc-limits.h"
#include "model/support.h"

#include <glib/gstdio.h>

static GError *run_with(const char *script, double timeout, GCancellable *cancellable)
{
    g_autofree char *text = g_strconcat("#!/bin/sh\n", script, "\n", NULL);
    g_autofree char *path = write_scratch("groupscope-device", text, -1);
    g_chmod(path, script ? 0700 : 0600);
    g_setenv("GROUPSCOPE_WORKERS", get_scratch(), TRUE);
    g_autoptr(GscExperiment) experiment = new_simple("", 4, 4);
    GscRequest request = gsc_request_new(experiment, 0);
    request.timeout = timeout;
    GError *error = NULL;
    g_assert_null(gsc_engine_run(&request, NULL, cancellable, &error));
    g_assert_cmpint(gsc_error_get_exit_status(error), ==, GSC_EXIT_CANNOT_RUN);
    return error;
}

static void test_cannot_start(void)
{
    GError *error = run_with(NULL, 60, NULL);
    assert_failure(&error, GSC_ERROR_UNSUPPORTED, "Cannot start a worker");
}

static void test_dies(void)
{
    GError *error = run_with("exit 7", 60, NULL);
    assert_failure(&error, GSC_ERROR_CRASH, "exit status 7");
}

static void test_talks_nonsense(void)
{
    GError *error = run_with("echo this is not a message header >&3; sleep 600", 60, NULL);
    assert_failure(&error, GSC_ERROR_CRASH, "no result");
}

static void test_says_nothing(void)
{
    GError *error = run_with("sleep 600", 0.25, NULL);
    assert_failure(&error, GSC_ERROR_TIMEOUT, "0.25 s");
}

static void test_cancelled(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_autoptr(GError) error = run_with("sleep 600", 60, cancellable);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void test_too_many_runs(void)
{
    g_autoptr(GscExperiment) experiment = new_simple("", 4, 4);
    g_autoptr(GError) error = NULL;
    GscRequest request = gsc_request_new(experiment, 0);
    request.runs = GSC_MAX_RUNS + 1;
    g_assert_null(gsc_engine_run(&request, NULL, NULL, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "100000");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/engine/cannot-start", test_cannot_start);
    g_test_add_func("/engine/dies", test_dies);
    g_test_add_func("/engine/talks-nonsense", test_talks_nonsense);
    g_test_add_func("/engine/says-nothing", test_says_nothing);
    g_test_add_func("/engine/cancelled", test_cancelled);
    g_test_add_func("/engine/too-many-runs", test_too_many_runs);
    return run_tests();
}
