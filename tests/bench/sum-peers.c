/* sum/tuned beside CLBlast and Boost.Compute, on the default device and the same random floats.
 * Each time runs from the first launch to the result read. The contenders take turns, so that a
 * busy spell on the machine hits them alike. */
#include "sum-boost.h"

#include "analysis/gsc-ladder.h"
#include "analysis/gsc-series.h"
#include "engine/gsc-choose.h"

#if WITH_CLBLAST
#include <clblast_c.h>
#endif
#include <math.h>
#include <stdlib.h>
#include <time.h>

#define ROUNDS 5
#define SKIPPED 77

typedef struct {
    cl_context context;
    cl_command_queue queue;
    cl_mem values, total;
    size_t n;
} Setup;

typedef struct {
    const char *name;
    float (*sum)(const Setup *setup); /* NULL for sum/tuned */
    double seconds[ROUNDS];
    double answer;
} Contender;

#if WITH_CLBLAST
static float use_clblast(const Setup *setup)
{
    cl_command_queue queue = setup->queue;
    float sum = NAN;
    if (CLBlastSsum(setup->n, setup->total, 0, setup->values, 0, 1, &queue, NULL) == CLBlastSuccess)
        clEnqueueReadBuffer(queue, setup->total, CL_TRUE, 0, sizeof sum, &sum, 0, NULL, NULL);
    return sum;
}
#endif

#if WITH_BOOST
static float use_boost(const Setup *setup)
{
    return sum_with_boost(setup->queue, setup->values, setup->n);
}
#endif

static cl_device_id find_device(const char *name)
{
    cl_platform_id platforms[16];
    cl_uint n_platforms = 0;
    clGetPlatformIDs(G_N_ELEMENTS(platforms), platforms, &n_platforms);
    for (cl_uint p = 0; p < MIN(n_platforms, G_N_ELEMENTS(platforms)); p++) {
        cl_device_id devices[16];
        cl_uint n_devices = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, G_N_ELEMENTS(devices), devices,
                       &n_devices);
        for (cl_uint d = 0; d < MIN(n_devices, G_N_ELEMENTS(devices)); d++) {
            char found[256] = "";
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof found, found, NULL);
            if (g_str_equal(g_strstrip(found), name))
                return devices[d];
        }
    }
    g_error("There is no device “%s”", name);
}

static Setup set_up(const GscDevice *device, const GscBuffer *sum)
{
    cl_device_id id = find_device(device->name);
    g_autoptr(GscArray) values = gsc_fill_to_array(&sum->fill, GSC_TYPE_FLOAT, sum->length);
    Setup setup = {clCreateContext(NULL, 1, &id, NULL, NULL, NULL), .n = sum->length};
    setup.queue = clCreateCommandQueue(setup.context, id, 0, NULL);
    setup.values = clCreateBuffer(setup.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                  gsc_array_get_size(values), values->data, NULL);
    setup.total = clCreateBuffer(setup.context, CL_MEM_READ_WRITE, sizeof(float), NULL, NULL);
    g_assert_true(setup.queue && setup.values && setup.total);
    return setup;
}

static void tear_down(const Setup *setup)
{
    clReleaseMemObject(setup->total);
    clReleaseMemObject(setup->values);
    clReleaseCommandQueue(setup->queue);
    clReleaseContext(setup->context);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double find_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return values[count / 2];
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double time_peer(Contender *peer, const Setup *setup, guint runs)
{
    g_autofree double *seconds = g_new(double, runs);
    for (guint i = 0; i < runs; i++) {
        double start = now();
        peer->answer = peer->sum(setup);
        seconds[i] = now() - start;
    }
    return find_median(seconds, runs);
}

static double time_tuned(Contender *tuned, const GscRequest *request)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscSeries) series = gsc_series_run(request, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(series->wrong_runs, ==, 0);
    tuned->answer = gsc_array_get(gsc_trace_get_output(series->first, 0), 0);
    return series->seconds;
}

int main(void)
{
    Contender contenders[] = {
        {"sum/tuned"},
#if WITH_CLBLAST
        {"CLBlast Sum", use_clblast},
#endif
#if WITH_BOOST
        {"Boost.Compute reduce", use_boost},
#endif
    };
    gsize count = G_N_ELEMENTS(contenders);
    g_autoptr(GPtrArray) devices = gsc_engine_list_devices(NULL, NULL);
    if (count == 1 || !devices) {
        g_print("This needs an OpenCL device, and CLBlast or Boost.Compute.\n");
        return SKIPPED;
    }
    const GscDevice *device = gsc_choose_default(devices);
    const GscRung *rung = NULL;
    const GscLadder *ladder = gsc_ladder_find("sum/tuned", &rung, NULL);
    GscWorkload workload = {device, ladder->limit_sweep(device)};
    g_autoptr(GscExperiment) experiment = rung->build(rung, &workload, NULL);
    GscRequest request = gsc_request_new(experiment, device->engine);
    request.runs = device->kind == GSC_DEVICE_GPU ? 101 : 5;

    Setup setup = set_up(device, gsc_experiment_get_buffer(experiment, 0));
    double answer = gsc_array_get(gsc_experiment_get_output(experiment, 0)->expected, 0);
    for (guint round = 0; round < ROUNDS; round++) {
        for (Contender *each = contenders; each < contenders + count; each++)
            each->seconds[round] =
                each->sum ? time_peer(each, &setup, request.runs) : time_tuned(each, &request);
    }
    tear_down(&setup);
    gsc_engine_shutdown();

    g_print("%s, %zu floats\n%-22s %10s %10s %15s\n", device->name, setup.n, "", "ms", "vs tuned",
            "relative error");
    gboolean verified = TRUE;
    for (Contender *each = contenders; each < contenders + count; each++) {
        double seconds = find_median(each->seconds, ROUNDS);
        double error = fabs(each->answer / answer - 1);
        g_print("%-22s %10.3f %9.2fx %15.1e\n", each->name, seconds * 1e3,
                seconds / find_median(contenders[0].seconds, ROUNDS), error);
        verified &= error < 1e-2;
    }
    return verified ? EXIT_SUCCESS : EXIT_FAILURE;
}
