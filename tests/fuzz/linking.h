// What the targets for objects and archives do with a file.
#pragma once

#include "isa/link/linker.h"

// Disassembles an object or a program, and reads a program's symbols, lines and image.
void fuzz_read_elf(GBytes *bytes);

// Links the input with the sample that calls into it, and reads the program if there is one.
void fuzz_link(LinkInput input);
