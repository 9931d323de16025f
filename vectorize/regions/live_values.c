#include "vectorize/regions/live_values.h"

#include "target/cost/operation_cost.h"
#include "target/shim/shim.h"
#include "vectorize/regions/uniformity.h"

#include <stdlib.h>

enum { NOT_RECOMPUTABLE = 1 << 20 }; // above any limit

typedef struct LiveSearch {
    const Compilation *compilation;
    const ValueArray *barriers;
    Uniformity uniformity;
    PointerIndex barrier_of_block;
    PointerIndex costs;  // of recomputing each instruction
    PointerIndex places; // in `all`
    ARRAY(LiveValue) all;
} LiveSearch;

static bool is_carried(LLVMValueRef value)
{
    return LLVMIsAInstruction(value) && LLVMGetPreviousBasicBlock(LLVMGetInstructionParent(value));
}

static bool is_saved_once(const LiveSearch *search, LLVMValueRef value)
{
    return compilation_allows(search->compilation, PASS_SAVE_ONCE) &&
           !search->compilation->takes_turns && !uniformity_varies(&search->uniformity, value);
}

static int recomputation_cost(const LiveSearch *search, LLVMValueRef instruction)
{
    if (!compilation_allows(search->compilation, PASS_RECOMPUTE) || ir_is(instruction, LLVMPHI) ||
        ir_is(instruction, LLVMFreeze) || shim_may_read_memory(instruction) ||
        shim_has_side_effects(instruction) ||
        (ir_is(instruction, LLVMCall) && !LLVMIsAIntrinsicInst(instruction)))
        return NOT_RECOMPUTABLE;
    const CostModel model = compilation_costs(search->compilation);
    int cost = MAX(1, (int)operation_cost(&model, instruction, 1).count);
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (is_carried(operand) && !is_saved_once(search, operand))
            cost += pointer_index_get(&search->costs, operand);
    }
    return MIN(cost, NOT_RECOMPUTABLE);
}

static void classify(LiveSearch *search, LLVMValueRef instruction)
{
    int cost = recomputation_cost(search, instruction);
    pointer_index_set(&search->costs, instruction, cost);
    const int limit =
        heuristic_whole(compilation_heuristics(search->compilation), HEURISTIC_RECOMPUTED_SIZE);
    Carriage carriage = cost <= limit                        ? CARRY_RECOMPUTED
                        : is_saved_once(search, instruction) ? CARRY_ONCE
                                                             : CARRY_SAVED;
    pointer_index_set(&search->places, instruction, search->all.count);
    ARRAY_PUSH(&search->all, (LiveValue){.value = instruction, .carriage = carriage});
}

static void push_predecessors(BlockArray *blocks, LLVMBasicBlockRef block)
{
    BlockArray predecessors = ir_predecessors(block);
    for (int i = 0; i < predecessors.count; i++)
        ARRAY_PUSH(blocks, predecessors.items[i]);
    ARRAY_FREE(&predecessors);
}

