// What the other parts of the emitter share: constants, host memory, the core's registers as
// variables, and branches.
#include "isa/sim/jit/emit.h"

enum { LIKELY_COUNT = 1 << 20 };

LLVMValueRef emit_scalar(const HostEmitter *emitter, uint32_t value)
{
    return LLVMConstInt(emitter->scalar, value, false);
}

LLVMValueRef emit_wide(const HostEmitter *emitter, uint64_t value)
{
    return LLVMConstInt(emitter->wide, value, false);
}

LLVMValueRef emit_host_address(const HostEmitter *emitter, uintptr_t address)
{
    return LLVMConstIntToPtr(emit_wide(emitter, address), emitter->pointer);
}

LLVMValueRef emit_offset(HostEmitter *emitter, LLVMValueRef base, LLVMValueRef bytes)
{
    bytes = LLVMBuildZExtOrBitCast(emitter->builder, bytes, emitter->wide, "");
    return LLVMBuildGEP2(emitter->builder, emitter->byte, base, &bytes, 1, "");
}

LLVMValueRef emit_core_field(HostEmitter *emitter, const void *field)
{
    const ptrdiff_t offset = (const char *)field - (const char *)emitter->core;
    return emit_offset(emitter, emitter->core_base, emit_wide(emitter, (uint64_t)offset));
}

LLVMValueRef emit_load(HostEmitter *emitter, LLVMTypeRef type, LLVMValueRef address)
{
    LLVMValueRef load = LLVMBuildLoad2(emitter->builder, type, address, "");
    LLVMSetAlignment(load, 1);
    return load;
}

static void set_metadata(const HostEmitter *emitter, LLVMValueRef instruction, const char *kind,
                         LLVMMetadataRef *operands, size_t count)
{
    LLVMMetadataRef node = LLVMMDNodeInContext2(emitter->context, operands, count);
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(emitter->context, kind, strlen(kind)),
                    LLVMMetadataAsValue(emitter->context, node));
}

// Of something that does not change while the region runs.
LLVMValueRef emit_constant_load(HostEmitter *emitter, LLVMTypeRef type, LLVMValueRef address)
{
    LLVMValueRef load = emit_load(emitter, type, address);
    set_metadata(emitter, load, "invariant.load", NULL, 0);
    return load;
}

void emit_store(HostEmitter *emitter, LLVMValueRef value, LLVMValueRef address)
{
    LLVMSetAlignment(LLVMBuildStore(emitter->builder, value, address), 1);
}

void emit_add_to_counter(HostEmitter *emitter, LLVMValueRef address, LLVMValueRef amount)
{
    LLVMValueRef count = emit_load(emitter, emitter->wide, address);
    emit_store(emitter, LLVMBuildAdd(emitter->builder, count, amount, ""), address);
}

LLVMValueRef emit_splat(HostEmitter *emitter, LLVMValueRef value)
{
    if (LLVMTypeOf(value) == emitter->vector)
        return value;
    LLVMValueRef poison = LLVMGetPoison(emitter->vector);
    LLVMValueRef first =
        LLVMBuildInsertElement(emitter->builder, poison, value, emit_scalar(emitter, 0), "");
    return LLVMBuildShuffleVector(emitter->builder, first, poison, LLVMConstNull(emitter->vector),
                                  "");
}

// For the intrinsics that are overloaded on the type of their first argument.
LLVMValueRef emit_intrinsic(HostEmitter *emitter, const char *name, LLVMValueRef *arguments,
                            int count)
{
    LLVMTypeRef type = LLVMTypeOf(arguments[0]);
    LLVMValueRef function = LLVMGetIntrinsicDeclaration(
        emitter->module, LLVMLookupIntrinsicID(name, strlen(name)), &type, 1);
    return LLVMBuildCall2(emitter->builder, LLVMGlobalGetValueType(function), function, arguments,
                          count, "");
}

LLVMValueRef emit_rotate_right(HostEmitter *emitter, LLVMValueRef value, int bits)
{
    LLVMValueRef arguments[] = {value, value, emit_scalar(emitter, (uint32_t)bits)};
    return bits == 0 ? value : emit_intrinsic(emitter, "llvm.fshr", arguments, 3);
}

static LLVMTypeRef register_type(const HostEmitter *emitter, int index)
{
    return index < SCALAR_INDEXES ? emitter->scalar : emitter->vector;
}

static LLVMValueRef register_home(HostEmitter *emitter, int index)
{
    const Simulator *core = emitter->core;
    return emit_core_field(emitter, index < SCALAR_INDEXES ? &core->scalars[index]
                                                           : core->vectors[index - SCALAR_INDEXES]);
}

