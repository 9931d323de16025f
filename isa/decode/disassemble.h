// The code of a program or object, word by word, as source that assembles to the same bytes.
#pragma once

#include "isa/elf/program.h"

#include <stdio.h>

typedef struct DisassemblyOptions {
    const char *const *functions; // NULL-terminated: only these; NULL or empty for all
    bool show_bits;
    bool show_lines; // of a program; an object's line tables are not relocated yet
} DisassemblyOptions;

bool disassemble(const char *name, GBytes *elf, const DisassemblyOptions *options, FILE *stream,
                 Error *error);
