#include "pipeline/opencl/runtime/capabilities.h"

#include "target/frontend/opencl_extensions.h"

#include <stdlib.h>
#include <string.h>

bool device_is_one_core(void)
{
    return backend_device()->nodes == 0;
}

const char *device_extensions(void)
{
    return device_is_one_core() ? FRONTEND_OPENCL_EXTENSIONS " " FRONTEND_ONE_CORE_EXTENSIONS
                                : FRONTEND_OPENCL_EXTENSIONS;
}

const char *device_language_features(void)
{
    return device_is_one_core() ? FRONTEND_OPENCL_FEATURES " " FRONTEND_ONE_CORE_FEATURES
                                : FRONTEND_OPENCL_FEATURES;
}

static cl_version version_of(const char *name)
{
    if (strncmp(name, "__opencl_c_", strlen("__opencl_c_")) == 0)
        return PLATFORM_VERSION;
    return CL_MAKE_VERSION(strcmp(name, "cl_khr_integer_dot_product") == 0 ? 2 : 1, 0, 0);
}

cl_int answer_names_with_versions(Query query, const char *names)
{
    size_t most = 1, count = 0;
    for (const char *at = names; *at; at++)
        most += *at == ' ';
    cl_name_version *list = calloc(most, sizeof *list);
    if (!list)
        return CL_OUT_OF_HOST_MEMORY;
    for (; *names; count++) {
        const size_t length = strcspn(names, " ");
        memcpy(list[count].name, names, length);
        list[count].version = version_of(list[count].name);
        names += length + (names[length] != '\0');
    }
    const cl_int status = answer_bytes(query, list, count * sizeof *list);
    free(list);
    return status;
}

// The nodes of a manycore see each other's plain stores only between launches.
cl_device_atomic_capabilities device_atomic_capabilities(bool of_fences)
{
    const cl_device_atomic_capabilities least =
        CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
        (of_fences ? CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM : 0);
    const cl_device_atomic_capabilities rest =
        CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_ORDER_SEQ_CST |
        CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
    return least | (device_is_one_core() ? rest : 0);
}
