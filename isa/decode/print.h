// Operations as text that the assembler reads back.
#pragma once

#include "isa/decode/operation.h"

#include <glib.h>

// What to print for operands that are addresses. NULL leaves the number, or `. + N` for a target.
typedef struct OperandNames {
    const char *target;
    const char *immediate;
} OperandNames;

void print_register(GString *text, Operand operand);
void print_operation(GString *text, const Operation *operation, OperandNames names);

// The word at `bytes`, as `{ op ; nop ; op }`; `names` has one for each slot, or is NULL. False,
// with nothing printed, if a slot holds no operation of the machine.
bool print_word(GString *text, const uint8_t *bytes, const Machine *machine,
                const OperandNames *names);
