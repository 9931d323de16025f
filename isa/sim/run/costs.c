// A profile has to say why a slot was empty: a result was late, a unit was busy, or there was
// nothing to do. Recording that would slow the engines, which only count how often each word ran.
// So it is worked out afterwards, by replaying the pipeline along the likeliest path through each
// word.
#include "isa/sim/costs.h"

#include "isa/machine/builtin_meanings.h"
#include "isa/sim/watch/watch.h"

CostName cost_name(const Machine *machine, Cost cost)
{
    static const char *const names[COST_FIRST_UNIT] = {
        "cycles",        "words",         "ops",          "branch_stalls",
        "memory_stalls", "empty_latency", "empty_busy",   "empty_idle",
        "vector_ops",    "copies",        "stack_loads",  "stack_stores",
        "masked_lanes",  "active_lanes",  "vector_lanes", "idle_lanes"};
    CostName name;
    if (cost < COST_FIRST_UNIT)
        g_strlcpy(name.text, names[cost], sizeof name.text);
    else if (cost < COST_FIRST_SLOT)
        g_snprintf(name.text, sizeof name.text, "%s_ops",
                   machine->unit_names[cost - COST_FIRST_UNIT]);
    else
        g_snprintf(name.text, sizeof name.text, "slot%d_ops", (int)cost - COST_FIRST_SLOT);
    return name;
}

typedef struct Way {
    const DecodedWord *from;
    uint64_t count;
} Way;

typedef struct Paths {
    const Simulator *core;
    Way *likeliest_into; // by place
    int longest_wait;
} Paths;

void costs_add(Costs *sum, const Costs *part)
{
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        sum->of[cost] += part->of[cost];
}

static const DecodedWord *word_at(const Paths *paths, uint32_t address)
{
    const WordTable *table = &paths->core->words;
    return word_table_holds(table, address) ? table->by_place[word_table_place(table, address)]
                                            : NULL;
}

static const DecodedWord *branch_target(const Paths *paths, const DecodedWord *word)
{
    const Operand *destination = word->branch ? operation_destination(word->branch) : NULL;
    if (!destination || destination->kind != OPERAND_TARGET)
        return NULL;
    return word_at(paths, word->address + (uint32_t)destination->value);
}

static const DecodedWord *likeliest_after(const Paths *paths, const DecodedWord *word)
{
    return 2 * word->counts.taken > word->counts.issues ? branch_target(paths, word)
                                                        : word_at(paths, word->next);
}

static Way *way_into(const Paths *paths, const DecodedWord *word)
{
    return &paths->likeliest_into[word_table_place(&paths->core->words, word->address)];
}

static void note_way(const Paths *paths, const DecodedWord *from, const DecodedWord *to,
                     uint64_t count)
{
    if (to && count > way_into(paths, to)->count)
        *way_into(paths, to) = (Way){from, count};
}

static void find_in_flight(const Paths *paths, const DecodedWord *word, InFlight *in_flight)
{
    const DecodedWord *earlier[MAX_LATENCY];
    int count = 0;
    while (count < paths->longest_wait && (word = way_into(paths, word)->from))
        earlier[count++] = word;
    in_flight->count = 0;
    while (count > 0)
        in_flight_issue(in_flight, &paths->core->machine, earlier[--count]);
}

// An operation that issues as soon as `pending` lets it was held up by it. These are the slots in
// which such operations could otherwise have issued earlier.
static SlotSet slots_held_up(const Paths *paths, const DecodedWord *word, const Pending *pending)
{
    Pending rotated = *pending;
    for (int step = 0; word && step < pending->wait; step++) {
        pending_rotate(&rotated, word);
        word = likeliest_after(paths, word);
    }
    SlotSet slots = 0;
    for (int index = 0; word && index < word->operation_count; index++) {
        const Operation *operation = &word->operations[index];
        if (pending_holds_up(&rotated, operation))
            slots |= pending_is_unit(pending)
                         ? 1u << operation->slot
                         : paths->core->machine.units[operation->form->unit].slots;
    }
    return slots;
}

static void charge_empty_slots(const Paths *paths, const DecodedWord *word, uint64_t issues,
                               Costs *costs)
{
    InFlight in_flight;
    find_in_flight(paths, word, &in_flight);
    SlotSet busy = 0, late = 0;
    bool results_pending = false;
    for (const Pending *pending = in_flight.entries; pending < in_flight.entries + in_flight.count;
         pending++) {
        *(pending_is_unit(pending) ? &busy : &late) |= slots_held_up(paths, word, pending);
        results_pending |= !pending_is_unit(pending);
    }
    SlotSet empty = (1u << paths->core->machine.slots) - 1;
    // A word with nothing in it is only there to wait.
    if (word->operation_count == 0 && in_flight.count > 0)
        *(results_pending && (late || !busy) ? &late : &busy) = empty;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        empty &= ~(1u << operation->slot);
    costs->of[COST_EMPTY_BUSY] = issues * slot_set_size(empty & busy);
    costs->of[COST_EMPTY_LATENCY] = issues * slot_set_size(empty & ~busy & late);
    costs->of[COST_EMPTY_IDLE] = issues * slot_set_size(empty & ~busy & ~late);
}

