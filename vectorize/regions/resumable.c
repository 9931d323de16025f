#include "vectorize/regions/resumable.h"

#include "target/ir/pointer_map.h"
#include "target/shim/shim.h"
#include "vectorize/kernel/accesses.h"
#include "vectorize/kernel/work_item.h"
#include "vectorize/regions/live_values.h"

// One barrier's two sides.
typedef struct Crossing {
    LLVMValueRef barrier;
    LLVMValueRef resumption; // the jump that ends the block which restores values
    ValueMap restored;
    int counts[CARRY_SAVED + 1];
} Crossing;

typedef struct Resumable {
    Compilation *compilation;
    LLVMValueRef function;
    LLVMBuilderRef builder;
    LiveValues live;
    ValueArray *slot_addresses; // for each slot, one for each component
    Crossing *crossings;
} Resumable;

static void describe_storage(const Compilation *compilation, LLVMValueRef function, int parameter,
                             const char *name)
{
    ir_set_name(region_parameter(compilation, function, parameter), name);
    object_mark_distinct(region_parameter(compilation, function, parameter));
    ir_add_attribute(function, region_parameter_index(compilation, parameter) + 1, "noundef");
}

static LLVMValueRef add_fixed_parameters(const Compilation *compilation, LLVMValueRef function)
{
    static const char *const names[] = {"saved_values", "saved_variables", "next_region"};
    TypeArray extra = {0};
    for (int i = 0; i < REGION_FIRST_ONCE; i++)
        ARRAY_PUSH(&extra, LLVMPointerTypeInContext(compilation->context, 0));
    function = work_item_add_parameters(compilation, function, &extra);
    for (int i = 0; i < REGION_FIRST_ONCE; i++)
        describe_storage(compilation, function, i, names[i]);
    ARRAY_FREE(&extra);
    return function;
}

static LLVMValueRef add_once_parameters(const Compilation *compilation, LLVMValueRef function,
                                        const TypeArray *types)
{
    TypeArray extra = {0};
    for (int slot = 0; slot < types->count; slot++) {
        ARRAY_PUSH(&extra, types->items[slot]);
        ARRAY_PUSH(&extra, LLVMPointerTypeInContext(compilation->context, 0));
    }
    function = work_item_add_parameters(compilation, function, &extra);
    for (int slot = 0; slot < types->count; slot++) {
        ir_set_name(region_parameter(compilation, function, region_once_parameter(slot)), "once");
        describe_storage(compilation, function, region_once_parameter(slot) + 1, "next_once");
    }
    ARRAY_FREE(&extra);
    return function;
}

// The entry block is left to the allocas and the arenas' addresses, which every region shares.
static void isolate_entry(LLVMValueRef function)
{
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    shim_split_block(first, "start");
    LLVMBuilderRef builder =
        ir_builder_before(LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function)));
    LLVMSetCurrentDebugLocation2(builder, NULL);
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
        if (ir_calls_intrinsic(instruction, "llvm.lifetime.start") ||
            ir_calls_intrinsic(instruction, "llvm.lifetime.end")) {
            LLVMInstructionEraseFromParent(instruction);
        } else if (LLVMIsAAllocaInst(instruction) &&
                   LLVMIsAConstant(LLVMGetOperand(instruction, 0))) {
            LLVMInstructionRemoveFromParent(instruction);
            LLVMInsertIntoBuilder(builder, instruction);
        }
    }
    LLVMDisposeBuilder(builder);
}

// A vector is saved by component, and a truth value as a whole word.
static LLVMTypeRef stored_type(LLVMTypeRef type)
{
    LLVMContextRef context = LLVMGetTypeContext(type);
    LLVMTypeRef component = ir_element_type(type);
    return component == LLVMInt1TypeInContext(context) ? LLVMInt32TypeInContext(context)
                                                       : component;
}

static void lay_out_slots(Resumable *resumable, const Arena *arena)
{
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(resumable->compilation->module);
    const TypeArray *types = &resumable->live.saved_types;
    resumable->slot_addresses = g_new0(ValueArray, types->count);
    for (int slot = 0; slot < types->count; slot++) {
        LLVMTypeRef type = stored_type(types->items[slot]);
        int64_t size = (int64_t)LLVMABISizeOfType(layout, type);
        for (int i = 0; i < ir_element_count(types->items[slot]); i++)
            ARRAY_PUSH(&resumable->slot_addresses[slot],
                       arena_add_field(arena, resumable->builder, size, size,
                                       (int)LLVMABIAlignmentOfType(layout, type)));
    }
}

