#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

float sum_with_boost(cl_command_queue queue, cl_mem values, size_t n);

#ifdef __cplusplus
}
#endif
