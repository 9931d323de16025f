// The host API that came after OpenCL 1.2, and what the device says that it lacks.
#include "tests/pipeline/opencl/fixture.h"

#include <string.h>

PLATFORM_SUITE(version_3);

static cl_ulong device_number(cl_device_info name)
{
    cl_ulong number = 0;
    EXPECT_SUCCESS(clGetDeviceInfo(device, name, sizeof number, &number, NULL));
    return number;
}

Test(version_3, absent_features_are_reported_and_refused)
{
    cr_expect_eq(device_number(CL_DEVICE_NUMERIC_VERSION), CL_MAKE_VERSION(3, 0, 0));
    cr_expect_eq(device_number(CL_DEVICE_SVM_CAPABILITIES), 0);
    cr_expect_null(clSVMAlloc(context, 0, 64, 0));

    cl_int status;
    cr_expect_eq(device_number(CL_DEVICE_PIPE_SUPPORT), CL_FALSE);
    cr_expect_null(clCreatePipe(context, 0, 4, 4, NULL, &status));
    cr_expect_eq(status, CL_INVALID_OPERATION);

    const cl_queue_properties on_device[] = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    cr_expect_eq(device_number(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), 0);
    cr_expect_null(clCreateCommandQueueWithProperties(context, device, on_device, &status));
    cr_expect_eq(status, CL_INVALID_QUEUE_PROPERTIES);
}

Test(version_3, the_compiler_defines_each_feature_that_is_listed)
{
    enum { MOST = 32 };
    cl_name_version features[MOST];
    size_t size;
    EXPECT_SUCCESS(
        clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, sizeof features, features, &size));
    cr_assert_gt(size, 0);
    char source[MOST * 2 * CL_NAME_VERSION_MAX_NAME_SIZE] = "kernel void k(void) {";
    char *end = source + strlen(source);
    for (size_t i = 0; i < size / sizeof *features; i++)
        end = stpcpy(stpcpy(stpcpy(end, "(void)"), features[i].name), ";");
    stpcpy(end, "}");
    EXPECT_SUCCESS(clReleaseKernel(kernel_from(program_from(source), "-cl-std=CL3.0", "k")));
}

Test(version_3, a_list_of_properties_is_checked_and_given_back)
{
    const cl_sampler_properties given[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
    cl_sampler sampler = clCreateSamplerWithProperties(context, given, NULL);
    cl_sampler_properties kept[3];
    EXPECT_SUCCESS(clGetSamplerInfo(sampler, CL_SAMPLER_PROPERTIES, sizeof kept, kept, NULL));
    cr_expect_arr_eq(kept, given, sizeof given);
    clReleaseSampler(sampler);

    const cl_sampler_properties twice[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR,
                                           CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
    cl_int status;
    cr_expect_null(clCreateSamplerWithProperties(context, twice, &status));
    cr_expect_eq(status, CL_INVALID_VALUE);
}

static void count_call(cl_context released, void *count)
{
    (void)released;
    ++*(int *)count;
}

Test(version_3, a_context_is_destroyed_with_its_last_program_and_variables)
{
    int calls = 0;
    cl_context own = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    EXPECT_SUCCESS(clSetContextDestructorCallback(own, count_call, &calls));
    const char *source = "long table[5]; kernel void k(void) { table[1]++; }";
    cl_program program = clCreateProgramWithSource(own, 1, &source, NULL, NULL);
    EXPECT_SUCCESS(clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", NULL, NULL));
    size_t bytes;
    EXPECT_SUCCESS(clGetProgramBuildInfo(
        program, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, sizeof bytes, &bytes, NULL));
    cr_expect_eq(bytes, 5 * sizeof(cl_long));
    clReleaseContext(own);
    cr_expect_eq(calls, 0);
    clReleaseProgram(program);
    cr_expect_eq(calls, 1);
}
