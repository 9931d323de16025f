// The commands on memory that move no bytes.
#include "pipeline/opencl/runtime/memory.h"

#include <stdlib.h>

static bool is_any_memory(cl_mem memory)
{
    return object_is(memory, OBJECT_MEMORY);
}

cl_int memory_check_enqueue(const Enqueue *enqueue, cl_mem memory, bool (*is_right_kind)(cl_mem))
{
    const cl_int status = enqueue_check(enqueue);
    if (status != CL_SUCCESS)
        return status;
    if (!is_right_kind(memory))
        return CL_INVALID_MEM_OBJECT;
    return memory->object.context == enqueue->queue->object.context ? CL_SUCCESS
                                                                    : CL_INVALID_CONTEXT;
}

bool memory_allows_host(cl_mem memory, cl_map_flags access)
{
    const bool writes = access & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION);
    return !((access & CL_MAP_READ) &&
             (memory->flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS))) &&
           !(writes && (memory->flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)));
}

void *memory_map(const Enqueue *enqueue, cl_mem memory, cl_map_flags flags, size_t offset,
                 cl_int *code_out)
{
    if ((flags & ~(cl_map_flags)(CL_MAP_READ | CL_MAP_WRITE)) &&
        flags != CL_MAP_WRITE_INVALIDATE_REGION)
        return refuse(CL_INVALID_VALUE, code_out);
    if (!memory_allows_host(memory, flags))
        return refuse(CL_INVALID_OPERATION, code_out);
    Mapping *mapping = malloc(sizeof *mapping);
    const cl_int status = mapping ? enqueue_nothing(enqueue) : CL_OUT_OF_HOST_MEMORY;
    if (status != CL_SUCCESS) {
        free(mapping);
        return refuse(status, code_out);
    }
    *mapping = (Mapping){memory->bytes + offset, memory->mappings};
    memory->mappings = mapping;
    return deliver(mapping->pointer, code_out);
}

void *clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                         cl_map_flags map_flags, size_t offset, size_t size,
                         cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                         cl_event *event, cl_int *errcode_ret)
{
    API_CALL();
    const Enqueue enqueue = {
        command_queue, CL_COMMAND_MAP_BUFFER, num_events_in_wait_list, event_wait_list,
        event,         blocking_map};
    const cl_int status = memory_check_enqueue(&enqueue, buffer, memory_is_buffer);
    if (status != CL_SUCCESS)
        return refuse(status, errcode_ret);
    if (size == 0 || offset > buffer->size || size > buffer->size - offset)
        return refuse(CL_INVALID_VALUE, errcode_ret);
    return memory_map(&enqueue, buffer, map_flags, offset, errcode_ret);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event)
{
    API_CALL();
    const Enqueue enqueue = {
        command_queue, CL_COMMAND_UNMAP_MEM_OBJECT, num_events_in_wait_list, event_wait_list, event,
        false};
    const cl_int status = memory_check_enqueue(&enqueue, memobj, is_any_memory);
    if (status != CL_SUCCESS)
        return status;
    for (Mapping **link = &memobj->mappings; *link; link = &(*link)->next) {
        Mapping *mapping = *link;
        if (mapping->pointer == mapped_ptr) {
            *link = mapping->next;
            free(mapping);
            return enqueue_nothing(&enqueue);
        }
    }
    return CL_INVALID_VALUE;
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue command_queue, cl_uint num_mem_objects,
                                  const cl_mem *mem_objects, cl_mem_migration_flags flags,
                                  cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                                  cl_event *event)
{
    API_CALL();
    const Enqueue enqueue = {command_queue,
                             CL_COMMAND_MIGRATE_MEM_OBJECTS,
                             num_events_in_wait_list,
                             event_wait_list,
                             event,
                             false};
    const cl_mem_migration_flags known =
        CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    cl_int status = enqueue_check(&enqueue);
    if (status == CL_SUCCESS && (num_mem_objects == 0 || !mem_objects || (flags & ~known)))
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; status == CL_SUCCESS && i < num_mem_objects; i++)
        status = memory_check_enqueue(&enqueue, mem_objects[i], is_any_memory);
    return status == CL_SUCCESS ? enqueue_nothing(&enqueue) : status;
}
