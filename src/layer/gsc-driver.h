/* What lies below the layer: the next layer, or the driver. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>

extern cl_icd_dispatch gsc_driver;

/* Logs a call that failed. Returns `status`, and also stores it if `out` is not NULL. */
cl_int gsc_driver_report(const char *function, cl_int status, cl_int *out);
