// Turns what a task cannot do alone into system calls: ids, barriers, atomics, volatile accesses to
// global memory, and taking turns at printf, whose variables a node's cores share.
#include "isa/manycore/atomic_request.h"
#include "pipeline/kernel/manycore/steps.h"
#include "pipeline/libraries/manycore/kernel_record.h"

#include <glib.h>
#include <string.h>

enum { CALL_ARGUMENTS = 3, NO_OPERATION = -1 };

static LLVMValueRef build_system_call(LLVMBuilderRef builder, ManycoreCall number,
                                      LLVMValueRef *arguments, int count)
{
    static const char *const inputs[] = {"", ",0", ",0,{r2}", ",0,{r2},{r3}"};
    const bool has_effects = number != SYS_TASK_ID;
    LLVMTypeRef word = ir_builder_int_type(builder, 32);
    LLVMTypeRef type = LLVMFunctionType(word, (LLVMTypeRef[]){word, word, word}, count, false);
    g_autofree char *text = g_strdup_printf("sys %d", number);
    g_autofree char *constraints =
        g_strconcat("={r1}", inputs[count], has_effects ? ",~{memory}" : "", NULL);
    LLVMValueRef code = LLVMGetInlineAsm(type, text, strlen(text), constraints, strlen(constraints),
                                         has_effects, false, LLVMInlineAsmDialectATT, false);
    LLVMValueRef call = LLVMBuildCall2(builder, type, code, arguments, count, "");
    static const char *const pure[] = {"nounwind", "willreturn", "memory"};
    for (size_t i = 0; i < (has_effects ? 1 : G_N_ELEMENTS(pure)); i++)
        LLVMAddCallSiteAttribute(
            call, LLVMAttributeFunctionIndex,
            LLVMCreateEnumAttribute(ir_context(call),
                                    LLVMGetEnumAttributeKindForName(pure[i], strlen(pure[i])), 0));
    return call;
}

static void build_interrupt(LLVMBuilderRef builder, InterruptCause cause)
{
    build_system_call(
        builder, SYS_ARACHNOC_INTERRUPT,
        (LLVMValueRef[]){ir_i32(builder, cause), ir_i32(builder, 0), ir_i32(builder, 0)},
        CALL_ARGUMENTS);
}

void end_task_with_sync(LLVMValueRef task)
{
    FOR_EACH_BLOCK (block, task) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
        if (!ir_is(end, LLVMRet))
            continue;
        LLVMBuilderRef builder = ir_builder_before(end);
        build_interrupt(builder, CAUSE_SYNC | CAUSE_ENDS);
        LLVMDisposeBuilder(builder);
    }
}

// NULL unless the call asks for an id that the task was started with.
static LLVMValueRef id_parameter(LLVMValueRef call)
{
    LLVMValueRef function = ir_function_of(call);
    int64_t kind, dimension;
    const bool is_passed = g_str_has_prefix(ir_name(function), GROUP_FUNCTION_PREFIX) &&
                           ir_constant_value(LLVMGetOperand(call, 0), &kind) && kind == ID_GLOBAL &&
                           ir_constant_value(LLVMGetOperand(call, 1), &dimension) &&
                           dimension >= 0 && dimension < RANGE_DIMENSIONS;
    return is_passed ? LLVMGetParam(function, 1 + dimension) : NULL;
}

static void lower_call(LLVMValueRef call, PlatformKind platform)
{
    LLVMBuilderRef builder = ir_builder_before(call);
    if (ir_calls(call, TASK_ID_FUNCTION) && id_parameter(call)) {
        ir_replace(call, id_parameter(call));
    } else if (ir_calls(call, TASK_ID_FUNCTION)) {
        LLVMValueRef arguments[] = {LLVMGetOperand(call, 0), LLVMGetOperand(call, 1)};
        LLVMValueRef id = build_system_call(builder, SYS_TASK_ID, arguments, 2);
        ir_set_metadata(id, "range", ir_metadata(call, "range"));
        ir_replace(call, id);
    } else if (ir_calls(call, TASK_BARRIER_FUNCTION)) {
        if (platform == PLATFORM_METAL)
            build_system_call(builder, SYS_METAL_BARRIER, NULL, 0);
        else
            build_interrupt(builder, CAUSE_BARRIER | CAUSE_WAITS);
        LLVMInstructionEraseFromParent(call);
    } else if (ir_calls(call, "__opencl_printf")) {
        LLVMSetTailCall(call, false);
        build_system_call(builder, SYS_LOCK_NODE, NULL, 0);
        LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(call));
        build_system_call(builder, SYS_UNLOCK_NODE, NULL, 0);
    }
    LLVMDisposeBuilder(builder);
}

static int operation_of(LLVMValueRef access)
{
    static const struct {
        LLVMAtomicRMWBinOp update;
        AtomicOperation operation;
    } updates[] = {{LLVMAtomicRMWBinOpXchg, ATOMIC_EXCHANGE},
                   {LLVMAtomicRMWBinOpAdd, ATOMIC_ADD},
                   {LLVMAtomicRMWBinOpSub, ATOMIC_SUB},
                   {LLVMAtomicRMWBinOpAnd, ATOMIC_AND},
                   {LLVMAtomicRMWBinOpOr, ATOMIC_OR},
                   {LLVMAtomicRMWBinOpXor, ATOMIC_XOR},
                   {LLVMAtomicRMWBinOpMin, ATOMIC_MIN},
                   {LLVMAtomicRMWBinOpMax, ATOMIC_MAX},
                   {LLVMAtomicRMWBinOpUMin, ATOMIC_UMIN},
                   {LLVMAtomicRMWBinOpUMax, ATOMIC_UMAX},
                   {LLVMAtomicRMWBinOpUIncWrap, ATOMIC_INCREMENT},
                   {LLVMAtomicRMWBinOpUDecWrap, ATOMIC_DECREMENT}};
    if (!ir_is(access, LLVMAtomicRMW))
        return ir_is(access, LLVMLoad)    ? ATOMIC_READ
               : ir_is(access, LLVMStore) ? ATOMIC_EXCHANGE
                                          : ATOMIC_COMPARE_EXCHANGE;
    for (size_t i = 0; i < G_N_ELEMENTS(updates); i++)
        if (updates[i].update == LLVMGetAtomicRMWBinOp(access))
            return updates[i].operation;
    return NO_OPERATION;
}

