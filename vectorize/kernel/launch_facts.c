#include "vectorize/kernel/launch_facts.h"

#include "vectorize/sub_group_calls.h"

#include <stddef.h>

#define ENQUEUED_SIZE_FUNCTION "_Z23get_enqueued_local_sizej"
#define GLOBAL_OFFSET_FUNCTION "_Z17get_global_offsetj"

// LLVM's number for memory(inaccessiblemem: readwrite).
enum { ONLY_INACCESSIBLE_MEMORY = 3 << 2 };

void launch_facts_add_block(KernelInfo *kernel)
{
    static char none[] = "", name[] = "launch";
    if (kernel->has_generic_pointers)
        ARRAY_PUSH(&kernel->arguments, (KernelArgument){.kind = ARGUMENT_VALUE,
                                                        .role = ROLE_LAUNCH_BLOCK,
                                                        .name = name,
                                                        .type = none,
                                                        .base_type = none,
                                                        .qualifiers = none,
                                                        .access = none,
                                                        .size = kernel->block_size});
}

void launch_facts_remove_block(KernelInfo *kernel)
{
    kernel->arguments.count -= kernel->has_generic_pointers;
}

static void add_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name,
                          uint64_t value)
{
    const unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAddAttributeAtIndex(function, index,
                            LLVMCreateEnumAttribute(ir_context(function), kind, value));
}

void launch_facts_describe_block(LLVMValueRef launcher)
{
    add_attribute(launcher, 1, "dereferenceable", sizeof(LaunchBlock));
    add_attribute(launcher, 1, "align", _Alignof(LaunchBlock));
}

static LLVMValueRef parameter_with_role(const Compilation *compilation, LLVMBuilderRef builder,
                                        ArgumentRole role)
{
    int index = 0;
    while (compilation->kernel->arguments.items[index].role != role)
        index++;
    return LLVMGetParam(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)), index);
}

LLVMValueRef launch_facts_load(const Compilation *compilation, LLVMBuilderRef builder,
                               LLVMValueRef offset)
{
    LLVMValueRef block = parameter_with_role(compilation, builder, ROLE_LAUNCH_BLOCK);
    LLVMValueRef word = LLVMBuildLoad2(builder, ir_builder_int_type(builder, 32),
                                       ir_build_byte_offset(builder, block, offset), "");
    ir_set_metadata(word, "invariant.load", LLVMMDNodeInContext2(compilation->context, NULL, 0));
    return word;
}

// `beyond` is the answer for a dimension past the third.
static LLVMValueRef load_element(const Compilation *compilation, LLVMBuilderRef builder,
                                 LLVMValueRef call, size_t array, int beyond)
{
    LLVMValueRef asked = LLVMGetOperand(call, 0);
    LLVMValueRef exists =
        LLVMBuildICmp(builder, LLVMIntULT, asked, ir_i32(builder, LAUNCH_DIMENSIONS), "");
    LLVMValueRef dimension = LLVMBuildSelect(builder, exists, asked, ir_i32(builder, 0), "");
    LLVMValueRef offset =
        LLVMBuildAdd(builder, ir_i32(builder, (int64_t)array),
                     LLVMBuildMul(builder, dimension, ir_i32(builder, sizeof(uint32_t)), ""), "");
    return LLVMBuildSelect(builder, exists, launch_facts_load(compilation, builder, offset),
                           ir_i32(builder, beyond), "");
}

static bool check_sub_groups(Compilation *compilation, LLVMValueRef call)
{
    const KernelInfo *kernel = compilation->kernel;
    if (machine_is_manycore(compilation->options->machine))
        return compilation_fail(compilation, ir_location(call),
                                "kernel '%s' uses sub-groups, which a manycore does not have; use "
                                "local memory or a work-group function",
                                kernel->name);
    return kernel->required_width == 0 || kernel->required_width == kernel->sub_group_size ||
           compilation_fail(compilation, (Location){0},
                            "kernel '%s' requires sub-groups of %d work-items; their size must be "
                            "a power of two, up to %d",
                            kernel->name, kernel->required_width, MAX_SUB_GROUP_SIZE);
}

// LLVM may then move loads and stores across the call, but neither move nor merge the call itself.
static void promise_no_access(LLVMValueRef function)
{
    add_attribute(function, LLVMAttributeFunctionIndex, "memory", ONLY_INACCESSIBLE_MEMORY);
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "willreturn");
}

// In a sub-group of one work-item.
static LLVMValueRef build_lone_result(LLVMBuilderRef builder, LLVMValueRef call)
{
    LLVMValueRef value = LLVMGetOperand(call, EXCHANGED_VALUE);
    switch (sub_group_call_of(call)) {
    case CALL_BALLOT:
        return LLVMBuildZExt(builder, LLVMBuildIsNotNull(builder, value, ""), LLVMTypeOf(call), "");
    case CALL_LANE_SHIFT:
        return LLVMBuildSelect(builder,
                               LLVMBuildIsNull(builder, LLVMGetOperand(call, EXCHANGE_OPERAND), ""),
                               value, LLVMGetOperand(call, EXCHANGE_OTHERWISE), "");
    default:
        return value;
    }
}

static void answer_sub_group_call(Compilation *compilation, LLVMBuilderRef builder,
                                  LLVMValueRef call)
{
    const int size = compilation->kernel->sub_group_size;
    if (!check_sub_groups(compilation, call))
        return;
    if (ir_calls(call, SUB_GROUP_SIZE_FUNCTION))
        ir_replace(call, ir_i32(builder, size));
    else if (sub_group_call_passes_values(call) && size == 1)
        ir_replace(call, build_lone_result(builder, call));
    else if (sub_group_call_passes_values(call))
        promise_no_access(ir_callee(call));
    else if (size == 1)
        LLVMInstructionEraseFromParent(call);
}

static void answer(Compilation *compilation, LLVMBuilderRef builder, LLVMValueRef call)
{
    if (ir_calls(call, ENQUEUED_SIZE_FUNCTION))
        ir_replace(call, load_element(compilation, builder, call,
                                      offsetof(LaunchBlock, enqueued_size), 1));
    else if (ir_calls(call, GLOBAL_OFFSET_FUNCTION) && compilation->kernel->takes_partial_groups)
        ir_replace(call, load_element(compilation, builder, call,
                                      offsetof(LaunchBlock, enqueued_offset), 0));
    else if (ir_calls(call, VARIABLES_FUNCTION))
        ir_replace(call, parameter_with_role(compilation, builder, ROLE_PROGRAM_VARIABLES));
    else if (ir_calls(call, SUB_GROUP_SIZE_FUNCTION) || sub_group_call_of(call) != CALL_OTHER)
        answer_sub_group_call(compilation, builder, call);
}

bool launch_facts_answer_calls_of(LLVMValueRef function)
{
    return g_str_has_prefix(ir_name(function), PRIMITIVE_PREFIX) ||
           strcmp(ir_name(function), ENQUEUED_SIZE_FUNCTION) == 0;
}

bool launch_facts_answer(Compilation *compilation, LLVMValueRef function)
{
    if (!compilation->kernel->has_generic_pointers)
        return false;
    FOR_EACH_INSTRUCTION_IN_FUNCTION (call, function) {
        if (!ir_callee(call))
            continue;
        LLVMBuilderRef builder = ir_builder_before(call);
        answer(compilation, builder, call);
        LLVMDisposeBuilder(builder);
    }
    return true;
}
