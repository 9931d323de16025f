#include "vectorize/group/launcher.h"

#include "target/ir/markers.h"
#include "target/ir/packed_access.h"
#include "target/ir/run_passes.h"
#include "target/shim/shim.h"
#include "vectorize/group/guessed_odds.h"
#include "vectorize/group/hoist_loads.h"
#include "vectorize/group/item_loops.h"
#include "vectorize/group/loop_vectorizer.h"
#include "vectorize/group/share_bases.h"
#include "vectorize/group/split_guards.h"
#include "vectorize/group/turn_loop.h"
#include "vectorize/group/versions.h"
#include "vectorize/kernel/accesses.h"
#include "vectorize/kernel/dead_locals.h"
#include "vectorize/kernel/launch_facts.h"
#include "vectorize/kernel/simplify.h"
#include "vectorize/sub_group_calls.h"
#include "vectorize/wfv/memory/tiles.h"

#include <llvm-c/DebugInfo.h>
#include <stddef.h>

enum { MAX_PRIVATE_BYTES = 1 << 28 }; // for a whole group

typedef struct Launcher {
    Emitter emitter;
    const Regions *regions;
    const ItemPlan *only_plan; // made ahead for a kernel with one region, or NULL
} Launcher;

static LLVMValueRef *region_argument(Launcher *launcher, int parameter)
{
    Emitter *emitter = &launcher->emitter;
    return &emitter->arguments.items[region_parameter_index(emitter->compilation, parameter)];
}

// It takes the launch block, and then `id_count` group ids. finish_function must follow.
static Emitter start_function(Compilation *compilation, const char *prefix, int id_count)
{
    LLVMContextRef context = compilation->context;
    LLVMTypeRef word = LLVMInt32TypeInContext(context);
    LLVMTypeRef parameters[] = {LLVMPointerTypeInContext(context, 0), word, word, word};
    g_autofree char *name =
        g_strconcat(prefix, compilation->kernel->name, compilation->suffix, NULL);
    Emitter emitter = {
        .compilation = compilation,
        .builder = LLVMCreateBuilderInContext(context),
        .function = LLVMAddFunction(
            compilation->module, name,
            LLVMFunctionType(LLVMVoidTypeInContext(context), parameters, 1 + id_count, false)),
    };
    emitter.block = LLVMGetParam(emitter.function, 0);
    ir_set_name(emitter.block, "block");
    ir_add_attribute(emitter.function, LLVMAttributeFunctionIndex, "nounwind");
    ir_mark_function(emitter.function, LAUNCHER_MARK);
    ir_add_attribute(emitter.function, 1, "noalias");
    ir_add_attribute(emitter.function, 1, "noundef");
    // So that the work-items' own loads from it can leave any loop.
    if (compilation->kernel->has_generic_pointers)
        launch_facts_describe_block(emitter.function);
    LLVMPositionBuilderAtEnd(emitter.builder, ir_append_block(emitter.function, "entry"));
    compilation_begin(compilation, PASS_LAUNCHER);
    return emitter;
}

static bool transpose_tiles(Compilation *compilation, LLVMValueRef function)
{
    return (compilation_is_auto(compilation) || compilation->options->method == METHOD_WFV) &&
           tiles_transpose(function, compilation->options->machine);
}

// A call that may touch the arena. Without it, LLVM would make registers of the arrays that the
// method `unroll` saves values in, which is `replicate`.
static void pin_arena(const Emitter *emitter, LLVMValueRef arena)
{
    const Compilation *compilation = emitter->compilation;
    LLVMValueRef pin = LLVMGetNamedFunction(compilation->module, PIN_FUNCTION);
    LLVMTypeRef pointer = LLVMTypeOf(arena);
    if (!pin)
        pin = LLVMAddFunction(
            compilation->module, PIN_FUNCTION,
            LLVMFunctionType(LLVMVoidTypeInContext(compilation->context), &pointer, 1, false));
    ir_build_call(emitter->builder, pin, &arena, 1);
}

static void remove_pins(LLVMValueRef function)
{
    FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function)
        if (ir_calls(instruction, PIN_FUNCTION) ||
            sub_group_call_of(instruction) == CALL_SUB_GROUP_BARRIER)
            LLVMInstructionEraseFromParent(instruction);
}

