#include "vectorize/group/emitter.h"

#include "target/ir/hints.h"
#include "target/shim/shim.h"

#include <llvm-c/DebugInfo.h>
#include <stddef.h>

LLVMValueRef *emitter_query(Emitter *emitter, Query query, int dimension)
{
    return &emitter->arguments
                .items[work_item_query_index(emitter->arguments.count, query, dimension)];
}

LLVMValueRef emitter_group_items(Emitter *emitter)
{
    LLVMValueRef items = *emitter_query(emitter, QUERY_LOCAL_SIZE, 0);
    for (int dimension = 1; dimension < LAUNCH_DIMENSIONS; dimension++)
        items =
            emitter_multiply(emitter, items, *emitter_query(emitter, QUERY_LOCAL_SIZE, dimension));
    return items;
}

LLVMValueRef emitter_field_address(const Emitter *emitter, int offset)
{
    return ir_build_byte_offset(emitter->builder, emitter->block, ir_i32(emitter->builder, offset));
}

LLVMValueRef emitter_load_field(const Emitter *emitter, int offset, int dimension, int low, int end)
{
    LLVMBuilderRef builder = emitter->builder;
    if (end - low == 1)
        return ir_i32(builder, low);
    LLVMContextRef context = emitter->compilation->context;
    LLVMValueRef address =
        emitter_field_address(emitter, offset + dimension * (int)sizeof(uint32_t));
    LLVMValueRef value = LLVMBuildLoad2(builder, ir_builder_int_type(builder, 32), address, "");
    LLVMMetadataRef range[] = {LLVMValueAsMetadata(ir_i32(builder, low)),
                               LLVMValueAsMetadata(ir_i32(builder, end))};
    ir_set_metadata(value, "range", LLVMMDNodeInContext2(context, range, 2));
    ir_set_metadata(value, "noundef", LLVMMDNodeInContext2(context, NULL, 0));
    ir_set_metadata(value, "invariant.load", LLVMMDNodeInContext2(context, NULL, 0));
    return value;
}

void emitter_load_group_range(const Emitter *emitter, int dimension, LLVMValueRef *begin,
                              LLVMValueRef *end)
{
    int least, limit;
    work_item_query_range(emitter->compilation, QUERY_GROUP_ID, dimension, &least, &limit);
    *begin = emitter_load_field(emitter, offsetof(LaunchBlock, group_begin), dimension, 0, limit);
    *end = emitter_load_field(emitter, offsetof(LaunchBlock, group_end), dimension, 1, limit + 1);
}

LLVMValueRef emitter_add_variable(const Emitter *emitter, LLVMTypeRef type, const char *name)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(emitter->compilation->context);
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(emitter->function);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    LLVMValueRef variable = LLVMBuildAlloca(builder, type, name);
    LLVMDisposeBuilder(builder);
    return variable;
}

void emitter_take_line(const Emitter *emitter, LLVMValueRef function)
{
    const Compilation *compilation = emitter->compilation;
    LLVMMetadataRef scope = LLVMGetSubprogram(emitter->function);
    if (!scope)
        return;
    LLVMMetadataRef location = NULL;
    if (function)
        FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
            if (!location && LLVMGetDebugLocLine(instruction) > 0 &&
                (shim_may_read_memory(instruction) || shim_may_write_memory(instruction)))
                location = LLVMInstructionGetDebugLoc(instruction);
    if (!location)
        location = LLVMDIBuilderCreateDebugLocation(
            compilation->context, compilation->kernel->where.line, 0, scope, NULL);
    LLVMSetCurrentDebugLocation2(emitter->builder, location);
}

static LLVMBasicBlockRef continue_in_new_block(const Emitter *emitter, const char *name)
{
    LLVMBasicBlockRef block = ir_append_block(emitter->function, name);
    LLVMBuildBr(emitter->builder, block);
    LLVMPositionBuilderAtEnd(emitter->builder, block);
    return block;
}

LLVMValueRef emitter_inline(Emitter *emitter, LLVMValueRef function, LLVMValueRef mask,
                            LLVMBasicBlockRef *first)
{
    LLVMBasicBlockRef calling = continue_in_new_block(emitter, "");
    if (first)
        *first = calling;
    if (mask)
        ARRAY_PUSH(&emitter->arguments, mask);
    LLVMValueRef call = ir_build_call(emitter->builder, function, emitter->arguments.items,
                                      emitter->arguments.count);
    if (mask)
        emitter->arguments.count--;
    // The code is in the kernel's debug scope already.
    LLVMInstructionSetDebugLoc(call, NULL);
    continue_in_new_block(emitter, "");
    bool returns = LLVMGetTypeKind(LLVMTypeOf(call)) != LLVMVoidTypeKind;
    LLVMValueRef result = returns ? LLVMBuildFreeze(emitter->builder, call, "") : NULL;
    if (!shim_inline_call(call))
        compilation_fail(emitter->compilation, (Location){0},
                         "a region of kernel '%s' cannot be inlined",
                         emitter->compilation->kernel->name);
    if (!returns)
        return NULL;
    LLVMValueRef returned = LLVMGetOperand(result, 0);
    LLVMInstructionEraseFromParent(result);
    return returned;
}

LLVMBasicBlockRef emitter_begin_if(const Emitter *emitter, LLVMValueRef condition)
{
    LLVMBasicBlockRef after = ir_append_block(emitter->function, "");
    LLVMBasicBlockRef then = ir_append_block(emitter->function, "");
    LLVMBuildCondBr(emitter->builder, condition, then, after);
    LLVMPositionBuilderAtEnd(emitter->builder, then);
    return after;
}

