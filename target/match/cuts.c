#include "target/match/cuts.h"

#include "target/match/intrinsics.h"

#include <stdlib.h>

enum { WORD_BITS = 32 };

static void free_cuts(void *cuts)
{
    ARRAY_FREE((CutArray *)cuts);
    g_free(cuts);
}

CutFinder cut_finder_create(const Machine *machine, int max_depth, int max_cuts)
{
    return (CutFinder){machine, max_depth, max_cuts,
                       g_hash_table_new_full(NULL, NULL, NULL, free_cuts)};
}

void cut_finder_free(CutFinder *finder)
{
    g_clear_pointer(&finder->known, g_hash_table_unref);
}

bool cut_has(const Cut *cut, LLVMValueRef value)
{
    for (int i = 0; i < cut->count; i++)
        if (cut->leaves[i] == value)
            return true;
    return false;
}

bool cut_merge(const Cut *left, const Cut *right, Cut *merged)
{
    Cut both = *left;
    both.depth = MAX(left->depth, right->depth);
    for (int i = 0; i < right->count; i++) {
        if (cut_has(left, right->leaves[i]))
            continue;
        if (both.count == MEANING_SOURCES)
            return false;
        both.leaves[both.count++] = right->leaves[i];
    }
    *merged = both;
    return true;
}

LLVMValueRef scalar_behind(LLVMValueRef value)
{
    if (!ir_is(value, LLVMShuffleVector) || !ir_is(LLVMGetOperand(value, 0), LLVMInsertElement) ||
        !LLVMIsNull(LLVMGetOperand(LLVMGetOperand(value, 0), 2)))
        return value;
    for (unsigned lane = 0; lane < LLVMGetNumMaskElements(value); lane++)
        if (LLVMGetMaskValue(value, lane) != 0)
            return value;
    return LLVMGetOperand(LLVMGetOperand(value, 0), 1);
}

// 0 for what is no integer of a width that terms have. Packed lanes are no words either.
static int integer_bits(const Machine *machine, LLVMValueRef value)
{
    LLVMTypeRef element = ir_element_type(LLVMTypeOf(value));
    const unsigned bits =
        LLVMGetTypeKind(element) == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(element) : 0;
    if (bits == 8 || bits == 16)
        return machine->packed && ir_is_vector(LLVMTypeOf(value)) ? 0 : (int)bits;
    return bits == 1 || bits == WORD_BITS || bits == 2 * WORD_BITS ? (int)bits : 0;
}

static bool has_terms(LLVMValueRef instruction, int operand_bits)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMSelect:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMFreeze:
        return true;
    case LLVMCall:
        return operand_bits > 1 && cone_intrinsic_of(instruction, operand_bits) != CONE_OTHER;
    default:
        return operand_bits > 1 && (LLVMIsABinaryOperator(instruction) ||
                                    ir_is(instruction, LLVMICmp) || ir_is(instruction, LLVMTrunc));
    }
}

static int operand_count(LLVMValueRef instruction)
{
    return LLVMGetNumOperands(instruction) - ir_is(instruction, LLVMCall);
}

bool is_cone_instruction(const Machine *machine, LLVMValueRef value)
{
    if (!LLVMIsAInstruction(value) || !integer_bits(machine, value) || operand_count(value) == 0 ||
        !has_terms(value, integer_bits(machine, LLVMGetOperand(value, 0))))
        return false;
    for (int i = 0; i < operand_count(value); i++)
        if (!integer_bits(machine, LLVMGetOperand(value, i)))
            return false;
    return true;
}

// Keeps the shallowest first.
static void add_cut(CutArray *cuts, const Cut *cut)
{
    for (const Cut *known = cuts->items; known < cuts->items + cuts->count; known++) {
        Cut both;
        if (known->count == cut->count && cut_merge(known, cut, &both) && both.count == cut->count)
            return;
    }
    ARRAY_PUSH(cuts, *cut);
    int place = cuts->count - 1;
    for (; place > 0 && cuts->items[place - 1].depth > cut->depth; place--)
        cuts->items[place] = cuts->items[place - 1];
    cuts->items[place] = *cut;
}

// Small operations need the shallow cuts and large ones the deep cuts, so the middle goes.
static void prune(CutArray *cuts, int most)
{
    const int surplus = cuts->count - most;
    if (surplus <= 0)
        return;
    for (int i = most / 2; i < most; i++)
        cuts->items[i] = cuts->items[i + surplus];
    cuts->count = most;
}

static CutArray cuts_through(CutFinder *finder, LLVMValueRef instruction)
{
    CutArray cuts = {0};
    ARRAY_PUSH(&cuts, (Cut){0});
    for (int i = 0; i < operand_count(instruction); i++) {
        const CutArray *others = cuts_of(finder, LLVMGetOperand(instruction, i));
        CutArray merged = {0};
        for (int left = 0; left < cuts.count; left++) {
            for (int right = 0; right < others->count; right++) {
                Cut both;
                if (others->items[right].depth < finder->max_depth &&
                    cut_merge(&cuts.items[left], &others->items[right], &both))
                    add_cut(&merged, &both);
            }
        }
        prune(&merged, finder->max_cuts);
        ARRAY_FREE(&cuts);
        cuts = merged;
    }
    for (int i = 0; i < cuts.count; i++)
        cuts.items[i].depth++;
    return cuts;
}

const CutArray *cuts_of(CutFinder *finder, LLVMValueRef value)
{
    value = scalar_behind(value);
    CutArray *cuts = g_hash_table_lookup(finder->known, value);
    if (cuts)
        return cuts;
    cuts = g_new0(CutArray, 1);
    if (is_cone_instruction(finder->machine, value))
        *cuts = cuts_through(finder, value);
    int64_t constant;
    const int bits = integer_bits(finder->machine, value);
    if (ir_constant_value(value, &constant))
        add_cut(cuts, &(Cut){0});
    else if (bits > 0 && bits <= WORD_BITS)
        add_cut(cuts, &(Cut){.count = 1, .leaves = {value}});
    g_hash_table_insert(finder->known, value, cuts);
    return cuts;
}
