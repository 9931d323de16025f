// Reading the parts of instructions that LLVM's C API makes awkward.
#pragma once

#include "target/ir/ir.h"

// What one index of a getelementptr adds to the address: index * scale, or else a constant.
typedef struct AddressStep {
    LLVMValueRef index; // NULL for a constant
    int64_t bytes;
} AddressStep;

typedef ARRAY(AddressStep) AddressStepArray;

// For an instruction or a constant expression. The caller frees the array.
AddressStepArray address_steps(LLVMTargetDataRef layout, LLVMValueRef gep);

// The opcode of an instruction or a constant expression, and LLVMUserOp1 for any other value. An
// `or` of disjoint bits is given as the addition that it is.
LLVMOpcode operation_of(LLVMValueRef value);
bool is_division(LLVMValueRef value); // of integers; a remainder too
bool is_min_or_max(LLVMValueRef value);
bool is_plain_access(LLVMValueRef value); // a load or a store, neither atomic nor volatile
LLVMValueRef access_pointer(LLVMValueRef access);
LLVMTypeRef access_type(LLVMValueRef access);
int access_bytes(LLVMTargetDataRef layout, LLVMValueRef access);

// For a private array; see prepare/private_arrays.h.
// The bytes from one lane's array to the next lane's.
int private_array_stride(LLVMTargetDataRef layout, LLVMValueRef alloca);
int64_t private_array_bytes(LLVMTargetDataRef layout, LLVMValueRef alloca); // for one lane
