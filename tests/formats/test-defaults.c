/* A sound kernel, opened as bare source, runs with its defaults and gives no finding. */
#include "formats/gsc-open.h"
#include "model/gsc-verdict.h"
#include "model/support.h"

static GscTrace *check_clean(const GscDraft *draft)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscExperiment) experiment = gsc_draft_build(draft, &error);
    g_assert_no_error(error);
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.check = GSC_CHECK_ALL;
    GscTrace *trace = run_request(&request, NULL);
    if (trace->findings->len > 0)
        g_error("%s", ((GscFinding *)trace->findings->pdata[0])->message);
    g_assert_true(trace->checked);
    g_assert_cmpint(gsc_verdict_judge(experiment, trace).answer, !=, GSC_ANSWER_WRONG);
    return trace;
}

static GscDraft *open_pasted(const char *name)
{
    g_autoptr(GError) error = NULL;
    GscDraft *draft = gsc_open_draft(
        g_test_get_filename(G_TEST_DIST, "formats", "pasted", name, NULL), NULL, &error);
    g_assert_no_error(error);
    return draft;
}

static void test_clean(gconstpointer name)
{
    g_autoptr(GscDraft) draft = open_pasted(name);
    gsc_trace_unref(check_clean(draft));
}

static void test_reduction_repeats(void)
{
    g_autoptr(GscDraft) draft = open_pasted("two-per-item.cl");
    g_assert_true(gsc_draft_launch_guess_repeat(gsc_draft_get_launch(draft, 0), draft));
    gsc_draft_add_output(draft, 1)->expect = GSC_EXPECT_SUM;
    g_autoptr(GscTrace) trace = check_clean(draft);
    assert_values(gsc_trace_get_output(trace, 0), "131328");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/defaults/histogram", "histogram.cl", test_clean);
    g_test_add_data_func("/defaults/stencil", "stencil.cl", test_clean);
    g_test_add_data_func("/defaults/matrix", "matrix.cl", test_clean);
    g_test_add_data_func("/defaults/vectors", "vectors.cl", test_clean);
    g_test_add_func("/defaults/reduction-repeats", test_reduction_repeats);
    return run_tests();
}
