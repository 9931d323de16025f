#include "sched/motion/flow.h"

#include "sched/block/block_graph.h"
#include "sched/block/loop_end.h"
#include "sched/code/liveness.h"
#include "sched/graph/paths.h"
#include "sched/schedulers/list.h"

#include <glib.h>

enum { MOST_TRIED_OPS = 120, MOST_SKIPPED_BLOCKS = 4 };

typedef enum Visit { UNSEEN, OPEN, CLOSED } Visit;

// Every cycle has an edge back to a block that a depth-first search has not yet left. On the
// stack, ~block stands for leaving the block.
static void mark_cycles_from(Function *function, int root, Visit *visits)
{
    IntArray stack = {0};
    IntArray successors = {0};
    ARRAY_PUSH(&stack, root);
    while (stack.count > 0) {
        const int id = ARRAY_POP(&stack);
        if (id < 0)
            visits[~id] = CLOSED;
        if (id < 0 || visits[id] != UNSEEN)
            continue;
        visits[id] = OPEN;
        ARRAY_PUSH(&stack, ~id);
        block_successors(&function->blocks.items[id], &successors);
        for (int i = 0; i < successors.count; i++) {
            const int next = successors.items[i];
            function->blocks.items[next].starts_iteration |= visits[next] == OPEN;
            ARRAY_PUSH(&stack, next);
        }
    }
    ARRAY_FREE(&stack);
    ARRAY_FREE(&successors);
}

Flow flow_create(Function *function)
{
    const int count = function->blocks.count;
    const Flow flow = {function, count, g_new0(IntArray, count), g_new0(Estimate, count)};
    g_autofree Visit *visits = g_new0(Visit, count);
    IntArray successors = {0};
    for (int i = 0; i < function->layout.count; i++) {
        const int id = function->layout.items[i];
        mark_cycles_from(function, id, visits);
        block_successors(&function->blocks.items[id], &successors);
        for (int k = 0; k < successors.count; k++)
            ARRAY_PUSH(&flow.predecessors[successors.items[k]], id);
    }
    ARRAY_FREE(&successors);
    liveness_compute(function);
    return flow;
}

static void estimate_free(Estimate *estimate)
{
    for (int i = 0; i < estimate->departures.count; i++)
        ARRAY_FREE(&estimate->departures.items[i].late);
    ARRAY_FREE(&estimate->departures);
    ARRAY_FREE(&estimate->start);
    ARRAY_FREE(&estimate->latest);
    ARRAY_FREE(&estimate->follows_store);
}

void flow_free(Flow *flow)
{
    for (int id = 0; id < flow->count; id++) {
        ARRAY_FREE(&flow->predecessors[id]);
        estimate_free(&flow->estimates[id]);
    }
    g_free(flow->predecessors);
    g_free(flow->estimates);
}

bool flow_may_change(const Flow *flow, int block)
{
    const Block *own = &flow->function->blocks.items[block];
    return !own->packed && own->ops.count <= MOST_TRIED_OPS;
}

bool flow_is_entry(const Flow *flow, int block)
{
    return block == flow->function->layout.items[0] || flow->function->blocks.items[block].is_entry;
}

static double calls_of(const Function *function)
{
    return function->blocks.items[function->layout.items[0]].frequency;
}

static int by_falling_frequency(gconstpointer left, gconstpointer right, gpointer blocks)
{
    const double first = ((const Block *)blocks)[*(const int *)left].frequency;
    const double second = ((const Block *)blocks)[*(const int *)right].frequency;
    return (first < second) - (first > second);
}

IntArray flow_hot_blocks(const Flow *flow)
{
    const Function *function = flow->function;
    const double least = function_real(function, HEURISTIC_MOTION_FREQUENCY) * calls_of(function);
    IntArray hot = {0};
    for (int i = 0; i < function->layout.count; i++) {
        const int id = function->layout.items[i];
        if (flow_may_change(flow, id) && function->blocks.items[id].frequency >= least)
            ARRAY_PUSH(&hot, id);
    }
    g_qsort_with_data(hot.items, hot.count, sizeof(int), by_falling_frequency,
                      function->blocks.items);
    return hot;
}

double flow_word_price(const Flow *flow)
{
    return function_real(flow->function, HEURISTIC_WORD_PRICE) * calls_of(flow->function);
}

