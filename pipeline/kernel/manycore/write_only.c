// Finds the buffers that a kernel never reads, so that they need not be sent to the nodes.
#include "pipeline/kernel/manycore/steps.h"
#include "target/ir/pointer_map.h"

// False if the use may read. Pointers that it derives are added to `pending`.
static bool follow_use(LLVMUseRef use, ValueArray *pending)
{
    LLVMValueRef user = LLVMGetUser(use);
    if (ir_is(user, LLVMStore))
        return use == LLVMGetOperandUse(user, 1) && !LLVMGetVolatile(user) &&
               LLVMGetOrdering(user) == LLVMAtomicOrderingNotAtomic;
    if (LLVMIsAMemIntrinsic(user))
        return use == LLVMGetOperandUse(user, 0);
    if (ir_is(user, LLVMGetElementPtr) || ir_is(user, LLVMPHI) || ir_is(user, LLVMSelect)) {
        ARRAY_PUSH(pending, user);
        return true;
    }
    LLVMValueRef callee = ir_callee(user);
    for (unsigned i = 0; callee && !LLVMIsDeclaration(callee) && i < LLVMCountParams(callee); i++) {
        if (use == LLVMGetOperandUse(user, i)) {
            ARRAY_PUSH(pending, LLVMGetParam(callee, i));
            return true;
        }
    }
    return ir_is(user, LLVMICmp);
}

bool is_only_written(LLVMValueRef parameter)
{
    ValueArray pending = {0};
    PointerSet seen = {0};
    bool only_written = true;
    ARRAY_PUSH(&pending, parameter);
    while (only_written && pending.count > 0) {
        LLVMValueRef pointer = ARRAY_POP(&pending);
        if (pointer_set_add(&seen, pointer))
            FOR_EACH_USE (use, pointer)
                only_written &= follow_use(use, &pending);
    }
    ARRAY_FREE(&pending);
    pointer_set_free(&seen);
    return only_written;
}
