/* Delays that are written into a source, which need no simulator. */
#include "analysis/gsc-recording.h"
#include "model/support.h"

static const char source[] =
    "kernel void unused(global int *a, int b) { PROBE(HELD, 0, b); WIDEN(); }\n"
    "kernel void k(global int *data)\n"
    "{\n"
    "    uint tries = 0;\n"
    "    PROBE(HELD, get_local_id(0), data[get_global_id(0)]);\n"
    "    if (get_global_id(0) != 1)\n"
    "        return;\n"
    "    WIDEN();\n"
    "    while (!GIVE_UP(tries)) {}\n"
    "    data[1] = tries > 1000 ? -1 : -2;\n"
    "}\n";

static GscTrace *run(GscExperiment *experiment, gboolean widen)
{
    GscRequest request = gsc_request_new(experiment, 0);
    request.widen = widen;
    g_autoptr(GError) error = NULL;
    GscTrace *trace = gsc_recording_run(&request, NULL, NULL, &error);
    g_assert_no_error(error);
    return trace;
}

static void test_macros(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(source, 4, 4);
    experiment->instrumented = TRUE;
    for (gboolean widen = FALSE; widen <= TRUE; widen++) {
        g_autoptr(GscTrace) trace = run(experiment, widen);
        assert_values(gsc_trace_get_output(trace, 0), "0 -1 2 3");
        g_assert_cmpint(trace->widened, ==, widen);
    }
}

/* Were each of these items to wait as long as a single one does, the run would time out. */
static void test_shared_out(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple("kernel void k(global int *data) { data[get_global_id(0)] = 1; }", 1 << 16, 64);
    experiment->widened_source =
        g_strdup("kernel void k(global int *data) { WIDEN(); data[get_global_id(0)] = 2; }");
    g_autoptr(GscTrace) trace = run(experiment, TRUE);
    g_assert_true(trace->widened);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(trace, 0), 100), ==, 2);
}

/* A user's copy may call the kernel from another, which the extra arguments would break. */
static void test_cannot_be_wired(void)
{
    g_autofree char *text = g_strconcat(source, "kernel void outer(global int *a) { k(a); }", NULL);
    g_autoptr(GscExperiment) experiment = new_simple(text, 4, 4);
    experiment->instrumented = TRUE;
    g_autoptr(GscTrace) trace = run(experiment, TRUE);
    assert_values(gsc_trace_get_output(trace, 0), "0 -1 2 3");
    assert_contains(trace->notes->pdata[0], "without its delays");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/delays/macros", test_macros);
    g_test_add_func("/delays/shared-out", test_shared_out);
    g_test_add_func("/delays/cannot-be-wired", test_cannot_be_wired);
    return run_tests();
}
