#include "target/match/region.h"

#include "target/cost/trips.h"

// Longer code is weighed in pieces, since each trial goes through a whole region.
enum { MAX_REGION_NODES = 1500, MAX_INDEX_SHIFT = 7 };

// A body with more operations than this for each register tends to need them all.
enum { OPERATIONS_PER_REGISTER = 6 };

// A block that runs this seldom in its loop is off the path that the schedule is made for. It
// is a region of its own.
static const double RARE_WEIGHT = 0.2;
// What the bound that does not decide adds to a schedule, and what any operation costs even then.
static const double LESSER_BOUND_SHARE = 0.25;
static const double OPERATION_SHARE = 0.1;

// With invariants in this share of the scalar registers, the loop's own values need the rest.
static const double CROWDED_SHARE = 0.4;

static bool all_users_are(LLVMValueRef value, LLVMOpcode opcode)
{
    FOR_EACH_USE (use, value)
        if (!ir_is(LLVMGetUser(use), opcode))
            return false;
    return true;
}

// Selection folds these into their users.
static bool is_folded(LLVMValueRef instruction)
{
    int64_t constant;
    if (scalar_behind(instruction) != instruction)
        return true;
    if (LLVMGetNumOperands(instruction) != 2 ||
        !ir_constant_value(LLVMGetOperand(instruction, 1), &constant))
        return false;
    if (ir_is(instruction, LLVMICmp))
        return constant == 0 && LLVMGetICmpPredicate(instruction) <= LLVMIntNE &&
               all_users_are(instruction, LLVMSelect);
    LLVMValueRef user = ir_only_user(instruction);
    if (ir_is(instruction, LLVMAnd))
        return constant == 31 && user && LLVMGetOperand(user, 0) != instruction &&
               (ir_is(user, LLVMShl) || ir_is(user, LLVMLShr) || ir_is(user, LLVMAShr));
    if (ir_is(instruction, LLVMShl) && (constant == 16 || constant == 24))
        return user && ir_is(user, LLVMAShr) &&
               LLVMGetOperand(user, 1) == LLVMGetOperand(instruction, 1);
    return ir_is(instruction, LLVMShl) && constant <= MAX_INDEX_SHIFT &&
           !ir_is_vector(LLVMTypeOf(instruction)) && all_users_are(instruction, LLVMGetElementPtr);
}

static void add_work(MatchRegion *region, const RegionNode *node, double sign)
{
    region->work.ops[node->cost.unit] += sign * node->weight * node->cost.count;
    region->work.ops[UNIT_ALU] += sign * node->weight * node->helpers;
}

static void add_operand(const MatchRegion *region, RegionNode *node, LLVMValueRef value)
{
    const int operand = pointer_index_get(&region->numbers, value);
    if (operand != NOT_IN_REGION && node->operand_count < REGION_OPERANDS)
        node->operands[node->operand_count++] = operand;
}

// The key of a constant is its scalar, as a word.
static LLVMValueRef register_value(LLVMValueRef value)
{
    int64_t constant;
    value = scalar_behind(value);
    return ir_constant_value(value, &constant)
               ? ir_constant(LLVMInt32TypeInContext(ir_context(value)), (int32_t)constant)
               : value;
}

static void note_invariant(MatchRegion *region, LLVMValueRef operand)
{
    const int64_t reach = INT64_C(1) << (region->model->machine->operations->widths.add - 1);
    LLVMValueRef value = register_value(operand);
    int64_t constant;
    const bool is_outside =
        LLVMIsAArgument(value) ||
        (LLVMIsAInstruction(value) && pointer_index_get(&region->numbers, value) == NOT_IN_REGION);
    if (is_outside ||
        (ir_constant_value(value, &constant) && (constant < -reach || constant >= reach)))
        region->invariant_count +=
            pointer_set_add(&region->invariants, value) && !ir_is_vector(LLVMTypeOf(value));
}

static bool is_crowded(const MatchRegion *region)
{
    return region->invariant_count > CROWDED_SHARE * allocatable_scalars(region->model->machine);
}

double region_lifetime_cost(const MatchRegion *region, const OperationCost *cost,
                            const Workload *saving)
{
    const Machine *machine = region->model->machine;
    double longer = cost->count * cost->latency;
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        longer -= saving->ops[unit] * machine->units[unit].latency;
    const int registers = machine->lanes > 1 ? machine->vector_registers : machine->registers;
    const bool lacks_registers =
        is_crowded(region) || workload_ops(&region->work) > OPERATIONS_PER_REGISTER * registers;
    return region->is_loop && lacks_registers ? MAX(0, longer) : 0;
}

