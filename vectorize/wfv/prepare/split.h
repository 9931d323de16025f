// Breaks what a lane cannot hold, or what LLVM's scalarizer leaves whole, into pieces.
#pragma once

#include "target/ir/ir.h"

// Replaces a plain access of a scalar with accesses of `bytes` each.
void split_access(LLVMTargetDataRef layout, LLVMValueRef access, int bytes);

// Each returns whether it changed the instruction, which it then erases.

bool split_vector_bitcast(LLVMTargetDataRef layout,
                          LLVMValueRef instruction); // to or from a scalar
// A memset or memcpy of a known size becomes loads and stores, in a loop if there are many.
bool split_block_operation(LLVMTargetDataRef layout, LLVMValueRef instruction);
// An aligned access of a vector that fits a word becomes one of an integer, and a bitcast.
bool pack_short_vector_access(LLVMTargetDataRef layout, LLVMValueRef instruction);
bool is_short_vector_access(LLVMTargetDataRef layout, LLVMValueRef instruction);
