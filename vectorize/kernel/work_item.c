#include "vectorize/kernel/work_item.h"

#include "target/shim/shim.h"
#include "vectorize/kernel/accesses.h"
#include "vectorize/kernel/generic_pointers.h"
#include "vectorize/kernel/launch_facts.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

#define BARRIER_FUNCTION "_Z7barrierj"

enum { GLOBAL_ADDRESS_SPACE = 1 };

typedef struct QueryInfo {
    const char *function;
    const char *name;
    int beyond; // the answer for a dimension past the third
} QueryInfo;

static const QueryInfo queries[QUERY_COUNT] = {
    [QUERY_GLOBAL_SIZE] = {"_Z15get_global_sizej", "global_size", 1},
    [QUERY_GLOBAL_OFFSET] = {"_Z17get_global_offsetj", "global_offset", 0},
    [QUERY_LOCAL_SIZE] = {"_Z14get_local_sizej", "local_size", 1},
    [QUERY_GROUP_COUNT] = {"_Z14get_num_groupsj", "group_count", 1},
    [QUERY_GROUP_ID] = {"_Z12get_group_idj", "group_id", 0},
    [QUERY_LOCAL_ID] = {"_Z12get_local_idj", "local_id", 0},
    [QUERY_GLOBAL_ID] = {"_Z13get_global_idj", "global_id", 0},
    [QUERY_WORK_DIM] = {"_Z12get_work_dimv", "work_dim", 0},
};

// QUERY_COUNT if the function is no query.
static Query find_query(LLVMValueRef function)
{
    Query query = 0;
    while (query < QUERY_COUNT && strcmp(ir_name(function), queries[query].function) != 0)
        query++;
    return query;
}

bool work_item_is_special(LLVMValueRef function)
{
    return find_query(function) != QUERY_COUNT ||
           strcmp(ir_name(function), BARRIER_FUNCTION) == 0 ||
           launch_facts_answer_calls_of(function);
}

bool work_item_is_barrier(LLVMValueRef instruction)
{
    return ir_calls(instruction, BARRIER_FUNCTION);
}

ValueArray work_item_barriers(LLVMValueRef function)
{
    ValueArray barriers = {0};
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        if (work_item_is_barrier(instruction))
            ARRAY_PUSH(&barriers, instruction);
    return barriers;
}

int work_item_query_index(int parameter_count, Query query, int dimension)
{
    return parameter_count - WORK_ITEM_PARAMETERS + (int)query * LAUNCH_DIMENSIONS + dimension;
}

LLVMValueRef work_item_query(LLVMValueRef function, Query query, int dimension)
{
    return LLVMGetParam(function,
                        work_item_query_index((int)LLVMCountParams(function), query, dimension));
}

LLVMValueRef work_item_position(LLVMValueRef function)
{
    return LLVMGetLastParam(function);
}

bool work_item_uses(LLVMValueRef function, Query query, int dimension)
{
    return LLVMGetFirstUse(work_item_query(function, query, dimension)) != NULL;
}

void work_item_query_range(const Compilation *compilation, Query query, int dimension, int *low,
                           int *end)
{
    int size = compilation_group_size(compilation, dimension);
    int most = size > 0 ? size : LAUNCH_MAX_GROUP_ITEMS;
    int most_groups = LAUNCH_MAX_GLOBAL_END / MAX(size, 1);
    const int ranges[QUERY_COUNT][2] = {
        [QUERY_GLOBAL_SIZE] = {MAX(size, 1), LAUNCH_MAX_GLOBAL_END + 1},
        [QUERY_GLOBAL_OFFSET] = {0, LAUNCH_MAX_GLOBAL_END},
        [QUERY_LOCAL_SIZE] = {MAX(size, 1), most + 1},
        [QUERY_GROUP_COUNT] = {1, most_groups + 1},
        [QUERY_GROUP_ID] = {0, most_groups},
        [QUERY_LOCAL_ID] = {0, most},
        [QUERY_GLOBAL_ID] = {0, LAUNCH_MAX_GLOBAL_END},
        [QUERY_WORK_DIM] = {1, LAUNCH_DIMENSIONS + 1},
    };
    *low = ranges[query][0];
    *end = ranges[query][1];
}

