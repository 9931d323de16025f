#include "target/packed/rewrite.h"

#include "target/packed/accesses.h"
#include "target/packed/arithmetic.h"

static bool is_summed(const Packer *packer, LLVMValueRef value)
{
    return web_facts(packer->web, value) && web_facts(packer->web, value)->is_summed;
}

// A vector of which only the sum matters keeps one column for each run of them, which is what lets
// a dot product add up the elements in a lane.
static int total_count(const Packer *packer, LLVMValueRef vector)
{
    return column_count(packer, vector) / run_within(packer, vector, packer->run);
}

static LLVMValueRef total_of(Packer *packer, LLVMValueRef vector, int index)
{
    const Columns *known = columns_find(packer, vector);
    if (is_summed(packer, vector))
        return known->fields[index].word;
    const int count = run_within(packer, vector, packer->run);
    const int run = known ? known->run : web_facts(packer->web, vector) ? count : 1;
    LLVMValueRef total = words_constant(&packer->words, 0);
    for (int i = index * count; i < (index + 1) * count; i++)
        total = words_plain(&packer->words, COMPUTES_ADD, total,
                            field_extract(&packer->words, column_of(packer, vector, run, i)));
    return total;
}

static void pack_total(Packer *packer, LLVMValueRef member)
{
    Columns *totals = columns_define(packer, member, 1, total_count(packer, member));
    for (int index = 0; index < totals->count; index++) {
        LLVMValueRef left = total_of(packer, LLVMGetOperand(member, 0), index);
        LLVMValueRef right = total_of(packer, LLVMGetOperand(member, 1), index);
        totals->fields[index] =
            field_of_word(words_plain(&packer->words, computation_of(member), left, right));
    }
}

static LLVMValueRef new_phi(Packer *packer)
{
    LLVMValueRef zero = words_constant(&packer->words, 0);
    return LLVMBuildPhi(packer->words.builder,
                        LLVMTypeOf(words_spread(&packer->words, zero, packer->lanes)), "");
}

static void begin_phi(Packer *packer, LLVMValueRef phi)
{
    if (is_summed(packer, phi)) {
        Columns *totals = columns_define(packer, phi, 1, total_count(packer, phi));
        for (int index = 0; index < totals->count; index++)
            totals->fields[index] = field_of_word(new_phi(packer));
        return;
    }
    const Step step = step_for_low_bits(packer, phi);
    for (int index = 0; index < step_registers(&step); index++)
        step_define(&step, index, new_phi(packer));
}

static void finish_phi(Packer *packer, LLVMValueRef phi)
{
    const Columns *columns = columns_find(packer, phi);
    const Step step = {packer, phi, columns->run, columns->fields[0].bytes, false};
    const int parts = WORD_BYTES / step.bytes;
    for (unsigned edge = 0; edge < LLVMCountIncoming(phi); edge++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, edge);
        LLVMValueRef value = LLVMGetIncomingValue(phi, edge);
        words_move_before(&packer->words, LLVMGetBasicBlockTerminator(from));
        for (int index = 0; index < columns->count / parts; index++) {
            LLVMValueRef word = is_summed(packer, phi) ? total_of(packer, value, index)
                                                       : step_low_bits(&step, value, index);
            ir_add_incoming(columns->fields[index * parts].word,
                            words_spread(&packer->words, word, packer->lanes), from);
        }
    }
}

// Combines the registers in their parts first, and then the parts of the one that is left. For a
// mask's `or`, that word is as good as its parts.
static LLVMValueRef combine_columns(Packer *packer, LLVMValueRef vector, Computation computation)
{
    const bool is_signed =
        computation == COMPUTES_SMIN || computation == COMPUTES_SMAX || element_bits(vector) == 1;
    Step step = step_begin(packer, vector);
    step.bytes = MAX(step.bytes, element_bytes(vector));
    step_follow_operands(&step, &vector, 1);
    LLVMValueRef parts = step_number(&step, vector, 0, is_signed);
    for (int index = 1; index < step_registers(&step); index++)
        parts = step_apply(&step, computation, parts, step_number(&step, vector, index, is_signed));
    if (element_bits(vector) == 1 && computation == COMPUTES_OR)
        return parts;
    LLVMValueRef word = NULL;
    for (int offset = 0; offset < WORD_BYTES; offset += step.bytes) {
        LLVMValueRef part =
            field_extract(&packer->words, (Field){parts, offset, step.bytes, is_signed});
        word = word ? words_plain(&packer->words, computation, word, part) : part;
    }
    return word;
}