static void finish_function(Emitter *emitter)
{
    Compilation *compilation = emitter->compilation;
    LLVMValueRef function = emitter->function;
    LLVMBuildRetVoid(emitter->builder);
    reopen_guessed_odds(compilation_heuristics(compilation), function);
    compilation_end(compilation, function, true);
    if (!compilation->failed)
        shim_promote_allocas(function);
    const bool hoisted = compilation_begin(compilation, PASS_HOIST_LOADS) &&
                         hoist_loads(function, &emitter->item_loops);
    compilation_end(compilation, function, hoisted);
    compilation_run(compilation, PASS_TRANSPOSE_TILES, transpose_tiles, function);
    if (compilation->options->machine->lanes == 1 &&
        compilation_allows(compilation, PASS_CLEAN_UP) &&
        !(compilation->options->machine->packed && has_packed_access(function, 1)))
        ir_scalarize(function);
    compilation_run(compilation, PASS_ADDRESS_SPACES, accesses_separate, function);
    compilation_run(compilation, PASS_CLEAN_UP, simplify_launcher, function);
    if (compilation_run(compilation, PASS_SHARE_BASES, share_bases, function))
        compilation_run_llvm(compilation, function, "dce");
    if (emitter->arguments.count > 0 &&
        compilation_run(compilation, PASS_DEAD_LOCALS, remove_dead_locals, function))
        compilation_run_llvm(compilation, function, "adce,simplifycfg");
    if (compilation->options->method == METHOD_LOOPS)
        compilation_run(compilation, PASS_WIDEN, run_loop_vectorizer, function);
    remove_pins(function);
    LLVMDisposeBuilder(emitter->builder);
    ARRAY_FREE(&emitter->arguments);
    ARRAY_FREE(&emitter->item_loops);
    pointer_set_free(&emitter->arenas);
}

static LLVMValueRef load_argument(const Emitter *emitter, const KernelArgument *argument,
                                  LLVMValueRef parameter)
{
    LLVMTypeRef type = LLVMTypeOf(parameter);
    LLVMValueRef address = emitter_field_address(emitter, argument->offset);
    bool is_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    if (is_pointer && argument->kind == ARGUMENT_VALUE)
        return address;
    LLVMValueRef value = LLVMBuildLoad2(emitter->builder, type, address, argument->name);
    LLVMMetadataRef yes = LLVMMDNodeInContext2(emitter->compilation->context, NULL, 0);
    ir_set_metadata(value, "invariant.load", yes);
    ir_set_metadata(value, "noundef", yes);
    if (is_pointer)
        object_mark_argument(value);
    if (is_pointer && object_is_distinct(parameter))
        object_mark_distinct(value);
    return value;
}

static void load_sizes(Emitter *emitter)
{
    static const int fields[] = {
        [QUERY_GLOBAL_SIZE] = offsetof(LaunchBlock, global_size),
        [QUERY_GLOBAL_OFFSET] = offsetof(LaunchBlock, global_offset),
        [QUERY_LOCAL_SIZE] = offsetof(LaunchBlock, local_size),
        [QUERY_GROUP_COUNT] = offsetof(LaunchBlock, group_count),
    };
    int low, end;
    for (Query query = 0; query < G_N_ELEMENTS(fields); query++) {
        for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++) {
            work_item_query_range(emitter->compilation, query, dimension, &low, &end);
            *emitter_query(emitter, query, dimension) =
                emitter_load_field(emitter, fields[query], dimension, low, end);
        }
    }
    work_item_query_range(emitter->compilation, QUERY_WORK_DIM, 0, &low, &end);
    *emitter_query(emitter, QUERY_WORK_DIM, 0) =
        emitter_load_field(emitter, offsetof(LaunchBlock, work_dim), 0, low, end);
}

static LLVMValueRef allocate_arena(Emitter *emitter, ArenaSize size)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMValueRef bytes = ir_i32(builder, size.bytes);
    for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++)
        bytes =
            emitter_multiply(emitter, bytes, *emitter_query(emitter, QUERY_LOCAL_SIZE, dimension));
    LLVMTypeRef byte = ir_builder_int_type(builder, 8);
    LLVMValueRef arena;
    if (!LLVMIsAConstant(bytes)) {
        arena = LLVMBuildArrayAlloca(builder, byte, bytes, "saved");
    } else {
        arena = emitter_add_variable(emitter, LLVMArrayType2(byte, LLVMConstIntGetZExtValue(bytes)),
                                     "saved");
    }
    LLVMSetAlignment(arena, MAX(4, size.alignment));
    pointer_set_add(&emitter->arenas, arena);
    return arena;
}

