/* Clicks and keys in a seeded order. GTK's warnings are fatal, and the window must still work and
 * be freed afterwards. GROUPSCOPE_TEST_SEED and GROUPSCOPE_TEST_ACTIONS give other and longer runs.
 */
#include "harness.h"

#define ACTIONS 120

static guint get_setting(const char *name, guint usual)
{
    return g_getenv(name) ? (guint)g_ascii_strtoull(g_getenv(name), NULL, 10) : usual;
}

static void close_dialogs(GscWindow *window)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (GList *link = windows; link; link = link->next) {
        if (link->data != window && gtk_widget_get_visible(link->data))
            gtk_window_close(link->data);
    }
}

/* Under the title bar, where no click closes the window. */
static void click_somewhere(GscWindow *window, GRand *random)
{
    int x = g_rand_int_range(random, 12, 1350), y = g_rand_int_range(random, 56, 750);
    g_test_message("click %d %d", x, y);
    harness_click(GTK_WIDGET(window), x, y);
}

static void press_something(GscWindow *window, GRand *random)
{
    static const char *const keys[] = {
        "ctrl+1",     "ctrl+2",    "ctrl+3",    "ctrl+4",     "ctrl+5", "ctrl+6", "ctrl+7",
        "ctrl+8",     "ctrl+0",    "alt+1",     "alt+1",      "alt+1",  "alt+2",  "alt+3",
        "alt+5",      "ctrl+g",    "ctrl+l",    "ctrl+e",     "ctrl+n", "ctrl+r", "ctrl+shift+r",
        "ctrl+space", "ctrl+z",    "ctrl+plus", "ctrl+minus", "F5",     "F9",     "Escape",
        "Tab",        "Tab",       "shift+Tab", "Left",       "Right",  "Up",     "Down",
        "Page_Down",  "Page_Down", "Page_Up",   "Home",       "End",    "s",      "shift+b",
    };
    const char *key = keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))];
    g_test_message("key %s", key);
    harness_press(window, key);
}

static void test_random(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(get_setting("GROUPSCOPE_TEST_SEED", 1));
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    for (guint i = get_setting("GROUPSCOPE_TEST_ACTIONS", ACTIONS); i > 0; i--) {
        if (g_rand_boolean(random))
            click_somewhere(window, random);
        else
            press_something(window, random);
        close_dialogs(window);
    }
    gsc_window_open(window, "sum/tree", "/");
    gsc_session_show_page(gsc_window_get_session(window), "compare");
    g_assert_nonnull(harness_wait_for_pane(window, 0)->diagram);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.scale", "i", 0);
    harness_close_window(window);
}

/* The control that has the focus goes with its lesson, and then the page goes. */
static void test_focus_in_what_goes(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    for (guint i = 0; i < 2; i++) {
        harness_press(window, "alt+1 ctrl+4");
        harness_wait_for_pane(window, 0);
        gsc_pane_show_tab(harness_get_pane(window, 0), "report");
        harness_click(i == 0 ? harness_find(window, GTK_TYPE_SPIN_BUTTON)
                             : harness_find_label(window, "items in groups"),
                      12, 8);
        harness_press(window, "ctrl+5 alt+3 alt+1");
        g_assert_nonnull(harness_wait_for_pane(window, 0)->diagram);
    }
    harness_close_window(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/random/focus-in-what-goes", test_focus_in_what_goes);
    g_test_add_func("/random/actions", test_random);
    return harness_run();
}
