#include "model/support.h"

static const char doubling[] = "kernel void k(global int *data) { data[get_global_id(0)] *= 2; }";

static GError *fail_to_run(GscExperiment *experiment)
{
    GscRequest request = gsc_request_new(experiment, 0);
    GError *error = NULL;
    g_assert_null(gsc_engine_run(&request, NULL, NULL, &error));
    return error;
}

static GscDevice *get_device(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) devices = gsc_engine_list_devices(NULL, &error);
    g_assert_no_error(error);
    return g_ptr_array_steal_index(devices, 0);
}

static void keep_trace(GscTrace *trace, guint run, gpointer traces)
{
    g_ptr_array_add(traces, gsc_trace_ref(trace));
}

static void test_runs_start_afresh(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(doubling, 4, 2);
    gsc_launch_add_buffer(gsc_experiment_add_launch(experiment, "k", 2, 2), 0);
    g_autoptr(GPtrArray) traces = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_trace_unref);
    GscRequest request = gsc_request_new(experiment, 0);
    request.runs = 3;
    request.record = GSC_RECORD_PASSES;
    g_autoptr(GscTrace) first = run_request(&request, &(GscListener){NULL, keep_trace, traces});
    g_autoptr(GscDevice) device = get_device();
    g_autoptr(GscArray) between = gsc_trace_read_buffer(first, experiment, 0, 1);
    assert_values(between, "0 2 4 6");
    g_assert_cmpstr(first->engine, ==, device->name);
    g_assert_cmpuint(traces->len, ==, 3);
    for (guint i = 0; i < traces->len; i++) {
        const GscTrace *trace = traces->pdata[i];
        assert_values(gsc_trace_get_output(trace, 0), "0 4 4 6");
        g_assert_cmpuint(trace->passes->len, ==, i == 0 ? 2 : 0);
        g_assert_cmpfloat(trace->seconds, >, 0);
    }
}

/* Big enough to be filled in several pieces, and for markers between the launches. */
static void test_big_buffer(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(doubling, 1200000, 2);
    for (guint i = 0; i < 3; i++)
        gsc_launch_add_buffer(gsc_experiment_add_launch(experiment, "k", 1200000, 2), 0);
    *gsc_experiment_get_output(experiment, 0) =
        (GscOutput){gsc_experiment_get_output(experiment, 0)->name, 0, 1199999, 1};
    g_autoptr(GPtrArray) traces = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_trace_unref);
    GscRequest request = gsc_request_new(experiment, 0);
    request.runs = 2;
    gsc_trace_unref(run_request(&request, &(GscListener){NULL, keep_trace, traces}));
    assert_values(gsc_trace_get_output(traces->pdata[1], 0), "19199984");
}

static void test_driver_chooses(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(
        "kernel void k(global int *data) { data[get_global_id(0)] = get_local_size(0); }", 100, 0);
    GscRequest request = gsc_request_new(experiment, 0);
    request.record = GSC_RECORD_PASSES;
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    const GscPass *pass = gsc_trace_get_pass(trace, 0);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(trace, 0), 99), ==, pass->local[0]);
    g_assert_cmpuint(pass->groups * pass->local[0], ==, 100);
}

static void test_options_and_fallback(void)
{
    g_autofree char *header = write_scratch("a b.h", "#define FROM_HEADER 100\n", -1);
    g_autoptr(GscExperiment) experiment =
        new_simple("#include \"a b.h\"\n#ifdef GONE\n#error\n#endif\n"
                   "kernel void k(global int *data) { data[0] = FROM_HEADER + N; data[1] = "
                   "__OPENCL_C_VERSION__; }",
                   2, 1);
    experiment->include_dir = g_path_get_dirname(header);
    experiment->fallback_options = g_strdup("-D N=7 -DGONE -UGONE");
    experiment->fallback_note = g_strdup("Fell back.");
    GscRequest request = gsc_request_new(experiment, 0);
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    assert_values(gsc_trace_get_output(trace, 0), "107 120");
    g_assert_cmpstr(trace->notes->pdata[0], ==, "Fell back.");
}

static void test_compile_error(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple("kernel void k(global int *data)\n{\n    data[0] = nonsense;\n}", 1, 1);
    experiment->instrumented = TRUE;
    GError *error = fail_to_run(experiment);
    g_assert_null(strchr(error->message, '/'));
    assert_failure(&error, GSC_ERROR_COMPILE, "kernel.cl:3:15: error: ");
}

