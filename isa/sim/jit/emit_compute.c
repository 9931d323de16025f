// The operations that only compute. The same IR serves scalars and lanes; core/lanes.h says what it
// must give.
#include "isa/sim/core/lanes.h"
#include "isa/sim/jit/emit.h"

// A type with the shape of `like`, a scalar or a vector, and other elements.
static LLVMTypeRef shaped(LLVMValueRef like, LLVMTypeRef element)
{
    LLVMTypeRef type = LLVMTypeOf(like);
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind
               ? LLVMVectorType(element, LLVMGetVectorSize(type))
               : element;
}

static LLVMValueRef constant_like(Emitter *emitter, LLVMValueRef like, uint32_t value)
{
    LLVMValueRef scalar = emit_scalar(emitter, value);
    return LLVMTypeOf(like) == emitter->vector ? emit_splat(emitter, scalar) : scalar;
}

static LLVMValueRef equals(Emitter *emitter, LLVMValueRef value, uint32_t constant)
{
    return LLVMBuildICmp(emitter->builder, LLVMIntEQ, value,
                         constant_like(emitter, value, constant), "");
}

static LLVMValueRef as_float(Emitter *emitter, LLVMValueRef bits)
{
    return LLVMBuildBitCast(emitter->builder, bits,
                            shaped(bits, LLVMFloatTypeInContext(emitter->context)), "");
}

static LLVMValueRef from_float(Emitter *emitter, LLVMValueRef value)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMValueRef bits = LLVMBuildBitCast(builder, value, shaped(value, emitter->scalar), "");
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealUNO, value, value, ""),
                           constant_like(emitter, bits, CANONICAL_NAN), bits, "");
}

// NULL if the action is no comparison.
LLVMValueRef emit_comparison(Emitter *emitter, Action action, LLVMValueRef a, LLVMValueRef b)
{
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): 0 stands for none
    static const LLVMIntPredicate of_integers[ACTION_COUNT] = {
        [ACTION_EQ] = LLVMIntEQ,          [ACTION_NE] = LLVMIntNE,
        [ACTION_LT] = LLVMIntSLT,         [ACTION_LTU] = LLVMIntULT,
        [ACTION_LE] = LLVMIntSLE,         [ACTION_LEU] = LLVMIntULE,
        [ACTION_BRANCH_EQ] = LLVMIntEQ,   [ACTION_BRANCH_NE] = LLVMIntNE,
        [ACTION_BRANCH_LT] = LLVMIntSLT,  [ACTION_BRANCH_GE] = LLVMIntSGE,
        [ACTION_BRANCH_LTU] = LLVMIntULT, [ACTION_BRANCH_GEU] = LLVMIntUGE};
    static const LLVMRealPredicate of_floats[ACTION_COUNT] = {
        [ACTION_FEQ] = LLVMRealOEQ, [ACTION_FLT] = LLVMRealOLT, [ACTION_FLE] = LLVMRealOLE};
    if (of_integers[action])
        return LLVMBuildICmp(emitter->builder, of_integers[action], a, b, "");
    if (of_floats[action])
        return LLVMBuildFCmp(emitter->builder, of_floats[action], as_float(emitter, a),
                             as_float(emitter, b), "");
    return NULL;
}

LLVMValueRef emit_mask_bits(Emitter *emitter, LLVMValueRef conditions)
{
    LLVMTypeRef bits = LLVMIntTypeInContext(emitter->context, emitter->core->machine.lanes);
    return LLVMBuildZExt(emitter->builder, LLVMBuildBitCast(emitter->builder, conditions, bits, ""),
                         emitter->scalar, "");
}

static LLVMValueRef extend_low_bits(Emitter *emitter, LLVMValueRef value, unsigned bits,
                                    bool is_signed)
{
    LLVMTypeRef narrow = shaped(value, LLVMIntTypeInContext(emitter->context, bits));
    return LLVMBuildIntCast2(emitter->builder, LLVMBuildTrunc(emitter->builder, value, narrow, ""),
                             LLVMTypeOf(value), is_signed, "");
}

static LLVMValueRef multiply_high(Emitter *emitter, LLVMValueRef a, LLVMValueRef b, bool is_signed)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMTypeRef wide = shaped(a, emitter->wide);
    LLVMValueRef product = LLVMBuildMul(builder, LLVMBuildIntCast2(builder, a, wide, is_signed, ""),
                                        LLVMBuildIntCast2(builder, b, wide, is_signed, ""), "");
    LLVMValueRef half = LLVMBuildZExt(builder, constant_like(emitter, a, 32), wide, "");
    return LLVMBuildTrunc(builder, LLVMBuildLShr(builder, product, half, ""), LLVMTypeOf(a), "");
}

