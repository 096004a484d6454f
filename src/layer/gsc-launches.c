/* The layer never waits: that would hang on user events, and hide the waits that a program lacks.
 * Each copy is enqueued with the launch's own wait list, straight into the mapped log, and the
 * launch waits for the copies. */
#include "layer/gsc-launches.h"

#include "layer/gsc-call.h"
#include "layer/gsc-log.h"
#include "layer/gsc-objects.h"

#include <stdlib.h>
#include <string.h>

static const GscLayerBuffer *get_buffer(const GscLayerArgument *argument)
{
    return argument->record.kind == GSC_ARGUMENT_BUFFER
               ? gsc_objects_find_buffer(*(cl_mem *)argument->value)
               : NULL;
}

/* The buffer of an argument, unless an earlier one has the same root. */
static const GscLayerBuffer *get_fresh_buffer(const GscLayerKernel *kernel, uint32_t index)
{
    const GscLayerBuffer *buffer = get_buffer(&kernel->arguments[index]);
    for (uint32_t i = 0; buffer && i < index; i++) {
        const GscLayerBuffer *earlier = get_buffer(&kernel->arguments[i]);
        if (earlier && earlier->root == buffer->root)
            return NULL;
    }
    return buffer;
}

static bool is_worth_copying(const GscLayerKernel *kernel, const GscLaunchRecord *launch)
{
    static unsigned n_copied;
    if (!kernel->identity ||
        __atomic_load_n(&n_copied, __ATOMIC_RELAXED) >= GSC_CAPTURE_MAX_COPIED_LAUNCHES)
        return false;
    uint64_t shape = gsc_hash(kernel->identity, launch->global, sizeof launch->global);
    shape = gsc_hash(shape, launch->local, sizeof launch->local);
    uint64_t scalars = gsc_hash(shape, launch->offset, sizeof launch->offset);
    for (uint32_t i = 0; i < kernel->n_arguments; i++) {
        const GscLayerArgument *argument = &kernel->arguments[i];
        if (argument->record.kind == GSC_ARGUMENT_FOREIGN)
            return false;
        if (argument->record.kind == GSC_ARGUMENT_VALUE)
            scalars = gsc_hash(scalars, argument->value, argument->record.size);
    }
    /* Scalars are counted in few buckets, so that a long loop does not grow the table. */
    if (gsc_objects_count(shape ^ (2 + scalars % 251 * 2)) >= GSC_CAPTURE_MAX_REPEATS ||
        gsc_objects_count(shape) >= GSC_CAPTURE_MAX_VARIATIONS)
        return false;
    uint64_t end = __atomic_load_n(&gsc_log_get_header()->used, __ATOMIC_RELAXED);
    for (uint32_t i = 0; i < kernel->n_arguments; i++) {
        const GscLayerBuffer *buffer = get_fresh_buffer(kernel, i);
        end += buffer ? buffer->size : 0;
    }
    if (end > GSC_CAPTURE_MAX_CONTENTS)
        return false;
    __atomic_fetch_add(&n_copied, 1, __ATOMIC_RELAXED);
    return true;
}

static cl_int read_buffer(const GscCall *call, cl_context context, const GscLayerBuffer *buffer,
                          void *out, cl_event *read)
{
    if (buffer->host_readable)
        return gsc_driver.clEnqueueReadBuffer(call->queue, buffer->root, CL_FALSE, 0, buffer->size,
                                              out, call->n_waits, call->waits, read);
    cl_int status;
    cl_event copied;
    cl_mem twin = gsc_driver.clCreateBuffer(context, 0, buffer->size, NULL, &status);
    if (status != CL_SUCCESS)
        return status;
    status = gsc_driver.clEnqueueCopyBuffer(call->queue, buffer->root, twin, 0, 0, buffer->size,
                                            call->n_waits, call->waits, &copied);
    if (status == CL_SUCCESS) {
        status = gsc_driver.clEnqueueReadBuffer(call->queue, twin, CL_FALSE, 0, buffer->size, out,
                                                1, &copied, read);
        gsc_driver.clReleaseEvent(copied);
    }
    gsc_driver.clReleaseMemObject(twin);
    return status;
}

/* Returns the event of the copy's end, or NULL. A callback could come too late for a crash, so a
 * second read, of the buffer `one`, marks that the contents have arrived. */
