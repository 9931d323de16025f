// List scheduling of superblocks (Fisher, IEEE Transactions on Computers, 1981; Hwu and others,
// 1993). With two slots and loads of latency 2:
//
//     lw r1, [p]                     lw r1, [p]    | lw r3, [q]
//     add r2, r1, 1                  .             | .
//     lw r1, [q]                     add r2, r1, 1 | add r4, r3, 1
//     add r4, r1, 1
//
// Each block is scheduled under several priorities, and the schedule with the fewest expected words
// that fits the registers is kept. Results may stay in flight from one block into the next. Blocks
// are packed from the hottest down, so that it is the colder side of each edge that waits for them.
#include "sched/block/pack.h"

#include "sched/block/block_plugin.h"
#include "sched/block/loop_end.h"
#include "sched/block/pressure_gate.h"
#include "sched/block/respill.h"
#include "sched/block/spread.h"
#include "sched/code/speculation.h"
#include "sched/graph/check.h"
#include "sched/graph/paths.h"
#include "sched/schedulers/exact.h"
#include "support/warnings.h"

#include <glib.h>

enum { MOST_EXACT_OPS = 80, EXACT_CONFLICTS = 2000, WIDEST_MARGIN = 4 };

typedef struct Packer {
    const Function *function;
    const SpillSlotLiveness *spill_slots;
    Packing packing;
    bool rename;
    Landing *deadlines;
    Landing *pending;
    Error *error;
    const Scheduler *plugin; // NULL unless the user's schedules blocks
} Packer;

// The best packing of one block so far.
typedef struct BestPacking {
    OpArray ops;
    int words;
    double cost;
    double ideal_cost; // of the best schedule, whether or not it fits the registers
    bool faulty;       // the checker refused a schedule
} BestPacking;

static double expected_cycles(const BlockGraph *dag, const Schedule *schedule)
{
    const OpArray *ops = &dag->block->ops;
    double cost = 0;
    double reaching = 1;
    int end = 0;
    for (int op = 0; op < ops->count; op++) {
        end = MAX(end, schedule->time[op] + dag->tail[op]);
        cost += reaching * spill_stalls(&dag->graph.machine, &ops->items[op]);
        if (ops->items[op].kind == OP_BRANCH) {
            cost += reaching * ops->items[op].probability * (schedule->time[op] + 1);
            reaching *= 1 - ops->items[op].probability;
        }
    }
    return cost + MAX(reaching, 1e-6) * end;
}

// False if the schedule would be the best so far, but does not fit the registers.
static bool offer(const Packer *packer, const BlockGraph *dag, const Schedule *schedule,
                  BestPacking *best)
{
    g_autofree int *times = g_memdup2(schedule->time, sizeof(int) * dag->graph.ops.count);
    Schedule folded = {.time = times};
    loop_end_fold(dag, &folded);
    const double cost = expected_cycles(dag, &folded);
    best->ideal_cost = MIN(best->ideal_cost, cost);
    if (cost >= best->cost)
        return true;
    g_autofree int *registers = g_new(int, dag->trace.values.count + 1);
    if (!block_assign_registers(dag, schedule, registers))
        return false;
    best->faulty |= !schedule_check(&dag->graph, schedule, "list", packer->error);
    best->cost = cost;
    best->words = schedule_length(&dag->graph, &folded);
    best->ops.count = 0;
    int last_exit = -1; // the word of the branch before the op
    for (int i = 0; i < dag->block->ops.count; i++) {
        Op op = trace_op_with_registers(&dag->trace, i, registers);
        if (schedule->time[i] <= last_exit && load_can_be_speculative(packer->function, &op))
            load_make_speculative(&op);
        if (op.kind == OP_BRANCH)
            last_exit = schedule->time[i];
        op.word = times[i];
        op.slot = schedule->slot[i];
        ARRAY_PUSH(&best->ops, op);
    }
    return true;
}

// Tries a priority with no regard to registers and then, until it fits, behind ever tighter
// pressure gates. `times` gets the first of those schedules.
static void try_priority(const Packer *packer, const BlockGraph *dag, const int *priority,
                         int *times, BestPacking *best)
{
    bool fits = false;
    for (int margin = -1; !fits && margin <= WIDEST_MARGIN; margin += 1 + (margin > 1)) {
        IssueGate *gate = margin < 0 ? NULL : pressure_gate_create(dag, margin);
        const ListRequest request = {priority, dag->release, gate,
                                     packer->packing == PACK_IN_ORDER};
        Schedule schedule = list_schedule(&dag->graph, &request);
        fits = offer(packer, dag, &schedule, best);
        if (times && !gate)
            memcpy(times, schedule.time, sizeof(int) * dag->graph.ops.count);
        schedule_free(&schedule);
        if (gate)
            pressure_gate_free(gate);
    }
}

