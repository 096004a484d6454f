/* A user's own kernels in the panes. */
#include "harness.h"

#include "analysis/gsc-bench-kernel.h"
#include "app/speed/gsc-kernel-table.h"
#include "app/widgets/gsc-picture-view.h"

#include <gtksourceview/gtksource.h>

#define SCAN(step)                                                                                 \
    "kernel void k(global const int *in, global int *out) {\n"                                     \
    "    local int t[8];\n"                                                                        \
    "    int me = get_local_id(0);\n"                                                              \
    "    t[me] = in[get_global_id(0)];\n"                                                          \
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"                                                          \
    "    for (int d = 1; d < 8; d *= 2) {\n" step "\n"                                             \
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"                                                      \
    "    }\n"                                                                                      \
    "    out[get_global_id(0)] = t[me];\n"                                                         \
    "}\n"
#define RACY_SCAN SCAN("if (me >= d) t[me] += t[me - d];")
#define SOUND_SCAN                                                                                 \
    SCAN("int v = me >= d ? t[me - d] : 0; barrier(CLK_LOCAL_MEM_FENCE); t[me] += v;")
#define KERNEL(body) "kernel void k(global const int *in, global int *out) {\n" body "}\n"

typedef struct {
    GscWindow *window;
    GscSession *session;
} Fixture;

static void set_up(Fixture *self, gconstpointer data)
{
    self->window = harness_open_window();
    self->session = gsc_window_get_session(self->window);
    harness_use_simulator(self->window, GSC_SCHEDULE_IN_ORDER);
}

static void tear_down(Fixture *self, gconstpointer data)
{
    harness_close_window(self->window);
}

static GscPane *show(Fixture *self, int side, const char *title, const char *source, gsize items)
{
    g_autoptr(GscExperiment) experiment = gsc_experiment_new(title, source);
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "k", items, 8);
    launch->guessed = g_strsplit("global in", " ", -1);
    for (guint i = 0; i < 2; i++)
        gsc_launch_add_buffer(
            launch, gsc_experiment_add_buffer(experiment, i ? "out" : "in", GSC_TYPE_INT, items,
                                              gsc_fill_constant(GSC_TYPE_INT, !i)));
    gsc_experiment_add_output(experiment, "out", 1, 0, items);
    g_autoptr(GscTarget) target = gsc_target_new_for_experiment(experiment, NULL);
    gsc_session_set_kernel(self->session, title, target);
    gsc_session_set_target(self->session, target);
    gtk_widget_activate_action(GTK_WIDGET(self->window), "win.compare-kernel", "i", side);
    return harness_get_pane(self->window, side);
}

static GscPictureView *get_view(GscPane *pane)
{
    return GSC_PICTURE_VIEW(harness_find(pane, GSC_TYPE_PICTURE_VIEW));
}

static guint count_lit(const GscDiagram *diagram, const GscSelection *selection, GscNodeKind kind)
{
    guint count = 0;
    for (guint32 i = 0; i < diagram->nodes->len; i++)
        count += selection->lit[i] && gsc_diagram_get_node(diagram, i)->kind == kind;
    return count;
}

static void test_select(Fixture *self, gconstpointer data)
{
    GscPane *pane = show(self, 0, "scan", SOUND_SCAN, 8);
    const GscDiagram *diagram = harness_wait_for_pane(self->window, 0)->diagram;
    GscFrame frame = gsc_picture_view_get_frame(get_view(pane));
    g_autoptr(GArray) hits = gsc_flow_picture_list(diagram, &frame);
    GscRect rect = {0};
    for (guint i = 0; i < hits->len; i++) {
        const GscNode *node = gsc_diagram_get_node(diagram, g_array_index(hits, GscHitBox, i).node);
        if (node->line == 10 && node->index == 4)
            rect = g_array_index(hits, GscHitBox, i).rect;
    }
    harness_click(GTK_WIDGET(get_view(pane)), rect.x + rect.width / 2, rect.y + rect.height / 2);
    WAIT_UNTIL(gsc_pane_get_selection(pane));
    g_assert_cmpuint(count_lit(diagram, gsc_pane_get_selection(pane), GSC_NODE_INPUT), ==, 5);
    g_assert_true(gtk_widget_has_css_class(harness_find_label(pane, "out[get"), "marked"));

    harness_press(self->window, "Right");
    WAIT_UNTIL(count_lit(diagram, gsc_pane_get_selection(pane), GSC_NODE_INPUT) == 6);
    harness_click(harness_find_label(pane, "t[me] = in"), 40, 4);
    WAIT_UNTIL(gsc_pane_get_selection(pane)->line == 4);
    g_assert_cmpuint(count_lit(diagram, gsc_pane_get_selection(pane), GSC_NODE_STORE), ==, 8);
    gtk_widget_grab_focus(GTK_WIDGET(get_view(pane)));
    harness_press(self->window, "Escape");
    WAIT_UNTIL(!gsc_pane_get_selection(pane));
}

