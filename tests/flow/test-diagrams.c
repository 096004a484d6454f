/* What the diagrams of known kernels hold. The figures were worked out by hand from the kernels. */
#include "analysis/flow/gsc-contributions.h"
#include "draw/shown.h"
#include "formats/gsc-export.h"
#include "model/gsc-selection.h"

static void test_scan(void)
{
    g_auto(Shown) lucky = show("scan.sim", GSC_SCHEDULE_LOCKSTEP);
    assert_rows(lucky.diagram,
                "in: 3 1 4 1 5 9 2 6 / t: 3 1 4 1 5 9 2 6 | t: (3) 4 5 5 6 14 11 8 | "
                "t: (3) (4) 8 9 11 19 17 22 | t: (3) (4) (8) (9) 14 23 25 31 | "
                "out: 3 4 8 9 14 23 25 31");
    assert_contains(lucky.diagram->summary, "Item 2 read t[1] before item 1 changed it");
    g_assert_cmpuint(lucky.diagram->stops->len, ==, 5);

    g_auto(Shown) wrong = show("scan.sim out=scan(in)", GSC_SCHEDULE_IN_ORDER);
    g_autofree char *row = list_row(wrong.diagram, 2);
    g_assert_cmpstr(row, ==, "t: (3) 4 8! 9! 14! 23! 25! 31!");
    g_assert_cmpstr(wrong.diagram->summary, ==,
                    "Item 2 read t[1] after item 1 had changed it: 4, not 1.");
    g_assert_cmpuint(wrong.diagram->line, ==, 7);

    GscComparison both[2];
    gsc_diagrams_compare(lucky.diagram, wrong.diagram, both);
    g_assert_cmpuint(both[0].difference, ==, get_node_at(lucky.diagram, 2, 2));
    g_assert_cmpuint(both[1].difference, ==, get_node_at(wrong.diagram, 2, 2));
    g_assert_cmpfloat(both[0].high, ==, wrong.diagram->high);
    gsc_diagrams_compare(lucky.diagram, lucky.diagram, both);
    g_assert_cmpuint(both[0].difference, ==, GSC_NO_NODE);
}

static void assert_turns(const char *words, GscScheduleKind kind, const char *expected)
{
    g_auto(Shown) shown = show(words, kind);
    g_autoptr(GString) turns = g_string_new(NULL);
    for (guint r = 0; r < shown.diagram->rows->len; r++) {
        const char *turn = gsc_diagram_get_row(shown.diagram, r)->turn;
        g_string_append_printf(turns, "[%s]", turn ? turn : "");
    }
    g_assert_cmpstr(turns->str, ==, expected);
}

static void test_turns(void)
{
    assert_turns("scan.sim", GSC_SCHEDULE_LOCKSTEP, "[][][d=1][d=2][d=4][]");
    assert_turns("sum.sim", ON_DEVICE, "[][][gap=4][gap=2][gap=1][][]");
}

static Shown show_source(const char *source, gsize items, gsize local)
{
    return show_experiment(new_simple(source, items, local),
                           (GscSchedule){GSC_SCHEDULE_LOCKSTEP, 2}, 0);
}

/* The variable has moved on by the time of the store, so its value at the top would mislead. */
static void test_turn_is_not_stale(void)
{
    g_auto(Shown) shown = show_source("kernel void k(global int *data) { int n = 4; while (n > 1) {"
                                      " n /= 2; data[get_global_id(0)] += n; barrier(3); } }",
                                      4, 4);
    g_assert_cmpuint(shown.diagram->rows->len, >=, 3);
    for (guint r = 0; r < shown.diagram->rows->len; r++)
        g_assert_null(gsc_diagram_get_row(shown.diagram, r)->turn);
}

static void test_overlapping_vectors_are_no_ledger(void)
{
    g_auto(Shown) shown = show_source("kernel void k(global int *data) { int i = get_global_id(0);"
                                      " if (i < 6) vstore2((int2)(i), 0, data + i); }",
                                      8, 8);
    g_assert_null(strstr(shown.diagram->summary, "over the"));
}

