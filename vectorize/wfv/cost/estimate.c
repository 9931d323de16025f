// The expected cost of a call: each block's operations, weighted by how often it is likely to run.
// A block takes as long as its busiest unit or, unless it is pipelined, its longest chain.
#include "vectorize/wfv/cost/estimate.h"

#include "target/cost/frequencies.h"
#include "target/cost/software_cost.h"
#include "target/cost/workload.h"
#include "target/ir/ir.h"
#include "target/ir/markers.h"
#include "target/ir/pointer_map.h"
#include "vectorize/wfv/analysis/flow_graph.h"
#include "vectorize/wfv/cost/recurrence.h"
#include "vectorize/wfv/memory/tiles.h"

typedef struct ValueFacts {
    bool invariant;        // from one call to the next
    const IrLoop *runs_in; // the innermost loop that it cannot be hoisted from, or NULL
    double ready;          // cycles from the start of its block
    int last_use;
} ValueFacts;

typedef struct Estimator {
    const CostModel *model;
    const Machine *machine;
    const WfvArgument *arguments;
    Analyses *analyses;
    BlockArray blocks;
    PointerIndex numbers; // of the parameters and instructions
    ValueArray values;
    ValueFacts *facts;
    Frequencies frequencies;
    ARRAY(InnerLoopCost) inner_loops;
    WfvCost cost;
} Estimator;

typedef struct BlockLoad {
    Workload work;
    double chain;
    bool waits_for_store; // so one trip's chain must end before the next trip's begins
} BlockLoad;

static ValueFacts *facts_of(const Estimator *estimator, LLVMValueRef value)
{
    int number = pointer_index_get(&estimator->numbers, value);
    return number >= 0 ? &estimator->facts[number] : NULL;
}

static const IrLoop *inner_of(const IrLoop *left, const IrLoop *right)
{
    if (!left || !right)
        return left ? left : right;
    return shim_loop_contains(left, shim_loop_header(right)) ? right : left;
}

// Works out how far an instruction can be hoisted, and when its operands are ready.
static void place_instruction(Estimator *estimator, LLVMValueRef instruction)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
    ValueFacts *facts = facts_of(estimator, instruction);
    bool is_phi = LLVMIsAPHINode(instruction) != NULL;
    bool pinned = is_phi || LLVMIsATerminatorInst(instruction) ||
                  shim_may_read_memory(instruction) || shim_has_side_effects(instruction);
    facts->invariant = !pinned;
    facts->runs_in = pinned ? shim_loop_of(estimator->analyses, block) : NULL;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef value = LLVMGetOperand(instruction, i);
        ValueFacts *operand = facts_of(estimator, value);
        if (!operand)
            continue;
        operand->last_use = (int)(facts - estimator->facts);
        if (is_phi)
            continue;
        const IrLoop *loop = operand->runs_in;
        while (loop && !shim_loop_contains(loop, block))
            loop = shim_loop_parent(loop);
        facts->invariant &= operand->invariant;
        facts->runs_in = inner_of(facts->runs_in, loop);
        if (LLVMIsAInstruction(value) && LLVMGetInstructionParent(value) == block)
            facts->ready = MAX(facts->ready, operand->ready);
    }
}

// How often an instruction runs once it is hoisted out of the loops that it need not be in.
static double hoisted_frequency(const Estimator *estimator, LLVMBasicBlockRef block,
                                const IrLoop *runs_in)
{
    double frequency = frequency_of(&estimator->frequencies, block);
    for (const IrLoop *loop = shim_loop_of(estimator->analyses, block); loop != runs_in;
         loop = shim_loop_parent(loop))
        frequency =
            frequency_of(&estimator->frequencies,
                         shim_immediate_dominator(estimator->analyses, shim_loop_header(loop)));
    return frequency;
}

// The last store of the same lane, if a load that is made lane by lane must wait for it.
static const ValueFacts *awaited_store(const Estimator *estimator, const ValueArray *stores,
                                       LLVMValueRef load)
{
    LLVMMetadataRef lane = ir_is(load, LLVMLoad) ? ir_metadata(load, LANE_METADATA) : NULL;
    for (int i = stores->count - 1; lane && i >= 0; i--) {
        LLVMValueRef written = LLVMGetOperand(stores->items[i], 1);
        LLVMValueRef read = LLVMGetOperand(load, 0);
        int64_t distance;
        if (ir_metadata(stores->items[i], LANE_METADATA) == lane)
            return shim_underlying_object(written) == shim_underlying_object(read) &&
                           !shim_constant_difference(estimator->analyses, written, read, &distance)
                       ? facts_of(estimator, stores->items[i])
                       : NULL;
    }
    return NULL;
}