static bool has_pinned_result(const BlockGraph *dag, int op)
{
    for (int i = 0; i < trace_op(&dag->trace, op)->result_count; i++)
        if (dag->pinned[trace_result(&dag->trace, op, i)])
            return true;
    return false;
}

// The longest path to the end, where each likely exit counts as an end that comes sooner.
static int *urgency(const BlockGraph *dag)
{
    const Graph *graph = &dag->graph;
    const int count = graph->ops.count;
    g_autofree int *depth = graph_depths(graph, 0, FORWARD);
    int *height = g_new(int, count + 1);
    int end = count / graph->machine.slots;
    for (int op = 0; op < count; op++)
        end = MAX(end, depth[op] + 1);
    for (int op = 0; op < count; op++) {
        const Op *exit = &dag->block->ops.items[op];
        height[op] = has_pinned_result(dag, op) ? graph_latency(graph, op) : 1;
        if (exit->kind == OP_BRANCH &&
            exit->probability >= function_real(dag->trace.function, HEURISTIC_URGENT_EXIT_CHANCE))
            height[op] = MAX(1, end - MAX(depth[op], op / graph->machine.slots));
    }
    graph_longest_paths(graph, 0, BACKWARD, height);
    return height;
}

// Schedules the block backward, the latest ops of `times` first, and leaves in `times` how far each
// op then is from the end. Unlike the critical path, that priority counts the lack of slots too.
static void justify(const BlockGraph *dag, int *times)
{
    Schedule schedule = list_schedule_backward(
        &dag->graph, &(ListRequest){.priority = times, .release = dag->tail});
    memcpy(times, schedule.time, sizeof(int) * dag->graph.ops.count);
    schedule_free(&schedule);
}

static void try_exactly(const Packer *packer, const BlockGraph *dag, BestPacking *best)
{
    for (int words = best->words - 1; words > 0; words--) {
        Schedule schedule = schedule_create(&dag->graph, 0);
        const ExactRequest request = {.conflicts = EXACT_CONFLICTS, .release = dag->release};
        const bool found =
            exact_schedule_block(&dag->graph, &request, words, &schedule) == EXACT_FOUND;
        if (found)
            offer(packer, dag, &schedule, best);
        schedule_free(&schedule);
        if (!found)
            break;
    }
}

static void try_priorities(const Packer *packer, const BlockGraph *dag, BestPacking *best)
{
    const int count = dag->graph.ops.count;
    g_autofree int *by_urgency = urgency(dag);
    g_autofree int *times = g_new0(int, count + 1);
    if (packer->packing == PACK_IN_ORDER || count <= 2) {
        try_priority(packer, dag, by_urgency, NULL, best);
        return;
    }
    g_autofree int *in_order = g_new0(int, count + 1);
    try_priority(packer, dag, by_urgency, times, best);
    try_priority(packer, dag, in_order, NULL, best);
    justify(dag, times);
    try_priority(packer, dag, times, NULL, best);
    if (packer->packing == PACK_EXACTLY && count <= MOST_EXACT_OPS)
        try_exactly(packer, dag, best);
}

static void try_block(const Packer *packer, const Block *block, const Surroundings *surroundings,
                      bool rename, BestPacking *best)
{
    BlockGraph dag = block_graph_create(packer->function, block, surroundings, rename);
    try_priorities(packer, &dag, best);
    block_graph_free(&dag);
}

// The words that the registers cost the best packing so far, in spill code and in lost overlap.
static double lost_to_registers(const Packer *packer, const Block *block, const BestPacking *best)
{
    int spills = 0;
    for (int op = 0; op < block->ops.count; op++)
        spills += block->ops.items[op].memory.spill;
    return best->cost - best->ideal_cost + (double)spills / packer->function->machine.slots;
}

// The new order was planned word by word, and its registers suit that plan. So it packs well as it
// stands, and renaming adds a little.
static void try_respill(const Packer *packer, const Block *block, const Surroundings *surroundings,
                        BestPacking *best)
{
    for (int spreads = 0; spreads <= (packer->function->assigner != NULL); spreads++) {
        Block respilled = *block;
        respilled.ops = block_respill(packer->function, packer->spill_slots, block, spreads);
        for (int rename = 0; rename <= 1 && respilled.ops.count > 0; rename++)
            try_block(packer, &respilled, surroundings, rename, best);
        ARRAY_FREE(&respilled.ops);
    }
}

