#include "layer/gsc-driver.h"

#include "layer/gsc-log.h"

cl_icd_dispatch gsc_driver;

cl_int gsc_driver_report(const char *function, cl_int status, cl_int *out)
{
    if (status != CL_SUCCESS)
        gsc_log_call(GSC_REC_FAILURE, 0, (uint64_t) - (int64_t)status, function);
    if (out)
        *out = status;
    return status;
}
