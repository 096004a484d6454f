#include "harness.h"

#include "app/compare/gsc-compare-page.h"
#include "app/widgets/gsc-histogram-view.h"
#include "base/gsc-error.h"

static GscComparePage *get_compare(GscWindow *window)
{
    return GSC_COMPARE_PAGE(gsc_window_get_page(window, "compare"));
}

static void click_label(gpointer root, const char *text)
{
    WAIT_UNTIL(harness_find_label(root, text));
    harness_click(harness_find_label(root, text), 4, 4);
}

static void test_opens_on_sum(void)
{
    GscWindow *window = harness_open_window();
    GscSession *session = gsc_window_get_session(window);
    gboolean on_cpu = gsc_session_get_engine(session)->kind == GSC_DEVICE_CPU;
    g_assert_cmpint(gsc_session_get_widen(session), ==, on_cpu);
    WAIT_UNTIL(!on_cpu || harness_find_label(harness_get_pane(window, 0), "race widened"));

    const GscRunState *tree = harness_wait_for_pane(window, 1);
    g_assert_false(tree->trace->simulated);
    g_assert_cmpstr(tree->headline.figure, ==, "465");
    g_assert_nonnull(harness_find_label(harness_get_pane(window, 1), "Right answer"));
    g_assert_nonnull(harness_find_label(harness_get_pane(window, 1), "No race found"));
    g_assert_nonnull(harness_find_label(harness_get_pane(window, 1), tree->trace->engine));
    g_assert_true(tree->trace->recorded);
    g_assert_nonnull(harness_find_label(harness_get_pane(window, 1), "recorded"));

    /* Whichever way the race fell. */
    harness_wait_for_pane(window, 0);
    g_assert_null(harness_find_label(harness_get_pane(window, 0), "Right answer"));
    g_assert_nonnull(harness_find_label(harness_get_pane(window, 0), "Race between groups"));

    GscTransport *transport =
        gsc_pane_pair_get_transport(gsc_compare_page_get_pair(get_compare(window)));
    guint n_steps = gsc_transport_get_n_steps(transport);
    g_assert_cmpuint(n_steps, >=, 9);
    harness_press(window, "Page_Up Page_Up");
    WAIT_UNTIL(gsc_transport_get_position(transport) == n_steps - 2);
    g_assert_nonnull(harness_find_label(transport, "barrier"));
    harness_press(window, "ctrl+space");
    WAIT_UNTIL(gsc_transport_get_position(transport) == n_steps);
    harness_close_window(window);
}

static void test_every_lesson_fits(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    for (guint i = 0; gsc_lesson_list()[i]; i++) {
        const GscLesson *lesson = gsc_lesson_list()[i];
        click_label(window, lesson->title);
        WAIT_UNTIL(gsc_compare_page_get_lesson(get_compare(window)) == lesson);
        g_assert_nonnull(harness_wait_for_pane(window, 0)->diagram);
        g_assert_cmpint(harness_wait_for_pane(window, 1)->headline.verdict.answer, ==,
                        GSC_ANSWER_RIGHT);
        static const char *const tabs[] = {"order", "source", "values", "report",
                                           "cost",  "host",   "picture"};
        for (gsize t = 0; t < G_N_ELEMENTS(tabs); t++) {
            gsc_pane_show_tab(harness_get_pane(window, 0), tabs[t]);
            harness_settle(GTK_WIDGET(window));
            g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(window)), <=, 1366);
            g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(window)), <=, 768);
        }
    }
    harness_close_window(window);
}

static void type_items(GscWindow *window, const char *keys)
{
    GtkWidget *items = harness_find(get_compare(window), GTK_TYPE_SPIN_BUTTON);
    gtk_widget_grab_focus(items);
    gtk_editable_select_region(GTK_EDITABLE(items), 0, -1);
    harness_press(window, keys);
}

static void test_parameters(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    g_assert_cmpstr(harness_wait_for_pane(window, 0)->headline.detail, ==,
                    "expected 465 · 232 lost");
    type_items(window, "1 0 0 Return");
    WAIT_UNTIL(harness_find_label(harness_get_pane(window, 1), "5050"));
    type_items(window, "0 Return");
    WAIT_UNTIL(harness_find_label(window, "from 1 to"));
    g_assert_cmpstr(harness_wait_for_pane(window, 1)->headline.figure, ==, "5050");
    harness_close_window(window);
}

