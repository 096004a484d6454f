#include "app/compare/gsc-compare-page.h"
#include "driver.h"

#include <gtksourceview/gtksource.h>

#define TREE_SUM                                                                                   \
    "kernel void reduce(global const int *in, global int *out, local int *part, int n)\n"          \
    "{\n"                                                                                          \
    "    int i = get_global_id(0), me = get_local_id(0);\n"                                        \
    "    part[me] = i < n ? in[i] : 0;\n"                                                          \
    "    for (int gap = get_local_size(0) / 2; gap > 0; gap /= 2) {\n"                             \
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"                                                      \
    "        if (me < gap)\n"                                                                      \
    "            part[me] += part[me + gap];\n"                                                    \
    "    }\n"                                                                                      \
    "    if (me == 0)\n"                                                                           \
    "        out[get_group_id(0)] = part[0];\n"                                                    \
    "}\n"

static GscWindow *open_kernel(const char *source)
{
    GscWindow *window = open_window();
    activate(window, "new");
    type_source(window, source);
    return window;
}

static GscPane *get_compared(GscWindow *window, guint side)
{
    return gsc_compare_page_get_pane(GSC_COMPARE_PAGE(gsc_window_get_page(window, "compare")),
                                     side);
}

static GscWindow *open_copy_of_naive_sum(void)
{
    GscWindow *window = open_window();
    gsc_window_open(window, "sum/naive", NULL);
    gtk_widget_activate_action(GTK_WIDGET(get_compared(window, 0)), "pane.edit-copy", NULL);
    wait_for_check(window);
    return window;
}

static double run_for_result(GscWindow *window)
{
    const GscRunState *state = run_kernel(window);
    g_assert_no_error(state->error);
    return gsc_array_get(gsc_trace_get_output(state->trace, 0), 0);
}

static gboolean is_marked(GscWindow *window, int line)
{
    g_autoptr(GSList) marks = gtk_source_buffer_get_source_marks_at_line(
        GTK_SOURCE_BUFFER(get_text(window)), line - 1, NULL);
    return marks != NULL;
}

static int get_cursor_line(GscWindow *window)
{
    GtkTextIter iter;
    gtk_text_buffer_get_selection_bounds(get_text(window), &iter, NULL);
    return gtk_text_iter_get_line(&iter) + 1;
}

static void test_paste_and_mend(void)
{
    GscWindow *window = open_window();
    gsc_session_show_page(gsc_window_get_session(window), "code");
    g_assert_nonnull(harness_find_label(window, "Bring Your Own Kernel"));
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window)), RACY_SUM);
    harness_press(window, "ctrl+v");
    wait_for_check(window);
    g_assert_true(gsc_document_is_modified(get_document(window)));
    g_assert_true(!is_marked(window, 2) && is_marked(window, 3) && is_marked(window, 4));
    g_assert_nonnull(harness_find_label(window, "atomic_add"));
    gtk_widget_activate_action(harness_find_label(window, "Line 4"), "problems.jump", "(uu)", 4, 0);
    g_assert_cmpint(get_cursor_line(window), ==, 4);
    harness_press(window, "F8");
    WAIT_UNTIL(get_cursor_line(window) == 3);

    press_field(window, "Add an expected result");
    g_assert_cmpint(run_kernel(window)->headline.verdict.answer, ==, GSC_ANSWER_WRONG);
    type_source(window, SOUND_SUM);
    g_assert_false(is_marked(window, 3));
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_GOOD);
    const GscRunState *state = run_kernel(window);
    g_assert_cmpint(state->headline.verdict.answer, ==, GSC_ANSWER_RIGHT);
    g_assert_true(state->checked == gsc_document_get_specimen(get_document(window))->checked);
    close_window(window);
}

static void test_errors_undo_and_search(void)
{
    GscWindow *window = open_kernel("kernel void k(global int *a)\n{\n    a[0] = <b>;\n}\n");
    g_assert_cmpuint(get_first_problem(window)->lines[0], ==, 3);
    g_assert_cmpuint(get_first_problem(window)->column, ==, 12);
    activate(window, "run");
    g_assert_cmpint(get_cursor_line(window), ==, 3);
    g_assert_null(gsc_pane_get_specimen(gsc_kernel_view_get_pane(get_view(window))));

    const char *dressed = "kernel\u00a0void k(global int *a) // \u2013\n{\n"
                          "\u00a0a[get_global_id(0)] = \u200b\u22121;\n}\n";
    type_source(window, dressed);
    gtk_widget_activate_action(harness_find_label(window, "Replace All"), "problems.make-plain",
                               NULL);
    wait_for_check(window);
    g_assert_cmpstr(get_draft(window)->source, ==,
                    "kernel void k(global int *a) // \u2013\n{\n a[get_global_id(0)] = -1;\n}\n");
    harness_press(window, "ctrl+z");
    WAIT_UNTIL(g_str_equal(get_draft(window)->source, dressed));
    harness_press(window, "ctrl+f g e t");
    WAIT_UNTIL(harness_find_label(window, "1 match") && get_cursor_line(window) == 3);
    close_window(window);
}

