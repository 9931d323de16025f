// Translates the terms of a meaning to LLVM IR, so that they give what term_values.h says. The same
// code serves scalars and vectors. A comparison stays an i1 until it is used as a number, since
// branches, selects and masks want it so.
#include "isa/operations/ir/meaning_ir.h"

#include "isa/operations/term_values.h"

#include <glib.h>

typedef struct TermEmitter {
    LLVMContextRef context;
    LLVMBuilderRef builder;
    const MeaningTerm *terms;
    int lanes; // 0 for scalars
    LLVMValueRef values[MAX_TERMS];
} TermEmitter;

static LLVMTypeRef type_for(const TermEmitter *job, TermType type)
{
    LLVMContextRef context = job->context;
    LLVMTypeRef element = type == TYPE_FLOAT ? LLVMFloatTypeInContext(context)
                                             : LLVMIntTypeInContext(context, term_type_bits(type));
    return job->lanes ? LLVMVectorType(element, job->lanes) : element;
}

static LLVMValueRef constant(const TermEmitter *job, TermType type, uint64_t value)
{
    const int bits = term_type_bits(type);
    g_autofree LLVMValueRef *lanes = g_new(LLVMValueRef, MAX(job->lanes, 1));
    for (int lane = 0; lane < MAX(job->lanes, 1); lane++)
        lanes[lane] = LLVMConstInt(LLVMIntTypeInContext(job->context, bits),
                                   value & UINT64_MAX >> (64 - bits), false);
    return LLVMConstBitCast(job->lanes ? LLVMConstVector(lanes, job->lanes) : lanes[0],
                            type_for(job, type));
}

static LLVMValueRef declare(const TermEmitter *job, const char *name, LLVMTypeRef *overloads,
                            int count)
{
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(job->builder)));
    return LLVMGetIntrinsicDeclaration(module, LLVMLookupIntrinsicID(name, strlen(name)), overloads,
                                       count);
}

// An intrinsic whose one overloaded type is that of its first argument.
static LLVMValueRef call_on(const TermEmitter *job, const char *name, LLVMValueRef *arguments,
                            int count)
{
    LLVMTypeRef type = LLVMTypeOf(arguments[0]);
    LLVMValueRef function = declare(job, name, &type, 1);
    return LLVMBuildCall2(job->builder, LLVMGlobalGetValueType(function), function, arguments,
                          count, "");
}

static LLVMValueRef as_number(const TermEmitter *job, int index)
{
    return term_compares(job->terms[index].kind)
               ? LLVMBuildZExt(job->builder, job->values[index], type_for(job, TYPE_INT32), "")
               : job->values[index];
}

static LLVMValueRef as_condition(const TermEmitter *job, int index)
{
    return term_compares(job->terms[index].kind)
               ? job->values[index]
               : LLVMBuildIsNotNull(job->builder, job->values[index], "");
}

static LLVMValueRef equals(const TermEmitter *job, TermType type, LLVMValueRef x, uint64_t value)
{
    return LLVMBuildICmp(job->builder, LLVMIntEQ, x, constant(job, type, value), "");
}

static LLVMValueRef convert(const TermEmitter *job, TermType from, TermType to, LLVMValueRef x)
{
    LLVMTypeRef types[] = {type_for(job, to), type_for(job, from)};
    if (to == TYPE_FLOAT)
        return LLVMBuildCast(job->builder, term_type_is_signed(from) ? LLVMSIToFP : LLVMUIToFP, x,
                             types[0], "");
    if (from != TYPE_FLOAT)
        return LLVMBuildIntCast2(job->builder, x, types[0], term_type_is_signed(from), "");
    const char *name = term_type_is_signed(to) ? "llvm.fptosi.sat" : "llvm.fptoui.sat";
    LLVMValueRef function = declare(job, name, types, 2);
    return LLVMBuildCall2(job->builder, LLVMGlobalGetValueType(function), function, &x, 1, "");
}

