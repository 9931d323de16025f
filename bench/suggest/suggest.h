// Finds operations for a machine one after another. Each round asks the compiler for the subgraphs
// that are left, tries the most promising by compiling and simulating, and keeps the best. Like
// Clark, Zhong and Mahlke, "Processor acceleration through automated instruction set
// customization", MICRO 2003, but every gain is measured.
#pragma once

#include "bench/tune/trial.h"
#include "isa/machine/machine.h"

typedef struct SuggestRequest {
    const Tunable *programs; // their `code` starts with their names, and names no machine
    int program_count;
    Machine machine;
    const char *base; // the built-in machine that it is, or NULL
    int operations;   // the most to suggest
    int runs;         // the most candidates to try
    const char *out;
} SuggestRequest;

// The file is rewritten whenever an operation is added, so an interrupt loses nothing.
bool suggest(const SuggestRequest *request, Error *error);
