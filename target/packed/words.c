#include "target/packed/words.h"

#include "target/cost/defined_cost.h"
#include "target/ir/operation_calls.h"

#include <llvm-c/DebugInfo.h>

// What a value was built from. `kind` tells the ways of building apart.
typedef struct Recipe {
    LLVMBasicBlockRef block;
    uintptr_t kind;
    LLVMValueRef operands[MEANING_SOURCES];
} Recipe;

WordBuilder word_builder_create(const Machine *machine, LLVMValueRef function)
{
    return (WordBuilder){
        machine, LLVMCreateBuilderInContext(ir_context(function)),
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL)};
}

void word_builder_free(WordBuilder *words)
{
    LLVMDisposeBuilder(words->builder);
    g_hash_table_unref(words->built);
}

void words_move_before(const WordBuilder *words, LLVMValueRef instruction)
{
    LLVMPositionBuilderBefore(words->builder, instruction);
    LLVMSetCurrentDebugLocation2(words->builder, LLVMInstructionGetDebugLoc(instruction));
}

static Recipe recipe_of(const WordBuilder *words, uintptr_t kind, LLVMValueRef a, LLVMValueRef b,
                        LLVMValueRef c)
{
    return (Recipe){LLVMGetInsertBlock(words->builder), kind, {a, b, c}};
}

static LLVMValueRef recall(const WordBuilder *words, const Recipe *recipe)
{
    g_autoptr(GBytes) key = g_bytes_new_static(recipe, sizeof *recipe);
    return g_hash_table_lookup(words->built, key);
}

static LLVMValueRef remember(WordBuilder *words, const Recipe *recipe, LLVMValueRef value)
{
    g_hash_table_insert(words->built, g_bytes_new(recipe, sizeof *recipe), value);
    return value;
}

LLVMValueRef words_extend(WordBuilder *words, LLVMValueRef value, bool is_signed)
{
    LLVMTypeRef type = ir_builder_int_type(words->builder, WORD_BITS);
    if (ir_is_vector(LLVMTypeOf(value)))
        type = LLVMVectorType(type, element_count(value));
    const Recipe recipe =
        recipe_of(words, is_signed ? COMPUTES_SEXT : COMPUTES_ZEXT, value, NULL, NULL);
    LLVMValueRef known = recall(words, &recipe);
    return known ? known
                 : remember(words, &recipe,
                            LLVMBuildIntCast2(words->builder, value, type, is_signed, ""));
}

LLVMValueRef word_builder_freeze(WordBuilder *words, LLVMValueRef word)
{
    const Recipe recipe = recipe_of(words, COMPUTES_FREEZE, word, NULL, NULL);
    LLVMValueRef known = recall(words, &recipe);
    return known ? known : remember(words, &recipe, LLVMBuildFreeze(words->builder, word, ""));
}

LLVMValueRef words_element(WordBuilder *words, LLVMValueRef vector, int index)
{
    const Recipe recipe =
        recipe_of(words, COMPUTES_OTHER, vector, words_constant(words, index), NULL);
    LLVMValueRef known = recall(words, &recipe);
    return known
               ? known
               : remember(words, &recipe,
                          LLVMBuildExtractElement(words->builder, vector, recipe.operands[1], ""));
}

LLVMValueRef words_spread(WordBuilder *words, LLVMValueRef word, int count)
{
    if (count == 1 || ir_is_vector(LLVMTypeOf(word)))
        return word;
    const Recipe recipe =
        recipe_of(words, COMPUTES_SHUFFLE, word, words_constant(words, count), NULL);
    LLVMValueRef known = recall(words, &recipe);
    return known ? known : remember(words, &recipe, ir_build_splat(words->builder, word, count));
}

LLVMValueRef words_plain(WordBuilder *words, Computation computation, LLVMValueRef left,
                         LLVMValueRef right)
{
    if (computation == COMPUTES_ADD && LLVMIsNull(left))
        return right;
    if ((computation == COMPUTES_ADD || computation == COMPUTES_SUB) && LLVMIsNull(right))
        return left;
    const int count = MAX(element_count(left), element_count(right));
    left = words_spread(words, left, count);
    right = words_spread(words, right, count);
    const Recipe recipe = recipe_of(words, computation, left, right, NULL);
    LLVMValueRef known = recall(words, &recipe);
    return known ? known
                 : remember(words, &recipe,
                            build_computation(words->builder, computation, left, right));
}

// NULL unless all the sources are numbers. Zero stands for an undefined one.
static LLVMValueRef fold(const WordBuilder *words, const DefinedOperation *operation,
                         const LLVMValueRef *sources, int count)
{
    g_autofree LLVMValueRef *lanes = g_new(LLVMValueRef, count);
    for (int lane = 0; lane < count; lane++) {
        int64_t numbers[MEANING_SOURCES] = {0};
        for (int i = 0; i < operation->source_count; i++) {
            LLVMValueRef element = LLVMIsAConstant(sources[i]) && element_count(sources[i]) > 1
                                       ? LLVMGetAggregateElement(sources[i], lane)
                                       : sources[i];
            if (!element || (!LLVMIsUndef(element) && !ir_constant_value(element, &numbers[i])))
                return NULL;
        }
        lanes[lane] =
            words_constant(words, meaning_evaluate(operation->meaning, (uint32_t)numbers[0],
                                                   (uint32_t)numbers[1], (uint32_t)numbers[2]));
    }
    return count > 1 ? LLVMConstVector(lanes, count) : lanes[0];
}

