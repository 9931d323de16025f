#include "target/packed/values.h"

#include "target/shim/shim.h"

#include <glib.h>

typedef struct Spelling {
    LLVMOpcode opcode;
    const char *intrinsic;
} Spelling;

static const Spelling spellings[] = {
    [COMPUTES_ADD] = {LLVMAdd, NULL},
    [COMPUTES_SUB] = {LLVMSub, NULL},
    [COMPUTES_MUL] = {LLVMMul, NULL},
    [COMPUTES_AND] = {LLVMAnd, NULL},
    [COMPUTES_OR] = {LLVMOr, NULL},
    [COMPUTES_XOR] = {LLVMXor, NULL},
    [COMPUTES_SHL] = {LLVMShl, NULL},
    [COMPUTES_LSHR] = {LLVMLShr, NULL},
    [COMPUTES_ASHR] = {LLVMAShr, NULL},
    [COMPUTES_UDIV] = {LLVMUDiv, NULL},
    [COMPUTES_SDIV] = {LLVMSDiv, NULL},
    [COMPUTES_UREM] = {LLVMURem, NULL},
    [COMPUTES_SREM] = {LLVMSRem, NULL},
    [COMPUTES_UMIN] = {LLVMCall, "llvm.umin"},
    [COMPUTES_UMAX] = {LLVMCall, "llvm.umax"},
    [COMPUTES_SMIN] = {LLVMCall, "llvm.smin"},
    [COMPUTES_SMAX] = {LLVMCall, "llvm.smax"},
    [COMPUTES_UADD_SAT] = {LLVMCall, "llvm.uadd.sat"},
    [COMPUTES_USUB_SAT] = {LLVMCall, "llvm.usub.sat"},
    [COMPUTES_SADD_SAT] = {LLVMCall, "llvm.sadd.sat"},
    [COMPUTES_SSUB_SAT] = {LLVMCall, "llvm.ssub.sat"},
    [COMPUTES_ABS] = {LLVMCall, "llvm.abs"},
    [COMPUTES_ZEXT] = {LLVMZExt, NULL},
    [COMPUTES_SEXT] = {LLVMSExt, NULL},
    [COMPUTES_TRUNC] = {LLVMTrunc, NULL},
    [COMPUTES_FREEZE] = {LLVMFreeze, NULL},
    [COMPUTES_COMPARISON] = {LLVMICmp, NULL},
    [COMPUTES_SELECT] = {LLVMSelect, NULL},
    [COMPUTES_PHI] = {LLVMPHI, NULL},
    [COMPUTES_SHUFFLE] = {LLVMShuffleVector, NULL},
};

int element_bits(LLVMValueRef value)
{
    LLVMTypeRef element = ir_element_type(LLVMTypeOf(value));
    const int bits =
        LLVMGetTypeKind(element) == LLVMIntegerTypeKind ? (int)LLVMGetIntTypeWidth(element) : 0;
    return bits == 1 || bits == BYTE_BITS || bits == 2 * BYTE_BITS || bits == WORD_BITS ? bits : 0;
}

// The optimizer drops the flag when it changes an operand's unused bits.
static bool joins_disjoint_bits(LLVMValueRef disjunction)
{
    int64_t constant;
    if (LLVMGetIsDisjoint(disjunction))
        return true;
    LLVMModuleRef module = LLVMGetGlobalParent(ir_function_of(disjunction));
    return ir_constant_value(LLVMGetOperand(disjunction, 1), &constant) && constant >= 0 &&
           ((uint64_t)constant & ~shim_known_bits(module, LLVMGetOperand(disjunction, 0)).zeros) ==
               0;
}

Computation computation_of(LLVMValueRef value)
{
    if (!LLVMIsAInstruction(value))
        return COMPUTES_OTHER;
    const LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMOr && element_bits(value) > 1 && joins_disjoint_bits(value))
        return COMPUTES_ADD;
    for (Computation computation = COMPUTES_ADD; computation < G_N_ELEMENTS(spellings);
         computation++) {
        const Spelling *spelling = &spellings[computation];
        if (spelling->opcode == opcode &&
            (!spelling->intrinsic || ir_calls_intrinsic(value, spelling->intrinsic)))
            return computation;
    }
    return COMPUTES_OTHER;
}

LLVMValueRef build_computation(LLVMBuilderRef builder, Computation computation, LLVMValueRef left,
                               LLVMValueRef right)
{
    const Spelling *spelling = &spellings[computation];
    return spelling->intrinsic
               ? ir_build_binary_intrinsic(builder, spelling->intrinsic, left, right)
               : LLVMBuildBinOp(builder, spelling->opcode, left, right, "");
}

bool computes_with_constant(LLVMValueRef value, Computation computation, int64_t *constant)
{
    return computation_of(value) == computation &&
           ir_constant_value(LLVMGetOperand(value, 1), constant);
}

bool is_simple_access(LLVMValueRef value)
{
    return (ir_is(value, LLVMLoad) || ir_is(value, LLVMStore)) && !LLVMGetVolatile(value) &&
           LLVMGetOrdering(value) == LLVMAtomicOrderingNotAtomic;
}
