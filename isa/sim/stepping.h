// Running a core a little at a time: for the debugger, and for keeping many cores on one clock.
#pragma once

#include "isa/sim/simulator.h"

C_LINKAGE_BEGIN

// Sets up what simulator_run would run. Cores that share a space and a program each need a stack of
// their own: set sp afterwards.
bool simulator_start_run(Simulator *simulator, const char *const *arguments, Error *error);

// Runs until `cycles` have passed since the start. The reference engine stops after the word that
// reaches them; the others may go on to the end of its block, but never into a system call. With
// UINT64_MAX it runs to the end. The error is set on a fault.
SimState simulator_advance(Simulator *simulator, uint64_t cycles, Error *error);

uint64_t simulator_cycles(const Simulator *simulator); // since the start

// A result shows as soon as its word has ended, though the program may not read it yet.
uint32_t simulator_register(const Simulator *simulator, int number);
uint32_t simulator_lane(const Simulator *simulator, int vector, int lane);
void simulator_set_register(Simulator *simulator, int number, uint32_t value);
void simulator_set_lane(Simulator *simulator, int vector, int lane, uint32_t value);

C_LINKAGE_END
