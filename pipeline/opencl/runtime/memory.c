#include "pipeline/opencl/runtime/memory.h"

#include "pipeline/opencl/runtime/kernel.h"

#include <stdlib.h>
#include <string.h>

typedef struct Destructor {
    Callback callback;
    void (*notify)(cl_mem memory, void *user_data);
    cl_mem memory;
    void *user_data;
} Destructor;

bool memory_is_buffer(cl_mem memory)
{
    return object_is(memory, OBJECT_MEMORY) && memory->type == CL_MEM_OBJECT_BUFFER;
}

bool memory_is_image(cl_mem memory)
{
    return object_is(memory, OBJECT_MEMORY) && memory->type != CL_MEM_OBJECT_BUFFER;
}

static bool at_most_one(cl_mem_flags flags)
{
    return (flags & (flags - 1)) == 0;
}

bool memory_flags_are_valid(cl_mem_flags flags)
{
    const cl_mem_flags known = KERNEL_ACCESS_FLAGS | HOST_ACCESS_FLAGS | HOST_POINTER_FLAGS;
    return !(flags & ~known) && at_most_one(flags & KERNEL_ACCESS_FLAGS) &&
           at_most_one(flags & HOST_ACCESS_FLAGS) &&
           (!(flags & CL_MEM_USE_HOST_PTR) || at_most_one(flags & HOST_POINTER_FLAGS));
}

cl_int memory_check_new(cl_context context, cl_mem_flags flags, const void *host_pointer)
{
    if (!object_is(context, OBJECT_CONTEXT))
        return CL_INVALID_CONTEXT;
    if (!memory_flags_are_valid(flags))
        return CL_INVALID_VALUE;
    const bool takes_pointer = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    return takes_pointer == (host_pointer != NULL) ? CL_SUCCESS : CL_INVALID_HOST_PTR;
}

static void destroy_memory(Object *object)
{
    cl_mem memory = (cl_mem)object;
    callbacks_defer_list(memory->destructors);
    while (memory->mappings) {
        Mapping *next = memory->mappings->next;
        free(memory->mappings);
        memory->mappings = next;
    }
    kernels_forget_memory(memory);
    backend_free(memory->storage);
    backend_free(memory->image.descriptor);
    object_release(memory->parent);
}

static cl_mem new_object(cl_context context, cl_mem_flags flags, size_t size)
{
    cl_mem memory = object_new(sizeof *memory, OBJECT_MEMORY, context, destroy_memory);
    if (memory) {
        memory->type = CL_MEM_OBJECT_BUFFER;
        memory->flags = flags ? flags : CL_MEM_READ_WRITE;
        memory->size = size;
    }
    return memory;
}

cl_mem memory_new(cl_context context, cl_mem_flags flags, size_t size, void *host_pointer,
                  cl_int *code_out)
{
    cl_mem memory = new_object(context, flags, size);
    if (!memory)
        return deliver(NULL, code_out);
    const bool uses_host = flags & CL_MEM_USE_HOST_PTR;
    memory->address = uses_host ? backend_address_of(host_pointer) : 0;
    if (!memory->address) {
        memory->storage = backend_allocate(size);
        memory->address = memory->storage.address;
    }
    memory->bytes = uses_host ? host_pointer : memory->storage.bytes;
    if (memory->address)
        return deliver(memory, code_out);
    object_release(memory);
    return refuse(CL_MEM_OBJECT_ALLOCATION_FAILURE, code_out);
}

// A part may do no more than its parent may.
static bool narrows_access(cl_mem_flags flags, cl_mem_flags parent)
{
    const cl_mem_flags kernel = flags & KERNEL_ACCESS_FLAGS, host = flags & HOST_ACCESS_FLAGS;
    const bool kernel_ok =
        !kernel || !(parent & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) || (parent & kernel);
    const bool host_ok =
        !host || host == CL_MEM_HOST_NO_ACCESS || !(parent & HOST_ACCESS_FLAGS) || (parent & host);
    return kernel_ok && host_ok;
}

