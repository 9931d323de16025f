// What the ICD loader sees: the table of functions, and the way to find the platform.
#include "pipeline/opencl/runtime/object.h"

#include <CL/cl_icd.h>
#include <string.h>

cl_int clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id *platforms,
                              cl_uint *num_platforms)
{
    return clGetPlatformIDs(num_entries, platforms, num_platforms);
}

void *clGetExtensionFunctionAddress(const char *func_name)
{
    if (func_name && strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0)
        return (void *)clIcdGetPlatformIDsKHR;
    // Some loaders ask for this one too, before they have a platform with a table.
    if (func_name && strcmp(func_name, "clGetPlatformInfo") == 0)
        return (void *)clGetPlatformInfo;
    if (func_name && strcmp(func_name, "clGetKernelSubGroupInfoKHR") == 0)
        return (void *)clGetKernelSubGroupInfoKHR;
    return NULL;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *func_name)
{
    return object_is(platform, OBJECT_PLATFORM) ? clGetExtensionFunctionAddress(func_name) : NULL;
}

// The loader calls through the table without looking, so absent extensions' functions need an entry
// too. Each stand-in ignores every argument but the place for the error code.
static cl_int absent(void)
{
    return CL_INVALID_OPERATION;
}

#define UNUSED(name) __attribute__((unused)) intptr_t name
#define ABSENT_CREATOR(name, ...)                                                                  \
    static void *name(__VA_ARGS__, cl_int *code_out)                                               \
    {                                                                                              \
        return refuse(CL_INVALID_OPERATION, code_out);                                             \
    }
ABSENT_CREATOR(absent_after_2, UNUSED(a), UNUSED(b))
ABSENT_CREATOR(absent_after_3, UNUSED(a), UNUSED(b), UNUSED(c))
ABSENT_CREATOR(absent_after_5, UNUSED(a), UNUSED(b), UNUSED(c), UNUSED(d), UNUSED(e))

#define STAND_IN(name, function) .cl##name = (cl_api_cl##name)(void (*)(void))(function),
#define ABSENT(name) STAND_IN(name, absent)

// clang-format off
static const cl_icd_dispatch dispatch = {
#define FUNCTION(name) .cl##name = cl##name,
#include "pipeline/opencl/host/functions.def"
    STAND_IN(CreateEventFromGLsyncKHR, absent_after_2)
    STAND_IN(CreateEventFromEGLSyncKHR, absent_after_3)
    STAND_IN(CreateFromGLBuffer, absent_after_3)
    STAND_IN(CreateFromGLRenderbuffer, absent_after_3)
    STAND_IN(CreateFromGLTexture, absent_after_5)
    STAND_IN(CreateFromGLTexture2D, absent_after_5)
    STAND_IN(CreateFromGLTexture3D, absent_after_5)
    STAND_IN(CreateFromEGLImageKHR, absent_after_5)
    ABSENT(CreateSubDevicesEXT) ABSENT(RetainDeviceEXT) ABSENT(ReleaseDeviceEXT)
    ABSENT(GetGLObjectInfo) ABSENT(GetGLTextureInfo) ABSENT(GetGLContextInfoKHR)
    ABSENT(EnqueueAcquireGLObjects) ABSENT(EnqueueReleaseGLObjects)
    ABSENT(EnqueueAcquireEGLObjectsKHR) ABSENT(EnqueueReleaseEGLObjectsKHR)
};
// clang-format on

const struct _cl_icd_dispatch *backend_dispatch(void)
{
    return &dispatch;
}
