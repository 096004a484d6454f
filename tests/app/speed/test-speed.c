#include "harness.h"

#include "app/speed/gsc-speed-page.h"
#include "app/speed/gsc-speed-view.h"
#include "app/speed/gsc-speed-words.h"
#include "model/support.h"

#include <glib/gstdio.h>
#include <gtksourceview/gtksource.h>

static const GscLadder *find_ladder(const char *name)
{
    const GscRung *rung = NULL;
    return gsc_ladder_find(name, &rung, NULL);
}

static GscSpeedPage *open_page(GscWindow *window)
{
    gsc_session_show_page(gsc_window_get_session(window), "speed");
    harness_settle(GTK_WIDGET(window));
    return GSC_SPEED_PAGE(gsc_window_get_page(window, "speed"));
}

static void assert_source_has(GscSpeedPage *page, const char *part)
{
    g_autofree char *text = NULL;
    g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(harness_find(page, GTK_SOURCE_TYPE_VIEW))),
                 "text", &text, NULL);
    assert_contains(text, part);
}

static void assert_text(char *text, const char *expected)
{
    g_assert_cmpstr(text, ==, expected);
    g_free(text);
}

/* The middle of the positions that hit `point`. */
static graphene_point_t locate(const GscLadderChart *plot, int width, int height,
                               const GscBenchPoint *point)
{
    int sum_x = 0, sum_y = 0, hits = 0;
    for (int y = 0; y < height; y += 8) {
        for (int x = 0; x < width; x += 16) {
            if (gsc_ladder_chart_hit(plot, gsc_theme_get(FALSE), width, height, x, y) != point)
                continue;
            sum_x += x;
            sum_y += y;
            hits++;
        }
    }
    g_assert_cmpint(hits, >, 0);
    return GRAPHENE_POINT_INIT((float)sum_x / hits, (float)sum_y / hits);
}

static const GscBenchPoint *add_point(GscBench *bench, GscBenchPoint point)
{
    GscBenchPoint *copy = gsc_bench_point_copy(&point);
    g_ptr_array_add(bench->points, copy);
    return copy;
}

static void test_plot(void)
{
    const GscLadder *sum = find_ladder("sum");
    const GscRung *slow = &sum->rungs[0], *fast = &sum->rungs[1];
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    g_autoptr(GscBench) bench = gsc_bench_new(device);
    g_autofree char *reason = g_strdup("Too slow.");
    bench->bandwidth = 20e9;
    const GscBenchPoint *points[] = {
        add_point(bench, (GscBenchPoint){sum, slow, 1 << 12, .rate = 0.5}),
        add_point(bench, (GscBenchPoint){sum, fast, 1 << 16, .rate = 5, .right = TRUE}),
        add_point(bench, (GscBenchPoint){sum, fast, 1 << 20, .rate = 50, .right = TRUE}),
    };
    add_point(bench, (GscBenchPoint){sum, slow, 1 << 14, reason});

    /* Equal ratios are equal distances, up and to the right. */
    graphene_point_t at[3];
    for (guint i = 0; i < G_N_ELEMENTS(at); i++)
        at[i] = locate(&(GscLadderChart){sum, bench}, 640, 360, points[i]);
    g_assert_cmpfloat(at[2].x, >, at[0].x + 300);
    g_assert_cmpfloat(at[2].y, <, at[0].y - 200);
    g_assert_cmpfloat_with_epsilon(at[1].x, (at[0].x + at[2].x) / 2, 12);
    g_assert_cmpfloat_with_epsilon(at[1].y, (at[0].y + at[2].y) / 2, 8);

    g_assert_true(gsc_speed_find_point(bench, slow, 0) == points[0]);
    g_assert_null(gsc_speed_find_point(bench, slow, 1 << 14));
    assert_text(gsc_speed_remark_on_rung(bench, slow), "Not measured from size 2¹⁴ on. Too slow.");
    assert_text(gsc_speed_remark_on_rung(bench, fast),
                "Data that stays in caches or registers can pass the ceiling.");
    assert_text(gsc_speed_format_rounding(points[0]), "Wrong answer");
    assert_text(gsc_speed_format_rate(0.001234), "0.00123");
    assert_text(gsc_speed_format_rate(2904.4), "2904");
    assert_text(gsc_speed_format_size(1024), "1024");
    assert_text(gsc_speed_format_size((guint64)1 << 32), "2³²");
}

static void test_barriers_on_a_cpu(void)
{
    const GscLadder *sum = find_ladder("sum");
    const GscRung *plain = &sum->rungs[1], *tree = &sum->rungs[2];
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    g_autoptr(GscBench) bench = gsc_bench_new(device);
    char without[] = "a[i] += a[i + n];", with[] = "barrier(CLK_LOCAL_MEM_FENCE);";
    bench->bandwidth = 20e9;
    add_point(bench, (GscBenchPoint){sum, plain, 4096, .source = without, .rate = 5});
    add_point(bench, (GscBenchPoint){sum, tree, 4096, .source = with, .rate = 1});
    device->kind = GSC_DEVICE_GPU;
    assert_text(gsc_speed_remark_on_rung(bench, tree), "");
    device->kind = GSC_DEVICE_CPU;
    assert_text(gsc_speed_remark_on_rung(bench, plain), "");
    assert_text(gsc_speed_remark_on_rung(bench, tree),
                "Here a plainer kernel is faster: barriers cost a CPU far more than a GPU.");
}

