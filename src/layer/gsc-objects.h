/* Queues, buffers, programs and kernels: logs them, and keeps what a launch needs to know. */
#pragma once

#include "layer/gsc-driver.h"
#include "model/gsc-capture-records.h"

#include <stdbool.h>

typedef struct {
    GscArgumentRecord record;
    void *value; /* for a buffer or a value */
} GscLayerArgument;

typedef struct {
    uint64_t identity; /* a hash of its source, options and name; 0 without a source */
    uint32_t n_arguments;
    GscLayerArgument *arguments;
} GscLayerKernel;

typedef struct {
    cl_mem root; /* itself, or a sub-buffer's parent */
    size_t size; /* of the root */
    bool host_readable;
} GscLayerBuffer;

void gsc_objects_hook(cl_icd_dispatch *dispatch);

/* OpenCL lets only one thread at a time set a kernel's arguments and launch it. */
const GscLayerKernel *gsc_objects_find_kernel(cl_kernel kernel);
const GscLayerBuffer *gsc_objects_find_buffer(cl_mem buffer);
/* Counts one more of `key`, and returns how many there were before. */
unsigned gsc_objects_count(uint64_t key);
