// A meaning as LLVM IR, for the simulator's translator and for a compiler whose machine lacks an
// operation that the code calls.
#pragma once

#include "isa/operations/meaning.h"

#include <llvm-c/Core.h>

// `sources` holds those that the meaning uses, all i32 or all one vector of i32. So is the result.
LLVMValueRef meaning_build(LLVMBuilderRef builder, const Meaning *meaning, LLVMTypeRef type,
                           const LLVMValueRef *sources);

// Whether it is not zero, as an i1.
LLVMValueRef meaning_build_condition(LLVMBuilderRef builder, const Meaning *meaning,
                                     LLVMTypeRef type, const LLVMValueRef *sources);
