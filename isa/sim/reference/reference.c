// The plain interpreter, which defines what a word does. Its steps are, in the order in which they
// can fault: the checks of in_flight.h, the branches, the system call, the accesses. A word that
// faults in one of them is not counted and writes no register.
#include "isa/sim/reference/reference.h"

#include "isa/sim/core/accesses.h"
#include "isa/sim/core/rotation.h"
#include "isa/sim/system/system.h"

#include <inttypes.h>

static uint32_t read_pair(const Simulator *core, const Operation *shuffle, uint32_t index)
{
    const uint32_t lanes = (uint32_t)core->machine.lanes;
    return core_read(core, shuffle->sources[index / lanes % 2], (int)(index % lanes));
}

static uint32_t mask_bits(const Simulator *core, Operand mask)
{
    uint32_t bits = 0;
    for (int lane = 0; lane < core->machine.lanes; lane++)
        bits |= (uint32_t)(core_read(core, mask, lane) != 0) << lane;
    return bits;
}

static uint32_t sum_of_lanes(const Simulator *core, Operand vector)
{
    uint32_t sum = 0;
    for (int lane = 0; lane < core->machine.lanes; lane++)
        sum += core_read(core, vector, lane);
    return sum;
}

static uint32_t compute_lane(const Simulator *core, const Operation *operation, int lane)
{
    const int lanes = core->machine.lanes;
    const uint32_t a = core_read(core, operation->sources[0], lane);
    const uint32_t b = core_read(core, operation->sources[1], lane);
    const uint32_t c = core_read(core, operation->sources[2], lane);
    const Meaning *meaning = operation->form->meaning;
    switch (operation->form->action) {
    case ACTION_PERMUTE:
        return read_pair(core, operation,
                         (uint32_t)operation_permuted_lane(operation, lanes, lane));
    case ACTION_SHUFFLE:
        return read_pair(core, operation, c);
    case ACTION_INSERT:
        return (uint32_t)lane == c ? b : a;
    case ACTION_EXTRACT:
        return core_read(core, operation->sources[0], (int)(b % (uint32_t)lanes));
    case ACTION_MASK_BITS:
        return mask_bits(core, operation->sources[0]);
    case ACTION_SUM:
        return sum_of_lanes(core, operation->sources[0]);
    default: {
        const uint32_t value = meaning_evaluate(meaning, a, b, c);
        return meaning->gives_mask && operation->result.kind == OPERAND_VECTOR ? -value : value;
    }
    }
}

static int result_lanes(const Simulator *core, const Operation *operation)
{
    return operation->result.kind == OPERAND_VECTOR ? core->machine.lanes : 1;
}

// Two writes of one counter land in slot order.
static void write_counter(Simulator *core, const Operation *operation)
{
    uint32_t *counter = &core->counters[operation_counter(operation)];
    if (core_guard_allows(core, operation, 0))
        *counter = (operation->form->action == ACTION_ADD_COUNTER ? *counter : 0) +
                   core_read(core, operation->sources[1], 0);
}

static void compute_results(Simulator *core, const DecodedWord *word)
{
    for (const Operation *operation = word->operations; operation < word_end(word); operation++) {
        uint32_t *result = core->results[operation->slot];
        if (operation->form->action == ACTION_CALL)
            result[0] = word->next;
        else if (form_names_counter(operation->form))
            write_counter(core, operation);
        else if (operation->form->unit != UNIT_BRANCH && !operation_is_access(operation))
            for (int lane = 0; lane < result_lanes(core, operation); lane++)
                result[lane] = compute_lane(core, operation, lane);
        for (int lane = 0; word->has_guard && lane < result_lanes(core, operation); lane++)
            if (!core_guard_allows(core, operation, lane))
                result[lane] = core_read(core, operation->result, lane);
    }
}

// A mask has no say in the step. One step may change another's guard, so those are read first.
static void step_bases(Simulator *core, const DecodedWord *word)
{
    SlotSet stepping = 0;
    for (const Operation *access = word->operations; access < word_end(word); access++)
        if (operand_is_register(operation_stepped_base(access)) &&
            (access->sources[SOURCE_GUARD].kind == OPERAND_VECTOR ||
             core_guard_allows(core, access, 0)))
            stepping |= 1u << access->slot;
    for (const Operation *access = word->operations; access < word_end(word); access++)
        if (stepping >> access->slot & 1)
            core->scalars[access->sources[ACCESS_BASE].value] +=
                (uint32_t)access->sources[ACCESS_STEP].value;
}

static void write_results(Simulator *core, const DecodedWord *word)
{
    if (core->machine.post_increment)
        step_bases(core, word);
    for (const Operation *operation = word->operations; operation < word_end(word); operation++) {
        const uint32_t *result = core->results[operation->slot];
        if (operation->result.kind == OPERAND_VECTOR)
            memcpy(core->vectors[operation->result.value], result, sizeof(Lanes));
        else if (operand_is_register(operation->result))
            core->scalars[operation->result.value] = result[0];
    }
}

