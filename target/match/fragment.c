#include "target/match/fragment.h"

#include "target/cost/classify.h"
#include "target/shim/shim.h"
#include "target/shim/sign_bits.h"

enum { WORD_BITS = 32, MAX_CONE_VALUES = 96 };

typedef struct ConeReader {
    Fragment *fragment;
    FactCache *cache;
    const Cut *cut;
    LLVMModuleRef module;
    int count; // of the values that have been read
    LLVMValueRef values[MAX_CONE_VALUES];
    TermValue terms[MAX_CONE_VALUES];
} ConeReader;

void fact_cache_free(FactCache *cache)
{
    g_clear_pointer(&cache->table, g_hash_table_unref);
}

// In the value's own width.
static SourceFacts facts_of(const ConeReader *reader, LLVMValueRef value)
{
    FactCache *cache = reader->cache;
    if (!cache->table)
        cache->table = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    SourceFacts *facts = g_hash_table_lookup(cache->table, value);
    if (!facts) {
        const BitFacts bits = shim_known_bits(reader->module, value);
        facts = g_new(SourceFacts, 1);
        *facts = (SourceFacts){(uint32_t)bits.zeros, (uint32_t)bits.ones,
                               shim_sign_bits(reader->module, value)};
        g_hash_table_insert(cache->table, value, facts);
    }
    return *facts;
}

// A narrow leaf gets the extension that its user would give it.
static bool wants_sign(LLVMValueRef leaf, LLVMValueRef user)
{
    if (type_element_bits(LLVMTypeOf(leaf)) == 1)
        return ir_is_vector(LLVMTypeOf(leaf)); // as comparisons give it
    if (ir_is(user, LLVMCall))
        return g_str_has_prefix(ir_name(ir_callee(user)), "llvm.s") ||
               ir_calls_intrinsic(user, "llvm.abs");
    return ir_is(user, LLVMSExt) || ir_is(user, LLVMAShr) || ir_is(user, LLVMSDiv) ||
           ir_is(user, LLVMSRem) ||
           (ir_is(user, LLVMICmp) && LLVMGetICmpPredicate(user) >= LLVMIntSGT);
}

static int read_leaf(const ConeReader *reader, LLVMValueRef leaf, LLVMValueRef user)
{
    Fragment *fragment = reader->fragment;
    const int bits = type_element_bits(LLVMTypeOf(leaf));
    FragmentSource source = {leaf, bits < WORD_BITS && wants_sign(leaf, user),
                             facts_of(reader, leaf)};
    if (source.extends_sign)
        source.facts.sign_bits += WORD_BITS - bits;
    else if (bits < WORD_BITS)
        source.facts = (SourceFacts){source.facts.zeros | UINT32_MAX << bits, source.facts.ones, 1};
    TermList *terms = &fragment->terms;
    const int word = terms_source(terms, fragment->source_count);
    fragment->sources[fragment->source_count++] = source;
    if (bits == 1)
        return terms_apply(terms, TERM_NE, word, terms_constant(terms, TYPE_INT32, 0));
    return terms_convert(terms, word,
                         term_type_of_bits(bits, bits == WORD_BITS || source.extends_sign));
}

static void offer_constant(Fragment *fragment, uint32_t constant)
{
    for (int i = 0; i < fragment->constant_count; i++)
        if (fragment->constants[i] == constant)
            return;
    if (fragment->constant_count < MAX_FRAGMENT_CONSTANTS)
        fragment->constants[fragment->constant_count++] = constant;
}

static void offer_constants(Fragment *fragment, LLVMValueRef user, uint32_t constant)
{
    offer_constant(fragment, constant);
    if (ir_is(user, LLVMShl)) {
        offer_constant(fragment, 1u << constant % WORD_BITS);
    } else if (ir_is(user, LLVMAdd)) {
        offer_constant(fragment, -constant);
    } else if (ir_is(user, LLVMICmp)) {
        offer_constant(fragment, constant + 1);
        offer_constant(fragment, constant - 1);
    } else if (ir_is(user, LLVMAnd)) {
        offer_constant(fragment, (constant & (constant + 1)) == 0
                                     ? (uint32_t)__builtin_popcount(constant)
                                     : ~constant);
    } else if (ir_calls_intrinsic(user, "llvm.fshl")) {
        offer_constant(fragment, WORD_BITS - constant);
    }
}

