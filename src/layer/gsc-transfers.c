#include "layer/gsc-transfers.h"

#include "layer/gsc-call.h"
#include "layer/gsc-host-memory.h"
#include "layer/gsc-log.h"

#define BEGIN(kind, blocking, ...)                                                                 \
    GscCall call = {kind, queue, blocking, GSC_WAIT_ARGUMENTS};                                    \
    gsc_call_begin(&call, (GscTransferRecord){__VA_ARGS__})
#define PASS_ON(function, ...)                                                                     \
    gsc_call_end(&call, #function, gsc_driver.function(queue, __VA_ARGS__, GSC_WAIT_ARGUMENTS))

static GscSpanRecord stretch(cl_mem buffer, size_t offset, size_t size)
{
    return (GscSpanRecord){gsc_log_name(buffer), offset, size, 1, size, 1, size};
}

static GscSpanRecord block(cl_mem buffer, const size_t *origin, const size_t *region,
                           size_t row_pitch, size_t slice_pitch)
{
    if (!origin || !region)
        return (GscSpanRecord){0};
    row_pitch = row_pitch ? row_pitch : region[0];
    slice_pitch = slice_pitch ? slice_pitch : region[1] * row_pitch;
    return (GscSpanRecord){gsc_log_name(buffer),
                           origin[0] + origin[1] * row_pitch + origin[2] * slice_pitch,
                           region[0],
                           region[1],
                           row_pitch,
                           region[2],
                           slice_pitch};
}

static void watch_host(const GscCall *call, const void *host, size_t size)
{
    if (call->kind == GSC_COMMAND_READ)
        gsc_host_memory_expect_change(host, size);
    if (!call->blocking)
        gsc_host_memory_watch(gsc_log_name_record(call->record), call->queue, host, size,
                              call->kind == GSC_COMMAND_WRITE);
}

/* The program may use the memory between the rows, so only the first is watched. */
static void watch_host_block(const GscCall *call, const char *host, GscSpanRecord span)
{
    if (call->kind == GSC_COMMAND_READ)
        gsc_host_memory_expect_change(host + span.offset, span.slices * span.slice_pitch);
    watch_host(call, host + span.offset, span.width);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t size, void *host, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_READ, blocking, .from = stretch(buffer, offset, size),
          .host = (uintptr_t)host);
    watch_host(&call, host, size);
    return PASS_ON(clEnqueueReadBuffer, buffer, blocking, offset, size, host);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, const void *host, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_WRITE, blocking, .to = stretch(buffer, offset, size),
          .host = (uintptr_t)host);
    watch_host(&call, host, size);
    return PASS_ON(clEnqueueWriteBuffer, buffer, blocking, offset, size, host);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                          size_t to_offset, size_t size, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_COPY, false, stretch(from, from_offset, size), stretch(to, to_offset, size));
    return PASS_ON(clEnqueueCopyBuffer, from, to, from_offset, to_offset, size);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                          size_t pattern_size, size_t offset, size_t size, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_FILL, false, .to = stretch(buffer, offset, size));
    return PASS_ON(clEnqueueFillBuffer, buffer, pattern, pattern_size, offset, size);
}

static cl_int read_block(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         const size_t *origin, const size_t *host_origin, const size_t *region,
                         size_t row, size_t slice, size_t host_row, size_t host_slice, void *host,
                         GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_READ, blocking, .from = block(buffer, origin, region, row, slice),
          .host = (uintptr_t)host);
    watch_host_block(&call, host, block(NULL, host_origin, region, host_row, host_slice));
    return PASS_ON(clEnqueueReadBufferRect, buffer, blocking, origin, host_origin, region, row,
                   slice, host_row, host_slice, host);
}

static cl_int write_block(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                          const size_t *origin, const size_t *host_origin, const size_t *region,
                          size_t row, size_t slice, size_t host_row, size_t host_slice,
                          const void *host, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_WRITE, blocking, .to = block(buffer, origin, region, row, slice),
          .host = (uintptr_t)host);
    watch_host_block(&call, host, block(NULL, host_origin, region, host_row, host_slice));
    return PASS_ON(clEnqueueWriteBufferRect, buffer, blocking, origin, host_origin, region, row,
                   slice, host_row, host_slice, host);
}

