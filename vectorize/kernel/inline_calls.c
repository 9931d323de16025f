#include "vectorize/kernel/inline_calls.h"

#include "target/shim/shim.h"
#include "vectorize/kernel/accesses.h"
#include "vectorize/kernel/call_graph.h"
#include "vectorize/kernel/work_item.h"

typedef struct Inliner {
    CallGraph graph;
    PointerSet required; // functions that cannot stay calls
    bool has_sub_groups; // which may wait for each other, in loops that must be seen whole
    PointerIndex sizes;  // with all that they call inlined, capped
} Inliner;

static void measure(Inliner *inliner, LLVMValueRef function)
{
    int size = 0;
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        LLVMValueRef callee = ir_callee(instruction);
        size += callee ? MAX(1, pointer_index_get(&inliner->sizes, callee)) : 1;
        size = MIN(size, MAX_INLINED_INSTRUCTIONS);
        if (callee && (work_item_is_special(callee) || pointer_set_has(&inliner->required, callee)))
            pointer_set_add(&inliner->required, function);
        if (inliner->has_sub_groups && access_reads_shared(instruction))
            pointer_set_add(&inliner->required, function);
    }
    if (kernel_is_kernel(function))
        pointer_set_add(&inliner->required, function);
    pointer_index_set(&inliner->sizes, function, size);
}

// Once inlined, noalias would tell LLVM that a barrier in the function leaves its memory alone.
static void drop_noalias(LLVMValueRef call, LLVMValueRef callee)
{
    unsigned kind = LLVMGetEnumAttributeKindForName("noalias", sizeof "noalias" - 1);
    for (unsigned i = 1; i <= LLVMCountParams(callee); i++) {
        LLVMRemoveEnumAttributeAtIndex(callee, i, kind);
        LLVMRemoveCallSiteEnumAttribute(call, i, kind);
    }
}

static bool may_inline(const Compilation *compilation, LLVMValueRef callee)
{
    return compilation_allows(compilation, PASS_INLINE) &&
           !ir_attribute(callee, LLVMAttributeFunctionIndex, "noinline") &&
           !LLVMIsFunctionVarArg(LLVMGlobalGetValueType(callee));
}

static ValueArray find_calls(LLVMValueRef function, const PointerSet *kept)
{
    ValueArray calls = {0};
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        LLVMValueRef callee = ir_callee(instruction);
        if (callee && !LLVMIsDeclaration(callee) && !pointer_set_has(kept, instruction))
            ARRAY_PUSH(&calls, instruction);
    }
    return calls;
}

// Works through the calls that are in the function now, last first, which splits blocks least.
static bool inline_one_level(Compilation *compilation, const Inliner *inliner,
                             LLVMValueRef function, PointerSet *kept)
{
    ValueArray calls = find_calls(function, kept);
    bool found = calls.count > 0;
    int size = ir_instruction_count(function);
    int promised = size;
    const int budget = heuristic_whole(compilation_heuristics(compilation), HEURISTIC_INLINE_SIZE);
    while (calls.count > 0 && !compilation->failed) {
        LLVMValueRef call = ARRAY_POP(&calls);
        LLVMValueRef callee = ir_callee(call);
        Location where = ir_location(call);
        int whole = pointer_index_get(&inliner->sizes, callee);
        bool required = pointer_set_has(&inliner->required, callee);
        if (required)
            drop_noalias(call, callee);
        bool wanted = required || (may_inline(compilation, callee) &&
                                   (promised + whole <= budget || whole < 8));
        if (wanted && shim_inline_call(call)) {
            size += ir_instruction_count(callee);
            promised += required ? ir_instruction_count(callee) : whole;
        } else if (required) {
            compilation_fail(compilation, where,
                             "'%s' uses a work-item function, but cannot be "
                             "inlined",
                             ir_name(callee));
        } else {
            pointer_set_add(kept, call);
        }
        if (size > MAX_INLINED_INSTRUCTIONS)
            compilation_fail(compilation, where,
                             "kernel '%s' grows to more than %d instructions when the functions "
                             "that use barriers or work-item functions are inlined; pass the ids "
                             "to them as arguments",
                             compilation->kernel->name, MAX_INLINED_INSTRUCTIONS);
    }
    ARRAY_FREE(&calls);
    return found && !compilation->failed;
}

bool inline_calls(Compilation *compilation, LLVMValueRef function)
{
    Inliner inliner = {.graph = call_graph_from(function)};
    inliner.has_sub_groups = call_graph_uses_sub_groups(&inliner.graph);
    compilation->kernel->uses_sub_groups = inliner.has_sub_groups;
    for (int i = 0; i < inliner.graph.functions.count - 1; i++) {
        LLVMValueRef callee = inliner.graph.functions.items[i];
        shim_promote_allocas(callee);
        measure(&inliner, callee);
    }
    PointerSet kept = {0};
    while (inline_one_level(compilation, &inliner, function, &kept))
        ;
    pointer_set_free(&kept);
    pointer_set_free(&inliner.required);
    pointer_index_free(&inliner.sizes);
    call_graph_free(&inliner.graph);
    return true;
}
