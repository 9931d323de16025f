// The two kinds of work that what_if.h can run again. Each points into its arguments.
#pragma once

#include "isa/sim/simulator.h"
#include "pipeline/explain/what_if.h"
#include "pipeline/launch/plan/plan.h"

// Launch files, whose figures are added up.
typedef struct LaunchWorkload {
    Workload work;
    const Plan *const *plans; // NULL-terminated
    const KernelOptions *compile;
} LaunchWorkload;

LaunchWorkload launch_workload(const Plan *const *plans, const KernelOptions *compile,
                               uint64_t max_cycles);

// A program, which is built again from the IR that it carries. If it marks regions, only those
// count. Its system calls get the answers of its first run, and its results are what it writes and
// its exit status.
typedef struct ProgramWorkload {
    Workload work;
    const Program *program;
    const char *const *arguments;
    const CallLog *log;
} ProgramWorkload;

ProgramWorkload program_workload(const Program *program, const char *const *arguments,
                                 const CallLog *log, uint64_t max_cycles);