static void test_describe(void)
{
    g_autoptr(GscExperiment) experiment = gsc_experiment_new(
        "", "__attribute__((reqd_work_group_size(4, 2, 1)))\n"
            "kernel void k(global const float3 *in, local unsigned int *spare, short n)\n"
            "{ spare[get_local_id(1)] = n; }");
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) signatures = gsc_engine_describe(experiment, 0, NULL, &error);
    g_assert_no_error(error);
    const GscSignature *signature = signatures->pdata[0];
    g_assert_cmpuint(signature->dims, ==, 2);
    g_assert_cmpuint(signature->required_local[1], ==, 2);
    const GscParameter *in = signature->parameters->pdata[0],
                       *spare = signature->parameters->pdata[1],
                       *n = signature->parameters->pdata[2];
    g_assert_cmpstr(in->name, ==, "in");
    g_assert_true(in->is_const && in->space == GSC_SPACE_GLOBAL && in->type == GSC_TYPE_FLOAT &&
                  in->size == 16);
    g_assert_true(spare->space == GSC_SPACE_LOCAL && spare->type == GSC_TYPE_UINT);
    g_assert_true(n->space == GSC_SPACE_PRIVATE && n->size == 2);
}

/* As bundled, so that one worker and one build serve them all. */
#define assert_refused(change, code, part)                                                         \
    do {                                                                                           \
        g_autoptr(GscExperiment) experiment =                                                      \
            new_simple("kernel void k(global int *data, int n) {}", 4, 4);                         \
        GscLaunch *launch = gsc_experiment_get_launch(experiment, 0);                              \
        gsc_launch_add_scalar(launch, GSC_TYPE_INT, 1);                                            \
        experiment->bundled = TRUE;                                                                \
        change;                                                                                    \
        GError *failure = fail_to_run(experiment);                                                 \
        assert_failure(&failure, code, part);                                                      \
    } while (0)

static void test_checked_beforehand(void)
{
    g_autoptr(GscDevice) device = get_device();
    assert_refused(gsc_launch_add_null(launch), GSC_ERROR_INPUT,
                   "takes 2 arguments, but the launch gives 3");
    assert_refused(g_array_index(launch->args, GscArg, 0).kind = GSC_ARG_LOCAL, GSC_ERROR_INPUT,
                   "“data” of “k” needs a buffer");
    assert_refused(g_array_index(launch->args, GscArg, 1).value->type = GSC_TYPE_SHORT,
                   GSC_ERROR_INPUT, "a value of type int");
    assert_refused(launch->kernel[0] = 'q', GSC_ERROR_INPUT, "no kernel named “q”");
    assert_refused(experiment->extension = g_strdup("cl_no_such"), GSC_ERROR_UNSUPPORTED,
                   "cl_no_such");
    assert_refused(launch->global[0] = launch->local[0] = device->max_group_size + 1,
                   GSC_ERROR_UNSUPPORTED, "in groups of at most");

    g_autoptr(GscExperiment) elsewhere = new_simple(doubling, 4, 4);
    g_autoptr(GError) error = NULL;
    g_assert_null(gsc_engine_describe(elsewhere, 999, NULL, &error));
    assert_failure(&error, GSC_ERROR_NO_DEVICE, "no device 999");
}

static void test_too_much_memory(void)
{
    g_autoptr(GscDevice) device = get_device();
    g_autoptr(GscExperiment) experiment = new_simple(doubling, 4, 4);
    if (device->global_bytes >= (guint64)126 << 30) {
        g_test_skip("The device can hold the biggest experiment");
        return;
    }
    for (guint i = 0; i < 63; i++)
        gsc_experiment_add_buffer(experiment, "big", GSC_TYPE_INT, 1 << 29, gsc_fill_unset());
    GError *error = fail_to_run(experiment);
    assert_failure(&error, GSC_ERROR_UNSUPPORTED, " bytes, but ");
}