cl_mem memory_new_part(cl_mem parent, cl_mem_flags flags, size_t origin, size_t size,
                       cl_int *code_out)
{
    if (!memory_flags_are_valid(flags) || (flags & HOST_POINTER_FLAGS) ||
        !narrows_access(flags, parent->flags))
        return refuse(CL_INVALID_VALUE, code_out);
    const cl_mem_flags inherited = HOST_POINTER_FLAGS |
                                   (flags & KERNEL_ACCESS_FLAGS ? 0 : KERNEL_ACCESS_FLAGS) |
                                   (flags & HOST_ACCESS_FLAGS ? 0 : HOST_ACCESS_FLAGS);
    cl_mem part = new_object(parent->object.context, flags | (parent->flags & inherited), size);
    if (part) {
        object_retain(parent);
        part->parent = parent;
        part->origin = origin;
        part->bytes = parent->bytes + origin;
        part->address = parent->address + (uint32_t)origin;
    }
    return deliver(part, code_out);
}

static cl_mem owner_of(cl_mem memory)
{
    while (memory->parent)
        memory = memory->parent;
    return memory;
}

// Where kernels see the bytes, if that is not where they really are.
static uint8_t *device_copy(cl_mem memory)
{
    cl_mem owner = owner_of(memory);
    return owner->storage.address && owner->storage.bytes != owner->bytes
               ? owner->storage.bytes + (memory->bytes - owner->bytes)
               : NULL;
}

ArgumentMemory memory_hand_to_kernel(cl_mem memory, const ParameterDescription *parameter)
{
    backend_describe(owner_of(memory)->storage, parameter);
    uint8_t *copy = device_copy(memory);
    if (copy)
        memcpy(copy, memory->bytes, memory->size);
    const DeviceMemory storage = owner_of(memory)->storage;
    return (ArgumentMemory){storage, memory->image.descriptor, memory->address - storage.address,
                            (uint32_t)memory->size};
}

void memory_take_from_kernel(cl_mem memory)
{
    // The host's bytes may be constants, which must not be written even with the same values.
    const uint8_t *copy = device_copy(memory);
    if (copy && !(memory->flags & CL_MEM_READ_ONLY) &&
        memcmp(memory->bytes, copy, memory->size) != 0)
        memcpy(memory->bytes, copy, memory->size);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret)
{
    API_CALL();
    const cl_int status = memory_check_new(context, flags, host_ptr);
    if ((status == CL_SUCCESS || status == CL_INVALID_HOST_PTR) &&
        (size == 0 || size > device_max_allocation()))
        return refuse(CL_INVALID_BUFFER_SIZE, errcode_ret);
    if (status != CL_SUCCESS)
        return refuse(status, errcode_ret);
    cl_mem buffer = memory_new(context, flags, size, host_ptr, errcode_ret);
    if (buffer && (flags & CL_MEM_COPY_HOST_PTR))
        memcpy(buffer->bytes, host_ptr, size);
    return buffer;
}

