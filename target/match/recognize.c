// The optimizer gives one computation many forms: it commutes, regroups and narrows, makes
// intrinsics, and drops what known bits make needless. No list of patterns keeps up with that, so
// this compares values instead of shapes. Samples rule out nearly every operation and order of
// sources at once, and what is left is proved on a circuit. Logic synthesis does the same: Lee,
// Riener, Mishchenko, Brayton and De Micheli, "A simulation-guided paradigm for logic synthesis and
// verification", TCAD 2022.
#include "target/match/recognize.h"

#include "target/match/proof.h"

enum {
    WORD_BITS = 32,
    SAMPLES = PROOF_SAMPLES,
    MAX_DRAWS = 256,
    MAX_SURVIVORS = 12,
    MAX_SOLVER_CALLS = 3,  // for one fragment
    MAX_ANSWERS = 1 << 15, // that are remembered
};

typedef struct Search {
    const CostModel *model;
    const Fragment *fragment;
    int sample_count;
    FragmentSample samples[SAMPLES];
    int survivor_count;
    Recognition survivors[MAX_SURVIVORS + 1]; // the best first
} Search;

bool is_recognizable(const Machine *machine, const DefinedOperation *operation)
{
    for (int index = 0; index < operation->meaning->term_count; index++)
        if (operation->meaning->terms[index].type == TYPE_FLOAT)
            return false;
    return machine_has_unit(machine, operation->definition.unit) && !operation->is_packed;
}

static uint32_t next_random(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*state >> WORD_BITS);
}

static uint32_t with_sign_bits(uint32_t value, int sign_bits)
{
    return (uint32_t)((int32_t)(value << (sign_bits - 1)) >> (sign_bits - 1));
}

// Clamps and comparisons tell operations apart only near their limits, so magnitudes are mixed.
static uint32_t draw(const Fragment *fragment, int sample, uint32_t before, uint64_t *state)
{
    static const int widths[] = {WORD_BITS, 7, 15, WORD_BITS, 2, 9, 17, 24};
    const uint32_t kind = next_random(state) % 8, value = next_random(state);
    if (sample >= SAMPLES && kind < 4)
        return value % WORD_BITS; // so far too many have given poison, as counts of shifts do
    if (sample < SAMPLES / 2 || kind < 3)
        return with_sign_bits(
            value, 1 + WORD_BITS -
                       widths[sample < SAMPLES / 4 ? sample % 8 : (int)(next_random(state) % 8)]);
    if (kind < 5)
        return before;
    const uint32_t near = kind < 7 && fragment->constant_count > 0
                              ? fragment->constants[value % fragment->constant_count]
                              : value << (WORD_BITS - 1);
    return near + next_random(state) % 3 - 1;
}

// False if all give one result.
static bool take_samples(Search *search)
{
    const Fragment *fragment = search->fragment;
    const Meaning result = fragment_meaning(fragment, fragment->result.term);
    const Meaning poison = fragment_meaning(fragment, fragment->result.poison);
    uint64_t state = 1;
    bool differ = false;
    for (int number = 0;
         number < SAMPLES || (number < MAX_DRAWS && search->sample_count < SAMPLES / 2); number++) {
        FragmentSample *sample = &search->samples[search->sample_count];
        uint32_t *values = sample->sources;
        for (int i = 0; i < fragment->source_count; i++) {
            const SourceFacts *facts = &fragment->sources[i].facts;
            const uint32_t drawn =
                (draw(fragment, number, values[MAX(i - 1, 0)], &state) & ~facts->zeros) |
                facts->ones;
            values[i] = (with_sign_bits(drawn, facts->sign_bits) & ~facts->zeros) | facts->ones;
        }
        if (fragment->result.poison != NO_TERM &&
            meaning_interpret(&poison, values[0], values[1], values[2]))
            continue;
        sample->result =
            meaning_interpret(&result, values[0], values[1], values[2]) & fragment->demanded;
        differ |= sample->result != search->samples[0].result;
        search->sample_count++;
    }
    return differ;
}

