// The node ordering of swing modulo scheduling. Recurrences come first, the tightest ahead, each
// with the ops that join it to those before. Within such a set the order swings between sweeps down
// and up the graph, so that an op mostly finds only predecessors or only successors placed.
#include "sched/graph/bounds.h"
#include "sched/schedulers/swing.h"

#include <glib.h>

typedef struct Orderer {
    const Graph *graph;
    int *depth;
    int *height;
    int *mobility;
    bool *in_set; // in the current set or an earlier one
    bool *ordered;
    bool *listed; // in `frontier`
    IntArray set;
    IntArray frontier;
    IntArray order;
} Orderer;

static const Adjacency *side_of(const Graph *graph, Direction direction)
{
    return direction == FORWARD ? &graph->out : &graph->in;
}

static int far_end(const Edge *edge, Direction direction)
{
    return direction == FORWARD ? edge->to : edge->from;
}

static void extend_frontier(Orderer *orderer, int op, Direction direction)
{
    const Adjacency *side = side_of(orderer->graph, direction);
    for (const Edge *edge = edges_begin(side, op); edge < edges_end(side, op); edge++) {
        const int other = far_end(edge, direction);
        if (edge->distance == 0 && orderer->in_set[other] && !orderer->ordered[other] &&
            !orderer->listed[other]) {
            orderer->listed[other] = true;
            ARRAY_PUSH(&orderer->frontier, other);
        }
    }
}

// The set's ops that lie next to an ordered one, in `direction` from it.
static bool start_frontier(Orderer *orderer, Direction direction)
{
    const Direction back = direction == FORWARD ? BACKWARD : FORWARD;
    const Adjacency *side = side_of(orderer->graph, back);
    for (int i = 0; i < orderer->set.count; i++) {
        const int op = orderer->set.items[i];
        for (const Edge *edge = edges_begin(side, op);
             edge < edges_end(side, op) && !orderer->ordered[op] && !orderer->listed[op]; edge++) {
            if (edge->distance == 0 && orderer->ordered[far_end(edge, back)]) {
                orderer->listed[op] = true;
                ARRAY_PUSH(&orderer->frontier, op);
            }
        }
    }
    return orderer->frontier.count > 0;
}

static bool goes_before(const Orderer *orderer, int op, int other, Direction direction)
{
    const int *reach = direction == FORWARD ? orderer->height : orderer->depth;
    if (reach[op] != reach[other])
        return reach[op] > reach[other];
    if (orderer->mobility[op] != orderer->mobility[other])
        return orderer->mobility[op] < orderer->mobility[other];
    return direction == FORWARD ? op < other : op > other;
}

static void sweep(Orderer *orderer, Direction direction)
{
    IntArray *frontier = &orderer->frontier;
    while (frontier->count > 0) {
        int best = 0;
        for (int i = 1; i < frontier->count; i++)
            if (goes_before(orderer, frontier->items[i], frontier->items[best], direction))
                best = i;
        const int op = frontier->items[best];
        frontier->items[best] = frontier->items[frontier->count - 1];
        frontier->count--;
        orderer->ordered[op] = true;
        ARRAY_PUSH(&orderer->order, op);
        extend_frontier(orderer, op, direction);
    }
}

static bool start_at_deepest(Orderer *orderer)
{
    int deepest = -1;
    for (int i = 0; i < orderer->set.count; i++) {
        const int op = orderer->set.items[i];
        if (!orderer->ordered[op] && (deepest < 0 || goes_before(orderer, op, deepest, BACKWARD)))
            deepest = op;
    }
    if (deepest >= 0) {
        orderer->listed[deepest] = true;
        ARRAY_PUSH(&orderer->frontier, deepest);
    }
    return deepest >= 0;
}

