// Places the operations of sequential assembly in words, in their order, so that each sees the
// results of those before it on any machine.
#pragma once

#include "isa/decode/operation.h"

C_LINKAGE_BEGIN

typedef struct PackedOp {
    Unit unit;
    int latency;                  // 0 if it is the unit's
    bool reads[REGISTER_INDEXES]; // by operand_register_index
    bool writes[REGISTER_INDEXES];
    SlotSet barred; // the slots of other clusters
} PackedOp;

// Zero it, and set the machine.
typedef struct WordPacker {
    const Machine *machine;
    int64_t word; // the one being filled
    SlotSet taken;
    int64_t readable[REGISTER_INDEXES]; // the first word that sees each register's last write
    int64_t unit_free[MAX_SLOTS][MAX_UNITS];
    int64_t memory_free; // the first word that sees the last store
    int64_t all_done;    // the first word with no result in flight and no unit busy
} WordPacker;

// The slot that the operation can have in the current word, or -1 if it must wait for a later one.
int word_packer_find_slot(const WordPacker *packer, const PackedOp *op);
void word_packer_issue(WordPacker *packer, const PackedOp *op, int slot);
void word_packer_next_word(WordPacker *packer);

C_LINKAGE_END
