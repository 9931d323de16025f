// A block as the interpreter runs it: a list of micro-ops, each of which calls the next. They point
// straight at their operands, be those registers, temporaries or constants, so one handler serves
// every form of an action.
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
        BlockExit *exits;      // of the last micro-op
        const BlockStep *step; // of an access
    };
    uint8_t shift;
    uint8_t operation; // its index in the word
};

typedef enum MicroKind {
    MICRO_SPLAT,    // every lane = *a
    MICRO_PREPARE,  // access_prepare_word
    MICRO_FALL,     // leaves the block
    MICRO_INDIRECT, // leaves the block for *a
} MicroKind;

// micro_handlers.c. All fixed shuffles take ACTION_SHUFFLE's, with their pattern as a constant.
MicroHandler *micro_handler_for_action(Action action, bool on_vectors);
MicroHandler *micro_handler_for_kind(MicroKind kind);

// micro_accesses.c
MicroHandler *micro_handler_for_access(const Operation *access);
MicroHandler micro_prepare_accesses;

// micro_build.c
void micro_ops_build(BlockCache *cache, Block *block);

// Optimizing compilers make a jump of this. Where they do not, a block's length bounds the depth.
static inline BlockExit *micro_next(const MicroOp *op, Simulator *core)
{
    return op[1].run(op + 1, core);
}
