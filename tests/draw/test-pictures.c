#include "shown.h"

#include "draw/flow/gsc-flow-picture.h"
#include "draw/gsc-headline.h"
#include "draw/gsc-histogram.h"

#define WIDTH 540

static void test_histogram(void)
{
    g_auto(Shown) shown = show("sum/tree", ON_DEVICE);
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

    /* A bar is wide until it gets a close neighbour. */
    g_assert_true(gsc_histogram_hit(histogram, WIDTH, WIDTH * 0.9, 30, &bar));
    gsc_histogram_add(histogram, &(GscSample){.value = 0, .wrong = TRUE});
    gsc_histogram_add(histogram, &(GscSample){.value = 458, .wrong = TRUE});
    g_assert_false(gsc_histogram_hit(histogram, WIDTH, WIDTH * 0.9, 30, &bar));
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

/* Without a history, every input and each launch's changes are still there, and it says so. */
static void test_falls_back_to_buffers(void)
{
    g_autoptr(GscExperiment) experiment = build_target("shared-cell/two-pass n=4 local=2");
    GscRequest request = gsc_request_new(experiment, 0);
    request.record = GSC_RECORD_PASSES;
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    g_autoptr(GscDiagram) diagram = gsc_depict(experiment, trace);
    assert_rows(diagram, "a: 1 2 3 4 / b: 0 1 1 1 / partial1: 4 9 / partial2: 13");
    g_assert_cmpuint(diagram->edges->len + diagram->barriers->len, ==, 0);
    assert_contains(diagram->remark, "buffers after each launch");
    GscFrame frame = gsc_frame_new(gsc_theme_get(FALSE), WIDTH, 340);
    g_autoptr(GArray) hits = gsc_flow_picture_list(diagram, &frame);
    g_assert_cmpuint(hits->len, ==, 11);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pictures/histogram", test_histogram);
    g_test_add_func("/pictures/headline", test_headline_names_the_result);
    g_test_add_func("/pictures/buffers", test_falls_back_to_buffers);
    return run_tests();
}