static LLVMValueRef pack_reduction(Packer *packer, LLVMValueRef member)
{
    WordBuilder *words = &packer->words;
    const Computation computation = reduction_of(member);
    LLVMValueRef vector = LLVMGetOperand(member, 0);
    LLVMValueRef word = computation == COMPUTES_ADD ? words_constant(words, 0)
                                                    : combine_columns(packer, vector, computation);
    for (int index = 0; computation == COMPUTES_ADD && index < total_count(packer, vector); index++)
        word = words_plain(words, COMPUTES_ADD, word, total_of(packer, vector, index));
    word = words_spread(words, word, packer->lanes);
    if (element_bits(vector) == 1)
        word = LLVMBuildIsNotNull(words->builder, word, "");
    LLVMTypeRef type = LLVMTypeOf(word);
    if (packer->lanes > 1)
        word = ir_build_intrinsic(words->builder, reduction_intrinsic(computation), &type, 1, &word,
                                  1);
    return LLVMBuildIntCast2(words->builder, word, LLVMTypeOf(member), false, "");
}

static bool is_used_outside(const Web *web, LLVMValueRef member)
{
    FOR_EACH_USE (use, member)
        if (!web_facts(web, LLVMGetUser(use)))
            return true;
    return false;
}

// Gives the value for the member's users outside the web, or NULL if it has none. What a phi needs
// for them is built before `after_phis`.
static LLVMValueRef pack_member(Packer *packer, LLVMValueRef member, LLVMValueRef after_phis)
{
    VectorAccess access;
    words_move_before(&packer->words, member);
    if (reduction_of(member) != COMPUTES_OTHER)
        return pack_reduction(packer, member);
    if (vector_access_read(member, &access)) {
        pack_access(packer, &access);
    } else if (LLVMIsAPHINode(member)) {
        begin_phi(packer, member);
        words_move_before(&packer->words, after_phis);
    } else if (is_summed(packer, member)) {
        pack_total(packer, member);
    } else if (!ir_is(member, LLVMShuffleVector)) {
        pack_arithmetic(packer, member);
    }
    return is_used_outside(packer->web, member) ? columns_to_vector(packer, member) : NULL;
}

WebResultArray web_rewrite(const Web *web, const Machine *machine, Ranges *ranges, int run)
{
    const ValueArray *members = &web->members;
    Packer packer = {.words = word_builder_create(machine, ir_function_of(members->items[0])),
                     .web = web,
                     .ranges = ranges,
                     .lanes = machine->lanes,
                     .run = run,
                     .values = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    WebResultArray results = {0};
    LLVMValueRef after_phis = NULL;
    for (int i = 0; i < members->count; i++) {
        LLVMValueRef member = members->items[i];
        LLVMBasicBlockRef block = LLVMGetInstructionParent(member);
        if (!after_phis || LLVMGetInstructionParent(after_phis) != block)
            after_phis = ir_first_non_phi(block);
        LLVMValueRef value = pack_member(&packer, member, after_phis);
        if (value)
            ARRAY_PUSH(&results,
                       (WebResult){member, LLVMBuildFreeze(packer.words.builder, value, "")});
    }
    for (int i = 0; i < members->count; i++)
        if (LLVMIsAPHINode(members->items[i]))
            finish_phi(&packer, members->items[i]);
    word_builder_free(&packer.words);
    g_hash_table_unref(packer.values);
    return results;
}
