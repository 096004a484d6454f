#include "base/gsc-error.h"
#include "driver.h"
#include "formats/gsc-open.h"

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
    g_autoptr(GscDraft) saved = gsc_open_draft(whole, NULL, NULL);
    g_assert_cmpstr(saved->title, ==, "whole");
    g_assert_cmpuint(gsc_draft_get_launch(saved, 0)->global[0], ==, 128);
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
    g_assert_cmpstr(get_draft(window)->source, ==, SOUND_SUM "kernel void half_typed(");
    g_assert_cmpstr(gsc_document_get_path(get_document(window)), ==, path);
    g_assert_cmpstr(get_draft(window)->include_dir, ==, g_get_user_data_dir());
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
    g_autofree char *source = write_file("drop.cl", SOUND_SUM);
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

    gsc_form_load_buffer(gsc_kernel_view_get_form(get_view(window)), 0, bad);
    answer_dialog("Line 2", "close");
    gsc_form_load_buffer(gsc_kernel_view_get_form(get_view(window)), 0, good);
    WAIT_UNTIL(harness_find_label(window, "good.csv"));
    wait_for_check(window);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(run_kernel(window)->trace, 0), 0), ==,
                      100);
    g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
    gtk_window_close(GTK_WINDOW(window));
    answer_dialog("Save Before Closing?", "discard");
    WAIT_UNTIL(window == NULL);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/code/crash-loses-nothing", test_crash_loses_nothing);
    g_test_add_func("/code/source-stays-source", test_source_stays_source);
    g_test_add_func("/code/closing-asks", test_closing_asks);
    g_test_add_func("/code/drop-and-numbers", test_drop_and_numbers);
    return harness_run();
}
