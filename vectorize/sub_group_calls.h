// Recognizes the calls by which the work-items of a sub-group meet; primitives.h says what they do.
#pragma once

#include "target/ir/ir.h"
#include "vectorize/primitives.h"

#include <string.h>

typedef enum SubGroupCall {
    CALL_OTHER,
    CALL_LANE_READ,
    CALL_LANE_XOR,
    CALL_LANE_SHIFT,
    CALL_BALLOT,
    CALL_SUB_GROUP_BARRIER,
} SubGroupCall;

// The operands of the first three.
enum { EXCHANGED_VALUE, EXCHANGE_OPERAND, EXCHANGE_OTHERWISE };

static inline SubGroupCall sub_group_call_of(LLVMValueRef instruction)
{
    static const char *const names[] = {[CALL_LANE_READ] = LANE_READ_FUNCTION,
                                        [CALL_LANE_XOR] = LANE_XOR_FUNCTION,
                                        [CALL_LANE_SHIFT] = LANE_SHIFT_FUNCTION,
                                        [CALL_BALLOT] = BALLOT_FUNCTION,
                                        [CALL_SUB_GROUP_BARRIER] = SUB_GROUP_BARRIER_FUNCTION};
    LLVMValueRef callee = ir_callee(instruction);
    for (SubGroupCall call = CALL_LANE_READ; callee && call <= CALL_SUB_GROUP_BARRIER; call++)
        if (strcmp(ir_name(callee), names[call]) == 0)
            return call;
    return CALL_OTHER;
}

// Whether it passes values between lanes, and touches no memory.
static inline bool sub_group_call_passes_values(LLVMValueRef instruction)
{
    const SubGroupCall call = sub_group_call_of(instruction);
    return call != CALL_OTHER && call != CALL_SUB_GROUP_BARRIER;
}

// Whether the work-items of a sub-group must run the function together.
static inline bool needs_lockstep(LLVMValueRef function)
{
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        if (sub_group_call_of(instruction) != CALL_OTHER)
            return true;
    return false;
}
