/* Whatever a kernel does, it costs that run only, and leaves no process behind.
 *
 * These run on a CPU device: on a GPU an endless kernel can freeze the desktop. This process adopts
 * its orphaned descendants, so that waiting for its children accounts for every one of them. */
#include "base/gsc-install.h"
#include "config.h"
#include "model/gsc-limits.h"
#include "model/support.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define KERNEL(body)                                                                               \
    "kernel void k(volatile global int *data) { size_t i = get_global_id(0);\n" body "}"

static const char endless[] = KERNEL("for (;;) data[i]++;");
static int cpu = -1;

static void assert_no_process_left(void)
{
    gsc_engine_shutdown();
    gint64 deadline = g_get_monotonic_time() + 60 * G_TIME_SPAN_SECOND;
    while (waitpid(-1, NULL, WNOHANG) >= 0) {
        g_assert_cmpint(g_get_monotonic_time(), <, deadline);
        g_usleep(10000);
    }
}

static GscTrace *run(const char *source, gsize items, double timeout, GError **error)
{
    g_autoptr(GscExperiment) experiment = new_simple(source, items, 4);
    GscRequest request = gsc_request_new(experiment, cpu);
    request.timeout = timeout;
    GscTrace *trace = gsc_engine_run(&request, NULL, NULL, error);
    assert_no_process_left();
    return trace;
}

typedef struct {
    const char *name, *source;
    GscError code;
    const char *message;
} Fault;

static const Fault faults[] = {
    {"past-the-end", KERNEL("data[i + 1] = 1;"), GSC_ERROR_CRASH, "past the end of buffer “data”"},
    {"before-the-start", KERNEL("data[(int)i - 1] += 1;"), GSC_ERROR_CRASH,
     "before the start of buffer “data”"},
    {"far-away", KERNEL("data[(i + 1) << 58] = 1;"), GSC_ERROR_CRASH, "The run crashed"},
    {"big-private-array",
     KERNEL("volatile int big[1 << 27]; for (int j = 0; j < 1 << 27; j += 512) big[j] = j; data[i] "
            "= big[data[i]];"),
     GSC_ERROR_CRASH, "private array"},
    {"big-local-array",
     KERNEL("volatile local int big[1 << 27]; big[i] = 1; data[i] = big[data[i]];"),
     GSC_ERROR_UNSUPPORTED, "bytes of local memory"},
    {"endless-loop", endless, GSC_ERROR_TIMEOUT, "time limit"},
    {"waiting-for-all-groups",
     KERNEL("if (i % 4 == 0) { atomic_inc(data); while (data[0] < get_num_groups(0)) {} }"),
     GSC_ERROR_TIMEOUT, "time limit"},
};

static void test_fault(gconstpointer data)
{
    const Fault *fault = data;
    g_autoptr(GError) error = NULL;
    gboolean hangs = fault->code == GSC_ERROR_TIMEOUT;
    g_assert_null(
        run(fault->source, hangs ? 1 << 16 : 8, hangs ? 2.5 : GSC_DEFAULT_TIMEOUT, &error));
    g_assert_cmpint(gsc_error_get_exit_status(error), ==, GSC_EXIT_CANNOT_RUN);
    assert_failure(&error, fault->code, fault->message);
}

/* What a driver makes of these is undefined, so it is the simulator that must name them. A device
 * may give the values that the source suggests, or fail, but must not pass off others as a result.
 */
static void check_undefined(const char *source, const char *values, GscFindingKind kind)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscTrace) trace = run(source, 8, 10, &error);
    if (trace)
        assert_values(gsc_trace_get_output(trace, 0), values);
    else
        g_assert_true(g_error_matches(error, GSC_ERROR, GSC_ERROR_COMPILE) ||
                      g_error_matches(error, GSC_ERROR, GSC_ERROR_TIMEOUT) ||
                      strstr(error->message, "The simulator can tell which."));
    g_clear_error(&error);
    g_autoptr(GscTrace) next = run(KERNEL("data[i] += 1;"), 4, GSC_DEFAULT_TIMEOUT, &error);
    g_assert_no_error(error);
    assert_values(gsc_trace_get_output(next, 0), "1 2 3 4");
    if (!GSC_WITH_SIMULATOR)
        return;
    g_autoptr(GscExperiment) experiment = new_simple(source, 8, 4);
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.check = GSC_CHECK_ALL;
    g_autoptr(GscTrace) checked = gsc_engine_run(&request, NULL, NULL, &error);
    if (kind == GSC_N_FINDING_KINDS)
        assert_contains(error ? error->message : NULL, "ecursi");
    else
        g_assert_true(checked && checked->findings->len > 0 &&
                      ((GscFinding *)checked->findings->pdata[0])->kind == kind);
}

static void test_divergent_barrier(void)
{
    check_undefined(KERNEL("if (i % 2) barrier(CLK_GLOBAL_MEM_FENCE); data[i] = 1;"),
                    "1 1 1 1 1 1 1 1", GSC_FINDING_BARRIER_DIVERGENCE);
}

static void test_recursion(void)
{
    check_undefined("int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }\n" KERNEL(
                        "data[i] = f(data[i]);"),
                    "0 1 1 2 3 5 8 13", GSC_N_FINDING_KINDS);
}

static void test_big_local_argument(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple("kernel void k(global int *data, local int *big) {}", 4, 4);
    gsc_launch_add_local(gsc_experiment_get_launch(experiment, 0), (gsize)1 << 30);
    GscRequest request = gsc_request_new(experiment, cpu);
    g_autoptr(GError) error = NULL;
    g_assert_null(gsc_engine_run(&request, NULL, NULL, &error));
    assert_failure(&error, GSC_ERROR_UNSUPPORTED, "needs 1073741824 bytes of local memory");
    assert_no_process_left();
}

