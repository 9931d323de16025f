// A program's words, decoded for the page.
#pragma once

#include "isa/decode/operation.h"
#include "isa/elf/program.h"
#include "support/array.h"

typedef struct ShownWord {
    uint32_t address;
    int count;
    Operation operations[MAX_SLOTS]; // by slot, without the nops
    uint32_t places[MAX_SLOTS];      // the address of each
} ShownWord;

typedef ARRAY(ShownWord) ShownWords;

ShownWord word_read(const Program *program, uint32_t address);

// Up to `count` words from `address` on; fewer if the code ends first. The caller frees the array.
ShownWords words_read(const Program *program, uint32_t address, int count);

// NULL if the slot is empty.
const Operation *word_operation_in(const ShownWord *word, int slot);

// Gives false if the operation does not go to an address that it names.
bool word_target_of(const ShownWord *word, const Operation *operation, uint32_t *target);
