// The queries about a kernel's sub-groups. Each but a group's last has the kernel's size.
#include "pipeline/opencl/runtime/capabilities.h"
#include "pipeline/opencl/runtime/kernel.h"

#include <string.h>

// The input of a query.
typedef struct Given {
    size_t size;
    const void *value;
} Given;

static bool holds_sizes(size_t bytes)
{
    return bytes > 0 && bytes <= LAUNCH_DIMENSIONS * sizeof(size_t) && bytes % sizeof(size_t) == 0;
}

static size_t count_of(size_t items, size_t lanes)
{
    return items / lanes + (items % lanes != 0);
}

static cl_int answer_for_group(Query query, Given group, size_t lanes, bool wants_count)
{
    size_t sizes[LAUNCH_DIMENSIONS] = {1, 1, 1};
    if (!group.value || !holds_sizes(group.size))
        return CL_INVALID_VALUE;
    memcpy(sizes, group.value, group.size);
    return ANSWER(query, size_t,
                  wants_count ? count_of(sizes[0] * sizes[1] * sizes[2], lanes) : lanes);
}

// The answer has as many dimensions as there is room for, and is zeros if no group will do.
static cl_int answer_group_size(Query query, Given count, cl_kernel kernel, size_t lanes)
{
    const size_t bytes = query.value ? query.size : LAUNCH_DIMENSIONS * sizeof(size_t);
    size_t wanted;
    if (!count.value || count.size != sizeof wanted || !holds_sizes(bytes))
        return CL_INVALID_VALUE;
    memcpy(&wanted, count.value, sizeof wanted);
    const Extent fixed = kernel->description->fixed_size;
    const size_t most = count_of(kernel_most_items(kernel), lanes);
    const bool is_possible = fixed.dimensions
                                 ? wanted == most && fixed.dimensions * sizeof(size_t) <= bytes
                                 : wanted > 0 && wanted <= most;
    size_t sizes[LAUNCH_DIMENSIONS] = {0};
    for (int i = 0; is_possible && i < LAUNCH_DIMENSIONS; i++)
        sizes[i] = fixed.dimensions ? fixed.size[i] : i == 0 ? wanted * lanes : 1;
    return answer_bytes(query, sizes, bytes);
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device,
                               cl_kernel_sub_group_info param_name, size_t input_value_size,
                               const void *input_value, size_t param_value_size, void *param_value,
                               size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    const Given given = {input_value_size, input_value};
    if (!object_is(kernel, OBJECT_KERNEL))
        return CL_INVALID_KERNEL;
    if (device && !object_is(device, OBJECT_DEVICE))
        return CL_INVALID_DEVICE;
    if (!device_is_one_core())
        return CL_INVALID_OPERATION;
    const size_t stated = kernel->description->sub_group_size;
    const size_t lanes = stated ? stated : backend_device()->lanes;
    switch (param_name) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
        return answer_for_group(query, given, lanes, false);
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
        return answer_for_group(query, given, lanes, true);
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
        return answer_group_size(query, given, kernel, lanes);
    case CL_KERNEL_MAX_NUM_SUB_GROUPS:
        return ANSWER(query, size_t, count_of(kernel_most_items(kernel), lanes));
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS:
        return ANSWER(query, size_t, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetKernelSubGroupInfoKHR(cl_kernel in_kernel, cl_device_id in_device,
                                  cl_kernel_sub_group_info param_name, size_t input_value_size,
                                  const void *input_value, size_t param_value_size,
                                  void *param_value, size_t *param_value_size_ret)
{
    return clGetKernelSubGroupInfo(in_kernel, in_device, param_name, input_value_size, input_value,
                                   param_value_size, param_value, param_value_size_ret);
}
