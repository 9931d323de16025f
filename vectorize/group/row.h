// A row is the work-items that differ in one dimension: what the innermost loop runs over. A row
// function is a passage that takes its ids in that dimension from the `position` parameter.
#pragma once

#include "vectorize/kernel/work_item.h"

typedef enum Numbering {
    NUMBER_IN_GROUP, // the position is the local id; the global id parameter is the group's first
    NUMBER_GLOBALLY, // groups are merged, and the position is the global id
    NUMBER_FROM_OFFSET, // groups are merged, and the position is the global id less the offset
    // The whole group is one row, for sub-groups that span several. The position is the linear
    // local id, and the global id parameters are the group's first.
    NUMBER_LINEARLY,
} Numbering;

typedef struct Row {
    int dimension;
    Numbering numbering;
} Row;

LLVMValueRef row_function_create(Compilation *compilation, LLVMValueRef passage, Row row);

// One more than the greatest position.
int row_position_end(const Compilation *compilation, Row row);

// Whether the function does better if the position is known to be a multiple of the width.
bool row_function_wants_alignment(LLVMValueRef function);