LLVMValueRef work_item_answer(const Compilation *compilation, LLVMValueRef function, Query query,
                              int dimension)
{
    int low, end;
    work_item_query_range(compilation, query, dimension, &low, &end);
    LLVMValueRef parameter = work_item_query(function, query, dimension);
    return end - low == 1 ? ir_constant(LLVMTypeOf(parameter), low) : parameter;
}

static void describe_queries(const Compilation *compilation, LLVMValueRef function)
{
    int count = (int)LLVMCountParams(function);
    for (int i = 0; i < QUERY_PARAMETERS; i++) {
        Query query = i / LAUNCH_DIMENSIONS;
        int dimension = i % LAUNCH_DIMENSIONS;
        int index = work_item_query_index(count, query, dimension);
        g_autofree char *name = g_strdup_printf("%s.%c", queries[query].name, "xyz"[dimension]);
        ir_set_name(LLVMGetParam(function, index), name);
        int low, end;
        work_item_query_range(compilation, query, dimension, &low, &end);
        shim_set_parameter_range(function, index, low, end);
        ir_add_attribute(function, index + 1, "noundef");
    }
    ir_set_name(work_item_position(function), "position");
    ir_add_attribute(function, count, "noundef");
}

// `restrict` does not become LLVM's noalias, which would let a load move across a barrier.
static void describe_arguments(const Compilation *compilation, LLVMValueRef function)
{
    for (int i = 0; i < compilation->kernel->arguments.count; i++) {
        const KernelArgument *argument = &compilation->kernel->arguments.items[i];
        LLVMValueRef parameter = LLVMGetParam(function, i);
        ir_set_name(parameter, argument->name);
        ir_add_attribute(function, i + 1, "noundef");
        if (LLVMGetTypeKind(LLVMTypeOf(parameter)) != LLVMPointerTypeKind)
            continue;
        if (argument->kind == ARGUMENT_VALUE || argument->kind == ARGUMENT_CONSTANT) {
            ir_add_attribute(function, i + 1, "noalias");
            ir_add_attribute(function, i + 1, "readonly");
        }
        if (argument->kind == ARGUMENT_LOCAL || argument->kind == ARGUMENT_VALUE ||
            strstr(argument->qualifiers, "restrict"))
            object_mark_distinct(parameter);
    }
}

static LLVMValueRef declare(const Compilation *compilation, LLVMValueRef like, int kept,
                            const TypeArray *extra)
{
    TypeArray types = {0};
    for (int i = 0; i < kept; i++)
        ARRAY_PUSH(&types, LLVMTypeOf(LLVMGetParam(like, i)));
    for (int i = 0; i < extra->count; i++)
        ARRAY_PUSH(&types, extra->items[i]);
    for (int i = 0; i < WORK_ITEM_PARAMETERS; i++)
        ARRAY_PUSH(&types, LLVMInt32TypeInContext(compilation->context));
    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(compilation->context), types.items,
                                        types.count, false);
    ARRAY_FREE(&types);
    g_autofree char *name = g_strconcat(compilation->kernel->name, ".item", NULL);
    LLVMValueRef function = LLVMAddFunction(compilation->module, name, type);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind");
    describe_queries(compilation, function);
    return function;
}