static Costs costs_of_word(const Paths *paths, const DecodedWord *word, const WordCounts *counts)
{
    SimFigures figures = {0};
    word_add_figures(word, counts, &paths->core->machine, &figures);
    Costs costs = {{[COST_CYCLES] = figures.cycles,
                    [COST_WORDS] = figures.words,
                    [COST_BRANCH_STALLS] = figures.branch_stalls,
                    [COST_MEMORY_STALLS] = figures.memory_stalls,
                    [COST_MASKED_LANES] = figures.masked_lanes,
                    [COST_ACTIVE_LANES] = figures.active_lanes}};
    charge_empty_slots(paths, word, counts->issues, &costs);
    return costs;
}

static bool is_copy(const Operation *operation)
{
    const Meaning *meaning = operation->form->meaning;
    const Operand *sources = operation->sources;
    return (meaning == &builtin_meanings[MEANING_ADD] ||
            meaning == &builtin_meanings[MEANING_OR]) &&
           operand_is_register(sources[0]) && !operand_is_register(sources[1]) &&
           sources[1].value == 0;
}

static void add_operation(const Operation *operation, uint64_t issues, Costs *costs)
{
    const Operand base = operation->sources[ACCESS_BASE];
    costs->of[COST_OPS] = issues;
    costs->of[COST_FIRST_UNIT + operation->form->unit] = issues;
    costs->of[COST_FIRST_SLOT + operation->slot] = issues;
    costs->of[COST_VECTOR_OPS] = operation_is_vector(operation) ? issues : 0;
    costs->of[COST_COPIES] = is_copy(operation) ? issues : 0;
    if (operation_is_access(operation) && base.kind == OPERAND_SCALAR && base.value == REGISTER_SP)
        costs->of[operation->form->unit == UNIT_LOAD ? COST_STACK_LOADS : COST_STACK_STORES] =
            issues;
}

static void add_word(const Paths *paths, const DecodedWord *word, const WordCounts *counts,
                     SlotCostsArray *all)
{
    for (int index = 0; counts->issues > 0 && index < MAX(word->operation_count, 1); index++) {
        SlotCosts slot = {.word = word->address};
        if (index == 0)
            slot.costs = costs_of_word(paths, word, counts);
        if (index < word->operation_count) {
            slot.slot = word->operations[index].slot;
            add_operation(&word->operations[index], counts->issues, &slot.costs);
            const LaneCounts lanes = lane_watch_counts(paths->core->lane_watch,
                                                       &word->operations[index], counts->issues);
            slot.costs.of[COST_VECTOR_LANES] = lanes.all;
            slot.costs.of[COST_IDLE_LANES] = lanes.idle;
        }
        ARRAY_PUSH(all, slot);
    }
}

static void add_calls(Simulator *simulator, bool only_marked, SlotCostsArray *all)
{
    CallArcs arcs;
    simulator_call_arcs(simulator, only_marked, &arcs);
    for (int index = 0; index < arcs.count; index++) {
        const DecodedWord *site = word_table_get(&simulator->words, arcs.items[index].site);
        ARRAY_PUSH(all, (SlotCosts){site->address, site->branch->slot, .call = arcs.items[index]});
    }
    ARRAY_FREE(&arcs);
}

SlotCostsArray simulator_costs(Simulator *simulator, bool *marked)
{
    core_settle_counts(simulator);
    const WordTable *table = &simulator->words;
    g_autofree Way *ways = g_new0(Way, table->place_count);
    Paths paths = {.core = simulator,
                   .likeliest_into = ways,
                   .longest_wait = machine_longest_wait(&simulator->machine) - 1};
    for (uint32_t place = 0; place < table->place_count; place++) {
        const DecodedWord *word = table->by_place[place];
        if (word) {
            note_way(&paths, word, word_at(&paths, word->next),
                     word->counts.issues - word->counts.taken);
            note_way(&paths, word, branch_target(&paths, word), word->counts.taken);
        }
    }
    *marked = simulator->has_regions;
    SlotCostsArray all = {0};
    for (uint32_t place = 0; place < table->place_count; place++) {
        const DecodedWord *word = table->by_place[place];
        if (word)
            add_word(&paths, word, *marked ? &word->marked : &word->counts, &all);
    }
    add_calls(simulator, *marked, &all);
    return all;
}

GHashTable *simulator_issues(Simulator *simulator)
{
    core_settle_counts(simulator);
    GHashTable *issues = g_hash_table_new(NULL, NULL);
    for (int index = 0; index < simulator->words.decoded.count; index++) {
        DecodedWord *word = simulator->words.decoded.items[index];
        g_hash_table_insert(issues, GUINT_TO_POINTER(word->address), &word->counts.issues);
    }
    return issues;
}
