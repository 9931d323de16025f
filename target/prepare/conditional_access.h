// Conditional loads and stores of scalars, which IR writes as masked accesses of one element.
//
// The pass handles masked accesses that no vector operation fits, such as a gather on a machine
// without one. LLVM would put a branch around each lane. A conditional access for each lane keeps
// the code in one block.
//
//     v = gather p[0..1] where m     =>     v[0] = load *p[0] if m[0];
//                                           v[1] = load *p[1] if m[1];
#pragma once

#include "isa/machine/machine.h"
#include "target/ir/ir.h"

// Whether a value of this type and alignment can be accessed conditionally.
bool conditional_access_supports(LLVMModuleRef module, LLVMTypeRef type, unsigned alignment);

// What an inactive load gives. One that may give anything can be a speculative load, which does not
// wait for its condition.
typedef enum InactiveValue { INACTIVE_ZERO, INACTIVE_ANY } InactiveValue;

// The new accesses take their aliasing facts from `model`.
LLVMValueRef conditional_load(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef address,
                              LLVMValueRef condition, InactiveValue inactive, LLVMValueRef model);
void conditional_store(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef address,
                       LLVMValueRef condition, LLVMValueRef model);

// The pass. Returns whether it rewrote any access.
bool lower_masked_accesses(LLVMValueRef function, const Machine *machine);