static bool fits_samples(const Search *search, const Recognition *guess)
{
    for (const FragmentSample *sample = search->samples;
         sample < search->samples + search->sample_count; sample++) {
        uint32_t values[MEANING_SOURCES];
        for (int i = 0; i < MEANING_SOURCES; i++)
            values[i] = guess->sources[i] == CONSTANT_SOURCE ? guess->constants[i]
                                                             : sample->sources[guess->sources[i]];
        if ((meaning_interpret(guess->operation->meaning, values[0], values[1], values[2]) &
             search->fragment->demanded) != sample->result)
            return false;
    }
    return true;
}

// A constant takes a register, so fewer of those go before a shorter latency.
static int rank(const Search *search, const Recognition *guess)
{
    int constants = 0;
    for (int i = 0; i < MEANING_SOURCES; i++)
        constants += guess->sources[i] == CONSTANT_SOURCE;
    return constants * (MAX_LATENCY + 1) +
           defined_latency(search->model->machine, guess->operation);
}

static void keep(Search *search, const Recognition *guess)
{
    int place = search->survivor_count;
    for (; place > 0 && rank(search, &search->survivors[place - 1]) > rank(search, guess); place--)
        search->survivors[place] = search->survivors[place - 1];
    search->survivors[place] = *guess;
    search->survivor_count = MIN(search->survivor_count + 1, MAX_SURVIVORS);
}

static bool reads_source(const Meaning *meaning, int source)
{
    for (int index = 0; index < meaning->term_count; index++)
        if (meaning->terms[index].kind == TERM_SOURCE &&
            meaning->terms[index].value == (uint64_t)source)
            return true;
    return false;
}

// Tries every way to fill the sources from `next` on that also uses those of the fragment in
// `unused`.
static void try_sources(Search *search, Recognition *guess, int next, SourceSet unused)
{
    const Fragment *fragment = search->fragment;
    const int left = guess->operation->source_count - next;
    if (__builtin_popcount(unused) > left)
        return;
    if (left == 0) {
        if (fits_samples(search, guess))
            keep(search, guess);
        return;
    }
    guess->sources[next] = 0;
    if (!reads_source(guess->operation->meaning, next)) {
        try_sources(search, guess, next + 1, unused);
        return;
    }
    for (int source = 0; source < fragment->source_count; source++) {
        guess->sources[next] = source;
        try_sources(search, guess, next + 1, unused & ~(1u << source));
    }
    guess->sources[next] = CONSTANT_SOURCE;
    for (int i = 0; i < fragment->constant_count; i++) {
        guess->constants[next] = fragment->constants[i];
        try_sources(search, guess, next + 1, unused);
    }
}

// The solver is asked only about survivors that are better than any with the fragment's own
// circuit.
static Recognition prove(const Search *search, bool keeps_factors)
{
    Proof proof;
    proof_start(&proof, search->fragment, search->samples, search->sample_count, keeps_factors);
    const Recognition *survivors = search->survivors, *proved = NULL;
    for (int i = 0; !proved && i < search->survivor_count; i++)
        proved = proof_by_structure(&proof, &survivors[i]) ? &survivors[i] : NULL;
    const int conflicts = heuristic_whole(search->model->heuristics, HEURISTIC_PROOF_CONFLICTS);
    for (int i = 0; i < MIN(search->survivor_count, MAX_SOLVER_CALLS); i++)
        if ((!proved || rank(search, &survivors[i]) < rank(search, proved)) &&
            proof_by_solver(&proof, &survivors[i], conflicts))
            proved = &survivors[i];
    proof_free(&proof);
    return proved ? *proved : (Recognition){0};
}

static bool has_term(const Meaning *meaning, TermKind first, TermKind last)
{
    for (int index = 0; index < meaning->term_count; index++)
        if (meaning->terms[index].kind >= first && meaning->terms[index].kind <= last)
            return true;
    return false;
}

