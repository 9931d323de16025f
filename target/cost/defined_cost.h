// What the machine's defined operations cost: the calls of them, and the instructions that
// target/match has marked as their future parts.
#pragma once

#include "isa/machine/defined_operations.h"
#include "target/cost/operation_cost.h"

C_LINKAGE_BEGIN

// NULL unless the value is a call of an operation that the machine defines in just that way.
const DefinedOperation *called_operation(const Machine *machine, LLVMValueRef value);

// The fused multiply-add of floats, or NULL if the machine has none.
const DefinedOperation *fused_multiply_add(const Machine *machine);

OperationCost defined_operation_cost(const Machine *machine, const DefinedOperation *operation,
                                     int elements);

// `operation` is NULL for all but the last of the instructions that one operation will replace.
void mark_fused(LLVMValueRef instruction, const Machine *machine,
                const DefinedOperation *operation);
bool is_marked_fused(LLVMValueRef instruction);
void unmark_fused(LLVMValueRef instruction);

// `plain` is what a marked instruction costs on its own. Its latency stays, since the operation
// will not be used where it would hold up a recurrence.
OperationCost fused_cost(const Machine *machine, LLVMValueRef instruction, int elements,
                         OperationCost plain);

C_LINKAGE_END
