#include "harness.h"

#include "app/exercises/gsc-exercise-page.h"
#include "app/widgets/step/gsc-step-view.h"
#include "marking/gsc-exercise-write.h"
#include "marking/gsc-progress-store.h"

#include <glib/gstdio.h>
#include <gtksourceview/gtksource.h>

static GtkWidget *show_page(GscWindow *window)
{
    gsc_session_show_page(gsc_window_get_session(window), "exercises");
    GtkWidget *page = gsc_window_get_page(window, "exercises");
    harness_settle(page);
    return page;
}

static void open_exercise(GtkWidget *page, const char *name)
{
    gsc_exercise_page_open(GSC_EXERCISE_PAGE(page), name);
    harness_settle(page);
}

static GtkTextBuffer *get_editor(GtkWidget *page)
{
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(harness_find(page, GTK_SOURCE_TYPE_VIEW)));
}

static void type_at_line(GtkWidget *page, int line, const char *text)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line(get_editor(page), &place, line - 1);
    gtk_text_buffer_insert(get_editor(page), &place, text, -1);
}

static gboolean is_line_marked(GtkWidget *page, int line)
{
    GtkTextBuffer *buffer = get_editor(page);
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line(buffer, &place, line - 1);
    return gtk_text_iter_has_tag(
        &place, gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "bad"));
}

static gboolean editor_holds(GtkWidget *page, const char *part)
{
    g_autofree char *text = NULL;
    g_object_get(get_editor(page), "text", &text, NULL);
    return strstr(text, part) != NULL;
}

static void forget_progress(void)
{
    g_autofree char *path = gsc_progress_store_get_path();
    g_remove(path);
}

static void test_repair(void)
{
    GscWindow *window = harness_open_window();
    GtkWidget *page = show_page(window);
    g_assert_nonnull(harness_find_label(page, "Passed: 0 of 24"));
    harness_click(harness_find_label(page, "Reverse a tile"), 5, 5);
    WAIT_UNTIL(harness_find_label(page, "Not marked"));
    harness_press(window, "ctrl+r");
    WAIT_UNTIL(harness_find_label(page, "Smallest failing case: n = 2"));
    g_assert_true(is_line_marked(page, 5) && is_line_marked(page, 6) && !is_line_marked(page, 4));

    harness_settle(page);
    harness_click(harness_find_label(page, "Step Through This Case"), 5, 5);
    WAIT_UNTIL(!gtk_widget_get_mapped(page));
    const GscTarget *failed = gsc_session_get_target(gsc_window_get_session(window));
    g_autoptr(GscExperiment) experiment = gsc_target_build(failed, NULL, NULL, NULL);
    g_assert_cmpuint(gsc_experiment_get_launch(experiment, 0)->global[0], ==, 2);
    show_page(window);

    g_assert_null(harness_find_label(page, "Hint 1"));
    harness_press(window, "ctrl+h");
    WAIT_UNTIL(harness_find_label(page, "Hint 1 of 2"));
    type_at_line(page, 6, "barrier(CLK_LOCAL_MEM_FENCE); // mine\n");
    g_assert_false(is_line_marked(page, 5));
    harness_press(window, "ctrl+r");
    WAIT_UNTIL(harness_find_label(page, "✓ Passed"));
    harness_close_window(window);

    window = harness_open_window();
    page = show_page(window);
    g_assert_nonnull(harness_find_label(page, "Passed: 1 of 24"));
    open_exercise(page, "missing-barrier");
    g_assert_nonnull(harness_find_label(page, "Hint 1 of 2"));
    g_assert_true(editor_holds(page, "// mine"));
    gtk_widget_activate_action(harness_find(page, GTK_SOURCE_TYPE_VIEW), "exercise.start-again",
                               NULL);
    g_assert_false(editor_holds(page, "// mine"));
    gtk_text_buffer_undo(get_editor(page));
    g_assert_true(editor_holds(page, "// mine"));
    /* Closing while it marks must leave nothing behind. */
    gtk_widget_activate_action(page, "win.run", NULL);
    harness_close_window(window);
    forget_progress();
}

static GscStepper *wait_for_board(GtkWidget *page)
{
    GscStepper *stepper =
        gsc_step_view_get_stepper(GSC_STEP_VIEW(harness_find(page, GSC_TYPE_STEP_VIEW)));
    WAIT_UNTIL(gsc_stepper_get_step_state(stepper) && !gsc_stepper_is_busy(stepper));
    return stepper;
}

