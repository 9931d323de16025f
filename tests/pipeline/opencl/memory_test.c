// Buffers and images, as the host and kernels both see them.
#include "tests/pipeline/opencl/fixture.h"

#include <string.h>

PLATFORM_SUITE(memory);

static void add_to(cl_mem values, size_t count, cl_int amount)
{
    cl_kernel kernel = kernel_from(program_from(add_source), "", "add");
    set_memory(kernel, 0, values);
    set_int(kernel, 1, amount);
    EXPECT_SUCCESS(launch(kernel, count, 4));
    clReleaseKernel(kernel);
}

Test(memory, an_oversized_allocation_is_refused)
{
    cl_ulong largest;
    cl_int status;
    EXPECT_SUCCESS(
        clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest, &largest, NULL));
    cr_expect_null(clCreateBuffer(context, 0, largest + 1, NULL, &status));
    EXPECT_STATUS(status, CL_INVALID_BUFFER_SIZE);

    cl_mem buffers[8];
    int count = 0;
    while (count < 8 && (buffers[count] = clCreateBuffer(context, 0, largest, NULL, &status)))
        count++;
    cr_expect_geq(count, 1);
    EXPECT_STATUS(status, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    while (count > 0)
        clReleaseMemObject(buffers[--count]);
    EXPECT_SUCCESS(clReleaseMemObject(clCreateBuffer(context, 0, largest, NULL, NULL)));
}

Test(memory, a_kernel_on_a_sub_buffer_changes_the_host_s_own_array)
{
    cl_int values[64] = {[31] = 1, [32] = 2, [39] = 3, [40] = 4}, status;
    cl_mem whole = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof values, values, NULL);
    cl_buffer_region region = {4, 32};
    cr_expect_null(clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
    EXPECT_STATUS(status, CL_MISALIGNED_SUB_BUFFER_OFFSET);
    region.origin = 128;
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    clReleaseMemObject(whole);

    add_to(part, 8, 10);
    cl_int *mapped = clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, 32, 0,
                                        NULL, NULL, NULL);
    cr_assert_eq(mapped, values + 32);
    cr_expect(values[31] == 1 && values[32] == 12 && values[39] == 13 && values[40] == 4);
    mapped[1] = 50;
    EXPECT_SUCCESS(clEnqueueUnmapMemObject(queue, part, mapped, 0, NULL, NULL));
    EXPECT_STATUS(clEnqueueUnmapMemObject(queue, part, mapped, 0, NULL, NULL), CL_INVALID_VALUE);
    add_to(part, 8, 10);
    cr_expect_eq(read_int(part, 1), 60);
    clReleaseMemObject(part);
}

Test(memory, rectangles_follow_their_pitches)
{
    cl_mem cube = counting_buffer(64);
    const size_t origin[] = {4, 2, 1}, zero[] = {0, 0, 0}, box[] = {8, 2, 2}, far[] = {4, 2, 3};
    cl_int corner[8];
    EXPECT_SUCCESS(clEnqueueReadBufferRect(queue, cube, CL_TRUE, origin, zero, box, 16, 64, 0, 0,
                                           corner, 0, NULL, NULL));
    cr_expect_arr_eq(corner, ((cl_int[]){25, 26, 29, 30, 41, 42, 45, 46}), sizeof corner);
    EXPECT_STATUS(clEnqueueReadBufferRect(queue, cube, CL_TRUE, far, zero, box, 16, 64, 0, 0,
                                          corner, 0, NULL, NULL),
                  CL_INVALID_VALUE);
    EXPECT_STATUS(clEnqueueCopyBufferRect(queue, cube, cube, origin, origin, box, 16, 64, 16, 64, 0,
                                          NULL, NULL),
                  CL_MEM_COPY_OVERLAP);
    EXPECT_SUCCESS(clEnqueueCopyBufferRect(queue, cube, cube, origin, zero, box, 16, 64, 16, 64, 0,
                                           NULL, NULL));
    cr_expect_eq(read_int(cube, 21), 46);
    cr_expect_eq(read_int(cube, 22), 22);
    clReleaseMemObject(cube);
}

Test(memory, a_kernel_filters_one_image_into_another)
{
    cl_kernel kernel = kernel_from(
        program_from(
            "kernel void halve(read_only image2d_t from, sampler_t sampler,"
            "                  write_only image2d_t to) {"
            "    const int2 at = (int2)(get_global_id(0), 0);"
            "    write_imagef(to, at, read_imagef(from, sampler, (float2)(2 * at.x + 1, 1)));"
            "}"),
        "", "halve");
    cl_uchar grey[2][6] = {{0, 40, 200, 200}, {80, 120, 100, 100}}, halved[2][4];
    const cl_image_desc large = {CL_MEM_OBJECT_IMAGE2D, 4, 2, .image_row_pitch = sizeof grey[0]};
    const cl_image_desc small = {CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 1};
    cl_mem from = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                &(cl_image_format){CL_R, CL_UNORM_INT8}, &large, grey, NULL);
    cl_mem to = clCreateImage(context, CL_MEM_WRITE_ONLY,
                              &(cl_image_format){CL_BGRA, CL_UNORM_INT8}, &small, NULL, NULL);
    cl_sampler sampler =
        clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR, NULL);
    set_memory(kernel, 0, from);
    EXPECT_SUCCESS(clSetKernelArg(kernel, 1, sizeof(cl_sampler), (const void *)&sampler));
    set_memory(kernel, 2, to);
    EXPECT_SUCCESS(launch(kernel, 2, 1));
    EXPECT_SUCCESS(clEnqueueReadImage(queue, to, CL_TRUE, (size_t[]){0, 0, 0}, (size_t[]){2, 1, 1},
                                      0, 0, halved, 0, NULL, NULL));
    cr_expect_arr_eq(halved, ((cl_uchar[]){0, 0, 60, 255, 0, 0, 150, 255}), sizeof halved);
    clReleaseSampler(sampler);
    clReleaseMemObject(from), clReleaseMemObject(to);
    clReleaseKernel(kernel);
}