static LLVMValueRef address_of(LLVMValueRef access)
{
    return LLVMGetOperand(access, ir_is(access, LLVMStore));
}

// What it stores, or for a load, itself.
static LLVMValueRef value_of(LLVMValueRef access)
{
    return ir_is(access, LLVMLoad)    ? access
           : ir_is(access, LLVMStore) ? LLVMGetOperand(access, 0)
                                      : LLVMGetOperand(access, LLVMGetNumOperands(access) - 1);
}

// 0 unless it is one aligned number.
static unsigned bits_of(LLVMValueRef access)
{
    LLVMTypeRef type = LLVMTypeOf(value_of(access));
    const LLVMTypeKind kind = LLVMGetTypeKind(type);
    const unsigned bits = kind == LLVMIntegerTypeKind  ? LLVMGetIntTypeWidth(type)
                          : kind == LLVMFloatTypeKind  ? 32
                          : kind == LLVMDoubleTypeKind ? 64
                                                       : 0;
    const bool is_whole = bits >= 8 && bits <= 64 && (bits & (bits - 1)) == 0;
    return is_whole && 8 * LLVMGetAlignment(access) >= bits ? bits : 0;
}

static bool goes_to_platform(LLVMValueRef instruction)
{
    if (!ir_is(instruction, LLVMLoad) && !ir_is(instruction, LLVMStore))
        return ir_is(instruction, LLVMAtomicRMW) || ir_is(instruction, LLVMAtomicCmpXchg);
    // An atomic access may be through a generic pointer.
    const unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(address_of(instruction)));
    const bool is_atomic = LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    return (is_atomic ? space != SPACE_LOCAL
                      : LLVMGetVolatile(instruction) && space == SPACE_GLOBAL) &&
           bits_of(instruction) > 0;
}

static LLVMValueRef build_wide(LLVMBuilderRef builder, LLVMValueRef value, unsigned bits)
{
    return LLVMBuildZExtOrBitCast(
        builder, LLVMBuildBitCast(builder, value, ir_builder_int_type(builder, bits), ""),
        ir_builder_int_type(builder, 64), "");
}

static bool lower_access(LLVMValueRef access, Error *error)
{
    const int operation = operation_of(access);
    const unsigned bits = bits_of(access);
    if (operation == NO_OPERATION || bits == 0 ||
        (bits < 32 && (operation == ATOMIC_MIN || operation == ATOMIC_MAX)))
        return error_at(error, EXIT_FAILED, ir_location(access),
                        "a manycore has only the atomic operations of OpenCL C 1.2");
    LLVMBuilderRef builder = ir_builder_before(access);
    LLVMTypeRef word = ir_builder_int_type(builder, 32), wide = ir_builder_int_type(builder, 64);
    const bool compares = operation == ATOMIC_COMPARE_EXCHANGE;
    LLVMValueRef arguments[] = {
        LLVMBuildPtrToInt(builder, address_of(access), word, ""),
        ir_i32(builder, operation | bits / 8 << 16),
        operation == ATOMIC_READ ? LLVMConstNull(wide)
                                 : build_wide(builder, value_of(access), bits),
        compares ? build_wide(builder, LLVMGetOperand(access, 1), bits) : LLVMConstNull(wide)};
    LLVMValueRef function = declare_function(ir_builder_module(builder), ATOMIC_FUNCTION, wide,
                                             (LLVMTypeRef[]){word, word, wide, wide}, 4);
    LLVMValueRef old = ir_build_call(builder, function, arguments, G_N_ELEMENTS(arguments));
    if (ir_is(access, LLVMStore)) {
        LLVMInstructionEraseFromParent(access);
    } else {
        old = LLVMBuildBitCast(
            builder, LLVMBuildTruncOrBitCast(builder, old, ir_builder_int_type(builder, bits), ""),
            LLVMTypeOf(value_of(access)), "");
        if (compares)
            old = LLVMBuildInsertValue(
                builder,
                LLVMBuildInsertValue(builder, LLVMGetPoison(LLVMTypeOf(access)), old, 0, ""),
                LLVMBuildICmp(builder, LLVMIntEQ, old, LLVMGetOperand(access, 1), ""), 1, "");
        ir_replace(access, old);
    }
    LLVMDisposeBuilder(builder);
    return true;
}

bool lower_platform_calls(LLVMModuleRef module, PlatformKind platform, Error *error)
{
    FOR_EACH_FUNCTION (function, module) {
        FOR_EACH_INSTRUCTION_IN_FUNCTION (instruction, function) {
            if (ir_callee(instruction))
                lower_call(instruction, platform);
            else if (goes_to_platform(instruction) && !lower_access(instruction, error))
                return false;
        }
    }
    return true;
}