double region_register_cost(const MatchRegion *region, LLVMValueRef value)
{
    value = register_value(value);
    if (pointer_set_has(&region->invariants, value) ||
        pointer_index_get(&region->numbers, value) != NOT_IN_REGION)
        return 0;
    if (!region->is_loop)
        return LLVMIsAConstant(value) != NULL;
    // Without a register to spare, it is loaded again in each iteration.
    return is_crowded(region)
               ? 1
               : heuristic_real(region->model->heuristics, HEURISTIC_CONSTANT_SOURCE_COST);
}

static void add_node(MatchRegion *region, LLVMValueRef instruction, double weight)
{
    RegionNode node = {.instruction = instruction,
                       .carried = NOT_IN_REGION,
                       .replacement = NO_REPLACEMENT,
                       .dies_unused = is_cone_instruction(region->model->machine, instruction) ||
                                      ir_is(instruction, LLVMFMul),
                       .weight = weight};
    if (!is_folded(instruction))
        node.cost = operation_cost(region->model, instruction, 1);
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        add_operand(region, &node, LLVMGetOperand(instruction, i));
    for (int i = 0; i < LLVMGetNumOperands(instruction) && !ir_is(instruction, LLVMPHI); i++)
        note_invariant(region, LLVMGetOperand(instruction, i));
    FOR_EACH_USE (use, instruction)
        node.uses++;
    // Code that is dead from the start keeps its operands alive, as it does in the IR.
    node.dies_unused &= node.uses > 0;
    add_work(region, &node, 1);
    region->work.calls |= node.cost.unit == UNIT_BRANCH && node.cost.is_call;
    pointer_index_set(&region->numbers, instruction, region->nodes.count);
    ARRAY_PUSH(&region->nodes, node);
}

// A store that comes later in the code still has its time from the pass before.
static double start_of(const MatchRegion *region, const RegionNode *node, bool goes_on)
{
    const RegionNode *nodes = region->nodes.items;
    double start = 0;
    for (int i = 0; i < node->operand_count; i++)
        start = MAX(start, nodes[node->operands[i]].ready);
    for (int i = 0; node->waits >> i != 0; i++) {
        const int store = region->stores[i];
        if (node->waits >> i & 1 && store != NOT_IN_REGION && (goes_on || &nodes[store] < node))
            start = MAX(start, nodes[store].ready);
    }
    return start;
}

// Returns the longest chain. With `goes_on`, it times the iteration after that of the pass before.
static double time_pass(MatchRegion *region, bool goes_on)
{
    RegionNode *nodes = region->nodes.items;
    double longest = 0, through_registers = 0, through_memory = 0;
    for (RegionNode *node = nodes; node < nodes + region->nodes.count; node++) {
        const double before = node->ready;
        if (node->carried != NOT_IN_REGION) {
            node->ready = goes_on ? nodes[node->carried].ready : 0;
            through_registers = MAX(through_registers, node->ready - before);
            continue;
        }
        node->ready =
            region_node_is_dead(node) ? 0 : start_of(region, node, goes_on) + node->cost.latency;
        if (node->waits)
            through_memory = MAX(through_memory, node->ready - before);
        longest = MAX(longest, node->ready);
    }
    region->waits_for_memory = through_memory > MAX(through_registers, 1);
    region->recurrence = MAX(through_registers, through_memory);
    return longest;
}

static void estimate(MatchRegion *region)
{
    const Machine *machine = region->model->machine;
    const double busy = workload_cycles(&region->work, machine);
    region->cycles = busy + OPERATION_SHARE * workload_ops(&region->work) / machine->slots;
    if (region->counts_slots || !machine_needs_scheduling(machine))
        return;
    region->depth = time_pass(region, false);
    if (!region->overlaps) {
        region->cycles +=
            MAX(busy, region->depth) - busy + LESSER_BOUND_SHARE * MIN(busy, region->depth);
        return;
    }
    // The first iteration also waits for its loads, so it is the second that shows the recurrence.
    time_pass(region, true);
    time_pass(region, true);
    region->cycles += MAX(busy, region->recurrence) - busy + region->depth / region->trips;
}

