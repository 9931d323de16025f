// ArachNoC's operating system: a loop that starts the applications that wait, as many as there is
// memory for, and hands each interrupt to its process. Interrupts wait while the master is
// elsewhere.
#include "pipeline/libraries/manycore/code/arachnoc_process.h"

#include <stdlib.h>

static Process *processes;
static uint32_t process_count;

void *malloc_bytes(size_t size)
{
    return malloc(size > 0 ? size : 1);
}

void free_bytes(void *bytes)
{
    free(bytes);
}

int create_process(TaskFunction start, size_t size, int syncs)
{
    Process *grown = process_count < ARACHNOC_MAX_PROCESSES
                         ? realloc(processes, (process_count + 1) * sizeof *processes)
                         : NULL;
    if (!grown) {
        GIVE_UP("there is no room for process #; the most is #, memory allowing", process_count + 1,
                ARACHNOC_MAX_PROCESSES);
        return 0;
    }
    processes = grown;
    processes[process_count] =
        (Process){.number = process_count + 1, .start = start, .syncs = syncs, .size = size};
    return (int)++process_count;
}

static void start_waiting_processes(void)
{
    for (Process *process = processes; process < processes + process_count; process++) {
        if (process->state != PROCESS_WAITING)
            continue;
        process->memory = malloc_bytes(process->size);
        if (!process->memory)
            continue;
        process->state = PROCESS_RUNNING;
        __os_start_task(process, 0, (ExecRequest){(uint32_t)process->start, process->number});
    }
}

static void end_process(Process *process)
{
    free_bytes(process->memory);
    process->state = PROCESS_ENDED;
    process->used = 0;
}

static void hand_to_process(const Interrupt *interrupt)
{
    Process *process = &processes[(interrupt->tag >> TAG_PROCESS_SHIFT) - 1];
    if (process->state != PROCESS_RUNNING)
        GIVE_UP("task # of process # (@) goes on after the # syncs that end the process",
                interrupt->tag & TAG_TASK_MASK, process->number, (uint32_t)process->start,
                process->syncs);
    __os_handle(process, interrupt);
    if (process->syncs > 0 && process->syncs_come >= process->syncs &&
        !__os_has_waiters(process, false)) {
        end_process(process);
        start_waiting_processes();
    }
}

static void report_deadlock(void)
{
    COMPLAIN("deadlock: no task can go on", 0);
    for (Process *process = processes; process < processes + process_count; process++)
        if (process->state == PROCESS_RUNNING && !__os_has_waiters(process, true) &&
            process->syncs > 0)
            COMPLAIN("process # (@) has had # of its # syncs", process->number,
                     (uint32_t)process->start, process->syncs_come, process->syncs);
    SYSTEM_CALL(SYS_ARACHNOC_GIVE_UP, 0, 0, 0);
}

// No task is running. Returns whether that is the end.
static bool handle_quiet(void)
{
    for (Process *process = processes; process < processes + process_count; process++) {
        if (process->state != PROCESS_RUNNING)
            continue;
        if (process->syncs > 0 || __os_has_waiters(process, false))
            report_deadlock();
        end_process(process);
    }
    start_waiting_processes();
    const Process *too_large = NULL;
    for (const Process *process = processes; process < processes + process_count; process++) {
        if (process->state == PROCESS_RUNNING)
            return false;
        too_large = process->state == PROCESS_WAITING ? process : too_large;
    }
    if (too_large)
        GIVE_UP("process # (@) asks for # bytes, more than the master has free; ask for less, or "
                "raise master.data_memory",
                too_large->number, (uint32_t)too_large->start, too_large->size);
    return true;
}

void run_processes(void)
{
    start_waiting_processes();
    for (bool is_done = false; !is_done;) {
        Interrupt interrupt;
        SYSTEM_CALL(SYS_ARACHNOC_TAKE, &interrupt, true, 0);
        const uint32_t cause = interrupt.cause & CAUSE_MASK;
        if (cause == CAUSE_QUIET)
            is_done = handle_quiet();
        else if (cause != CAUSE_HEAT)
            hand_to_process(&interrupt);
    }
    process_count = 0;
}