static void test_two_kernels(Fixture *self, gconstpointer data)
{
    GscPane *left = show(self, 0, "racy", RACY_SCAN, 8),
            *right = show(self, 1, "sound", SOUND_SCAN, 8);
    harness_wait_for_pane(self->window, 0);
    harness_wait_for_pane(self->window, 1);
    g_assert_nonnull(harness_find_label(self->window, "“racy” beside “sound”"));
    g_assert_null(harness_find_label(self->window, "Guided Lesson"));
    g_assert_null(harness_find_label(self->window, "Group size"));
    g_assert_nonnull(harness_find_label(left, "8 items in groups of 8 · guessed: global, in"));
    const GscComparison *one = gsc_picture_view_get_frame(get_view(left)).comparison;
    const GscComparison *other = gsc_picture_view_get_frame(get_view(right)).comparison;
    g_assert_cmpfloat(one->high, >, gsc_pane_get_diagram(right)->high);
    g_assert_cmpfloat(one->high, ==, other->high);
    g_assert_cmpuint(one->difference, !=, GSC_NO_NODE);

    gtk_widget_activate_action(GTK_WIDGET(right), "pane.fill", NULL);
    harness_wait_for_pane(self->window, 0);
    g_assert_cmpstr(gsc_target_get_title(gsc_pane_get_target(left)), ==, "sound");
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(left)), >, 1000);
    g_assert_null(gsc_picture_view_get_frame(get_view(left)).comparison);
}

static void test_two_orders(Fixture *self, gconstpointer data)
{
    GscPane *pane = show(self, 0, "racy", RACY_SCAN, 8);
    harness_wait_for_pane(self->window, 0);
    harness_click(harness_find_label(pane, "Show it failing"), 4, 4);
    WAIT_UNTIL(harness_wait_for_pane(self->window, 0)->rival);
    const GscRunState *state = harness_wait_for_pane(self->window, 0);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(state->trace, 0), 7), !=,
                      gsc_array_get(gsc_trace_get_output(state->rival_trace, 0), 7));
    g_autofree char *engine = gsc_trace_describe_engine(state->rival_trace);
    g_assert_nonnull(harness_find_label(pane, engine));
}

static void test_not_green(Fixture *self, gconstpointer source)
{
    GscPane *pane = show(self, 0, "open", source, 16);
    g_assert_cmpuint(harness_wait_for_pane(self->window, 0)->checked->findings->len, ==, 0);
    g_assert_false(gsc_run_is_sound(gsc_pane_get_run(pane)));
    g_assert_null(harness_find_label(pane, "✓"));
}

static void test_dims_unreached(Fixture *self, gconstpointer source)
{
    test_not_green(self, source);
    GscPane *pane = harness_get_pane(self->window, 0);
    gsc_pane_show_tab(pane, "source");
    GtkTextBuffer *buffer =
        gtk_text_view_get_buffer(GTK_TEXT_VIEW(harness_find(pane, GTK_SOURCE_TYPE_VIEW)));
    GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "unreached");
    for (int line = 0; line < 3; line++) {
        GtkTextIter start;
        gtk_text_buffer_get_iter_at_line(buffer, &start, line);
        g_assert_cmpint(gtk_text_iter_has_tag(&start, tag), ==, line == 2);
    }
}

