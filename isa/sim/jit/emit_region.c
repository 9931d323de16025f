// The control flow of a region: its blocks, their counters, and the ways out.
#include "isa/sim/jit/emit.h"

// An exit that was used less often shares its code with the other rare ones.
enum { RARE_USES = 64 };

// LLVM's preserve_none: no register is saved, so a tail call is a bare jump.
#if defined(__x86_64__) || defined(__aarch64__)
enum { REGION_CONVENTION = 21 };
#else
enum { REGION_CONVENTION = LLVMCCallConv };
#endif

#define STACK_POINTER ((RegisterBits){{UINT64_C(1) << REGISTER_SP}})

char *emit_region_name(int number)
{
    return g_strdup_printf("region%d", number);
}

static LLVMValueRef read_fuel(HostEmitter *emitter)
{
    return LLVMBuildLoad2(emitter->builder, emitter->wide, emitter->fuel, "");
}

static void jump_to(HostEmitter *emitter, LLVMValueRef code)
{
    LLVMValueRef arguments[] = {emitter->core_base, emitter->memory, read_fuel(emitter)};
    LLVMValueRef call = LLVMBuildCall2(emitter->builder, emitter->region_type, code, arguments,
                                       G_N_ELEMENTS(arguments), "");
    LLVMSetInstructionCallConv(call, REGION_CONVENTION);
    LLVMSetTailCallKind(call, LLVMTailCallKindMustTail);
    LLVMBuildRet(emitter->builder, call);
}

static void require_or_leave(HostEmitter *emitter, LLVMValueRef condition, LLVMValueRef exit)
{
    emit_require(emitter, condition, emit_hand_over(emitter, &emitter->to_engine, exit));
}

static void jump_through(HostEmitter *emitter, LLVMValueRef code_address, LLVMValueRef exit)
{
    LLVMValueRef code = emit_load(emitter, emitter->pointer, code_address);
    require_or_leave(emitter, LLVMBuildIsNotNull(emitter->builder, code, ""), exit);
    jump_to(emitter, code);
}

static void spend_fuel(HostEmitter *emitter, LLVMValueRef cycles)
{
    LLVMBuildStore(emitter->builder, LLVMBuildSub(emitter->builder, read_fuel(emitter), cycles, ""),
                   emitter->fuel);
}

static LLVMValueRef has_fuel(HostEmitter *emitter)
{
    return LLVMBuildICmp(emitter->builder, LLVMIntSGE, read_fuel(emitter), emit_wide(emitter, 0),
                         "");
}

static void require_fuel(HostEmitter *emitter, LLVMValueRef exit)
{
    require_or_leave(emitter, has_fuel(emitter), exit);
}

// A run that reaches the cycle limit ends, but one that stops for a sample goes on: so it needs the
// registers that would have stayed in the host's until the region is left.
static void stop_for_sample(HostEmitter *emitter, const HostRegionBlock *next, LLVMValueRef exit)
{
    LLVMBasicBlockRef here = LLVMGetInsertBlock(emitter->builder);
    LLVMBasicBlockRef stopping = emit_new_block(emitter);
    LLVMPositionBuilderAtEnd(emitter->builder, stopping);
    emit_store_registers(emitter, register_bits_without(next->needed, next->surviving));
    LLVMBuildBr(emitter->builder, emit_hand_over(emitter, &emitter->to_engine, exit));
    LLVMPositionBuilderAtEnd(emitter->builder, here);
    emit_require(emitter, has_fuel(emitter), stopping);
}

static LLVMValueRef exit_field(HostEmitter *emitter, LLVMValueRef exit, size_t offset)
{
    return emit_offset(emitter, exit, emit_wide(emitter, offset));
}

static LLVMValueRef counter_of(HostEmitter *emitter, BlockExit *exit)
{
    ExitArray *counted = emitter->counted_exits;
    if (counted->count == NATIVE_COUNTERS)
        return emit_host_address(emitter, (uintptr_t)&exit->count);
    ARRAY_PUSH(counted, exit);
    return emit_core_field(emitter, &emitter->core->native_counts[counted->count - 1]);
}

