#include "tests/pipeline/opencl/fixture.h"

#include <stdlib.h>

cl_device_id device;
cl_context context;
cl_command_queue queue;

const char *const add_source =
    "kernel void add(global int *values, int amount) { values[get_global_id(0)] += amount; }";

void open_platform(void)
{
    cl_platform_id platform;
    cl_int status;
    EXPECT_SUCCESS(clGetPlatformIDs(1, &platform, NULL));
    EXPECT_SUCCESS(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    EXPECT_SUCCESS(status);
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    queue = clCreateCommandQueueWithProperties(context, device, properties, &status);
    EXPECT_SUCCESS(status);
}

void close_platform(void)
{
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

cl_program program_from(const char *source)
{
    cl_int status;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    EXPECT_SUCCESS(status);
    return program;
}

cl_kernel kernel_from(cl_program program, const char *options, const char *name)
{
    cl_int status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
    cr_assert_eq(status, CL_SUCCESS, "%s", build_log(program));
    cl_kernel kernel = clCreateKernel(program, name, &status);
    EXPECT_SUCCESS(status);
    clReleaseProgram(program);
    return kernel;
}

const char *build_log(cl_program program)
{
    static char log[4096];
    EXPECT_SUCCESS(
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
    return log;
}

cl_mem counting_buffer(size_t count)
{
    cl_int *values = malloc(count * sizeof *values), status;
    for (size_t i = 0; values && i < count; i++)
        values[i] = (cl_int)i;
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof *values, values, &status);
    free(values);
    EXPECT_SUCCESS(status);
    return buffer;
}

cl_int read_int(cl_mem buffer, size_t index)
{
    cl_int value;
    EXPECT_SUCCESS(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value,
                                       &value, 0, NULL, NULL));
    return value;
}

void set_memory(cl_kernel kernel, cl_uint index, cl_mem memory)
{
    EXPECT_SUCCESS(clSetKernelArg(kernel, index, sizeof(cl_mem), (const void *)&memory));
}

void set_int(cl_kernel kernel, cl_uint index, cl_int value)
{
    EXPECT_SUCCESS(clSetKernelArg(kernel, index, sizeof value, &value));
}

cl_int launch(cl_kernel kernel, size_t range, size_t group)
{
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &range, group ? &group : NULL, 0, NULL,
                                  NULL);
}