static LLVMValueRef register_variable(HostEmitter *emitter, int index)
{
    if (emitter->registers[index])
        return emitter->registers[index];
    LLVMBuilderRef body = emitter->builder;
    emitter->builder = emitter->prologue;
    LLVMTypeRef type = register_type(emitter, index);
    LLVMValueRef home = register_home(emitter, index);
    LLVMValueRef first = register_bits_hold(emitter->region->written, index)
                             ? emit_load(emitter, type, home)
                             : emit_constant_load(emitter, type, home);
    emitter->registers[index] = LLVMBuildAlloca(emitter->builder, type, "");
    LLVMBuildStore(emitter->builder, first, emitter->registers[index]);
    emitter->builder = body;
    return emitter->registers[index];
}

static LLVMValueRef register_value(HostEmitter *emitter, int index)
{
    return LLVMBuildLoad2(emitter->builder, register_type(emitter, index),
                          register_variable(emitter, index), "");
}

LLVMValueRef emit_read(HostEmitter *emitter, Operand operand)
{
    return operand_is_register(operand) ? register_value(emitter, operand_register_index(operand))
                                        : emit_scalar(emitter, (uint32_t)operand.value);
}

LLVMValueRef emit_guard(HostEmitter *emitter, const Operation *operation)
{
    if (!operation_is_guarded(operation))
        return NULL;
    LLVMValueRef guard = emit_read(emitter, operation->sources[SOURCE_GUARD]);
    return (operation->guard_negated ? LLVMBuildIsNull : LLVMBuildIsNotNull)(emitter->builder,
                                                                             guard, "");
}

void emit_write(HostEmitter *emitter, Operand operand, LLVMValueRef value)
{
    if (operand_is_register(operand))
        LLVMBuildStore(emitter->builder, value,
                       register_variable(emitter, operand_register_index(operand)));
}

void emit_store_registers(HostEmitter *emitter, RegisterBits registers)
{
    registers = register_bits_common(registers, emitter->region->written);
    for (int part = 0; part < REGISTER_BITS_PARTS; part++) {
        for (uint64_t rest = registers.parts[part]; rest; rest &= rest - 1) {
            const int index = 64 * part + __builtin_ctzll(rest);
            emit_store(emitter, register_value(emitter, index), register_home(emitter, index));
        }
    }
}

LLVMValueRef emit_stop_cycles(HostEmitter *emitter)
{
    return emit_load(emitter, emitter->wide, emit_core_field(emitter, &emitter->core->stop_cycles));
}

void emit_store_cycles(HostEmitter *emitter)
{
    LLVMValueRef fuel = LLVMBuildLoad2(emitter->builder, emitter->wide, emitter->fuel, "");
    LLVMValueRef limit = emit_stop_cycles(emitter);
    emit_store(emitter, LLVMBuildSub(emitter->builder, limit, fuel, ""),
               emit_core_field(emitter, &emitter->core->cycles));
}

LLVMBasicBlockRef emit_new_block(const HostEmitter *emitter)
{
    return LLVMAppendBasicBlockInContext(emitter->context, emitter->function, "");
}

void emit_branch(HostEmitter *emitter, LLVMValueRef condition, LLVMBasicBlockRef yes,
                 LLVMBasicBlockRef no, uint64_t yes_count, uint64_t no_count)
{
    static const char kind[] = "branch_weights";
    const uint64_t scale = MAX(yes_count, no_count) / INT32_MAX + 1;
    LLVMMetadataRef weights[] = {LLVMMDStringInContext2(emitter->context, kind, strlen(kind)),
                                 LLVMValueAsMetadata(emit_scalar(emitter, yes_count / scale + 1)),
                                 LLVMValueAsMetadata(emit_scalar(emitter, no_count / scale + 1))};
    set_metadata(emitter, LLVMBuildCondBr(emitter->builder, condition, yes, no), "prof", weights,
                 G_N_ELEMENTS(weights));
}

void emit_require(HostEmitter *emitter, LLVMValueRef condition, LLVMBasicBlockRef otherwise)
{
    LLVMBasicBlockRef next = emit_new_block(emitter);
    emit_branch(emitter, condition, next, otherwise, LIKELY_COUNT, 0);
    LLVMPositionBuilderAtEnd(emitter->builder, next);
}

LLVMBasicBlockRef emit_hand_over(HostEmitter *emitter, SharedBlock *shared, LLVMValueRef value)
{
    LLVMBasicBlockRef here = LLVMGetInsertBlock(emitter->builder);
    if (!shared->block) {
        shared->block = emit_new_block(emitter);
        LLVMPositionBuilderAtEnd(emitter->builder, shared->block);
        shared->value = LLVMBuildPhi(emitter->builder, LLVMTypeOf(value), "");
        LLVMPositionBuilderAtEnd(emitter->builder, here);
    }
    LLVMAddIncoming(shared->value, &value, &here, 1);
    return shared->block;
}
