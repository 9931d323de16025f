// What the compiler recorded of a program's variables.
#pragma once

#include "isa/elf/program.h"

typedef struct VariableInfo {
    SourceSpace space;
    const char *type; // of an element, such as "i16" or "v4f32"; it lives as long as the program
} VariableInfo;

// From each variable's address to its VariableInfo.
GHashTable *variables_read(const Program *program);

// NULL if nothing is recorded.
static inline const VariableInfo *variables_find(GHashTable *variables, uint32_t address)
{
    return g_hash_table_lookup(variables, GUINT_TO_POINTER(address));
}
