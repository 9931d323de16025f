// In IR, a defined operation is a call, on i32 or on vectors of it:
//
//     %r = call i32 @"llvm.slotwise.op.1.mac = a * b + c"(i32 %x, i32 %y, i32 %z)
//
// The name says how many elements it takes and what it computes. So the IR stays right on a machine
// that lacks the operation, such as the one that results are checked on.
#pragma once

#include "target/ir/ir.h"

C_LINKAGE_BEGIN

// A calling convention of no real function, by which the back end knows these calls.
enum { OPERATION_CONVENTION = 1000 };

// Free it with g_free.
char *operation_symbol(const char *name, const char *computes, int elements);

bool is_operation_call(LLVMValueRef value);
char *operation_call_name(LLVMValueRef call); // free it with g_free
const char *operation_call_expression(LLVMValueRef call);

LLVMValueRef build_operation_call(LLVMBuilderRef builder, const char *name, const char *computes,
                                  const LLVMValueRef *sources, int count);
// The same operation as `call`, on sources that may have another number of elements.
LLVMValueRef build_operation_like(LLVMBuilderRef builder, LLVMValueRef call,
                                  const LLVMValueRef *sources);

// Gives the calls that a front end has written their convention and attributes.
void settle_operation_calls(LLVMModuleRef module);

C_LINKAGE_END
