/* The cost model against counts made by hand, and its picture. */
#include "fixture.h"

#include "cli/program.h"
#include "draw/gsc-cost-picture.h"

#define LENGTH 8192
#define KERNEL(body)                                                                               \
    "kernel void k(global float *a, global float *out) { local float s[1024];\n"                   \
    "int i = get_global_id(0), me = get_local_id(0);\n" body "}"

typedef struct {
    const char *name, *source;
    const char *costs; /* of line 3: loaded and stored sectors, the same in rounds, active items */
} Case;

/* Each runs as one group of 64. */
/* clang-format off */
static const Case cases[] = {
    {"neighbours", KERNEL("out[i] = a[i];"), "8 8 0 0 128/128"},
    {"shifted", KERNEL("out[i] = a[i + 1];"), "10 8 0 0 128/128"},
    {"strided", KERNEL("out[2 * i] = a[8 * i];"), "64 16 0 0 128/128"},
    {"one-cell", KERNEL("s[me] = a[0];"), "2 0 0 2 128/128"},
    {"vectors", KERNEL("vstore4(((global float4 *)a)[i], me, s);"), "32 0 0 8 128/128"},
    {"one-lane", KERNEL("out[i] = ((global float16 *)a)[i].s9;"), "64 8 0 0 128/128"},
    {"bytes", KERNEL("((local char *)s)[me] = ((global char *)a)[i];"), "2 0 0 2 128/128"},
    {"two-way-conflict", KERNEL("s[2 * me] = 0;"), "0 0 0 4 64/64"},
    {"one-bank", KERNEL("s[me % 32 * 32 + me / 32] = 0;"), "0 0 0 64 64/64"},
    {"broadcast", KERNEL("if (me < 2) s[me] = 0; barrier(CLK_LOCAL_MEM_FENCE); out[i] = s[me % 2];"), "0 8 2 1 130/160"},
    {"every-other-item", KERNEL("if (me % 2) out[i] = 0;"), "0 8 0 0 32/64"},
    {"a-whole-sub-group-skips", KERNEL("if (me < 32) out[i] = 0;"), "0 4 0 0 32/32"},
    {"one-item-a-turn", KERNEL("for (int n = 0; n < 32; n++) if (n == me) out[i] = 0;"), "0 32 0 0 32/1024"},
    {"no-access", KERNEL("float x = 1; if (me % 4) {\n x = sin(x); }\n out[i] = x;"), "0 0 0 0 64/64"},
    {"private", KERNEL("float t[2] = {0, 1}; out[i] = t[me % 2];"), "0 8 0 0 64/64"},
    {"struct", "typedef struct { float x, y, z; } P;" KERNEL("((global P *)out)[i] = ((global P *)a)[i];"), "24 24 0 0 128/128"},
    {"copy", KERNEL("event_t e = async_work_group_strided_copy(s, a, 64, 8, 0); wait_group_events(1, &e);"), "64 0 0 2 128/128"},
};
/* clang-format on */

static GscExperiment *build(const char *source, gsize items, gsize local)
{
    GscExperiment *experiment = gsc_experiment_new("cost", source);
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "k", items, local);
    for (guint i = 0; i < 2; i++)
        gsc_launch_add_buffer(launch,
                              gsc_experiment_add_buffer(experiment, i ? "out" : "a", GSC_TYPE_FLOAT,
                                                        LENGTH, gsc_fill_ramp(0, 0)));
    return experiment;
}

static GscTrace *run(GscExperiment *experiment, GscScheduleKind kind)
{
    GscRequest request = fixture_request(experiment, kind, GSC_CHECK_NONE);
    request.cost = TRUE;
    return fixture_run(&request);
}

static const GscLineCost *find_line(const GscTrace *trace, guint line)
{
    guint i = 0;
    while (i < trace->costs->len && g_array_index(trace->costs, GscLineCost, i).line != line)
        i++;
    g_assert_cmpuint(i, <, trace->costs->len);
    return &g_array_index(trace->costs, GscLineCost, i);
}

static void assert_costs(const GscLineCost *line, const char *expected)
{
    g_autofree char *costs = g_strdup_printf(
        "%u %u %u %u %u/%u", (guint)line->global_load_sectors, (guint)line->global_store_sectors,
        (guint)line->local_load_rounds, (guint)line->local_store_rounds, (guint)line->active_items,
        (guint)line->item_slots);
    g_assert_cmpstr(costs, ==, expected);
}

static void test_case(gconstpointer data)
{
    const Case *expected = data;
    g_autoptr(GscExperiment) experiment = build(expected->source, 64, 64);
    for (GscScheduleKind kind = 0; kind < GSC_N_SCHEDULES; kind++) {
        g_autoptr(GscTrace) trace = run(experiment, kind);
        assert_costs(find_line(trace, 3), expected->costs);
    }
}

static void test_idle_arithmetic(void)
{
    g_autoptr(GscExperiment) experiment =
        build(KERNEL("float x = me; if (me % 4)\n x = sin(x);\n out[i] = x;"), 80, 40);
    g_autoptr(GscTrace) trace = run(experiment, GSC_SCHEDULE_RANDOM);
    assert_costs(find_line(trace, 4), "0 0 0 0 60/80");
    g_autofree char *margin = gsc_line_cost_describe(find_line(trace, 4));
    g_assert_cmpstr(margin, ==, "25% idle");
}