// Gives the emitter a value for every parameter of a region function.
static void load_arguments(Launcher *launcher)
{
    Emitter *emitter = &launcher->emitter;
    const Compilation *compilation = emitter->compilation;
    const Regions *regions = launcher->regions;
    LLVMSetSubprogram(emitter->function, compilation->subprogram);
    emitter_take_line(emitter, NULL);
    for (int i = 0; i < (int)LLVMCountParams(regions->signature); i++) {
        LLVMValueRef parameter = LLVMGetParam(regions->signature, i);
        ARRAY_PUSH(&emitter->arguments,
                   i < compilation->kernel->arguments.count
                       ? load_argument(emitter, &compilation->kernel->arguments.items[i], parameter)
                       : LLVMConstNull(LLVMTypeOf(parameter)));
    }
    load_sizes(emitter);
    for (int i = 0; i < REGION_ARENAS; i++)
        if (regions->arenas[i].bytes > 0)
            *region_argument(launcher, i) = allocate_arena(emitter, regions->arenas[i]);
    *region_argument(launcher, REGION_NEXT) =
        emitter_add_variable(emitter, ir_builder_int_type(emitter->builder, 32), "next_region");
    for (int slot = 0; slot < regions->once_types.count; slot++)
        *region_argument(launcher, region_once_parameter(slot) + 1) =
            emitter_add_variable(emitter, regions->once_types.items[slot], "once");
}

typedef void PlanEmitter(Launcher *launcher, const Region *region, const ItemPlan *plan);

// Sub-groups follow the linear local id, so they span rows unless each row holds a whole number of
// them, or there is only one row.
static LLVMValueRef build_sub_groups_span_rows(Emitter *emitter)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMValueRef row = *emitter_query(emitter, QUERY_LOCAL_SIZE, 0);
    LLVMValueRef left_over = LLVMBuildAnd(
        builder, row, ir_i32(builder, emitter->compilation->kernel->sub_group_size - 1), "");
    return LLVMBuildAnd(builder, LLVMBuildIsNotNull(builder, left_over, ""),
                        LLVMBuildICmp(builder, LLVMIntNE, row, emitter_group_items(emitter), ""),
                        "span_rows");
}

static void emit_lockstep_version(Launcher *launcher, const Region *region, LLVMValueRef passage,
                                  bool may_merge, bool span_rows, PlanEmitter *emit)
{
    Compilation *compilation = launcher->emitter.compilation;
    const ItemPlan plan = plan_lockstep(compilation, passage, region->where, may_merge, span_rows);
    if (!compilation->failed)
        emit(launcher, region, &plan);
}

// Code for any group size has a version for each way in which sub-groups may lie.
static void emit_lockstep(Launcher *launcher, const Region *region, LLVMValueRef passage,
                          bool may_merge, PlanEmitter *emit)
{
    Emitter *emitter = &launcher->emitter;
    LLVMValueRef span_rows = build_sub_groups_span_rows(emitter);
    if (LLVMIsAConstant(span_rows)) {
        emit_lockstep_version(launcher, region, passage, may_merge, !LLVMIsNull(span_rows), emit);
        return;
    }
    LLVMBasicBlockRef after = ir_append_block(emitter->function, "versions_end");
    LLVMBasicBlockRef in_rows = emitter_begin_if(emitter, span_rows);
    emit_lockstep_version(launcher, region, passage, may_merge, true, emit);
    LLVMBuildBr(emitter->builder, after);
    LLVMPositionBuilderAtEnd(emitter->builder, in_rows);
    emit_lockstep_version(launcher, region, passage, may_merge, false, emit);
    emitter_end_if(emitter, after);
}

// Plans a passage, and emits each of its versions behind the test that picks one.
static void emit_versions(Launcher *launcher, const Region *region, LLVMValueRef passage,
                          bool may_merge, PlanEmitter *emit)
{
    if (needs_lockstep(passage)) {
        emit_lockstep(launcher, region, passage, may_merge, emit);
        return;
    }
    Emitter *emitter = &launcher->emitter;
    Versions versions = versions_plan(emitter->compilation, passage, region->where, may_merge);
    LLVMBasicBlockRef after =
        versions.special.count > 0 ? ir_append_block(emitter->function, "versions_end") : NULL;
    for (int i = 0; i < versions.special.count; i++) {
        const Version *version = &versions.special.items[i];
        LLVMBasicBlockRef otherwise =
            emitter_begin_if(emitter, divisors_test(&versions.divisors, version->premise,
                                                    emitter->builder, &emitter->arguments));
        emit(launcher, region, &version->plan);
        LLVMBuildBr(emitter->builder, after);
        LLVMPositionBuilderAtEnd(emitter->builder, otherwise);
    }
    if (!emitter->compilation->failed)
        emit(launcher, region, &versions.general);
    if (after)
        emitter_end_if(emitter, after);
    versions_free(&versions);
}

static void emit_items(Launcher *launcher, const Region *region, const ItemPlan *plan)
{
    item_loops_emit(&launcher->emitter, &(ItemRun){plan, region->in_cycle});
}