// The host traps on a divisor of zero, and on the most negative number over -1. Dividing by 1
// instead gives the right answer to the second, and the first is put right afterwards.
static LLVMValueRef divide(const TermEmitter *job, const MeaningTerm *term, LLVMValueRef x,
                           LLVMValueRef y)
{
    LLVMBuilderRef builder = job->builder;
    const TermType type = term->type;
    const bool is_signed = term_type_is_signed(type);
    LLVMValueRef by_zero = equals(job, type, y, 0);
    LLVMValueRef traps = by_zero;
    if (is_signed) {
        LLVMValueRef is_lowest = equals(job, type, x, UINT64_C(1) << (term_type_bits(type) - 1));
        LLVMValueRef overflows =
            LLVMBuildAnd(builder, is_lowest, equals(job, type, y, UINT64_MAX), "");
        traps = LLVMBuildOr(builder, by_zero, overflows, "");
    }
    LLVMValueRef divisor = LLVMBuildSelect(builder, traps, constant(job, type, 1), y, "");
    const LLVMOpcode opcode = term->kind == TERM_REM ? (is_signed ? LLVMSRem : LLVMURem)
                                                     : (is_signed ? LLVMSDiv : LLVMUDiv);
    return LLVMBuildSelect(builder, by_zero,
                           term->kind == TERM_REM ? x : constant(job, type, UINT64_MAX),
                           LLVMBuildBinOp(builder, opcode, x, divisor, ""), "");
}

static LLVMValueRef on_floats(const TermEmitter *job, TermKind kind, LLVMValueRef x, LLVMValueRef y)
{
    LLVMBuilderRef builder = job->builder;
    // clang-format off
    switch (kind) {
    case TERM_SQRT: return call_on(job, "llvm.sqrt", &x, 1);
    case TERM_ADD: return LLVMBuildFAdd(builder, x, y, "");
    case TERM_SUB: return LLVMBuildFSub(builder, x, y, "");
    case TERM_MUL: return LLVMBuildFMul(builder, x, y, "");
    case TERM_DIV: return LLVMBuildFDiv(builder, x, y, "");
    case TERM_EQ: return LLVMBuildFCmp(builder, LLVMRealOEQ, x, y, "");
    case TERM_NE: return LLVMBuildFCmp(builder, LLVMRealUNE, x, y, "");
    case TERM_LT: return LLVMBuildFCmp(builder, LLVMRealOLT, x, y, "");
    default: return LLVMBuildFCmp(builder, LLVMRealOLE, x, y, "");
    }
    // clang-format on
}

static LLVMValueRef on_wholes(const TermEmitter *job, const MeaningTerm *term, TermType type,
                              LLVMValueRef x, LLVMValueRef y)
{
    LLVMBuilderRef builder = job->builder;
    const bool is_signed = term_type_is_signed(type);
    if (term->kind == TERM_SHL || term->kind == TERM_SHR)
        y = LLVMBuildAnd(builder, y, constant(job, type, term_type_bits(type) - 1), "");
    if (term->kind == TERM_CLZ) // its flag says that zero is a valid input
        y = LLVMConstNull(LLVMInt1TypeInContext(job->context));
    LLVMValueRef both[] = {x, y};
    // clang-format off
    switch (term->kind) {
    case TERM_AS_FLOAT: return LLVMBuildBitCast(builder, x, type_for(job, TYPE_FLOAT), "");
    case TERM_CLZ: return call_on(job, "llvm.ctlz", both, 2);
    case TERM_POPCOUNT: return call_on(job, "llvm.ctpop", both, 1);
    case TERM_ADD: return LLVMBuildAdd(builder, x, y, "");
    case TERM_SUB: return LLVMBuildSub(builder, x, y, "");
    case TERM_MUL: return LLVMBuildMul(builder, x, y, "");
    case TERM_DIV: case TERM_REM: return divide(job, term, x, y);
    case TERM_AND: return LLVMBuildAnd(builder, x, y, "");
    case TERM_OR: return LLVMBuildOr(builder, x, y, "");
    case TERM_XOR: return LLVMBuildXor(builder, x, y, "");
    case TERM_SHL: return LLVMBuildShl(builder, x, y, "");
    case TERM_SHR: return LLVMBuildBinOp(builder, is_signed ? LLVMAShr : LLVMLShr, x, y, "");
    case TERM_MIN: return call_on(job, is_signed ? "llvm.smin" : "llvm.umin", both, 2);
    case TERM_MAX: return call_on(job, is_signed ? "llvm.smax" : "llvm.umax", both, 2);
    case TERM_EQ: return LLVMBuildICmp(builder, LLVMIntEQ, x, y, "");
    case TERM_NE: return LLVMBuildICmp(builder, LLVMIntNE, x, y, "");
    case TERM_LT: return LLVMBuildICmp(builder, is_signed ? LLVMIntSLT : LLVMIntULT, x, y, "");
    default: return LLVMBuildICmp(builder, is_signed ? LLVMIntSLE : LLVMIntULE, x, y, "");
    }
    // clang-format on
}

