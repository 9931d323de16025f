#include "vectorize/kernel/call_graph.h"

#include "vectorize/sub_group_calls.h"

CallGraph call_graph_from(LLVMValueRef root)
{
    typedef struct Visit {
        LLVMValueRef function;
        LLVMValueRef next_instruction;
    } Visit;
    CallGraph graph = {0};
    ARRAY(Visit) path = {0};
    PointerSet finished = {0};
    pointer_set_add(&graph.reached, root);
    ARRAY_PUSH(&path, (Visit){root, ir_first_in_function(root)});
    while (path.count > 0) {
        Visit *visit = &path.items[path.count - 1];
        LLVMValueRef instruction = visit->next_instruction;
        if (!instruction) {
            pointer_set_add(&finished, visit->function);
            ARRAY_PUSH(&graph.functions, ARRAY_POP(&path).function);
            continue;
        }
        visit->next_instruction = ir_next_in_function(instruction);
        LLVMValueRef callee = ir_callee(instruction);
        if (!callee || LLVMIsDeclaration(callee))
            continue;
        if (pointer_set_add(&graph.reached, callee))
            ARRAY_PUSH(&path, (Visit){callee, ir_first_in_function(callee)});
        else if (!graph.recursive_call && !pointer_set_has(&finished, callee))
            graph.recursive_call = instruction;
    }
    pointer_set_free(&finished);
    ARRAY_FREE(&path);
    return graph;
}

bool call_graph_uses(const CallGraph *graph, LLVMValueRef constant)
{
    ValueArray pending = {0};
    PointerSet seen = {0};
    bool is_used = false;
    ARRAY_PUSH(&pending, constant);
    while (!is_used && pending.count > 0) {
        FOR_EACH_USE (use, ARRAY_POP(&pending)) {
            LLVMValueRef user = LLVMGetUser(use);
            if (LLVMIsAInstruction(user))
                is_used |= pointer_set_has(&graph->reached, ir_function_of(user));
            else if (pointer_set_add(&seen, user))
                ARRAY_PUSH(&pending, user);
        }
    }
    ARRAY_FREE(&pending);
    pointer_set_free(&seen);
    return is_used;
}

bool call_graph_uses_sub_groups(const CallGraph *graph)
{
    for (int i = 0; i < graph->functions.count; i++)
        FOR_EACH_INSTRUCTION_IN_FUNCTION (call, graph->functions.items[i])
            if (ir_calls(call, SUB_GROUP_SIZE_FUNCTION) || sub_group_call_of(call) != CALL_OTHER)
                return true;
    return false;
}

void call_graph_free(CallGraph *graph)
{
    ARRAY_FREE(&graph->functions);
    pointer_set_free(&graph->reached);
}