void emitter_end_if(const Emitter *emitter, LLVMBasicBlockRef after)
{
    LLVMMoveBasicBlockAfter(after, LLVMGetLastBasicBlock(emitter->function));
    LLVMBuildBr(emitter->builder, after);
    LLVMPositionBuilderAtEnd(emitter->builder, after);
}

OpenLoop emitter_begin_loop(const Emitter *emitter, LLVMValueRef begin, const char *name)
{
    LLVMBasicBlockRef preheader = continue_in_new_block(emitter, "");
    OpenLoop loop = {.header = continue_in_new_block(emitter, name)};
    loop.counter = LLVMBuildPhi(emitter->builder, LLVMTypeOf(begin), name);
    ir_add_incoming(loop.counter, begin, preheader);
    // Inlining simplifies the body, and must not take the first value for the only one.
    LLVMValueRef unknown = LLVMBuildFreeze(emitter->builder, LLVMGetPoison(LLVMTypeOf(begin)), "");
    ir_add_incoming(loop.counter, unknown, loop.header);
    return loop;
}

static LLVMMetadataRef describe_loop(const Emitter *emitter, LoopFacts facts)
{
    LLVMContextRef context = emitter->compilation->context;
    LLVMBuilderRef builder = emitter->builder;
    LLVMMetadataRef properties[7];
    int count = 0;
    if (LLVMGetCurrentDebugLocation2(builder))
        properties[count++] = LLVMGetCurrentDebugLocation2(builder);
    if (facts.independent) {
        properties[count++] = ir_property(context, LOOP_PARALLEL, facts.independent);
        properties[count++] = ir_property(context, LOOP_RACE_FREE, NULL);
    }
    if (facts.items > 1)
        properties[count++] =
            ir_property(context, LOOP_ITEMS, LLVMValueAsMetadata(ir_i32(builder, facts.items)));
    if (facts.forced_width > 0) {
        LLVMValueRef yes = ir_constant(LLVMInt1TypeInContext(context), 1);
        properties[count++] = ir_property(context, LOOP_VECTORIZE, LLVMValueAsMetadata(yes));
        properties[count++] = ir_property(context, LOOP_VECTOR_WIDTH,
                                          LLVMValueAsMetadata(ir_i32(builder, facts.forced_width)));
        properties[count++] =
            ir_property(context, LOOP_INTERLEAVE_COUNT, LLVMValueAsMetadata(ir_i32(builder, 1)));
    }
    return shim_self_node(context, properties, count);
}

void emitter_end_loop(Emitter *emitter, OpenLoop loop, int step, LLVMIntPredicate predicate,
                      LLVMValueRef end, LoopFacts facts)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMValueRef next = emitter_add(emitter, loop.counter, ir_i32(builder, step));
    ir_replace(LLVMGetIncomingValue(loop.counter, 1), next);
    shim_set_incoming_block(loop.counter, 1, LLVMGetInsertBlock(builder));
    LLVMBasicBlockRef after = ir_append_block(emitter->function, "");
    LLVMValueRef branch = LLVMBuildCondBr(builder, LLVMBuildICmp(builder, predicate, next, end, ""),
                                          loop.header, after);
    ir_set_metadata(branch, LOOP_METADATA, describe_loop(emitter, facts));
    if (facts.usual_length > 0)
        hint_set_loop_number(branch, LOOP_USUAL_LENGTH, facts.usual_length);
    if (facts.trial_tag > 0)
        hint_set_loop_number(branch, LOOP_TRIAL_TAG, facts.trial_tag);
    if (facts.interior)
        hint_set_loop_property(branch, LOOP_INTERIOR, NULL);
    if (facts.expected_trips > 0) {
        hint_set_loop_number(branch, LOOP_EXPECTED_TRIPS, facts.expected_trips);
        hint_set_chance(branch, 1 - 1.0 / facts.expected_trips);
    }
    LLVMPositionBuilderAtEnd(builder, after);
    if (facts.over_items)
        ARRAY_PUSH(&emitter->item_loops, loop.header);
}

static LLVMValueRef without_wrap(LLVMValueRef value)
{
    if (LLVMIsAInstruction(value))
        LLVMSetNUW(value, true);
    return value;
}

LLVMValueRef emitter_add(const Emitter *emitter, LLVMValueRef left, LLVMValueRef right)
{
    return without_wrap(LLVMBuildNSWAdd(emitter->builder, left, right, ""));
}

LLVMValueRef emitter_multiply(const Emitter *emitter, LLVMValueRef left, LLVMValueRef right)
{
    return without_wrap(LLVMBuildNSWMul(emitter->builder, left, right, ""));
}

LLVMValueRef emitter_min(const Emitter *emitter, LLVMValueRef left, LLVMValueRef right)
{
    int64_t first, second;
    if (ir_constant_value(left, &first) && ir_constant_value(right, &second))
        return first < second ? left : right;
    return ir_build_binary_intrinsic(emitter->builder, "llvm.smin", left, right);
}

LLVMValueRef emitter_max(const Emitter *emitter, LLVMValueRef left, LLVMValueRef right)
{
    int64_t first, second;
    if (ir_constant_value(left, &first) && ir_constant_value(right, &second))
        return first > second ? left : right;
    return ir_build_binary_intrinsic(emitter->builder, "llvm.smax", left, right);
}