static void test_lucky_run_can_be_shown_failing(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_IN_ORDER);
    g_assert_cmpstr(harness_wait_for_pane(window, 0)->headline.figure, ==, "465");
    g_assert_nonnull(harness_find_label(harness_get_pane(window, 0), "Right this time"));
    click_label(harness_get_pane(window, 0), "Show it failing");
    WAIT_UNTIL(harness_find_label(harness_get_pane(window, 0), "Wrong answer"));
    g_assert_cmpstr(harness_wait_for_pane(window, 0)->headline.figure, ==, "233");
    harness_close_window(window);
}

static void test_histogram_replays(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    harness_press(window, "ctrl+1");
    click_label(window, "Run ×200");
    WAIT_UNTIL(harness_find(harness_get_pane(window, 0), GSC_TYPE_HISTOGRAM_VIEW));
    GtkWidget *view = harness_find(harness_get_pane(window, 0), GSC_TYPE_HISTOGRAM_VIEW);
    const GscHistogram *histogram = gsc_histogram_view_get_histogram(GSC_HISTOGRAM_VIEW(view));
    WAIT_UNTIL(gsc_histogram_count(histogram, GSC_HISTOGRAM_POSSIBLE) > 0);
    harness_settle(view);

    g_assert_cmpuint(gsc_histogram_count(histogram, GSC_HISTOGRAM_SIMULATOR), ==, 200);
    g_assert_cmpuint(gsc_histogram_count(histogram, GSC_HISTOGRAM_POSSIBLE), ==, 11);

    /* The least result of the top row, which is the possible ones, and then of the row below. */
    for (int y = 25; y < 80; y += 40) {
        GscBar bar;
        int x = 0;
        /* Until then, the histogram may still move. */
        harness_wait_for_pane(window, 0);
        harness_wait_for_pane(window, 1);
        while (!gsc_histogram_hit(histogram, gtk_widget_get_width(view), x, y, &bar))
            g_assert_cmpint(++x, <, gtk_widget_get_width(view));
        g_autoptr(GscRun) before = g_object_ref(gsc_pane_get_run(harness_get_pane(window, 0)));
        harness_click(view, x + 2, y);
        WAIT_UNTIL(gsc_pane_get_run(harness_get_pane(window, 0)) != before);
        g_assert_cmpfloat(
            gsc_array_get(gsc_trace_get_output(harness_wait_for_pane(window, 0)->trace, 0), 0), ==,
            bar.example.value);
    }
    harness_close_window(window);
}

static GscTarget *make_kernel(const char *body)
{
    g_autofree char *source = g_strdup_printf("kernel void k(volatile global int *a) { %s }", body);
    g_autoptr(GscExperiment) experiment = gsc_experiment_new("<b>mine</b>", source);
    guint buffer = gsc_experiment_add_buffer(experiment, "a", GSC_TYPE_INT, 1,
                                             gsc_fill_constant(GSC_TYPE_INT, 0));
    gsc_launch_add_buffer(gsc_experiment_add_launch(experiment, "k", 1, 1), buffer);
    gsc_experiment_add_output(experiment, "a", buffer, 0, 1);
    return gsc_target_new_for_experiment(experiment, NULL);
}

static void show_kernel(GscWindow *window, const char *body)
{
    g_autoptr(GscTarget) kernel = make_kernel(body);
    gsc_session_set_kernel(gsc_window_get_session(window), window, kernel);
    gsc_pane_pair_show_target(gsc_compare_page_get_pair(get_compare(window)), 0, kernel);
}

static GtkWindow *find_dialog(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (GList *link = windows; link; link = link->next) {
        if (ADW_IS_MESSAGE_DIALOG(link->data))
            return link->data;
    }
    return NULL;
}