static void test_names_what_is_not_recorded(void)
{
    GscExperiment *experiment =
        new_simple("kernel void k(global int *data) { local int t[4];\n"
                   "event_t e = async_work_group_copy(t, data, 4, 0); wait_group_events(1, &e);\n"
                   "data[get_global_id(0)] = t[3]; }",
                   4, 4);
    g_auto(Shown) shown = show_experiment(experiment, (GscSchedule){ON_DEVICE}, 0);
    assert_contains(shown.diagram->remark, "Line 2 uses async_work_group_copy()");
}

static void test_histogram(void)
{
    g_auto(Shown) shown = show("histogram.sim", GSC_SCHEDULE_LOCKSTEP);
    assert_rows(shown.diagram,
                "in: 2 0 2 1 2 0 1 2 1 1 0 2 / mine: 0 0 0 0 0 0 | mine: 2 1 3 1 3 2 | "
                "bins: 2! 1! 3! 1 3 2 / bins: 1! 3! 2!");
    assert_contains(shown.diagram->summary, "3 of 6 updates were lost.");
    for (guint bin = 0; bin < 3; bin++)
        g_assert_cmpfloat(
            gsc_diagram_get_node(shown.diagram, get_node_at(shown.diagram, 4, bin))->expected, ==,
            3 + bin);
    /* The inputs reach the bins only as addresses. */
    g_autoptr(GscSelection) selection =
        gsc_selection_new_for_node(shown.diagram, get_node_at(shown.diagram, 2, 2));
    for (guint i = 0; i < 12; i++)
        g_assert_cmpint(selection->lit[get_node_at(shown.diagram, 0, i)], ==,
                        i == 0 || i == 2 || i == 4);
}

static void test_tree_without_barriers(void)
{
    g_auto(Shown) shown = show("sum/no-barrier n=4 local=4", GSC_SCHEDULE_IN_ORDER);
    g_autofree char *rows = list_rows(shown.diagram);
    /* Item 0 adds the 2 that is still there, and nobody reads the 6 that item 1 makes of it. */
    assert_contains(rows, "1 2 3 4 | scratch: 4 6! / scratch: 6! / ");
}

static void test_grids(void)
{
    g_auto(Shown) shown = show("product.sim", GSC_SCHEDULE_LOCKSTEP);
    const GscDiagram *diagram = shown.diagram;
    g_assert_true(diagram->grids);
    g_assert_cmpuint(diagram->rows->len, ==, 5);
    g_assert_cmpuint(gsc_diagram_get_row(diagram, 2)->tile[0], ==, 2);
    /* The last cell of c is made of the last row of a and the last column of b. */
    g_autoptr(GscSelection) selection =
        gsc_selection_new_for_node(diagram, get_node_at(diagram, 4, 31));
    for (guint i = 0; i < 16; i++) {
        g_assert_cmpint(selection->lit[get_node_at(diagram, 0, i)], ==, i / 4 == 3);
        g_assert_cmpint(selection->lit[get_node_at(diagram, 1, i)], ==, i % 4 == 3);
    }
    assert_contains(selection->summary, "stored 44 in c[3][3]");
    g_assert_cmpuint(selection->line, ==, 14);

    g_auto(Shown) turned = show("transpose.sim", GSC_SCHEDULE_LOCKSTEP);
    assert_contains(turned.diagram->summary, "out[3][0] comes from in[0][3].");
}

static void test_selects_a_line(void)
{
    g_auto(Shown) shown = show("sum.sim", GSC_SCHEDULE_IN_ORDER);
    g_autoptr(GscSelection) selection = gsc_selection_new_for_line(shown.diagram, 8);
    g_assert_cmpstr(selection->summary, ==, "Line 8 stored 28 values.");
    g_assert_null(gsc_selection_new_for_line(shown.diagram, 6));
}

