// Makes the table of a machine's operations.
#pragma once

#include "isa/machine/defined_operations.h"

C_LINKAGE_BEGIN

// Sets `operations` and `op_bytes`, from the rest of the machine. Machines with the same operations
// in the same encoding get the same table.
void machine_choose_operations(Machine *machine);

// The same, with these in place of the machine's own operations.
void machine_define_operations(Machine *machine, const OperationDefinition *own, int count);

// The key of an option that the machine lacks for the built-in form of that name.
const char *machine_option_for_form(const Machine *machine, const char *name);

C_LINKAGE_END