static void test_finding_outlasts_stop(Fixture *self, gconstpointer data)
{
    GscPane *pane =
        show(self, 0, "endless",
             KERNEL("for (long r = 0; r < 4; r--) out[get_global_id(0)] += in[r];\n"), 8);
    WAIT_UNTIL(harness_find_label(pane, "Out of bounds"));
    g_assert_null(gsc_pane_get_run(pane));
    gsc_pane_stop(pane);
    harness_settle(GTK_WIDGET(pane));
    g_assert_nonnull(harness_find_label(pane, "The run was stopped."));
    g_assert_nonnull(harness_find_label(pane, "Out of bounds"));
}

static void test_detail_follows_the_view(Fixture *self, gconstpointer data)
{
    GscPane *pane = show(self, 0, "big", SOUND_SCAN, 8 * 16384);
    g_assert_cmpuint(
        gsc_diagram_get_launch(harness_wait_for_pane(self->window, 0)->diagram, 0)->end_group, <,
        8000);
    /* It opens on the groups that are in detail, so go out before going in at the middle. */
    gsc_picture_view_zoom(get_view(pane), 0.0);
    gsc_picture_view_zoom(get_view(pane), 4096);
    WAIT_UNTIL(gsc_diagram_get_launch(gsc_pane_get_diagram(pane), 0)->end_group > 8192);
    g_assert_cmpuint(gsc_diagram_get_launch(gsc_pane_get_diagram(pane), 0)->first_group, <=, 8192);
    g_assert_cmpfloat(gsc_picture_view_get_frame(get_view(pane)).viewport.zoom, >, 1000);
}

static void test_cost_and_host(Fixture *self, gconstpointer data)
{
    GscPane *pane = show(self, 0, "copy", KERNEL("out[get_global_id(0)] = in[0];\n"), 64);
    gsc_pane_show_tab(pane, "cost");
    WAIT_UNTIL(harness_find_label(pane, "sectors 8 loaded, 8 stored"));
    gsc_pane_show_tab(pane, "host");
    g_autofree char *code = NULL;
    g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(harness_find(pane, GTK_SOURCE_TYPE_VIEW))),
                 "text", &code, NULL);
    g_assert_nonnull(strstr(code, "clEnqueueNDRangeKernel"));
}

static void test_speed(Fixture *self, gconstpointer data)
{
    show(self, 0, "copy", KERNEL("out[get_global_id(0)] = in[0];\n"), 64);
    show(self, 1, "overrun", KERNEL("out[get_global_id(0) + 1] = 1;\n"), 64);
    gsc_session_choose(self->session, gsc_session_get_engines(self->session)->pdata[0],
                       GSC_SCHEDULE_DEFAULT);
    harness_press(self->window, "alt+4 ctrl+r");
    WAIT_UNTIL(harness_find(self->window, GSC_TYPE_KERNEL_TABLE));
    const GPtrArray *kernels = gsc_kernel_table_get_kernels(
        GSC_KERNEL_TABLE(harness_find(self->window, GSC_TYPE_KERNEL_TABLE)));
    WAIT_UNTIL(kernels->len == 2);
    const GscBenchKernel *copy = kernels->pdata[0], *overrun = kernels->pdata[1];
    g_assert_cmpuint(gsc_bench_kernel_count_sectors(copy), ==, 16);
    g_assert_cmpfloat(copy->timed->seconds, >, 0);
    g_assert_false(copy->timed->first->recorded);
    g_assert_null(overrun->timed);
    g_assert_true(gsc_bench_kernel_is_faulty(overrun));
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        void (*func)(Fixture *self, gconstpointer data);
        const char *source;
    } tests[] = {
        {"/pane/select", test_select},
        {"/pane/two-kernels", test_two_kernels},
        {"/pane/two-orders", test_two_orders},
        {"/pane/order-dependent", test_not_green, KERNEL("atomic_xchg(out, get_global_id(0));\n")},
        {"/pane/unreached", test_dims_unreached, KERNEL("if (in[0] > 5)\n    out[0] = 1;\n")},
        {"/pane/finding-outlasts-stop", test_finding_outlasts_stop},
        {"/pane/detail", test_detail_follows_the_view},
        {"/pane/cost-and-host", test_cost_and_host},
        {"/pane/speed", test_speed},
    };
    harness_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].path, Fixture, tests[i].source, set_up, tests[i].func, tear_down);
    return harness_run();
}
