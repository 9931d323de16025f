#include "vectorize/loops/emit/across_lanes.h"

#include "target/packed/web.h"
#include "vectorize/wfv/memory/shuffles.h"

#include <string.h>

static int width_of(LLVMValueRef lanes)
{
    return ir_element_count(LLVMTypeOf(lanes));
}

LLVMValueRef lanes_get(LLVMBuilderRef builder, LLVMValueRef lanes, int lane)
{
    return LLVMBuildExtractElement(builder, lanes, ir_i32(builder, lane), "");
}

LLVMValueRef lanes_shift(LLVMBuilderRef builder, LLVMValueRef earlier, LLVMValueRef lanes,
                         int distance)
{
    int32_t picks[WFV_MAX_WIDTH];
    for (int lane = 0; lane < width_of(lanes); lane++)
        picks[lane] = width_of(lanes) - distance + lane;
    return shuffle_pair(builder, earlier, lanes, picks, width_of(lanes));
}

static LLVMValueRef combine(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef left,
                            LLVMValueRef right)
{
    LLVMValueRef result;
    if (ir_is(carried->operation, LLVMCall)) {
        // Such as llvm.smin.i32, less its type.
        const char *full_name = ir_name(ir_callee(carried->operation));
        g_autofree char *name = g_strndup(full_name, strrchr(full_name, '.') - full_name);
        result = ir_build_binary_intrinsic(builder, name, left, right);
    } else {
        result = LLVMBuildBinOp(builder, carried_opcode(carried->operation), left, right, "");
    }
    if (LLVMIsAInstruction(result) && LLVMCanValueUseFastMathFlags(result))
        LLVMSetFastMathFlags(result, LLVMGetFastMathFlags(carried->operation));
    return result;
}

LLVMValueRef lanes_neutral(const Carried *carried)
{
    LLVMTypeRef type = LLVMTypeOf(carried->phi);
    switch (carried_opcode(carried->operation)) {
    case LLVMMul:
        return ir_constant(type, 1);
    case LLVMAnd:
        return LLVMConstAllOnes(type);
    case LLVMFAdd:
        return LLVMConstReal(type, -0.0);
    case LLVMFMul:
        return LLVMConstReal(type, 1);
    default:
        return LLVMConstNull(type);
    }
}

bool lanes_start_from_zero(const Carried *carried, const Machine *machine)
{
    return machine->packed && carried->kind == CARRIED_REDUCTION &&
           carried_opcode(carried->operation) == LLVMAdd;
}

LLVMValueRef lanes_first(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef start,
                         int width)
{
    if (carried->kind != CARRIED_REDUCTION || ir_is(carried->operation, LLVMCall))
        return ir_build_splat(builder, start, width);
    return LLVMBuildInsertElement(builder, ir_build_splat(builder, lanes_neutral(carried), width),
                                  start, ir_i32(builder, 0), "");
}

LLVMValueRef lanes_reduce(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef lanes,
                          const Machine *machine)
{
    // Packing must see the whole reduction, to know that the order of the lanes does not matter.
    const Computation computation = computation_of(carried->operation);
    const char *whole =
        reduction_intrinsic(computation == COMPUTES_SUB ? COMPUTES_ADD : computation);
    LLVMTypeRef type = LLVMTypeOf(lanes);
    if (machine->packed && whole && element_bits(lanes) > 1)
        return ir_build_intrinsic(builder, whole, &type, 1, &lanes, 1);
    for (int half = width_of(lanes) / 2; half > 0; half /= 2) {
        const int size = MIN(MAX(half, machine->lanes), width_of(lanes));
        int32_t partners[WFV_MAX_WIDTH];
        for (int lane = 0; lane < size; lane++)
            partners[lane] = lane ^ half;
        LLVMValueRef upper = shuffle_pair(builder, lanes, NULL, partners, size);
        lanes = combine(builder, carried, shuffle_slice(builder, lanes, 0, size), upper);
    }
    return lanes_get(builder, lanes, 0);
}

static LLVMValueRef would_take(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef rival,
                               LLVMValueRef key)
{
    if (!carried->key)
        return ir_constant(ir_builder_int_type(builder, 1), 1);
    LLVMValueRef comparison = carried->condition;
    const bool key_is_left = LLVMGetOperand(comparison, 0) == carried->key;
    LLVMValueRef left = key_is_left ? key : rival;
    LLVMValueRef right = key_is_left ? rival : key;
    LLVMValueRef holds =
        ir_is(comparison, LLVMICmp)
            ? LLVMBuildICmp(builder, LLVMGetICmpPredicate(comparison), left, right, "")
            : LLVMBuildFCmp(builder, LLVMGetFCmpPredicate(comparison), left, right, "");
    return carried->takes_when ? holds : LLVMBuildNot(builder, holds, "");
}

LLVMValueRef lanes_choose(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef lanes,
                          LLVMValueRef keys, LLVMValueRef times)
{
    enum { VALUE, KEY, TIME, PARTS };
    const LLVMValueRef vectors[PARTS] = {lanes, keys ? keys : times, times};
    LLVMValueRef best[PARTS], other[PARTS];
    for (int part = 0; part < PARTS; part++)
        best[part] = lanes_get(builder, vectors[part], 0);
    for (int lane = 1; lane < width_of(lanes); lane++) {
        for (int part = 0; part < PARTS; part++)
            other[part] = lanes_get(builder, vectors[part], lane);
        // The loop would have compared the later of the two with the earlier.
        LLVMValueRef is_later = LLVMBuildICmp(builder, LLVMIntUGE, other[TIME], best[TIME], "");
        LLVMValueRef replaces = would_take(builder, carried, other[KEY], best[KEY]);
        LLVMValueRef stays =
            LLVMBuildNot(builder, would_take(builder, carried, best[KEY], other[KEY]), "");
        LLVMValueRef wins = LLVMBuildSelect(builder, is_later, replaces, stays, "");
        for (int part = 0; part < PARTS; part++)
            best[part] = LLVMBuildSelect(builder, wins, other[part], best[part], "");
    }
    return best[VALUE];
}

// The sums double in length at each step (Hillis and Steele, "Data Parallel Algorithms", 1986).
LLVMValueRef lanes_scan(LLVMBuilderRef builder, const Carried *carried, LLVMValueRef increments,
                        LLVMValueRef *total)
{
    const int width = width_of(increments);
    const bool is_pointer = LLVMGetTypeKind(LLVMTypeOf(*total)) == LLVMPointerTypeKind;
    LLVMValueRef sums = wide_reinterpret(
        builder, increments, is_pointer ? ir_builder_int_type(builder, 32) : LLVMTypeOf(*total));
    LLVMValueRef none = is_pointer ? LLVMConstNull(LLVMTypeOf(sums))
                                   : ir_build_splat(builder, lanes_neutral(carried), width);
    for (int distance = 1; distance < width; distance *= 2)
        sums = combine(builder, carried, sums, lanes_shift(builder, none, sums, distance));
    LLVMValueRef below = lanes_shift(builder, none, sums, 1);
    LLVMValueRef all = lanes_get(builder, sums, width - 1);
    LLVMValueRef start = *total;
    *total = is_pointer ? ir_build_byte_offset(builder, start, all)
                        : combine(builder, carried, start, all);
    return is_pointer ? ir_build_byte_offset(builder, start, below)
                      : combine(builder, carried, ir_build_splat(builder, start, width), below);
}
