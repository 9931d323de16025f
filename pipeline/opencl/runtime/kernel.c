#include "pipeline/opencl/runtime/kernel.h"

#include "pipeline/opencl/runtime/sampler.h"

#include <stdlib.h>
#include <string.h>

static cl_kernel all_kernels;

static void destroy_kernel(Object *object)
{
    cl_kernel kernel = (cl_kernel)object;
    cl_kernel *link = &all_kernels;
    while (*link != kernel)
        link = &(*link)->next;
    *link = kernel->next;
    free(kernel->block);
    free(kernel->arguments);
    kernel->program->kernel_objects--;
    object_release(kernel->program);
}

static cl_kernel kernel_new(cl_program program, const KernelDescription *description)
{
    cl_kernel kernel =
        object_new(sizeof *kernel, OBJECT_KERNEL, program->object.context, destroy_kernel);
    if (!kernel)
        return NULL;
    object_retain(program);
    program->kernel_objects++;
    kernel->program = program;
    kernel->description = description;
    kernel->next = all_kernels;
    all_kernels = kernel;
    kernel->block = calloc(description->block_size, 1);
    kernel->arguments = calloc(description->parameter_count + 1, sizeof *kernel->arguments);
    if (!kernel->block || !kernel->arguments) {
        object_release(kernel);
        return NULL;
    }
    if (description->declared_count < description->parameter_count)
        kernel->arguments[description->declared_count] = (KernelArgumentValue){
            .is_set = true,
            .memory = program->variables[description - program->descriptions.kernels]};
    return kernel;
}

size_t kernel_most_items(cl_kernel kernel)
{
    const Extent fixed = kernel->description->fixed_size;
    return fixed.dimensions ? (size_t)fixed.size[0] * fixed.size[1] * fixed.size[2]
                            : DEVICE_MAX_GROUP_ITEMS;
}

void kernels_forget_memory(cl_mem memory)
{
    for (cl_kernel kernel = all_kernels; kernel; kernel = kernel->next)
        for (uint32_t i = 0; i < kernel->description->parameter_count; i++)
            if (kernel->arguments[i].memory == memory)
                kernel->arguments[i] = (KernelArgumentValue){0};
}

cl_ulong kernel_local_bytes(cl_kernel kernel)
{
    cl_ulong total = kernel->description->local_bytes;
    for (uint32_t i = 0; i < kernel->description->parameter_count; i++)
        if (__builtin_add_overflow(total, kernel->arguments[i].local_bytes, &total))
            return CL_ULONG_MAX;
    return total;
}

static cl_int check_built(cl_program program)
{
    if (!object_is(program, OBJECT_PROGRAM))
        return CL_INVALID_PROGRAM;
    return program->executable ? CL_SUCCESS : CL_INVALID_PROGRAM_EXECUTABLE;
}

cl_kernel clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret)
{
    API_CALL();
    const cl_int status = check_built(program);
    if (status != CL_SUCCESS || !kernel_name)
        return refuse(status != CL_SUCCESS ? status : CL_INVALID_VALUE, errcode_ret);
    for (uint32_t i = 0; i < program->descriptions.count; i++)
        if (strcmp(program->descriptions.kernels[i].name, kernel_name) == 0)
            return deliver(kernel_new(program, &program->descriptions.kernels[i]), errcode_ret);
    return refuse(CL_INVALID_KERNEL_NAME, errcode_ret);
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_kernels, cl_kernel *kernels,
                                cl_uint *num_kernels_ret)
{
    API_CALL();
    const cl_int status = check_built(program);
    if (status != CL_SUCCESS)
        return status;
    const uint32_t count = program->descriptions.count;
    if (kernels && num_kernels < count)
        return CL_INVALID_VALUE;
    for (uint32_t i = 0; kernels && i < count; i++) {
        kernels[i] = kernel_new(program, &program->descriptions.kernels[i]);
        if (!kernels[i]) {
            while (i > 0)
                object_release(kernels[--i]);
            return CL_OUT_OF_HOST_MEMORY;
        }
    }
    if (num_kernels_ret)
        *num_kernels_ret = count;
    return CL_SUCCESS;
}

