// Events: their states, callbacks and times.
#include "pipeline/opencl/runtime/command.h"

#include <stdlib.h>

struct EventCallback {
    Callback callback;
    void (*notify)(cl_event event, cl_int status, void *user_data);
    void *user_data;
    cl_int status; // that it waits for, and then the one to tell it
    EventCallback *next;
};

static void destroy_event(Object *object)
{
    cl_event event = (cl_event)object;
    while (event->callbacks) {
        EventCallback *next = event->callbacks->next;
        free(event->callbacks);
        event->callbacks = next;
    }
    object_release(event->queue);
}

cl_event event_new(cl_context context, cl_command_queue queue, cl_command_type type)
{
    cl_event event = object_new(sizeof *event, OBJECT_EVENT, context, destroy_event);
    if (!event)
        return NULL;
    object_retain(queue);
    event->queue = queue;
    event->type = type;
    event->status = queue ? CL_QUEUED : CL_SUBMITTED;
    return event;
}

static void call_event_callback(const Callback *callback)
{
    const EventCallback *self = (const EventCallback *)callback;
    self->notify((cl_event)callback->object, self->status, self->user_data);
}

// The states count down to CL_COMPLETE, and errors lie below it.
void event_set_status(cl_event event, cl_int status)
{
    event->status = status;
    for (EventCallback **link = &event->callbacks; *link;) {
        EventCallback *callback = *link;
        if (status > callback->status) {
            link = &callback->next;
            continue;
        }
        *link = callback->next;
        if (status < 0)
            callback->status = status;
        callback_defer(&callback->callback);
    }
    backend_wake();
}

cl_int event_wait(cl_event event)
{
    object_retain(event);
    while (event->status > CL_COMPLETE && api_wait())
        continue;
    const cl_int status = event->status;
    if (status > CL_COMPLETE)
        context_report(event->object.context,
                       "error: the program waits for a user event that nothing can set");
    object_release(event);
    return status == CL_COMPLETE ? CL_SUCCESS : CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
}

cl_int event_list_check(cl_context context, cl_uint count, const cl_event *events)
{
    if (count == 0 || !events)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++) {
        if (!object_is(events[i], OBJECT_EVENT))
            return CL_INVALID_EVENT;
        if (events[i]->object.context != (context ? context : events[0]->object.context))
            return CL_INVALID_CONTEXT;
    }
    return CL_SUCCESS;
}

cl_int clWaitForEvents(cl_uint num_events, const cl_event *event_list)
{
    API_CALL();
    cl_int status = event_list_check(NULL, num_events, event_list);
    if (status != CL_SUCCESS)
        return status;
    for (cl_uint i = 0; i < num_events; i++)
        if (event_wait(event_list[i]) != CL_SUCCESS)
            status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return status;
}

cl_event clCreateUserEvent(cl_context context, cl_int *errcode_ret)
{
    API_CALL();
    if (!object_is(context, OBJECT_CONTEXT))
        return refuse(CL_INVALID_CONTEXT, errcode_ret);
    return deliver(event_new(context, NULL, CL_COMMAND_USER), errcode_ret);
}

cl_int clSetUserEventStatus(cl_event event, cl_int execution_status)
{
    API_CALL();
    if (!object_is(event, OBJECT_EVENT) || event->type != CL_COMMAND_USER)
        return CL_INVALID_EVENT;
    if (execution_status > CL_COMPLETE)
        return CL_INVALID_VALUE;
    if (event->status <= CL_COMPLETE)
        return CL_INVALID_OPERATION;
    event_set_status(event, execution_status);
    commands_resume();
    return CL_SUCCESS;
}

cl_int clSetEventCallback(cl_event event, cl_int command_exec_callback_type,
                          void (*pfn_notify)(cl_event, cl_int, void *), void *user_data)
{
    API_CALL();
    if (!object_is(event, OBJECT_EVENT))
        return CL_INVALID_EVENT;
    if (!pfn_notify || command_exec_callback_type < CL_COMPLETE ||
        command_exec_callback_type > CL_SUBMITTED)
        return CL_INVALID_VALUE;
    EventCallback *callback = malloc(sizeof *callback);
    if (!callback)
        return CL_OUT_OF_HOST_MEMORY;
    *callback = (EventCallback){{.call = call_event_callback, .object = &event->object},
                                pfn_notify,
                                user_data,
                                command_exec_callback_type,
                                NULL};
    EventCallback **link = &event->callbacks;
    while (*link && (*link)->status >= callback->status)
        link = &(*link)->next;
    callback->next = *link;
    *link = callback;
    event_set_status(event, event->status);
    return CL_SUCCESS;
}

cl_int clRetainEvent(cl_event event)
{
    return api_retain(event, OBJECT_EVENT, CL_INVALID_EVENT);
}

cl_int clReleaseEvent(cl_event event)
{
    return api_release(event, OBJECT_EVENT, CL_INVALID_EVENT);
}

cl_int clGetEventInfo(cl_event event, cl_event_info param_name, size_t param_value_size,
                      void *param_value, size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(event, OBJECT_EVENT))
        return CL_INVALID_EVENT;
    switch (param_name) {
    case CL_EVENT_COMMAND_QUEUE:
        return ANSWER(query, cl_command_queue, event->queue);
    case CL_EVENT_CONTEXT:
        return ANSWER(query, cl_context, event->object.context);
    case CL_EVENT_COMMAND_TYPE:
        return ANSWER(query, cl_command_type, event->type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
        return ANSWER(query, cl_int, event->status);
    case CL_EVENT_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, event->object.references);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name,
                               size_t param_value_size, void *param_value,
                               size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(event, OBJECT_EVENT))
        return CL_INVALID_EVENT;
    if (!event->queue || !(event->queue->properties & CL_QUEUE_PROFILING_ENABLE) ||
        event->status != CL_COMPLETE)
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    // A kernel enqueues no others.
    if (param_name == CL_PROFILING_COMMAND_COMPLETE)
        param_name = CL_PROFILING_COMMAND_END;
    if (param_name < CL_PROFILING_COMMAND_QUEUED || param_name > CL_PROFILING_COMMAND_END)
        return CL_INVALID_VALUE;
    const uint64_t cycles = event->cycles[param_name - CL_PROFILING_COMMAND_QUEUED];
    return ANSWER(query, cl_ulong, cycles * 1000 / backend_device()->clock_mhz);
}