static LLVMValueRef emit_term(const TermEmitter *job, const MeaningTerm *term,
                              const LLVMValueRef *sources)
{
    const uint8_t *operands = term->operands;
    if (term->kind == TERM_SOURCE)
        return sources[term->value];
    if (term->kind == TERM_CONSTANT)
        return constant(job, term->type, term->value);
    if (term->kind == TERM_SELECT) {
        LLVMValueRef condition = as_condition(job, operands[0]);
        LLVMValueRef if_true = as_number(job, operands[1]);
        return LLVMBuildSelect(job->builder, condition, if_true, as_number(job, operands[2]), "");
    }
    if (term->kind == TERM_FMA) {
        LLVMValueRef all[] = {job->values[operands[0]], job->values[operands[1]],
                              job->values[operands[2]]};
        return call_on(job, "llvm.fma", all, 3);
    }
    const TermType type = job->terms[operands[0]].type;
    LLVMValueRef x = as_number(job, operands[0]);
    if (term->kind == TERM_CONVERT)
        return convert(job, type, term->type, x);
    LLVMValueRef y = term_operand_count(term->kind) > 1 ? as_number(job, operands[1]) : NULL;
    return type == TYPE_FLOAT ? on_floats(job, term->kind, x, y) : on_wholes(job, term, type, x, y);
}

// Returns the index of the last term.
static int emit_terms(TermEmitter *job, LLVMBuilderRef builder, const Meaning *meaning,
                      LLVMTypeRef type, const LLVMValueRef *sources)
{
    job->context = LLVMGetTypeContext(type);
    job->builder = builder;
    job->terms = meaning->terms;
    job->lanes = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? (int)LLVMGetVectorSize(type) : 0;
    for (int index = 0; index < meaning->term_count; index++)
        job->values[index] = emit_term(job, &meaning->terms[index], sources);
    return meaning->term_count - 1;
}

LLVMValueRef meaning_build_condition(LLVMBuilderRef builder, const Meaning *meaning,
                                     LLVMTypeRef type, const LLVMValueRef *sources)
{
    TermEmitter job = {0};
    return as_condition(&job, emit_terms(&job, builder, meaning, type, sources));
}

LLVMValueRef meaning_build(LLVMBuilderRef builder, const Meaning *meaning, LLVMTypeRef type,
                           const LLVMValueRef *sources)
{
    TermEmitter job = {0};
    const int last = emit_terms(&job, builder, meaning, type, sources);
    if (job.lanes && meaning->gives_mask)
        return LLVMBuildSExt(builder, as_condition(&job, last), type, "");
    LLVMValueRef value = as_number(&job, last);
    if (job.terms[last].type != TYPE_FLOAT)
        return convert(&job, job.terms[last].type, TYPE_INT32, value);
    LLVMValueRef is_nan = LLVMBuildFCmp(builder, LLVMRealUNO, value, value, "");
    return LLVMBuildSelect(builder, is_nan, constant(&job, TYPE_INT32, CANONICAL_NAN),
                           LLVMBuildBitCast(builder, value, type, ""), "");
}
