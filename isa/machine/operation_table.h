// Makes the table of a machine's operations.
#pragma once

#include "isa/machine/operations.h"

// Sets `operations` and `op_bytes`, from the rest of the machine. Machines with the same operations
// in the same encoding get the same table.
void machine_choose_operations(Machine *machine);
