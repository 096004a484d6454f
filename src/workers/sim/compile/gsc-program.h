/* A compiled source. Each kernel is lowered when it is first asked for, and kept. */
#pragma once

#include "model/gsc-experiment.h"
#include "workers/sim/vm/gsc-kernel.h"

typedef struct GscProgram GscProgram;

GscProgram *gsc_program_new(const GscExperiment *experiment, GError **error);
void gsc_program_free(GscProgram *self);

/* Whether compiling the experiment is sure to give this program. */
gboolean gsc_program_serves(const GscProgram *self, const GscExperiment *experiment);

/* GscSignature, also of the kernels that cannot be lowered. */
GPtrArray *gsc_program_describe(GscProgram *self, GError **error);
const GscKernel *gsc_program_get_kernel(GscProgram *self, const char *name, GscKernelForm form,
                                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscProgram, gsc_program_free)
