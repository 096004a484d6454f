#include "formats/gsc-draft-file.h"
#include "formats/signatures.h"
#include "model/gsc-verdict.h"
#include "model/support.h"

static const char reduction[] =
    "kernel void k(global const float *in, global float *out, local float *s, int n) {\n"
    "  size_t l = get_local_id(0), i = get_global_id(0);\n"
    "  s[l] = i < n ? in[i] : 0;\n"
    "  for (int w = get_local_size(0) / 2; w > 0; w /= 2) {\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    if (l < w) s[l] += s[l + w];\n"
    "  }\n"
    "  if (l == 0) out[get_group_id(0)] = s[0];\n"
    "}\n";

static void sync_to(GscDraft *draft, const char *kernels)
{
    g_autoptr(GPtrArray) signatures = make_signatures(kernels);
    gsc_draft_sync(draft, signatures);
}

/* 1 + ... + n in groups of 4, repeated. */
static GscDraft *new_reduction(gsize n)
{
    GscDraft *draft = gsc_draft_new("", reduction);
    sync_to(draft, "k const:float:in global:float:out local:float:s private:int:n");
    GscDraftLaunch *launch = gsc_draft_get_launch(draft, 0);
    g_assert_true(gsc_draft_launch_guess_repeat(launch, draft));
    launch->global[0] = gsc_draft_get_buffer(draft, 0)->length = n;
    launch->local[0] = 4;
    gsc_draft_get_buffer(draft, 1)->length = gsc_divide_up(n, 4);
    gsc_array_set(gsc_draft_launch_get_arg(launch, 3)->value, 0, (double)n);
    return draft;
}

static GscExperiment *build(const GscDraft *draft)
{
    g_autoptr(GError) error = NULL;
    GscExperiment *experiment = gsc_draft_build(draft, &error);
    g_assert_no_error(error);
    return experiment;
}

static void test_repeat(void)
{
    const struct {
        gsize n;
        guint launches;
        const char *sum;
    } cases[] = {{1, 1, "1"}, {5, 2, "15"}, {30, 3, "465"}, {65, 4, "2145"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscDraft) draft = new_reduction(cases[i].n);
        g_autoptr(GscExperiment) experiment = build(draft);
        g_assert_cmpuint(experiment->launches->len, ==, cases[i].launches);
        g_assert_cmpuint(experiment->outputs->len, ==, 1);
        g_assert_cmpint(experiment->view.kind, ==, GSC_VIEW_TREE);
        GscRequest request = gsc_request_new(experiment, 0);
        request.record = GSC_RECORD_PASSES;
        g_autoptr(GscTrace) trace = run_request(&request, NULL);
        assert_values(gsc_trace_get_output(trace, 0), cases[i].sum);
        if (cases[i].n == 30)
            assert_values(gsc_trace_get_pass(trace, 1)->partials, "136 329");
    }
}

static void test_repeat_without_count(void)
{
    g_autoptr(GscDraft) draft = new_reduction(32);
    gsc_draft_get_launch(draft, 0)->repeat.count = GSC_NO_ARG;
    g_autoptr(GscExperiment) experiment = build(draft);
    const GscLaunch *last = gsc_experiment_get_launch(experiment, 2);
    g_assert_true(last->global[0] == 2 && last->local[0] == 2);
    g_assert_cmpuint(g_array_index(last->args, GscArg, 2).local_bytes, ==, 8);
}

#define assert_unbuildable(change, part)                                                           \
    do {                                                                                           \
        g_autoptr(GscDraft) draft = new_reduction(24);                                             \
        G_GNUC_UNUSED GscDraftLaunch *launch = gsc_draft_get_launch(draft, 0);                     \
        g_autoptr(GError) error = NULL;                                                            \
        change;                                                                                    \
        g_assert_null(gsc_draft_build(draft, &error));                                             \
        assert_failure(&error, GSC_ERROR_INPUT, part);                                             \
    } while (0)

static void test_unbuildable(void)
{
    assert_unbuildable(launch->repeat.count = GSC_NO_ARG, "leaves 6 values");
    assert_unbuildable(launch->repeat.to = 0, "two different buffers");
    assert_unbuildable(launch->repeat.count = 2, "a count that is an integer");
    assert_unbuildable(launch->local[0] = 0, "a given group size");
    assert_unbuildable(launch->local[0] = 2, "12 groups, but buffer “out” has length 6");
    assert_unbuildable((launch->local[0] = 1, gsc_draft_get_buffer(draft, 1)->length = 24),
                       "for ever");
    assert_unbuildable(launch->global[0] = G_MAXSIZE, "work-items");
    assert_unbuildable(gsc_draft_remove_buffer(draft, 0), "two different buffers");
    assert_unbuildable(gsc_draft_add_output(draft, 0)->expect = GSC_EXPECT_VALUES, "incomplete");
}

static gboolean accepts(const GscDraft *draft, double value)
{
    g_autoptr(GscExperiment) experiment = build(draft);
    const GscOutput *output = gsc_experiment_get_output(experiment, 0);
    g_autoptr(GscArray) got = gsc_array_new_from_doubles(GSC_TYPE_FLOAT, &value, 1);
    return gsc_output_accepts(output, got, output->expected, 0);
}