static void test_struct_size(void)
{
    for (gsize length = 1; length <= 3; length++) {
        g_autoptr(GscExperiment) experiment = new_simple(
            "typedef struct { char c; int n; } pair;\n"
            "kernel void k(global int *data, pair p) { data[0] = p.n; } // no end of line",
            1, 1);
        g_autoptr(GscArray) value = gsc_array_new_copy(GSC_TYPE_INT, (int[]){5, 6, 7}, length);
        gsc_launch_add_value(gsc_experiment_get_launch(experiment, 0), value);
        GscRequest request = gsc_request_new(experiment, 0);
        g_autoptr(GError) error = NULL;
        g_autoptr(GscTrace) trace = gsc_engine_run(&request, NULL, NULL, &error);
        if (length == 2)
            assert_values(gsc_trace_get_output(trace, 0), "6");
        else
            assert_failure(&error, GSC_ERROR_INPUT, "type pair: 8 bytes");
    }
}

static void test_file_name(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple("kernel void k(global int *data)\n{ oops; }", 1, 1);
    experiment->file_name = g_strdup("my \\1 sum.cl");
    GscRequest request = gsc_request_new(experiment, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(gsc_engine_run(&request, NULL, NULL, &error));
    assert_failure(&error, GSC_ERROR_COMPILE, "my \\1 sum.cl:2:3: error");
}

static void test_offset_and_sub_buffer(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple("kernel void k(global int *data) { data[get_global_id(0)] *= -1; }", 2048, 2);
    GscLaunch *launch = gsc_experiment_get_launch(experiment, 0);
    launch->global[0] = 2;
    launch->offset[0] = 1;
    GscArg *arg = &g_array_index(launch->args, GscArg, 0);
    arg->origin = 4096;
    arg->size = 16;
    *gsc_experiment_get_output(experiment, 0) =
        (GscOutput){gsc_experiment_get_output(experiment, 0)->name, 0, 1024, 4};
    GscRequest request = gsc_request_new(experiment, 0);
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    assert_values(gsc_trace_get_output(trace, 0), "1024 -1025 -1026 1027");
    arg->origin = 4;
    g_autoptr(GError) error = NULL;
    g_assert_null(gsc_engine_run(&request, NULL, NULL, &error));
    assert_failure(&error, GSC_ERROR_UNSUPPORTED, "starts at byte 4");
}

static void test_include_folder(void)
{
    g_autofree char *folder = g_build_filename(get_scratch(), "my headers", NULL);
    g_mkdir_with_parents(folder, 0700);
    g_free(write_scratch("my headers/seven.h", "#define SEVEN 7\n", -1));
    g_autoptr(GscExperiment) experiment = new_simple(
        "#include \"seven.h\"\nkernel void k(global int *data) { *data = SEVEN; }", 1, 1);
    experiment->include_dir = g_strdup(get_scratch());
    g_free(experiment->options);
    experiment->options = g_strdup("-I \"my headers\"");
    GscRequest request = gsc_request_new(experiment, 0);
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    assert_values(gsc_trace_get_output(trace, 0), "7");
}

static void test_smaller_last_group(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(
        "kernel void k(global int *data) { data[get_global_id(0)] = get_local_size(0); }", 6, 4);
    gsc_experiment_get_launch(experiment, 0)->global[0] = 6;
    g_free(experiment->options);
    experiment->options = g_strdup("-cl-std=CL2.0");
    GscRequest request = gsc_request_new(experiment, 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(GscTrace) trace = gsc_engine_run(&request, NULL, NULL, &error);
    if (trace)
        assert_values(gsc_trace_get_output(trace, 0), "4 4 4 4 2 2");
    else if (error->code == GSC_ERROR_COMPILE)
        g_test_skip("The device lacks OpenCL C 2.0");
    else
        assert_failure(&error, GSC_ERROR_UNSUPPORTED, "cannot run a smaller last group");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/device/runs-start-afresh", test_runs_start_afresh);
    g_test_add_func("/device/big-buffer", test_big_buffer);
    g_test_add_func("/device/driver-chooses", test_driver_chooses);
    g_test_add_func("/device/options-and-fallback", test_options_and_fallback);
    g_test_add_func("/device/compile-error", test_compile_error);
    g_test_add_func("/device/describe", test_describe);
    g_test_add_func("/device/checked-beforehand", test_checked_beforehand);
    g_test_add_func("/device/too-much-memory", test_too_much_memory);
    g_test_add_func("/run/struct-size", test_struct_size);
    g_test_add_func("/run/file-name", test_file_name);
    g_test_add_func("/run/offset-and-sub-buffer", test_offset_and_sub_buffer);
    g_test_add_func("/run/include-folder", test_include_folder);
    g_test_add_func("/run/smaller-last-group", test_smaller_last_group);
    return run_tests();
}