static void test_sound_kernels_have_no_marks(void)
{
    static const char *const names[] = {"stencil.sim", "bitonic.sim",  "product.sim",
                                        "compact.sim", "blelloch.sim", "transpose.sim"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(Shown) shown = show(names[i], GSC_SCHEDULE_RANDOM);
        g_assert_false(shown.diagram->faulty);
    }
}

static void test_device_draws_the_same(void)
{
    static const char *const names[] = {"stencil.sim", "blelloch.sim", "transpose.sim"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(Shown) simulated = show(names[i], GSC_SCHEDULE_LOCKSTEP);
        g_auto(Shown) recorded = show(names[i], ON_DEVICE);
        g_autofree char *expected = list_rows(simulated.diagram);
        assert_rows(recorded.diagram, expected);
        g_assert_cmpuint(recorded.diagram->edges->len, ==, simulated.diagram->edges->len);
    }
}

static void test_pointers(void)
{
    g_auto(Shown) shown = show("neighbour/chain", GSC_SCHEDULE_LOCKSTEP);
    guint count = 0;
    for (guint r = 0; r < shown.diagram->rows->len; r++)
        count += gsc_diagram_get_row(shown.diagram, r)->pointers;
    g_assert_cmpuint(count, ==, shown.diagram->launches->len);
}

static void test_start_order(void)
{
    g_auto(Shown) shown = show("sum.sim", GSC_SCHEDULE_REVERSE);
    g_autoptr(GscDiagram) order = gsc_depict_start_order(shown.experiment, shown.trace);
    assert_rows(order, "place in the starting order: 4 3 2 1");
}

static void test_contributions(void)
{
    g_auto(Shown) sum = show("sum.sim", GSC_SCHEDULE_LOCKSTEP);
    g_autoptr(GscArray) partials = gsc_contributions_read(sum.experiment, sum.trace, 0);
    assert_values(partials, "36 100 164 228");
}

static void test_export_has_links(void)
{
    g_auto(Shown) shown = show_experiment(
        new_simple("kernel void k(global int *data) { data[0] = data[1]; data[data[0]] = 7; }", 2,
                   2),
        (GscSchedule){GSC_SCHEDULE_IN_ORDER, 1}, 0);
    g_autofree char *text = gsc_export_json(shown.experiment, shown.trace);
    assert_contains(text, "\"index\": 1, \"before\": 1, \"after\": 1, \"saw\": null}");
    assert_contains(text, "\"index\": 0, \"before\": 0, \"after\": 1, \"sources\": [0]}");
    assert_contains(text, "\"index\": 0, \"before\": 1, \"after\": 1, \"saw\": 1}");
    assert_contains(text, "\"after\": 7, \"sources\": [2]}");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/diagrams/scan", test_scan);
    g_test_add_func("/diagrams/turns", test_turns);
    g_test_add_func("/diagrams/stale-turn", test_turn_is_not_stale);
    g_test_add_func("/diagrams/overlap", test_overlapping_vectors_are_no_ledger);
    g_test_add_func("/diagrams/unrecorded", test_names_what_is_not_recorded);
    g_test_add_func("/diagrams/histogram", test_histogram);
    g_test_add_func("/diagrams/no-barrier", test_tree_without_barriers);
    g_test_add_func("/diagrams/grids", test_grids);
    g_test_add_func("/diagrams/line", test_selects_a_line);
    g_test_add_func("/diagrams/sound", test_sound_kernels_have_no_marks);
    g_test_add_func("/diagrams/device", test_device_draws_the_same);
    g_test_add_func("/diagrams/pointers", test_pointers);
    g_test_add_func("/diagrams/start-order", test_start_order);
    g_test_add_func("/diagrams/contributions", test_contributions);
    g_test_add_func("/diagrams/export", test_export_has_links);
    return run_tests();
}
