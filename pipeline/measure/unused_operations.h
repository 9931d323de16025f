// Warns of each of a machine's own operations that the compiler has found no use for, unless its
// section says `warn = no`.
#pragma once

#include "isa/elf/program.h"
#include "isa/sim/figures.h"

// Those that are nowhere in the program's code.
void warn_of_operations_not_in(const Program *program);

// Those that a run has not counted.
void warn_of_operations_not_run(const Machine *machine, const SimFigures *counts);
