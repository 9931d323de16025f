#include "target/packed/web.h"

#include "target/ir/packed_access.h"

enum { MAX_ELEMENTS = 1024 };

static const char *const reductions[] = {
    [COMPUTES_ADD] = "llvm.vector.reduce.add",   [COMPUTES_AND] = "llvm.vector.reduce.and",
    [COMPUTES_OR] = "llvm.vector.reduce.or",     [COMPUTES_XOR] = "llvm.vector.reduce.xor",
    [COMPUTES_UMIN] = "llvm.vector.reduce.umin", [COMPUTES_UMAX] = "llvm.vector.reduce.umax",
    [COMPUTES_SMIN] = "llvm.vector.reduce.smin", [COMPUTES_SMAX] = "llvm.vector.reduce.smax"};

const char *reduction_intrinsic(Computation computation)
{
    return computation < G_N_ELEMENTS(reductions) ? reductions[computation] : NULL;
}

static bool is_only_tested(LLVMValueRef bits)
{
    FOR_EACH_USE (use, bits) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!ir_is(user, LLVMICmp) || LLVMGetICmpPredicate(user) > LLVMIntNE ||
            !LLVMIsNull(LLVMGetOperand(user, 1)))
            return false;
    }
    return true;
}

Computation reduction_of(LLVMValueRef instruction)
{
    if (ir_is(instruction, LLVMBitCast))
        return element_bits(LLVMGetOperand(instruction, 0)) == 1 &&
                       !ir_is_vector(LLVMTypeOf(instruction)) && is_only_tested(instruction)
                   ? COMPUTES_OR
                   : COMPUTES_OTHER;
    for (Computation computation = 0; computation < G_N_ELEMENTS(reductions); computation++)
        if (reductions[computation] && ir_calls_intrinsic(instruction, reductions[computation]))
            return computation;
    return COMPUTES_OTHER;
}

bool vector_access_read(LLVMValueRef instruction, VectorAccess *access)
{
    const bool is_store =
        ir_is(instruction, LLVMStore) || ir_calls_intrinsic(instruction, "llvm.masked.store");
    const bool is_masked = ir_is(instruction, LLVMCall) &&
                           (is_store || ir_calls_intrinsic(instruction, "llvm.masked.load"));
    if (!is_masked && !is_simple_access(instruction))
        return false;
    *access = (VectorAccess){.instruction = instruction,
                             .data = is_store ? LLVMGetOperand(instruction, 0) : instruction,
                             .address = LLVMGetOperand(instruction, is_store),
                             .mask = is_masked ? LLVMGetOperand(instruction, is_store + 1) : NULL,
                             .alignment = is_masked ? ir_operand_alignment(instruction, is_store)
                                                    : LLVMGetAlignment(instruction),
                             .is_store = is_store};
    LLVMValueRef otherwise = is_masked && !is_store ? LLVMGetOperand(instruction, 2) : NULL;
    return element_bits(access->data) > 1 &&
           (!otherwise || LLVMIsNull(otherwise) || LLVMIsUndef(otherwise));
}

static bool fills_registers(LLVMValueRef value, int lanes)
{
    return element_bits(value) && ir_is_vector(LLVMTypeOf(value)) &&
           element_count(value) % lanes == 0 && element_count(value) <= MAX_ELEMENTS;
}

static bool is_wide(LLVMValueRef value, int lanes)
{
    return fills_registers(value, lanes) && element_count(value) > lanes;
}

static bool works_on_masks(Computation computation)
{
    return computation == COMPUTES_AND || computation == COMPUTES_OR ||
           computation == COMPUTES_XOR || computation >= COMPUTES_FREEZE;
}

static bool can_be_member(LLVMValueRef instruction, int lanes)
{
    VectorAccess access;
    if (is_packed_access(instruction, lanes) || is_part_of_packed_access(instruction, lanes))
        return false;
    if (vector_access_read(instruction, &access))
        return is_wide(access.data, lanes);
    const Computation computation = computation_of(instruction);
    const Computation reduction = reduction_of(instruction);
    if (computation == COMPUTES_OTHER && reduction == COMPUTES_OTHER)
        return false;
    LLVMValueRef first = LLVMGetOperand(instruction, computation == COMPUTES_SELECT);
    if (reduction != COMPUTES_OTHER)
        return is_wide(first, lanes) && (element_bits(first) > 1 || works_on_masks(reduction));
    if (computation == COMPUTES_SHUFFLE)
        return !splatted_scalar(instruction) && fills_registers(first, lanes) &&
               fills_registers(instruction, lanes) &&
               (is_wide(first, lanes) || is_wide(instruction, lanes));
    if (computation == COMPUTES_COMPARISON)
        return is_wide(first, lanes) && element_bits(first) > 1;
    return is_wide(instruction, lanes) && is_wide(first, lanes) &&
           (element_bits(instruction) > 1 || works_on_masks(computation));
}

const MemberFacts *web_facts(const Web *web, LLVMValueRef value)
{
    const int number = pointer_index_get(&web->numbers, value);
    return number >= 0 ? &web->facts[number] : NULL;
}

