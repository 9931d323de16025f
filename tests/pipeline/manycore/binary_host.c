// Loads its kernel from a program binary, and gives it an image and an offset.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static cl_program through_binary(cl_context context, cl_device_id device)
{
    const char *source = "#include \"binary_host.cl\"";
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    size_t size = 0;
    clBuildProgram(program, 0, NULL, "-I.", NULL, NULL);
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    unsigned char *binary = malloc(size + 1);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary, NULL);
    program = clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&binary,
                                        NULL, NULL);
    free(binary);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    return program;
}

int main(void)
{
    cl_platform_id platform;
    cl_device_id device;
    cl_uint units = 0;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    printf("compute units: %u\n", units);
    fflush(stdout);

    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel kernel = clCreateKernel(through_binary(context, device), "copy_pixels", NULL);
    cl_int pixels[] = {5, 6, 7, 8};
    const cl_image_format format = {CL_R, CL_SIGNED_INT32};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 1};
    cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof pixels, NULL, NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&image);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), (const void *)&out);
    const size_t offset = 3, range = 4, group = 2;
    clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &range, &group, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, out, CL_FALSE, 0, sizeof pixels, pixels, 0, NULL, NULL);
    clFinish(queue);
    printf("pixels: %d %d %d %d\n", pixels[0], pixels[1], pixels[2], pixels[3]);
    return 0;
}
