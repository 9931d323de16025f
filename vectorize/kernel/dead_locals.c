#include "vectorize/kernel/dead_locals.h"

#include "vectorize/kernel/accesses.h"
#include "vectorize/kernel/call_graph.h"

static MemoryEffectArray find_local_accesses(LLVMValueRef function)
{
    MemoryEffectArray found = {0};
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        MemoryEffect accesses[MAX_ACCESSES];
        for (int i = accesses_of(instruction, accesses); i-- > 0;)
            if (accesses[i].memory == MEMORY_LOCAL || accesses[i].memory == MEMORY_UNKNOWN)
                ARRAY_PUSH(&found, accesses[i]);
    }
    return found;
}

static bool is_local_pointer(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMPointerTypeKind && memory_of_type(type) == MEMORY_LOCAL;
}

// A generic pointer to one, such as in the initializer of an array, has no local type.
static bool uses_local_variable(LLVMValueRef function)
{
    CallGraph graph = call_graph_from(function);
    bool found = false;
    FOR_EACH_GLOBAL (variable, LLVMGetGlobalParent(function))
        found = found || (is_local_pointer(variable) && call_graph_uses(&graph, variable));
    call_graph_free(&graph);
    return found;
}

bool function_uses_local_memory(LLVMValueRef function)
{
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
            if (is_local_pointer(LLVMGetOperand(instruction, i)))
                return true;
    return uses_local_variable(function);
}

bool remove_dead_locals(Compilation *compilation, LLVMValueRef function)
{
    (void)compilation;
    MemoryEffectArray accesses = find_local_accesses(function);
    MemoryEffectArray readers = {0};
    for (int i = 0; i < accesses.count; i++) {
        const MemoryEffect *access = &accesses.items[i];
        bool known = readers.count > 0 && readers.items[readers.count - 1].object == access->object;
        if (!known && (!access->writes || !access->plain))
            ARRAY_PUSH(&readers, *access);
    }
    bool changed = false;
    for (int i = 0; i < accesses.count; i++) {
        const MemoryEffect *access = &accesses.items[i];
        bool dead = access->memory == MEMORY_LOCAL && access->writes && access->plain &&
                    !LLVMIsAMemIntrinsic(access->instruction);
        for (int j = 0; j < readers.count && dead; j++)
            dead = !accesses_may_overlap(access, &readers.items[j]);
        if (dead)
            LLVMInstructionEraseFromParent(access->instruction);
        changed |= dead;
    }
    ARRAY_FREE(&readers);
    ARRAY_FREE(&accesses);
    return changed;
}
