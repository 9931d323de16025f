// Queues, commands and their events. A command runs inside the call that enqueues it, unless a user
// event holds it back; then it runs inside the call that sets that event. So the runtime needs no
// thread of its own, and works the same on the core.
#pragma once

#include "pipeline/opencl/runtime/context.h"

struct _cl_command_queue { // NOLINT(bugprone-reserved-identifier): Khronos's name
    Object object;
    cl_command_queue_properties properties;
    PropertyList given;
    unsigned held_commands;
    unsigned held_barriers;
};

// What a command does. Make it the first member of a struct from malloc.
typedef struct Work Work;
struct Work {
    cl_int (*run)(Work *self);
    void (*discard)(Work *self); // frees what it owns; may be NULL
    cl_mem memories[2];          // kept alive for it; may be NULL
};

// The arguments that every clEnqueue... has.
typedef struct Enqueue {
    cl_command_queue queue;
    cl_command_type type;
    cl_uint wait_count;
    const cl_event *waits;
    cl_event *event_out;
    bool blocking;
} Enqueue;

typedef struct EventCallback EventCallback;

enum { PROFILING_POINTS = CL_PROFILING_COMMAND_END - CL_PROFILING_COMMAND_QUEUED + 1 };

struct _cl_event { // NOLINT(bugprone-reserved-identifier): Khronos's name
    Object object;
    cl_command_queue queue; // NULL for a user event
    cl_command_type type;
    cl_int status;
    uint64_t cycles[PROFILING_POINTS];
    EventCallback *callbacks; // not yet due

    // Until the command has run:
    Work *work;
    cl_event *waits;
    cl_uint wait_count;
    cl_event next_held;
};

// Checks the queue and the wait list.
cl_int enqueue_check(const Enqueue *enqueue);

// Takes over the work, where NULL means that there was no memory for it.
cl_int enqueue_work(const Enqueue *enqueue, Work *work);

// For a command that only takes its place in the order.
cl_int enqueue_nothing(const Enqueue *enqueue);

// Runs the held commands that nothing holds any more.
void commands_resume(void);

// Returns NULL if there is no memory.
cl_event event_new(cl_context context, cl_command_queue queue, cl_command_type type);

// Also makes the event's callbacks due, and wakes the threads that wait.
void event_set_status(cl_event event, cl_int status);

// Returns when the event has ended, or if it never can.
cl_int event_wait(cl_event event);

// Checks a list of one or more events, as clWaitForEvents does. `context` may be NULL.
cl_int event_list_check(cl_context context, cl_uint count, const cl_event *events);
