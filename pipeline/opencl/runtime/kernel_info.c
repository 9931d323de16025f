// The queries about a kernel.
#include "pipeline/opencl/runtime/kernel.h"

#include <string.h>

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    switch (param_name) {
    case CL_KERNEL_FUNCTION_NAME:
        return answer_text(query, kernel->description->name);
    case CL_KERNEL_NUM_ARGS:
        return ANSWER(query, cl_uint, kernel->description->declared_count);
    case CL_KERNEL_REFERENCE_COUNT:
        return ANSWER(query, cl_uint, kernel->object.references);
    case CL_KERNEL_CONTEXT:
        return ANSWER(query, cl_context, kernel->object.context);
    case CL_KERNEL_PROGRAM:
        return ANSWER(query, cl_program, kernel->program);
    case CL_KERNEL_ATTRIBUTES:
        return answer_text(query, kernel->description->attributes);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_kernel_arg_type_qualifier type_qualifiers(const char *words)
{
    return (strstr(words, "const") ? CL_KERNEL_ARG_TYPE_CONST : 0) |
           (strstr(words, "restrict") ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
           (strstr(words, "volatile") ? CL_KERNEL_ARG_TYPE_VOLATILE : 0);
}

static cl_kernel_arg_access_qualifier access_qualifier(const char *word)
{
    return strcmp(word, "read_only") == 0    ? CL_KERNEL_ARG_ACCESS_READ_ONLY
           : strcmp(word, "write_only") == 0 ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY
           : strcmp(word, "read_write") == 0 ? CL_KERNEL_ARG_ACCESS_READ_WRITE
                                             : CL_KERNEL_ARG_ACCESS_NONE;
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint arg_indx, cl_kernel_arg_info param_name,
                          size_t param_value_size, void *param_value, size_t *param_value_size_ret)
{
    static const cl_kernel_arg_address_qualifier spaces[] = {
        [PARAMETER_VALUE] = CL_KERNEL_ARG_ADDRESS_PRIVATE,
        [PARAMETER_GLOBAL] = CL_KERNEL_ARG_ADDRESS_GLOBAL,
        [PARAMETER_CONSTANT] = CL_KERNEL_ARG_ADDRESS_CONSTANT,
        [PARAMETER_LOCAL] = CL_KERNEL_ARG_ADDRESS_LOCAL,
        [PARAMETER_IMAGE] = CL_KERNEL_ARG_ADDRESS_GLOBAL,
        [PARAMETER_SAMPLER] = CL_KERNEL_ARG_ADDRESS_PRIVATE};
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    if (arg_indx >= kernel->description->declared_count)
        return CL_INVALID_ARG_INDEX;
    if (!kernel->program->tells_arguments)
        return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
    const ParameterDescription *parameter = &kernel->description->parameters[arg_indx];
    switch (param_name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_address_qualifier, spaces[parameter->kind]);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_access_qualifier, access_qualifier(parameter->access));
    case CL_KERNEL_ARG_TYPE_NAME:
        return answer_text(query, parameter->type);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_type_qualifier, type_qualifiers(parameter->qualifiers));
    case CL_KERNEL_ARG_NAME:
        return answer_text(query, parameter->name);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info param_name, size_t param_value_size,
                                void *param_value, size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (!object_is(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    if (device && !object_is(device, OBJECT_DEVICE))
        return CL_INVALID_DEVICE;
    const KernelDescription *description = kernel->description;
    const Extent fixed = description->fixed_size;
    const size_t fixed_sizes[LAUNCH_DIMENSIONS] = {fixed.size[0], fixed.size[1], fixed.size[2]};
    switch (param_name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return ANSWER(query, size_t, kernel_most_items(kernel));
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return answer_bytes(query, fixed_sizes, sizeof fixed_sizes);
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return ANSWER(query, cl_ulong, kernel_local_bytes(kernel));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(query, size_t,
                      fixed.dimensions ? kernel_most_items(kernel) : backend_device()->lanes);
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return ANSWER(query, cl_ulong, description->private_bytes);
    default:
        return CL_INVALID_VALUE;
    }
}