static void order_set(Orderer *orderer)
{
    for (;;) {
        if (start_frontier(orderer, BACKWARD))
            sweep(orderer, BACKWARD);
        else if (start_frontier(orderer, FORWARD))
            sweep(orderer, FORWARD);
        else if (start_at_deepest(orderer))
            sweep(orderer, BACKWARD);
        else
            break;
    }
    orderer->set.count = 0;
}

static void add_to_set(Orderer *orderer, int op)
{
    if (!orderer->in_set[op]) {
        orderer->in_set[op] = true;
        ARRAY_PUSH(&orderer->set, op);
    }
}

// Spreads `reached` along the edges of distance zero from `op`.
static void mark_reachable(const Graph *graph, int op, Direction direction, bool *reached)
{
    const Adjacency *side = side_of(graph, direction);
    IntArray stack = {0};
    reached[op] = true;
    ARRAY_PUSH(&stack, op);
    while (stack.count > 0) {
        const int from = ARRAY_POP(&stack);
        for (const Edge *edge = edges_begin(side, from); edge < edges_end(side, from); edge++) {
            if (edge->distance == 0 && !reached[far_end(edge, direction)]) {
                reached[far_end(edge, direction)] = true;
                ARRAY_PUSH(&stack, far_end(edge, direction));
            }
        }
    }
    ARRAY_FREE(&stack);
}

static int compare_recurrences(const void *left, const void *right, void *bounds)
{
    const int a = *(const int *)left;
    const int b = *(const int *)right;
    const int *bound = bounds;
    return bound[a] != bound[b] ? bound[b] - bound[a] : a - b;
}

// An op that only feeds itself fits in any word, so it counts as no recurrence.
static void order_recurrences(Orderer *orderer)
{
    const Graph *graph = orderer->graph;
    Components components = components_find(graph);
    g_autofree int *bounds = component_recurrence_bounds(graph, &components);
    g_autofree int *ranked = g_new(int, components.count + 1);
    g_autofree bool *below = g_new0(bool, graph->ops.count + 1);
    g_autofree bool *above = g_new0(bool, graph->ops.count + 1);
    int count = 0;
    for (int component = 0; component < components.count; component++)
        if (component_size(&components, component) > 1)
            ranked[count++] = component;
    qsort_r(ranked, count, sizeof *ranked, compare_recurrences, bounds);
    for (int i = 0; i < count; i++) {
        for (int at = components.first[ranked[i]]; at < components.first[ranked[i] + 1]; at++) {
            mark_reachable(graph, components.members[at], FORWARD, below);
            mark_reachable(graph, components.members[at], BACKWARD, above);
        }
        for (int op = 0; op < graph->ops.count; op++)
            if (below[op] && above[op])
                add_to_set(orderer, op);
        order_set(orderer);
    }
    components_free(&components);
}

int *swing_order(const Graph *graph, int mii)
{
    const int count = graph->ops.count;
    g_autofree int *depth = graph_depths(graph, 0, FORWARD);
    g_autofree int *height = graph_depths(graph, 0, BACKWARD);
    g_autofree int *asap = graph_depths(graph, mii, FORWARD);
    g_autofree int *mobility = graph_depths(graph, mii, BACKWARD);
    g_autofree bool *flags = g_new0(bool, 3 * count + 1);
    for (int op = 0; op < count; op++)
        mobility[op] = -mobility[op] - asap[op]; // ALAP - ASAP, less a constant
    Orderer orderer = {.graph = graph,
                       .depth = depth,
                       .height = height,
                       .mobility = mobility,
                       .in_set = flags,
                       .ordered = flags + count,
                       .listed = flags + 2 * count};
    order_recurrences(&orderer);
    for (int op = 0; op < count; op++)
        add_to_set(&orderer, op);
    order_set(&orderer);
    int *order = g_memdup2(orderer.order.items, sizeof(int) * count);
    ARRAY_FREE(&orderer.set);
    ARRAY_FREE(&orderer.frontier);
    ARRAY_FREE(&orderer.order);
    return order;
}