static void emit_passage(Launcher *launcher, const Region *region, const Passage *passage)
{
    if (launcher->only_plan) {
        emit_items(launcher, region, launcher->only_plan);
    } else if (passage->function && needs_lockstep(passage->function)) {
        emit_lockstep(launcher, region, passage->function, false, emit_items);
    } else if (passage->function) {
        ValueArray parts = split_guards(launcher->emitter.compilation, passage->function);
        for (int i = 0; i < parts.count; i++)
            emit_versions(launcher, region, parts.items[i], false, emit_items);
        ARRAY_FREE(&parts);
    }
}

// Branches on the next region, to one target for each of the region's successors.
static void emit_dispatch(Launcher *launcher, const Region *region, const BlockArray *targets)
{
    LLVMBuilderRef builder = launcher->emitter.builder;
    if (targets->count < 2) {
        if (targets->count == 1)
            LLVMBuildBr(builder, targets->items[0]);
        else
            LLVMBuildUnreachable(builder);
        return;
    }
    LLVMValueRef next = LLVMBuildLoad2(builder, ir_builder_int_type(builder, 32),
                                       *region_argument(launcher, REGION_NEXT), "");
    LLVMValueRef choice = LLVMBuildSwitch(builder, next, targets->items[0], targets->count - 1);
    for (int i = 1; i < targets->count; i++)
        LLVMAddCase(choice, ir_i32(builder, region->successors.items[i]), targets->items[i]);
}

// `starts` holds the block of each region, with the end of the group in the place of region 0.
static void emit_region(Launcher *launcher, const Region *region, const BlockArray *starts)
{
    Emitter *emitter = &launcher->emitter;
    const TypeArray *once_types = &launcher->regions->once_types;
    for (int slot = 0; slot < once_types->count; slot++) {
        LLVMValueRef *value = region_argument(launcher, region_once_parameter(slot));
        *value = LLVMBuildLoad2(emitter->builder, once_types->items[slot], value[1], "");
    }
    for (int i = 0; emitter->compilation->options->method == METHOD_UNROLL && i < REGION_ARENAS;
         i++)
        if (launcher->regions->arenas[i].bytes > 0)
            pin_arena(emitter, *region_argument(launcher, i));
    if (region->control) {
        accesses_forget_scopes(region->control);
        emitter_inline(emitter, region->control, NULL, NULL);
    }
    if (region->ends_by_default)
        LLVMBuildStore(emitter->builder, ir_i32(emitter->builder, REGION_END),
                       *region_argument(launcher, REGION_NEXT));
    bool one_passage = region->passages.items[0].next == REGION_ANY;
    if (one_passage)
        emit_passage(launcher, region, &region->passages.items[0]);
    BlockArray targets = {0};
    for (int i = 0; i < region->successors.count; i++)
        ARRAY_PUSH(&targets, one_passage ? starts->items[region->successors.items[i]]
                                         : ir_append_block(emitter->function, "passage"));
    emit_dispatch(launcher, region, &targets);
    for (int i = 0; !one_passage && i < targets.count; i++) {
        LLVMPositionBuilderAtEnd(emitter->builder, targets.items[i]);
        emit_passage(launcher, region, &region->passages.items[i]);
        LLVMBuildBr(emitter->builder, starts->items[region->successors.items[i]]);
    }
    ARRAY_FREE(&targets);
}

static void emit_group(Launcher *launcher, const LLVMValueRef ids[LAUNCH_DIMENSIONS])
{
    Emitter *emitter = &launcher->emitter;
    for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++) {
        *emitter_query(emitter, QUERY_GROUP_ID, dimension) = ids[dimension];
        *emitter_query(emitter, QUERY_GLOBAL_ID, dimension) =
            emitter_add(emitter,
                        emitter_multiply(emitter, ids[dimension],
                                         *emitter_query(emitter, QUERY_LOCAL_SIZE, dimension)),
                        *emitter_query(emitter, QUERY_GLOBAL_OFFSET, dimension));
    }
    const Regions *regions = launcher->regions;
    if (emitter->compilation->takes_turns) {
        turn_loop_emit(emitter, regions->signature);
        return;
    }
    // Nothing is handed from one group to the next.
    for (int slot = 0; slot < regions->once_types.count; slot++)
        LLVMBuildStore(emitter->builder, LLVMGetUndef(regions->once_types.items[slot]),
                       *region_argument(launcher, region_once_parameter(slot) + 1));
    BlockArray starts = {0};
    for (int i = 0; i < regions->regions.count; i++)
        ARRAY_PUSH(&starts,
                   ir_append_block(emitter->function, i == REGION_END ? "group_end" : "region"));
    for (int i = 0; i < regions->regions.count; i++) {
        if (i > 0)
            LLVMPositionBuilderAtEnd(emitter->builder, starts.items[i]);
        emit_region(launcher, &regions->regions.items[i], &starts);
    }
    LLVMMoveBasicBlockAfter(starts.items[REGION_END], LLVMGetLastBasicBlock(emitter->function));
    LLVMPositionBuilderAtEnd(emitter->builder, starts.items[REGION_END]);
    ARRAY_FREE(&starts);
}

