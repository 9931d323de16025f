// Code that was ordered to need few registers finishes one chain of dependent ops before it starts
// the next. To fill the slots the chains must overlap, but each open chain holds registers:
//
//     a1 a2 a3 b1 b2 b3 c1 c2 c3            a1 b1 a2 b2 a3 b3 c1 c2 c3
//
// How far to go depends on the code, and a plan (spill_schedule.c) is quick to make. So several are
// made and the shortest is kept. Some follow the trace's own order, and overlap what the registers
// allow. The others follow a schedule for unlimited registers, and spill what that needs.
#include "sched/pressure/parallel_order.h"

#include "sched/pressure/spill_schedule.h"
#include "sched/pressure/triggers.h"
#include "sched/schedulers/list.h"
#include "sched/values/dependences.h"
#include "sched/values/edit.h"

#include <glib.h>

enum { GOOD_ENOUGH_PARTS = 50 }; // a plan this close to full words ends the search

// The graph once the ops have been put in `order`.
static Graph graph_in_order(const Graph *graph, const IntArray *order)
{
    g_autofree int *position = g_new(int, order->count + 1);
    Graph reordered = {.machine = graph->machine};
    for (int i = 0; i < order->count; i++)
        position[order->items[i]] =
            graph_add_op_like(&reordered, &graph->ops.items[order->items[i]]);
    for (int i = 0; i < graph->edges.count; i++) {
        Edge edge = graph->edges.items[i];
        edge.from = position[edge.from];
        edge.to = position[edge.to];
        graph_add_edge(&reordered, edge);
    }
    graph_finish(&reordered);
    return reordered;
}

static IntArray own_order(int count)
{
    IntArray order = {0};
    for (int op = 0; op < count; op++)
        ARRAY_PUSH(&order, op);
    return order;
}

static int by_words_to_end(const void *left, const void *right, void *schedule)
{
    const int a = *(const int *)left;
    const int b = *(const int *)right;
    const int *words = ((const Schedule *)schedule)->time;
    return words[a] != words[b] ? words[b] - words[a] : a - b;
}

// Taking the earliest ready op fills the slots with the nearest work, so no more chains are open at
// once than the machine can use. A pass from the end then sinks what was hoisted only because a
// slot was idle.
static IntArray order_without_limit(const Graph *graph)
{
    g_autofree int *no_priority = g_new0(int, graph->ops.count + 1);
    Schedule early = list_schedule(graph, &(ListRequest){.priority = no_priority});
    Schedule late = list_schedule_backward(graph, &(ListRequest){.priority = early.time});
    IntArray order = own_order(graph->ops.count);
    if (order.count > 1)
        qsort_r(order.items, order.count, sizeof(int), by_words_to_end, &late);
    schedule_free(&late);
    schedule_free(&early);
    return order;
}

static IntArray order_with_latencies_up_to(const Graph *graph, int longest)
{
    Graph hurried = graph_copy(graph);
    for (int i = 0; i < hurried.edges.count; i++)
        hurried.edges.items[i].latency = MIN(hurried.edges.items[i].latency, longest);
    graph_finish(&hurried);
    const IntArray order = order_without_limit(&hurried);
    graph_free(&hurried);
    return order;
}

typedef struct PlanSearch {
    const Trace *trace;
    Graph graph;
    int good_enough;    // in words
    SpillSchedule best; // its order names the ops of `trace`
} PlanSearch;

static bool is_better(const SpillSchedule *plan, const SpillSchedule *other)
{
    return plan->words != other->words ? plan->words < other->words : plan->added < other->added;
}

// Takes over `guide`, an order of the ops that the plans have as their priority.
static void try_guide(PlanSearch *search, IntArray guide)
{
    static const Heuristic distances[] = {HEURISTIC_NEAR_EVICTION, HEURISTIC_FAR_EVICTION};
    Trace trace = trace_copy(search->trace);
    trace_reorder(&trace, &guide);
    Graph graph = graph_in_order(&search->graph, &guide);
    g_autofree int *triggers = triggers_find(&graph);
    for (size_t i = 0; i < G_N_ELEMENTS(distances); i++) {
        SpillSchedule plan =
            spill_schedule(&trace, &graph, triggers, function_whole(trace.function, distances[i]));
        const bool spills = plan.added > 0;
        if (is_better(&plan, &search->best)) {
            for (int at = 0; at < plan.order.count; at++)
                plan.order.items[at] = guide.items[plan.order.items[at]];
            spill_schedule_free(&search->best);
            search->best = plan;
        } else {
            spill_schedule_free(&plan);
        }
        if (!spills)
            break;
    }
    graph_free(&graph);
    trace_free(&trace);
    ARRAY_FREE(&guide);
}

static int longest_latency(const Graph *graph)
{
    int longest = 1;
    for (int i = 0; i < graph->edges.count; i++)
        longest = MAX(longest, graph->edges.items[i].latency);
    return longest;
}

void trace_order_for_parallelism(Trace *trace, SpillStepArray *steps)
{
    const int full_words = trace->ops.count / trace->function->machine.slots;
    PlanSearch search = {.trace = trace,
                         .graph = dependences_of_run(trace),
                         .good_enough = full_words + full_words / GOOD_ENOUGH_PARTS,
                         .best = {.words = INT32_MAX}};
    try_guide(&search, order_without_limit(&search.graph));
    if (search.best.words > search.good_enough)
        try_guide(&search, own_order(trace->ops.count));
    // A machine with shorter latencies would need fewer chains, which spill less.
    const int longest = longest_latency(&search.graph);
    if (search.best.words > search.good_enough && search.best.added > 0 && longest > 1)
        try_guide(&search, order_with_latencies_up_to(&search.graph, longest * 3 / 4));
    trace_reorder(trace, &search.best.order);
    *steps = search.best.steps;
    ARRAY_FREE(&search.best.order);
    graph_free(&search.graph);
}
