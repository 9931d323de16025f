#include "vectorize/wfv/prepare/obstacles.h"

#include "vectorize/wfv/analysis/operands.h"

enum { MAX_PRIVATE_BYTES = 256 << 10 }; // for all lanes

static const char *obstacle_in_instruction(LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMAlloca:
        return LLVMIsAConstantInt(LLVMGetOperand(instruction, 0))
                   ? NULL
                   : "it has a private array whose size is not a constant";
    case LLVMBr:
    case LLVMSwitch:
    case LLVMRet:
    case LLVMUnreachable:
        return NULL;
    default:
        return LLVMIsATerminatorInst(instruction) ? "it has a computed jump" : NULL;
    }
}

const char *obstacle_in_request(const WfvRequest *request)
{
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(request->function));
    LLVMTypeRef type = LLVMGlobalGetValueType(request->function);
    if (request->width < 2 || request->width > WFV_MAX_WIDTH ||
        (request->width & (request->width - 1)) != 0)
        return "the width is not a power of two from 2 to 64";
    if (8 * LLVMPointerSize(layout) != POINTER_BITS)
        return "its pointers do not have 32 bits";
    if (LLVMIsDeclaration(request->function) || LLVMIsFunctionVarArg(type) ||
        LLVMGetTypeKind(LLVMGetReturnType(type)) != LLVMVoidTypeKind)
        return "it is not a defined function that returns void and takes fixed arguments";
    int64_t private_bytes = 0;
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, request->function) {
        const char *obstacle = obstacle_in_instruction(instruction);
        if (obstacle)
            return obstacle;
        if (ir_is(instruction, LLVMAlloca))
            private_bytes += private_array_bytes(layout, instruction);
    }
    // A sub-group has no other way to run.
    return !request->in_lockstep && private_bytes > MAX_PRIVATE_BYTES / request->width
               ? "the private arrays of all lanes would take more than 256 KiB of stack"
               : NULL;
}

static bool is_shared_read(LLVMValueRef instruction)
{
    return ir_is(instruction, LLVMAtomicRMW) || ir_is(instruction, LLVMAtomicCmpXchg) ||
           (ir_is(instruction, LLVMLoad) && !is_plain_access(instruction));
}

// Whether a value is computed, inside a loop, from what an atomic or volatile access reads.
static bool watches_memory(const Analysis *analysis, int loop, LLVMValueRef condition)
{
    ValueArray work = {0};
    PointerSet seen = {0};
    bool found = false;
    ARRAY_PUSH(&work, condition);
    while (work.count > 0 && !found) {
        LLVMValueRef value = ARRAY_POP(&work);
        if (!LLVMIsAInstruction(value) || !pointer_set_add(&seen, value) ||
            !flow_loop_contains(&analysis->graph, loop,
                                flow_node_of(&analysis->graph, LLVMGetInstructionParent(value))))
            continue;
        found = is_shared_read(value);
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            ARRAY_PUSH(&work, LLVMGetOperand(value, i));
    }
    ARRAY_FREE(&work);
    pointer_set_free(&seen);
    return found;
}

static bool waits_on_memory(const Analysis *analysis, int index)
{
    const FlowLoop *loop = &analysis->graph.loops.items[index];
    for (int node = loop->header; node < loop->leave && loop->divergent; node++)
        if (analysis->graph.nodes[node].block && analysis->graph.nodes[node].divergent_branch &&
            watches_memory(analysis, index, flow_condition(analysis->graph.nodes[node].block)))
            return true;
    return false;
}

// A lane that took a lock would wait for the others to leave the loop, and never release it.
const char *obstacle_in_analysis(const Analysis *analysis)
{
    if (analysis->request->in_lockstep)
        return NULL;
    const FlowGraph *graph = &analysis->graph;
    int last_release = NO_NODE;
    bool has_shared_read = false;
    for (int node = 0; node < graph->count; node++) {
        if (!graph->nodes[node].block)
            continue;
        FOR_EACH_INSTRUCTION (instruction, graph->nodes[node].block) {
            has_shared_read |= is_shared_read(instruction);
            if (ir_is(instruction, LLVMStore) || runs_for_each_lane(instruction))
                last_release = node;
        }
    }
    for (int loop = 0; loop < graph->loops.count && has_shared_read; loop++) {
        const FlowLoop *waiting = &graph->loops.items[loop];
        if ((last_release > waiting->leave || waiting->parent != NO_LOOP) &&
            waits_on_memory(analysis, loop))
            return "a loop may wait for a lock that another lane holds";
    }
    return NULL;
}
