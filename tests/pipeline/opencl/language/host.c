// Prints what the kernels of host.cl leave, in a way that needs OpenCL 3.0. Its argument is their
// source, which a program on the core may leave empty.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { COLUMNS = 3, ROWS = 5, ITEMS = COLUMNS * ROWS };

static cl_context context;
static cl_command_queue queue;

static void require(cl_int status)
{
    if (status != CL_SUCCESS) {
        printf("status %d\n", status);
        exit(EXIT_FAILURE);
    }
}

static cl_program build(const char *source)
{
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    require(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL));
    return program;
}

static void add(cl_program program, cl_int amount, size_t range)
{
    cl_kernel kernel = clCreateKernel(program, "add", NULL);
    require(clSetKernelArg(kernel, 0, sizeof amount, &amount));
    require(clEnqueueNDRangeKernel(queue, clCloneKernel(kernel, NULL), 1, NULL, &range, NULL, 0,
                                   NULL, NULL));
}

static void show(cl_program program)
{
    const size_t range[] = {COLUMNS, ROWS}, group[] = {2, 3};
    cl_int values[ITEMS];
    size_t sub_groups = 0;
    cl_kernel kernel = clCreateKernel(program, "show", NULL);
    cl_mem out = clCreateBufferWithProperties(context, NULL, 0, sizeof values, NULL, NULL);
    require(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&out));
    require(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, range, group, 0, NULL, NULL));
    require(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    require(clGetKernelSubGroupInfo(kernel, NULL, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
                                    sizeof group, group, sizeof sub_groups, &sub_groups, NULL));
    for (int i = 0; i < ITEMS; i++)
        printf("%d ", values[i]);
    printf("in %d\n", (int)sub_groups);
}

int main(int argc, char **argv)
{
    cl_platform_id platform;
    cl_device_id device;
    require(clGetPlatformIDs(1, &platform, NULL));
    require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    const char *source = argc > 1 ? argv[1] : "";
    cl_program first = build(source), second = build(source);
    add(first, 2, 1);
    add(first, 50, 0);
    show(first);
    show(second);
    return EXIT_SUCCESS;
}
