// The branch that closes a hardware loop takes no slot. A block is scheduled as if it did, which
// delays nothing else because the branch comes last; it then moves up into a word that may be full.
#pragma once

#include "sched/block/block_graph.h"

// These do nothing unless the block ends with a counted branch. The first leaves a schedule that
// the checker would refuse, and the second is for a block that has one op in each word.
void loop_end_fold(const BlockGraph *dag, Schedule *schedule);
void loop_end_fold_sequence(Block *block);
