// Launching kernels: sizes, limits, faults, threads and memory use.
#include "tests/pipeline/opencl/fixture.h"

#include <criterion/redirect.h>
#include <glib.h>

size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(bugprone-reserved-identifier)

PLATFORM_SUITE(launches);

Test(launches, a_group_may_have_1024_items_and_64_KiB)
{
    cl_kernel kernel = kernel_from(
        program_from("kernel void reverse(global int *values, local int16 *tile) {"
                     "    tile[get_local_id(0)].sf = values[get_global_id(0)];"
                     "    barrier(CLK_LOCAL_MEM_FENCE);"
                     "    values[get_global_id(0)] = tile[1023 - get_local_id(0)].sf; }"),
        "", "reverse");
    cl_mem values = counting_buffer(2048);
    set_memory(kernel, 0, values);
    EXPECT_STATUS(launch(kernel, 2048, 1024), CL_INVALID_KERNEL_ARGS);
    EXPECT_SUCCESS(clSetKernelArg(kernel, 1, 64 << 10, NULL));
    EXPECT_SUCCESS(launch(kernel, 2048, 1024));
    cr_expect_eq(read_int(values, 0), 1023);
    cr_expect_eq(read_int(values, 2047), 1024);

    EXPECT_STATUS(launch(kernel, 2048, 2048), CL_INVALID_WORK_GROUP_SIZE);
    EXPECT_SUCCESS(clSetKernelArg(kernel, 1, SIZE_MAX, NULL));
    EXPECT_STATUS(launch(kernel, 2048, 1024), CL_OUT_OF_RESOURCES);
    clReleaseMemObject(values);
    clReleaseKernel(kernel);
}

Test(launches, a_required_size_is_the_default_and_the_only_one, .init = cr_redirect_stderr)
{
    cl_kernel kernel = kernel_from(
        program_from(
            "__attribute__((reqd_work_group_size(3, 1, 1))) kernel void size(global int *a)"
            "{ a[get_global_id(0)] = get_local_size(0); }"),
        "", "size");
    cl_mem values = counting_buffer(12);
    set_memory(kernel, 0, values);
    EXPECT_STATUS(launch(kernel, 12, 4), CL_INVALID_WORK_GROUP_SIZE);
    EXPECT_STATUS(launch(kernel, 10, 3), CL_INVALID_WORK_GROUP_SIZE);
    EXPECT_SUCCESS(launch(kernel, 12, 0));
    cr_expect_eq(read_int(values, 11), 3);
    clReleaseMemObject(values);
    clReleaseKernel(kernel);
}

static void keep_message(const char *message, const void *details, size_t size, void *kept)
{
    (void)details, (void)size;
    g_string_assign(kept, message);
}

Test(launches, a_fault_fails_the_launch_and_names_the_line, .init = cr_redirect_stderr)
{
    g_autoptr(GString) message = g_string_new(NULL);
    close_platform();
    context = clCreateContext(NULL, 1, &device, keep_message, message, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel kernel = kernel_from(program_from(add_source), "", "add");
    cl_mem values = counting_buffer(8);
    set_memory(kernel, 0, values);
    set_int(kernel, 1, 0);
    EXPECT_STATUS(launch(kernel, 12, 4), CL_OUT_OF_RESOURCES);
    cr_expect(g_regex_match_simple(":1: error: .*'values'", message->str, 0, 0), "%s",
              message->str);

    set_int(kernel, 1, 5);
    EXPECT_SUCCESS(launch(kernel, 8, 4));
    cr_expect_eq(read_int(values, 7), 12);
    clReleaseMemObject(values);
    EXPECT_STATUS(launch(kernel, 8, 4), CL_INVALID_KERNEL_ARGS);
    clReleaseKernel(kernel);
}

enum { THREAD_COUNT = 4, ROUNDS = 100 };

// Returns the shared buffer if every call succeeded.
static void *add_from_thread(void *shared)
{
    const char *source = add_source;
    const size_t range = 8;
    const cl_int one = 1;
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    cl_int status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    for (int i = 0; i < ROUNDS; i++) {
        cl_kernel kernel = clCreateKernel(program, "add", NULL);
        status |= clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&shared);
        status |= clSetKernelArg(kernel, 1, sizeof one, &one);
        status |= clEnqueueNDRangeKernel(i % 2 ? own : queue, kernel, 1, NULL, &range, NULL, 0,
                                         NULL, NULL);
        status |= clReleaseKernel(kernel);
    }
    status |= clFinish(own) | clReleaseCommandQueue(own) | clReleaseProgram(program);
    return status == CL_SUCCESS ? shared : NULL;
}

Test(launches, threads_build_and_launch_at_once)
{
    cl_mem values = counting_buffer(8);
    GThread *threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++)
        threads[i] = g_thread_new(NULL, add_from_thread, values);
    for (int i = 0; i < THREAD_COUNT; i++)
        cr_expect_not_null(g_thread_join(threads[i]));
    cr_expect_eq(read_int(values, 3), 3 + THREAD_COUNT * ROUNDS);
    clReleaseMemObject(values);
}

static void launch_on_new_buffers(cl_kernel kernel, int count)
{
    for (int i = 0; i < count; i++) {
        const size_t range = 16;
        cl_mem values = counting_buffer(range);
        cl_event done;
        cl_int last = 0;
        set_memory(kernel, 0, values);
        clSetKernelArg(kernel, 1, sizeof i, &i);
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &range, NULL, 0, NULL, &done);
        clEnqueueReadBuffer(queue, values, CL_TRUE, 60, sizeof last, &last, 1, &done, NULL);
        cr_assert_eq(last, 15 + i);
        clReleaseEvent(done);
        clReleaseMemObject(values);
    }
}

Test(launches, ten_thousand_leave_memory_flat)
{
    cl_kernel kernel = kernel_from(program_from(add_source), "", "add");
    launch_on_new_buffers(kernel, 100);
    const size_t before = __sanitizer_get_current_allocated_bytes();
    launch_on_new_buffers(kernel, 10000);
    const size_t after = __sanitizer_get_current_allocated_bytes();
    cr_expect_lt(after, before + 10000, "from %zu to %zu bytes", before, after);
    clReleaseKernel(kernel);
}
