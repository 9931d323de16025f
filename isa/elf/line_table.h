// The DWARF line tables of a program, flattened into one list by address.
#pragma once

#include "isa/elf/elf_file.h"

typedef struct LineTable LineTable;

// A file with no line tables, or with damaged ones, gives an empty table: lines only add to a
// message, and their loss should never stop a run.
LineTable *line_table_read(const ElfFile *file);
void line_table_free(LineTable *table);

Location line_table_find(const LineTable *table, uint32_t address);