static void build_save(const Resumable *resumable, const LiveValue *live)
{
    LLVMBuilderRef builder = resumable->builder;
    LLVMTypeRef type = LLVMTypeOf(live->value);
    if (live->carriage == CARRY_ONCE)
        LLVMBuildStore(builder, live->value,
                       region_parameter(resumable->compilation, resumable->function,
                                        region_once_parameter(live->slot) + 1));
    for (int i = 0; live->carriage == CARRY_SAVED && i < ir_element_count(type); i++) {
        LLVMValueRef part = live->value;
        if (ir_is_vector(type))
            part = LLVMBuildExtractElement(builder, part, ir_i32(builder, i), "");
        if (LLVMTypeOf(part) != stored_type(type))
            part = LLVMBuildSExt(builder, part, stored_type(type), "");
        LLVMBuildStore(builder, part, resumable->slot_addresses[live->slot].items[i]);
    }
}

static LLVMValueRef build_reload(const Resumable *resumable, const LiveValue *live)
{
    LLVMBuilderRef builder = resumable->builder;
    LLVMTypeRef type = LLVMTypeOf(live->value);
    LLVMValueRef whole = LLVMGetPoison(type);
    for (int i = 0; i < ir_element_count(type); i++) {
        LLVMValueRef part = LLVMBuildLoad2(builder, stored_type(type),
                                           resumable->slot_addresses[live->slot].items[i], "saved");
        if (LLVMTypeOf(part) != ir_element_type(type))
            part = LLVMBuildIsNotNull(builder, part, "");
        whole = ir_is_vector(type)
                    ? LLVMBuildInsertElement(builder, whole, part, ir_i32(builder, i), "")
                    : part;
    }
    return whole;
}

static LLVMValueRef build_restore(const Resumable *resumable, const LiveValue *live,
                                  const Crossing *crossing)
{
    if (live->carriage == CARRY_SAVED)
        return build_reload(resumable, live);
    if (live->carriage == CARRY_ONCE)
        return region_parameter(resumable->compilation, resumable->function,
                                region_once_parameter(live->slot));
    LLVMValueRef copy = LLVMInstructionClone(live->value);
    for (int i = 0; i < LLVMGetNumOperands(copy); i++) {
        LLVMValueRef restored = value_map_get(&crossing->restored, LLVMGetOperand(copy, i));
        if (restored)
            LLVMSetOperand(copy, i, restored);
    }
    LLVMInsertIntoBuilderWithName(resumable->builder, copy, ir_name(live->value));
    return copy;
}

static void build_exit(const Resumable *resumable, LLVMValueRef terminator, int next)
{
    LLVMBuilderRef builder = resumable->builder;
    LLVMPositionBuilderBefore(builder, terminator);
    LLVMBuildStore(builder, ir_i32(builder, next),
                   region_parameter(resumable->compilation, resumable->function, REGION_NEXT));
    LLVMBuildRetVoid(builder);
    LLVMInstructionEraseFromParent(terminator);
}

// Cuts the edge after each barrier, and leads the entry's switch to its far side instead.
static void reroute(Resumable *resumable, const ValueArray *barriers)
{
    LLVMBuilderRef builder = resumable->builder;
    FOR_EACH_BLOCK (block, resumable->function)
        if (ir_is(LLVMGetBasicBlockTerminator(block), LLVMRet))
            build_exit(resumable, LLVMGetBasicBlockTerminator(block), REGION_END);

    LLVMValueRef start = LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(resumable->function));
    LLVMPositionBuilderBefore(builder, start);
    LLVMValueRef dispatch =
        LLVMBuildSwitch(builder, ir_i32(builder, 0), LLVMGetSuccessor(start, 0), barriers->count);
    LLVMInstructionEraseFromParent(start);
    for (int i = 0; i < barriers->count; i++) {
        LLVMValueRef jump = LLVMGetNextInstruction(barriers->items[i]);
        LLVMBasicBlockRef resume = ir_append_block(resumable->function, "resume");
        LLVMAddCase(dispatch, ir_i32(builder, i + 1), resume);
        LLVMPositionBuilderAtEnd(builder, resume);
        resumable->crossings[i] = (Crossing){
            .barrier = barriers->items[i],
            .resumption = LLVMBuildBr(builder, LLVMGetSuccessor(jump, 0)),
        };
        build_exit(resumable, jump, i + 1);
    }
}

