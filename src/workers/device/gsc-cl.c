#include "workers/device/gsc-cl.h"

#include "model/gsc-cl-error.h"

#include <glib/gi18n.h>

/* A GPU reports a kernel's fault through whichever call comes next, under many names, and the
 * context is useless from then on. So any failure counts as a crash, which retires the worker. */
gboolean gsc_cl_check(cl_int status, const char *call, GError **error)
{
    if (status == CL_SUCCESS)
        return TRUE;
    g_autofree char *name = gsc_cl_error_name(status);
    return gsc_fail(error, GSC_ERROR_CRASH, _("The driver failed in %s with %s."), call, name);
}

double gsc_cl_measure(cl_event event, cl_profiling_info from, cl_profiling_info to)
{
    cl_ulong start = 0, end = 0;
    clGetEventProfilingInfo(event, from, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, to, sizeof end, &end, NULL);
    return start > 0 && end > start ? (double)(end - start) * 1e-9 : 0;
}
