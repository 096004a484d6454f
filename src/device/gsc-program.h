/* Built programs, cached on their target. */
#pragma once

#include "core/gsc-experiment.h"
#include "device/gsc-platform.h"

typedef struct {
    cl_kernel handle;
    GscSignature *signature; /* as built, so with a wired build's extra parameters */
    gboolean described;      /* FALSE if the driver tells only how many parameters there are */
    gsize max_group_size;
    GHashTable *shapes; /* those it has been launched in; kept by gsc-job.c */
} GscKernel;

typedef struct {
    cl_program handle;
    GError *failure;    /* kept, so that a fallback does not pay for it again */
    GPtrArray *kernels; /* GscKernel */
} GscProgram;

/* Both lend the program until the next gsc_program_trim_cache(). */
GscProgram *gsc_program_build(GscTarget *target, const char *prelude, const char *source,
                              const char *options, const char *include_dir, GError **error);
/* Sets `fell_back` if it took the experiment's fallback options. */
GscProgram *gsc_program_build_experiment(GscTarget *target, const GscExperiment *experiment,
                                         gboolean wired, gboolean *fell_back, GError **error);
void gsc_program_trim_cache(GscTarget *target);

GscKernel *gsc_program_find_kernel(const GscProgram *self, const char *name);