static void close_loop(MatchRegion *region, Analyses *analyses, const IrLoop *loop)
{
    LLVMBasicBlockRef latch = shim_loop_latch(loop);
    FOR_EACH_PHI (phi, shim_loop_header(loop))
        if (latch)
            region->nodes.items[pointer_index_get(&region->numbers, phi)].carried =
                pointer_index_get(&region->numbers, ir_incoming_from(phi, latch));
    region->overlaps = latch && !region->work.calls;
    for (int i = 0; i < region->nodes.count; i++)
        region->overlaps &= region->nodes.items[i].weight > 1 - RARE_WEIGHT;
    if (!region->overlaps || region->counts_slots)
        return;
    MemoryOrder order = find_memory_order(analyses, loop);
    for (int i = 0; i < order.store_count; i++)
        region->stores[i] = pointer_index_get(&region->numbers, order.stores[i]);
    for (RegionNode *node = region->nodes.items; node < region->nodes.items + region->nodes.count;
         node++)
        node->waits = (unsigned)MAX(0, pointer_index_get(&order.waits, node->instruction));
    pointer_index_free(&order.waits);
}

typedef struct RegionMaker {
    MatchRegionArray regions;
    MatchRegion blank;
    Analyses *analyses;
    Frequencies frequencies;
    BlockArray order;
    PointerSet taken; // the blocks that are in a loop's region
} RegionMaker;

static MatchRegion *open_region(RegionMaker *maker, LLVMBasicBlockRef block)
{
    ARRAY_PUSH(&maker->regions, maker->blank);
    MatchRegion *region = &maker->regions.items[maker->regions.count - 1];
    region->frequency = frequency_of(&maker->frequencies, block);
    region->is_loop = shim_loop_of(maker->analyses, block) != NULL;
    return region;
}

static bool is_one_region(const IrLoop *loop)
{
    int size = 0;
    for (int i = 0; loop && i < shim_loop_block_count(loop) && size <= MAX_REGION_NODES; i++)
        FOR_EACH_INSTRUCTION (instruction, shim_loop_block(loop, i))
            size++;
    return loop && shim_loop_is_innermost(loop) && size <= MAX_REGION_NODES;
}

// `first` is the header's place in the order.
static void add_loop(RegionMaker *maker, const IrLoop *loop, int first)
{
    MatchRegion *region = open_region(maker, shim_loop_header(loop));
    region->trips = MAX(1, likely_trips(region->model->heuristics, maker->analyses, loop).usual);
    for (int b = first, left = shim_loop_block_count(loop); left > 0; b++) {
        LLVMBasicBlockRef block = maker->order.items[b];
        if (!shim_loop_contains(loop, block))
            continue;
        left--;
        const double weight = region->frequency > 0
                                  ? frequency_of(&maker->frequencies, block) / region->frequency
                                  : 1;
        if (weight < RARE_WEIGHT && block != shim_loop_latch(loop))
            continue;
        pointer_set_add(&maker->taken, block);
        FOR_EACH_INSTRUCTION (instruction, block)
            add_node(region, instruction, CLAMP(weight, RARE_WEIGHT, 1));
    }
    close_loop(region, maker->analyses, loop);
}

static void add_block(RegionMaker *maker, LLVMBasicBlockRef block)
{
    MatchRegion *region = NULL;
    FOR_EACH_INSTRUCTION (instruction, block) {
        if (!region || region->nodes.count == MAX_REGION_NODES)
            region = open_region(maker, block);
        add_node(region, instruction, 1);
    }
}

MatchRegionArray match_regions_of(LLVMValueRef function, const CostModel *model, bool count_slots)
{
    RegionMaker maker = {.blank = {.model = model, .counts_slots = count_slots},
                         .analyses = analyses_create(function),
                         .order = ir_reverse_post_order(function)};
    maker.frequencies = frequencies_estimate(&(Predictor){.heuristics = model->heuristics},
                                             maker.analyses, function);
    for (int b = 0; b < maker.order.count; b++) {
        LLVMBasicBlockRef block = maker.order.items[b];
        const IrLoop *loop = shim_loop_of(maker.analyses, block);
        if (loop && shim_loop_header(loop) == block && is_one_region(loop))
            add_loop(&maker, loop, b);
        else if (!pointer_set_has(&maker.taken, block))
            add_block(&maker, block);
    }
    for (int i = 0; i < maker.regions.count; i++)
        estimate(&maker.regions.items[i]);
    pointer_set_free(&maker.taken);
    frequencies_free(&maker.frequencies);
    analyses_free(maker.analyses);
    ARRAY_FREE(&maker.order);
    return maker.regions;
}

void match_regions_free(MatchRegionArray *regions)
{
    for (int i = 0; i < regions->count; i++) {
        ARRAY_FREE(&regions->items[i].nodes);
        pointer_index_free(&regions->items[i].numbers);
        pointer_set_free(&regions->items[i].invariants);
    }
    ARRAY_FREE(regions);
}

