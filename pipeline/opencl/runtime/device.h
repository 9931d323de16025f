// The one platform and its one device.
#pragma once

#include "pipeline/opencl/runtime/object.h"

#define PLATFORM_NAME "Slotwise"
#define PLATFORM_VERSION CL_MAKE_VERSION(3, 0, 0)
#define PLATFORM_VERSION_TEXT "OpenCL 3.0 " PLATFORM_NAME

enum {
    DEVICE_MAX_GROUP_ITEMS = 1024,
    DEVICE_LOCAL_MEMORY = 128 << 10,
    DEVICE_QUEUE_PROPERTIES = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE,
};

cl_platform_id the_platform(void);
cl_device_id the_device(void);

cl_ulong device_max_allocation(void);
cl_ulong device_local_memory(void);

// Whether the device answers to a type. If it answers to several, it then reports this one.
cl_int device_select(cl_device_type type);
cl_device_type device_type(void);

// Checks a list of devices that may be empty.
cl_int device_list_check(cl_uint count, const cl_device_id *devices);
