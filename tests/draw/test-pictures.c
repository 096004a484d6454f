#include "shown.h"

#include "config.h"
#include "draw/gsc-headline.h"
#include "draw/gsc-histogram.h"
#include "model/gsc-verdict.h"

#include <math.h>

#define WIDTH 560
#define HEIGHT 400

static GscFrame whole(void)
{
    return gsc_frame_new(gsc_theme_get(FALSE), WIDTH, HEIGHT);
}

/* The values of one role in one launch, left to right, each checked by a hit at its middle. */
static char *list(GscPicture *picture, GscFrame frame, GscRole role, int pass, GscHitKind mark)
{
    g_autoptr(GArray) hits = gsc_picture_list_hits(picture, &frame);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < hits->len; i++) {
        const GscHit *listed = &g_array_index(hits, GscHit, i);
        if (listed->role != role || listed->pass != pass || listed->mark != mark)
            continue;
        GscHit hit;
        g_assert_true(gsc_picture_hit(picture, &frame, listed->rect.x + listed->rect.width / 2,
                                      listed->rect.y + listed->rect.height / 2, &hit));
        g_string_append_printf(text, text->len > 0 ? " %g" : "%g", hit.value);
    }
    return g_string_free(text, FALSE);
}

#define assert_shows(picture, frame, role, pass, mark, expected)                                   \
    do {                                                                                           \
        g_autofree char *listed = list(picture, frame, role, pass, mark);                          \
        g_assert_cmpstr(listed, ==, expected);                                                     \
    } while (0)

static guint32 get_pixel(GscPicture *picture, GscFrame frame, double x, double y)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)frame.width, (int)frame.height);
    cairo_t *cr = cairo_create(surface);
    gsc_picture_paint(picture, cr, &frame);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    const guint8 *row = cairo_image_surface_get_data(surface) +
                        (gsize)y * (gsize)cairo_image_surface_get_stride(surface);
    guint32 pixel = ((const guint32 *)row)[(gsize)x] & 0xffffff;
    cairo_surface_destroy(surface);
    return pixel;
}

static GscHit find(GscPicture *picture, GscFrame frame, GscRole role, int pass, gint64 group)
{
    g_autoptr(GArray) hits = gsc_picture_list_hits(picture, &frame);
    for (guint i = 0; i < hits->len; i++) {
        GscHit hit = g_array_index(hits, GscHit, i);
        if (hit.role == role && hit.pass == pass && hit.group == group)
            return hit;
    }
    g_error("Group %ld is not in the picture", (long)group);
}

static void test_tree(void)
{
    g_auto(Shown) shown = show("sum tree", ON_DEVICE);
    GscFrame frame = whole();
    assert_shows(shown.picture, frame, GSC_ROLE_WRITTEN, 0, GSC_HIT_NONE,
                 "10 26 42 58 74 90 106 59");
    assert_shows(shown.picture, frame, GSC_ROLE_HELD, 1, GSC_HIT_NONE,
                 "10 26 42 58 52 84 74 90 106 59 180 149");
    assert_shows(shown.picture, frame, GSC_ROLE_WRITTEN, 2, GSC_HIT_NONE, "465");
    GscHit hit = find(shown.picture, frame, GSC_ROLE_WRITTEN, 1, 1);
    g_autofree char *text = gsc_hit_describe(&hit);
    assert_contains(text, "launch 2 · group 1 · item 0\n329 · expected 329");
    g_assert_cmphex(get_pixel(shown.picture, frame, hit.rect.x + 8, hit.rect.y + 12), ==, 0x966400);
    frame.theme = gsc_theme_get(TRUE);
    g_assert_cmphex(get_pixel(shown.picture, frame, hit.rect.x + 8, hit.rect.y + 12), ==, 0xe8b64f);

    frame.step = 1;
    assert_shows(shown.picture, frame, GSC_ROLE_WRITTEN, 1, GSC_HIT_NONE, "");
}

/* A picture shows what the trace says, even where no kernel would have done that. */
static void test_draws_the_trace(void)
{
    g_auto(Shown) shown = show("sum tree", ON_DEVICE);
    gsc_array_set(gsc_trace_get_pass(shown.trace, 0)->partials, 3, -7);
    g_autoptr(GscPicture) picture = gsc_picture_new(shown.experiment, shown.trace);
    assert_shows(picture, whole(), GSC_ROLE_WRITTEN, 0, GSC_HIT_WRONG, "-7");
}

