#pragma once

/* The name of one of OpenCL's error codes, with its number: "CL_INVALID_VALUE (-30)". */
char *gsc_cl_error_name(int code);