static int compare_ints(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

// On entry, live->barriers holds those after which a recomputed user needs the value.
static void find_barriers(const LiveSearch *search, LiveValue *live)
{
    LLVMBasicBlockRef home = LLVMGetInstructionParent(live->value);
    BlockArray live_out = {0};
    while (live->barriers.count > 0)
        ARRAY_PUSH(&live_out,
                   LLVMGetInstructionParent(search->barriers->items[ARRAY_POP(&live->barriers)]));
    FOR_EACH_USE (use, live->value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (ir_is(user, LLVMPHI)) {
            for (unsigned i = 0; i < LLVMCountIncoming(user); i++)
                if (LLVMGetIncomingValue(user, i) == live->value)
                    ARRAY_PUSH(&live_out, LLVMGetIncomingBlock(user, i));
        } else if (LLVMGetInstructionParent(user) != home) {
            push_predecessors(&live_out, LLVMGetInstructionParent(user));
        }
    }
    PointerSet seen = {0};
    while (live_out.count > 0) {
        LLVMBasicBlockRef block = ARRAY_POP(&live_out);
        if (!pointer_set_add(&seen, block))
            continue;
        int barrier = pointer_index_get(&search->barrier_of_block, block);
        if (barrier >= 0)
            ARRAY_PUSH(&live->barriers, barrier);
        if (block != home)
            push_predecessors(&live_out, block);
    }
    if (live->barriers.count > 1)
        qsort(live->barriers.items, live->barriers.count, sizeof(int), compare_ints);
    pointer_set_free(&seen);
    ARRAY_FREE(&live_out);
}

static void require_operands(LiveSearch *search, const LiveValue *live)
{
    for (int i = 0; i < LLVMGetNumOperands(live->value); i++) {
        int place = pointer_index_get(&search->places, LLVMGetOperand(live->value, i));
        for (int j = 0; place >= 0 && j < live->barriers.count; j++)
            ARRAY_PUSH(&search->all.items[place].barriers, live->barriers.items[j]);
    }
}

// The values that phis tie together form a variable. Returns the one that stands for it.
static int variable_of(int *parents, int place)
{
    while (parents[place] != place)
        place = parents[place] = parents[parents[place]];
    return place;
}

static int *find_variables(const LiveSearch *search)
{
    int *parents = g_new(int, search->all.count);
    for (int i = 0; i < search->all.count; i++)
        parents[i] = i;
    for (int i = 0; i < search->all.count; i++) {
        LLVMValueRef phi = LLVMIsAPHINode(search->all.items[i].value);
        for (unsigned j = 0; phi && j < LLVMCountIncoming(phi); j++) {
            int incoming = pointer_index_get(&search->places, LLVMGetIncomingValue(phi, j));
            if (incoming >= 0 && search->all.items[incoming].carriage == CARRY_SAVED)
                parents[variable_of(parents, incoming)] = variable_of(parents, i);
        }
    }
    return parents;
}

typedef struct Slot {
    int variable;
    bool *taken; // at each barrier
} Slot;

static bool fits(const Slot *slot, const LiveValue *live)
{
    for (int i = 0; i < live->barriers.count; i++)
        if (slot->taken[live->barriers.items[i]])
            return false;
    return true;
}

// When the values of a variable share a slot, the phis between them need no copying.
static void assign_saved_slots(LiveSearch *search, TypeArray *types)
{
    g_autofree int *parents = find_variables(search);
    bool share = compilation_allows(search->compilation, PASS_SHARE_SLOTS);
    ARRAY(Slot) slots = {0};
    for (int i = 0; i < search->all.count; i++) {
        LiveValue *live = &search->all.items[i];
        if (live->carriage != CARRY_SAVED || live->barriers.count == 0)
            continue;
        int variable = share ? variable_of(parents, i) : i;
        while (live->slot < slots.count && (slots.items[live->slot].variable != variable ||
                                            !fits(&slots.items[live->slot], live)))
            live->slot++;
        if (live->slot == slots.count) {
            ARRAY_PUSH(&slots, (Slot){variable, g_new0(bool, search->barriers->count)});
            ARRAY_PUSH(types, LLVMTypeOf(live->value));
        }
        for (int j = 0; j < live->barriers.count; j++)
            slots.items[live->slot].taken[live->barriers.items[j]] = true;
    }
    while (slots.count > 0)
        g_free(ARRAY_POP(&slots).taken);
    ARRAY_FREE(&slots);
}

LiveValues live_values_find(const Compilation *compilation, LLVMValueRef function,
                            const ValueArray *barriers)
{
    LiveValues result = {0};
    if (barriers->count == 0)
        return result;
    LiveSearch search = {.compilation = compilation,
                         .barriers = barriers,
                         .uniformity = uniformity_analyse(function)};
    for (int i = 0; i < barriers->count; i++)
        pointer_index_set(&search.barrier_of_block, LLVMGetInstructionParent(barriers->items[i]),
                          i);
    BlockArray order = ir_reverse_post_order(function);
    for (int i = 0; i < order.count; i++)
        FOR_EACH_INSTRUCTION (instruction, order.items[i])
            if (is_carried(instruction) && LLVMGetFirstUse(instruction))
                classify(&search, instruction);
    for (int i = search.all.count; i-- > 0;) {
        find_barriers(&search, &search.all.items[i]);
        if (search.all.items[i].carriage == CARRY_RECOMPUTED)
            require_operands(&search, &search.all.items[i]);
    }
    assign_saved_slots(&search, &result.saved_types);

    for (int i = 0; i < search.all.count; i++) {
        LiveValue live = search.all.items[i];
        if (live.barriers.count == 0)
            continue;
        if (live.carriage == CARRY_ONCE) {
            live.slot = result.once_types.count;
            ARRAY_PUSH(&result.once_types, LLVMTypeOf(live.value));
        }
        ARRAY_PUSH(&result.values, live);
    }
    ARRAY_FREE(&order);
    ARRAY_FREE(&search.all);
    pointer_index_free(&search.barrier_of_block);
    pointer_index_free(&search.costs);
    pointer_index_free(&search.places);
    uniformity_free(&search.uniformity);
    return result;
}

void live_values_free(LiveValues *live)
{
    for (int i = 0; i < live->values.count; i++)
        ARRAY_FREE(&live->values.items[i].barriers);
    ARRAY_FREE(&live->values);
    ARRAY_FREE(&live->once_types);
    ARRAY_FREE(&live->saved_types);
}
