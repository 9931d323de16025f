// The fast engines run blocks: words up to the first branch or mark, entered with a known set of
// results in flight. Slots and latencies are static, so a block is checked for hazards once, when
// it is made, and only its exits are counted; the words' counts are derived from those when they
// are asked for.
//
// A word that is rare or wrong (a system call, several branches, a guarded one, a hazard) ends the
// block before it, and the plain interpreter issues it.
#pragma once

#include "isa/sim/core/core.h"

enum { MAX_BLOCK_WORDS = 128 };

typedef struct DecodedBlock DecodedBlock;
typedef struct BlockExit BlockExit;
typedef struct MicroOp MicroOp;

// The host code of a region, which only the JIT's own entry function can call.
typedef struct NativeCode NativeCode;

typedef enum ExitKind { EXIT_FALLING, EXIT_TAKEN, EXIT_KINDS } ExitKind;

struct BlockExit {
    uint64_t count;           // not yet added to the words
    DecodedBlock *target;     // NULL until it is first used, and always if it is indirect
    const NativeCode *native; // the target's, for host code to jump to
    uint32_t cycles;          // of the block, when it is left this way
    uint32_t address;         // of the target; an indirect exit leaves that in the core's pc
    bool exists;
    bool is_indirect;
    bool may_loop;
    bool is_call;
    uint64_t settled; // the uses that have been added to the words
    DecodedBlock *block;
};

typedef struct BlockStep {
    DecodedWord *word;
    DecodedBlock *block;
} BlockStep;

typedef struct PipelineState {
    int count;
    const Pending *entries;
} PipelineState;

struct DecodedBlock {
    MicroOp *micro_ops; // NULL if it has no words
    const NativeCode *native;
    uint64_t interpreted; // runs, since the JIT last took the block into a region
    uint64_t arrivals;    // those of them that came from a call, a return or host code
    int weight;           // about how long an interpreted run takes
    BlockExit exits[EXIT_KINDS];
    uint32_t address;
    PipelineState before;
    PipelineState after;
    int word_count;
    BlockStep steps[];
};

typedef ARRAY(DecodedBlock *) DecodedBlockArray;

struct BlockCache {
    Simulator *core;
    DecodedBlockArray blocks;
    DecodedBlock **quiet_blocks; // by place: those entered with nothing in flight
    GHashTable *busy_blocks;     // the others
    size_t bytes;
    GHashTable *constants; // of Lanes, for micro-ops to point at
    Lanes temporaries[2 * MAX_SLOTS];
    int64_t work_until_review; // the weight to be interpreted before the JIT looks for hot blocks
};

// block_cache.c
BlockCache *block_cache_new(Simulator *core);
void block_cache_free(BlockCache *cache);
DecodedBlock *block_cache_find(BlockCache *cache, uint32_t address, PipelineState state);
void block_cache_settle_counts(BlockCache *cache);
bool block_cache_is_full(const BlockCache *cache);
void block_cache_flush(BlockCache *cache); // host code must be discarded first

// The block that a direct exit leads to; NULL if that is outside the code.
DecodedBlock *block_exit_target(BlockCache *cache, BlockExit *exit);

// Stops the core at a fault in `step`, and counts the block's words before it.
static inline void block_stop_at(Simulator *core, const BlockStep *step)
{
    for (const BlockStep *earlier = step->block->steps; earlier < step; earlier++) {
        earlier->word->counts.issues++;
        core->cycles++;
    }
    core->pc = step->word->address;
    core->state = SIM_FAULTED;
}

static inline const DecodedWord *block_last_word(const DecodedBlock *block)
{
    return block->steps[block->word_count - 1].word;
}
