// A block as the interpreter runs it: a list of micro-ops, each of which calls the next. They point
// straight at their operands, be those registers, temporaries or constants, so one handler serves
// every form of an operation.
#pragma once

#include "isa/sim/blocks/block.h"

// Returns the exit by which the block is left, or NULL after a fault.
typedef BlockExit *MicroHandler(const MicroOp *op, Simulator *core);

struct MicroOp {
    MicroHandler *run;
    uint32_t *result;
    const uint32_t *a; // of an access: the base,
    const uint32_t *b; // the index,
    const uint32_t *c; // the condition, or NULL,
    const uint32_t *data;
    union {
        BlockExit *exits;       // of the last micro-op
        const BlockStep *step;  // of an access or a rotation
        const Meaning *meaning; // of one that computes
    };
    uint8_t shift;     // also how many micro-ops a guard skips
    uint8_t operation; // its index in the word
};

typedef enum MicroKind {
    MICRO_MOVE, // *result = *a
    MICRO_MOVE_LANES,
    MICRO_SPLAT,   // every lane = *a
    MICRO_SHUFFLE, // also for a fixed permutation, with its pattern as a constant
    MICRO_INSERT,
    MICRO_EXTRACT,
    MICRO_MASK_BITS,
    MICRO_SUM,
    MICRO_GUARD, // skips `shift` micro-ops if *a is zero
    MICRO_NEGATED_GUARD,
    MICRO_PREPARE, // access_prepare_word
    MICRO_ROTATE,
    MICRO_FALL,     // these leave the block: at its end,
    MICRO_JUMP,     // for the target of its jump,
    MICRO_INDIRECT, // for *a,
    MICRO_END_LOOP, // as the counter *result says,
    MICRO_EXIT_LOOP,
    MICRO_STAGES, // or as the stage predicates say
} MicroKind;

// micro_handlers.c
MicroHandler *micro_handler_for_meaning(const Meaning *meaning, bool on_vectors);
MicroHandler *micro_handler_for_branch(const Meaning *condition); // a built-in one
MicroHandler *micro_handler_for_kind(MicroKind kind);

// micro_accesses.c
MicroHandler *micro_handler_for_access(const Operation *access);
MicroHandler micro_prepare_accesses;

// micro_build.c
void micro_ops_build(BlockCache *cache, DecodedBlock *block);

// Optimizing compilers make a jump of this. Where they do not, a block's length bounds the depth.
static inline BlockExit *micro_next(const MicroOp *op, Simulator *core)
{
    return op[1].run(op + 1, core);
}
