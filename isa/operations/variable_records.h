// What the compiler tells the simulator about variables, so that they can be mapped onto memories
// by type and address space. The section is a row of records: this header, and then the type of the
// variable's elements ("i16", "v4f32", "ptr", "struct") with a NUL, padded to four bytes.
#pragma once

#include <stdint.h>

#define VARIABLE_SECTION ".slotwise.variables"

enum { VARIABLE_RECORD_VERSION = 1 };

typedef struct VariableRecord {
    uint16_t version;
    uint16_t space;   // as numbered in the IR
    uint32_t address; // 0 if the linker removed the variable
} VariableRecord;