static BlockLoad weigh_block(Estimator *estimator, LLVMBasicBlockRef block)
{
    BlockLoad load = {0};
    ValueArray stores = {0};
    const IrLoop *loop = shim_loop_of(estimator->analyses, block);
    FOR_EACH_INSTRUCTION (instruction, block) {
        place_instruction(estimator, instruction);
        ValueFacts *facts = facts_of(estimator, instruction);
        if (facts->invariant)
            continue;
        OperationCost cost = operation_cost(estimator->model, instruction, 1);
        double executed = cost.count * hoisted_frequency(estimator, block, facts->runs_in);
        estimator->cost.operations[cost.unit] += executed;
        estimator->cost.size += (int)(cost.count + 0.5);
        if (facts->runs_in != loop) {
            estimator->cost.cycles += executed / estimator->machine->slots;
            continue;
        }
        const ValueFacts *awaited = awaited_store(estimator, &stores, instruction);
        if (awaited)
            facts->ready = MAX(facts->ready, awaited->ready);
        load.waits_for_store |= awaited != NULL;
        if (loop && ir_is(instruction, LLVMStore))
            ARRAY_PUSH(&stores, instruction);
        load.work.ops[cost.unit] += cost.count;
        facts->ready += cost.latency;
        load.chain = MAX(load.chain, facts->ready);
    }
    ARRAY_FREE(&stores);
    return load;
}

// A branch that goes the same way in every call is moved out of the loop over work-items.
static bool branches_in_each_call(const Estimator *estimator, LLVMBasicBlockRef block)
{
    if (ir_successor_count(block) < 2)
        return false;
    LLVMValueRef condition = flow_condition(block);
    const ValueFacts *facts = condition ? facts_of(estimator, condition) : NULL;
    return !facts || !facts->invariant;
}

static void add_to_inner_loop(Estimator *estimator, const IrLoop *loop, double cycles)
{
    if (!shim_loop_is_innermost(loop) || !shim_loop_latch(loop))
        return;
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(shim_loop_latch(loop));
    int index = 0;
    while (index < estimator->inner_loops.count &&
           estimator->inner_loops.items[index].latch_branch != branch)
        index++;
    if (index == estimator->inner_loops.count)
        ARRAY_PUSH(&estimator->inner_loops,
                   (InnerLoopCost){
                       branch, frequency_of(&estimator->frequencies, shim_loop_header(loop)), 0});
    estimator->inner_loops.items[index].cycles += cycles;
}

static void keep_dearest_loops(Estimator *estimator)
{
    WfvCost *cost = &estimator->cost;
    while (estimator->inner_loops.count > 0 && cost->inner_loop_count < MAX_INNER_LOOPS) {
        InnerLoopCost *loops = estimator->inner_loops.items;
        InnerLoopCost *dearest = loops;
        for (InnerLoopCost *loop = loops; loop < loops + estimator->inner_loops.count; loop++)
            dearest = loop->cycles > dearest->cycles ? loop : dearest;
        cost->inner_loops[cost->inner_loop_count++] = *dearest;
        *dearest = ARRAY_POP(&estimator->inner_loops);
    }
    ARRAY_FREE(&estimator->inner_loops);
}

// Overlapping iterations multiplies their live values, so the pipeliner can do that only for a
// short body. A longer one runs for as long as its longest chain.
static bool is_too_long_to_overlap(const Estimator *estimator, const BlockLoad *load)
{
    return workload_ops(&load->work) >
           heuristic_whole(estimator->model->heuristics, HEURISTIC_OVERLAPPED_SIZE);
}

