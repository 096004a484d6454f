#include "harness.h"

#include "app/widgets/gsc-page.h"
#include "draw/basics/gsc-basics.h"

#include <glib/gstdio.h>

static GscWindow *open_basics(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    gsc_session_show_page(gsc_window_get_session(window), "basics");
    harness_settle(GTK_WIDGET(window));
    return window;
}

/* At every size, a sweep from left to right meets each item once, in order. */
static void test_every_item_can_be_pointed_at(void)
{
    for (guint items = 1; items <= 32; items++) {
        for (guint local = 1; local <= 8; local++) {
            GscBasics basics = {items, local, 2};
            int last = -1;
            for (int x = 0; x < 1000; x++) {
                int item = gsc_basics_find_item(&basics, 1000, 500, x, 150);
                g_assert_true(item == -1 || item == last || item == last + 1);
                last = MAX(last, item);
            }
            g_assert_cmpint(last + 1, >=, items);
            g_assert_cmpint(last + 1, <, items + local);
            g_assert_cmpint((last + 1) % local, ==, 0);
        }
    }
}

static void test_description(void)
{
    g_autofree char *text = gsc_basics_describe(&(GscBasics){31, 5, 3});
    g_assert_cmpstr(text, ==,
                    "Cells of global memory: 31. Work-groups: 7, each with its own local memory. "
                    "Items in a group: 5. Spare items: 4. Compute units: 3.");
}

static void test_ids(void)
{
    GscWindow *window = open_basics();
    GtkWidget *page = gsc_window_get_page(window, "basics");
    GtkWidget *picture = harness_find(page, GTK_TYPE_DRAWING_AREA);
    gtk_test_accessible_assert_role(picture, GTK_ACCESSIBLE_ROLE_IMG);
    WAIT_UNTIL(gtk_widget_is_focus(picture));
    /* A pointer that rests on an item does not take the choice from the keys. */
    harness_click(picture, gtk_widget_get_width(picture) / 2.0, 40);
    harness_press(window, "End Left");
    WAIT_UNTIL(harness_find_label(page, "18 = group id 4 × group size 4 + local id 2: a spare"));

    /* The sliders of the items and of the group size follow the picture. */
    harness_press(window, "Tab Home Right Right Right Right Tab Left");
    WAIT_UNTIL(harness_find_label(page, "group size 3"));
    harness_press(window, "shift+Tab shift+Tab End Left");
    WAIT_UNTIL(harness_find_label(page, "Global id 4 = group id 1 × group size 3 + local id 1"));

    int x = 0, y = gtk_widget_get_height(picture) / 3;
    while (gsc_basics_find_item(&(GscBasics){5, 3, 2}, gtk_widget_get_width(picture),
                                gtk_widget_get_height(picture), x, y) != 2)
        x++;
    harness_click(picture, x + 5, y);
    WAIT_UNTIL(harness_find_label(page, "Global id 2 = group id 0 × group size 3 + local id 2"));
    harness_close_window(window);
}

static void test_steps_lead_to_lesson_one(void)
{
    GscWindow *window = open_basics();
    for (guint topic = 0; topic < GSC_N_TOPICS; topic++) {
        g_autofree char *count = g_strdup_printf("%u/%d", topic + 1, GSC_N_TOPICS);
        WAIT_UNTIL(harness_find_label(window, count));
        harness_press(window, "Page_Down");
    }
    WAIT_UNTIL(harness_find_label(window, "Explore Freely"));
    g_assert_nonnull(harness_find_label(window, gsc_lesson_list()[0]->question));
    harness_press(window, "Page_Up");
    WAIT_UNTIL(harness_find_label(window, "Groups run in no promised order"));
    harness_close_window(window);
}

static void test_export(void)
{
    static const char *const formats[][2] = {
        {"basics.png", "\x89PNG"}, {"basics.svg", "<?xml"}, {"basics.pdf", "%PDF"}};
    GscWindow *window = open_basics();
    GscPage *page = GSC_PAGE(gsc_window_get_page(window, "basics"));
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *path = g_build_filename(folder, formats[i][0], NULL), *bytes = NULL;
        gsize length = 0;
        g_assert_true(GSC_PAGE_GET_IFACE(page)->export(page, path, NULL));
        g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));
        g_assert_true(g_str_has_prefix(bytes, formats[i][1]));
        g_assert_cmpuint(length, >, 10000);
        g_unlink(path);
    }
    g_rmdir(folder);
    harness_close_window(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/basics/every-item-can-be-pointed-at", test_every_item_can_be_pointed_at);
    g_test_add_func("/basics/description", test_description);
    g_test_add_func("/basics/ids", test_ids);
    g_test_add_func("/basics/steps-lead-to-lesson-one", test_steps_lead_to_lesson_one);
    g_test_add_func("/basics/export", test_export);
    return harness_run();
}