// The other values get their registers only when the block is packed.
static bool writes_pinned(const BlockGraph *dag, int op, int result)
{
    return dag->pinned[trace_result(&dag->trace, op, result)];
}

static void add_departure(const BlockGraph *dag, Departure departure, int words, Estimate *estimate)
{
    estimate->expected_words += departure.chance * words;
    if (departure.target == NO_BLOCK)
        return;
    for (int op = 0; op < dag->block->ops.count; op++) {
        const Op *own = &dag->block->ops.items[op];
        const int start = estimate->start.items[op];
        const int late = start + graph_latency(&dag->graph, op) - words;
        for (int i = 0; start < words && late > 0 && i < own->result_count; i++)
            if (writes_pinned(dag, op, i))
                ARRAY_PUSH(&departure.late, (LateResult){own->results[i], late});
    }
    ARRAY_PUSH(&estimate->departures, departure);
}

static void find_departures(const BlockGraph *dag, Estimate *estimate)
{
    double reaching = 1;
    for (int op = 0; op < dag->block->ops.count; op++) {
        const Op *branch = &dag->block->ops.items[op];
        if (branch->kind != OP_BRANCH)
            continue;
        add_departure(
            dag, (Departure){.target = branch->target, .chance = reaching * branch->probability},
            estimate->start.items[op] + 1, estimate);
        reaching *= 1 - branch->probability;
    }
    add_departure(dag, (Departure){.target = dag->block->next, .chance = reaching}, estimate->words,
                  estimate);
}

static void lower_deadline(Estimate *estimate, int reg, int words)
{
    if (reg != NO_REGISTER && words < estimate->deadlines.words[reg])
        estimate->deadlines.words[reg] = (uint8_t)words;
}

// A register that the block does not touch is taken to be needed right behind its first exit.
static void find_deadlines(const BlockGraph *dag, Estimate *estimate)
{
    const OpArray *ops = &dag->block->ops;
    int first_exit = estimate->words;
    for (int op = 0; op < ops->count; op++)
        if (op_is_control(&ops->items[op]))
            first_exit = MIN(first_exit, estimate->start.items[op] + 1);
    estimate->deadlines = landing_uniform(MIN(first_exit, MAX_LATENCY));
    for (int op = 0; op < ops->count; op++) {
        const int latest = estimate->latest.items[op];
        for (const ValueUse *use = uses_begin(&dag->trace, op); use < reads_end(&dag->trace, op);
             use++)
            if (use->value != NO_VALUE && trace_definer(&dag->trace, use->value) == ON_ENTRY)
                lower_deadline(estimate, dag->trace.values.items[use->value].reg, latest);
        for (int i = 0; i < ops->items[op].result_count; i++)
            if (writes_pinned(dag, op, i))
                lower_deadline(estimate, ops->items[op].results[i],
                               latest + graph_latency(&dag->graph, op) - 1);
    }
}

// A change of sp counts as a store, since it may hand memory to another use.
static bool follows_store(const BlockGraph *dag, int op)
{
    const Adjacency *in = &dag->graph.in;
    for (const Edge *edge = edges_begin(in, op); edge < edges_end(in, op); edge++) {
        const Op *before = &dag->block->ops.items[edge->from];
        if (op_has_effect(before) || op_writes_any(before, &dag->trace.function->reserved))
            return true;
    }
    return false;
}

static void estimate_block(const Function *function, const Block *block, Estimate *estimate)
{
    const Landing nothing = landing_uniform(0);
    const Surroundings surroundings = {.pending = &nothing};
    BlockGraph dag = block_graph_create(function, block, &surroundings, true);
    const int count = block->ops.count;
    g_autofree int *height = g_new(int, count + 1);
    for (int op = 0; op < count; op++)
        height[op] = graph_latency(&dag.graph, op);
    graph_longest_paths(&dag.graph, 0, BACKWARD, height);
    Schedule schedule = list_schedule(&dag.graph, &(ListRequest){.priority = height});
    loop_end_fold(&dag, &schedule);
    estimate->words = count > 0 ? schedule_length(&dag.graph, &schedule) : 0;

    // Now the words from each op to the end, with every exit held in its place.
    for (int op = 0; op < count; op++)
        height[op] = op_is_control(&block->ops.items[op]) ? estimate->words - schedule.time[op] : 1;
    graph_longest_paths(&dag.graph, 0, BACKWARD, height);
    for (int op = 0; op < count; op++) {
        ARRAY_PUSH(&estimate->start, schedule.time[op]);
        ARRAY_PUSH(&estimate->latest, estimate->words - height[op]);
        ARRAY_PUSH(&estimate->follows_store, follows_store(&dag, op));
    }
    find_departures(&dag, estimate);
    find_deadlines(&dag, estimate);
    schedule_free(&schedule);
    block_graph_free(&dag);
}

