#include "vectorize/wfv/emit/uniform_guards.h"

enum { MAX_TESTS = 8, MAX_DEPTH = 4 };

static void gather(const Analysis *analysis, UniformGuard guard, int depth,
                   UniformGuardArray *guards)
{
    LLVMValueRef parts[2];
    if (analysis_is_uniform(analysis, guard.condition))
        ARRAY_PUSH(guards, guard);
    else if (depth > 0 && ir_split_condition(guard.condition, guard.wanted, parts))
        for (int i = 0; i < 2; i++)
            gather(analysis, (UniformGuard){parts[i], guard.wanted}, depth - 1, guards);
}

UniformGuardArray uniform_guards_find(const Analysis *analysis, int node)
{
    const FlowNode *nodes = analysis->graph.nodes;
    UniformGuardArray guards = {0};
    for (int tests = 0; tests < MAX_TESTS && nodes[node].predecessors.count == 1; tests++) {
        int from = nodes[node].predecessors.items[0];
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(nodes[from].block);
        if (nodes[from].loop != NO_LOOP || !nodes[from].divergent_branch || !ir_is(branch, LLVMBr))
            break;
        bool wanted = LLVMGetSuccessor(branch, 0) == nodes[node].block;
        gather(analysis, (UniformGuard){LLVMGetCondition(branch), wanted}, MAX_DEPTH, &guards);
        node = from;
    }
    return guards;
}

LLVMValueRef uniform_guards_hold(const Widener *widener, int node)
{
    LLVMBuilderRef builder = widener->builder;
    UniformGuardArray guards = uniform_guards_find(widener->analysis, node);
    LLVMValueRef all = LLVMConstAllOnes(ir_builder_int_type(builder, 1));
    for (int i = 0; i < guards.count; i++) {
        // One that no lane would have come to test may be poison.
        LLVMValueRef holds =
            LLVMBuildFreeze(builder, widener_base(widener, guards.items[i].condition), "");
        all = LLVMBuildAnd(
            builder, guards.items[i].wanted ? holds : LLVMBuildNot(builder, holds, ""), all, "");
    }
    ARRAY_FREE(&guards);
    return all;
}
