// Command queues, and the commands that only order others.
#include "pipeline/opencl/runtime/command.h"

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *errcode_ret)
{
    API_CALL();
    if (!object_is(context, OBJECT_CONTEXT))
        return refuse(CL_INVALID_CONTEXT, errcode_ret);
    if (!object_is(device, OBJECT_DEVICE))
        return refuse(CL_INVALID_DEVICE, errcode_ret);
    if (properties & ~(cl_command_queue_properties)DEVICE_QUEUE_PROPERTIES)
        return refuse(CL_INVALID_VALUE, errcode_ret);
    cl_command_queue queue = object_new(sizeof *queue, OBJECT_QUEUE, context, NULL);
    if (queue)
        queue->properties = properties;
    return deliver(queue, errcode_ret);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties,
                                                    cl_int *errcode_ret)
{
    static const cl_properties known[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_SIZE, 0};
    PropertyList given;
    if (!property_list_read(properties, known, &given))
        return refuse(CL_INVALID_VALUE, errcode_ret);
    const cl_command_queue_properties bits = property_list_value(&given, CL_QUEUE_PROPERTIES, 0);
    if (bits & CL_QUEUE_ON_DEVICE)
        return refuse(CL_INVALID_QUEUE_PROPERTIES, errcode_ret);
    if (property_list_value(&given, CL_QUEUE_SIZE, 0))
        return refuse(CL_INVALID_VALUE, errcode_ret);
    cl_command_queue queue = clCreateCommandQueue(context, device, bits, errcode_ret);
    if (queue)
        queue->given = given;
    return queue;
}

cl_int clSetCommandQueueProperty(cl_command_queue command_queue,
                                 cl_command_queue_properties properties, cl_bool enable,
                                 cl_command_queue_properties *old_properties)
{
    API_CALL();
    if (!object_is(command_queue, OBJECT_QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    if (properties & ~(cl_command_queue_properties)DEVICE_QUEUE_PROPERTIES)
        return CL_INVALID_VALUE;
    const cl_command_queue_properties old = command_queue->properties;
    if (old_properties)
        *old_properties = old;
    command_queue->properties = enable ? old | properties : old & ~properties;
    return CL_SUCCESS;
}

cl_int clRetainCommandQueue(cl_command_queue command_queue)
{
    return api_retain(command_queue, OBJECT_QUEUE, CL_INVALID_COMMAND_QUEUE);
}

cl_int clReleaseCommandQueue(cl_command_queue command_queue)
{
    return api_release(command_queue, OBJECT_QUEUE, CL_INVALID_COMMAND_QUEUE);
}

cl_int clGetCommandQueueInfo(cl_command_queue command_queue, cl_command_queue_info param_name,
                             size_t param_value_size, void *param_value,
                             size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(command_queue, OBJECT_QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    switch (param_name) {
    case CL_QUEUE_CONTEXT:
        return ANSWER(query, cl_context, command_queue->object.context);
    case CL_QUEUE_DEVICE:
        return ANSWER(query, cl_device_id, the_device());
    case CL_QUEUE_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, command_queue->object.references);
    case CL_QUEUE_PROPERTIES:
        return ANSWER(query, cl_command_queue_properties, command_queue->properties);
    case CL_QUEUE_PROPERTIES_ARRAY:
        return answer_properties(query, &command_queue->given);
    case CL_QUEUE_DEVICE_DEFAULT:
        return ANSWER(query, cl_command_queue, NULL);
    case CL_QUEUE_SIZE: // only a queue on the device has one
        return CL_INVALID_COMMAND_QUEUE;
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int enqueue_ordering(const Enqueue *enqueue)
{
    API_CALL();
    const cl_int status = enqueue_check(enqueue);
    return status == CL_SUCCESS ? enqueue_nothing(enqueue) : status;
}

cl_int clFlush(cl_command_queue command_queue)
{
    return object_is(command_queue, OBJECT_QUEUE) ? CL_SUCCESS : CL_INVALID_COMMAND_QUEUE;
}

cl_int clFinish(cl_command_queue command_queue)
{
    return enqueue_ordering(
        &(Enqueue){.queue = command_queue, .type = CL_COMMAND_MARKER, .blocking = true});
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                   const cl_event *event_wait_list, cl_event *event)
{
    return enqueue_ordering(&(Enqueue){command_queue, CL_COMMAND_MARKER, num_events_in_wait_list,
                                       event_wait_list, event, false});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                    const cl_event *event_wait_list, cl_event *event)
{
    return enqueue_ordering(&(Enqueue){command_queue, CL_COMMAND_BARRIER, num_events_in_wait_list,
                                       event_wait_list, event, false});
}

cl_int clEnqueueMarker(cl_command_queue command_queue, cl_event *event)
{
    if (object_is(command_queue, OBJECT_QUEUE) && !event)
        return CL_INVALID_VALUE;
    return clEnqueueMarkerWithWaitList(command_queue, 0, NULL, event);
}

cl_int clEnqueueBarrier(cl_command_queue command_queue)
{
    return clEnqueueBarrierWithWaitList(command_queue, 0, NULL, NULL);
}

cl_int clEnqueueWaitForEvents(cl_command_queue command_queue, cl_uint num_events,
                              const cl_event *event_list)
{
    if (object_is(command_queue, OBJECT_QUEUE) && (num_events == 0 || !event_list))
        return CL_INVALID_VALUE;
    const cl_int status = clEnqueueBarrierWithWaitList(command_queue, num_events, event_list, NULL);
    return status == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : status;
}