static bool is_taken(const Simulator *core, const Operation *branch)
{
    return branch->form->unit == UNIT_BRANCH && operation_destination(branch) &&
           core_guard_allows(core, branch, 0) &&
           (branch->form->action != ACTION_BRANCH || compute_lane(core, branch, 0));
}

// Leaves `taken` NULL if no branch is.
static bool find_taken_branch(Simulator *core, const DecodedWord *word, const Operation **taken)
{
    for (const Operation *branch = word->operations; branch < word_end(word); branch++) {
        if (!is_taken(core, branch))
            continue;
        if (*taken)
            return fault_set(&core->fault, word, branch->slot,
                             "hazard: the branches in slots %d and %d of one word are both taken",
                             (*taken)->slot, branch->slot);
        *taken = branch;
    }
    return true;
}

static uint32_t target_of(const Simulator *core, const DecodedWord *word, const Operation *branch)
{
    const Operand *destination = operation_destination(branch);
    return core_read(core, *destination, 0) +
           (destination->kind == OPERAND_TARGET ? word->address : 0);
}

static const Operation *system_call_in(const DecodedWord *word)
{
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (operation->form->action == ACTION_SYSTEM)
            return operation;
    return NULL;
}

static void move_pc(Simulator *core, const DecodedWord *word, bool may_loop, uint32_t target)
{
    core->pc = target;
    if (target == HOST_RETURN_ADDRESS && core->state == SIM_RUNNING) {
        core->state = SIM_FINISHED;
        core->exit_status = (int)(core->scalars[1] & UINT8_MAX);
    }
    if ((may_loop || core->state == SIM_FINISHED) && core->cycles > core->options.max_cycles)
        fault_set(&core->fault, word, FAULT_WHOLE_WORD,
                  "the run takes more than %" PRIu64 " cycles; raise --max-cycles if it should",
                  core->options.max_cycles);
    else if (core->state == SIM_FINISHED || word_table_holds(&core->words, target))
        return;
    else if (target == word->next)
        fault_set(&core->fault, word, FAULT_WHOLE_WORD,
                  "the program runs past the end of its code");
    else
        fault_set(&core->fault, word, word_ends_loop(word) ? FAULT_WHOLE_WORD : word->branch->slot,
                  "bad address: a jump to 0x%08x, which is %s", target,
                  target < PAGE_BYTES       ? "a null pointer"
                  : target % CODE_ALIGNMENT ? "not aligned"
                                            : "outside the code");
    core->state = SIM_FAULTED;
}

void core_continue_at(Simulator *core, const DecodedWord *word, bool may_loop, uint32_t target)
{
    move_pc(core, word, may_loop, target);
    if (core->watcher)
        core->watcher->after_word(core, word, may_loop);
}

// A system call comes before the word's accesses, so that a word that must wait has done nothing.
static bool perform_effects(Simulator *core, DecodedWord *word)
{
    const Operation *call = word->branch_count > 0 ? system_call_in(word) : NULL;
    if (call && core_guard_allows(core, call, 0) &&
        !system_call(core, word, call, &core->results[call->slot][0]))
        return false;
    return word->load_count + word->store_count == 0 || access_perform_word(core, word);
}

// Returns the branch that is taken in the end, or NULL.
static const Operation *decide_by_marks(Simulator *core, const DecodedWord *word, bool is_taken)
{
    if (word_ends_loop(word))
        is_taken = core_count_down(core, word->branch);
    if (word->marks->stages.count > 0)
        is_taken = core_shift_stages(core, &word->marks->stages, is_taken);
    return is_taken ? word->branch : NULL;
}

void core_step(Simulator *core)
{
    DecodedWord *word = word_table_get(&core->words, core->pc);
    const uint64_t cycle = core->cycles;
    const Operation *taken = NULL;
    if (!in_flight_allows(&core->in_flight, &core->words, word, &core->fault) ||
        !find_taken_branch(core, word, &taken) || !perform_effects(core, word)) {
        if (core->state != SIM_WAITING)
            core->state = SIM_FAULTED;
        return;
    }
    uint32_t target = taken ? target_of(core, word, taken) : word->next;
    compute_results(core, word);
    write_results(core, word);
    if (word->marks && word->marks->control == CONTROL_CONDITIONAL) {
        taken = decide_by_marks(core, word, taken);
        target = taken ? target_of(core, word, taken) : word->next;
    }
    if (word->marks)
        core_rotate(core, word->marks);
    in_flight_issue(&core->in_flight, &core->machine, word);
    word->counts.issues++;
    word->counts.taken += taken != NULL;
    core->cycles += 1 + (taken ? word_penalty(word, &core->machine) : 0);
    if (core->options.trace)
        core_trace(core, word, core->options.space->earlier_cycles + cycle);
    core_continue_at(core, word, taken && branch_may_loop(taken), target);
}