static void test_printf(void)
{
    const char *source =
        KERNEL("if (i == 2 || i > 3) printf(\"item %d of a long list \\xff\\n\", (int)i);");
    g_autoptr(GscTrace) little = run(source, 4, GSC_DEFAULT_TIMEOUT, NULL);
    g_assert_cmpstr(little->printed, ==, "item 2 of a long list \uFFFD\n");
    g_autoptr(GscTrace) much = run(source, 40000, GSC_DEFAULT_TIMEOUT, NULL);
    g_assert_cmpuint(g_utf8_strlen(much->printed, -1), ==, GSC_TRACE_PRINTED_BYTES);
    assert_contains(much->notes->pdata[0], "first 64 KiB");
}

static GscTrace *run_with_env(const char *name, const char *value, GError **error)
{
    g_autofree char *old = g_strdup(g_getenv(name));
    gsc_engine_shutdown();
    g_setenv(name, value, TRUE);
    GscTrace *trace = run(KERNEL("data[i] += 1;"), 4, GSC_DEFAULT_TIMEOUT, error);
    if (old)
        g_setenv(name, old, TRUE);
    else
        g_unsetenv(name);
    return trace;
}

static void test_no_driver(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(run_with_env("OCL_ICD_VENDORS", get_scratch(), &error));
    assert_failure(&error, GSC_ERROR_NO_DEVICE, "pocl-opencl-icd");
}

/* Below a file, since permissions do not stop root. Only PoCL minds. */
static void test_unwritable_cache(void)
{
    g_autofree char *file = write_scratch("file", "", -1);
    g_autofree char *folder = g_build_filename(file, "cache", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GscTrace) trace = run_with_env("POCL_CACHE_DIR", folder, &error);
    if (trace)
        g_test_skip("The driver is not PoCL");
    else
        assert_failure(&error, GSC_ERROR_NO_DEVICE, folder);
}

/* A second LLVM in the worker would crash the driver's, but only while its cache is cold. */
static void test_cold_cache(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscTrace) trace = run_with_env("POCL_CACHE_DIR", get_scratch(), &error);
    g_assert_no_error(error);
    assert_values(gsc_trace_get_output(trace, 0), "1 2 3 4");
    g_autofree char *path = gsc_install_find_worker("groupscope-device");
    g_autoptr(GMappedFile) worker = g_mapped_file_new(path, FALSE, NULL);
    g_assert_null(
        memmem(g_mapped_file_get_contents(worker), g_mapped_file_get_length(worker), "libLLVM", 7));
}

/* Cancels once the kernel runs; or, with nothing to cancel, dies on the spot. */
static void interrupt(GscProgress progress, gpointer cancellable)
{
    if (progress.stage == GSC_STAGE_RUNNING && cancellable)
        g_cancellable_cancel(cancellable);
    else if (progress.stage == GSC_STAGE_RUNNING)
        raise(SIGKILL);
}

static GError *run_until_interrupted(int engine, GCancellable *cancellable)
{
    g_autoptr(GscExperiment) experiment = new_simple(endless, 4, 4);
    GscRequest request = gsc_request_new(experiment, engine);
    GError *error = NULL;
    g_assert_null(gsc_engine_run(&request, &(GscListener){interrupt, NULL, cancellable},
                                 cancellable, &error));
    return error;
}

static void test_cancel(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = run_until_interrupted(cpu, cancellable);
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    assert_no_process_left();
}

static void test_front_end_killed(void)
{
    g_autofree char *engine = g_strdup_printf("%d", cpu);
    g_autoptr(GSubprocess) child = g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, "/proc/self/exe",
                                                    "--be-killed", engine, NULL);
    g_assert_true(g_subprocess_wait(child, NULL, NULL));
    g_assert_true(g_subprocess_get_if_signaled(child) &&
                  g_subprocess_get_term_sig(child) == SIGKILL);
    assert_no_process_left();
}

static void test_needs_a_cpu(void)
{
    g_test_skip("There is no CPU device");
}

int main(int argc, char **argv)
{
    if (argc == 3 && g_str_equal(argv[1], "--be-killed"))
        return run_until_interrupted((int)g_ascii_strtoll(argv[2], NULL, 10), NULL) != NULL;
    g_test_init(&argc, &argv, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_autoptr(GPtrArray) devices = gsc_engine_list_devices(NULL, NULL);
    g_assert_nonnull(devices);
    for (guint i = 0; i < devices->len; i++)
        cpu = ((GscDevice *)devices->pdata[i])->kind == GSC_DEVICE_CPU ? (int)i : cpu;
    if (cpu < 0) {
        g_test_add_func("/faults/all", test_needs_a_cpu);
        return run_tests();
    }
    for (guint i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *path = g_strconcat("/faults/", faults[i].name, NULL);
        g_test_add_data_func(path, &faults[i], test_fault);
    }
    g_test_add_func("/faults/big-local-argument", test_big_local_argument);
    g_test_add_func("/faults/printf", test_printf);
    g_test_add_func("/faults/no-driver", test_no_driver);
    g_test_add_func("/faults/unwritable-cache", test_unwritable_cache);
    g_test_add_func("/faults/cold-cache", test_cold_cache);
    g_test_add_func("/faults/cancel", test_cancel);
    g_test_add_func("/faults/front-end-killed", test_front_end_killed);
    g_test_add_func("/faults/divergent-barrier", test_divergent_barrier);
    g_test_add_func("/faults/recursion", test_recursion);
    return run_tests();
}
