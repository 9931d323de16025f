// Programs for sched/ with just enough meaning to be run: before scheduling as sequential code, and
// afterwards word by word, under the machine's rules for hazards.
#pragma once

#include "sched/code/function.h"

#include <glib.h>

enum { FRAME_ARRAY = 2 }; // the array of the accesses to spill slots

enum { MODEL_STACK_POINTER = 15, MODEL_LINK = 14, MODEL_TRIPS = 6 };

// What an op means beyond its kind. Any OP_COMPUTE hashes its origin with its sources,
// and a guard is true if it is odd.
typedef struct Meaning {
    int array;     // of an access; those of different arrays never alias
    int one_in;    // a branch is taken for one hash in this many; with 0, if its sources differ
    uint32_t mask; // of a computed result
    bool adds;     // it began as a copy or an addition, which a guard makes an OP_COMPUTE of
} Meaning;

typedef struct Model {
    AliasOracle oracle; // first, so that each converts to the other
    Function function;
    PassRunner runner;
    ARRAY(Meaning) meanings; // by origin
} Model;

typedef struct Run {
    uint32_t registers[REGISTER_COUNT];
    GHashTable *memory;
    GHashTable *readable; // the addresses accessed, and those known to be of the same objects
    uint32_t history;     // a hash of calls, volatile accesses and the returned registers
    int words;
} Run;

// Gives the function registers 0 to `count` - 1 of a file, which the machine need not have.
void model_add_registers(Model *model, RegisterFile file, int count);
// Starts with an entry block. Free it with model_free.
Model *model_create(const Machine *machine);
void model_free(Model *model);
int model_add_block(Model *model, int loop);
int model_add_loop(Model *model, int header);
// Gives the op an origin, and the block's loop.
void model_add_op(Model *model, int block, Op op, Meaning meaning);

// Register MODEL_TRIPS starts as `trips`, and r1 to r3 as pointers. A hazard fails the test, and so
// does a load from an address that `reference`, if given, has not shown to be readable.
Run model_run(const Model *model, int trips, const Run *reference);
bool runs_agree(const Run *left, const Run *right);
void run_free(Run *run);
