// Choosing what to translate. A region is a set of blocks, joined by branches and entered at one of
// them, that becomes one host function.
#pragma once

#include "isa/sim/blocks/block.h"
#include "isa/sim/jit/register_bits.h"

enum { OUTSIDE_REGION = -1 };

typedef struct HostRegionBlock {
    DecodedBlock *block;
    int successors[EXIT_KINDS]; // indexes in the region
    RegisterBits written;
    // Those that some path from the start of this block leaves unwritten until it exits the region.
    // Only such a register needs its value stored back to the core beforehand.
    RegisterBits surviving;
    RegisterBits read;   // before the block writes them
    RegisterBits needed; // the surviving ones, and those that some path reads before it writes them
} HostRegionBlock;

typedef struct HostRegion {
    ARRAY(HostRegionBlock) blocks; // the first is the entry
    RegisterBits written;          // by any
    int weight;
} HostRegion;

typedef ARRAY(HostRegion) HostRegionArray;

// Regions for the blocks that the interpreter spends its time in, of at most `budget` in
// weight.
HostRegionArray regions_for_hot_blocks(BlockCache *cache, int64_t budget);

// One region from `entry`, over blocks that have not even run yet.
HostRegionArray regions_from(BlockCache *cache, DecodedBlock *entry);

void regions_free(HostRegionArray *regions);

static inline uint64_t block_exit_uses(const BlockExit *exit)
{
    return exit->count + exit->settled;
}
