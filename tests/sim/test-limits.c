/* Whatever a kernel asks for, the answer is a result, a finding or a named limit. */
#include "fixture.h"

#include "model/gsc-limits.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#define MAX_STEPS 100000

static void assert_limit(GscExperiment *experiment, const char *words)
{
    g_autoptr(GError) error = NULL;
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_LOCKSTEP, GSC_CHECK_SCHEDULE);
    request.max_steps = MAX_STEPS;
    g_assert_null(fixture_try(&request, &error));
    g_assert_error(error, GSC_ERROR, GSC_ERROR_LIMIT);
    if (!strstr(error->message, words))
        g_assert_cmpstr(error->message, ==, words);
}

static void test_steps(void)
{
    static const char *const endless[] = {
        "kernel void k() { for (ulong n = 1; n; n++) {} }",
        "kernel void k(global long *out) { for (;;) out[get_global_id(0)]++; }",
        "kernel void k() { for (ulong n = 1; n; n++) barrier(0); }",
        "kernel void k(global int *a, local int *s) { for (ulong n = 1; n; n++) {"
        "  event_t e = async_work_group_copy(s, a, 64, 0); wait_group_events(1, &e); } }",
    };
    for (guint i = 0; i < G_N_ELEMENTS(endless); i++) {
        g_autoptr(GscExperiment) experiment = fixture_build(endless[i], 8, 4);
        assert_limit(experiment, "100000 steps, on line 1");
    }

    g_autoptr(GscExperiment) experiment = fixture_build(
        "kernel void k(global int *out) { for (uint n = 3; n >= 0; n--) out[n] = 1; }", 1, 1);
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_ALL);
    request.max_steps = MAX_STEPS;
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_autofree char *findings = fixture_list_findings(trace);
    g_assert_cmpstr(findings, ==, "out-of-bounds 1 out");
    g_assert_true(trace->unfinished && !trace->checked);
    g_assert_nonnull(strstr(trace->notes->pdata[0], "100000 steps"));
}

static void test_sizes(void)
{
    static const struct {
        const char *source;
        gsize items, local;
        const char *words;
    } cases[] = {
        {"kernel void k() {}", GSC_SIM_MAX_ITEMS + 1, 1, "work-items"},
        {"kernel void k() {}", 8192, 8192, "at most 4096"},
        {"kernel void k() { int t[1 << 28]; t[0] = 1; }", 1, 1, "private memory"},
        {"kernel void k() { char t[1 << 19]; t[0] = 1; }", 4096, 4096, "more memory"},
        {"kernel void k() { local int t[1 << 19]; t[0] = 1; }", 1, 1, "local memory"},
        {"constant int t[1 << 28] = {0}; kernel void k(int n) { n = t[n]; }", 1, 1, "more memory"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscExperiment) experiment =
            fixture_build(cases[i].source, cases[i].items, cases[i].local);
        assert_limit(experiment, cases[i].words);
    }
    g_autoptr(GscExperiment) experiment = fixture_build("kernel void k(global int *a) {}", 1, 1);
    gsc_experiment_get_buffer(experiment, 0)->length = (gsize)1 << 28;
    assert_limit(experiment, "more memory");
}

static void test_inlining(void)
{
    g_autoptr(GString) source = g_string_new("void f0(void) {}");
    for (guint i = 1; i <= 40; i++)
        g_string_append_printf(source, "void f%u(void) { f%u(); f%u(); }", i, i - 1, i - 1);
    g_autoptr(GscExperiment) experiment = gsc_experiment_new("", source->str);
    gsc_experiment_add_launch(experiment, "k", 1, 1);
    assert_limit(experiment, "instructions");
}

static void test_too_big_to_check(void)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("kernel void k(global uchar *out) { out[get_global_id(0)] = 7; }", 4, 4);
    gsc_experiment_get_buffer(experiment, 0)->length = GSC_SIM_MAX_SHADOW_BYTES / 32;
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_ALL);
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_assert_false(trace->checked || trace->unfinished);
    g_assert_cmpuint(trace->notes->len, ==, 1);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(trace, 0), 3), ==, 7);
}

static void test_recordings(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(
        "kernel void k(global int *out, global int *a) { int sum = 0;"
        "  for (int n = 0; n < 9999; n++) { *out = sum += a[1]; printf(\"%9d\", n); } }",
        1, 1);
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.record = GSC_RECORD_ACCESSES;
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_assert_false(trace->history->complete);
    g_assert_cmpuint(strlen(trace->printed), ==, GSC_TRACE_PRINTED_BYTES);
    g_assert_cmpuint(trace->notes->len, ==, 2);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(trace, 0), 0), ==, 9999);
}

static void test_findings(void)
{
    g_autoptr(GString) source = g_string_new("kernel void k(global int *a) {");
    for (guint i = 0; i <= GSC_SIM_MAX_FINDINGS; i++)
        g_string_append(source, "a[-1] = 0;\n");
    g_autoptr(GscExperiment) experiment = fixture_build(g_string_append(source, "}")->str, 1, 1);
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_ALL);
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_assert_cmpuint(trace->findings->len, ==, GSC_SIM_MAX_FINDINGS);
    g_assert_cmpuint(trace->notes->len, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/limits/steps", test_steps);
    g_test_add_func("/limits/sizes", test_sizes);
    g_test_add_func("/limits/inlining", test_inlining);
    g_test_add_func("/limits/too-big-to-check", test_too_big_to_check);
    g_test_add_func("/limits/recordings", test_recordings);
    g_test_add_func("/limits/findings", test_findings);
    return fixture_run_tests();
}
