#include "pipeline/opencl/runtime/command.h"

#include <stdlib.h>

enum { AT_QUEUED, AT_SUBMIT, AT_START, AT_END };

// The commands that could not run yet, in the order in which they were enqueued.
static cl_event held;
static cl_event *held_end = &held;

cl_int enqueue_check(const Enqueue *enqueue)
{
    if (!object_is(enqueue->queue, OBJECT_QUEUE))
        return CL_INVALID_COMMAND_QUEUE;
    if (enqueue->wait_count == 0 && !enqueue->waits)
        return CL_SUCCESS;
    const cl_int status =
        event_list_check(enqueue->queue->object.context, enqueue->wait_count, enqueue->waits);
    return status == CL_SUCCESS || status == CL_INVALID_CONTEXT ? status
                                                                : CL_INVALID_EVENT_WAIT_LIST;
}

// The queue's counts must be of the commands before this one.
static bool is_ready(cl_event command)
{
    cl_command_queue queue = command->queue;
    const bool follows_all = !(queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) ||
                             (command->wait_count == 0 && (command->type == CL_COMMAND_MARKER ||
                                                           command->type == CL_COMMAND_BARRIER));
    if (follows_all ? queue->held_commands : queue->held_barriers)
        return false;
    for (cl_uint i = 0; i < command->wait_count; i++)
        if (command->waits[i]->status > CL_COMPLETE)
            return false;
    return true;
}

static void discard_work(Work *work)
{
    if (work && work->discard)
        work->discard(work);
    free(work);
}

static void run(cl_event command)
{
    cl_int status = CL_COMPLETE;
    for (cl_uint i = 0; i < command->wait_count; i++) {
        if (command->waits[i]->status < 0)
            status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
        object_release(command->waits[i]);
    }
    free((void *)command->waits);

    Work *work = command->work;
    command->cycles[AT_SUBMIT] = command->cycles[AT_START] = backend_cycles();
    if (work && status == CL_COMPLETE)
        status = work->run(work);
    command->cycles[AT_END] = backend_cycles();
    if (work) {
        object_release(work->memories[0]);
        object_release(work->memories[1]);
    }
    discard_work(work);
    event_set_status(command, status);
}

// Takes over a reference to the command.
static void run_or_hold(cl_event command)
{
    if (is_ready(command)) {
        run(command);
        object_release(command);
        return;
    }
    command->queue->held_commands++;
    command->queue->held_barriers += command->type == CL_COMMAND_BARRIER;
    command->next_held = NULL;
    *held_end = command;
    held_end = &command->next_held;
}

// A command waits only for earlier ones, so one pass in order is enough.
void commands_resume(void)
{
    cl_event command = held;
    for (cl_event other = held; other; other = other->next_held)
        other->queue->held_commands = other->queue->held_barriers = 0;
    held = NULL;
    held_end = &held;
    while (command) {
        cl_event next = command->next_held;
        run_or_hold(command);
        command = next;
    }
}

static cl_event new_command(const Enqueue *enqueue, Work *work)
{
    cl_event *waits = copy_of((const void *)enqueue->waits, enqueue->wait_count * sizeof(cl_event));
    cl_event command =
        waits ? event_new(enqueue->queue->object.context, enqueue->queue, enqueue->type) : NULL;
    if (!command) {
        free((void *)waits);
        discard_work(work);
        return NULL;
    }
    command->cycles[AT_QUEUED] = backend_cycles();
    command->work = work;
    command->waits = waits;
    command->wait_count = enqueue->wait_count;
    for (cl_uint i = 0; i < command->wait_count; i++)
        object_retain(waits[i]);
    if (work) {
        object_retain(work->memories[0]);
        object_retain(work->memories[1]);
    }
    return command;
}

static cl_int submit(const Enqueue *enqueue, Work *work)
{
    cl_event command = new_command(enqueue, work);
    if (!command)
        return CL_OUT_OF_HOST_MEMORY;
    object_retain(command);
    run_or_hold(command);

    // A command that has already failed by itself says so at once, where programs look.
    const bool has_failed =
        command->status < 0 && command->status != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    const cl_int status = has_failed          ? command->status
                          : enqueue->blocking ? event_wait(command)
                                              : CL_SUCCESS;
    // Programs that ignore the status go on to wait for the event, so there must be one.
    if (enqueue->event_out)
        *enqueue->event_out = command;
    else
        object_release(command);
    return status;
}

cl_int enqueue_work(const Enqueue *enqueue, Work *work)
{
    return work ? submit(enqueue, work) : CL_OUT_OF_HOST_MEMORY;
}

cl_int enqueue_nothing(const Enqueue *enqueue)
{
    return submit(enqueue, NULL);
}