static void add_block(Estimator *estimator, LLVMBasicBlockRef block, BlockLoad load)
{
    const IrLoop *loop = shim_loop_of(estimator->analyses, block);
    double cycles = workload_cycles(&load.work, estimator->machine);
    const bool is_pipelined = loop && shim_loop_block_count(loop) == 1;
    if (is_pipelined)
        cycles = MAX(cycles,
                     load.waits_for_store ? load.chain : recurrence_bound(estimator->model, block));
    else if (estimator->cost.has_branches)
        cycles = MAX(cycles, load.chain);
    if (is_too_long_to_overlap(estimator, &load) && load.chain > cycles) {
        cycles = load.chain;
        estimator->cost.waits = true;
    }
    double frequency = frequency_of(&estimator->frequencies, block);
    if (loop)
        add_to_inner_loop(estimator, loop, cycles * frequency);
    estimator->cost.cycles += cycles * frequency;
    // In a pipelined loop only the last iteration waits for its whole chain.
    const double entries =
        is_pipelined ? hoisted_frequency(estimator, block, shim_loop_parent(loop)) : frequency;
    estimator->cost.latency += load.chain * entries + cycles * (frequency - entries);
    estimator->cost.has_loops |= loop != NULL;
}

static bool can_run_under_condition(const Estimator *estimator, LLVMBasicBlockRef block)
{
    FOR_EACH_INSTRUCTION (instruction, block)
        if (ir_is(instruction, LLVMAtomicRMW) || ir_is(instruction, LLVMAtomicCmpXchg) ||
            (ir_is(instruction, LLVMCall) && !LLVMIsAIntrinsicInst(instruction)) ||
            software_working_registers(estimator->machine, instruction) > 0)
            return false;
    return true;
}

// The back end turns short branches into selects and conditional accesses, and then pipelines the
// loop over work-items. `hoisted` is the part of the cycles that lies in no block's load.
static void consider_if_conversion(Estimator *estimator, const BlockLoad *loads, double hoisted)
{
    const BlockArray *blocks = &estimator->blocks;
    WfvCost *cost = &estimator->cost;
    if (!cost->has_branches || cost->has_loops || estimator->machine->slots == 1)
        return;
    Workload flat = {0};
    for (int number = 0; number < blocks->count; number++) {
        if (!can_run_under_condition(estimator, blocks->items[number]))
            return;
        for (Unit unit = 0; unit < machine_units_end(estimator->machine); unit++)
            flat.ops[unit == UNIT_BRANCH ? UNIT_ALU : unit] += loads[number].work.ops[unit];
        FOR_EACH_PHI (phi, blocks->items[number])
            flat.ops[UNIT_ALU] +=
                (LLVMCountIncoming(phi) - 1) *
                registers_for(estimator->machine, ir_element_count(LLVMTypeOf(phi)));
    }
    const double cycles = hoisted + workload_cycles(&flat, estimator->machine);
    if (cycles < cost->cycles) {
        cost->cycles = cycles;
        cost->has_branches = false;
        cost->has_short_branches = true;
    }
}

static void add_blocks(Estimator *estimator)
{
    const BlockArray *blocks = &estimator->blocks;
    g_autofree BlockLoad *loads = g_new(BlockLoad, blocks->count);
    for (int number = 0; number < blocks->count; number++) {
        loads[number] = weigh_block(estimator, blocks->items[number]);
        estimator->cost.has_branches |= branches_in_each_call(estimator, blocks->items[number]);
    }
    const double hoisted = estimator->cost.cycles;
    for (int number = 0; number < blocks->count; number++)
        add_block(estimator, blocks->items[number], loads[number]);
    consider_if_conversion(estimator, loads, hoisted);
}

// The most registers of one file that are live at once, with the blocks laid end to end.
static int most_live(const Estimator *estimator, bool vectors)
{
    int count = estimator->values.count;
    g_autofree int *change = g_new0(int, count + 1);
    for (int number = 0; number < count; number++) {
        LLVMValueRef value = estimator->values.items[number];
        const ValueFacts *facts = &estimator->facts[number];
        int elements = ir_element_count(LLVMTypeOf(value));
        bool is_vector = registers_for(estimator->machine, elements) < elements;
        if (is_vector == vectors && LLVMIsAInstruction(value) && !facts->invariant) {
            int working = software_working_registers(estimator->machine, value);
            change[number] += working;
            change[number + 1] -= working;
        }
        if (is_vector != vectors || facts->last_use == 0 ||
            (facts->invariant && (elements > 1 || facts->last_use <= number ||
                                  estimator->facts[facts->last_use].invariant)))
            continue;
        // The back end works through the parts of a wide temporary one after another.
        bool is_temporary = LLVMIsAInstruction(value) && !LLVMIsAPHINode(value) &&
                            facts->last_use > number &&
                            LLVMGetInstructionParent(estimator->values.items[facts->last_use]) ==
                                LLVMGetInstructionParent(value);
        int registers = registers_for(estimator->machine, elements);
        registers = is_temporary ? MIN(registers, 2) : registers;
        change[facts->invariant ? 0 : number] += registers;
        change[facts->invariant ? count : MAX(facts->last_use, number + 1)] -= registers;
    }
    int most = 0;
    for (int number = 0, live = 0; number < count; number++) {
        live += change[number];
        most = MAX(most, live);
    }
    return most;
}

