// What would help, measured: the work is compiled and run again with one thing changed at a time.
#pragma once

#include "isa/sim/figures.h"
#include "support/array.h"

#include <glib.h>
#include <llvm-c/Types.h>

// What the compiler is told to believe. Beyond the first, its code may be wrong.
typedef enum Aliasing {
    ALIASING_AS_PROVED,
    ALIASING_DISTINCT_POINTERS, // accesses that start from different pointers never meet
    ALIASING_NONE,              // nor do those of different iterations
} Aliasing;

// Marks the functions of a module, before or after it is optimized.
void assume_aliasing(LLVMModuleRef module, Aliasing aliasing);

typedef struct Variant {
    Machine machine;
    Aliasing aliasing;
    uint64_t max_cycles;
} Variant;

// The work. Make it the first member of a struct that holds its state.
typedef struct Workload Workload;
struct Workload {
    // Adds the run's figures to `figures`, and all that it computed to `results`. It leaves no
    // trace on the host.
    bool (*run)(const Workload *self, const Variant *variant, SimFigures *figures,
                GChecksum *results, Error *error);
    uint64_t max_cycles; // the user's limit
};

typedef struct Gain {
    char *change;
    uint64_t cycles;
    char *failure; // why there is no figure; else NULL
} Gain;

typedef struct Gains {
    uint64_t cycles;     // with nothing changed
    ARRAY(Gain) changes; // the best first
} Gains;

// Fails only if the unchanged work does. Free the gains even then.
bool gains_measure(const Workload *work, const Machine *machine, Gains *gains, Error *error);
void gains_free(Gains *gains);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gains, gains_free)

// `subject` says what was run, such as "the run".
void gains_write(const Gains *gains, const char *subject, GString *text);
