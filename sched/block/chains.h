#pragma once

#include "sched/code/function.h"

// Lays unpacked blocks out so that the fewest jumps are expected to run, and with `may_copy` copies
// short blocks in place of jumps to them. It is for machines on which a jump costs a word and a
// taken branch nothing more than one that is not; LLVM's layout counts the taken branches.
void chain_blocks(Function *function, bool may_copy);