static void carry_values(Resumable *resumable)
{
    LLVMBuilderRef builder = resumable->builder;
    for (int i = 0; i < resumable->live.values.count; i++) {
        const LiveValue *live = &resumable->live.values.items[i];
        for (int j = 0; j < live->barriers.count; j++) {
            Crossing *crossing = &resumable->crossings[live->barriers.items[j]];
            LLVMPositionBuilderBefore(builder, crossing->barrier);
            build_save(resumable, live);
            LLVMPositionBuilderBefore(builder, crossing->resumption);
            value_map_set(&crossing->restored, live->value,
                          build_restore(resumable, live, crossing));
            crossing->counts[live->carriage]++;
        }
    }
    // Each value now has several definitions. A trip through the stack finds the phis for them.
    for (int i = 0; i < resumable->live.values.count; i++) {
        const LiveValue *live = &resumable->live.values.items[i];
        LLVMValueRef cell = shim_demote_to_stack(live->value);
        for (int j = 0; j < live->barriers.count; j++) {
            const Crossing *crossing = &resumable->crossings[live->barriers.items[j]];
            LLVMPositionBuilderBefore(builder, crossing->resumption);
            LLVMBuildStore(builder, value_map_get(&crossing->restored, live->value), cell);
        }
    }
    shim_promote_allocas(resumable->function);
}

static void finish_crossing(const Compilation *compilation, Crossing *crossing)
{
    if (work_item_is_barrier(crossing->barrier))
        compilation_remark(compilation, ir_location(crossing->barrier),
                           "values across the barrier: %d saved for each work-item, %d saved once, "
                           "%d recomputed",
                           crossing->counts[CARRY_SAVED], crossing->counts[CARRY_ONCE],
                           crossing->counts[CARRY_RECOMPUTED]);
    LLVMInstructionEraseFromParent(crossing->barrier);
    value_map_free(&crossing->restored);
}

LLVMValueRef resumable_create(Compilation *compilation, LLVMValueRef function,
                              const ValueArray *barriers, Regions *regions)
{
    isolate_entry(function);
    function = add_fixed_parameters(compilation, function);
    LLVMValueRef entry_end = LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function));
    LLVMBuilderRef builder = ir_builder_before(entry_end);
    Arena variables = arena_open(compilation, builder,
                                 region_parameter(compilation, function, REGION_SAVED_VARIABLES),
                                 &regions->arenas[REGION_SAVED_VARIABLES]);
    if (barriers->count > 0)
        arena_take_variables(compilation, &variables, builder, barriers);

    Resumable resumable = {
        .compilation = compilation,
        .builder = builder,
        .live = live_values_find(compilation, function, barriers),
        .crossings = g_new0(Crossing, barriers->count),
    };
    resumable.function = add_once_parameters(compilation, function, &resumable.live.once_types);
    Arena values =
        arena_open(compilation, builder,
                   region_parameter(compilation, resumable.function, REGION_SAVED_VALUES),
                   &regions->arenas[REGION_SAVED_VALUES]);
    lay_out_slots(&resumable, &values);
    reroute(&resumable, barriers);
    carry_values(&resumable);

    for (int i = 0; i < barriers->count; i++)
        finish_crossing(compilation, &resumable.crossings[i]);
    for (int i = 0; i < resumable.live.saved_types.count; i++)
        ARRAY_FREE(&resumable.slot_addresses[i]);
    regions->once_types = resumable.live.once_types;
    resumable.live.once_types = (TypeArray){0};
    live_values_free(&resumable.live);
    g_free(resumable.slot_addresses);
    g_free(resumable.crossings);
    LLVMDisposeBuilder(builder);
    return resumable.function;
}
