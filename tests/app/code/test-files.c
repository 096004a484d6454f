#include "analysis/gsc-open.h"
#include "app/code/gsc-argument-row.h"
#include "base/gsc-error.h"
#include "driver.h"

#include <glib/gstdio.h>
#include <utime.h>

static char *write_file(const char *name, const char *text)
{
    g_mkdir_with_parents(g_get_user_data_dir(), 0700);
    char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

static guint count_copies(void)
{
    g_autofree char *folder =
        g_build_filename(g_get_user_state_dir(), "groupscope", "unsaved", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    guint count = 0;
    for (const char *name; dir && (name = g_dir_read_name(dir));)
        count += g_str_has_suffix(name, ".groupscope");
    return count;
}

static GscWindow *open_file(const char *path)
{
    GscWindow *window = open_window();
    gsc_window_open(window, path, NULL);
    wait_for_check(window);
    return window;
}

static void test_source_stays_source(void)
{
    g_autofree char *path = write_file("<b>a&b_.cl", RACY_SUM);
    GscWindow *window = open_file(path);
    GscDocument *document = get_document(window);
    g_assert_nonnull(harness_find_label(window, "<b>a&b_.cl"));
    type_source(window, SOUND_SUM);
    activate(window, "save");
    assert_holds(path, SOUND_SUM);
    g_assert_false(gsc_document_is_modified(document));

    wait_for_check(window);
    type_field(window, "Work-items", "128");
    g_assert_false(gsc_document_fits_its_file(document));
    g_assert_true(gsc_document_save(document, path, NULL));
    assert_holds(path, SOUND_SUM);
    g_assert_true(gsc_document_is_modified(document));

    g_autofree char *sim = write_file("kept.sim", "kept");
    g_autoptr(GError) error = NULL;
    g_assert_false(gsc_document_save(document, sim, &error));
    g_assert_error(error, GSC_ERROR, GSC_ERROR_INPUT);
    assert_holds(sim, "kept");

    g_autofree char *whole = write_file("whole.groupscope", "");
    g_assert_true(gsc_document_save(document, whole, NULL));
    g_assert_false(gsc_document_is_modified(document));
    g_autoptr(GscPlan) saved = gsc_open_plan(whole, NULL, NULL, NULL);
    g_assert_cmpstr(saved->program->title, ==, "whole");
    g_assert_cmpstr(gsc_plan_get_launch(saved, 0)->global, ==, "128");
    g_assert_true(gsc_plan_get_launch(saved, 0)->guessed_local);
    harness_close_window(window);
}

static void test_closing_asks(void)
{
    g_autofree char *path = write_file("asks.cl", RACY_SUM);
    GscWindow *window = open_file(path);
    type_source(window, SOUND_SUM);
    gtk_window_close(GTK_WINDOW(window));
    answer_dialog("“asks.cl” has changes", "close");
    g_assert_true(gsc_document_is_modified(get_document(window)));

    g_assert_no_errno(g_utime(path, &(struct utimbuf){1000, 1000}));
    activate(window, "close-kernel");
    answer_dialog("Save Before Closing?", "save");
    assert_holds(path, RACY_SUM);
    answer_dialog("Another program", "replace");
    assert_holds(path, SOUND_SUM);
    g_assert_null(get_view(window));
    harness_close_window(window);
}

static void test_crash_loses_nothing(void)
{
    g_autofree char *path = write_file("crash.cl", RACY_SUM);
    GscWindow *window = open_file(path);
    type_source(window, SOUND_SUM "kernel void half_typed(");
    WAIT_UNTIL(count_copies() == 1);
    g_autoptr(GPtrArray) while_open = gsc_recovery_adopt_all();
    g_assert_cmpuint(while_open->len, ==, 0);
    harness_settle(GTK_WIDGET(window));
    harness_close_window(window);

    window = open_window();
    wait_for_check(window);
    g_assert_cmpstr(get_plan(window)->program->source, ==, SOUND_SUM "kernel void half_typed(");
    g_assert_cmpstr(gsc_document_get_path(get_document(window)), ==, path);
    g_assert_cmpstr(get_plan(window)->program->include_dir, ==, g_get_user_data_dir());
    activate(window, "close-kernel");
    answer_dialog("Save Before Closing?", "discard");
    g_assert_cmpuint(count_copies(), ==, 0);
    assert_holds(path, RACY_SUM);
    harness_close_window(window);
}

static void drop_file(GscWindow *window, const char *path)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_set_boxed(g_value_init(&value, GDK_TYPE_FILE_LIST), &(GSList){file});
    gboolean taken = FALSE;
    for (guint i = 0; !taken && i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_DROP_TARGET(controller))
            g_signal_emit_by_name(controller, "drop", &value, 0.0, 0.0, &taken);
    }
    g_assert_true(taken);
}

