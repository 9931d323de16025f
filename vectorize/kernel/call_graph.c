#include "vectorize/kernel/call_graph.h"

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

void call_graph_free(CallGraph *graph)
{
    ARRAY_FREE(&graph->functions);
    pointer_set_free(&graph->reached);
}
