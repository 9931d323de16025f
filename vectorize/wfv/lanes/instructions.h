// Widens the instructions that neither branch nor access memory in the plain way.
#pragma once

#include "vectorize/wfv/lanes/widener.h"

void widen_instruction(Widener *widener, LLVMValueRef instruction);

// Whether each lane of the result depends only on that lane of the operands, and nothing can fault.
bool is_elementwise(LLVMValueRef instruction);
// How many operands such an instruction has that are widened; they come first.
int elementwise_operand_count(LLVMValueRef instruction);
LLVMValueRef build_elementwise(const Widener *widener, LLVMValueRef instruction,
                               const LLVMValueRef *wide_operands);

// Copies an instruction for each lane in turn, under that lane's condition if it needs one.
void widen_lane_by_lane(Widener *widener, LLVMValueRef instruction);
// Copies an instruction once, for lane 0, under the condition that some lane is active.
void widen_once(Widener *widener, LLVMValueRef instruction);

// Merges the lanes' atomic updates of one address into one; false if this is not such an update.
bool widen_atomic(Widener *widener, LLVMValueRef instruction);

// False if the instruction is no call by which the work-items of a sub-group meet.
bool widen_sub_group_call(Widener *widener, LLVMValueRef call);

// Code that runs only under a scalar condition; a NULL condition always holds.
typedef struct Conditional {
    LLVMBasicBlockRef before;
    LLVMBasicBlockRef after;
} Conditional;

Conditional conditional_begin(const Widener *widener, LLVMValueRef condition);
// Gives `value`, or zero if the condition failed.
LLVMValueRef conditional_end(const Widener *widener, Conditional conditional, LLVMValueRef value);