static void test_break(void)
{
    GscWindow *window = harness_open_window();
    GtkWidget *page = show_page(window);
    open_exercise(page, "lost-update");
    gsc_stepper_move(wait_for_board(page), (GscMove){GSC_MOVE_ITEM_STEP, 0, 0});
    wait_for_board(page);
    harness_press(window, "ctrl+r");
    WAIT_UNTIL(harness_find_label(page, "total = 15. The goal is 5."));

    /* The model's moves earn no pass, and the student's own come back. */
    harness_press(window, "ctrl+m");
    WAIT_UNTIL(gsc_stepper_get_finished_trace(wait_for_board(page)));
    harness_press(window, "alt+Left");
    WAIT_UNTIL(harness_find_label(page, "Passed: 0 of 24"));
    open_exercise(page, "lost-update");
    g_assert_cmpuint(gsc_stepper_get_position(wait_for_board(page)), ==, 1);

    static const guint32 order[][2] = {{0, 1}, {1, 1}, {0, 0}, {1, 0}};
    for (guint i = 0; i < G_N_ELEMENTS(order); i++)
        gsc_stepper_move(wait_for_board(page),
                         (GscMove){GSC_MOVE_ITEM_BARRIER, order[i][0], order[i][1]});
    WAIT_UNTIL(harness_find_label(page, "✓ Passed"));
    harness_close_window(window);
    forget_progress();
}

static void test_teachers_file(void)
{
    g_autofree char *file = g_test_build_filename(G_TEST_DIST, "..", "data", "exercises",
                                                  "histogram", "histogram.exercise", NULL);
    GscWindow *window = harness_open_window();
    GtkWidget *page = show_page(window);
    open_exercise(page, file);
    open_exercise(page, file);
    g_assert_true(editor_holds(page, "kernel void histogram"));
    harness_close_window(window);

    window = harness_open_window();
    page = show_page(window);
    g_assert_nonnull(harness_find_label(page, "Passed: 0 of 25"));
    g_assert_nonnull(harness_find_label(page, "histogram.exercise"));
    harness_close_window(window);
    forget_progress();
}

static void test_handed_out(void)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "handed-out", NULL);
    g_autoptr(GscExercise) exercise = gsc_exercise_open("blur", NULL);
    g_autofree char *file = gsc_exercise_hand_out(exercise, folder, 600, NULL);
    GscWindow *window = harness_open_window();
    GtkWidget *page = show_page(window);
    open_exercise(page, file);
    g_assert_null(harness_find_label(page, "Model Answer"));
    g_assert_nonnull(harness_find_label(page, "Accesses by the busiest item (weight 1)"));
    harness_press(window, "ctrl+m");
    gtk_text_buffer_set_text(get_editor(page), exercise->model, -1);
    harness_press(window, "ctrl+r");
    WAIT_UNTIL(harness_find_label(page, "✓ Passed, with 100 of 100"));
    g_assert_nonnull(
        harness_find_label(page, "✓ Accesses by the busiest item: 10, with a limit of 40"));
    harness_close_window(window);
    forget_progress();
}

static void test_damaged_progress(void)
{
    g_autofree char *path = gsc_progress_store_get_path(), *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, "half a li", -1, NULL));
    GscWindow *window = harness_open_window();
    GtkWidget *page = show_page(window);
    g_assert_nonnull(harness_find_label(page, "Your progress is not being saved."));
    open_exercise(page, "histogram");
    type_at_line(page, 1, "// mine\n");
    gtk_widget_activate_action(page, "exercises.back", NULL);
    g_autofree char *before = NULL, *after = NULL;
    g_assert_true(g_file_get_contents(path, &before, NULL, NULL));
    g_assert_cmpstr(before, ==, "half a li");

    harness_settle(page);
    harness_click(harness_find_label(page, "Start a New File"), 5, 5);
    WAIT_UNTIL(!harness_find_label(page, "Your progress is not being saved."));
    g_assert_true(g_file_get_contents(path, &after, NULL, NULL));
    g_assert_nonnull(strstr(after, "// mine"));
    harness_close_window(window);
    forget_progress();
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/exercises/repair", test_repair);
    g_test_add_func("/exercises/break", test_break);
    g_test_add_func("/exercises/teachers-file", test_teachers_file);
    g_test_add_func("/exercises/handed-out", test_handed_out);
    g_test_add_func("/exercises/damaged-progress", test_damaged_progress);
    return harness_run();
}
