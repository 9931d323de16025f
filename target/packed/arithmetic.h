// Computes a member of a web, element by element, in the narrowest parts that give its result.
//
// The low bits of a sum, a product or a bitwise operation depend only on those of its operands, so
// its parts need hold only what its users demand or, if that is less, what its range needs.
// Comparisons, right shifts and the like need parts that hold their operands.
#pragma once

#include "target/packed/parts.h"

// For all but accesses, shuffles, reductions and phis.
void pack_arithmetic(Packer *packer, LLVMValueRef member);

// For a result that may be cut, as a phi's.
Step step_for_low_bits(Packer *packer, LLVMValueRef member);