static void test_drop_and_numbers(void)
{
    g_autofree char *newer =
        write_file("new.groupscope", "{\"format\": \"groupscope-experiment\", \"version\": 99}");
    g_free(write_file("drop.cl", SOUND_SUM));
    g_autofree char *sim =
        write_file("drop.sim", "drop.cl\nsum\n4 1 1\n2 1 1\n<size=16 fill=1>\n<size=4 dump> 0\n");
    g_autofree char *good = write_file("good.csv", "value\r\n10\r\n20\r\n30\r\n40\r\n");
    g_autofree char *bad = write_file("bad.csv", "value\nabout 15\n20\n");
    GscWindow *window = open_window();
    drop_file(window, newer);
    answer_dialog("99", "close");
    drop_file(window, sim);
    wait_for_check(window);
    g_assert_false(gsc_document_fits_its_file(get_document(window)));

    GscArgumentRow *row =
        GSC_ARGUMENT_ROW(gtk_widget_get_ancestor(find_field(window, "in"), GSC_TYPE_ARGUMENT_ROW));
    gsc_argument_row_load(row, bad);
    answer_dialog("Line 2", "close");
    gsc_argument_row_load(row, good);
    WAIT_UNTIL(harness_find_label(window, "good.csv: Read 4 values; skipped line 1."));
    wait_for_check(window);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(run_kernel(window)->trace, 0), 0), ==,
                      100);
    gpointer alive = window;
    g_object_add_weak_pointer(G_OBJECT(window), &alive);
    gtk_window_close(GTK_WINDOW(window));
    answer_dialog("Save Before Closing?", "discard");
    WAIT_UNTIL(g_atomic_pointer_get(&alive) == NULL);
}

/* As the first release left it: a file of version 1, and where it came from. */
static void test_released_work_is_restored(void)
{
    g_autofree char *folder =
        g_build_filename(g_get_user_state_dir(), "groupscope", "unsaved", NULL);
    g_autofree char *copy = g_build_filename(folder, "old.groupscope", NULL);
    g_autofree char *origin = g_build_filename(folder, "old.origin", NULL), *text = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "app", "code", "unsaved.groupscope", NULL), &text, NULL,
        NULL));
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(copy, text, -1, NULL));
    g_assert_true(g_file_set_contents(origin, "(b'/nowhere/mine.cl', b'/nowhere')", -1, NULL));
    GscWindow *window = open_window();
    wait_for_check(window);
    g_assert_cmpstr(gsc_document_get_name(get_document(window)), ==, "mine.cl");
    g_assert_true(gsc_document_is_modified(get_document(window)));
    g_assert_cmpstr(get_first_problem(window)->title, ==, "Race between groups");
    close_window(window);
}

static void test_reference(void)
{
    g_autofree char *path = write_file("reference.cl", SOUND_SUM);
    GscWindow *window = open_window();
    activate(window, "new");
    type_source(window, "kernel void sum(global const int *in, global int *total)\n"
                        "{ if (get_global_id(0) > 0) atomic_add(total, in[get_global_id(0)]); }");
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_GOOD);
    gsc_form_load_reference(gsc_kernel_view_get_form(get_view(window)), path);
    wait_for_check(window);
    g_assert_cmpstr(get_first_problem(window)->title, ==, "Wrong answer");
    press_button(window, "Use no reference");
    g_assert_cmpint(get_first_problem(window)->tone, ==, GSC_TONE_GOOD);
    close_window(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/code/crash-loses-nothing", test_crash_loses_nothing);
    g_test_add_func("/code/source-stays-source", test_source_stays_source);
    g_test_add_func("/code/closing-asks", test_closing_asks);
    g_test_add_func("/code/drop-and-numbers", test_drop_and_numbers);
    g_test_add_func("/code/released-work-is-restored", test_released_work_is_restored);
    g_test_add_func("/code/reference", test_reference);
    return harness_run();
}