// Tries the block over all clusters, once it has been tried as it is. If that is better, `kept`
// gets those ops, unless it is NULL.
static void try_spread(const Packer *packer, const Block *block, const Surroundings *surroundings,
                       BestPacking *best, OpArray *kept)
{
    if (!packer->function->assigner || packer->packing < PACK_BY_LIST)
        return;
    const double cost = best->cost;
    const bool renames = pass_is_on(packer->function->runner, PASS_RENAME);
    BlockGraph dag = block_graph_create(packer->function, block, surroundings, renames);
    Block spread = *block;
    spread.ops = block_lacks_slots(&dag, best->words) ? block_spread(&dag) : (OpArray){0};
    for (int rename = renames; rename >= 0 && spread.ops.count > 0 && best->cost == cost; rename--)
        try_block(packer, &spread, surroundings, rename, best);
    if (kept && best->cost < cost)
        *kept = spread.ops;
    else
        ARRAY_FREE(&spread.ops);
    block_graph_free(&dag);
}

// The plug-in's answer is taken as it is, however long. One that does not fit is asked for again
// with LLVM's registers. False if the plug-in leaves the block to us.
static bool try_plugin(const Packer *packer, const Block *block, const Surroundings *surroundings,
                       BestPacking *best)
{
    Attempt attempt = ATTEMPT_FOUND;
    bool fits = false;
    for (int rename = packer->rename; rename >= 0 && attempt == ATTEMPT_FOUND && !fits; rename--) {
        BlockGraph dag = block_graph_create(packer->function, block, surroundings, rename);
        Schedule schedule = schedule_create(&dag.graph, 0);
        attempt = block_ask_plugin(packer->plugin, &dag, &schedule, packer->error);
        fits = attempt == ATTEMPT_FOUND && offer(packer, &dag, &schedule, best);
        if (attempt == ATTEMPT_FOUND && !fits)
            warning_at(
                (Location){packer->plugin->name, 0},
                "its schedule of a block of %d operations in '%s' did not fit the registers, "
                "and was replaced by its answer with them allocated",
                block->ops.count, packer->function->name);
        schedule_free(&schedule);
        block_graph_free(&dag);
    }
    best->faulty |= attempt == ATTEMPT_INVALID;
    return fits;
}

// The list scheduler decides whether the plug-in gets the block spread over the clusters.
static bool try_plugin_in_clusters(const Packer *packer, const Block *block,
                                   const Surroundings *surroundings, BestPacking *best)
{
    Block spread = *block;
    spread.ops = (OpArray){0};
    if (packer->function->assigner) {
        BestPacking trial = {.cost = G_MAXDOUBLE, .ideal_cost = G_MAXDOUBLE};
        for (int rename = packer->rename; rename >= 0; rename--)
            try_block(packer, block, surroundings, rename, &trial);
        try_spread(packer, block, surroundings, &trial, &spread.ops);
        ARRAY_FREE(&trial.ops);
    }
    const bool fits =
        try_plugin(packer, spread.ops.count > 0 ? &spread : block, surroundings, best);
    ARRAY_FREE(&spread.ops);
    return fits;
}

static void choose_packing(const Packer *packer, int id, BestPacking *best)
{
    const Surroundings surroundings = {&packer->pending[id], packer->deadlines};
    const Block *block = &packer->function->blocks.items[id];
    best->cost = best->ideal_cost = G_MAXDOUBLE;
    if (packer->plugin && block->ops.count > 0 &&
        try_plugin_in_clusters(packer, block, &surroundings, best))
        return;
    if (packer->rename)
        try_block(packer, block, &surroundings, true, best);
    try_block(packer, block, &surroundings, false, best);
    try_spread(packer, block, &surroundings, best, NULL);
    if (packer->rename && pass_is_on(packer->function->runner, PASS_RESPILL) &&
        lost_to_registers(packer, block, best) > 1)
        try_respill(packer, block, &surroundings, best);
}

double pack_estimate(const Function *function, const SpillSlotLiveness *spill_slots,
                     const Block *block)
{
    Error ignored;
    const Packer packer = {.function = function,
                           .spill_slots = spill_slots,
                           .packing = PACK_BY_LIST,
                           .error = &ignored};
    const Landing nothing = landing_uniform(0);
    const Surroundings surroundings = {.pending = &nothing};
    BestPacking best = {.cost = G_MAXDOUBLE, .ideal_cost = G_MAXDOUBLE};
    for (int rename = 1; rename >= 0 && best.cost == G_MAXDOUBLE; rename--)
        try_block(&packer, block, &surroundings, rename, &best);
    try_spread(&packer, block, &surroundings, &best, NULL);
    // Only a large gain can change what is decided by the estimate.
    if (pass_is_on(function->runner, PASS_RENAME) && pass_is_on(function->runner, PASS_RESPILL) &&
        lost_to_registers(&packer, block, &best) > best.cost / 8)
        try_respill(&packer, block, &surroundings, &best);
    double cycles = best.words;
    for (int op = 0; op < best.ops.count; op++)
        cycles += spill_stalls(&function->machine, &best.ops.items[op]);
    ARRAY_FREE(&best.ops);
    return cycles;
}

