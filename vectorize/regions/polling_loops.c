#include "vectorize/regions/polling_loops.h"

#include "vectorize/kernel/accesses.h"

typedef enum Reading { READS_NOTHING_SHARED, READS_BY_POLLING, READS_TO_RETRY } Reading;

static bool is_inside(const IrLoop *loop, LLVMValueRef value)
{
    return LLVMIsAInstruction(value) && shim_loop_contains(loop, LLVMGetInstructionParent(value));
}

static Reading reading_of(const IrLoop *loop, LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMAtomicRMW: {
        const LLVMAtomicRMWBinOp update = LLVMGetAtomicRMWBinOp(instruction);
        const bool counts = (update == LLVMAtomicRMWBinOpAdd || update == LLVMAtomicRMWBinOpSub) &&
                            !LLVMIsNull(LLVMGetOperand(instruction, 1));
        return counts ? READS_NOTHING_SHARED : READS_BY_POLLING;
    }
    case LLVMAtomicCmpXchg:
        return is_inside(loop, LLVMGetOperand(instruction, 1)) ? READS_TO_RETRY : READS_BY_POLLING;
    default:
        return access_reads_shared(instruction) ? READS_BY_POLLING : READS_NOTHING_SHARED;
    }
}

static bool branch_polls(const IrLoop *loop, LLVMValueRef branch)
{
    ValueArray pending = {0};
    PointerSet seen = {0};
    Reading reading = READS_NOTHING_SHARED;
    ARRAY_PUSH(&pending, branch);
    while (pending.count > 0) {
        LLVMValueRef value = ARRAY_POP(&pending);
        if (!is_inside(loop, value) || !pointer_set_add(&seen, value))
            continue;
        reading = MAX(reading, reading_of(loop, value));
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            ARRAY_PUSH(&pending, LLVMGetOperand(value, i));
    }
    ARRAY_FREE(&pending);
    pointer_set_free(&seen);
    return reading == READS_BY_POLLING;
}

PointerSet polling_loops_find(const Compilation *compilation, LLVMValueRef function)
{
    // The reference run keeps values in memory, where they cannot be followed to a branch.
    const bool any_read_polls = compilation->options->turn_observer != NULL;
    PointerSet headers = {0};
    Analyses *analyses = analyses_create(function);
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
        const bool branches = LLVMIsATerminatorInst(instruction) && ir_successor_count(block) > 1;
        if (!(any_read_polls ? access_reads_shared(instruction) : branches))
            continue;
        for (const IrLoop *loop = shim_loop_of(analyses, block); loop;
             loop = shim_loop_parent(loop))
            if (any_read_polls || branch_polls(loop, instruction))
                pointer_set_add(&headers, shim_loop_header(loop));
    }
    analyses_free(analyses);
    return headers;
}
