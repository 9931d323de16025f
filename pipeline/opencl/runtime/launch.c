// Enqueueing kernels.
#include "pipeline/opencl/runtime/capabilities.h"
#include "pipeline/opencl/runtime/kernel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct LaunchArgument {
    KernelArgumentValue value;
    DeviceMemory local;
} LaunchArgument;

// The arguments as they were when the kernel was enqueued.
typedef struct Launch {
    Work work;
    cl_kernel kernel;
    LaunchBlock *block;
    ArgumentMemory *memories; // after the arguments, in the same allocation
    LaunchArgument arguments[];
} Launch;

// Returns false if there is no room for local memory.
static bool pass_pointer(Launch *launch, uint32_t index, ArgumentMemory *reached)
{
    const ParameterDescription *parameter = &launch->kernel->description->parameters[index];
    LaunchArgument *argument = &launch->arguments[index];
    cl_mem memory = argument->value.memory;
    uint32_t address;
    if (memory) {
        *reached = memory_hand_to_kernel(memory, parameter);
        address = memory_is_image(memory) ? memory->image.descriptor.address : memory->address;
    } else if (parameter->kind == PARAMETER_LOCAL) {
        argument->local = backend_allocate(argument->value.local_bytes);
        backend_describe(argument->local, parameter);
        reached->storage = argument->local;
        address = argument->local.address;
        if (parameter->size > LAUNCH_LOCAL_SIZE_OFFSET)
            memcpy((uint8_t *)launch->block + parameter->offset + LAUNCH_LOCAL_SIZE_OFFSET,
                   &argument->local.size, sizeof argument->local.size);
    } else {
        return true;
    }
    memcpy((uint8_t *)launch->block + parameter->offset, &address, sizeof address);
    return address != 0;
}

static bool memories_overlap(cl_mem first, cl_mem second)
{
    return first && second &&
           (first->address - second->address < second->size ||
            second->address - first->address < first->size);
}

static bool buffers_are_apart(const Launch *launch)
{
    const KernelDescription *kernel = launch->kernel->description;
    const LaunchArgument *arguments = launch->arguments;
    for (uint32_t i = 0; i < kernel->parameter_count; i++)
        for (uint32_t j = 0; kernel->parameters[i].may_be_written && j < kernel->parameter_count;
             j++)
            if (j != i && memories_overlap(arguments[i].value.memory, arguments[j].value.memory))
                return false;
    return true;
}

static cl_int run_launch(Work *work)
{
    Launch *launch = (Launch *)work;
    cl_kernel kernel = launch->kernel;
    const uint32_t count = kernel->description->parameter_count;
    for (uint32_t i = 0; i < count; i++)
        if (!pass_pointer(launch, i, &launch->memories[i]))
            return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    char failure[FAILURE_TEXT_SIZE];
    const KernelLaunch each_part = {kernel->description, launch->block, launch->memories,
                                    buffers_are_apart(launch)};
    const unsigned parts = kernel->description->takes_partial_groups ? LAUNCH_PARTS : 1;
    cl_int status = CL_SUCCESS;
    for (unsigned part = 0; status == CL_SUCCESS && part < parts; part++)
        if (launch_block_part(launch->block, part))
            status = backend_launch(kernel->program->executable, &each_part, failure);
    if (status != CL_SUCCESS)
        context_report(kernel->object.context, failure);
    for (uint32_t i = 0; i < count; i++)
        if (launch->arguments[i].value.memory)
            memory_take_from_kernel(launch->arguments[i].value.memory);
    return status;
}

static void discard_launch(Work *work)
{
    Launch *launch = (Launch *)work;
    for (uint32_t i = 0; i < launch->kernel->description->parameter_count; i++) {
        backend_free(launch->arguments[i].local);
        object_release(launch->arguments[i].value.memory);
    }
    object_release(launch->kernel);
    free(launch->block);
}

