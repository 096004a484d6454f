/* The OpenCL layer that `watch` has the loader put between a program and its driver. It only logs:
 * all judging happens outside the program. It uses nothing but the C library. */
#include "layer/gsc-launches.h"
#include "layer/gsc-log.h"
#include "layer/gsc-objects.h"
#include "layer/gsc-transfers.h"
#include "layer/gsc-waits.h"

#include <string.h>

#define EXPORT __attribute__((visibility("default")))

EXPORT cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                             size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

EXPORT cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                          cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch dispatch;
    /* A program can hold two loaders, but there is one table for what lies below. */
    if (gsc_log_get_header() || !gsc_log_open())
        return CL_INVALID_OPERATION;
    size_t size = num_entries * sizeof(void *);
    size = size < sizeof dispatch ? size : sizeof dispatch;
    memcpy(&gsc_driver, target_dispatch, size);
    dispatch = gsc_driver;
    gsc_objects_hook(&dispatch);
    gsc_launches_hook(&dispatch);
    gsc_transfers_hook(&dispatch);
    gsc_waits_hook(&dispatch);
    *layer_dispatch_ret = &dispatch;
    *num_entries_ret = (cl_uint)(size / sizeof(void *));
    return CL_SUCCESS;
}