static cl_event copy_buffer(const GscCall *call, cl_context context, const GscLayerBuffer *buffer,
                            cl_mem one)
{
    GscContentsRecord *record = gsc_log_reserve(sizeof *record, buffer->size);
    cl_event read = NULL, marked = NULL;
    if (!record || read_buffer(call, context, buffer, record + 1, &read) != CL_SUCCESS)
        return NULL;
    record->command = gsc_log_name_record(call->record);
    record->buffer = gsc_log_name(buffer->root);
    gsc_log_commit(record, GSC_REC_CONTENTS);
    if (gsc_driver.clEnqueueReadBuffer(call->queue, one, CL_FALSE, 0, sizeof record->arrived,
                                       &record->arrived, 1, &read, &marked) != CL_SUCCESS)
        return read;
    gsc_driver.clReleaseEvent(read);
    return marked;
}

/* Returns how many events it put in `copies`. */
static cl_uint copy_buffers(const GscCall *call, const GscLayerKernel *kernel, cl_event *copies)
{
    uint64_t arrived = 1;
    cl_context context = NULL;
    gsc_driver.clGetCommandQueueInfo(call->queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    cl_mem one = context ? gsc_driver.clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof arrived,
                                                     &arrived, NULL)
                         : NULL;
    cl_uint count = 0;
    for (uint32_t i = 0; one && i < kernel->n_arguments; i++) {
        const GscLayerBuffer *buffer = get_fresh_buffer(kernel, i);
        copies[count] = buffer ? copy_buffer(call, context, buffer, one) : NULL;
        count += copies[count] != NULL;
    }
    if (one)
        gsc_driver.clReleaseMemObject(one);
    return count;
}

static void log_launch(GscCall *call, const GscLayerKernel *kernel, const GscLaunchRecord *launch)
{
    size_t size = sizeof *launch;
    for (uint32_t i = 0; i < kernel->n_arguments; i++) {
        const GscLayerArgument *argument = &kernel->arguments[i];
        size +=
            sizeof argument->record + (argument->value ? gsc_record_pad(argument->record.size) : 0);
    }
    char *end = gsc_call_reserve(call, size);
    if (!end)
        return;
    end = mempcpy(end, launch, sizeof *launch);
    for (uint32_t i = 0; i < kernel->n_arguments; i++) {
        const GscLayerArgument *argument = &kernel->arguments[i];
        end = mempcpy(end, &argument->record, sizeof argument->record);
        if (!argument->value)
            continue;
        if (argument->record.kind == GSC_ARGUMENT_BUFFER)
            *(uint64_t *)end = gsc_log_name(*(cl_mem *)argument->value);
        else
            memcpy(end, argument->value, argument->record.size);
        end += gsc_record_pad(argument->record.size);
    }
}

static cl_int launch_range(cl_command_queue queue, cl_kernel kernel, cl_uint dims,
                           const size_t *offset, const size_t *global, const size_t *local,
                           GSC_WAIT_PARAMETERS)
{
    GscCall call = {GSC_COMMAND_LAUNCH, queue, false, GSC_WAIT_ARGUMENTS};
    const GscLayerKernel *known = gsc_objects_find_kernel(kernel);
    cl_event *copies = NULL;
    cl_uint n_copies = 0;
    if (known && global && dims >= 1 && dims <= 3) {
        GscLaunchRecord launch = {gsc_log_name(kernel), .dims = dims,
                                  .n_arguments = known->n_arguments};
        for (cl_uint d = 0; d < dims; d++) {
            launch.offset[d] = offset ? offset[d] : 0;
            launch.global[d] = global[d];
            launch.local[d] = local ? local[d] : 0;
        }
        log_launch(&call, known, &launch);
        if (call.record && is_worth_copying(known, &launch))
            copies = calloc((size_t)known->n_arguments + 1, sizeof(cl_event));
        gsc_call_commit(&call, copies != NULL);
        n_copies = copies ? copy_buffers(&call, known, copies) : 0;
    }
    __atomic_fetch_add(&gsc_log_get_header()->launches, 1, __ATOMIC_RELAXED);
    cl_int status = gsc_driver.clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local,
                                                      n_copies ? n_copies : n_waits,
                                                      n_copies ? copies : waits, event);
    if (status != CL_SUCCESS)
        __atomic_fetch_sub(&gsc_log_get_header()->launches, 1, __ATOMIC_RELAXED);
    while (n_copies > 0)
        gsc_driver.clReleaseEvent(copies[--n_copies]);
    free(copies);
    return gsc_call_end(&call, "clEnqueueNDRangeKernel", status);
}

static cl_int launch_task(cl_command_queue queue, cl_kernel kernel, GSC_WAIT_PARAMETERS)
{
    const size_t one = 1;
    return launch_range(queue, kernel, 1, NULL, &one, &one, GSC_WAIT_ARGUMENTS);
}

void gsc_launches_hook(cl_icd_dispatch *dispatch)
{
    dispatch->clEnqueueNDRangeKernel = launch_range;
    dispatch->clEnqueueTask = launch_task;
}
