// Finding the platform and its device.
#include "pipeline/opencl/runtime/capabilities.h"

struct _cl_platform_id { // NOLINT(bugprone-reserved-identifier): Khronos's name
    Object object;
};

struct _cl_device_id { // NOLINT(bugprone-reserved-identifier): Khronos's name
    Object object;
    cl_device_type selected_type;
};

enum { REAL_TYPES = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR };

cl_platform_id the_platform(void)
{
    static struct _cl_platform_id platform;
    if (platform.object.kind != OBJECT_PLATFORM)
        platform.object = (Object){.dispatch = backend_dispatch(), .kind = OBJECT_PLATFORM};
    return &platform;
}

cl_device_id the_device(void)
{
    static struct _cl_device_id device;
    if (device.object.kind != OBJECT_DEVICE)
        device.object = (Object){.dispatch = backend_dispatch(), .kind = OBJECT_DEVICE};
    return &device;
}

cl_ulong device_local_memory(void)
{
    return backend_device()->nodes ? backend_device()->node_memory : DEVICE_LOCAL_MEMORY;
}

cl_ulong device_max_allocation(void)
{
    return backend_device()->memory_size / 2;
}

cl_int device_select(cl_device_type type)
{
    const cl_device_type known = REAL_TYPES | CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CUSTOM;
    if (type != CL_DEVICE_TYPE_ALL && (type == 0 || (type & ~known)))
        return CL_INVALID_DEVICE_TYPE;
    const DeviceFacts *facts = backend_device();
    if (!facts || !(type & (facts->types | CL_DEVICE_TYPE_DEFAULT)))
        return CL_DEVICE_NOT_FOUND;
    if (type != CL_DEVICE_TYPE_ALL)
        the_device()->selected_type = type & facts->types;
    return CL_SUCCESS;
}

// Most programs that care look for a GPU.
cl_device_type device_type(void)
{
    const cl_device_type selected = the_device()->selected_type;
    const cl_device_type types = selected ? selected : backend_device()->types;
    return types & CL_DEVICE_TYPE_GPU ? CL_DEVICE_TYPE_GPU : types & -types;
}

cl_int device_list_check(cl_uint count, const cl_device_id *devices)
{
    if ((count == 0) != (devices == NULL))
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++)
        if (!object_is(devices[i], OBJECT_DEVICE))
            return CL_INVALID_DEVICE;
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
    API_CALL();
    if (platforms ? num_entries == 0 : !num_platforms)
        return CL_INVALID_VALUE;
    if (platforms)
        platforms[0] = the_platform();
    if (num_platforms)
        *num_platforms = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name,
                         size_t param_value_size, void *param_value, size_t *param_value_size_ret)
{
    API_CALL();
    const Query query = {param_value_size, param_value, param_value_size_ret};
    if (platform && platform != the_platform())
        return CL_INVALID_PLATFORM;
    const char *extensions = backend_dispatch() ? "cl_khr_icd" : "";
    switch (param_name) {
    case CL_PLATFORM_PROFILE:
        return answer_text(query, "FULL_PROFILE");
    case CL_PLATFORM_VERSION:
        return answer_text(query, PLATFORM_VERSION_TEXT " " SLOTWISE_VERSION);
    case CL_PLATFORM_NUMERIC_VERSION:
        return ANSWER(query, cl_version, PLATFORM_VERSION);
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
        return ANSWER(query, cl_ulong, 0);
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
        return answer_text(query, PLATFORM_NAME);
    case CL_PLATFORM_EXTENSIONS:
        return answer_text(query, extensions);
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
        return answer_names_with_versions(query, extensions);
    case CL_PLATFORM_ICD_SUFFIX_KHR:
        return answer_text(query, "SLOTWISE");
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
                      cl_device_id *devices, cl_uint *num_devices)
{
    API_CALL();
    if (platform && platform != the_platform())
        return CL_INVALID_PLATFORM;
    if (devices ? num_entries == 0 : !num_devices)
        return CL_INVALID_VALUE;
    const cl_int status = device_select(device_type);
    if (devices && status == CL_SUCCESS)
        devices[0] = the_device();
    if (num_devices)
        *num_devices = status == CL_SUCCESS;
    return status;
}

cl_int clRetainDevice(cl_device_id device)
{
    return object_is(device, OBJECT_DEVICE) ? CL_SUCCESS : CL_INVALID_DEVICE;
}

cl_int clReleaseDevice(cl_device_id device)
{
    return clRetainDevice(device);
}

// NOLINTBEGIN(readability-non-const-parameter): Khronos's prototype
cl_int clCreateSubDevices(cl_device_id in_device, const cl_device_partition_property *properties,
                          cl_uint num_devices, cl_device_id *out_devices, cl_uint *num_devices_ret)
{
    (void)properties, (void)num_devices, (void)out_devices, (void)num_devices_ret;
    // The device lists no way to partition it, so every request is an invalid value.
    return object_is(in_device, OBJECT_DEVICE) ? CL_INVALID_VALUE : CL_INVALID_DEVICE;
}
// NOLINTEND(readability-non-const-parameter)

cl_int clUnloadCompiler(void)
{
    return CL_SUCCESS;
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform)
{
    return object_is(platform, OBJECT_PLATFORM) ? CL_SUCCESS : CL_INVALID_PLATFORM;
}