static TermValue read_value(ConeReader *reader, LLVMValueRef value, LLVMValueRef user);

static TermValue read_instruction(ConeReader *reader, LLVMValueRef instruction)
{
    TermValue operands[MEANING_SOURCES] = {{0, NO_TERM}, {0, NO_TERM}, {0, NO_TERM}};
    for (int i = 0; i < instruction_operand_count(instruction); i++)
        operands[i] = read_value(reader, LLVMGetOperand(instruction, i), instruction);
    if (reader->fragment->terms.is_full)
        return operands[0];
    return terms_of_instruction(&reader->fragment->terms, instruction, operands);
}

static TermValue read_value(ConeReader *reader, LLVMValueRef value, LLVMValueRef user)
{
    TermList *terms = &reader->fragment->terms;
    value = scalar_behind(value);
    int64_t constant;
    if (ir_constant_value(value, &constant)) {
        const int bits = type_element_bits(LLVMTypeOf(value));
        if (bits > 1)
            offer_constants(reader->fragment, user, (uint32_t)constant);
        return (TermValue){terms_constant(terms, term_type_of_bits(bits, true),
                                          bits == 1 ? constant & 1 : constant),
                           NO_TERM};
    }
    for (int i = 0; i < reader->count; i++)
        if (reader->values[i] == value)
            return reader->terms[i];
    if (terms->is_full)
        return (TermValue){0, NO_TERM};
    const TermValue read = cut_has(reader->cut, value)
                               ? (TermValue){read_leaf(reader, value, user), NO_TERM}
                               : read_instruction(reader, value);
    terms->is_full |= reader->count == MAX_CONE_VALUES;
    if (!terms->is_full) {
        reader->values[reader->count] = value;
        reader->terms[reader->count++] = read;
    }
    return read;
}

// Neither struct is cleared as a whole, since most of their arrays stay unused.
static void start(ConeReader *reader, Fragment *fragment, FactCache *cache, const Cut *cut,
                  LLVMValueRef instruction)
{
    fragment->source_count = fragment->constant_count = fragment->terms.count = 0;
    fragment->terms.is_full = false;
    fragment->demanded = UINT32_MAX;
    reader->fragment = fragment;
    reader->cache = cache;
    reader->cut = cut;
    reader->module = LLVMGetGlobalParent(ir_function_of(instruction));
    reader->count = 0;
}

bool fragment_of_cone(Fragment *fragment, FactCache *cache, LLVMValueRef root, const Cut *cut)
{
    ConeReader reader;
    start(&reader, fragment, cache, cut, root);
    fragment->result = read_instruction(&reader, root);
    const int bits = type_element_bits(LLVMTypeOf(root));
    if (bits > 1 && bits < WORD_BITS)
        fragment->demanded = (1u << bits) - 1;
    return !fragment->terms.is_full;
}

bool fragment_of_sum(Fragment *fragment, FactCache *cache, LLVMValueRef root, TermKind kind,
                     const Addend *addends, int count, const Cut *cut, bool accumulates)
{
    ConeReader reader;
    start(&reader, fragment, cache, cut, root);
    TermList *terms = &fragment->terms;
    TermValue sum = {terms_constant(terms, TYPE_INT32, kind == TERM_AND ? UINT64_MAX : 0), NO_TERM};
    for (const Addend *addend = addends; addend < addends + count; addend++) {
        const TermValue next = read_value(&reader, addend->value, root);
        sum.term = terms_apply(terms, addend->is_negated ? TERM_SUB : kind, sum.term, next.term);
        sum.poison = terms_either_poison(terms, sum.poison, next.poison);
    }
    if (accumulates) {
        sum.term = terms_apply(terms, kind, sum.term, terms_source(terms, fragment->source_count));
        fragment->sources[fragment->source_count++] = (FragmentSource){.facts.sign_bits = 1};
    }
    fragment->result = sum;
    return !terms->is_full;
}