static cl_int copy_block(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
                         const size_t *to_origin, const size_t *region, size_t from_row,
                         size_t from_slice, size_t to_row, size_t to_slice, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_COPY, false, block(from, from_origin, region, from_row, from_slice),
          block(to, to_origin, region, to_row, to_slice));
    return PASS_ON(clEnqueueCopyBufferRect, from, to, from_origin, to_origin, region, from_row,
                   from_slice, to_row, to_slice);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                        size_t offset, size_t size, GSC_WAIT_PARAMETERS, cl_int *error)
{
    bool writes = flags != CL_MAP_READ;
    BEGIN(GSC_COMMAND_MAP, blocking, stretch(buffer, offset, size),
          stretch(writes ? buffer : NULL, offset, size));
    cl_int status = CL_SUCCESS;
    void *host = gsc_driver.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size,
                                               GSC_WAIT_ARGUMENTS, &status);
    if (call.record)
        ((GscTransferRecord *)((uint64_t *)(call.record + 1) + call.record->n_waits))->host =
            (uintptr_t)host;
    if (error)
        *error = status;
    gsc_call_end(&call, "clEnqueueMapBuffer", status);
    return host;
}

static cl_int unmap(cl_command_queue queue, cl_mem buffer, void *host, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_UNMAP, false, .to = stretch(buffer, 0, 0), .host = (uintptr_t)host);
    return PASS_ON(clEnqueueUnmapMemObject, buffer, host);
}

static cl_int marker(cl_command_queue queue, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_MARKER, false, .host = 0);
    return gsc_call_end(&call, "clEnqueueMarkerWithWaitList",
                        gsc_driver.clEnqueueMarkerWithWaitList(queue, GSC_WAIT_ARGUMENTS));
}

static cl_int barrier(cl_command_queue queue, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_BARRIER, false, .host = 0);
    return gsc_call_end(&call, "clEnqueueBarrierWithWaitList",
                        gsc_driver.clEnqueueBarrierWithWaitList(queue, GSC_WAIT_ARGUMENTS));
}

static cl_int old_marker(cl_command_queue queue, cl_event *event)
{
    GscCall call = {GSC_COMMAND_MARKER, queue, .event = event};
    gsc_call_begin(&call, (GscTransferRecord){0});
    return gsc_call_end(&call, "clEnqueueMarker", gsc_driver.clEnqueueMarker(queue, event));
}

static cl_int old_barrier(cl_command_queue queue)
{
    GscCall call = {GSC_COMMAND_BARRIER, queue};
    gsc_call_begin(&call, (GscTransferRecord){0});
    return gsc_call_end(&call, "clEnqueueBarrier", gsc_driver.clEnqueueBarrier(queue));
}

static cl_int old_wait(cl_command_queue queue, cl_uint n_waits, const cl_event *waits)
{
    GscCall call = {GSC_COMMAND_BARRIER, queue, false, n_waits, waits};
    gsc_call_begin(&call, (GscTransferRecord){0});
    return gsc_call_end(&call, "clEnqueueWaitForEvents",
                        gsc_driver.clEnqueueWaitForEvents(queue, n_waits, waits));
}

static cl_int read_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                         const size_t *origin, const size_t *region, size_t row, size_t slice,
                         void *host, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_OTHER, blocking, .host = 0);
    gsc_host_memory_expect_change(NULL, SIZE_MAX);
    return PASS_ON(clEnqueueReadImage, image, blocking, origin, region, row, slice, host);
}

static cl_int write_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t *origin, const size_t *region, size_t row, size_t slice,
                          const void *host, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_OTHER, blocking, .host = 0);
    return PASS_ON(clEnqueueWriteImage, image, blocking, origin, region, row, slice, host);
}

