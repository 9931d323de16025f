// Work-items that walk down a column of a tile make their accesses lane by lane. Once the rows of a
// group are unrolled, neighbouring columns are in one block, and a square of such accesses becomes
// one vector access for each row and a transposition.
#pragma once

#include "vectorize/wfv/wfv.h"

// For a function into which widened code has been inlined. Returns whether it changed.
bool tiles_transpose(LLVMValueRef function, const Machine *machine);

// What that would save in each call of a widened function, given enough rows.
int tiles_operations_saved(LLVMValueRef function, const Machine *machine);
