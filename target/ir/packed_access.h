// A masked access of packed data. IR has no masks within a lane, so it is written on bytes:
//
//     %on = icmp ne (bitcast <4 x i32> %mask to <16 x i8>), zeroinitializer
//     call void @llvm.masked.store(bitcast <4 x i32> %data to <16 x i8>, ptr %address, %on)
//
// All of that is one operation. The optimizer may fold the mask or the data to a constant, so
// either cast is enough to tell it by.
#pragma once

#include "target/ir/ir.h"

C_LINKAGE_BEGIN

// `lanes` are those of a machine with `packed`.
bool is_packed_access(LLVMValueRef value, int lanes);

// LLVM's scalarizer would take such an access's mask apart.
bool has_packed_access(LLVMValueRef function, int lanes);

// One of the casts, or the comparison.
bool is_part_of_packed_access(LLVMValueRef value, int lanes);

C_LINKAGE_END