// Each group is a call of `group_function`, or if that is NULL, in place.
static void emit_group_loops(Launcher *launcher, LLVMValueRef group_function)
{
    Emitter *emitter = &launcher->emitter;
    const Compilation *compilation = emitter->compilation;
    OpenLoop loops[LAUNCH_DIMENSIONS];
    LLVMValueRef begins[LAUNCH_DIMENSIONS], ends[LAUNCH_DIMENSIONS], ids[LAUNCH_DIMENSIONS];
    for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++)
        emitter_load_group_range(emitter, dimension, &begins[dimension], &ends[dimension]);
    for (int dimension = LAUNCH_DIMENSIONS; dimension-- > 0;) {
        loops[dimension] = emitter_begin_loop(emitter, begins[dimension], "group");
        ids[dimension] = loops[dimension].counter;
    }
    if (!group_function && compilation_allows(compilation, PASS_INDEPENDENCE))
        emitter->between_groups = shim_distinct_node(compilation->context);
    if (group_function)
        ir_build_call(emitter->builder, group_function,
                      (LLVMValueRef[]){emitter->block, ids[0], ids[1], ids[2]},
                      1 + LAUNCH_DIMENSIONS);
    else
        emit_group(launcher, ids);
    for (int dimension = 0; dimension < LAUNCH_DIMENSIONS; dimension++)
        emitter_end_loop(emitter, loops[dimension], 1, LLVMIntNE, ends[dimension],
                         (LoopFacts){.independent = emitter->between_groups,
                                     .items = compilation_group_items(compilation)});
}

// For a kernel with one region, whose plan may merge the groups.
static void emit_range(Launcher *launcher, const Region *region, const ItemPlan *plan)
{
    launcher->only_plan = plan;
    launcher->emitter.between_groups = NULL;
    if (plan_is_merged(plan))
        emit_items(launcher, region, plan);
    else
        emit_group_loops(launcher, NULL);
}

static LLVMValueRef build_group_function(Compilation *compilation, const Regions *regions)
{
    Launcher group = {start_function(compilation, GROUP_FUNCTION_PREFIX, LAUNCH_DIMENSIONS),
                      regions, NULL};
    LLVMValueRef function = group.emitter.function;
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "noinline");
    load_arguments(&group);
    emit_group(&group, (LLVMValueRef[]){LLVMGetParam(function, 1), LLVMGetParam(function, 2),
                                        LLVMGetParam(function, 3)});
    finish_function(&group.emitter);
    return function;
}

static bool check_private_size(Compilation *compilation, const Regions *regions)
{
    KernelInfo *kernel = compilation->kernel;
    for (int i = 0; i < REGION_ARENAS; i++)
        kernel->private_bytes += regions->arenas[i].bytes;
    int items = compilation_group_items(compilation);
    if (kernel->private_bytes * (items > 0 ? items : LAUNCH_MAX_GROUP_ITEMS) <= MAX_PRIVATE_BYTES)
        return true;
    return compilation_fail(
        compilation, (Location){0},
        "kernel '%s' keeps %" G_GINT64_FORMAT " bytes for each work-item across "
        "a barrier, and a group may keep %d MiB; use less, or fix a smaller group size",
        kernel->name, kernel->private_bytes, MAX_PRIVATE_BYTES >> 20);
}

void launcher_build(Compilation *compilation, const Regions *regions)
{
    if (!check_private_size(compilation, regions))
        return;
    LLVMValueRef group_function =
        compilation->options->call_per_group ? build_group_function(compilation, regions) : NULL;
    Launcher launcher = {start_function(compilation, LAUNCHER_PREFIX, 0), regions, NULL};
    if (!group_function)
        load_arguments(&launcher);
    const Region *region = regions->regions.items;
    LLVMValueRef first = regions->regions.count == 1 ? region->passages.items[0].function : NULL;
    if (!group_function && first)
        emit_versions(&launcher, region, first, !function_uses_local_memory(first), emit_range);
    else
        emit_group_loops(&launcher, group_function);
    finish_function(&launcher.emitter);
}
