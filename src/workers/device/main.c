/* groupscope-device: runs experiments through the OpenCL ICD loader. It must never link LLVM, since
 * a driver brings its own. */
#include "engine/gsc-serve.h"
#include "workers/device/gsc-device-program.h"
#include "workers/device/gsc-job.h"
#include "workers/device/gsc-printed.h"
#include "workers/device/gsc-reflect.h"

/* PoCL's compiler leaks, and LeakSanitizer's exit status would make each such run a crash. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libpocl\nleak:LLVM\nleak:libclang\n";
}

static gboolean find_targets(GPtrArray **targets, GError **error)
{
    if (!*targets) {
        gsc_printed_capture();
        *targets = gsc_platform_find_targets(error);
    }
    return *targets != NULL;
}

static GscClDevice *open_target(GPtrArray **targets, int index, GError **error)
{
    GscClDevice *target =
        find_targets(targets, error) ? gsc_platform_open_target(*targets, index, error) : NULL;
    if (target)
        gsc_device_program_trim_cache(target);
    return target;
}

static GPtrArray *list_devices(gpointer data, GError **error)
{
    GPtrArray **targets = data;
    if (!find_targets(targets, error))
        return NULL;
    GPtrArray *devices = g_ptr_array_new();
    for (guint i = 0; i < (*targets)->len; i++)
        g_ptr_array_add(devices, ((GscClDevice *)g_ptr_array_index(*targets, i))->device);
    return devices;
}

static GPtrArray *describe(const GscRequest *request, gpointer data, GError **error)
{
    GscClDevice *target = open_target(data, request->engine, error);
    gboolean fell_back = FALSE;
    GscDeviceProgram *program = target ? gsc_device_program_build_experiment(
                                             target, request->experiment, FALSE, &fell_back, error)
                                       : NULL;
    if (!program)
        return NULL;
    GPtrArray *signatures = g_ptr_array_new();
    for (guint i = 0; i < program->kernels->len; i++) {
        GscSignature *signature =
            ((GscDeviceKernel *)g_ptr_array_index(program->kernels, i))->signature;
        signature->dims = gsc_reflect_count_dims(request->experiment->source, signature->name);
        g_ptr_array_add(signatures, signature);
    }
    return signatures;
}

static gboolean run(const GscRequest *request, gpointer data, GError **error)
{
    GscClDevice *target = open_target(data, request->engine, error);
    return target && gsc_job_run(target, request, FALSE, error);
}

static gboolean run_logged(const GscRequest *request, gpointer data, GError **error)
{
    GscClDevice *target = open_target(data, request->engine, error);
    return target && gsc_job_run(target, request, TRUE, error);
}

int main(void)
{
    g_autoptr(GPtrArray) targets = NULL;
    return gsc_serve(&(GscBackend){list_devices, describe, run, run_logged}, &targets);
}
