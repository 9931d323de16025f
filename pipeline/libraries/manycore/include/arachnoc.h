// ArachNoC's fork-join calls and its operating system. Every node has its own copy of the program's
// global and static variables, as they were at the start; tasks exchange data by __send and
// __receive.
#pragma once

#include <manycore.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// A process numbers its tasks itself, below ARACHNOC_MAX_TASKS. Its first task is 0.
enum {
    ARACHNOC_MAX_TASKS = 1024,
    ARACHNOC_MAX_PROCESSES = 256, // between two calls of run_processes
    ARACHNOC_OS = 0xffff,         // for __sync
    ARACHNOC_ANY_TASK = 0xfffe,   // for __receive
};

typedef void (*TaskFunction)(int argument);

// On the master.

// Adds an application to those that wait, and returns its number, which `start` gets as its
// argument. It starts once the master has `size` free bytes, to hold its messages and signals on
// their way. It ends with the last of `syncs` calls of __sync(ARACHNOC_OS), or if that is 0, when
// no task is left.
int create_process(TaskFunction start, size_t size, int syncs);

// The operating system's loop: starts applications and handles interrupts until all have ended.
void run_processes(void);

// Of the master's memory; NULL if there is too little.
void *malloc_bytes(size_t size);
void free_bytes(void *bytes);

// In a task.

// Call it before the task is made ready. Other tasks go to the nodes in turn.
void __target_node(int task, int node);

void __exec(int task, TaskFunction function, int argument);

// Makes the task ready once each of the `count` tasks in `signals` has called __sync(task).
void __synexec(int task, TaskFunction function, int argument, const int *signals, int count);
void __sync(int task);

// Sending does not wait. Messages from one task to another arrive in order.
void __send(int to, const void *data, size_t size);
// Waits for a message of at most `size` bytes, and returns its size.
size_t __receive(int from, void *data, size_t size);

// Ends the task, as returning from its function does.
__attribute__((noreturn)) void __rfe(void);

#ifdef __cplusplus
}
#endif