static void test_own_kernel_needs_consent(void)
{
    GscWindow *window = harness_open_window();
    show_kernel(window, "a[0] = 7;");
    g_assert_true(harness_wait_for_pane(window, 0)->trace->simulated);
    g_assert_nonnull(harness_find_label(harness_get_pane(window, 0), "<b>mine</b>"));
    gsc_pane_run(harness_get_pane(window, 0));
    g_assert_cmpstr(harness_wait_for_pane(window, 0)->headline.figure, ==, "7");
    g_assert_false(harness_wait_for_pane(window, 0)->trace->simulated);

    show_kernel(window, "while (a[0] == 0) {}");
    gsc_pane_run(harness_get_pane(window, 0));
    g_assert_cmpint(harness_wait_for_pane(window, 0)->needs, ==, GSC_CONSENT_HANG);
    g_assert_nonnull(find_dialog());
    gtk_window_close(find_dialog());
    harness_close_window(window);
}

static void test_crash_costs_one_run(void)
{
    GscWindow *window = harness_open_window();
    if (gsc_session_get_engine(gsc_window_get_session(window))->kind != GSC_DEVICE_CPU) {
        g_test_skip("only a CPU device is made to overrun on purpose");
    } else {
        show_kernel(window, "a[1] = 1;");
        gsc_pane_run(harness_get_pane(window, 0));
        g_assert_error(harness_wait_for_pane(window, 0)->error, GSC_ERROR, GSC_ERROR_CRASH);
        g_assert_nonnull(harness_find_label(harness_get_pane(window, 0), "Out of bounds"));
        gsc_pane_run(harness_get_pane(window, 1));
        g_assert_cmpstr(harness_wait_for_pane(window, 1)->headline.figure, ==, "465");
    }
    harness_close_window(window);
}

static void test_long_message(void)
{
    GscWindow *window = harness_open_window();
    g_autofree char *name = g_strnfill(300, 'x');
    g_autofree char *message =
        g_strdup_printf("Cannot save “/<i>%s”: No space left on device", name);
    gsc_session_tell(gsc_window_get_session(window), message);
    harness_settle(GTK_WIDGET(window));
    GtkWidget *label = harness_find_label(window, message);
    graphene_rect_t bounds;
    g_assert_true(gtk_widget_compute_bounds(label, GTK_WIDGET(window), &bounds));
    g_assert_true(graphene_rect_contains_rect(&GRAPHENE_RECT_INIT(0, 0, 1366, 768), &bounds));
    PangoLayout *layout = gtk_label_get_layout(GTK_LABEL(label));
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    g_assert_false(pango_layout_is_ellipsized(layout));
    g_assert_cmpint(height, <=, gtk_widget_get_height(label));
    harness_close_window(window);
}

static gboolean draw_slowly(gpointer data)
{
    g_usleep(1000);
    return G_SOURCE_CONTINUE;
}

/* As with software OpenGL, where the next frame is always due. */
static void test_results_arrive_while_drawing_never_rests(void)
{
    GscWindow *window = harness_open_window();
    guint frames = g_idle_add_full(GDK_PRIORITY_REDRAW, draw_slowly, NULL, NULL);
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    g_assert_cmpstr(harness_wait_for_pane(window, 0)->headline.figure, ==, "233");
    g_source_remove(frames);
    harness_close_window(window);
}

static void test_no_driver(void)
{
    gsc_engine_shutdown();
    g_setenv("OCL_ICD_VENDORS", g_get_user_config_dir(), TRUE);
    GscWindow *window = harness_open_window();
    g_assert_nonnull(harness_find_label(window, "pocl-opencl-icd"));
    g_assert_cmpstr(harness_wait_for_pane(window, 0)->headline.figure, ==, "233");
    g_assert_true(harness_wait_for_pane(window, 1)->trace->simulated);
    harness_close_window(window);
    g_unsetenv("OCL_ICD_VENDORS");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/window/opens-on-sum", test_opens_on_sum);
    g_test_add_func("/window/every-lesson-fits", test_every_lesson_fits);
    g_test_add_func("/window/parameters", test_parameters);
    g_test_add_func("/window/show-it-failing", test_lucky_run_can_be_shown_failing);
    g_test_add_func("/window/histogram-replays", test_histogram_replays);
    g_test_add_func("/window/own-kernel-needs-consent", test_own_kernel_needs_consent);
    g_test_add_func("/window/crash-costs-one-run", test_crash_costs_one_run);
    g_test_add_func("/window/messages", test_long_message);
    g_test_add_func("/window/slow-frames", test_results_arrive_while_drawing_never_rests);
    g_test_add_func("/window/no-driver", test_no_driver);
    return harness_run();
}
