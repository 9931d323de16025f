// A program built again from its recipe, with the options that it was compiled with.
#pragma once

#include "isa/elf/program.h"
#include "pipeline/kernel/kernel_compile.h"

// `edit` gets each file's IR before it is optimized, and `listings` after; either may be NULL.
// Objects that carry no IR are linked as they are, which fails unless they suit the machine.
Program *program_rebuild(const Program *program, const Machine *machine, ModuleEdit *edit,
                         IrListings *listings, Error *error);
