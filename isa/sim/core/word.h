// The words of a program, decoded when they are first reached, each with its counts. Every figure
// is a sum over these.
#pragma once

#include "isa/decode/program_words.h"
#include "isa/sim/figures.h"
#include "support/array.h"

typedef struct WordCounts {
    uint64_t issues;
    uint64_t taken; // of the issues, those that branched
    uint64_t active_lanes;
    uint64_t memory_stalls;
} WordCounts;

typedef struct DecodedWord {
    uint32_t address;
    uint32_t next; // the address after it
    WordCounts counts;
    WordCounts marked; // the part of them inside the program's marked regions
    char *trace_rows;  // made when first traced
    int illegal_slot;  // the first that holds no operation of this machine, or -1
    bool is_misplaced; // it starts in the middle of a real word, and has no operations
    bool has_guard;
    int load_count;
    int store_count;
    int branch_count;        // with system calls
    const Operation *branch; // the last of those, or the end of a loop, or NULL
    int counter_count;       // the operations that write a loop counter
    WordMarks *marks;        // NULL if it has none
    const char *bad_mark;    // why it cannot have them, or NULL
    int operation_count;
    Operation operations[]; // by slot, without the nops
} DecodedWord;

typedef enum PlaceKind { PLACE_UNSEEN, PLACE_STARTS_WORD, PLACE_INSIDE_WORD } PlaceKind;

typedef struct WordTable {
    const Program *program;
    const Machine *machine;
    uint32_t first_address;
    uint32_t place_count; // a word can start at each multiple of four bytes that leaves it room
    DecodedWord **by_place;
    uint8_t *place_kinds; // each a PlaceKind
    ARRAY(DecodedWord *) decoded;
} WordTable;

void word_table_init(WordTable *table, const Program *program, const Machine *machine);
void word_table_free(WordTable *table);

// The index of the word at `address`. One that is misaligned or out of range gives at least
// `place_count`, since the shift moves its low bits to the top.
static inline uint32_t word_table_place(const WordTable *table, uint32_t address)
{
    const uint32_t offset = address - table->first_address;
    return offset / CODE_ALIGNMENT | offset << 30;
}

static inline bool word_table_holds(const WordTable *table, uint32_t address)
{
    return word_table_place(table, address) < table->place_count;
}

// The table must hold the address.
DecodedWord *word_table_get(WordTable *table, uint32_t address);

void word_add_figures(const DecodedWord *word, const WordCounts *counts, const Machine *machine,
                      SimFigures *figures);

static inline const Operation *word_end(const DecodedWord *word)
{
    return word->operations + word->operation_count;
}

static inline bool word_ends_loop(const DecodedWord *word)
{
    return word->marks && word->marks->loop_end.form;
}

// The stall if its branch is taken.
static inline int word_penalty(const DecodedWord *word, const Machine *machine)
{
    return word_ends_loop(word) ? 0 : machine->branch_penalty;
}

static inline bool operation_is_masked(const Operation *operation)
{
    return operation->sources[ACCESS_COND].kind == OPERAND_VECTOR;
}
