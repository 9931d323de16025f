#include "vectorize/loops/cost/loop_cost.h"

#include "target/ir/ir.h"
#include "target/shim/aliases.h"
#include "target/shim/formulas.h"
#include "vectorize/wfv/analysis/operands.h"

#include <glib.h>
#include <math.h>

// The operations that a loop adds: its counter, its pointer and its branch, and setting those up.
enum { LOOP_STEP = 3, LOOP_SET_UP = 4 };

typedef struct Timed {
    LLVMValueRef instruction;
    double latency;
} Timed;

// Some blocks, laid end to end.
typedef struct Stretch {
    ARRAY(Timed) list;
    PointerIndex numbers;
    Workload work;
    bool calls;
} Stretch;

// Strength reduction leaves one addition for an address whose step is no constant, and none for the
// other multiples of the counter.
static bool is_reduced(Analyses *analyses, const IrLoop *loop, LLVMValueRef instruction,
                       Workload *work)
{
    Progression walk;
    int64_t step;
    if (!loop || shim_may_read_memory(instruction) ||
        !formula_progression(analyses, formula_of(analyses, instruction), &walk) ||
        walk.loop != loop)
        return false;
    work->ops[UNIT_ALU] +=
        ir_is(instruction, LLVMGetElementPtr) && !formula_value(walk.step, &step);
    return true;
}

static void add_block(Stretch *stretch, const CostModel *model, Analyses *analyses,
                      LLVMBasicBlockRef block)
{
    const IrLoop *loop = analyses ? shim_loop_of(analyses, block) : NULL;
    FOR_EACH_INSTRUCTION (instruction, block) {
        if ((loop && block == shim_loop_latch(loop) && LLVMIsATerminatorInst(instruction)) ||
            is_reduced(analyses, loop, instruction, &stretch->work))
            continue;
        OperationCost cost = operation_cost(model, instruction, 1);
        stretch->work.ops[cost.unit] += cost.count;
        stretch->calls |= cost.is_call && cost.unit == UNIT_BRANCH;
        pointer_index_set(&stretch->numbers, instruction, stretch->list.count);
        ARRAY_PUSH(&stretch->list, (Timed){instruction, cost.latency});
    }
}

static void stretch_free(Stretch *stretch)
{
    ARRAY_FREE(&stretch->list);
    pointer_index_free(&stretch->numbers);
}

// The longest chain from one instruction to another; NULL stands for any.
static double longest_chain(const Stretch *stretch, LLVMValueRef from, LLVMValueRef to)
{
    g_autofree double *ready = g_new(double, stretch->list.count + 1);
    double longest = 0;
    for (int i = 0; i < stretch->list.count; i++) {
        LLVMValueRef instruction = stretch->list.items[i].instruction;
        ready[i] = !from || instruction == from ? 0 : -G_MAXDOUBLE;
        for (int j = 0; j < LLVMGetNumOperands(instruction); j++) {
            const int operand =
                pointer_index_get(&stretch->numbers, LLVMGetOperand(instruction, j));
            if (operand >= 0 && operand < i)
                ready[i] = MAX(ready[i], ready[operand]);
        }
        ready[i] += stretch->list.items[i].latency;
        if (!to || instruction == to)
            longest = MAX(longest, ready[i]);
    }
    return longest;
}

static double cycles_alone(const CostModel *model, Analyses *analyses, LLVMBasicBlockRef block)
{
    Stretch stretch = {0};
    add_block(&stretch, model, analyses, block);
    const double cycles =
        MAX(workload_cycles(&stretch.work, model->machine), longest_chain(&stretch, NULL, NULL));
    stretch_free(&stretch);
    return cycles + (ir_successor_count(block) > 1 ? model->machine->branch_penalty / 2.0 : 0);
}

double block_cycles(const CostModel *model, LLVMBasicBlockRef block)
{
    return cycles_alone(model, NULL, block);
}

