/* The capture format, and experiments made from it. */
#include "watch/watching.h"

#include "analysis/watch/gsc-watch-report.h"
#include "analysis/watch/gsc-watched-launch.h"
#include "analysis/watch/gsc-watched-program.h"
#include "formats/gsc-capture-file.h"

static GscCapture *capture_scene(const char *name)
{
    g_autoptr(GError) error = NULL;
    GscWatchedProgram program = {WORDS(BUILT("scenes"), name), .takes_stdout = TRUE};
    GscCapture *capture = gsc_watched_program_run(&program, NULL, &error);
    g_assert_no_error(error);
    g_free(program.output);
    return capture;
}

static GscWatch *judge(GscCapture *capture, double seconds)
{
    return gsc_watch_new(capture, &(GscWatchOptions){seconds}, NULL);
}

static void test_run_of_launches(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscCapture) capture = capture_scene("hidden_buffer");
    g_autoptr(GscWatch) watch = judge(capture, GSC_WATCH_SECONDS);
    g_autoptr(GscExperiment) both = gsc_watched_launch_build(capture, 0, 1, FALSE, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(both->launches->len, ==, 2);
    g_assert_cmpint(gsc_experiment_get_buffer(both, 0)->fill.kind, ==, GSC_FILL_UNSET);
    g_autoptr(GscExperiment) second = gsc_watched_launch_build(capture, 1, 1, FALSE, NULL, &error);
    for (guint i = 0; i < 2; i++) {
        GscRequest request = gsc_request_new(i ? both : second, GSC_SIMULATOR);
        g_autoptr(GscTrace) trace = run_request(&request, NULL);
        g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(trace, 0), 63), ==, 126);
    }
    g_assert_null(gsc_watched_launch_build(capture, 2, 3, FALSE, NULL, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "Choose a launch");
}

static void test_version(void)
{
    g_autoptr(GError) error = NULL;
    GscCaptureHeader header = {GSC_CAPTURE_MAGIC, GSC_CAPTURE_VERSION + 1, 0, sizeof header};
    g_autoptr(GBytes) later = g_bytes_new(&header, sizeof header);
    g_assert_null(gsc_capture_file_read(later, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "version");
    g_autoptr(GBytes) empty = g_bytes_new(NULL, 0);
    g_assert_null(gsc_capture_file_read(empty, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "capture");
}

/* Whatever happened to a file, the answer is a report or a message. */
static void test_damage(gconstpointer scene)
{
    g_autoptr(GscCapture) whole = capture_scene(scene);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    gsize size;
    const guint8 *bytes = g_bytes_get_data(whole->file, &size);
    guint n_read = 0, n_refused = 0;
    for (guint i = 0; i < 3000; i++) {
        gsize length = i % 10 ? size : (gsize)g_rand_int_range(rand, 1, (int)size);
        guint8 *copy = g_memdup2(bytes, length);
        for (guint n = 0; n < i % 4; n++)
            copy[g_rand_int_range(rand, 0, (int)length)] ^= 1 << g_rand_int_range(rand, 0, 8);
        g_autoptr(GBytes) file = g_bytes_new_take(copy, length);
        g_autoptr(GError) error = NULL;
        g_autoptr(GscCapture) capture = gsc_capture_file_read(file, &error);
        g_assert_cmpint(capture == NULL, ==, error != NULL);
        n_refused += !capture;
        if (!capture)
            continue;
        g_autoptr(GscWatch) watch = judge(capture, n_read++ % 50 ? 0 : 10);
        g_autofree char *report = gsc_watch_report_text(watch);
        g_assert_true(g_utf8_validate(report, -1, NULL));
    }
    g_assert_true(n_read > 0 && n_refused > 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/capture/run-of-launches", test_run_of_launches);
    g_test_add_func("/capture/version", test_version);
    g_test_add_data_func("/capture/damage/queues", "two_queues-bad", test_damage);
    g_test_add_data_func("/capture/damage/events", "user_event", test_damage);
    g_test_add_data_func("/capture/damage/copies", "fill_and_copy", test_damage);
    g_test_add_data_func("/capture/damage/parts", "linked", test_damage);
    return run_tests();
}
