// An ordinary OpenCL host program: it runs smooth.cl, times it and checks it against the CPU.
// docs/tutorial.md goes through it.
//
//     smooth [KERNEL_FILE [PLATFORM]]
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 4096, LARGEST_GROUP = 64, MAX_PLATFORMS = 16, MAX_TEXT = 1 << 16 };

static void check(cl_int status, const char *task)
{
    if (status == CL_SUCCESS)
        return;
    fprintf(stderr, "cannot %s: OpenCL error %d\n", task, (int)status);
    exit(EXIT_FAILURE);
}

// The first device of the first platform whose name contains `wanted`.
static cl_device_id choose_device(const char *wanted)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    check(clGetPlatformIDs(MAX_PLATFORMS, platforms, &count), "find a platform");
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++) {
        char platform[256], name[256];
        cl_device_id device;
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof platform, platform, NULL);
        if (!strstr(platform, wanted) ||
            clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS)
            continue;
        clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
        printf("device: %s of %s\n", name, platform);
        return device;
    }
    check(CL_DEVICE_NOT_FOUND, "find a device");
    return NULL;
}

static cl_kernel build_kernel(cl_context context, cl_device_id device, const char *path)
{
    static char text[MAX_TEXT];
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    const size_t length = fread(text, 1, sizeof text, file);
    fclose(file);

    cl_int status;
    const char *source = text;
    cl_program program = clCreateProgramWithSource(context, 1, &source, &length, &status);
    check(status, "create the program");
    status = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (status != CL_SUCCESS && clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG,
                                                      sizeof text, text, NULL) == CL_SUCCESS)
        fputs(text, stderr);
    check(status, "build the program");
    cl_kernel kernel = clCreateKernel(program, "smooth", &status);
    check(status, "create the kernel");
    clReleaseProgram(program);
    return kernel;
}

// The largest multiple of the preferred size that the kernel allows and that divides the range.
static size_t choose_group_size(cl_kernel kernel, cl_device_id device)
{
    size_t limit, multiple;
    check(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                   NULL),
          "ask for the largest group");
    check(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                                   sizeof multiple, &multiple, NULL),
          "ask for the preferred multiple");
    size_t size = multiple;
    while (2 * size <= limit && 2 * size <= LARGEST_GROUP && COUNT % (2 * size) == 0)
        size *= 2;
    return size;
}

static void print_time(cl_event event)
{
    cl_ulong start, end;
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL),
          "read the start time");
    check(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL),
          "read the end time");
    printf("kernel time: %lu ns\n", (unsigned long)(end - start));
}

static void smooth_on_device(cl_device_id device, const char *path, cl_int *input, cl_int *output)
{
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "create a context");
    cl_command_queue queue =
        clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
    check(status, "create a queue");
    const size_t bytes = COUNT * sizeof *input;
    cl_mem in =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, input, &status);
    check(status, "create the input");
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
    check(status, "create the output");

    cl_kernel kernel = build_kernel(context, device, path);
    const size_t range = COUNT, group = choose_group_size(kernel, device);
    const cl_int count = COUNT;
    printf("group size: %lu\n", (unsigned long)group);
    check(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&in), "pass the input");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), (const void *)&out), "pass the output");
    check(clSetKernelArg(kernel, 2, (group + 2) * sizeof(cl_int), NULL), "pass the tile");
    check(clSetKernelArg(kernel, 3, sizeof count, &count), "pass the count");

    cl_event done;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &range, &group, 0, NULL, &done), "launch");
    check(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, output, 1, &done, NULL), "read back");
    print_time(done);

    clReleaseEvent(done);
    clReleaseKernel(kernel);
    clReleaseMemObject(out);
    clReleaseMemObject(in);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

static int count_wrong(const cl_int *input, const cl_int *output)
{
    int wrong = 0;
    for (int i = 0; i < COUNT; i++) {
        const cl_int left = input[i > 0 ? i - 1 : i], right = input[i < COUNT - 1 ? i + 1 : i];
        wrong += output[i] != (left + input[i] + right) / 3;
    }
    return wrong;
}

int main(int argc, char **argv)
{
    static cl_int input[COUNT], output[COUNT];
    for (int i = 0; i < COUNT; i++)
        input[i] = i * i % 1009 - 500;
    smooth_on_device(choose_device(argc > 2 ? argv[2] : ""), argc > 1 ? argv[1] : "smooth.cl",
                     input, output);
    const int wrong = count_wrong(input, output);
    printf("%d of %d values agree with the CPU\n", COUNT - wrong, COUNT);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
