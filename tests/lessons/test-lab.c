#include "fixture.h"

#include "analysis/gsc-bench.h"
#include "engine/gsc-choose.h"

static int choose(GPtrArray *devices, const char *name, GscError failure)
{
    g_autoptr(GError) error = NULL;
    const GscDevice *device = gsc_choose_named(devices, name, &error);
    if (device)
        return device->engine;
    g_assert_error(error, GSC_ERROR, (int)failure);
    g_assert_nonnull(strstr(error->message, "1 (GeForce 2080)"));
    return -1;
}

static void test_choose(void)
{
    GscDevice known[] = {
        {0, GSC_DEVICE_CPU, (char *)"pthread-haswell", (char *)"Portable Computing Language"},
        {1, GSC_DEVICE_GPU, (char *)"GeForce 2080", (char *)"NVIDIA CUDA"},
        {2, GSC_DEVICE_GPU, (char *)"GeForce 2080 Ti", (char *)"NVIDIA CUDA"},
    };
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(known); i++) {
        g_ptr_array_add(devices, &known[i]);
        g_assert_cmpint(gsc_choose_default(devices)->engine, ==, MIN(i, 1));
    }
    g_assert_cmpint(choose(devices, "2", 0), ==, 2);
    g_assert_cmpint(choose(devices, "CPU", 0), ==, 0);
    g_assert_cmpint(choose(devices, "portable", 0), ==, 0);
    g_assert_cmpint(choose(devices, "GeForce 2080", 0), ==, 1);
    g_assert_cmpint(choose(devices, "2080 ti", 0), ==, 2);
    g_assert_cmpint(choose(devices, "nvidia", GSC_ERROR_INPUT), ==, -1);
    g_assert_cmpint(choose(devices, "8", GSC_ERROR_NO_DEVICE), ==, -1);
    g_assert_cmpint(choose(devices, "", GSC_ERROR_NO_DEVICE), ==, -1);
}

static void test_series_counts_wrong_runs(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build("sum/tree", NULL);
    gsc_array_set(gsc_experiment_get_output(experiment, 0)->expected, 0, 466);
    GscRequest request = gsc_request_new(experiment, 0);
    request.runs = 5;
    g_autoptr(GscSeries) series = fixture_run(&request);
    g_assert_cmpuint(series->runs, ==, 5);
    g_assert_cmpuint(series->wrong_runs, ==, 5);
    g_assert_cmpuint(series->outcomes->len, ==, 1);
    g_assert_cmpfloat(g_array_index(series->outcomes, GscOutcome, 0).value, ==, 465);
    g_assert_cmpuint(g_array_index(series->outcomes, GscOutcome, 0).count, ==, 5);
}

static void cancel_at_point(const GscBenchPoint *point, gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void test_bench(void)
{
    g_autoptr(GscDevice) device = gsc_choose_engine("0", NULL, NULL, NULL);
    g_autoptr(GscBench) bench = gsc_bench_new(device);
    GscBenchOptions options = {.size = 80, .runs = 2};
    options.ladder = gsc_ladder_find("lu", &options.rung, NULL);
    g_assert_true(gsc_bench_run(bench, options, NULL, NULL, NULL));
    g_assert_cmpfloat(bench->bandwidth, >, 0);
    g_assert_cmpuint(bench->points->len, ==, 3);
    const GscBenchPoint *one_group = bench->points->pdata[0], *blocked = bench->points->pdata[2];
    g_assert_nonnull(strstr(one_group->skipped, "6400 items"));
    g_assert_true(blocked->right);
    g_assert_cmpuint(blocked->launches, ==, 13);
    g_assert_cmpfloat(blocked->rounding_error, <, 1e-5);
    g_autofree char *csv = gsc_bench_to_csv(bench);
    g_assert_nonnull(strstr(csv, "\",lu,blocked,80,"));
    g_assert_null(strstr(csv, "one-group"));

    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    GscBenchListener listener = {.point = cancel_at_point, .data = cancellable};
    g_assert_false(gsc_bench_run(bench, (GscBenchOptions){0}, &listener, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpuint(bench->points->len, ==, 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lab/choose", test_choose);
    g_test_add_func("/lab/series-counts-wrong-runs", test_series_counts_wrong_runs);
    g_test_add_func("/lab/bench", test_bench);
    return run_tests();
}
