// Spreads the ops of a superblock over the clusters.
#pragma once

#include "sched/block/block_graph.h"

// Whether the block's dependences would let it take fewer than `words`.
bool block_lacks_slots(const BlockGraph *dag, int words);

// The block's new ops; none if the strategy moves none, or if the registers run out.
OpArray block_spread(const BlockGraph *dag);
