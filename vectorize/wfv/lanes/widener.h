// The state of writing a widened function, and the forms in which a scalar value can be had there.
#pragma once

#include "vectorize/wfv/analysis/analysis.h"

typedef struct Widener {
    const Analysis *analysis;
    const Machine *machine;
    int width;
    LLVMValueRef function;
    LLVMBuilderRef builder;
    // For each value of the scalar function, by its number: its wide form if it is varying, and
    // otherwise its value in lane 0.
    LLVMValueRef *values;
    LLVMValueRef mask; // the active lanes of the block being written; NULL if they all are
    bool has_lanes;    // whether one of them is sure to be
    RemarkArray *remarks;
} Widener;

void widener_define(Widener *widener, LLVMValueRef value, LLVMValueRef widened);
LLVMValueRef widener_base(const Widener *widener, LLVMValueRef value); // unless it is varying
LLVMValueRef widener_wide(const Widener *widener, LLVMValueRef value);
LLVMValueRef widener_lane(const Widener *widener, LLVMValueRef value, int lane);
// The base of a uniform value and the wide form of any other, for operands that may be either.
LLVMValueRef widener_operand(const Widener *widener, LLVMValueRef value);

LLVMValueRef widener_mask(const Widener *widener); // never NULL
LLVMValueRef widener_any(const Widener *widener, LLVMValueRef mask);
// The scalar conditions for running something once, or for one lane; NULL if it always runs.
LLVMValueRef widener_any_lane(const Widener *widener);
LLVMValueRef widener_lane_active(const Widener *widener, int lane);
// The active lanes in which a condition holds. It may be poison in the others.
LLVMValueRef widener_restrict(const Widener *widener, LLVMValueRef condition);

LLVMBasicBlockRef widener_new_block(const Widener *widener, const char *name);
void widener_remark(const Widener *widener, LLVMValueRef instruction, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Wide forms. That of a scalar is a vector; that of a struct, array or vector holds the wide forms
// of its parts.

LLVMTypeRef wide_type(LLVMTypeRef type, int width);
bool wide_is_vector(LLVMTypeRef type); // of the scalar type
LLVMValueRef wide_extract(LLVMBuilderRef builder, LLVMValueRef wide, LLVMTypeRef type, int lane);
LLVMValueRef wide_insert(LLVMBuilderRef builder, LLVMValueRef wide, LLVMValueRef scalar, int lane);
// Lane l of the result is lane indices[l] of `vector`.
LLVMValueRef wide_shuffle_by_indices(LLVMBuilderRef builder, LLVMValueRef vector,
                                     LLVMValueRef indices);
LLVMValueRef widened_select(LLVMBuilderRef builder, LLVMValueRef condition, LLVMValueRef if_true,
                            LLVMValueRef if_false);
LLVMValueRef widened_constant(LLVMTypeRef element, const int32_t *lanes, int width);
// To a vector whose elements have the same size.
LLVMValueRef wide_reinterpret(LLVMBuilderRef builder, LLVMValueRef vector, LLVMTypeRef element);
