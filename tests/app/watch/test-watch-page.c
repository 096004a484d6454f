#include "harness.h"

#include "analysis/watch/gsc-watched-program.h"
#include "app/watch/gsc-timeline.h"
#include "formats/gsc-capture-file.h"

#include <glib/gstdio.h>

static const char *get_program(const char *name)
{
    return g_test_get_filename(G_TEST_BUILT, "tests", "watch", name, NULL);
}

static GtkWidget *watch(GscWindow *window, const char *program, const char *arguments)
{
    g_autofree char *quoted = g_shell_quote(program);
    g_autofree char *line = g_strjoin(" ", quoted, arguments, NULL);
    g_action_group_activate_action(G_ACTION_GROUP(window), "page", g_variant_new_string("watch"));
    GtkWidget *page = gsc_window_get_page(window, "watch");
    harness_settle(page);
    gtk_editable_set_text(GTK_EDITABLE(harness_find(page, GTK_TYPE_ENTRY)), line);
    g_action_group_activate_action(G_ACTION_GROUP(window), "run", NULL);
    return page;
}

static void test_open_launch(void)
{
    GscWindow *window = harness_open_window();
    GtkWidget *page = watch(window, get_program("groups-add-to-one-total-bad"), "");
    WAIT_UNTIL(harness_find_label(page, "✗ launch 1 (sum)"));
    g_assert_nonnull(harness_find_label(page, "1 of 1 launch checked"));
    g_assert_nonnull(harness_find_label(page, "range 128 in groups of 16"));
    g_assert_nonnull(harness_find_label(page, "read of total"));
    g_assert_nonnull(harness_find_label(page, "total[0] += part[0];"));
    harness_settle(page);
    harness_click(harness_find_label(page, "Open the Launch"), 5, 5);
    WAIT_UNTIL(harness_find_label(gsc_window_get_page(window, "code"), "atomic_add(&total[0]"));
    harness_close_window(window);
}

static void test_saved_capture(void)
{
    g_autofree char *path = g_build_filename(g_get_user_data_dir(), "a" GSC_CAPTURE_SUFFIX, NULL);
    g_mkdir_with_parents(g_get_user_data_dir(), 0700);
    GscWatchedProgram program = {(const char *[]){get_program("scenes"), "two_queues-bad", NULL},
                                 .takes_stdout = TRUE};
    g_autoptr(GscCapture) capture = gsc_watched_program_run(&program, NULL, NULL);
    g_free(program.output);
    g_assert_true(gsc_capture_file_save(capture, path, NULL));

    GscWindow *window = harness_open_window();
    gsc_window_open(window, path, NULL);
    GtkWidget *page = gsc_window_get_page(window, "watch");
    WAIT_UNTIL(harness_find_label(page, "waits for queue 2"));
    g_assert_nonnull(harness_find_label(page, "Race between commands"));
    /* The first finding's two launches are selected, and open as one experiment. */
    gtk_widget_activate_action(page, "watch.open", NULL);
    GscSession *session = gsc_window_get_session(window);
    WAIT_UNTIL(gsc_session_get_kernels(session)->len == 1);
    g_autoptr(GscExperiment) experiment = gsc_target_build(
        gsc_session_get_kernels(session)->pdata[0], gsc_session_get_engine(session), NULL, NULL);
    g_assert_cmpuint(experiment->launches->len, ==, 2);
    g_assert_cmpstr(gsc_experiment_get_launch(experiment, 1)->kernel, ==, "twice");
    harness_close_window(window);
}

static void test_long_loop(void)
{
    GscWindow *window = harness_open_window();
    GtkWidget *page = watch(window, get_program("scenes"), "loop 30000");
    WAIT_UNTIL(harness_find_label(page, "6 of 30000 launches checked"));
    GscTimeline *timeline = GSC_TIMELINE(harness_find(page, GSC_TYPE_TIMELINE));
    gsc_timeline_select(timeline, 29999, GSC_NONE);
    WAIT_UNTIL(harness_find_label(page, "launch 30000 (add)"));
    g_assert_null(harness_find_label(page, "✓ launch 30000"));
    harness_close_window(window);
}

static void test_stop(void)
{
    GscWindow *window = harness_open_window();
    GtkWidget *page = watch(window, "no-such-<b>program", "");
    WAIT_UNTIL(harness_find_label(page, "no-such-<b>program”"));
    watch(window, "sleep", "600");
    WAIT_UNTIL(harness_find_label(page, "The program is running"));
    harness_press(window, "Escape");
    WAIT_UNTIL(harness_find_label(page, "No launch was seen"));
    watch(window, "sleep", "600");
    harness_close_window(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/watch-page/stop", test_stop);
    g_test_add_func("/watch-page/open-launch", test_open_launch);
    g_test_add_func("/watch-page/saved-capture", test_saved_capture);
    g_test_add_func("/watch-page/long-loop", test_long_loop);
    return harness_run();
}
