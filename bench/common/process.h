// Child processes, run to their end with no shell, under a time limit.
#pragma once

#include "bench/common/watch.h"
#include "bench/common/words.h"

typedef enum ProcessEnd {
    PROCESS_EXITED,
    PROCESS_SIGNALLED,
    PROCESS_TIMED_OUT,
    PROCESS_INTERRUPTED, // because this program was
    PROCESS_NOT_STARTED,
} ProcessEnd;

typedef struct ProcessOptions {
    const char *directory; // NULL for the current one
    int timeout_seconds;   // 0 for none
    bool outlasts_interrupt;
    bool keeps_all_errors;
    FileWatch *watch; // NULL, or gets the paths that it uses
} ProcessOptions;

typedef struct Process {
    ProcessEnd end;
    int code;            // the exit status or the signal
    char *output;        // the start of standard output
    char *errors;        // the start of standard error, or all of it
    char *output_digest; // of all standard output
} Process;

Process process_run(const char *const *command, ProcessOptions options);
bool process_succeeded(const Process *process);

// One line on why it did not succeed. Free it with g_free.
char *process_complaint(const Process *process);

void process_free(Process *process);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Process, process_free)
