// Redirects the work-item functions that depend on the group. The kernel compiler will answer them
// for a task; the new ones add the task's place in the real group.
#include "pipeline/kernel/manycore/steps.h"

#include <glib.h>

#define LOCAL_ID_FUNCTION "_Z12get_local_idj"
#define BARRIER_FUNCTION "_Z7barrierj"

enum { ALL_FENCES = 3 };

// Takes the place of a function, if that is used, and leaves the builder in the new one.
static LLVMValueRef start_replacement(LLVMBuilderRef builder, LLVMModuleRef module,
                                      const char *name)
{
    LLVMValueRef original = LLVMGetNamedFunction(module, name);
    if (!original || !LLVMGetFirstUse(original))
        return NULL;
    g_autofree char *new_name = g_strconcat(name, ".real", NULL);
    LLVMValueRef function = LLVMAddFunction(module, new_name, LLVMGlobalGetValueType(original));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    LLVMSetFunctionCallConv(function, LLVMGetFunctionCallConv(original));
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind");
    LLVMReplaceAllUsesWith(original, function);
    LLVMPositionBuilderAtEnd(builder, ir_append_block(function, "entry"));
    return function;
}

static LLVMValueRef build_task_id(LLVMBuilderRef builder, IdKind kind, LLVMValueRef dimension,
                                  int end)
{
    LLVMTypeRef word = ir_builder_int_type(builder, 32);
    LLVMValueRef function = declare_function(ir_builder_module(builder), TASK_ID_FUNCTION, word,
                                             (LLVMTypeRef[]){word, word}, 2);
    // `memory` with no value is memory(none).
    static const char *const pure[] = {"memory", "willreturn", "speculatable", "nosync"};
    for (size_t i = 0; i < G_N_ELEMENTS(pure); i++)
        ir_add_attribute(function, LLVMAttributeFunctionIndex, pure[i]);
    LLVMValueRef id =
        ir_build_call(builder, function, (LLVMValueRef[]){ir_i32(builder, kind), dimension}, 2);
    LLVMMetadataRef range[] = {LLVMValueAsMetadata(ir_i32(builder, 0)),
                               LLVMValueAsMetadata(ir_i32(builder, end))};
    ir_set_metadata(id, "range", LLVMMDNodeInContext2(ir_context(id), range, 2));
    return id;
}

static LLVMValueRef build_id_in_task(LLVMBuilderRef builder, LLVMValueRef dimension)
{
    LLVMTypeRef word = ir_builder_int_type(builder, 32);
    LLVMValueRef function =
        declare_function(ir_builder_module(builder), LOCAL_ID_FUNCTION, word, &word, 1);
    return ir_build_call(builder, function, &dimension, 1);
}

static void replace_id(LLVMBuilderRef builder, LLVMModuleRef module, const char *name, IdKind kind,
                       int end)
{
    LLVMValueRef function = start_replacement(builder, module, name);
    if (!function)
        return;
    LLVMValueRef dimension = LLVMGetParam(function, 0);
    LLVMValueRef id = build_task_id(builder, kind, dimension, end);
    if (kind == ID_LOCAL || kind == ID_GLOBAL) {
        id = LLVMBuildNSWAdd(builder, id, build_id_in_task(builder, dimension), "");
        LLVMSetNUW(id, true);
    }
    LLVMBuildRet(builder, id);
}

static void replace_fixed_size(LLVMBuilderRef builder, LLVMModuleRef module, const char *name,
                               const int size[LAUNCH_DIMENSIONS])
{
    LLVMValueRef function = start_replacement(builder, module, name);
    if (!function)
        return;
    LLVMValueRef answer = ir_i32(builder, 1);
    for (int i = 0; i < LAUNCH_DIMENSIONS; i++)
        answer = LLVMBuildSelect(
            builder,
            LLVMBuildICmp(builder, LLVMIntEQ, LLVMGetParam(function, 0), ir_i32(builder, i), ""),
            ir_i32(builder, size[i]), answer, "");
    LLVMBuildRet(builder, answer);
}

// The task's work-items meet, one of them waits for the other tasks, and then all go on.
static void replace_barrier(LLVMBuilderRef builder, LLVMModuleRef module, bool one_item_each)
{
    LLVMValueRef function = start_replacement(builder, module, BARRIER_FUNCTION);
    if (!function)
        return;
    LLVMValueRef between_tasks =
        declare_function(module, TASK_BARRIER_FUNCTION,
                         LLVMVoidTypeInContext(LLVMGetModuleContext(module)), NULL, 0);
    if (one_item_each) {
        // The kernel compiler inlines only what asks for an id.
        build_id_in_task(builder, ir_i32(builder, 0));
        ir_build_call(builder, between_tasks, NULL, 0);
        LLVMBuildRetVoid(builder);
        return;
    }
    LLVMValueRef in_task = LLVMGetNamedFunction(module, BARRIER_FUNCTION);
    LLVMValueRef fences = ir_i32(builder, ALL_FENCES);
    LLVMBasicBlockRef waits = ir_append_block(function, "waits");
    LLVMBasicBlockRef after = ir_append_block(function, "after");
    ir_build_call(builder, in_task, &fences, 1);
    LLVMBuildCondBr(builder,
                    LLVMBuildIsNull(builder, build_id_in_task(builder, ir_i32(builder, 0)), ""),
                    waits, after);
    LLVMPositionBuilderAtEnd(builder, waits);
    ir_build_call(builder, between_tasks, NULL, 0);
    LLVMBuildBr(builder, after);
    LLVMPositionBuilderAtEnd(builder, after);
    ir_build_call(builder, in_task, &fences, 1);
    LLVMBuildRetVoid(builder);
}

void reach_real_group(LLVMModuleRef module, const int group_size[LAUNCH_DIMENSIONS],
                      bool one_item_each)
{
    static const char *const local_size = "_Z14get_local_sizej";
    const int longest = group_size[0] > 0 ? MAX(group_size[0], MAX(group_size[1], group_size[2]))
                                          : LAUNCH_MAX_GROUP_ITEMS;
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
    // This one comes first, since the others use the original.
    replace_id(builder, module, LOCAL_ID_FUNCTION, ID_LOCAL, longest);
    replace_id(builder, module, "_Z13get_global_idj", ID_GLOBAL, LAUNCH_MAX_GLOBAL_END);
    replace_id(builder, module, "_Z12get_group_idj", ID_GROUP, LAUNCH_MAX_GLOBAL_END);
    if (group_size[0] > 0)
        replace_fixed_size(builder, module, local_size, group_size);
    else
        replace_id(builder, module, local_size, ID_LOCAL_SIZE, longest + 1);
    replace_barrier(builder, module, one_item_each);
    LLVMDisposeBuilder(builder);
}
