#include "app/compare/gsc-compare-page.h"
#include "base/gsc-diff.h"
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

    type_field(window, "Expected result", "total=sum(in)");
    g_assert_cmpint(run_kernel(window)->headline.verdict.answer, ==, GSC_ANSWER_WRONG);
    type_source(window, SOUND_SUM);
    g_assert_false(is_marked(window, 3));
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_GOOD);
    const GscRunState *state = run_kernel(window);
    g_assert_cmpint(state->headline.verdict.answer, ==, GSC_ANSWER_RIGHT);
    g_assert_true(state->checked ==
                  gsc_target_get_checked(gsc_checker_get_target(get_checker(window))));
    close_window(window);
}

static void test_errors_undo_and_search(void)
{
    GscWindow *window = open_kernel("kernel void k(global int *a)\n{\n    a[0] = <b>;\n}\n");
    g_assert_cmpuint(get_first_problem(window)->lines[0], ==, 3);
    g_assert_cmpuint(get_first_problem(window)->columns[0], ==, 12);
    activate(window, "run");
    g_assert_cmpint(get_cursor_line(window), ==, 3);
    g_assert_null(gsc_pane_get_target(gsc_kernel_view_get_pane(get_view(window))));

    const char *dressed = "kernel\u00a0void k(global int *a) // \u2013\n{\n"
                          "\u00a0a[get_global_id(0)] = \u200b\u22121;\n}\n";
    type_source(window, dressed);
    press_button(window, "Replace All Such Characters");
    g_assert_cmpstr(get_plan(window)->program->source, ==,
                    "kernel void k(global int *a) // \u2013\n{\n a[get_global_id(0)] = -1;\n}\n");
    harness_press(window, "ctrl+z");
    WAIT_UNTIL(g_str_equal(get_plan(window)->program->source, dressed));
    harness_press(window, "ctrl+f g e t");
    WAIT_UNTIL(harness_find_label(window, "1 match") && get_cursor_line(window) == 3);
    close_window(window);
}

static void test_range_and_repeat(void)
{
    GscWindow *window = open_kernel(TREE_SUM);
    g_assert_cmpstr(get_guess(window, "Work-items"), ==, "64");
    type_field(window, "Work-items", "1024");
    g_assert_cmpstr(get_guess(window, "n"), ==, "1024");
    g_assert_cmpstr(get_guess(window, "Length of out"), ==, "64");
    g_assert_cmpstr(get_guess(window, "Length of part"), ==, "16");
    gtk_check_button_set_active(GTK_CHECK_BUTTON(find_field(window, "Repeating")), TRUE);
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(find_field(window, "Repeat"))), ==,
                    "in, out, n");
    g_assert_cmpfloat(run_for_result(window), ==, 1024 * 1025 / 2.0);
    type_field(window, "n", "30");
    type_field(window, "Work-items", "roundup(n, 4)");
    type_field(window, "Group size", "4");
    type_field(window, "in", "2 * i + 1");
    g_assert_cmpfloat(run_for_result(window), ==, 30 * 30);
    type_source(window, "\n" TREE_SUM);
    g_assert_cmpfloat(run_for_result(window), ==, 30 * 30);

    type_field(window, "n", "2.5");
    activate(window, "run");
    g_assert_nonnull(harness_find_label(window, "n: The type int cannot hold"));
    type_field(window, "n", "");
    g_assert_null(harness_find_label(window, "n: The type"));
    type_field(window, "Length of part", "3");
    g_assert_nonnull(strstr(get_first_problem(window)->message, "part[3]"));
    close_window(window);
}

static void test_offers(void)
{
    GscWindow *window = open_kernel("local int t[WG];\nt[get_local_id(0)] = 1;\n"
                                    "*total += in[get_global_id(0)];\n");
    press_button(window, "Wrap It in a Kernel");
    g_assert_cmpuint(get_first_problem(window)->lines[0], ==, 6);
    type_source(window,
                "kernel void k(global int *a) { local int t[WG]; t[get_local_id(0)] = 1; }");
    press_button(window, "Build with -DWG=16");
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_GOOD);
    type_field(window, "Build options", "-D WG=64");
    g_assert_cmpstr(get_guess(window, "Group size"), ==, "64");
    close_window(window);
}

static void test_launches(void)
{
    GscWindow *window =
        open_kernel("kernel void twice(global int *a) { a[get_global_id(0)] *= 2; }\n"
                    "kernel void plus(global int *a) { a[get_global_id(0)] += 3; }\n");
    type_field(window, "Work-items", "256");
    g_assert_cmpstr(get_guess(window, "Length of a"), ==, "256");
    type_field(window, "a", "5 6");
    g_assert_cmpfloat(run_for_result(window), ==, 13);
    press_button(window, "Move this launch later");
    g_assert_cmpfloat(run_for_result(window), ==, 16);
    gtk_widget_activate_action(find_field(window, "Launch"), "form.add", "s", "twice");
    g_assert_cmpfloat(run_for_result(window), ==, 32);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(find_field(window, "Launch")), 0);
    press_button(window, "Remove this launch");
    g_assert_cmpfloat(run_for_result(window), ==, 20);
    g_assert_nonnull(harness_find_label(window, "“plus” has no launch"));
    close_window(window);
}