static void jump_indirectly(HostEmitter *emitter, const BlockExit *exit, LLVMValueRef target)
{
    LLVMBuilderRef builder = emitter->builder;
    const WordTable *words = &emitter->core->words;
    LLVMValueRef self = emit_host_address(emitter, (uintptr_t)exit);
    if (exit->block->after.count > 0) {
        LLVMBuildBr(builder, emit_hand_over(emitter, &emitter->to_engine, self));
        return;
    }
    LLVMValueRef offset =
        LLVMBuildSub(builder, target, emit_scalar(emitter, words->first_address), "");
    LLVMValueRef place = emit_rotate_right(emitter, offset, 2);
    require_or_leave(
        emitter,
        LLVMBuildICmp(builder, LLVMIntULT, place, emit_scalar(emitter, words->place_count), ""),
        self);
    place = LLVMBuildZExt(builder, place, emitter->wide, "");
    LLVMValueRef table = emit_host_address(emitter, (uintptr_t)emitter->native_code);
    jump_through(emitter, LLVMBuildGEP2(builder, emitter->pointer, table, &place, 1, ""), self);
}

static void jump_out(HostEmitter *emitter, const BlockExit *exit)
{
    LLVMValueRef function = g_hash_table_lookup(emitter->functions, exit->target);
    if (function)
        jump_to(emitter, function);
    else
        jump_through(emitter, emit_host_address(emitter, (uintptr_t)&exit->native),
                     emit_host_address(emitter, (uintptr_t)exit));
}

// `successor` is the exit's block, whose code is among `starts`, or else OUTSIDE_REGION. `target`
// is where an indirect exit leads.
static void emit_exit(HostEmitter *emitter, BlockExit *exit, int successor,
                      const LLVMBasicBlockRef *starts, LLVMValueRef target)
{
    LLVMBasicBlockRef next = successor == OUTSIDE_REGION ? NULL : starts[successor];
    LLVMValueRef self = emit_host_address(emitter, (uintptr_t)exit);
    if (!next && !exit->is_indirect && block_exit_uses(exit) < RARE_USES) {
        LLVMBuildBr(emitter->builder, emit_hand_over(emitter, &emitter->rare_exit, self));
        return;
    }
    emit_add_to_counter(emitter, counter_of(emitter, exit), emit_wide(emitter, 1));
    spend_fuel(emitter, emit_wide(emitter, exit->cycles));
    if (exit->is_indirect)
        emit_store(emitter, target, emit_core_field(emitter, &emitter->core->pc));
    if (exit->may_loop && next && emitter->core->lane_watch)
        stop_for_sample(emitter, &emitter->region->blocks.items[successor], self);
    else if (exit->may_loop)
        require_fuel(emitter, self);
    if (next)
        LLVMBuildBr(emitter->builder, next);
    else if (exit->is_indirect)
        jump_indirectly(emitter, exit, target);
    else
        jump_out(emitter, exit);
}

static void emit_rare_exit(HostEmitter *emitter)
{
    LLVMValueRef exit = emitter->rare_exit.value;
    emit_add_to_counter(emitter, exit_field(emitter, exit, offsetof(BlockExit, count)),
                        emit_wide(emitter, 1));
    LLVMValueRef cycles =
        emit_load(emitter, emitter->scalar, exit_field(emitter, exit, offsetof(BlockExit, cycles)));
    spend_fuel(emitter, LLVMBuildZExt(emitter->builder, cycles, emitter->wide, ""));
    require_fuel(emitter, exit);
    jump_through(emitter, exit_field(emitter, exit, offsetof(BlockExit, native)), exit);
}