// The back end unrolls a short body, and the more often the shorter it is.
static double step_operations(const CostModel *model, double size)
{
    return size < heuristic_whole(model->heuristics, HEURISTIC_SMALL_BODY)
               ? MIN(size * heuristic_real(model->heuristics, HEURISTIC_UNROLLED_OVERHEAD),
                     LOOP_STEP)
               : LOOP_STEP;
}

static int by_place(const void *left, const void *right, void *numbers)
{
    return pointer_index_get(numbers, *(const LLVMBasicBlockRef *)left) -
           pointer_index_get(numbers, *(const LLVMBasicBlockRef *)right);
}

// Whether nothing tells the pipeliner that a store misses the loads of the next iteration.
static bool has_unparted_arrays(Analyses *analyses, const Stretch *body)
{
    const Timed *const end = body->list.items + body->list.count;
    for (const Timed *store = body->list.items; store < end; store++)
        for (const Timed *load = body->list.items;
             load < end && ir_is(store->instruction, LLVMStore); load++)
            if (ir_is(load->instruction, LLVMLoad) &&
                shim_underlying_object(access_pointer(load->instruction)) !=
                    shim_underlying_object(access_pointer(store->instruction)) &&
                !shim_scopes_are_apart(load->instruction, store->instruction) &&
                shim_may_share_object(analyses, load->instruction, store->instruction))
                return true;
    return false;
}

// With all its branches converted. False if it cannot be pipelined.
static bool pipelined_cost(const LoopCosts *costs, const IrLoop *loop, LoopCost *cost)
{
    BlockArray blocks = {0};
    for (int i = 0; i < shim_loop_block_count(loop); i++)
        ARRAY_PUSH(&blocks, shim_loop_block(loop, i));
    g_qsort_with_data((void *)blocks.items, blocks.count, sizeof(LLVMBasicBlockRef), by_place,
                      (void *)&costs->frequencies.numbers);
    Stretch body = {0};
    for (int i = 0; i < blocks.count; i++) {
        add_block(&body, &costs->model, costs->analyses, blocks.items[i]);
        // A branch becomes a select.
        body.work.ops[UNIT_ALU] += body.work.ops[UNIT_BRANCH];
        body.work.ops[UNIT_BRANCH] = 0;
    }
    body.work.ops[UNIT_ALU] += step_operations(&costs->model, workload_ops(&body.work));
    const double resource_bound = workload_cycles(&body.work, costs->model.machine);
    cost->iteration = resource_bound;
    FOR_EACH_PHI (phi, shim_loop_header(loop))
        cost->iteration =
            MAX(cost->iteration,
                longest_chain(&body, phi, ir_incoming_from(phi, shim_loop_latch(loop))));
    cost->waits = cost->iteration > MAX(resource_bound, 1);
    const double length = longest_chain(&body, NULL, NULL);
    // A scalar loop may still get tests for overlap.
    if (costs->are_final && !shim_loop_is_parallel(loop) &&
        has_unparted_arrays(costs->analyses, &body))
        cost->iteration = MAX(cost->iteration, length);
    cost->start += MAX(length - cost->iteration, 0);
    const bool calls = body.calls;
    stretch_free(&body);
    ARRAY_FREE(&blocks);
    return !calls;
}

double *loop_entry_cycles(const LoopCosts *costs, const IrLoop *loop)
{
    return &costs->entries[pointer_index_get(&costs->numbers, loop)];
}

static double cycles_without_arms(const LoopCosts *costs, const IrLoop *loop)
{
    double cycles = 1 + costs->model.machine->branch_penalty;
    for (int i = 0; i < shim_loop_block_count(loop); i++)
        if (shim_block_dominates(costs->analyses, shim_loop_block(loop, i), shim_loop_latch(loop)))
            cycles += cycles_alone(&costs->model, costs->analyses, shim_loop_block(loop, i));
    return cycles;
}

double block_throughput(const CostModel *model, Analyses *analyses, LLVMBasicBlockRef block)
{
    Stretch stretch = {0};
    add_block(&stretch, model, analyses, block);
    stretch.work.ops[UNIT_BRANCH] = 0;
    const double cycles = workload_cycles(&stretch.work, model->machine);
    stretch_free(&stretch);
    return cycles;
}