static void test_zooms_into_65536_groups(void)
{
    g_auto(Shown) shown = show("sum tree n 262144", ON_DEVICE);
    GscFrame frame = whole();
    g_autoptr(GArray) hits = gsc_picture_list_hits(shown.picture, &frame);
    g_assert_cmpuint(hits->len, <, 3000);
    g_assert_cmpuint(find(shown.picture, frame, GSC_ROLE_WRITTEN, 0, 0).count, ==, 512);
    gsc_viewport_zoom(&frame.viewport, 8192, 1, 0, gsc_picture_get_max_zoom(shown.picture, WIDTH));
    GscHit last = find(shown.picture, frame, GSC_ROLE_WRITTEN, 0, 65535);
    g_assert_cmpuint(last.count, ==, 1);
    g_assert_cmpfloat(last.value, ==, 4 * 262144 - 6);
    g_assert_cmphex(get_pixel(shown.picture, frame, last.rect.x + 5, last.rect.y + 5), !=, 0);
}

static void test_lost_updates(void)
{
    g_auto(Shown) sum = show("sum naive", GSC_SCHEDULE_LOCKSTEP);
    assert_shows(sum.picture, whole(), GSC_ROLE_UPDATE, 0, GSC_HIT_LOST, "10 68 158 280");
    assert_shows(sum.picture, whole(), GSC_ROLE_UPDATE, 0, GSC_HIT_NONE, "26 84 174 233");
    g_assert_cmpstr(gsc_picture_get_summary(sum.picture), ==,
                    "4 of 8 updates were lost. Groups 0, 2, 4, 6 were overwritten.");
    g_auto(Shown) cell = show("shared-cell naive", GSC_SCHEDULE_LOCKSTEP);
    assert_shows(cell.picture, whole(), GSC_ROLE_UPDATE, 0, GSC_HIT_LOST, "1 3 4");
    g_auto(Shown) equal = show("accumulate naive", GSC_SCHEDULE_LOCKSTEP);
    g_assert_cmpstr(gsc_picture_get_summary(equal.picture), ==,
                    "64 of 128 updates were lost. Equal values hide which ones.");
}

static void test_array(void)
{
    g_auto(Shown) shown = show("neighbour naive", GSC_SCHEDULE_REVERSE);
    assert_shows(shown.picture, whole(), GSC_ROLE_INPUT, GSC_NONE, GSC_HIT_NONE,
                 "1 5 2 6 5 3 6 7 2 8 1 8 3 4 2");
    assert_shows(shown.picture, whole(), GSC_ROLE_WRITTEN, 0, GSC_HIT_WRONG, "2");
    assert_contains(gsc_picture_get_summary(shown.picture), "[12]: 2 where 4 was expected");
}

static guint count_wrong(GscPicture *picture, GscFrame frame)
{
    g_autoptr(GArray) hits = gsc_picture_list_hits(picture, &frame);
    guint count = 0;
    for (guint i = 0; i < hits->len; i++)
        count += (guint)g_array_index(hits, GscHit, i).n_marked;
    return count;
}

static void test_grid(void)
{
    g_auto(Shown) right = show("lu multi-launch", ON_DEVICE);
    g_assert_cmpuint(gsc_picture_count_steps(right.picture), ==, 30);
    g_assert_cmpuint(count_wrong(right.picture, whole()), ==, 0);
    GscHit corner = find(right.picture, whole(), GSC_ROLE_WRITTEN, 29, 15);
    g_assert_cmpint(corner.row, ==, 15);
    g_assert_cmpfloat(corner.value, ==,
                      gsc_array_get(gsc_trace_get_output(right.trace, 0), 15 * 16 + 15));
}

static void test_wrong_cells(void)
{
    g_auto(Shown) wrong = show("lu naive", GSC_SCHEDULE_REVERSE);
    GscFrame frame = whole();
    g_assert_cmpuint(gsc_picture_count_steps(wrong.picture), ==, 15);
    g_assert_cmpuint(count_wrong(wrong.picture, frame), ==,
                     gsc_verdict_judge(wrong.experiment, wrong.trace).n_wrong);
    frame.step = 0;
    g_assert_cmpuint(count_wrong(wrong.picture, frame), ==, 0);
}

static void test_start_order(void)
{
    g_auto(Shown) shown = show("rows naive columns 16 rows 2", GSC_SCHEDULE_REVERSE);
    g_autoptr(GscPicture) order = gsc_picture_new_order(shown.experiment, shown.trace);
    assert_shows(order, whole(), GSC_ROLE_START, 0, GSC_HIT_NONE, "4 3 2 1");
}

static void test_lineage(void)
{
    g_auto(Shown) shown = show("sum tree", GSC_SCHEDULE_LOCKSTEP);
    GscHit chosen = find(shown.picture, whole(), GSC_ROLE_WRITTEN, 1, 1);
    g_autoptr(GscLineage) lineage = gsc_lineage_new(shown.trace, &chosen);
    GscFrame frame = whole();
    g_autoptr(GArray) hits = gsc_picture_list_hits(shown.picture, &frame);
    for (guint i = 0; i < hits->len; i++) {
        const GscHit *hit = &g_array_index(hits, GscHit, i);
        gboolean feeds = hit->pass == 0 ? hit->group >= 4 : hit->pass == 1 && hit->group == 1;
        g_assert_cmpint(gsc_lineage_includes(lineage, hit), ==, feeds);
    }
}

