// Gives a work-item its place in the range through parameters. get_global_id and its relatives are
// calls that LLVM knows nothing about; as parameters with known ranges they can be optimized, and a
// loop can supply them.
//
//     k(a) { a[get_global_id(0)] = 1; }   =>    k(a, global_id_0, ...) { a[global_id_0] = 1; }
//
// The result is the work-item function, and a "query" is one of those calls. Every function derived
// from it starts with the kernel's own parameters, and ends with one for each query and dimension
// and then the position in a row (see group/row.h).
#pragma once

#include "vectorize/kernel/compilation.h"

typedef enum Query {
    QUERY_GLOBAL_SIZE,
    QUERY_GLOBAL_OFFSET,
    QUERY_LOCAL_SIZE,
    QUERY_GROUP_COUNT,
    QUERY_GROUP_ID,
    QUERY_LOCAL_ID,
    QUERY_GLOBAL_ID,
    QUERY_WORK_DIM, // has only dimension 0
    QUERY_COUNT
} Query;

enum {
    QUERY_PARAMETERS = QUERY_WORK_DIM * LAUNCH_DIMENSIONS + 1,
    WORK_ITEM_PARAMETERS = QUERY_PARAMETERS + 1,
};

// The flags of barrier().
enum { FENCE_LOCAL = 1, FENCE_GLOBAL = 2 };

// A function that only calls the kernel, as yet.
LLVMValueRef work_item_create(Compilation *compilation);

// Replaces the calls of get_global_id and the like, once all of them are inlined.
Transform work_item_answer_queries;

// The function's body, moved to a new function that takes `extra` before the queries.
LLVMValueRef work_item_add_parameters(const Compilation *compilation, LLVMValueRef function,
                                      const TypeArray *extra);

int work_item_query_index(int parameter_count, Query query, int dimension);
LLVMValueRef work_item_query(LLVMValueRef function, Query query, int dimension);
LLVMValueRef work_item_position(LLVMValueRef function);
bool work_item_uses(LLVMValueRef function, Query query, int dimension);

// The least answer to a query, and one more than the greatest.
void work_item_query_range(const Compilation *compilation, Query query, int dimension, int *low,
                           int *end);

// A parameter, or a constant where the group size is fixed.
LLVMValueRef work_item_answer(const Compilation *compilation, LLVMValueRef function, Query query,
                              int dimension);

bool work_item_is_barrier(LLVMValueRef instruction);
ValueArray work_item_barriers(LLVMValueRef function);

// Whether a function is barrier(), a query or a primitive, which only a work-item function may
// call.
bool work_item_is_special(LLVMValueRef function);
