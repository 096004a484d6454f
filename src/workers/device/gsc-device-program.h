/* Built programs, cached on their target. */
#pragma once

#include "model/gsc-experiment.h"
#include "workers/device/gsc-platform.h"

typedef struct {
    cl_kernel handle;
    GscSignature *signature; /* as built, so with a wired build's extra parameters */
    gboolean described;      /* FALSE if the driver tells only how many parameters there are */
    gsize max_group_size;
    GHashTable *shapes; /* those it has been launched in; kept by gsc-job.c */
} GscDeviceKernel;

typedef struct {
    cl_program handle;
    GError *failure;    /* kept, so that a fallback does not pay for it again */
    GPtrArray *kernels; /* GscDeviceKernel */
} GscDeviceProgram;

/* Both lend the program until the next gsc_device_program_trim_cache(). */
GscDeviceProgram *gsc_device_program_build(GscClDevice *target, const char *prelude,
                                           const GscExperiment *experiment, const char *options,
                                           GError **error);
/* Sets `fell_back` if it took the experiment's fallback options. */
GscDeviceProgram *gsc_device_program_build_experiment(GscClDevice *target,
                                                      const GscExperiment *experiment,
                                                      gboolean wired, gboolean *fell_back,
                                                      GError **error);
void gsc_device_program_trim_cache(GscClDevice *target);

GscDeviceKernel *gsc_device_program_find_kernel(const GscDeviceProgram *self, const char *name);
