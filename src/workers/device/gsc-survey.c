#include "workers/device/gsc-survey.h"

#include "workers/device/gsc-device-program.h"
#include "workers/device/gsc-prelude.h"

#define N_SAMPLES 8
#define SAMPLE_SECONDS 0.002
#define FIRST_TURNS 16384.0
#define MAX_TURNS 1e8

static const char source[] =
    "kernel void time_pause(global uint *words, uint turns) { gsc_pause(words, turns); }\n"
    "kernel void tell_local(global uint *words, uint unused) {\n"
    "  if ((get_global_id(0) | get_global_id(1) | get_global_id(2)) == 0)\n"
    "    vstore3((uint3)(get_local_size(0), get_local_size(1), get_local_size(2)), 0, words);\n"
    "}\n";

typedef struct {
    cl_uint words[4];
    double seconds;
} Sample;

static gboolean run_kernel(GscClDevice *target, cl_kernel kernel, guint dims, const gsize *global,
                           cl_uint argument, Sample *sample, GError **error)
{
    cl_int status = CL_SUCCESS;
    g_auto(cl_mem) words = clCreateBuffer(target->context, CL_MEM_COPY_HOST_PTR,
                                          sizeof sample->words, sample->words, &status);
    g_auto(cl_event) event = NULL;
    if (!gsc_cl_check(status, "clCreateBuffer", error) ||
        !GSC_CL(error, clSetKernelArg, kernel, 0, sizeof words, &words) ||
        !GSC_CL(error, clSetKernelArg, kernel, 1, sizeof argument, &argument) ||
        !GSC_CL(error, clEnqueueNDRangeKernel, target->timed_queue, kernel, dims, NULL, global,
                NULL, 0, NULL, &event) ||
        !GSC_CL(error, clEnqueueReadBuffer, target->timed_queue, words, CL_TRUE, 0,
                sizeof sample->words, sample->words, 0, NULL, NULL))
        return FALSE;
    sample->seconds = gsc_cl_measure(event, CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END);
    return TRUE;
}

static gboolean take_sample(GscClDevice *target, const char *name, guint dims, const gsize *global,
                            cl_uint argument, Sample *sample, GError **error)
{
    g_autoptr(GscExperiment) survey = gsc_experiment_new("", source);
    GscDeviceProgram *program =
        gsc_device_program_build(target, gsc_prelude_pause, survey, "", error);
    return program && run_kernel(target, gsc_device_program_find_kernel(program, name)->handle,
                                 dims, global, argument, sample, error);
}

/* Overheads and a busy machine only ever slow a sample down, so the fastest one is the truest. */
static gboolean calibrate(GscClDevice *target, GError **error)
{
    double rate = FIRST_TURNS / SAMPLE_SECONDS / 8;
    for (guint i = 0; i < N_SAMPLES; i++) {
        cl_uint turns = (cl_uint)CLAMP(rate * SAMPLE_SECONDS, FIRST_TURNS, MAX_TURNS);
        Sample sample = {0};
        if (!take_sample(target, "time_pause", 1, &(gsize){1}, turns, &sample, error))
            return FALSE;
        if (sample.seconds > 0)
            rate = MAX(rate, turns / sample.seconds);
    }
    target->delay_rate = rate;
    return TRUE;
}

gboolean gsc_survey_count_turns(GscClDevice *target, double seconds, cl_uint *turns, GError **error)
{
    if (target->delay_rate == 0 && !calibrate(target, error))
        return FALSE;
    *turns = (cl_uint)CLAMP(seconds * target->delay_rate, 1, MAX_TURNS);
    return TRUE;
}

gboolean gsc_survey_measure_type(GscClDevice *target, const GscExperiment *experiment,
                                 const char *type, gsize *size, GError **error)
{
    g_autoptr(GscExperiment) asking = gsc_experiment_copy(experiment);
    g_free(asking->source);
    asking->source =
        g_strdup_printf("%s\n\n__kernel void gsc_tell_size(__global uint *gsc_size, uint "
                        "gsc_unused) { *gsc_size = sizeof(%s); }",
                        experiment->source, type);
    gboolean fell_back = FALSE;
    GscDeviceProgram *program =
        gsc_device_program_build_experiment(target, asking, FALSE, &fell_back, error);
    Sample sample = {0};
    if (!program ||
        !run_kernel(target, gsc_device_program_find_kernel(program, "gsc_tell_size")->handle, 1,
                    &(gsize){1}, 0, &sample, error))
        return FALSE;
    *size = sample.words[0];
    return TRUE;
}

gboolean gsc_survey_choose_local(GscClDevice *target, const GscLaunch *launch, gsize local[3],
                                 GError **error)
{
    Sample sample = {0};
    if (!take_sample(target, "tell_local", launch->dims, launch->global, 0, &sample, error))
        return FALSE;
    for (guint d = 0; d < 3; d++)
        local[d] = MAX(sample.words[d], 1);
    return TRUE;
}