// How many low bits of `operand` one of its users looks at.
static int bits_demanded_by(const Web *web, LLVMValueRef user, LLVMValueRef operand)
{
    const MemberFacts *facts = web_facts(web, user);
    int64_t constant;
    if (!facts || element_bits(operand) == 1)
        return WORD_BITS;
    const Computation computation = computation_of(user);
    switch (computation) {
    case COMPUTES_AND:
        return ir_constant_value(LLVMGetOperand(user, 1), &constant) && constant >= 0
                   ? MIN(facts->demanded_bits, (int)g_bit_storage(constant))
                   : facts->demanded_bits;
    case COMPUTES_SHL:
        return operand == LLVMGetOperand(user, 1) ? WORD_BITS : facts->demanded_bits;
    case COMPUTES_LSHR:
    case COMPUTES_ASHR:
        return ir_constant_value(LLVMGetOperand(user, 1), &constant)
                   ? facts->demanded_bits + (int)CLAMP(constant, 0, WORD_BITS)
                   : WORD_BITS;
    case COMPUTES_ADD:
    case COMPUTES_SUB:
    case COMPUTES_MUL:
    case COMPUTES_OR:
    case COMPUTES_XOR:
    case COMPUTES_ZEXT:
    case COMPUTES_SEXT:
    case COMPUTES_TRUNC:
    case COMPUTES_FREEZE:
    case COMPUTES_SELECT:
    case COMPUTES_PHI:
    case COMPUTES_SHUFFLE:
        return facts->demanded_bits;
    default:
        return WORD_BITS;
    }
}

static bool passes_sums_on(LLVMValueRef member)
{
    const Computation computation = computation_of(member);
    return element_bits(member) == WORD_BITS &&
           (computation == COMPUTES_ADD || computation == COMPUTES_SUB ||
            computation == COMPUTES_PHI);
}

// Both facts start from the best case, and are weakened until all users agree.
static void find_facts(Web *web)
{
    web->facts = g_new(MemberFacts, web->members.count);
    for (int i = 0; i < web->members.count; i++)
        web->facts[i] = (MemberFacts){1, passes_sums_on(web->members.items[i])};
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = web->members.count - 1; i >= 0; i--) {
            LLVMValueRef member = web->members.items[i];
            MemberFacts facts = web->facts[i];
            FOR_EACH_USE (use, member) {
                LLVMValueRef user = LLVMGetUser(use);
                const int bits = MIN(bits_demanded_by(web, user, member), element_bits(member));
                facts.demanded_bits = MAX(facts.demanded_bits, bits);
                facts.is_summed &= web_facts(web, user) && (web_facts(web, user)->is_summed ||
                                                            reduction_of(user) == COMPUTES_ADD);
            }
            changed |= facts.demanded_bits != web->facts[i].demanded_bits ||
                       facts.is_summed != web->facts[i].is_summed;
            web->facts[i] = facts;
        }
    }
}

static int representative(int *links, int number)
{
    while (links[number] != number)
        number = links[number] = links[links[number]];
    return number;
}

static bool has_narrow_data(const Web *web)
{
    for (int i = 0; i < web->members.count; i++) {
        LLVMValueRef member = web->members.items[i];
        const int bits =
            element_bits(ir_is_vector(LLVMTypeOf(member)) ? member : LLVMGetOperand(member, 0));
        if (bits > 1 && bits < WORD_BITS)
            return true;
    }
    return false;
}

static ValueArray possible_members(LLVMValueRef function, int lanes)
{
    ValueArray members = {0};
    BlockArray blocks = ir_reverse_post_order(function);
    for (int i = 0; i < blocks.count; i++)
        FOR_EACH_INSTRUCTION (instruction, blocks.items[i])
            if (can_be_member(instruction, lanes))
                ARRAY_PUSH(&members, instruction);
    ARRAY_FREE(&blocks);
    return members;
}

WebArray webs_find(LLVMValueRef function, int lanes)
{
    ValueArray all = possible_members(function, lanes);
    PointerIndex numbers = {0};
    g_autofree int *links = g_new(int, all.count + 1);
    for (int i = 0; i < all.count; i++) {
        pointer_index_set(&numbers, all.items[i], i);
        links[i] = i;
    }
    for (int i = 0; i < all.count; i++) {
        for (int j = 0; j < LLVMGetNumOperands(all.items[i]); j++) {
            const int operand = pointer_index_get(&numbers, LLVMGetOperand(all.items[i], j));
            if (operand >= 0 && ir_is_vector(LLVMTypeOf(all.items[operand])))
                links[representative(links, i)] = representative(links, operand);
        }
    }
    g_autofree Web *parts = g_new0(Web, all.count + 1);
    for (int i = 0; i < all.count; i++) {
        Web *web = &parts[representative(links, i)];
        pointer_index_set(&web->numbers, all.items[i], web->members.count);
        ARRAY_PUSH(&web->members, all.items[i]);
    }
    WebArray webs = {0};
    for (Web *web = parts; web < parts + all.count; web++) {
        if (has_narrow_data(web)) {
            find_facts(web);
            ARRAY_PUSH(&webs, *web);
        } else {
            web_free(web);
        }
    }
    pointer_index_free(&numbers);
    ARRAY_FREE(&all);
    return webs;
}

void web_free(Web *web)
{
    ARRAY_FREE(&web->members);
    pointer_index_free(&web->numbers);
    g_free(web->facts);
}
