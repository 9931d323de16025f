// Calls that give the prepared scalar function a uniform view of a value's lanes. They exist only
// between the rewriting of loops and widening.
#pragma once

#include "target/ir/ir.h"

typedef enum LaneQuery {
    QUERY_NONE,
    QUERY_BASE,  // of a uniform or indexed integer: its value in lane 0
    QUERY_LEAST, // the least unsigned value in an active lane
} LaneQuery;

LLVMValueRef lane_query_build(LLVMBuilderRef builder, LaneQuery query, LLVMValueRef value);
LaneQuery lane_query_of(LLVMValueRef value);
void lane_queries_remove_declarations(LLVMModuleRef module);
