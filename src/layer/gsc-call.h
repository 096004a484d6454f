/* One call that enqueues a command. It is logged before it is passed on, as it may never return. */
#pragma once

#include "layer/gsc-driver.h"
#include "model/gsc-capture-records.h"

#include <stdbool.h>

/* How every such function of OpenCL ends. */
#define GSC_WAIT_PARAMETERS cl_uint n_waits, const cl_event *waits, cl_event *event
#define GSC_WAIT_ARGUMENTS n_waits, waits, event

typedef struct {
    GscCommandKind kind;
    cl_command_queue queue;
    bool blocking;
    cl_uint n_waits;
    const cl_event *waits;
    cl_event *event;
    GscCommandRecord *record; /* NULL once the log is full */
} GscCall;

/* Returns room for `size` bytes of details, or NULL. */
void *gsc_call_reserve(GscCall *self, size_t size);
void gsc_call_commit(GscCall *self, bool needs_site);
/* Both, for any command but a launch. Returns `self`. */
GscCall *gsc_call_begin(GscCall *self, GscTransferRecord transfer);
/* Returns `status`. */
cl_int gsc_call_end(const GscCall *self, const char *function, cl_int status);