const Estimate *flow_estimate(const Flow *flow, int block)
{
    Estimate *estimate = &flow->estimates[block];
    if (!estimate->is_known && flow_may_change(flow, block))
        estimate_block(flow->function, &flow->function->blocks.items[block], estimate);
    estimate->is_known = true;
    return estimate;
}

static int words_waited(const Flow *flow, const Departure *departure)
{
    if (departure->late.count == 0)
        return 0;
    const Block *blocks = flow->function->blocks.items;
    int target = departure->target;
    for (int i = 0; i < MOST_SKIPPED_BLOCKS && blocks[target].ops.count == 0 &&
                    blocks[target].next != NO_BLOCK;
         i++)
        target = blocks[target].next;
    const Landing *deadlines = &flow_estimate(flow, target)->deadlines;
    int words = 0;
    for (int i = 0; i < departure->late.count; i++) {
        const LateResult *late = &departure->late.items[i];
        words = MAX(words, late->words - deadlines->words[late->reg]);
    }
    return words;
}

double flow_cycles(const Flow *flow, int block)
{
    const Estimate *estimate = flow_estimate(flow, block);
    double cycles = estimate->expected_words;
    for (int i = 0; i < estimate->departures.count; i++)
        cycles += estimate->departures.items[i].chance *
                  words_waited(flow, &estimate->departures.items[i]);
    return cycles;
}

// What every edge waits for anyway, the block may as well wait for itself.
static void announce_to(const Flow *flow, int id)
{
    const IntArray *predecessors = &flow->predecessors[id];
    LateResultArray *announced = &flow->function->blocks.items[id].late;
    int always_waited = flow_is_entry(flow, id) ? 0 : MAX_LATENCY;
    for (int i = 0; i < predecessors->count; i++) {
        const Estimate *before = flow_estimate(flow, predecessors->items[i]);
        int waited = 0;
        for (int k = 0; k < before->departures.count; k++) {
            const Departure *departure = &before->departures.items[k];
            if (departure->target != id)
                continue;
            waited = words_waited(flow, departure);
            for (int n = 0; n < departure->late.count; n++)
                ARRAY_PUSH(announced, departure->late.items[n]);
        }
        always_waited = MIN(always_waited, waited);
    }
    const Landing *deadlines = &flow_estimate(flow, id)->deadlines;
    for (int i = 0; i < announced->count; i++) {
        LateResult *late = &announced->items[i];
        late->words = MIN(late->words, deadlines->words[late->reg] + always_waited);
    }
}

void flow_announce_late_results(const Flow *flow)
{
    IntArray hot = flow_hot_blocks(flow);
    for (int i = 0; i < hot.count; i++)
        if (flow->predecessors[hot.items[i]].count > 1)
            announce_to(flow, hot.items[i]);
    ARRAY_FREE(&hot);
}

SavedBlock flow_snapshot(const Flow *flow, int block)
{
    Block *own = &flow->function->blocks.items[block];
    const SavedBlock snapshot = {block, *own, flow->estimates[block]};
    own->ops.items = g_memdup2(own->ops.items, sizeof(Op) * own->ops.count);
    own->ops.capacity = own->ops.count;
    flow->estimates[block] = (Estimate){0};
    return snapshot;
}

void flow_restore(const Flow *flow, SavedBlock *snapshot)
{
    ARRAY_FREE(&flow->function->blocks.items[snapshot->id].ops);
    estimate_free(&flow->estimates[snapshot->id]);
    flow->function->blocks.items[snapshot->id] = snapshot->block;
    flow->estimates[snapshot->id] = snapshot->estimate;
}

void snapshot_discard(SavedBlock *snapshot)
{
    ARRAY_FREE(&snapshot->block.ops);
    estimate_free(&snapshot->estimate);
}