static void assert_exports(GscSpeedPage *page, const char *name, const char *start)
{
    g_autofree char *path = g_build_filename(get_scratch(), name, NULL);
    g_autofree char *contents = NULL;
    if (g_str_has_suffix(name, ".csv"))
        g_assert_true(gsc_ladder_chart_save_figures(gsc_speed_page_get_plot(page), path, NULL));
    else
        g_assert_true(GSC_PAGE_GET_IFACE(page)->export(GSC_PAGE(page), path, NULL));
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_true(g_str_has_prefix(contents, start));
    g_remove(path);
}

static void test_measures(void)
{
    GscWindow *window = harness_open_window();
    GscSpeedPage *page = open_page(window);
    const GscLadderChart *plot = gsc_speed_page_get_plot(page);
    g_autoptr(GError) error = NULL;
    g_assert_null(gsc_speed_page_get_bench_run(page));
    g_assert_false(GSC_PAGE_GET_IFACE(page)->export(GSC_PAGE(page), "none.png", &error));
    assert_failure(&error, GSC_ERROR_INPUT, "no result");

    gsc_speed_page_measure(page, (GscBenchOptions){find_ladder("rows"), .size = 256, .runs = 1});
    WAIT_UNTIL(!gsc_speed_page_get_bench_run(page)->running);
    harness_settle(GTK_WIDGET(window));
    g_assert_no_error(gsc_speed_page_get_bench_run(page)->error);
    g_assert_true(plot->bench->device == gsc_session_get_engine(gsc_window_get_session(window)));
    g_assert_cmpfloat(plot->bench->bandwidth, >, 0);
    g_assert_cmpuint(plot->bench->points->len, ==, 2);
    const GscBenchPoint *second = g_ptr_array_index(plot->bench->points, 1);
    g_autofree char *rate = gsc_speed_format_rate(second->rate);
    g_assert_true(second->right);
    g_assert_nonnull(harness_find_label(page, rate));

    GtkWidget *view = harness_find(page, GSC_TYPE_SPEED_VIEW);
    graphene_point_t at =
        locate(plot, gtk_widget_get_width(view), gtk_widget_get_height(view), second);
    harness_click(view, at.x, at.y);
    WAIT_UNTIL(plot->rung == second->rung);
    g_assert_cmpuint(plot->size, ==, 256);

    assert_exports(page, "plot.png", "\x89PNG");
    assert_exports(page, "plot.svg", "<?xml");
    assert_exports(page, "plot.pdf", "%PDF");
    assert_exports(page, "plot.csv", "engine,ladder,rung,size");
    g_rmdir(get_scratch());

    gtk_widget_activate_action(GTK_WIDGET(page), "speed.ladder", "s", "lu");
    g_assert_null(plot->bench);
    gtk_widget_activate_action(GTK_WIDGET(page), "speed.ladder", "s", "rows");
    g_assert_cmpuint(plot->bench->points->len, ==, 2);
    harness_close_window(window);
}

static void test_stops(void)
{
    GscWindow *window = harness_open_window();
    GscSpeedPage *page = open_page(window);
    g_action_group_activate_action(G_ACTION_GROUP(window), "run", NULL);
    g_assert_true(gsc_speed_page_get_bench_run(page)->running);
    GSC_PAGE_GET_IFACE(page)->stop(GSC_PAGE(page));
    g_assert_error(gsc_speed_page_get_bench_run(page)->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    WAIT_UNTIL(harness_find_label(page, "Stopped before the end"));

    /* Closing the window ends a sweep too. */
    g_action_group_activate_action(G_ACTION_GROUP(window), "run", NULL);
    g_assert_true(gsc_speed_page_get_bench_run(page)->running);
    harness_close_window(window);
}

static void test_reads_without_a_device(void)
{
    GscWindow *window = harness_open_window();
    harness_use_simulator(window, GSC_SCHEDULE_LOCKSTEP);
    GscSpeedPage *page = open_page(window);
    const GscLadderChart *plot = gsc_speed_page_get_plot(page);
    g_assert_nonnull(harness_find_label(page, "needs an OpenCL device"));
    assert_source_has(page, "atomic_cmpxchg");
    harness_press(window, "ctrl+r Page_Up Page_Down Page_Down");
    WAIT_UNTIL(plot->rung == &plot->ladder->rungs[2]);
    g_assert_null(gsc_speed_page_get_bench_run(page));

    for (const GscLadder *ladder = gsc_ladder_list(); ladder->name; ladder++) {
        gtk_widget_activate_action(GTK_WIDGET(page), "speed.ladder", "s", ladder->name);
        for (const GscRung *rung = plot->rung; rung->name; rung++) {
            g_assert_true(plot->rung == rung);
            g_assert_nonnull(harness_find_label(page, rung->explanation));
            assert_source_has(page, "kernel void");
            GSC_PAGE_GET_IFACE(page)->advance(GSC_PAGE(page), 1);
        }
    }

    harness_settle(GTK_WIDGET(window));
    harness_click(harness_find_label(page, "Use a Real Device"), 4, 4);
    WAIT_UNTIL(!harness_find_label(page, "needs an OpenCL device"));
    g_assert_cmpint(gsc_session_get_engine(gsc_window_get_session(window))->engine, !=,
                    GSC_SIMULATOR);
    g_assert_null(gsc_speed_page_get_bench_run(page));
    harness_close_window(window);
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/speed/plot", test_plot);
    g_test_add_func("/speed/barriers-on-a-cpu", test_barriers_on_a_cpu);
    g_test_add_func("/speed/measures", test_measures);
    g_test_add_func("/speed/stops", test_stops);
    g_test_add_func("/speed/reads-without-a-device", test_reads_without_a_device);
    return harness_run();
}