static Recognition search_operations(const CostModel *model, const Fragment *fragment, bool by_lane)
{
    Search search = {.model = model, .fragment = fragment};
    // Samples that all give one result rule out too little, but are to be expected of an equality.
    const bool samples_differ = take_samples(&search);
    if (fragment->source_count == 0 || search.sample_count == 0)
        return (Recognition){0};
    const OperationTable *table = model->machine->operations;
    for (const DefinedOperation *operation = table->defined;
         operation < table->defined + table->defined_count; operation++)
        if (is_recognizable(model->machine, operation) &&
            (samples_differ || has_term(operation->meaning, TERM_EQ, TERM_NE)) &&
            (operation->definition.by_lane || !by_lane))
            try_sources(&search, &(Recognition){.operation = operation}, 0,
                        (1u << fragment->source_count) - 1);
    if (search.survivor_count == 0)
        return (Recognition){0};
    // Multiplying out shows a * b + a * c in a * (b + c), but hides factors that are equal.
    const Recognition found = prove(&search, false);
    return found.operation || !has_term(search.survivors[0].operation->meaning, TERM_MUL, TERM_MUL)
               ? found
               : prove(&search, true);
}

// All that the answer depends on.
static GBytes *question_of(const CostModel *model, const Fragment *fragment, bool by_lane)
{
    enum { FIXED = 5 + MAX_UNITS + 2 * MEANING_SOURCES + MAX_FRAGMENT_CONSTANTS };
    const Machine *machine = model->machine;
    uint64_t words[FIXED + 2 * MAX_TERMS];
    uint64_t *next = words;
    *next++ = (uintptr_t)machine->operations;
    *next++ =
        (uint64_t)heuristic_whole(model->heuristics, HEURISTIC_PROOF_CONFLICTS) << 1 | by_lane;
    *next++ = (uint64_t)fragment->result.term << WORD_BITS | (uint32_t)fragment->result.poison;
    *next++ = fragment->demanded;
    *next++ = machine->unit_count << 16 | fragment->source_count << 8 | fragment->constant_count;
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        *next++ = machine_has_unit(machine, unit) ? machine->units[unit].latency : 0;
    for (const FragmentSource *source = fragment->sources;
         source < fragment->sources + fragment->source_count; source++) {
        *next++ = (uint64_t)source->facts.zeros << WORD_BITS | source->facts.ones;
        *next++ = source->facts.sign_bits;
    }
    for (int i = 0; i < fragment->constant_count; i++)
        *next++ = fragment->constants[i];
    for (const MeaningTerm *term = fragment->terms.items;
         term < fragment->terms.items + fragment->terms.count; term++) {
        *next++ = (uint64_t)term->kind << 32 | term->type << 24 | term->operands[0] << 16 |
                  term->operands[1] << 8 | term->operands[2];
        if (term_operand_count(term->kind) == 0)
            *next++ = term->value;
    }
    return g_bytes_new(words, (next - words) * sizeof *words);
}

static bool some_lack_lanes(const OperationTable *table)
{
    for (int index = 0; index < table->defined_count; index++)
        if (!table->defined[index].definition.by_lane)
            return true;
    return false;
}

// Unrolled code and a kernel's versions ask the same questions again and again.
Recognition recognize(const CostModel *model, const Fragment *fragment, bool by_lane)
{
    static GMutex lock;
    static GHashTable *answers;
    by_lane &= some_lack_lanes(model->machine->operations);
    g_autoptr(GBytes) question = question_of(model, fragment, by_lane);
    g_mutex_lock(&lock);
    if (!answers)
        answers = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                        g_free);
    const Recognition *known = g_hash_table_lookup(answers, question);
    const Recognition answer = known ? *known : search_operations(model, fragment, by_lane);
    if (g_hash_table_size(answers) == MAX_ANSWERS)
        g_hash_table_remove_all(answers);
    if (!known)
        g_hash_table_insert(answers, g_steal_pointer(&question), g_memdup2(&answer, sizeof answer));
    g_mutex_unlock(&lock);
    return answer;
}
