#include "vectorize/kernel/generic_pointers.h"

#include "target/shim/pointers.h"
#include "vectorize/kernel/accesses.h"
#include "vectorize/kernel/call_graph.h"
#include "vectorize/kernel/launch_facts.h"
#include "vectorize/primitives.h"

enum { GENERIC_ADDRESS_SPACE = 0 };

// The tests of one pointer against the objects that it may point into.
typedef struct SpaceSearch {
    LLVMBuilderRef builder;
    LLVMTargetDataRef layout;
    LLVMValueRef address;
    LLVMValueRef answer;
} SpaceSearch;

static LLVMValueRef address_of(LLVMBuilderRef builder, LLVMValueRef pointer)
{
    return LLVMBuildPtrToInt(builder, pointer, ir_builder_int_type(builder, 32), "");
}

// A pointer just past an object still belongs to it. No buffer starts there.
static void try_object(SpaceSearch *search, LLVMValueRef object, LLVMValueRef size)
{
    LLVMBuilderRef builder = search->builder;
    const PointerSpace space =
        memory_of_type(LLVMTypeOf(object)) == MEMORY_LOCAL ? POINTS_TO_LOCAL : POINTS_TO_PRIVATE;
    LLVMValueRef offset = LLVMBuildSub(builder, search->address, address_of(builder, object), "");
    search->answer = LLVMBuildSelect(builder, LLVMBuildICmp(builder, LLVMIntULE, offset, size, ""),
                                     ir_i32(builder, space), search->answer, "space");
}

static void try_variable(SpaceSearch *search, LLVMValueRef variable, LLVMTypeRef type)
{
    try_object(search, variable,
               ir_i32(search->builder, (int64_t)LLVMABISizeOfType(search->layout, type)));
}

static void try_arguments(const Compilation *compilation, SpaceSearch *search,
                          LLVMValueRef function)
{
    for (int i = 0; i < compilation->kernel->arguments.count; i++) {
        const KernelArgument *argument = &compilation->kernel->arguments.items[i];
        LLVMValueRef parameter = LLVMGetParam(function, i);
        if (argument->kind == ARGUMENT_LOCAL)
            try_object(search, parameter,
                       launch_facts_load(
                           compilation, search->builder,
                           ir_i32(search->builder, argument->offset + LAUNCH_LOCAL_SIZE_OFFSET)));
        else if (argument->kind == ARGUMENT_VALUE && argument->role == ROLE_OWN_ARGUMENT &&
                 LLVMGetTypeKind(LLVMTypeOf(parameter)) == LLVMPointerTypeKind)
            try_object(search, parameter, ir_i32(search->builder, argument->size));
    }
}

static LLVMValueRef search_for_space(const Compilation *compilation, LLVMBuilderRef builder,
                                     LLVMValueRef call)
{
    LLVMValueRef function = ir_function_of(call);
    SpaceSearch search = {builder, LLVMGetModuleDataLayout(compilation->module),
                          address_of(builder, LLVMGetOperand(call, 0)),
                          ir_i32(builder, POINTS_TO_GLOBAL)};
    CallGraph graph = call_graph_from(function);
    FOR_EACH_GLOBAL (variable, compilation->module) {
        const MemorySpace memory = memory_of_type(LLVMTypeOf(variable));
        if ((memory == MEMORY_LOCAL || memory == MEMORY_PRIVATE) &&
            call_graph_uses(&graph, variable))
            try_variable(&search, variable, LLVMGlobalGetValueType(variable));
    }
    call_graph_free(&graph);
    FOR_EACH_INSTRUCTION (variable, LLVMGetEntryBasicBlock(function)) {
        if (variable == call)
            break;
        if (LLVMIsAAllocaInst(variable))
            try_variable(&search, variable, LLVMGetAllocatedType(variable));
    }
    try_arguments(compilation, &search, function);
    return search.answer;
}

static LLVMValueRef build_space(const Compilation *compilation, LLVMBuilderRef builder,
                                LLVMValueRef call)
{
    LLVMValueRef object = shim_underlying_object(LLVMGetOperand(call, 0));
    const MemorySpace memory = memory_of_type(LLVMTypeOf(object));
    if (memory == MEMORY_GLOBAL || memory == MEMORY_LOCAL)
        return ir_i32(builder, memory == MEMORY_LOCAL ? POINTS_TO_LOCAL : POINTS_TO_GLOBAL);
    return object_is_known(object) ? ir_i32(builder, POINTS_TO_PRIVATE)
                                   : search_for_space(compilation, builder, call);
}

static void infer_spaces(Compilation *compilation, LLVMValueRef function)
{
    if (!compilation_allows(compilation, PASS_ADDRESS_SPACES))
        return;
    compilation_run_llvm(compilation, function, "sroa<modify-cfg>,instsimplify,simplifycfg");
    shim_infer_address_spaces(function, GENERIC_ADDRESS_SPACE);
}

bool generic_pointers_resolve(Compilation *compilation, LLVMValueRef function)
{
    if (!compilation->kernel->has_generic_pointers)
        return false;
    infer_spaces(compilation, function);
    bool asks = false;
    FOR_EACH_INSTRUCTION_IN_FUNCTION (call, function) {
        if (!ir_calls(call, SPACE_OF_FUNCTION))
            continue;
        LLVMBuilderRef builder = ir_builder_before(call);
        ir_replace(call, build_space(compilation, builder, call));
        LLVMDisposeBuilder(builder);
        asks = true;
    }
    // The calls kept their variables in memory.
    if (asks)
        infer_spaces(compilation, function);
    return true;
}