// Memory has no property, but may be given an empty list.
static cl_mem note_empty_list(cl_mem memory, const cl_mem_properties *properties)
{
    if (memory)
        memory->given.count = properties != NULL;
    return memory;
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties,
                                    cl_mem_flags flags, size_t size, void *host_ptr,
                                    cl_int *errcode_ret)
{
    if (properties && *properties)
        return refuse(CL_INVALID_PROPERTY, errcode_ret);
    return note_empty_list(clCreateBuffer(context, flags, size, host_ptr, errcode_ret), properties);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties,
                                   cl_mem_flags flags, const cl_image_format *image_format,
                                   const cl_image_desc *image_desc, void *host_ptr,
                                   cl_int *errcode_ret)
{
    if (properties && *properties)
        return refuse(CL_INVALID_PROPERTY, errcode_ret);
    return note_empty_list(
        clCreateImage(context, flags, image_format, image_desc, host_ptr, errcode_ret), properties);
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags,
                         cl_buffer_create_type buffer_create_type, const void *buffer_create_info,
                         cl_int *errcode_ret)
{
    API_CALL();
    const cl_buffer_region *region = buffer_create_info;
    if (!memory_is_buffer(buffer) || buffer->parent)
        return refuse(CL_INVALID_MEM_OBJECT, errcode_ret);
    if (buffer_create_type != CL_BUFFER_CREATE_TYPE_REGION || !region ||
        region->origin > buffer->size || region->size > buffer->size - region->origin)
        return refuse(CL_INVALID_VALUE, errcode_ret);
    if (region->size == 0)
        return refuse(CL_INVALID_BUFFER_SIZE, errcode_ret);
    if (region->origin % LAUNCH_BLOCK_ALIGNMENT != 0)
        return refuse(CL_MISALIGNED_SUB_BUFFER_OFFSET, errcode_ret);
    return memory_new_part(buffer, flags, region->origin, region->size, errcode_ret);
}

cl_int clRetainMemObject(cl_mem memobj)
{
    return api_retain(memobj, OBJECT_MEMORY, CL_INVALID_MEM_OBJECT);
}

cl_int clReleaseMemObject(cl_mem memobj)
{
    return api_release(memobj, OBJECT_MEMORY, CL_INVALID_MEM_OBJECT);
}

static void call_destructor(const Callback *callback)
{
    const Destructor *destructor = (const Destructor *)callback;
    destructor->notify(destructor->memory, destructor->user_data);
}

cl_int clSetMemObjectDestructorCallback(cl_mem memobj, void (*pfn_notify)(cl_mem, void *),
                                        void *user_data)
{
    API_CALL();
    if (!object_is(memobj, OBJECT_MEMORY))
        return CL_INVALID_MEM_OBJECT;
    if (!pfn_notify)
        return CL_INVALID_VALUE;
    Destructor *destructor = malloc(sizeof *destructor);
    if (!destructor)
        return CL_OUT_OF_HOST_MEMORY;
    *destructor = (Destructor){
        {.call = call_destructor, .next = memobj->destructors}, pfn_notify, memobj, user_data};
    memobj->destructors = &destructor->callback;
    return CL_SUCCESS;
}

static cl_uint count_mappings(cl_mem memory)
{
    cl_uint count = 0;
    for (const Mapping *mapping = memory->mappings; mapping; mapping = mapping->next)
        count++;
    return count;
}

cl_int clGetMemObjectInfo(cl_mem memobj, cl_mem_info param_name, size_t param_value_size,
                          void *param_value, size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(memobj, OBJECT_MEMORY))
        return CL_INVALID_MEM_OBJECT;
    switch (param_name) {
    case CL_MEM_TYPE:
        return ANSWER(query, cl_mem_object_type, memobj->type);
    case CL_MEM_FLAGS:
        return ANSWER(query, cl_mem_flags, memobj->flags);
    case CL_MEM_SIZE:
        return ANSWER(query, size_t, memobj->size);
    case CL_MEM_HOST_PTR:
        return ANSWER(query, uint8_t *, memobj->flags &CL_MEM_USE_HOST_PTR ? memobj->bytes : NULL);
    case CL_MEM_MAP_COUNT:
        return ANSWER(query, cl_uint, count_mappings(memobj));
    case CL_MEM_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, memobj->object.references);
    case CL_MEM_CONTEXT:
        return ANSWER(query, cl_context, memobj->object.context);
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return ANSWER(query, cl_mem, memobj->parent);
    case CL_MEM_OFFSET:
        return ANSWER(query, size_t, memobj->origin);
    case CL_MEM_USES_SVM_POINTER:
        return ANSWER(query, cl_bool, CL_FALSE);
    case CL_MEM_PROPERTIES:
        return answer_properties(query, &memobj->given);
    default:
        return CL_INVALID_VALUE;
    }
}