cl_kernel clCloneKernel(cl_kernel source_kernel, cl_int *errcode_ret)
{
    API_CALL();
    if (!object_is(source_kernel, OBJECT_KERNEL))
        return refuse(CL_INVALID_KERNEL, errcode_ret);
    const KernelDescription *description = source_kernel->description;
    cl_kernel kernel = kernel_new(source_kernel->program, description);
    if (kernel) {
        memcpy(kernel->block, source_kernel->block, description->block_size);
        memcpy(kernel->arguments, source_kernel->arguments,
               description->parameter_count * sizeof *kernel->arguments);
    }
    return deliver(kernel, errcode_ret);
}

cl_int clRetainKernel(cl_kernel kernel)
{
    return api_retain(kernel, OBJECT_KERNEL, CL_INVALID_KERNEL);
}

cl_int clReleaseKernel(cl_kernel kernel)
{
    return api_release(kernel, OBJECT_KERNEL, CL_INVALID_KERNEL);
}

static cl_int check_image_argument(const ParameterDescription *parameter, cl_mem image)
{
    // From CL_MEM_OBJECT_IMAGE2D on.
    static const char *const types[] = {"image2d_t", "image3d_t",       "image2d_array_t",
                                        "image1d_t", "image1d_array_t", "image1d_buffer_t"};
    if (!memory_is_image(image) ||
        !strstr(parameter->base_type, types[image->type - CL_MEM_OBJECT_IMAGE2D]))
        return CL_INVALID_MEM_OBJECT;
    const cl_mem_flags opposite =
        strcmp(parameter->access, "write_only") == 0 ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
    return image->flags & opposite ? CL_INVALID_ARG_VALUE : CL_SUCCESS;
}

static cl_int set_handle(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    const ParameterDescription *parameter = &kernel->description->parameters[index];
    const bool is_pointer =
        parameter->kind != PARAMETER_IMAGE && parameter->kind != PARAMETER_SAMPLER;
    if (size != sizeof(cl_mem))
        return CL_INVALID_ARG_SIZE;
    if (!value && parameter->kind == PARAMETER_IMAGE)
        return CL_INVALID_ARG_VALUE;
    void *handle = NULL;
    if (value)
        memcpy((void *)&handle, value, sizeof handle);

    if (parameter->kind == PARAMETER_SAMPLER) {
        if (!object_is(handle, OBJECT_SAMPLER))
            return CL_INVALID_SAMPLER;
        const uint32_t bits = sampler_bits(handle);
        memcpy(kernel->block + parameter->offset, &bits, sizeof bits);
        return CL_SUCCESS;
    }
    const cl_int status = !is_pointer ? check_image_argument(parameter, handle)
                          : !handle || memory_is_buffer(handle) ? CL_SUCCESS
                                                                : CL_INVALID_MEM_OBJECT;
    if (status == CL_SUCCESS)
        kernel->arguments[index].memory = handle;
    return status;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    const ParameterDescription *parameter = &kernel->description->parameters[index];
    switch (parameter->kind) {
    case PARAMETER_VALUE:
        if (!value)
            return CL_INVALID_ARG_VALUE;
        if (size != parameter->size)
            return CL_INVALID_ARG_SIZE;
        memcpy(kernel->block + parameter->offset, value, size);
        return CL_SUCCESS;
    case PARAMETER_LOCAL:
        if (value)
            return CL_INVALID_ARG_VALUE;
        if (size == 0)
            return CL_INVALID_ARG_SIZE;
        kernel->arguments[index].local_bytes = size;
        return CL_SUCCESS;
    default:
        return set_handle(kernel, index, size, value);
    }
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    API_CALL();
    if (!object_is(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    if (arg_index >= kernel->description->declared_count)
        return CL_INVALID_ARG_INDEX;
    const cl_int status = set_argument(kernel, arg_index, arg_size, arg_value);
    kernel->arguments[arg_index].is_set |= status == CL_SUCCESS;
    return status;
}
