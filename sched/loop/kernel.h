// A modulo schedule with registers: the kernel, repeated so that no value meets its own successor.
#pragma once

#include "sched/loop/body.h"

// Iteration i issues an op at time[op] + i * ii.
typedef struct Kernel {
    Body body; // with every invariant saved whose register the kernel takes
    Schedule schedule;
    int *end;    // of each op's lifetime
    int closing; // the exit whose branch is in the last word, and turned round to close the loop
    int start;   // the time of the first word; what comes before is the prologue
    int copies;
    int *registers; // by op, then by iteration modulo `copies`
} Kernel;

// The registers of a file that the body's results may have, without and with saving bystanders.
int kernel_free_registers(const Body *body, RegisterFile file);
int kernel_most_registers(const Body *body, RegisterFile file);

// False if the registers run out; then there is nothing to free.
bool kernel_create(const Body *body, const Graph *graph, const Schedule *schedule, Kernel *kernel);
void kernel_free(Kernel *kernel);

static inline int kernel_time(const Kernel *kernel, int op, int iteration)
{
    return kernel->schedule.time[op] + iteration * kernel->schedule.ii;
}

// The last iteration that has issued `op` by `time`.
static inline int kernel_iteration(const Kernel *kernel, int op, int time)
{
    return floor_div(time - kernel->schedule.time[op], kernel->schedule.ii);
}

static inline int kernel_register(const Kernel *kernel, int op, int iteration)
{
    return kernel->registers[op * kernel->copies + floor_mod(iteration, kernel->copies)];
}