static void test_counts_for_marking(void)
{
    g_autoptr(GscExperiment) experiment =
        build(KERNEL("for (int n = 0; n < me; n++) out[i] += a[n];\n"
                     "atomic_inc((global int *)a); if (me % 2) atomic_xchg(s, 1);"),
              16, 8);
    GscLaunch *again = gsc_experiment_add_launch(experiment, "k", 2, 2);
    gsc_launch_add_buffer(again, 0);
    gsc_launch_add_buffer(again, 1);
    g_autoptr(GscTrace) trace = run(experiment, GSC_SCHEDULE_LOCKSTEP);
    g_assert_cmpuint(trace->most_steps, ==, (3 * 7 + 2) + (3 * 1 + 2));
    g_assert_cmpuint(find_line(trace, 4)->global_atomics, ==, 18);
    g_assert_cmpuint(find_line(trace, 4)->local_atomics, ==, 9);
}

static guint32 pack(GscColour colour)
{
    return (guint32)(colour.red * 255 + 0.5) << 16 | (guint32)(colour.green * 255 + 0.5) << 8 |
           (guint32)(colour.blue * 255 + 0.5);
}

/* The pixels of words that wait for a later round. Nothing may be drawn below the stated height. */
static guint count_waiting(const GscLineCost *line)
{
    const GscTheme *theme = gsc_theme_get(FALSE);
    const int width = 640, height = (int)gsc_cost_picture_measure(line, theme, width), spare = 20;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height + spare);
    cairo_t *cr = cairo_create(surface);
    gsc_cost_picture_paint(cr, line, theme, width, height);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(surface);
    guint count = 0;
    for (int i = 0; i < width * (height + spare); i++) {
        g_assert_true(i < width * height || pixels[i] == 0);
        count += pixels[i] == (0xff000000 | pack(theme->doubt));
    }
    cairo_surface_destroy(surface);
    return count;
}

static void test_picture(void)
{
    g_autoptr(GscExperiment) experiment =
        build(KERNEL("s[me] = a[i + 1];\n if (me < 24) s[4 * me] = a[16 * i];"), 32, 32);
    g_autoptr(GscTrace) trace = run(experiment, GSC_SCHEDULE_IN_ORDER);
    const GscLineCost *line = find_line(trace, 4);
    g_assert_cmphex(line->local.items, ==, 0xffffff);
    g_assert_cmpuint(line->local.offsets[23], ==, 23 * 16);
    g_autofree char *title = gsc_cost_sample_get_title(&line->local, TRUE);
    g_assert_cmpstr(title, ==, "A store to “s” takes 3 rounds");
    g_autofree char *reason = gsc_cost_sample_explain(&line->global, FALSE);
    g_assert_nonnull(strstr(reason, "768 bytes move, and the work-items use 96"));

    g_assert_cmpuint(count_waiting(find_line(trace, 3)), ==, 0);
    g_assert_cmpuint(count_waiting(line), >, 16 * 100);
    g_assert_cmpfloat(gsc_cost_picture_measure(find_line(trace, 2), gsc_theme_get(FALSE), 640), ==,
                      0);
}

/* What an H200's counters gave for the CUDA twins of three transposes. */
static void test_counters(void)
{
    const char *folder = g_test_get_filename(G_TEST_DIST, "sim", "cost", NULL);
    g_autoptr(JsonObject) counters =
        load_object(g_test_get_filename(G_TEST_DIST, "sim", "cost", "counters.json", NULL));
    g_autoptr(GList) names = json_object_get_members(counters);
    g_assert_cmpuint(g_list_length(names), ==, 3);
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *file = g_strconcat(name->data, ".sim", NULL);
        g_auto(Answer) cost = ask(folder, WORDS("cost", file), NULL);
        g_auto(Answer) bench = ask(folder, WORDS("bench", file, "--runs", "1"), NULL);
        assert_status(&cost, 0);
        assert_status(&bench, 0);
        JsonObject *timed = json_array_get_object_element(get_list(bench.json, "kernels"), 0);
        g_assert_cmpfloat(json_object_get_double_member(timed, "seconds"), >, 0);
        JsonObject *counted = json_object_get_object_member(counters, name->data);
        g_autoptr(GList) keys = json_object_get_members(counted);
        for (const GList *key = keys; key; key = key->next) {
            gint64 count = json_object_get_int_member(counted, key->data);
            g_assert_cmpint(json_object_get_int_member(cost.json, key->data), ==, count);
            g_assert_cmpint(json_object_get_int_member(timed, key->data), ==, count);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/cost/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/cost/idle-arithmetic", test_idle_arithmetic);
    g_test_add_func("/cost/counts-for-marking", test_counts_for_marking);
    g_test_add_func("/cost/counters", test_counters);
    g_test_add_func("/cost/picture", test_picture);
    return fixture_run_tests();
}