static double spilled_share(int live, int registers)
{
    return live > registers ? (double)(live - registers) / live : 0;
}

// An operation on values that live on the stack takes more to fetch and store them.
static void add_spills(WfvCost *cost, const CostModel *model)
{
    const Machine *machine = model->machine;
    const double spill_accesses = heuristic_real(model->heuristics, HEURISTIC_SPILL_ACCESSES);
    double share = spilled_share(cost->live_scalars, scalars_for_body(model));
    const double vector_share =
        machine->lanes > 1
            ? spilled_share(cost->live_vectors,
                            registers_in_clusters(model, machine->vector_registers) - 1)
            : 0;
    const RegisterFile file = vector_share > share ? FILE_VECTOR : FILE_SCALAR;
    share = MAX(share, vector_share);
    double accesses = 0;
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        accesses += spill_accesses * share * cost->operations[unit];
    cost->spill_cycles = accesses / slot_set_size(machine->units[UNIT_LOAD].slots);
    cost->spill_stalls = cost->spill_cycles * machine_spill_stalls(machine, file);
    cost->cycles += cost->spill_cycles;
}

static void number_values(Estimator *estimator, LLVMValueRef function)
{
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        ARRAY_PUSH(&estimator->values, LLVMGetParam(function, i));
    for (int number = 0; number < estimator->blocks.count; number++)
        FOR_EACH_INSTRUCTION (instruction, estimator->blocks.items[number])
            ARRAY_PUSH(&estimator->values, instruction);
    estimator->facts = g_new0(ValueFacts, estimator->values.count);
    for (int number = 0; number < estimator->values.count; number++) {
        LLVMValueRef value = estimator->values.items[number];
        pointer_index_set(&estimator->numbers, value, number);
        estimator->facts[number].invariant =
            LLVMIsAArgument(value) && estimator->arguments[number].kind == WFV_UNIFORM;
    }
}

WfvCost wfv_estimate(LLVMValueRef function, const WfvArgument *arguments, int argument_count,
                     const CostModel *model)
{
    const Machine *machine = model->machine;
    int parameter_count = (int)LLVMCountParams(function);
    g_autofree WfvArgument *described = g_new(WfvArgument, parameter_count + 1);
    g_autofree ParameterRole *roles = g_new(ParameterRole, parameter_count + 1);
    for (int i = 0; i < parameter_count; i++) {
        described[i] = i < argument_count ? arguments[i] : (WfvArgument){.kind = WFV_VARYING};
        roles[i] = wfv_role(&described[i]);
    }
    Estimator estimator = {.model = model,
                           .machine = machine,
                           .arguments = described,
                           .analyses = analyses_create(function),
                           .blocks = ir_reverse_post_order(function)};
    estimator.frequencies =
        frequencies_estimate(&(Predictor){model->heuristics, roles}, estimator.analyses, function);
    number_values(&estimator, function);
    add_blocks(&estimator);
    keep_dearest_loops(&estimator);
    estimator.cost.live_scalars = most_live(&estimator, false);
    estimator.cost.live_vectors = most_live(&estimator, true);
    add_spills(&estimator.cost, model);
    estimator.cost.tile_saving = (double)tiles_operations_saved(function, machine) / machine->slots;

    analyses_free(estimator.analyses);
    ARRAY_FREE(&estimator.blocks);
    ARRAY_FREE(&estimator.values);
    pointer_index_free(&estimator.numbers);
    g_free(estimator.facts);
    frequencies_free(&estimator.frequencies);
    return estimator.cost;
}