static void test_range_and_repeat(void)
{
    GscWindow *window = open_kernel(TREE_SUM);
    type_field(window, "Work-items", "1024");
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(find_field(window, "n"))), ==, "1024");
    g_assert_cmpuint(gsc_draft_get_buffer(get_draft(window), 1)->length, ==, 64);
    press_field(window, "Repeat until one value is left");
    g_assert_cmpfloat(run_for_result(window), ==, 1024 * 1025 / 2.0);
    type_field(window, "n", "30");
    type_field(window, "Group size", "4");
    type_field(window, "in · Step", "2");
    g_assert_cmpfloat(run_for_result(window), ==, 30 * 30);

    type_source(window, "\n" TREE_SUM);
    g_assert_cmpfloat(run_for_result(window), ==, 30 * 30);
    type_field(window, "Work-items", "1,024");
    g_assert_cmpuint(gsc_draft_get_launch(get_draft(window), 0)->global[0], ==, 1024);
    activate(window, "run");
    g_assert_nonnull(harness_find_label(window, "Work-items: Write one to three sizes"));
    type_field(window, "Work-items", "8 x 8");
    g_assert_null(harness_find_label(window, "Work-items: Write"));
    g_assert_nonnull(strstr(get_first_problem(window)->message, "one dimension"));
    close_window(window);
}

static void test_macro_from_the_host(void)
{
    GscWindow *window = open_kernel("kernel void k(global int *a)\n"
                                    "{\n"
                                    "    local int t[WG];\n"
                                    "    t[get_local_id(0)] = 1;\n"
                                    "    a[get_global_id(0)] = t[get_local_id(0)];\n"
                                    "}\n");
    g_assert_nonnull(harness_find_label(window, "-D WG="));
    type_field(window, "Build options", "-D WG=6");
    type_field(window, "Build options", "-D WG=64");
    g_assert_cmpuint(gsc_draft_get_launch(get_draft(window), 0)->local[0], ==, 64);
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_GOOD);
    close_window(window);
}

static void test_launches(void)
{
    GscWindow *window =
        open_kernel("kernel void twice(global int *a) { a[get_global_id(0)] *= 2; }\n"
                    "kernel void plus(global int *a) { a[get_global_id(0)] += 3; }\n");
    type_field(window, "Work-items", "2");
    g_assert_cmpuint(gsc_draft_get_buffer(get_draft(window), 0)->length, ==, 64);
    type_field(window, "Work-items", "256");
    g_assert_cmpuint(gsc_draft_get_buffer(get_draft(window), 0)->length, ==, 256);
    choose_field(window, "a · Contents", 0);
    type_field(window, "a · Values", "5 6");
    g_assert_cmpfloat(run_for_result(window), ==, 13);
    press_field(window, "Move this launch later");
    g_assert_cmpfloat(run_for_result(window), ==, 16);
    gtk_widget_activate_action(find_field(window, "Add a launch"), "launch.add", "s", "twice");
    wait_for_check(window);
    g_assert_cmpfloat(run_for_result(window), ==, 32);
    choose_field(window, "Launch", 0);
    press_field(window, "Remove this launch");
    g_assert_cmpfloat(run_for_result(window), ==, 20);
    g_assert_nonnull(harness_find_label(window, "“plus” has no launch"));
    close_window(window);
}

static void test_copy_of_a_lesson(void)
{
    GscWindow *window = open_copy_of_naive_sum();
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_BAD);
    g_assert_cmpint(gsc_draft_get_output(get_draft(window), 0)->expect, ==, GSC_EXPECT_SUM);
    g_assert_false(gsc_document_is_modified(get_document(window)));

    GscSession *session = gsc_window_get_session(window);
    GscSpecimen *specimen = gsc_document_get_specimen(get_document(window));
    g_assert_true(gsc_session_get_specimen(session) == specimen);
    gtk_widget_activate_action(GTK_WIDGET(get_view(window)), "kernel.compare", "i", 1);
    g_assert_true(gsc_pane_get_specimen(get_compared(window, 1)) == specimen);
    gsc_session_show_page(gsc_window_get_session(window), "code");
    activate(window, "close-kernel");
    g_assert_null(get_view(window));
    g_assert_cmpuint(gsc_session_get_kernels(session)->len, ==, 0);
    close_window(window);
}

static int compare_times(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void on_checked(GscDocument *document, double *seconds)
{
    *seconds = g_test_timer_elapsed();
}

/* With -m perf: the time from a key in a lesson's source to its findings on their lines. */
static void test_latency(void)
{
    GscWindow *window = open_copy_of_naive_sum();
    double times[41], seconds = 0;
    g_signal_connect(get_document(window), "checked", G_CALLBACK(on_checked), &seconds);
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        harness_settle(GTK_WIDGET(window));
        g_test_timer_start();
        gtk_text_buffer_insert_at_cursor(get_text(window), "\n", -1);
        wait_for_check(window);
        g_assert_cmpuint(get_first_problem(window)->lines[0], >, i);
        times[i] = seconds * 1000;
    }
    qsort(times, G_N_ELEMENTS(times), sizeof *times, compare_times);
    g_test_minimized_result(times[20], "Edit to findings: least %.0f, median %.0f, most %.0f ms",
                            times[0], times[20], times[40]);
    close_window(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/code/paste-and-mend", test_paste_and_mend);
    g_test_add_func("/code/errors-undo-and-search", test_errors_undo_and_search);
    g_test_add_func("/code/range-and-repeat", test_range_and_repeat);
    g_test_add_func("/code/macro-from-the-host", test_macro_from_the_host);
    g_test_add_func("/code/launches", test_launches);
    g_test_add_func("/code/copy-of-a-lesson", test_copy_of_a_lesson);
    if (g_test_perf())
        g_test_add_func("/code/latency", test_latency);
    return harness_run();
}
