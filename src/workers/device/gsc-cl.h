/* The OpenCL 1.2 API, with its failures as GErrors. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 120

#include "base/gsc-error.h"

#include <CL/cl.h>

/* Returns whether `status` is success; if not, the error names `call` and the status. */
gboolean gsc_cl_check(cl_int status, const char *call, GError **error);
#define GSC_CL(error, call, ...) gsc_cl_check(call(__VA_ARGS__), #call, (error))

/* The seconds between two of a finished command's CL_PROFILING_COMMAND_ moments. */
double gsc_cl_measure(cl_event event, cl_profiling_info from, cl_profiling_info to);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(cl_event, clReleaseEvent, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(cl_mem, clReleaseMemObject, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(cl_program, clReleaseProgram, NULL)