static void test_expected(void)
{
    g_autoptr(GscDraft) draft = new_reduction(5000);
    GscDraftOutput *output = gsc_draft_add_output(draft, 1);
    output->expect = GSC_EXPECT_SUM;
    g_assert_true(accepts(draft, 12502500) && !accepts(draft, 12502499));
    output->expect = GSC_EXPECT_MAXIMUM;
    g_assert_true(accepts(draft, 5000) && !accepts(draft, 4999));
    output->expect = GSC_EXPECT_MINIMUM;
    g_assert_true(accepts(draft, 1) && !accepts(draft, 0));
    output->expect = GSC_EXPECT_SUM;
    gsc_draft_buffer_set_fill(gsc_draft_get_buffer(draft, 0),
                              gsc_fill_constant(GSC_TYPE_FLOAT, 0.1));
    g_assert_true(accepts(draft, 500.001) && !accepts(draft, 499.9));
    output->expect = GSC_EXPECT_VALUES;
    output->values = numbers(GSC_TYPE_DOUBLE, "0.333333");
    g_assert_true(accepts(draft, 1.0 / 3) && !accepts(draft, 0.3334));
    gsc_array_set(output->values, 0, 1000000);
    g_assert_true(accepts(draft, 1000000) && !accepts(draft, 999999));
}

static void test_sync_keeps(void)
{
    g_autoptr(GscDraft) draft = new_reduction(30);
    const GscDraftLaunch *launch = gsc_draft_get_launch(draft, 0);
    GscDraftBuffer *input = gsc_draft_get_buffer(draft, 0);
    g_autofree char *file = write_scratch("data.csv", "3\n1\n2\n", -1);
    g_assert_true(gsc_draft_buffer_load(input, file, NULL));

    sync_to(draft, "renamed const:float:in global:float:out local:float:s private:int:n");
    sync_to(draft, "renamed const:double:data private:long:n global:double:out global:int:extra");
    g_assert_cmpstr(launch->kernel, ==, "renamed");
    g_assert_cmpuint(launch->global[0], ==, 30);
    g_assert_true(launch->repeat.enabled && launch->repeat.to == 2 && launch->repeat.count == 1);
    g_assert_cmpint(gsc_draft_launch_get_arg(launch, 1)->value->type, ==, GSC_TYPE_LONG);
    assert_values(gsc_draft_launch_get_arg(launch, 1)->value, "30");
    g_assert_cmpstr(input->name, ==, "data");
    g_assert_cmpint(input->type, ==, GSC_TYPE_DOUBLE);
    g_assert_cmpuint(gsc_draft_get_buffer(draft, 2)->length, ==, 30);

    sync_to(draft, "");
    g_assert_cmpuint(draft->launches->len, ==, 1);
    sync_to(draft, "first global:int:a second global:int:a const:double:data");
    g_assert_cmpuint(draft->launches->len, ==, 2);
    g_assert_cmpuint(draft->buffers->len, ==, 2);
    assert_values(gsc_draft_get_buffer(draft, 0)->fill.values, "3 1 2");
}

static void test_copy_of_experiment(void)
{
    g_autoptr(GscExperiment) lesson = new_simple("source", 6, 2);
    lesson->bundled = lesson->instrumented = TRUE;
    lesson->view = (GscView){GSC_VIEW_GRID, 0, 3, 2, .gave_up = GSC_NO_BUFFER};
    gsc_experiment_get_launch(lesson, 0)->partials = (GscSlice){0, 3, 2};
    gsc_experiment_get_output(lesson, 0)->expected = numbers(GSC_TYPE_INT, "6 5 4 3 2 1");
    g_autoptr(GscDraft) original = gsc_draft_new_from_experiment(lesson);
    g_autoptr(GscDraft) draft = gsc_draft_copy(original);
    g_autoptr(GscExperiment) copy = build(draft);
    g_assert_true(copy->instrumented && !copy->bundled && copy->view.kind == GSC_VIEW_GRID);
    g_assert_cmpuint(gsc_experiment_get_launch(copy, 0)->partials.stride, ==, 2);
    assert_values(gsc_experiment_get_output(copy, 0)->expected, "6 5 4 3 2 1");

    g_ptr_array_set_size(draft->outputs, 0);
    gsc_draft_get_buffer(draft, 0)->length = 4;
    g_autoptr(GscExperiment) shrunk = build(draft);
    g_assert_cmpint(shrunk->view.kind, ==, GSC_VIEW_BUFFERS);
    g_assert_cmpint(gsc_experiment_get_launch(shrunk, 0)->partials.buffer, ==, GSC_NO_BUFFER);
    g_assert_cmpuint(gsc_draft_get_buffer(original, 0)->length, ==, 6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/draft/repeat", test_repeat);
    g_test_add_func("/draft/repeat-without-count", test_repeat_without_count);
    g_test_add_func("/draft/unbuildable", test_unbuildable);
    g_test_add_func("/draft/expected", test_expected);
    g_test_add_func("/draft/sync-keeps", test_sync_keeps);
    g_test_add_func("/draft/copy-of-experiment", test_copy_of_experiment);
    return run_tests();
}