static cl_int copy_image(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
                         const size_t *to_origin, const size_t *region, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_OTHER, false, .host = 0);
    return PASS_ON(clEnqueueCopyImage, from, to, from_origin, to_origin, region);
}

static cl_int fill_image(cl_command_queue queue, cl_mem image, const void *colour,
                         const size_t *origin, const size_t *region, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_OTHER, false, .host = 0);
    return PASS_ON(clEnqueueFillImage, image, colour, origin, region);
}

static cl_int image_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                              const size_t *origin, const size_t *region, size_t offset,
                              GSC_WAIT_PARAMETERS)
{
    gsc_log_object(GSC_REC_ALIAS, gsc_log_name(buffer), 0, NULL);
    BEGIN(GSC_COMMAND_OTHER, false, .host = 0);
    return PASS_ON(clEnqueueCopyImageToBuffer, image, buffer, origin, region, offset);
}

static cl_int buffer_to_image(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                              const size_t *origin, const size_t *region, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_OTHER, false, .host = 0);
    return PASS_ON(clEnqueueCopyBufferToImage, buffer, image, offset, origin, region);
}

static void *map_image(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                       const size_t *origin, const size_t *region, size_t *row, size_t *slice,
                       GSC_WAIT_PARAMETERS, cl_int *error)
{
    BEGIN(GSC_COMMAND_OTHER, blocking, .host = 0);
    cl_int status = CL_SUCCESS;
    void *host = gsc_driver.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row,
                                              slice, GSC_WAIT_ARGUMENTS, &status);
    if (error)
        *error = status;
    gsc_call_end(&call, "clEnqueueMapImage", status);
    return host;
}

static cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                      cl_mem_migration_flags flags, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_OTHER, false, .host = 0);
    return PASS_ON(clEnqueueMigrateMemObjects, count, objects, flags);
}

static cl_int copy_svm(cl_command_queue queue, cl_bool blocking, void *to, const void *from,
                       size_t size, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_OTHER, blocking, .host = 0);
    gsc_host_memory_expect_change(to, size);
    return PASS_ON(clEnqueueSVMMemcpy, blocking, to, from, size);
}

static cl_int map_svm(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *memory,
                      size_t size, GSC_WAIT_PARAMETERS)
{
    BEGIN(GSC_COMMAND_OTHER, blocking, .host = 0);
    return PASS_ON(clEnqueueSVMMap, blocking, flags, memory, size);
}

void gsc_transfers_hook(cl_icd_dispatch *dispatch)
{
    dispatch->clEnqueueReadBuffer = read_buffer;
    dispatch->clEnqueueWriteBuffer = write_buffer;
    dispatch->clEnqueueCopyBuffer = copy_buffer;
    dispatch->clEnqueueFillBuffer = fill_buffer;
    dispatch->clEnqueueReadBufferRect = read_block;
    dispatch->clEnqueueWriteBufferRect = write_block;
    dispatch->clEnqueueCopyBufferRect = copy_block;
    dispatch->clEnqueueMapBuffer = map_buffer;
    dispatch->clEnqueueUnmapMemObject = unmap;
    dispatch->clEnqueueMarkerWithWaitList = marker;
    dispatch->clEnqueueBarrierWithWaitList = barrier;
    dispatch->clEnqueueMarker = old_marker;
    dispatch->clEnqueueBarrier = old_barrier;
    dispatch->clEnqueueWaitForEvents = old_wait;
    dispatch->clEnqueueReadImage = read_image;
    dispatch->clEnqueueWriteImage = write_image;
    dispatch->clEnqueueCopyImage = copy_image;
    dispatch->clEnqueueFillImage = fill_image;
    dispatch->clEnqueueCopyImageToBuffer = image_to_buffer;
    dispatch->clEnqueueCopyBufferToImage = buffer_to_image;
    dispatch->clEnqueueMapImage = map_image;
    dispatch->clEnqueueMigrateMemObjects = migrate;
    dispatch->clEnqueueSVMMemcpy = copy_svm;
    dispatch->clEnqueueSVMMap = map_svm;
}
