// A function's IR as a listing for people: LLVM's own text, without metadata.
#pragma once

#include "support/ir_listings.h"

#include <llvm-c/Core.h>

// Past this many lines, further functions are left out: a browser would be slow to show them.
enum { MAX_LISTED_LINES = 20000 };

// Does nothing if `listings` is NULL. `patterns` has one for each instruction in turn, or is NULL.
void ir_list_function(IrListings *listings, LLVMValueRef function, ListingSide side,
                      const char *title, const LanePattern *patterns);

// The address of a load, a store or an atomic update; NULL for other instructions.
LLVMValueRef ir_listed_address(LLVMValueRef instruction);
