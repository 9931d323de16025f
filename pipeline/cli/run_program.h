// `slotwise run` and `slotwise explain` for a linked program.
#pragma once

#include "isa/elf/program.h"
#include "pipeline/cli/run_launch_file.h"

#include <jansson.h>

bool is_program_file(const char *path);

// `exit_status` takes the program's own.
bool run_program(const CommandLine *line, int *exit_status, Error *error);

// A program that is run as a benchmark passes its check by exiting with 0.
typedef struct ProgramBenchmark {
    json_t *description; // joins the figures
    Report report;
} ProgramBenchmark;

// Takes over the program. `benchmark` may be NULL.
bool run_linked_program(const CommandLine *line, Program *linked, const Machine *machine,
                        const ProgramBenchmark *benchmark, int *exit_status, Error *error);