static void test_findings_come_early(void)
{
    GscWindow *window = open_kernel("");
    gtk_text_buffer_set_text(get_text(window),
                             "kernel void k(global const int *in, global int *out, int n)\n"
                             "{ int sum = 0; for (int r = 0; r < n; r--)\n"
                             "sum += in[r];\n"
                             "out[get_global_id(0)] = sum; }",
                             -1);
    g_test_timer_start();
    WAIT_UNTIL(is_marked(window, 3));
    g_test_message("marked after %.2f s", g_test_timer_elapsed());
    g_assert_true(gsc_checker_is_busy(get_checker(window)));
    harness_press(window, "Escape");
    wait_for_check(window);
    g_assert_true(is_marked(window, 3));
    close_window(window);
}

static void test_unreached_is_not_green(void)
{
    GscWindow *window = open_kernel("kernel void k(global int *a)\n"
                                    "{ if (get_local_id(0) > get_local_size(0))\na[0] = 1; }\n"
                                    "kernel void picture(read_only image2d_t im, global float4 *o)"
                                    "{ *o = read_imagef(im, (int2)0); }");
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_DOUBTFUL);
    g_assert_nonnull(strstr(get_first_problem(window)->message, "3"));
    g_assert_nonnull(harness_find_label(window, "“picture” was left out"));
    close_window(window);
}

static void test_fix_and_undo(void)
{
    const char *racy = "kernel void k(global int *a, local int *t)\n{\n"
                       "    t[get_local_id(0)] = a[get_global_id(0)];\n"
                       "    a[get_global_id(0)] = t[0];\n}\n";
    GscWindow *window = open_kernel(racy);
    press_button(window, "Compare");
    g_assert_cmpstr(gsc_target_get_title(gsc_pane_get_target(get_compared(window, 0))), ==,
                    "Kernel 1");
    g_assert_cmpstr(gsc_target_get_title(gsc_pane_get_target(get_compared(window, 1))), ==,
                    "Kernel 1, fixed");
    gsc_session_show_page(gsc_window_get_session(window), "code");
    g_assert_nonnull(harness_find_label(window, "barrier(CLK_LOCAL_MEM_FENCE);"));
    press_button(window, "Apply");
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_GOOD);
    harness_press(window, "ctrl+z");
    WAIT_UNTIL(g_str_equal(get_plan(window)->program->source, racy));
    close_window(window);
}

static void test_sweep(void)
{
    GscWindow *window =
        open_kernel("kernel void k(global const int *in, global int *top, int n)\n"
                    "{ int i = get_global_id(0); if (i < n) atomic_max(top, in[i]); }");
    type_field(window, "Expected result", "top=max(in)");
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_GOOD);
    GscDocument *original = get_document(window);
    press_button(window, "S_weep");
    WAIT_UNTIL(harness_find_label(window, "A case fails"));
    press_button(window, "Open This Case");
    WAIT_UNTIL(get_document(window) != original);
    wait_for_check(window);
    g_assert_cmpstr(get_first_problem(window)->title, ==, "Wrong answer");
    gsc_document_close(original, TRUE);
    close_window(window);
}

static void test_diff(void)
{
    g_auto(GStrv) lines = gsc_diff_lines("{\n  a;\n  b;\n  c;\n  d;\n  e;\n  f;\n",
                                         "{\n  a;\n  wait;\n  b;\n  c;\n  d;\n  e;\n    g;\n");
    g_autofree char *text = g_strjoinv("|", lines);
    g_assert_cmpstr(text, ==, "  a;|+ wait;|  b;|⋯|  e;|- f;|+   g;");
}

static void test_copy_of_a_lesson(void)
{
    GscWindow *window = open_copy_of_naive_sum();
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_BAD);
    g_assert_true(g_str_has_prefix(gsc_plan_get_output(get_plan(window), 0)->formula, "sum("));
    g_assert_false(gsc_document_is_modified(get_document(window)));

    GscSession *session = gsc_window_get_session(window);
    GscTarget *target = gsc_checker_get_target(get_checker(window));
    g_assert_true(gsc_session_get_target(session) == target);
    gtk_widget_activate_action(GTK_WIDGET(get_view(window)), "kernel.compare", "i", 1);
    g_assert_true(gsc_pane_get_target(get_compared(window, 1)) == target);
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

static void on_checked(GscChecker *checker, double *seconds)
{
    if (*seconds == 0 && !gsc_checker_is_busy(checker))
        *seconds = g_test_timer_elapsed();
}

/* With -m perf: the time from a key in a lesson's source to its findings on their lines. */
static void test_latency(void)
{
    GscWindow *window = open_copy_of_naive_sum();
    double times[41], seconds = 0;
    g_signal_connect(get_checker(window), "changed", G_CALLBACK(on_checked), &seconds);
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        harness_settle(GTK_WIDGET(window));
        seconds = 0;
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
    g_test_add_func("/code/offers", test_offers);
    g_test_add_func("/code/findings-come-early", test_findings_come_early);
    g_test_add_func("/code/unreached-is-not-green", test_unreached_is_not_green);
    g_test_add_func("/code/fix-and-undo", test_fix_and_undo);
    g_test_add_func("/code/sweep", test_sweep);
    g_test_add_func("/code/diff", test_diff);
    g_test_add_func("/code/launches", test_launches);
    g_test_add_func("/code/copy-of-a-lesson", test_copy_of_a_lesson);
    if (g_test_perf())
        g_test_add_func("/code/latency", test_latency);
    return harness_run();
}
