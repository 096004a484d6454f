#include "draw/flow/gsc-flow-picture.h"
#include "draw/shown.h"

#define WIDTH 540
#define HEIGHT 340

static GscFrame whole(void)
{
    return gsc_frame_new(gsc_theme_get(FALSE), WIDTH, HEIGHT);
}

/* As 0xRRGGBB; 0 where nothing was painted. */
static guint32 get_pixel(const GscDiagram *diagram, const GscFrame *frame, double x, double y)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)frame->width, (int)frame->height);
    cairo_t *cr = cairo_create(surface);
    gsc_flow_picture_paint(diagram, cr, frame);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_flush(surface);
    guint32 pixel = 0;
    memcpy(&pixel,
           cairo_image_surface_get_data(surface) +
               (gsize)y * (gsize)cairo_image_surface_get_stride(surface) + 4 * (gsize)x,
           4);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return pixel & 0xffffff;
}

static GscRect find_rect(const GscDiagram *diagram, const GscFrame *frame, guint32 node)
{
    g_autoptr(GArray) hits = gsc_flow_picture_list(diagram, frame);
    for (guint i = 0; i < hits->len; i++) {
        if (g_array_index(hits, GscHitBox, i).node == node)
            return g_array_index(hits, GscHitBox, i).rect;
    }
    return (GscRect){0};
}

static void test_pixels_agree_with_hits(void)
{
    g_auto(Shown) shown = show("scan.sim", GSC_SCHEDULE_LOCKSTEP);
    GscFrame frame = whole();
    guint32 result = get_node_at(shown.diagram, 5, 7);
    GscRect rect = find_rect(shown.diagram, &frame, result);
    GscHitBox hit;
    g_assert_true(gsc_flow_picture_hit(shown.diagram, &frame, rect.x + 4, rect.y + 4, &hit));
    g_assert_cmpuint(hit.node, ==, result);
    g_assert_cmphex(get_pixel(shown.diagram, &frame, rect.x + 4, rect.y + rect.height / 2), ==,
                    0x0b6bad);
    g_assert_false(gsc_flow_picture_hit(shown.diagram, &frame, 2, HEIGHT - 2, &hit));

    frame.step = 4;
    g_assert_cmpfloat(find_rect(shown.diagram, &frame, result).width, ==, 0);
    g_assert_cmpfloat(find_rect(shown.diagram, &frame, get_node_at(shown.diagram, 4, 7)).width, >,
                      0);
}

static void test_keyboard(void)
{
    g_auto(Shown) shown = show("scan.sim", GSC_SCHEDULE_LOCKSTEP);
    const GscDiagram *diagram = shown.diagram;
    GscFrame frame = whole();
    g_assert_cmpuint(gsc_flow_picture_move(diagram, &frame, GSC_NO_NODE, 1, 0), ==, diagram->focus);
    guint32 node = get_node_at(diagram, 2, 7);
    g_assert_cmpuint(gsc_flow_picture_move(diagram, &frame, node, -1, 0), ==,
                     get_node_at(diagram, 2, 6));
    g_assert_cmpuint(gsc_flow_picture_move(diagram, &frame, node, 0, 1), ==,
                     get_node_at(diagram, 3, 7));
    g_assert_cmpuint(gsc_flow_picture_move(diagram, &frame, node, 1, 0), ==, node);
}

static void test_detail_follows_the_view(void)
{
    const char *words = "sum/tree n=65536 local=4";
    g_auto(Shown) first = show(words, GSC_SCHEDULE_IN_ORDER);
    GscFrame frame = whole();
    guint64 group = 0;
    g_assert_false(gsc_flow_picture_wants_detail(first.diagram, &frame, &group));
    g_autoptr(GArray) bands = gsc_flow_picture_list(first.diagram, &frame);
    g_assert_cmpuint(bands->len, <, 5000);

    frame.viewport = gsc_flow_picture_fit(first.diagram, &frame, 12000);
    g_assert_true(gsc_flow_picture_wants_detail(first.diagram, &frame, &group));
    g_assert_cmpuint(group, ==, 12000);
    g_auto(Shown) second =
        show_experiment(build_target(words), (GscSchedule){GSC_SCHEDULE_IN_ORDER, 2}, group);
    g_assert_false(gsc_flow_picture_wants_detail(second.diagram, &frame, &group));
    frame.step = 4;
    frame.viewport = gsc_flow_picture_fit(second.diagram, &frame, 12000);
    g_autoptr(GArray) hits = gsc_flow_picture_list(second.diagram, &frame);
    guint count = 0;
    for (guint i = 0; i < hits->len; i++) {
        const GscNode *node =
            gsc_diagram_get_node(second.diagram, g_array_index(hits, GscHitBox, i).node);
        count += node->kind == GSC_NODE_STORE && node->group == 12000;
    }
    g_assert_cmpuint(count, >=, 4 + 2 + 1);
}

/* Every variant, also where it never finishes, at any size of frame, zoom and time. */
static void test_every_variant_paints(void)
{
    for (const GscLesson *const *lesson = gsc_lesson_list(); *lesson; lesson++) {
        for (const GscVariant *variant = (*lesson)->variants; variant->name; variant++) {
            g_autofree char *words = g_strjoin("/", (*lesson)->name, variant->name, NULL);
            g_auto(Shown) shown = show(words, GSC_SCHEDULE_REVERSE);
            static const double sizes[][2] = {{1, 1}, {90, 40}, {WIDTH, HEIGHT}, {1000, 600}};
            for (gsize s = 0; s < G_N_ELEMENTS(sizes); s++) {
                GscFrame frame = {gsc_theme_get(s % 2 == 0), sizes[s][0], sizes[s][1],
                                  0.6 * (double)s,           2,           {1 + (double)s, 0, 0}};
                get_pixel(shown.diagram, &frame, 0, 0);
            }
            GscFrame frame = whole();
            g_autoptr(GArray) hits = gsc_flow_picture_list(shown.diagram, &frame);
            g_test_message("%s", words);
            g_assert_cmpuint(hits->len, >, 0);
            for (guint i = 0; i < hits->len; i++) {
                GscRect rect = g_array_index(hits, GscHitBox, i).rect;
                g_assert_true(rect.x > -2 && rect.y > -2 && rect.x + rect.width < WIDTH + 2 &&
                              rect.y + rect.height < HEIGHT + 2);
            }
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/painting/hits", test_pixels_agree_with_hits);
    g_test_add_func("/painting/keyboard", test_keyboard);
    g_test_add_func("/painting/detail", test_detail_follows_the_view);
    g_test_add_func("/painting/every-variant", test_every_variant_paints);
    return run_tests();
}
