/* The machine's OpenCL devices, numbered across all platforms in the loader's order. */
#pragma once

#include "model/gsc-description.h"
#include "workers/device/gsc-cl.h"

/* A device, and what the worker keeps for it from one request to the next. */
typedef struct {
    GscDevice *device;
    cl_device_id id;
    gsize max_item_sizes[3];
    cl_ulong constant_bytes;
    gsize alignment; /* of a sub-buffer, in bytes */

    /* Once opened. Both queues run in order. Profiling costs a microsecond or so a command, so it
     * is on only in the second, which is for launches that are waited for. */
    cl_context context;
    cl_command_queue queue, timed_queue;
    GHashTable *programs; /* kept by gsc-program.c */
    double delay_rate;    /* kept by gsc-survey.c */
} GscClDevice;

/* GscClDevice. Fails where there is none. */
GPtrArray *gsc_platform_find_targets(GError **error);
GscClDevice *gsc_platform_open_target(GPtrArray *targets, int index, GError **error);

/* PoCL hides its device, or fails a build with an empty log, if it cannot write its cache. */
gboolean gsc_platform_check_cache(GError **error);
