// A debugger with gdb's commands. It drives every run and call of the simulators that are given it.
// See docs/debugger.md.
#pragma once

#include "isa/sim/simulator.h"

#include <signal.h>

// Commands from a file, or from one --eval.
typedef struct DebugScript {
    const char *name;
    const char *text;
} DebugScript;

typedef struct DebuggerOptions {
    const DebugScript *scripts; // run in order; an error in one ends the session
    int script_count;
    FILE *input; // read after the scripts; NULL to end with them
    FILE *output;
    bool runs_once;                     // one program, rather than a launch after another
    volatile sig_atomic_t *interrupted; // stops the program when set; may be NULL
} DebuggerOptions;

// After `quit`, the run fails with an error whose status is EXIT_OK.
SimDriver *debugger_new(const DebuggerOptions *options);
void debugger_free(SimDriver *debugger);