// Dividing by 1 instead gives the right answer for INT_MIN / -1, and keeps the host from trapping.
static LLVMValueRef divide(Emitter *emitter, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMValueRef by_zero = equals(emitter, b, 0);
    LLVMValueRef traps = by_zero;
    if (opcode == LLVMSDiv || opcode == LLVMSRem) {
        LLVMValueRef overflows = LLVMBuildAnd(builder, equals(emitter, a, (uint32_t)INT32_MIN),
                                              equals(emitter, b, UINT32_MAX), "");
        traps = LLVMBuildOr(builder, by_zero, overflows, "");
    }
    LLVMValueRef divisor = LLVMBuildSelect(builder, traps, constant_like(emitter, b, 1), b, "");
    const bool is_remainder = opcode == LLVMSRem || opcode == LLVMURem;
    return LLVMBuildSelect(builder, by_zero,
                           is_remainder ? a : constant_like(emitter, a, UINT32_MAX),
                           LLVMBuildBinOp(builder, opcode, a, divisor, ""), "");
}

static LLVMValueRef float_to_integer(Emitter *emitter, const char *name, LLVMValueRef bits)
{
    LLVMValueRef value = as_float(emitter, bits);
    LLVMTypeRef types[] = {LLVMTypeOf(bits), LLVMTypeOf(value)};
    LLVMValueRef function = LLVMGetIntrinsicDeclaration(
        emitter->module, LLVMLookupIntrinsicID(name, strlen(name)), types, 2);
    return LLVMBuildCall2(emitter->builder, LLVMGlobalGetValueType(function), function, &value, 1,
                          "");
}

static LLVMValueRef compute_by_opcode(Emitter *emitter, LLVMOpcode opcode, LLVMValueRef a,
                                      LLVMValueRef b)
{
    LLVMBuilderRef builder = emitter->builder;
    switch (opcode) {
    case LLVMShl:
    case LLVMLShr:
    case LLVMAShr:
        return LLVMBuildBinOp(builder, opcode, a,
                              LLVMBuildAnd(builder, b, constant_like(emitter, b, 31), ""), "");
    case LLVMSDiv:
    case LLVMUDiv:
    case LLVMSRem:
    case LLVMURem:
        return divide(emitter, opcode, a, b);
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFDiv:
        return from_float(emitter, LLVMBuildBinOp(builder, opcode, as_float(emitter, a),
                                                  as_float(emitter, b), ""));
    case LLVMSIToFP:
    case LLVMUIToFP:
        return from_float(emitter,
                          LLVMBuildCast(builder, opcode, a, LLVMTypeOf(as_float(emitter, a)), ""));
    default:
        return LLVMBuildBinOp(builder, opcode, a, b, "");
    }
}

static LLVMValueRef compute_singular(Emitter *emitter, Action action, LLVMValueRef *sources)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMValueRef a = sources[0];
    switch (action) {
    case ACTION_LOAD_UPPER:
        return LLVMBuildShl(builder, a, constant_like(emitter, a, UPPER_SHIFT), "");
    case ACTION_SELECT:
        return LLVMBuildSelect(builder, equals(emitter, a, 0), sources[2], sources[1], "");
    case ACTION_CLZ:
        sources[1] = LLVMConstNull(LLVMInt1TypeInContext(emitter->context));
        return emit_intrinsic(emitter, "llvm.ctlz", sources, 2);
    case ACTION_SEXT8:
        return extend_low_bits(emitter, a, 8, true);
    case ACTION_SEXT16:
    case ACTION_ZEXT16:
        return extend_low_bits(emitter, a, 16, action == ACTION_SEXT16);
    case ACTION_MULH:
    case ACTION_MULHU:
        return multiply_high(emitter, a, sources[1], action == ACTION_MULH);
    case ACTION_FSQRT:
        sources[0] = as_float(emitter, a);
        return from_float(emitter, emit_intrinsic(emitter, "llvm.sqrt", sources, 1));
    case ACTION_FLOAT_TO_INT:
        return float_to_integer(emitter, "llvm.fptosi.sat", a);
    case ACTION_FLOAT_TO_UINT:
        return float_to_integer(emitter, "llvm.fptoui.sat", a);
    default:
        g_assert(action == ACTION_MOVE);
        return a;
    }
}