static Work *new_launch(cl_kernel kernel, LaunchBlock sizes)
{
    const KernelDescription *description = kernel->description;
    const uint32_t count = description->parameter_count;
    Launch *launch =
        malloc(sizeof *launch + count * (sizeof *launch->arguments + sizeof *launch->memories));
    LaunchBlock *block = copy_of(kernel->block, description->block_size);
    if (!launch || !block) {
        free(launch);
        free(block);
        return NULL;
    }
    *block = sizes;
    *launch = (Launch){{.run = run_launch, .discard = discard_launch},
                       kernel,
                       block,
                       (ArgumentMemory *)&launch->arguments[count]};
    object_retain(kernel);
    for (uint32_t i = 0; i < count; i++) {
        launch->memories[i] = (ArgumentMemory){0};
        launch->arguments[i] = (LaunchArgument){.value = kernel->arguments[i]};
        object_retain(kernel->arguments[i].memory);
    }
    return &launch->work;
}

static cl_int check_kernel(const Enqueue *enqueue, cl_kernel kernel)
{
    const cl_int status = enqueue_check(enqueue);
    if (status != CL_SUCCESS)
        return status;
    if (!object_is(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    if (kernel->object.context != enqueue->queue->object.context)
        return CL_INVALID_CONTEXT;
    for (uint32_t i = 0; i < kernel->description->parameter_count; i++)
        if (!kernel->arguments[i].is_set)
            return CL_INVALID_KERNEL_ARGS;
    // A manycore checks all its memories at the launch, and names the sizes.
    return backend_device()->nodes || kernel_local_bytes(kernel) <= DEVICE_LOCAL_MEMORY
               ? CL_SUCCESS
               : CL_OUT_OF_RESOURCES;
}

static bool is_empty_range(cl_uint dimensions, const size_t *sizes)
{
    bool is_empty = !sizes;
    for (cl_uint i = 0; !is_empty && i < dimensions; i++)
        is_empty = sizes[i] == 0;
    return is_empty;
}

static cl_int read_range(cl_uint dimensions, const size_t *sizes, const size_t *offsets,
                         Extent *range, uint32_t offset[LAUNCH_DIMENSIONS])
{
    *range = (Extent){(int)dimensions, {1, 1, 1}};
    for (cl_uint i = 0; i < dimensions; i++) {
        if (sizes[i] > LAUNCH_MAX_GLOBAL_END)
            return CL_INVALID_GLOBAL_WORK_SIZE;
        if (offsets && offsets[i] > LAUNCH_MAX_GLOBAL_END - sizes[i])
            return CL_INVALID_GLOBAL_OFFSET;
        range->size[i] = (uint32_t)sizes[i];
        offset[i] = offsets ? (uint32_t)offsets[i] : 0;
    }
    return extent_within(*range, LAUNCH_MAX_GLOBAL_END) ? CL_SUCCESS : CL_INVALID_GLOBAL_WORK_SIZE;
}

static cl_int read_group(const size_t *sizes, Extent range, Extent fixed, Extent *group)
{
    const Extent chosen = backend_device()->group_size;
    if (!sizes) {
        *group = chosen.dimensions  ? chosen
                 : fixed.dimensions ? fixed
                                    : extent_default_group(range);
        return CL_SUCCESS;
    }
    *group = (Extent){range.dimensions, {1, 1, 1}};
    for (int i = 0; i < range.dimensions; i++) {
        if (sizes[i] == 0)
            return CL_INVALID_WORK_GROUP_SIZE;
        group->size[i] = sizes[i] > UINT32_MAX ? UINT32_MAX : (uint32_t)sizes[i];
    }
    // A size that is too large in one dimension is so in all, and programs look for this code.
    return extent_within(*group, DEVICE_MAX_GROUP_ITEMS) ? CL_SUCCESS : CL_INVALID_WORK_GROUP_SIZE;
}

static cl_int check_group(cl_kernel kernel, Extent group, Extent range, bool is_hosts_choice)
{
    const KernelDescription *description = kernel->description;
    const Extent fixed = description->fixed_size;
    const bool breaks_fixed = fixed.dimensions && !extent_equal(group, fixed);
    const bool may_be_partial = description->takes_partial_groups && device_is_one_core() &&
                                (!fixed.dimensions || backend_device()->has_compiler);
    if (!breaks_fixed && (may_be_partial || extent_divides(group, range)))
        return CL_SUCCESS;
    char message[FAILURE_TEXT_SIZE];
    if (breaks_fixed && strstr(description->attributes, "reqd_work_group_size"))
        snprintf(message, sizeof message, "slotwise: error: " REQUIRED_SIZE_REFUSAL,
                 extent_text(group).text, description->name, extent_text(fixed).text);
    else
        snprintf(message, sizeof message, "slotwise: error: kernel '%s': the group size %s %s %s",
                 description->name, extent_text(group).text,
                 breaks_fixed ? "is not the one that it was compiled for,"
                              : "does not divide the range",
                 extent_text(breaks_fixed ? fixed : range).text);
    context_report(kernel->object.context, message);
    if (!is_hosts_choice && backend_device()->group_size.dimensions)
        backend_note_refusal(NULL, message);
    else if (breaks_fixed)
        backend_note_refusal(description->name, message);
    return CL_INVALID_WORK_GROUP_SIZE;
}

static cl_int enqueue_kernel(const Enqueue *enqueue, cl_kernel kernel, cl_uint dimensions,
                             const size_t *offsets, const size_t *range_sizes,
                             const size_t *group_sizes)
{
    API_CALL();
    Extent range, group;
    uint32_t offset[LAUNCH_DIMENSIONS] = {0};
    cl_int status = check_kernel(enqueue, kernel);
    if (status != CL_SUCCESS)
        return status;
    if (dimensions < 1 || dimensions > LAUNCH_DIMENSIONS)
        return CL_INVALID_WORK_DIMENSION;
    if (is_empty_range(dimensions, range_sizes))
        return enqueue_nothing(enqueue);
    status = read_range(dimensions, range_sizes, offsets, &range, offset);
    if (status != CL_SUCCESS)
        return status;
    status = read_group(group_sizes, range, kernel->description->fixed_size, &group);
    if (status == CL_SUCCESS)
        status = check_group(kernel, group, range, group_sizes != NULL);
    if (status != CL_SUCCESS)
        return status;
    return enqueue_work(enqueue, new_launch(kernel, launch_block_for(range, group, offset)));
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    return enqueue_kernel(&(Enqueue){command_queue, CL_COMMAND_NDRANGE_KERNEL,
                                     num_events_in_wait_list, event_wait_list, event, false},
                          kernel, work_dim, global_work_offset, global_work_size, local_work_size);
}

cl_int clEnqueueTask(cl_command_queue command_queue, cl_kernel kernel,
                     cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                     cl_event *event)
{
    const size_t one = 1;
    return enqueue_kernel(&(Enqueue){command_queue, CL_COMMAND_TASK, num_events_in_wait_list,
                                     event_wait_list, event, false},
                          kernel, 1, NULL, &one, &one);
}

cl_int clEnqueueNativeKernel(cl_command_queue command_queue, void (*user_func)(void *), void *args,
                             size_t cb_args, cl_uint num_mem_objects, const cl_mem *mem_list,
                             const void **args_mem_loc, cl_uint num_events_in_wait_list,
                             const cl_event *event_wait_list, cl_event *event)
{
    (void)user_func, (void)args, (void)cb_args, (void)num_mem_objects, (void)mem_list;
    (void)args_mem_loc, (void)num_events_in_wait_list, (void)event_wait_list, (void)event;
    // CL_DEVICE_EXECUTION_CAPABILITIES does not offer them.
    return object_is(command_queue, OBJECT_QUEUE) ? CL_INVALID_OPERATION : CL_INVALID_COMMAND_QUEUE;
}