// Returns the condition of the word's branch or the target of its jump, if it has one.
static LLVMValueRef emit_word(HostEmitter *emitter, const BlockStep *step)
{
    const DecodedWord *word = step->word;
    LLVMValueRef results[MAX_SLOTS] = {0};
    LLVMValueRef control = NULL;
    if (word->load_count + word->store_count > 0)
        emit_accesses(emitter, step, results);
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (form_names_counter(operation->form))
            emit_counter_operation(emitter, operation);
        else if (operation != word->branch && !operation_is_access(operation))
            results[operation->slot] = emit_compute(emitter, operation);
    if (word->branch && !word_ends_loop(word)) {
        control = word->branch->form->action == ACTION_BRANCH
                      ? emit_condition(emitter, word->branch)
                      : emit_read(emitter, word->branch->sources[0]);
        results[word->branch->slot] = emit_scalar(emitter, word->next);
    }
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (operation_is_guarded(operation) && operand_is_register(operation->result))
            results[operation->slot] = LLVMBuildSelect(
                emitter->builder, emit_guard(emitter, operation), results[operation->slot],
                emit_read(emitter, operation->result), "");
    for (const Operation *operation = word->operations; operation < word_end(word); operation++) {
        emit_write(emitter, operation->result, results[operation->slot]);
        const Operand base = operation_stepped_base(operation);
        if (operand_is_register(base))
            emit_write(emitter, base,
                       LLVMBuildAdd(emitter->builder, emit_read(emitter, base),
                                    emit_read(emitter, operation->sources[ACCESS_STEP]), ""));
        // sp is stored back at once, so that a fault can be recognized as a stack overflow.
        if (operands_are_same_register(operation->result, (Operand){OPERAND_SCALAR, REGISTER_SP}))
            emit_store_registers(emitter, STACK_POINTER);
    }
    return word->marks ? emit_marks(emitter, word->marks, control) : control;
}

static RegisterBits stored_at_exit(const HostEmitter *emitter, const HostRegionBlock *block,
                                   ExitKind kind)
{
    const int next = block->successors[kind];
    const RegisterBits surviving =
        next == OUTSIDE_REGION ? ALL_REGISTERS : emitter->region->blocks.items[next].surviving;
    return register_bits_without(register_bits_common(block->written, surviving), STACK_POINTER);
}

static void emit_block(HostEmitter *emitter, const HostRegionBlock *member,
                       const LLVMBasicBlockRef *starts)
{
    DecodedBlock *block = member->block;
    LLVMValueRef control = NULL;
    for (int index = 0; index < block->word_count; index++)
        control = emit_word(emitter, &block->steps[index]);

    LLVMBasicBlockRef here = LLVMGetInsertBlock(emitter->builder);
    LLVMBasicBlockRef ways[EXIT_KINDS] = {here, here};
    RegisterBits stored = NO_REGISTERS;
    if (block->exits[EXIT_FALLING].exists && block->exits[EXIT_TAKEN].exists) {
        stored = register_bits_common(stored_at_exit(emitter, member, EXIT_FALLING),
                                      stored_at_exit(emitter, member, EXIT_TAKEN));
        emit_store_registers(emitter, stored);
        ways[EXIT_FALLING] = emit_new_block(emitter);
        ways[EXIT_TAKEN] = emit_new_block(emitter);
        emit_branch(emitter, control, ways[EXIT_TAKEN], ways[EXIT_FALLING],
                    block_exit_uses(&block->exits[EXIT_TAKEN]),
                    block_exit_uses(&block->exits[EXIT_FALLING]));
    }
    for (ExitKind kind = 0; kind < EXIT_KINDS; kind++) {
        if (!block->exits[kind].exists)
            continue;
        const int next = member->successors[kind];
        LLVMPositionBuilderAtEnd(emitter->builder, ways[kind]);
        emit_store_registers(emitter,
                             register_bits_without(stored_at_exit(emitter, member, kind), stored));
        emit_exit(emitter, &block->exits[kind], next, starts, control);
    }
}

static bool begin_shared(HostEmitter *emitter, const SharedBlock *shared)
{
    if (shared->block)
        LLVMPositionBuilderAtEnd(emitter->builder, shared->block);
    return shared->block != NULL;
}

static void emit_shared_blocks(HostEmitter *emitter)
{
    if (begin_shared(emitter, &emitter->access_fault))
        emit_access_fault(emitter);
    if (begin_shared(emitter, &emitter->after_fault))
        LLVMBuildRet(emitter->builder, emitter->after_fault.value);
    if (begin_shared(emitter, &emitter->rare_exit))
        emit_rare_exit(emitter);
    if (begin_shared(emitter, &emitter->to_engine)) {
        emit_store_cycles(emitter);
        LLVMBuildRet(emitter->builder, emitter->to_engine.value);
    }
}

