/* The front end: clang, run as a program, turns OpenCL C into the text of unoptimised LLVM IR. */
#pragma once

#include "model/gsc-experiment.h"

/* What diagnostics and debug information call the source. */
#define GSC_SOURCE_NAME "kernel.cl"

/* The functions that PROBE() calls, before and after its arguments. */
#define GSC_PROBE_BEGIN "__gsc_probe_begin"
#define GSC_PROBE_END "__gsc_probe_end"

GBytes *gsc_clang_compile(const GscExperiment *experiment, GError **error);
