// An application under ArachNoC's operating system.
#pragma once

#include "pipeline/libraries/manycore/code/arachnoc_requests.h"
#include "pipeline/libraries/runtime/system_call.h"

#include <stdbool.h>

typedef enum ProcessState { PROCESS_WAITING, PROCESS_RUNNING, PROCESS_ENDED } ProcessState;

// What a process's memory holds: each record is a request that waits for its counterpart.
typedef struct Record {
    uint32_t cause; // the InterruptCause that made it, or CAUSE_QUIET once it is used up
    uint32_t from;  // the task that made it
    uint32_t other; // the task that it names
    uint32_t node;  // of `from`
    uint32_t size;
    uint32_t words[];
} Record;

typedef struct Process {
    ProcessState state;
    uint32_t number;
    TaskFunction start;
    int syncs; // that it ends with
    int syncs_come;
    uint8_t *memory;
    uint32_t size;
    uint32_t used;
    uint32_t unused_records; // among those
} Process;

// A task's tag holds its process above its number.
enum { TAG_PROCESS_SHIFT = 16, TAG_TASK_MASK = (1 << TAG_PROCESS_SHIFT) - 1 };

#define COMPLAIN(text, ...)                                                                        \
    SYSTEM_CALL(SYS_ARACHNOC_COMPLAIN, text, ((const uint32_t[]){__VA_ARGS__}), 0)
#define GIVE_UP(...) (COMPLAIN(__VA_ARGS__), SYSTEM_CALL(SYS_ARACHNOC_GIVE_UP, 0, 0, 0))

void __os_start_task(Process *process, uint32_t task, ExecRequest request);
void __os_handle(Process *process, const Interrupt *interrupt);

// Whether a task of it waits for a message or a sync; if `complains`, each is named.
bool __os_has_waiters(Process *process, bool complains);
