// A manycore platform around the simulator. Its master runs whatever the simulator is asked to run
// or call, and its workers run the tasks that the master's code starts. See docs/manycores.md.
//
// The simulator's figures then cover all cores, and their `cycles` are those of the common clock.
#pragma once

#include "isa/manycore/ledger.h"
#include "isa/sim/simulator.h"

typedef struct Manycore Manycore;

typedef struct CorePlace {
    int node;
    int core;
} CorePlace;

// Makes itself the driver and the platform in `options`, which any number of simulators may then
// use in turn. The platform that was there gets the master's other system calls; the driver and the
// trace follow the core at `watched`.
Manycore *manycore_new(const Machine *machine, CorePlace watched, SimOptions *options);

// Puts `options` back as they were, if it is not NULL.
void manycore_free(Manycore *manycore, SimOptions *options);

// Of all runs and calls so far.
const Ledger *manycore_ledger(const Manycore *manycore);
