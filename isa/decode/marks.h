// Marks: what a word does after its operations, in no slot. They close a hardware loop, rotate
// registers and shift stage predicates. Each is stored behind its word as if it were a word of a
// machine with one slot, and counts as part of that word.
#pragma once

#include "isa/decode/operation.h"
#include "isa/machine/rings.h"

C_LINKAGE_BEGIN

typedef enum WordControl {
    CONTROL_NONE,
    CONTROL_CONDITIONAL, // one conditional branch with no guard, or the end of a loop
    CONTROL_OTHER,
} WordControl;

typedef struct WordMarks {
    WordControl control;
    Operation loop_end; // it has no form if there is none
    Ring rings[FILE_VECTOR + 1];
    Ring stages;
} WordMarks;

int mark_bytes(const Machine *machine);
// Whether a mark starts at `bytes`, of which there are `size`.
bool is_mark_at(const Machine *machine, const uint8_t *bytes, size_t size);

// Tells zeroed marks of each operation of their word, and then adds each mark in turn. The second
// returns NULL, or why the word cannot have that mark.
void marks_note_operation(WordMarks *marks, const OperationForm *form, bool is_guarded);
const char *marks_add(WordMarks *marks, const Machine *machine, const Operation *mark);

static inline int operation_counter(const Operation *operation)
{
    return operation->sources[0].value;
}

C_LINKAGE_END