// It has no debug scope of its own, so its code keeps the kernel's, which the launcher takes over.
LLVMValueRef work_item_create(Compilation *compilation)
{
    LLVMValueRef kernel = compilation->source;
    compilation->subprogram = LLVMGetSubprogram(kernel);
    const int count = (int)LLVMCountParams(kernel);
    TypeArray undeclared = {0};
    for (int i = count; i < compilation->kernel->arguments.count; i++) {
        const bool is_buffer = compilation->kernel->arguments.items[i].kind == ARGUMENT_GLOBAL;
        ARRAY_PUSH(&undeclared, LLVMPointerTypeInContext(compilation->context,
                                                         is_buffer ? GLOBAL_ADDRESS_SPACE : 0));
    }
    LLVMValueRef function = declare(compilation, kernel, count, &undeclared);
    ARRAY_FREE(&undeclared);
    describe_arguments(compilation, function);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(compilation->context);
    LLVMPositionBuilderAtEnd(builder, ir_append_block(function, "entry"));
    ValueArray parameters = ir_parameters(function);
    LLVMValueRef call = ir_build_call(builder, kernel, parameters.items, count);
    for (int i = 0; i < count; i++)
        if (ir_attribute(kernel, i + 1, "byval"))
            LLVMAddCallSiteAttribute(call, i + 1, ir_attribute(kernel, i + 1, "byval"));
    LLVMBuildRetVoid(builder);
    LLVMDisposeBuilder(builder);
    ARRAY_FREE(&parameters);
    return function;
}

static void copy_parameter(LLVMValueRef from, LLVMValueRef to, int index)
{
    unsigned count = LLVMGetAttributeCountAtIndex(from, index + 1);
    g_autofree LLVMAttributeRef *attributes = g_new(LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(from, index + 1, attributes);
    for (unsigned i = 0; i < count; i++)
        LLVMAddAttributeAtIndex(to, index + 1, attributes[i]);
    ir_set_name(LLVMGetParam(to, index), ir_name(LLVMGetParam(from, index)));
}

LLVMValueRef work_item_add_parameters(const Compilation *compilation, LLVMValueRef function,
                                      const TypeArray *extra)
{
    int kept = (int)LLVMCountParams(function) - WORK_ITEM_PARAMETERS;
    LLVMValueRef extended = declare(compilation, function, kept, extra);
    for (int i = 0; i < kept; i++)
        copy_parameter(function, extended, i);
    FOR_EACH_BLOCK (block, function) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(extended, block);
    }
    for (int i = 0; i < (int)LLVMCountParams(function); i++) {
        int moved = i < kept ? i : i + extra->count;
        LLVMReplaceAllUsesWith(LLVMGetParam(function, i), LLVMGetParam(extended, moved));
    }
    LLVMDeleteFunction(function);
    return extended;
}

static LLVMValueRef build_answer(const Compilation *compilation, LLVMValueRef call, Query query)
{
    LLVMValueRef function = ir_function_of(call);
    if (query == QUERY_WORK_DIM)
        return work_item_query(function, query, 0);
    LLVMValueRef asked = LLVMGetOperand(call, 0);
    LLVMValueRef answer = ir_constant(LLVMTypeOf(call), queries[query].beyond);
    int64_t known;
    if (ir_constant_value(asked, &known))
        return known >= 0 && known < LAUNCH_DIMENSIONS
                   ? work_item_answer(compilation, function, query, (int)known)
                   : answer;
    LLVMBuilderRef builder = ir_builder_before(call);
    for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++)
        answer = LLVMBuildSelect(
            builder, LLVMBuildICmp(builder, LLVMIntEQ, asked, ir_i32(builder, dimension), ""),
            work_item_answer(compilation, function, query, dimension), answer, "");
    LLVMDisposeBuilder(builder);
    return answer;
}

bool work_item_answer_queries(Compilation *compilation, LLVMValueRef function)
{
    shim_remove_unreachable_blocks(function);
    shim_promote_allocas(function);
    launch_facts_answer(compilation, function);
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        LLVMValueRef callee = ir_callee(instruction);
        Query query = callee ? find_query(callee) : QUERY_COUNT;
        if (query != QUERY_COUNT)
            ir_replace(instruction, build_answer(compilation, instruction, query));
    }
    generic_pointers_resolve(compilation, function);
    return true;
}
