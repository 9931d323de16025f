// What OpenCL's generic pointers and program-scope variables need of LLVM, beyond its C API.
#pragma once

#include "support/linkage.h"

#include <llvm-c/Types.h>
#include <stdint.h>

C_LINKAGE_BEGIN

// Makes an access through a pointer of `generic_space` use the space that the pointer was cast
// from.
void shim_infer_address_spaces(LLVMValueRef function, unsigned generic_space);

// What a constant pointer is an offset from, through any casts between address spaces.
LLVMValueRef shim_strip_constant_offset(LLVMModuleRef module, LLVMValueRef pointer,
                                        int64_t *offset);

// Turns the constants by which instructions reach a variable into instructions.
void shim_expand_constant_users(LLVMValueRef variable);

C_LINKAGE_END
