// The simulator: one core running one linked program. It stops at the first hazard, bad address or
// illegal word, with an error that names the address, function and source line.
#pragma once

#include "isa/elf/program.h"
#include "isa/sim/address_space.h"
#include "isa/sim/call_log.h"
#include "isa/sim/figures.h"

#include <stdio.h>

C_LINKAGE_BEGIN

#define SIM_DEFAULT_MAX_CYCLES UINT64_C(20000000000)

typedef struct Simulator Simulator;

// All engines give the same results, figures and faults.
typedef enum SimEngine {
    SIM_ENGINE_AUTO,      // blocks, and host code for those that turn out hot
    SIM_ENGINE_REFERENCE, // the plain interpreter
    SIM_ENGINE_BLOCKS,    // predecoded blocks only
    SIM_ENGINE_JIT,       // host code for every block, however rarely it runs
} SimEngine;

extern const char *const sim_engine_names[]; // NULL-terminated

typedef enum SimCallOutcome {
    SIM_CALL_DONE,   // the result is set
    SIM_CALL_WAIT,   // the core stops before this word, and issues it again when it is advanced
    SIM_CALL_FAILED, // the error is set
} SimCallOutcome;

// Serves the system calls from SYS_FIRST_PLATFORM_CALL on. Make it the first member of a struct
// that holds its state.
typedef struct SimPlatform SimPlatform;
struct SimPlatform {
    SimCallOutcome (*call)(SimPlatform *self, Simulator *simulator, uint32_t number,
                           const uint32_t arguments[3], uint32_t *result, Error *error);
};

// Is shown a simulator's counts just before they are reset or freed, as the profiler is.
typedef struct SimCollector SimCollector;
struct SimCollector {
    void (*collect)(SimCollector *self, Simulator *simulator);
};

typedef enum SimState {
    SIM_RUNNING,
    SIM_WAITING, // the platform answered SIM_CALL_WAIT
    SIM_FINISHED,
    SIM_FAULTED,
} SimState;

// Takes over each run and call once it is set up, as the debugger does; see stepping.h. Unless it
// returns SIM_FINISHED or SIM_WAITING, it has set the error.
typedef struct SimDriver SimDriver;
struct SimDriver {
    SimState (*drive)(SimDriver *self, Simulator *simulator, Error *error);
    bool runs_whole_blocks; // so it does not need the reference engine
};

// Zeroed, these are the defaults. What they point to must outlive the simulator.
typedef struct SimOptions {
    SimEngine engine;
    uint64_t max_cycles;    // for each run or call
    const Machine *machine; // instead of the program's own; it must run the same code
    // Simulators may share a space. When one starts after another program has run in it, its
    // variables are set back to their first values; buffers are kept.
    AddressSpace *space;
    FILE *trace; // takes a CSV row for each operation; see sim_trace_write_header
    FILE *input; // the program's standard streams; the host's by default
    FILE *output;
    FILE *errors;
    const char *const *allowed_paths; // NULL-terminated; may be opened, like the working directory
    // If not NULL, a load just outside a buffer gives zero instead of stopping the run. It is
    // reported here, unless the message already holds one.
    Error *overread;
    SimPlatform *platform;
    CallLog *call_log; // keeps the answers of system calls, or gives them in place of the host
    SimCollector *collector;
    SimDriver *driver;
    // See word_runs.h. Neither changes the run, but one that follows calls is never translated.
    bool watches_lanes;
    bool follows_calls;
} SimOptions;

// The program, and a shared space, must outlive the simulator.
Simulator *simulator_new(const Program *program, const SimOptions *options, Error *error);
void simulator_free(Simulator *simulator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Simulator, simulator_free)

AddressSpace *simulator_space(Simulator *simulator);
const Program *simulator_program(const Simulator *simulator);
const Machine *simulator_machine(const Simulator *simulator);

// Runs the program from its entry until it exits. `arguments` is argv, NULL-terminated.
bool simulator_run(Simulator *simulator, const char *const *arguments, int *exit_status,
                   Error *error);

// Calls the function at `address` with up to eight arguments and an empty stack, and runs until it
// returns. `result` takes r1, and may be NULL. Calls are cheap, and translated code is kept.
bool simulator_call(Simulator *simulator, uint32_t address, const uint32_t *arguments,
                    int argument_count, uint32_t *result, Error *error);

// Figures add up over runs and calls until they are reset.
SimFigures simulator_figures(Simulator *simulator);
SimFigures simulator_figures_in(Simulator *simulator, AddressRange code);
void simulator_reset_figures(Simulator *simulator);

// The figures between SYS_REGION_BEGIN and SYS_REGION_END; false if the program marked nothing.
bool simulator_region_figures(Simulator *simulator, SimFigures *figures);

// Writes the line of column names that a trace starts with.
void sim_trace_write_header(FILE *trace);

C_LINKAGE_END
