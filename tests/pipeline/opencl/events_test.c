// Events: order, user events, callbacks and times.
#include "tests/pipeline/opencl/fixture.h"

#include <glib.h>

PLATFORM_SUITE(events);

static cl_int status_of(cl_event event)
{
    cl_int status;
    EXPECT_SUCCESS(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status;
}

// `gate` may be NULL.
static cl_event fill(cl_command_queue on, cl_mem buffer, cl_int value, cl_event gate)
{
    cl_event done;
    EXPECT_SUCCESS(clEnqueueFillBuffer(on, buffer, &value, sizeof value, 0, sizeof value,
                                       gate != NULL, gate ? &gate : NULL, &done));
    return done;
}

static void note_status(cl_event event, cl_int status, void *noted)
{
    // Calling back in must not deadlock.
    clRetainEvent(event);
    clReleaseEvent(event);
    g_string_append_printf(noted, "%d ", status);
}

Test(events, a_user_event_holds_back_a_queue_in_order)
{
    g_autoptr(GString) noted = g_string_new(NULL);
    cl_mem buffer = counting_buffer(1);
    cl_event gate = clCreateUserEvent(context, NULL);
    cl_event first = fill(queue, buffer, 1, gate), second = fill(queue, buffer, 2, NULL);
    EXPECT_SUCCESS(clSetEventCallback(second, CL_COMPLETE, note_status, noted));
    EXPECT_SUCCESS(clSetEventCallback(second, CL_RUNNING, note_status, noted));
    cr_expect_gt(status_of(second), CL_RUNNING);
    cr_expect_str_empty(noted->str);

    EXPECT_SUCCESS(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_STATUS(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
    cr_expect_eq(read_int(buffer, 0), 2);
    cr_expect_str_eq(noted->str, "1 0 ");
    clReleaseEvent(gate), clReleaseEvent(first), clReleaseEvent(second);
    clReleaseMemObject(buffer);
}

Test(events, out_of_order_commands_pass_each_other_but_not_a_barrier)
{
    cl_command_queue loose =
        clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_mem buffer = counting_buffer(1);
    cl_event gate = clCreateUserEvent(context, NULL);
    cl_event held = fill(loose, buffer, 1, gate), passing = fill(loose, buffer, 2, NULL);
    EXPECT_SUCCESS(clEnqueueBarrierWithWaitList(loose, 0, NULL, NULL));
    cl_event last = fill(loose, buffer, 3, NULL);
    cr_expect_eq(read_int(buffer, 0), 2);
    EXPECT_SUCCESS(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_SUCCESS(clFinish(loose));
    cr_expect_eq(read_int(buffer, 0), 3);
    clReleaseEvent(gate), clReleaseEvent(held), clReleaseEvent(passing), clReleaseEvent(last);
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(loose);
}

Test(events, a_failed_user_event_cancels_what_waits_for_it)
{
    cl_mem buffer = counting_buffer(1);
    cl_event gate = clCreateUserEvent(context, NULL), done = fill(queue, buffer, 9, gate);
    EXPECT_SUCCESS(clSetUserEventStatus(gate, -1));
    EXPECT_STATUS(clWaitForEvents(1, &done), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    cr_expect_lt(status_of(done), 0);
    cr_expect_eq(read_int(buffer, 0), 0);
    clReleaseEvent(gate), clReleaseEvent(done);
    clReleaseMemObject(buffer);
}

static void enqueue_next(cl_event event, cl_int status, void *left)
{
    (void)status;
    clReleaseEvent(event);
    cl_event next;
    if (--*(int *)left > 0 && clEnqueueMarker(queue, &next) == CL_SUCCESS)
        clSetEventCallback(next, CL_COMPLETE, enqueue_next, left);
}

Test(events, a_long_chain_of_callbacks_takes_no_stack)
{
    int left = 100000;
    cl_event first;
    EXPECT_SUCCESS(clEnqueueMarker(queue, &first));
    EXPECT_SUCCESS(clSetEventCallback(first, CL_COMPLETE, enqueue_next, &left));
    cr_expect_eq(left, 0);
}

static void *open_gate(void *gate)
{
    g_usleep(G_USEC_PER_SEC / 50);
    clSetUserEventStatus(gate, CL_COMPLETE);
    return NULL;
}

Test(events, a_blocking_read_waits_for_another_thread)
{
    cl_mem buffer = counting_buffer(1);
    cl_event gate = clCreateUserEvent(context, NULL), done = fill(queue, buffer, 9, gate);
    GThread *thread = g_thread_new(NULL, open_gate, gate);
    cr_expect_eq(read_int(buffer, 0), 9);
    g_thread_join(thread);
    clReleaseEvent(gate), clReleaseEvent(done);
    clReleaseMemObject(buffer);
}

static cl_ulong time_at(cl_event event, cl_profiling_info point)
{
    cl_ulong time;
    EXPECT_SUCCESS(clGetEventProfilingInfo(event, point, sizeof time, &time, NULL));
    return time;
}

Test(events, times_are_simulated_and_so_repeat)
{
    cl_kernel kernel = kernel_from(program_from(add_source), "", "add");
    cl_mem values = counting_buffer(4096);
    set_memory(kernel, 0, values);
    set_int(kernel, 1, 1);
    const size_t ranges[] = {4096, 4096, 256}, group = 8;
    cl_ulong spans[G_N_ELEMENTS(ranges)], last_end = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        cl_event done;
        EXPECT_SUCCESS(
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &ranges[i], &group, 0, NULL, &done));
        cr_expect_eq(time_at(done, CL_PROFILING_COMMAND_START), last_end);
        spans[i] = time_at(done, CL_PROFILING_COMMAND_END) - last_end;
        last_end += spans[i];
        clReleaseEvent(done);
    }
    cr_expect_leq(MAX(spans[0], spans[1]) - MIN(spans[0], spans[1]), 1, "beyond rounding");
    cr_expect_gt(spans[0], 4 * spans[2]);
    cr_expect_gt(spans[2], 0);
    clReleaseMemObject(values);
    clReleaseKernel(kernel);
}