// Whether it has inner loops now, but will have none, and so be pipelined itself.
static bool becomes_innermost(const LoopCosts *costs, const IrLoop *loop)
{
    for (int i = 0; i < shim_loop_block_count(loop); i++) {
        const IrLoop *home = shim_loop_of(costs->analyses, shim_loop_block(loop, i));
        if (home != loop && !pointer_set_has(&costs->straight, home))
            return false;
    }
    return !shim_loop_is_innermost(loop);
}

LoopCost loop_cost(const LoopCosts *costs, const IrLoop *loop)
{
    const Machine *machine = costs->model.machine;
    const bool overlaps = becomes_innermost(costs, loop);
    const double header =
        MAX(frequency_of(&costs->frequencies, shim_loop_header(loop)), G_MINDOUBLE);
    LoopCost cost = {(double)LOOP_STEP / machine->slots + machine->branch_penalty,
                     (double)LOOP_SET_UP / machine->slots + machine->branch_penalty, false};
    for (int i = 0; i < shim_loop_block_count(loop); i++) {
        LLVMBasicBlockRef block = shim_loop_block(loop, i);
        const IrLoop *home = shim_loop_of(costs->analyses, block);
        if (home == loop)
            cost.iteration +=
                frequency_of(&costs->frequencies, block) / header *
                (overlaps ? block_throughput : cycles_alone)(&costs->model, costs->analyses, block);
        else if (shim_loop_parent(home) == loop && block == shim_loop_header(home))
            cost.iteration += frequency_of(&costs->frequencies,
                                           shim_immediate_dominator(costs->analyses, block)) /
                              header * *loop_entry_cycles(costs, home);
    }
    LoopCost pipelined = cost;
    if (!shim_loop_is_innermost(loop) || !shim_loop_latch(loop))
        return cost;
    if (pipelined_cost(costs, loop, &pipelined) && pipelined.iteration < cost.iteration)
        cost = pipelined;
    cost.iteration -= heuristic_real(costs->model.heuristics, HEURISTIC_IDLE_ARM_CHANCE) *
                      MAX(cost.iteration - cycles_without_arms(costs, loop), 0);
    return cost;
}

static double cycles_for(LoopCost cost, double trips)
{
    return trips > 0 ? cost.start + trips * cost.iteration : 0;
}

LoopCosts loop_costs_create(const CostModel *model, Analyses *analyses, LLVMValueRef function)
{
    LoopCosts costs = {.model = *model,
                       .analyses = analyses,
                       .frequencies = frequencies_estimate(&(Predictor){model->heuristics, NULL},
                                                           analyses, function),
                       .entries = g_new(double, shim_loop_count(analyses) + 1)};
    for (int i = shim_loop_count(analyses) - 1; i >= 0; i--) {
        const IrLoop *loop = shim_loop_at(analyses, i);
        pointer_index_set(&costs.numbers, loop, i);
        costs.entries[i] = cycles_for(loop_cost(&costs, loop),
                                      likely_trips(model->heuristics, analyses, loop).usual);
    }
    return costs;
}

void loop_costs_free(LoopCosts *costs)
{
    frequencies_free(&costs->frequencies);
    pointer_index_free(&costs->numbers);
    pointer_set_free(&costs->straight);
    g_free(costs->entries);
}

double stepped_share(const SteppedCost *stepped, LoopCost other, const TripCounts *trips)
{
    double share = 1;
    for (const TripCase *each = trips->cases; each < trips->cases + trips->count; each++) {
        const int64_t steps = stepped->is_masked
                                  ? (each->trips + stepped->width - 1) / stepped->width
                                  : MAX(each->trips - stepped->left_at_least, 0) / stepped->width;
        const double cycles =
            1 + cycles_for(stepped->steps, (double)steps) +
            cycles_for(stepped->rest, (double)(each->trips - steps * stepped->width));
        share *= pow(cycles / cycles_for(other, (double)each->trips), each->chance);
    }
    return share;
}
