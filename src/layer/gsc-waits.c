#include "layer/gsc-waits.h"

#include "layer/gsc-host-memory.h"
#include "layer/gsc-log.h"

#include <stdlib.h>

static void saw_event(cl_event event)
{
    gsc_log_object(GSC_REC_SAW_EVENT, gsc_log_name(event), 0, NULL);
}

static cl_int finish(cl_command_queue queue)
{
    gsc_host_memory_check();
    cl_int status = gsc_driver.clFinish(queue);
    if (status == CL_SUCCESS) {
        gsc_log_object(GSC_REC_SAW_QUEUE, gsc_log_name(queue), 0, NULL);
        gsc_host_memory_release(queue);
    }
    return gsc_driver_report("clFinish", status, NULL);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    gsc_host_memory_check();
    cl_int status = gsc_driver.clWaitForEvents(count, events);
    for (cl_uint i = 0; status == CL_SUCCESS && i < count; i++)
        saw_event(events[i]);
    return gsc_driver_report("clWaitForEvents", status, NULL);
}

static cl_int get_event_info(cl_event event, cl_event_info name, size_t room, void *value,
                             size_t *size)
{
    cl_int status = gsc_driver.clGetEventInfo(event, name, room, value, size);
    if (status == CL_SUCCESS && name == CL_EVENT_COMMAND_EXECUTION_STATUS && value &&
        *(cl_int *)value <= CL_COMPLETE)
        saw_event(event);
    return status;
}

typedef void (*EventCallback)(cl_event, cl_int, void *);

typedef struct {
    EventCallback callback;
    void *data;
} Closure;

static void call_back(cl_event event, cl_int status, void *data)
{
    Closure closure = *(Closure *)data;
    free(data);
    saw_event(event);
    closure.callback(event, status, closure.data);
}

static cl_int set_callback(cl_event event, cl_int when, EventCallback callback, void *data)
{
    Closure *closure = when == CL_COMPLETE && callback ? malloc(sizeof *closure) : NULL;
    if (!closure)
        return gsc_driver.clSetEventCallback(event, when, callback, data);
    *closure = (Closure){callback, data};
    cl_int status = gsc_driver.clSetEventCallback(event, when, call_back, closure);
    if (status != CL_SUCCESS)
        free(closure);
    return gsc_driver_report("clSetEventCallback", status, NULL);
}

static cl_event create_user_event(cl_context context, cl_int *error)
{
    cl_event event = gsc_driver.clCreateUserEvent(context, error);
    if (event)
        gsc_log_object(GSC_REC_EVENT, gsc_log_name(event), 0, NULL);
    return event;
}

/* A transfer that waits for this event may rightly have had its memory filled since. */
static cl_int set_user_event(cl_event event, cl_int execution_status)
{
    gsc_host_memory_release(NULL);
    gsc_log_object(GSC_REC_SET_EVENT, gsc_log_name(event), 0, NULL);
    return gsc_driver_report("clSetUserEventStatus",
                             gsc_driver.clSetUserEventStatus(event, execution_status), NULL);
}

void gsc_waits_hook(cl_icd_dispatch *dispatch)
{
    dispatch->clFinish = finish;
    dispatch->clWaitForEvents = wait_for_events;
    dispatch->clGetEventInfo = get_event_info;
    dispatch->clSetEventCallback = set_callback;
    dispatch->clCreateUserEvent = create_user_event;
    dispatch->clSetUserEventStatus = set_user_event;
}