LLVMValueRef words_packed(WordBuilder *words, const char *name, LLVMValueRef a, LLVMValueRef b,
                          LLVMValueRef c)
{
    const DefinedOperation *operation = machine_find_defined(words->machine, name);
    g_assert(operation);
    LLVMValueRef sources[MEANING_SOURCES] = {a, b, c};
    int count = 1;
    for (int i = 0; i < operation->source_count; i++)
        count = MAX(count, element_count(sources[i]));
    const Recipe recipe = recipe_of(words, (uintptr_t)operation, a, b, c);
    LLVMValueRef known = recall(words, &recipe);
    if (!known)
        known = fold(words, operation, sources, count);
    if (known)
        return known;
    for (int i = 0; i < operation->source_count; i++)
        sources[i] = words_spread(words, sources[i], count);
    return remember(words, &recipe,
                    build_operation_call(words->builder, name, operation->definition.computes,
                                         sources, operation->source_count));
}

LLVMValueRef words_by_part(WordBuilder *words, const char *stem, int bytes, LLVMValueRef a,
                           LLVMValueRef b)
{
    g_autofree char *name = g_strdup_printf("%s%d", stem, bytes * BYTE_BITS);
    return words_packed(words, name, a, b, NULL);
}

bool words_is(const WordBuilder *words, LLVMValueRef value, const char *name)
{
    const DefinedOperation *operation = called_operation(words->machine, value);
    return operation && operation->is_packed && g_str_equal(operation->definition.name, name);
}

LLVMValueRef words_shuffle(WordBuilder *words, LLVMValueRef left, LLVMValueRef right,
                           const int *picks, int count)
{
    LLVMTypeRef type = ir_builder_int_type(words->builder, WORD_BITS);
    g_autofree LLVMValueRef *indices = g_new(LLVMValueRef, count);
    bool changes = count != element_count(left);
    for (int i = 0; i < count; i++) {
        indices[i] = picks[i] < 0 ? LLVMGetPoison(type) : ir_constant(type, picks[i]);
        changes |= picks[i] >= 0 && picks[i] != i;
    }
    if (!changes)
        return left;
    if (!right)
        right = LLVMGetPoison(LLVMTypeOf(left));
    const Recipe recipe =
        recipe_of(words, COMPUTES_SHUFFLE, left, right, LLVMConstVector(indices, count));
    LLVMValueRef known = recall(words, &recipe);
    return known ? known
                 : remember(
                       words, &recipe,
                       LLVMBuildShuffleVector(words->builder, left, right, recipe.operands[2], ""));
}

// Merges two of the registers that `picks` reads into one, and redirects it there. `order` lists
// the lanes of the two that the new one takes.
static void merge(WordBuilder *words, LanePick *picks, LLVMValueRef left, LLVMValueRef right,
                  const int *order)
{
    const int lanes = words->machine->lanes;
    LLVMValueRef merged =
        words_shuffle(words, words_spread(words, left, lanes),
                      right ? words_spread(words, right, lanes) : NULL, order, lanes);
    for (LanePick *pick = picks; pick < picks + lanes; pick++) {
        if (!pick->word || (pick->word != left && pick->word != right))
            continue;
        const int wanted = pick->lane + (pick->word == left ? 0 : lanes);
        *pick = (LanePick){merged, 0};
        while (order[pick->lane] != wanted)
            pick->lane++;
    }
}

// One round of a transposition. It merges pairs of registers by whole even, odd, lower or upper
// halves, so that the gathers of neighbouring lanes share its shuffles. False if no half will do.
static bool merge_by_halves(WordBuilder *words, LanePick *picks, const LLVMValueRef *sources,
                            int count)
{
    const int lanes = words->machine->lanes;
    unsigned parities = 0, halves = 0;
    for (int lane = 0; lane < lanes; lane++) {
        parities |= picks[lane].word ? 1u << picks[lane].lane % 2 : 0;
        halves |= picks[lane].word ? 1u << picks[lane].lane / (lanes / 2) : 0;
    }
    const bool unzips = parities != 3;
    if (count % 2 != 0 || (!unzips && halves == 3))
        return false;
    int order[MAX_LANES];
    for (int i = 0; i < lanes; i++)
        order[i] = unzips ? 2 * i + (parities == 2)
                          : i % 2 * lanes + (halves == 2 ? lanes / 2 : 0) + i / 2;
    for (int pair = 0; pair < count / 2; pair++)
        merge(words, picks, sources[unzips ? 2 * pair : pair],
              sources[unzips ? 2 * pair + 1 : count / 2 + pair], order);
    return true;
}

LLVMValueRef words_gather(WordBuilder *words, const LanePick *wanted)
{
    const int lanes = words->machine->lanes;
    LanePick picks[MAX_LANES];
    memcpy(picks, wanted, lanes * sizeof *picks);
    for (;;) {
        LLVMValueRef sources[MAX_LANES + 1] = {0};
        int count = 0;
        for (int lane = 0; lane < lanes; lane++) {
            int known = 0;
            while (known < count && sources[known] != picks[lane].word)
                known++;
            if (known == count && picks[lane].word)
                sources[count++] = picks[lane].word;
        }
        if (count == 0)
            return words_constant(words, 0);
        if (count == 1 && element_count(sources[0]) == 1)
            return sources[0];
        if (count > 2 && merge_by_halves(words, picks, sources, count))
            continue;
        int order[MAX_LANES];
        for (int lane = 0; lane < lanes; lane++)
            order[lane] = picks[lane].word == sources[0]                ? picks[lane].lane
                          : count > 1 && picks[lane].word == sources[1] ? picks[lane].lane + lanes
                                                                        : -1;
        if (count <= 2)
            return words_shuffle(words, words_spread(words, sources[0], lanes),
                                 count > 1 ? words_spread(words, sources[1], lanes) : NULL, order,
                                 lanes);
        merge(words, picks, sources[0], sources[1], order);
    }
}
