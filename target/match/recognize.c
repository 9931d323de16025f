// The optimizer gives one computation many forms: it commutes, regroups and narrows, makes
// intrinsics, and drops what known bits make needless. No list of patterns keeps up with that, so
// this compares values instead of shapes. Samples rule out nearly every operation and order of
// sources at once, and what is left is proved on a circuit. Logic synthesis does the same: Lee,
// Riener, Mishchenko, Brayton and De Micheli, "A simulation-guided paradigm for logic synthesis and
// verification", TCAD 2022.
#include "target/match/recognize.h"

#include "target/match/blast.h"

enum {
    WORD_BITS = 32,
    SAMPLES = 64,
    MAX_DRAWS = 256,
    MAX_SURVIVORS = 12,
    MAX_SOLVER_CALLS = 3,  // for one fragment
    MAX_ANSWERS = 1 << 15, // that are remembered
};

typedef struct Sample {
    uint32_t sources[MEANING_SOURCES];
    uint32_t result;
} Sample;

typedef struct Search {
    const CostModel *model;
    const Fragment *fragment;
    int sample_count;
    Sample samples[SAMPLES];
    int survivor_count;
    Recognition survivors[MAX_SURVIVORS + 1]; // the best first
} Search;

bool is_recognizable(const Machine *machine, const DefinedOperation *operation)
{
    for (int index = 0; index < operation->meaning->term_count; index++)
        if (operation->meaning->terms[index].type == TYPE_FLOAT)
            return false;
    return machine_has_unit(machine, operation->definition.unit);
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

// False if all give one result, and so would rule out too little.
static bool take_samples(Search *search)
{
    const Fragment *fragment = search->fragment;
    const Meaning result = fragment_meaning(fragment, fragment->result.term);
    const Meaning poison = fragment_meaning(fragment, fragment->result.poison);
    uint64_t state = 1;
    bool differ = false;
    for (int number = 0;
         number < SAMPLES || (number < MAX_DRAWS && search->sample_count < SAMPLES / 2); number++) {
        Sample *sample = &search->samples[search->sample_count];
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
    for (const Sample *sample = search->samples; sample < search->samples + search->sample_count;
         sample++) {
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

static Wires source_wires(Circuit *circuit, const SourceFacts *facts)
{
    const int sign = WORD_BITS - facts->sign_bits;
    Wires wires = {.width = WORD_BITS};
    for (int bit = 0; bit < WORD_BITS; bit++) {
        // What is known of one copy of the sign holds for all.
        const uint32_t equal = bit < sign ? 1u << bit : UINT32_MAX << sign;
        if (bit > sign)
            wires.bits[bit] = wires.bits[sign];
        else
            wires.bits[bit] = facts->zeros & equal  ? WIRE_FALSE
                              : facts->ones & equal ? WIRE_TRUE
                                                    : circuit_input(circuit);
    }
    return wires;
}

static Wire differs(Blaster *blaster, const Fragment *fragment, const Wires *inputs,
                    const Wires *expected, const Recognition *guess)
{
    Wires sources[MEANING_SOURCES];
    for (int i = 0; i < MEANING_SOURCES; i++)
        sources[i] = guess->sources[i] == CONSTANT_SOURCE
                         ? wires_constant(guess->constants[i], WORD_BITS)
                         : inputs[guess->sources[i]];
    Wires wrong = blast_meaning(blaster, guess->operation->meaning, sources);
    for (int bit = 0; bit < WORD_BITS; bit++)
        wrong.bits[bit] = fragment->demanded >> bit & 1
                              ? circuit_xor(&blaster->circuit, wrong.bits[bit], expected->bits[bit])
                              : WIRE_FALSE;
    return wires_any(&blaster->circuit, &wrong);
}

static Wire is_poison(Blaster *blaster, const Fragment *fragment, const Wires *inputs)
{
    if (fragment->result.poison == NO_TERM)
        return WIRE_FALSE;
    const Meaning poison = fragment_meaning(fragment, fragment->result.poison);
    const Wires flag = blast_meaning(blaster, &poison, inputs);
    return wires_any(&blaster->circuit, &flag);
}

// The solver is asked only if none of the best survivors gives the fragment's very circuit.
static Recognition prove(const Search *search)
{
    const Fragment *fragment = search->fragment;
    Blaster blaster = {.circuit = circuit_create()};
    Wires inputs[MEANING_SOURCES] = {0};
    for (int i = 0; i < fragment->source_count; i++)
        inputs[i] = source_wires(&blaster.circuit, &fragment->sources[i].facts);
    const Meaning result = fragment_meaning(fragment, fragment->result.term);
    const Wires expected = blast_meaning(&blaster, &result, inputs);
    Wire wrong[MAX_SURVIVORS];
    int proved = -1, built = 0;
    for (; proved < 0 && built < search->survivor_count; built++) {
        wrong[built] = differs(&blaster, fragment, inputs, &expected, &search->survivors[built]);
        proved = wrong[built] == WIRE_FALSE ? built : -1;
    }
    const int conflicts = heuristic_whole(search->model->heuristics, HEURISTIC_PROOF_CONFLICTS);
    for (int i = 0; i < MIN(built, MAX_SOLVER_CALLS); i++) {
        if ((proved >= 0 &&
             rank(search, &search->survivors[proved]) <= rank(search, &search->survivors[i])) ||
            (i > 0 && wrong[i] == wrong[i - 1]))
            continue;
        const Wire counts = wire_not(is_poison(&blaster, fragment, inputs));
        if (circuit_is_never(&blaster.circuit, circuit_and(&blaster.circuit, wrong[i], counts),
                             conflicts))
            proved = i;
    }
    blaster_free(&blaster);
    return proved >= 0 ? search->survivors[proved] : (Recognition){0};
}

static Recognition search_operations(const CostModel *model, const Fragment *fragment, bool by_lane)
{
    Search search = {.model = model, .fragment = fragment};
    if (fragment->source_count == 0 || !take_samples(&search))
        return (Recognition){0};
    const OperationTable *table = model->machine->operations;
    for (const DefinedOperation *operation = table->defined;
         operation < table->defined + table->defined_count; operation++)
        if (is_recognizable(model->machine, operation) &&
            (operation->definition.by_lane || !by_lane))
            try_sources(&search, &(Recognition){.operation = operation}, 0,
                        (1u << fragment->source_count) - 1);
    return search.survivor_count > 0 ? prove(&search) : (Recognition){0};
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