static LLVMValueRef compute_lanes(Emitter *emitter, Action action, LLVMValueRef *sources)
{
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): 0 stands for none
    static const LLVMOpcode opcodes[ACTION_COUNT] = {[ACTION_ADD] = LLVMAdd,
                                                     [ACTION_SUB] = LLVMSub,
                                                     [ACTION_AND] = LLVMAnd,
                                                     [ACTION_OR] = LLVMOr,
                                                     [ACTION_XOR] = LLVMXor,
                                                     [ACTION_SHL] = LLVMShl,
                                                     [ACTION_SHR] = LLVMLShr,
                                                     [ACTION_SRA] = LLVMAShr,
                                                     [ACTION_MUL] = LLVMMul,
                                                     [ACTION_DIV] = LLVMSDiv,
                                                     [ACTION_DIVU] = LLVMUDiv,
                                                     [ACTION_REM] = LLVMSRem,
                                                     [ACTION_REMU] = LLVMURem,
                                                     [ACTION_FADD] = LLVMFAdd,
                                                     [ACTION_FSUB] = LLVMFSub,
                                                     [ACTION_FMUL] = LLVMFMul,
                                                     [ACTION_FDIV] = LLVMFDiv,
                                                     [ACTION_INT_TO_FLOAT] = LLVMSIToFP,
                                                     [ACTION_UINT_TO_FLOAT] = LLVMUIToFP};
    static const char *const intrinsics[ACTION_COUNT] = {[ACTION_MIN] = "llvm.smin",
                                                         [ACTION_MAX] = "llvm.smax",
                                                         [ACTION_MINU] = "llvm.umin",
                                                         [ACTION_MAXU] = "llvm.umax"};
    if (opcodes[action])
        return compute_by_opcode(emitter, opcodes[action], sources[0], sources[1]);
    if (intrinsics[action])
        return emit_intrinsic(emitter, intrinsics[action], sources, 2);
    LLVMValueRef holds = emit_comparison(emitter, action, sources[0], sources[1]);
    LLVMTypeRef type = LLVMTypeOf(sources[0]);
    return holds ? LLVMBuildIntCast2(emitter->builder, holds, type, type == emitter->vector, "")
                 : compute_singular(emitter, action, sources);
}

static LLVMValueRef shuffle_by_pattern(Emitter *emitter, const Operation *shuffle,
                                       LLVMValueRef *sources)
{
    const int lanes = emitter->core->machine.lanes;
    LLVMValueRef pattern[MAX_LANES];
    for (int lane = 0; lane < lanes; lane++)
        pattern[lane] = emit_scalar(emitter, (uint32_t)shuffle_source(shuffle, lanes, lane));
    LLVMValueRef second = shuffle->sources[1].kind == OPERAND_VECTOR ? sources[1] : sources[0];
    return LLVMBuildShuffleVector(emitter->builder, sources[0], second,
                                  LLVMConstVector(pattern, lanes), "");
}

static LLVMValueRef extract(Emitter *emitter, LLVMValueRef vector, LLVMValueRef index)
{
    LLVMValueRef last = emit_scalar(emitter, (uint32_t)emitter->core->machine.lanes - 1);
    return LLVMBuildExtractElement(emitter->builder, vector,
                                   LLVMBuildAnd(emitter->builder, index, last, ""), "");
}

static LLVMValueRef permute(Emitter *emitter, LLVMValueRef vector, LLVMValueRef indexes)
{
    LLVMValueRef result = LLVMGetPoison(emitter->vector);
    for (int lane = 0; lane < emitter->core->machine.lanes; lane++) {
        LLVMValueRef place = emit_scalar(emitter, (uint32_t)lane);
        LLVMValueRef index = LLVMBuildExtractElement(emitter->builder, indexes, place, "");
        LLVMValueRef element = LLVMBuildExtractElement(emitter->builder, vector, index, "");
        result = LLVMBuildInsertElement(emitter->builder, result, element, place, "");
    }
    return result;
}

// As two permutations and a blend, which hosts have instructions for.
static LLVMValueRef shuffle_by_indexes(Emitter *emitter, LLVMValueRef *sources)
{
    LLVMBuilderRef builder = emitter->builder;
    const uint32_t lanes = (uint32_t)emitter->core->machine.lanes;
    LLVMValueRef within =
        LLVMBuildAnd(builder, sources[2], constant_like(emitter, sources[2], lanes - 1), "");
    LLVMValueRef side =
        LLVMBuildAnd(builder, sources[2], constant_like(emitter, sources[2], lanes), "");
    LLVMValueRef from_a = permute(emitter, sources[0], within);
    return LLVMBuildSelect(builder, equals(emitter, side, 0), from_a,
                           permute(emitter, sources[1], within), "");
}

LLVMValueRef emit_compute(Emitter *emitter, const Operation *operation)
{
    LLVMBuilderRef builder = emitter->builder;
    LLVMValueRef sources[3];
    for (size_t index = 0; index < G_N_ELEMENTS(sources); index++)
        sources[index] = emit_read(emitter, operation->sources[index]);
    switch (operation->form->action) {
        FIXED_SHUFFLE_ACTIONS(ACTION_CASE)
        return shuffle_by_pattern(emitter, operation, sources);
    case ACTION_SHUFFLE:
        return shuffle_by_indexes(emitter, sources);
    case ACTION_INSERT:
        return LLVMBuildInsertElement(builder, sources[0], sources[1], sources[2], "");
    case ACTION_EXTRACT:
        return extract(emitter, sources[0], sources[1]);
    case ACTION_MASK_BITS:
        return emit_mask_bits(emitter, LLVMBuildIsNotNull(builder, sources[0], ""));
    default:
        for (size_t index = 0; operation_is_vector(operation) && index < G_N_ELEMENTS(sources);
             index++)
            sources[index] = emit_splat(emitter, sources[index]);
        return compute_lanes(emitter, operation->form->action, sources);
    }
}