static void emit_region(HostEmitter *emitter, const HostRegion *region)
{
    emitter->region = region;
    emitter->function = g_hash_table_lookup(emitter->functions, region->blocks.items[0].block);
    emitter->core_base = LLVMGetParam(emitter->function, 0);
    emitter->memory = LLVMGetParam(emitter->function, 1);
    memset(emitter->registers, 0, sizeof emitter->registers);
    emitter->access_fault = emitter->after_fault = emitter->rare_exit = emitter->to_engine =
        (SharedBlock){0};
    LLVMPositionBuilderAtEnd(emitter->prologue, emit_new_block(emitter));
    emitter->fuel = LLVMBuildAlloca(emitter->prologue, emitter->wide, "");
    LLVMBuildStore(emitter->prologue, LLVMGetParam(emitter->function, 2), emitter->fuel);

    g_autofree LLVMBasicBlockRef *starts = g_new(LLVMBasicBlockRef, region->blocks.count);
    for (int index = 0; index < region->blocks.count; index++)
        starts[index] = emit_new_block(emitter);
    for (int index = 0; index < region->blocks.count; index++) {
        LLVMPositionBuilderAtEnd(emitter->builder, starts[index]);
        emit_block(emitter, &region->blocks.items[index], starts);
    }
    emit_shared_blocks(emitter);
    LLVMBuildBr(emitter->prologue, starts[0]);
}

static LLVMValueRef add_function(HostEmitter *emitter, const char *name, LLVMTypeRef type)
{
    static const char attribute[] = "nounwind";
    LLVMValueRef function = LLVMAddFunction(emitter->module, name, type);
    const unsigned kind = LLVMGetEnumAttributeKindForName(attribute, strlen(attribute));
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(emitter->context, kind, 0));
    // A hidden function is jumped to directly, not through a table.
    LLVMSetVisibility(function, LLVMHiddenVisibility);
    return function;
}

static void emit_entry_function(HostEmitter *emitter)
{
    LLVMTypeRef types[] = {emitter->pointer, emitter->pointer, emitter->pointer, emitter->wide};
    LLVMValueRef parameters[G_N_ELEMENTS(types)];
    emitter->function =
        add_function(emitter, NATIVE_ENTRY_FUNCTION,
                     LLVMFunctionType(emitter->pointer, types, G_N_ELEMENTS(types), false));
    LLVMGetParams(emitter->function, parameters);
    LLVMPositionBuilderAtEnd(emitter->builder, emit_new_block(emitter));
    LLVMValueRef call = LLVMBuildCall2(emitter->builder, emitter->region_type, parameters[0],
                                       parameters + 1, G_N_ELEMENTS(types) - 1, "");
    LLVMSetInstructionCallConv(call, REGION_CONVENTION);
    LLVMBuildRet(emitter->builder, call);
}

static void make_types(HostEmitter *emitter)
{
    emitter->byte = LLVMInt8TypeInContext(emitter->context);
    emitter->scalar = LLVMInt32TypeInContext(emitter->context);
    emitter->wide = LLVMInt64TypeInContext(emitter->context);
    emitter->pointer = LLVMPointerTypeInContext(emitter->context, 0);
    emitter->vector = LLVMVectorType(emitter->scalar, emitter->core->machine.lanes);
    LLVMTypeRef parameters[] = {emitter->pointer, emitter->pointer, emitter->wide};
    emitter->region_type =
        LLVMFunctionType(emitter->pointer, parameters, G_N_ELEMENTS(parameters), false);
}

void emit_module(HostEmitter *emitter, const HostRegionArray *regions, int first)
{
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    emitter->functions = functions;
    emitter->builder = LLVMCreateBuilderInContext(emitter->context);
    emitter->prologue = LLVMCreateBuilderInContext(emitter->context);
    make_types(emitter);
    if (first == 0)
        emit_entry_function(emitter);
    for (int index = 0; index < regions->count; index++) {
        g_autofree char *name = emit_region_name(first + index);
        LLVMValueRef function = add_function(emitter, name, emitter->region_type);
        LLVMSetFunctionCallConv(function, REGION_CONVENTION);
        g_hash_table_insert(functions, regions->items[index].blocks.items[0].block, function);
    }
    for (int index = 0; index < regions->count; index++)
        emit_region(emitter, &regions->items[index]);
    LLVMDisposeBuilder(emitter->builder);
    LLVMDisposeBuilder(emitter->prologue);
}