// Adds or takes away the node's work and its uses of its operands, which may die or come back.
static void count_node(MatchRegion *region, const RegionNode *node, int sign)
{
    add_work(region, node, sign);
    for (int i = 0; i < node->operand_count; i++) {
        RegionNode *operand = &region->nodes.items[node->operands[i]];
        const bool was_dead = region_node_is_dead(operand);
        operand->uses += sign;
        if (region_node_is_dead(operand) != was_dead)
            count_node(region, operand, sign);
    }
}

// Returns the node that was there.
static RegionNode exchange(MatchRegion *region, int root, const RegionNode *node)
{
    const RegionNode old = region->nodes.items[root];
    count_node(region, node, 1);
    count_node(region, &old, -1);
    region->nodes.items[root] = *node;
    return old;
}

static RegionNode node_for(const MatchRegion *region, const Replacement *replacement)
{
    RegionNode node = region->nodes.items[replacement->root];
    node.cost = replacement->cost;
    node.helpers = replacement->helpers;
    node.operand_count = 0;
    for (int i = 0; i < replacement->cut.count; i++)
        add_operand(region, &node, replacement->cut.leaves[i]);
    return node;
}

Workload region_saving(MatchRegion *region, int root, const Cut *cut)
{
    const Workload before = region->work;
    const RegionNode node = node_for(region, &(Replacement){.root = root, .cut = *cut});
    const RegionNode old = exchange(region, root, &node);
    Workload saving = {0};
    for (Unit unit = 0; unit < MAX_UNITS; unit++)
        saving.ops[unit] = (before.ops[unit] - region->work.ops[unit]) / old.weight;
    exchange(region, root, &old);
    region->work = before;
    return saving;
}

// Puts the node in the root's place if that saves cycles.
static bool try_node(MatchRegion *region, int root, RegionNode node)
{
    static const double rounding_error = 1e-6;
    if (region_node_is_dead(&region->nodes.items[root]))
        return false;
    const double cycles = region->cycles;
    const Workload work = region->work;
    node.uses = region->nodes.items[root].uses;
    const RegionNode old = exchange(region, root, &node);
    estimate(region);
    if (region->cycles < cycles - rounding_error)
        return true;
    exchange(region, root, &old);
    region->work = work;
    region->cycles = cycles;
    return false;
}

static void take_each_that_gains(MatchRegion *region, const Replacement *replacements, int count)
{
    estimate(region);
    for (int i = 0; i < count; i++) {
        RegionNode node = node_for(region, &replacements[i]);
        node.replacement = i;
        try_node(region, replacements[i].root, node);
    }
}

// One at a time is not enough: the first of many parallel replacements may lengthen the longest
// chain for them all. So it also starts from all that save slots, and takes back those that lose.
void region_choose(MatchRegion *region, const Replacement *replacements, int count)
{
    MatchRegion bold = *region;
    bold.nodes.items = g_memdup2(region->nodes.items, region->nodes.count * sizeof(RegionNode));
    if (count > 1 && !region->counts_slots && machine_needs_scheduling(region->model->machine)) {
        bold.counts_slots = true;
        take_each_that_gains(&bold, replacements, count);
        bold.counts_slots = false;
        estimate(&bold);
        for (int root = bold.nodes.count - 1; root >= 0; root--)
            if (bold.nodes.items[root].replacement != NO_REPLACEMENT)
                try_node(&bold, root, region->nodes.items[root]);
    }
    take_each_that_gains(region, replacements, count);
    if (bold.cycles < region->cycles)
        memcpy(region->nodes.items, bold.nodes.items, region->nodes.count * sizeof(RegionNode));
    g_free(bold.nodes.items);
}

double region_ready(const MatchRegion *region, LLVMValueRef value)
{
    const int node = pointer_index_get(&region->numbers, value);
    return node == NOT_IN_REGION ? 0 : region->nodes.items[node].ready;
}

bool *region_fed_back(const MatchRegion *region, int root)
{
    const int count = region->nodes.count;
    g_autofree bool *follows = g_new0(bool, count);
    bool *is_fed = g_new0(bool, count);
    follows[root] = true;
    for (int index = root; index < count; index++)
        for (int i = 0; i < region->nodes.items[index].operand_count; i++)
            follows[index] |= follows[region->nodes.items[index].operands[i]];
    for (int index = 0; index < count; index++) {
        const RegionNode *node = &region->nodes.items[index];
        is_fed[index] = node->carried != NOT_IN_REGION && follows[node->carried];
        for (int i = 0; i < node->operand_count; i++)
            is_fed[index] |= is_fed[node->operands[i]];
    }
    return is_fed;
}
