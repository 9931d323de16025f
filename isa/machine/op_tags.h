// What the compiler knows of an operation and its bits do not say: what it is for, and where it
// stands in a software pipeline. Listings show these tags, and `explain` divides the cycles by
// them.
//
// Objects and programs keep them in TAG_SECTION, a row of records. Each is the 32-bit address of a
// run of words, and then a text that ends in NUL and is padded to a multiple of four bytes. The
// text has the tags of one word after another, each followed by a space.
#pragma once

#include "isa/machine/machine.h"

C_LINKAGE_BEGIN

#define TAG_SECTION ".slotwise.tags"

typedef enum LoopPart {
    LOOP_PART_NONE, // not in a software pipeline
    LOOP_PART_PROLOGUE,
    LOOP_PART_KERNEL, // the steady state
    LOOP_PART_EPILOGUE,
    LOOP_PARTS
} LoopPart;

typedef enum OpPurpose {
    PURPOSE_WORK,
    PURPOSE_SPILL,     // a spill or reload, also of a register that a callee saves
    PURPOSE_COPY,      // between registers or clusters
    PURPOSE_SLOW_PATH, // anything on a detour, such as the one for a rare operand
    PURPOSE_CALL,      // a call or a return
    // A jump, a loop's closing branch, the step of a counter or pointer, or a launcher's own code.
    PURPOSE_CONTROL,
    PURPOSES
} OpPurpose;

// Zeroed, it says that the operation is in no pipeline.
typedef struct PipelineTag {
    LoopPart part;
    int copy;       // of the kernel, from 1; 0 in the other parts
    bool has_stage; // false for the moves and spills that only join the parts
    int stage;      // its time in the modulo schedule, divided by the II
} PipelineTag;

typedef struct SlotTag {
    OpPurpose purpose;
    bool has_stage;
    int stage;
} SlotTag;

// Zeroed, it stands for ordinary work.
typedef struct WordTags {
    LoopPart part;
    int copy;
    bool in_library; // the word is in a routine of a library or of software arithmetic
    SlotTag slots[MAX_SLOTS];
} WordTags;

typedef struct TagText {
    char text[(MAX_SLOTS + 4) * sizeof "-2147483648"];
} TagText;

// As it stands in the section, such as "K2w1wo0 ".
TagText word_tags_encode(const WordTags *tags);

// Reads one word's tags, and returns the text after them; NULL if they are damaged.
const char *word_tags_decode(const char *text, WordTags *tags);

// For a listing, such as "kernel 2, stages 1 - 0 -". Empty outside a pipeline.
TagText word_tags_describe(const WordTags *tags, const Machine *machine);

const char *loop_part_name(LoopPart part); // "" for LOOP_PART_NONE

C_LINKAGE_END
