/* The size of type on the screen. That of widgets is read from their fonts; that of pictures is
 * heard as they are painted, as the linker sends their calls to Pango through here.
 * GROUPSCOPE_TEST_SHOTS names a folder that gets a screenshot of each step. */
#include "harness.h"

#include "app/guide/gsc-guide.h"
#include "app/widgets/step/gsc-board-view.h"

#include <math.h>

#define SMALLEST 20.0 /* pixels, at 1366×768 */

typedef struct {
    double size;
    char text[64];
} Smallest;

static Smallest *listening;
static double picture_scale;

static double get_font_size(const PangoFontDescription *font)
{
    return pango_units_to_double(pango_font_description_get_size(font)) *
           (pango_font_description_get_size_is_absolute(font) ? 1 : 96.0 / 72);
}

static void note(Smallest *smallest, double size, const char *text)
{
    if (size >= smallest->size || !*text)
        return;
    smallest->size = size;
    g_strlcpy(smallest->text, text, sizeof smallest->text);
}

void real_show_layout(cairo_t *cr, PangoLayout *layout) __asm__("__real_pango_cairo_show_layout");
void hear_layout(cairo_t *cr, PangoLayout *layout) __asm__("__wrap_pango_cairo_show_layout");

void hear_layout(cairo_t *cr, PangoLayout *layout)
{
    double width = 0, height = get_font_size(pango_layout_get_font_description(layout));
    cairo_user_to_device_distance(cr, &width, &height);
    if (listening)
        note(listening, hypot(width, height) * picture_scale, pango_layout_get_text(layout));
    real_show_layout(cr, layout);
}

static double get_scale(GtkWidget *widget)
{
    graphene_matrix_t matrix;
    g_assert_true(
        gtk_widget_compute_transform(widget, GTK_WIDGET(gtk_widget_get_root(widget)), &matrix));
    return graphene_matrix_get_y_scale(&matrix);
}

static void look_at(GtkWidget *widget, Smallest *smallest)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    double size =
        get_font_size(pango_context_get_font_description(gtk_widget_get_pango_context(widget))) *
        get_scale(widget);
    if (GTK_IS_LABEL(widget))
        note(smallest, size, gtk_label_get_text(GTK_LABEL(widget)));
    else if (GTK_IS_TEXT_VIEW(widget) || GTK_IS_TEXT(widget))
        note(smallest, size, G_OBJECT_TYPE_NAME(widget));
    else if (GTK_IS_DRAWING_AREA(widget) || GSC_IS_BOARD_VIEW(widget))
        gtk_widget_queue_draw(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        look_at(child, smallest);
}

static Smallest find_smallest(GscWindow *window, const char *page)
{
    Smallest smallest = {INFINITY};
    harness_settle(GTK_WIDGET(window));
    picture_scale = get_scale(gsc_window_get_page(window, page));
    look_at(gsc_window_get_page(window, page), &smallest);
    listening = &smallest;
    harness_settle(GTK_WIDGET(window));
    listening = NULL;
    return smallest;
}

static void assert_readable(GscWindow *window, const char *page, const char *where)
{
    Smallest smallest = find_smallest(window, page);
    if (smallest.size < SMALLEST || !isfinite(smallest.size))
        g_test_fail_printf("%s: “%s” has %.1f pixels", where, smallest.text, smallest.size);
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, 1366);
    g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(window)), <=, 768);
}

static gboolean has_source_in_sight(GscWindow *window)
{
    GtkWidget *view = harness_find(window, GTK_TYPE_TEXT_VIEW);
    if (!view)
        return TRUE;
    GtkTextIter top;
    GdkRectangle sight;
    gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(view), &sight);
    gtk_text_view_get_line_at_y(GTK_TEXT_VIEW(view), &top, sight.y, NULL);
    return gtk_text_buffer_get_line_count(gtk_text_iter_get_buffer(&top)) -
               gtk_text_iter_get_line(&top) >=
           5;
}

static void take_screenshot(guint number)
{
    const char *folder = g_getenv("GROUPSCOPE_TEST_SHOTS");
    if (!folder)
        return;
    g_autofree char *path = g_strdup_printf("%s/%03u.png", folder, number);
    g_autoptr(GSubprocess) process =
        g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, "import", "-window", "root", path, NULL);
    g_assert_true(g_subprocess_wait_check(process, NULL, NULL));
}

static GscWindow *present(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.present", NULL);
    return window;
}

static void test_guided_steps(void)
{
    GscWindow *window = present();
    GscGuide *guide = GSC_GUIDE(gsc_window_get_guide(window));
    guint n_steps = 0;
    gsc_guide_start(guide, gsc_lesson_list()[0]);
    for (; gtk_widget_get_mapped(GTK_WIDGET(guide)); gsc_guide_advance(guide, 1), n_steps++) {
        for (guint side = 0; side < 2; side++) {
            if (gtk_widget_get_mapped(GTK_WIDGET(harness_get_pane(window, side))))
                harness_wait_for_pane(window, side);
        }
        WAIT_UNTIL(!harness_find_label(window, "Counting…"));
        assert_readable(window, "compare", gsc_guide_get_step(guide)->text);
        WAIT_UNTIL(has_source_in_sight(window));
        take_screenshot(n_steps);
    }
    g_test_message("%u steps", n_steps);
    g_assert_cmpuint(n_steps, >, g_strv_length((char **)gsc_lesson_list()));
    harness_close_window(window);
}

/* The source has been scrolled to its key line by the time the page is scaled. */
static void test_begun_before_presenting(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    harness_press(window, "ctrl+1");
    harness_wait_for_pane(window, 0);
    harness_press(window, "ctrl+g F5");
    harness_wait_for_pane(window, 0);
    assert_readable(window, "compare", "the first step");
    WAIT_UNTIL(has_source_in_sight(window));
    harness_close_window(window);
}

static void test_other_pages(void)
{
    GscWindow *window = present();
    harness_wait_for_pane(window, 0);
    assert_readable(window, "compare", "the Compare page");
    gsc_session_show_page(gsc_window_get_session(window), "step");
    WAIT_UNTIL(harness_find(window, GSC_TYPE_BOARD_VIEW));
    harness_press(window, "End");
    WAIT_UNTIL(harness_find_label(window, "Wrong answer"));
    assert_readable(window, "step", "the Step view");
    gsc_session_show_page(gsc_window_get_session(window), "basics");
    assert_readable(window, "basics", "the basics");
    harness_close_window(window);
}

static void test_scale_keys(void)
{
    GscWindow *window = harness_open_window();
    GtkWidget *page = gsc_window_get_page(window, "compare");
    harness_press(window, "ctrl+plus ctrl+plus ctrl+plus ctrl+plus");
    WAIT_UNTIL(get_scale(page) == 1.5);
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, 1366);
    harness_press(window, "ctrl+minus ctrl+minus ctrl+minus ctrl+minus");
    WAIT_UNTIL(get_scale(page) == 1);
    harness_close_window(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/presenting/scale-keys", test_scale_keys);
    g_test_add_func("/presenting/begun-before", test_begun_before_presenting);
    g_test_add_func("/presenting/other-pages", test_other_pages);
    g_test_add_func("/presenting/guided-steps", test_guided_steps);
    return harness_run();
}
