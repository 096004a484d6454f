#include "model/gsc-limits.h"
#include "model/support.h"

static const char source[] =
    "kernel void unused(global int *a, int b) { PROBE(HELD, 0, b); WIDEN(); }\n"
    "kernel void k(global int *data)\n"
    "{\n"
    "    uint tries = 0;\n"
    "    PROBE(START, get_local_id(0), 0);\n"
    "    PROBE(HELD, get_local_id(0), data[get_global_id(0)]);\n"
    "    if (get_global_id(0) != 1)\n"
    "        return;\n"
    "    WIDEN();\n"
    "    while (!GIVE_UP(tries)) {}\n"
    "    data[1] = tries > 1000 ? -1 : -2;\n"
    "}\n";

static GscTrace *run_probed(const char *text, gsize items, GscRecord record, gboolean widen)
{
    g_autoptr(GscExperiment) experiment = new_simple(text, items, 4);
    experiment->bundled = experiment->instrumented = TRUE;
    GscRequest request = gsc_request_new(experiment, 0);
    request.record = record;
    request.widen = widen;
    return run_request(&request, NULL);
}

static guint count_probes(const GscTrace *trace, GscProbeKind kind)
{
    GArray *probes = gsc_trace_get_pass(trace, 0)->probes;
    guint count = 0;
    for (guint i = 0; i < probes->len; i++) {
        GscProbe probe = g_array_index(probes, GscProbe, i);
        g_assert_cmpfloat(probe.value, ==,
                          probe.kind == GSC_PROBE_HELD ? 4 * probe.group + probe.slot : 0);
        count += probe.kind == kind;
    }
    return count;
}

static void test_recorded(void)
{
    g_autoptr(GscTrace) trace = run_probed(source, 8, GSC_RECORD_PROBES, 0);
    assert_values(gsc_trace_get_output(trace, 0), "0 -1 2 3 4 5 6 7");
    g_assert_cmpuint(count_probes(trace, GSC_PROBE_HELD), ==, 8);
    g_assert_cmpuint(count_probes(trace, GSC_PROBE_START), ==, 2);
    g_assert_false(trace->widened);
}

static void test_only_first_groups_hold(void)
{
    g_autoptr(GscTrace) trace = run_probed(source, GSC_TRACE_HELD_ITEMS + 40, GSC_RECORD_PROBES, 0);
    g_assert_cmpuint(count_probes(trace, GSC_PROBE_HELD), ==, GSC_TRACE_HELD_ITEMS);
    g_assert_cmpuint(count_probes(trace, GSC_PROBE_START), ==, GSC_TRACE_HELD_ITEMS / 4 + 10);
}

static void test_not_recorded(void)
{
    for (guint points = 0; points < 2; points++) {
        g_autoptr(GscTrace) trace = run_probed(source, 4, GSC_RECORD_PASSES, points);
        assert_values(gsc_trace_get_output(trace, 0), "0 -1 2 3");
        g_assert_cmpuint(gsc_trace_get_pass(trace, 0)->probes->len, ==, 0);
        g_assert_cmpint(trace->widened, ==, points > 0);
    }
}

/* A user's copy may call the kernel from another, which the extra arguments would break. */
static void test_cannot_be_wired(void)
{
    g_autofree char *text = g_strconcat(source, "kernel void outer(global int *a) { k(a); }", NULL);
    g_autoptr(GscTrace) trace = run_probed(text, 4, GSC_RECORD_PROBES, 0);
    assert_values(gsc_trace_get_output(trace, 0), "0 -1 2 3");
    assert_contains(trace->notes->pdata[0], "without its probes");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/probes/recorded", test_recorded);
    g_test_add_func("/probes/only-first-groups-hold", test_only_first_groups_hold);
    g_test_add_func("/probes/not-recorded", test_not_recorded);
    g_test_add_func("/probes/cannot-be-wired", test_cannot_be_wired);
    return run_tests();
}
