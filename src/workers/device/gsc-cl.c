#include "workers/device/gsc-cl.h"

#include <glib/gi18n.h>

static const char *get_status_name(cl_int status)
{
    switch (status) {
#define NAME(code)                                                                                 \
    case code:                                                                                     \
        return #code
        NAME(CL_DEVICE_NOT_AVAILABLE);
        NAME(CL_COMPILER_NOT_AVAILABLE);
        NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
        NAME(CL_OUT_OF_RESOURCES);
        NAME(CL_OUT_OF_HOST_MEMORY);
        NAME(CL_BUILD_PROGRAM_FAILURE);
        NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
        NAME(CL_INVALID_VALUE);
        NAME(CL_INVALID_COMMAND_QUEUE);
        NAME(CL_INVALID_MEM_OBJECT);
        NAME(CL_INVALID_ARG_VALUE);
        NAME(CL_INVALID_ARG_SIZE);
        NAME(CL_INVALID_WORK_GROUP_SIZE);
        NAME(CL_INVALID_WORK_ITEM_SIZE);
        NAME(CL_INVALID_BUFFER_SIZE);
        NAME(CL_INVALID_GLOBAL_WORK_SIZE);
#undef NAME
    default:
        return "CL_?";
    }
}

/* A GPU reports a kernel's fault through whichever call comes next, under many names, and the
 * context is useless from then on. So any failure counts as a crash, which retires the worker. */
gboolean gsc_cl_check(cl_int status, const char *call, GError **error)
{
    return status == CL_SUCCESS ||
           gsc_fail(error, GSC_ERROR_CRASH, _("The driver failed in %s with %s (%d)."), call,
                    get_status_name(status), status);
}

double gsc_cl_measure(cl_event event, cl_profiling_info from, cl_profiling_info to)
{
    cl_ulong start = 0, end = 0;
    clGetEventProfilingInfo(event, from, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, to, sizeof end, &end, NULL);
    return start > 0 && end > start ? (double)(end - start) * 1e-9 : 0;
}