/* Every variant, also where it never finishes, at any size of frame, zoom and time. */
static void test_every_variant_paints(void)
{
    for (const GscLesson *const *lesson = gsc_lesson_list(); *lesson; lesson++) {
        for (const GscVariant *variant = (*lesson)->variants; variant->name; variant++) {
            g_autofree char *words = g_strjoin(" ", (*lesson)->name, variant->name, NULL);
            g_auto(Shown) shown = show(words, GSC_SCHEDULE_REVERSE);
            static const double sizes[][2] = {{1, 1}, {90, 40}, {WIDTH, HEIGHT}, {1800, 900}};
            for (gsize s = 0; s < G_N_ELEMENTS(sizes); s++) {
                GscFrame frame = {gsc_theme_get(s % 2 == 0), sizes[s][0], sizes[s][1],
                                  0.6 * (double)s,           2,           {1 + (double)s, 0, 0}};
                get_pixel(shown.picture, frame, 0, 0);
            }
            GscFrame frame = whole();
            g_autoptr(GArray) hits = gsc_picture_list_hits(shown.picture, &frame);
            g_assert_cmpuint(hits->len, >, 0);
            for (guint i = 0; i < hits->len; i++) {
                GscRect rect = g_array_index(hits, GscHit, i).rect;
                g_assert_true(rect.x > -1 && rect.y > -1 && rect.x + rect.width < WIDTH + 1 &&
                              rect.y + rect.height < HEIGHT + 1);
            }
        }
    }
}

static void test_histogram(void)
{
    g_auto(Shown) shown = show("sum tree", ON_DEVICE);
    g_autoptr(GscHistogram) histogram = gsc_histogram_new(shown.experiment);
    gsc_histogram_start(histogram, FALSE, "device");
    GscSample right = gsc_sample_new(shown.experiment, shown.trace);
    gsc_histogram_add(histogram, &right);
    gsc_histogram_add(histogram, &right);
    gsc_histogram_add(histogram, &(GscSample){.value = NAN, .wrong = TRUE});
    g_autofree char *text = gsc_histogram_describe(histogram);
    g_assert_cmpstr(text, ==, "1 of 3 runs wrong · device");
    GscBar bar;
    g_assert_true(gsc_histogram_hit(histogram, WIDTH, WIDTH - 8, 30, &bar));
    g_assert_cmpuint(bar.count, ==, 2);
    g_assert_cmpfloat(bar.low, ==, 465);
    g_assert_false(gsc_histogram_hit(histogram, WIDTH, WIDTH / 2.0, 30, &bar));
}

static void test_headline_names_the_result(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple("kernel void k(global int *data, global int *total) { atomic_add(total, "
                   "data[get_global_id(0)]); }",
                   8, 4);
    guint total = gsc_experiment_add_buffer(experiment, "total", GSC_TYPE_INT, 1,
                                            gsc_fill_constant(GSC_TYPE_INT, 0));
    gsc_launch_add_buffer(gsc_experiment_get_launch(experiment, 0), total);
    gsc_experiment_add_output(experiment, "total", total, 0, 1);
    GscRequest request = gsc_request_new(experiment, 0);
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    g_auto(GscHeadline) headline = gsc_headline_new(experiment, trace);
    g_assert_cmpstr(headline.figure, ==, "28");
    g_assert_cmpstr(headline.detail, ==, "total[0]");
    g_assert_cmpfloat(gsc_sample_new(experiment, trace).value, ==, 28);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pictures/tree", test_tree);
    g_test_add_func("/pictures/draws-the-trace", test_draws_the_trace);
    g_test_add_func("/pictures/65536-groups", test_zooms_into_65536_groups);
    g_test_add_func("/pictures/grid", test_grid);
    g_test_add_func("/pictures/histogram", test_histogram);
    g_test_add_func("/pictures/headline", test_headline_names_the_result);
    if (GSC_WITH_SIMULATOR) {
        g_test_add_func("/pictures/lost-updates", test_lost_updates);
        g_test_add_func("/pictures/array", test_array);
        g_test_add_func("/pictures/wrong-cells", test_wrong_cells);
        g_test_add_func("/pictures/start-order", test_start_order);
        g_test_add_func("/pictures/lineage", test_lineage);
        g_test_add_func("/pictures/every-variant", test_every_variant_paints);
    }
    return run_tests();
}