static int compare_places(const void *left, const void *right)
{
    const Op *a = left;
    const Op *b = right;
    return a->word != b->word ? a->word - b->word : a->slot - b->slot;
}

void pack_finish(Block *block, int words)
{
    if (block->ops.count > 1)
        qsort(block->ops.items, block->ops.count, sizeof(Op), compare_places);
    block->words = words;
    block->packed = true;
}

static bool leads_to_itself(const Block *block, int id)
{
    for (int i = 0; i < block->ops.count; i++)
        if (op_has_target(&block->ops.items[i]) && block->ops.items[i].target == id)
            return true;
    return false;
}

// A block that branches to itself is its own successor. A first packing tells it by when its
// results are needed, and a second takes that into account.
static bool pack_block(const Packer *packer, int id)
{
    Block *block = &packer->function->blocks.items[id];
    BestPacking best = {0};
    choose_packing(packer, id, &best);
    if (leads_to_itself(block, id)) {
        Block trial = {.ops = best.ops, .next = block->next};
        pack_finish(&trial, best.words);
        packer->deadlines[id] = landing_deadlines(packer->function, &trial, packer->deadlines);
        choose_packing(packer, id, &best);
    }
    ARRAY_FREE(&block->ops);
    block->ops = best.ops;
    pack_finish(block, best.words);
    return !best.faulty;
}

static void tell_neighbours(const Packer *packer, int id, IntArray *successors)
{
    const Block *block = &packer->function->blocks.items[id];
    packer->deadlines[id] = landing_deadlines(packer->function, block, packer->deadlines);
    block_successors(block, successors);
    for (int i = 0; i < successors->count; i++)
        landing_add_pending(packer->function, block, successors->items[i],
                            &packer->pending[successors->items[i]]);
}

static int compare_heat(const void *left, const void *right, void *context)
{
    const Function *function = context;
    const int a = *(const int *)left;
    const int b = *(const int *)right;
    const Block *first = &function->blocks.items[function->layout.items[a]];
    const Block *second = &function->blocks.items[function->layout.items[b]];
    if (first->packed != second->packed)
        return second->packed - first->packed;
    if (first->frequency != second->frequency)
        return first->frequency < second->frequency ? 1 : -1;
    return a - b;
}

static void pack_one_by_one(Block *block)
{
    for (int i = 0; i < block->ops.count; i++)
        block->ops.items[i].word = i;
    pack_finish(block, block->ops.count);
    loop_end_fold_sequence(block);
}

bool pack_blocks(Function *function, Packing packing, const Scheduler *scheduler, Error *error)
{
    const int count = function->layout.count;
    g_autofree Landing *deadlines = g_new(Landing, function->blocks.count);
    g_autofree Landing *pending = g_new0(Landing, function->blocks.count);
    g_autofree int *positions = g_new(int, count);
    for (int i = 0; i < count; i++) {
        positions[i] = i;
        deadlines[function->layout.items[i]] = landing_uniform(MAX_LATENCY);
        pending[function->layout.items[i]] =
            landing_expected(&function->blocks.items[function->layout.items[i]]);
    }
    qsort_r(positions, count, sizeof(int), compare_heat, function);

    const bool rename = packing >= PACK_BY_LIST && pass_is_on(function->runner, PASS_RENAME);
    SpillSlotLiveness spill_slots = spill_slot_liveness_compute(function);
    const Packer packer = {
        function,  &spill_slots, packing, rename,
        deadlines, pending,      error,   plugin_schedules_blocks(scheduler) ? scheduler : NULL};
    IntArray successors = {0};
    bool sound = true;
    for (int i = 0; i < count && sound; i++) {
        const int id = function->layout.items[positions[i]];
        Block *block = &function->blocks.items[id];
        if (!block->packed && packing == PACK_ONE_BY_ONE)
            pack_one_by_one(block);
        else if (!block->packed)
            sound = pack_block(&packer, id);
        if (packing != PACK_ONE_BY_ONE)
            tell_neighbours(&packer, id, &successors);
    }
    spill_slot_liveness_free(&spill_slots);
    ARRAY_FREE(&successors);
    return sound;
}
