#include "sched/graph/paths.h"

#include <glib.h>

// Kahn's algorithm. Returns how many ops it could order; `waiting` stays positive for the rest.
static int order_ops(const Graph *graph, int *order, int *waiting)
{
    int count = 0;
    for (int i = 0; i < graph->edges.count; i++)
        waiting[graph->edges.items[i].to] += graph->edges.items[i].distance == 0;
    for (int op = 0; op < graph->ops.count; op++)
        if (waiting[op] == 0)
            order[count++] = op;
    for (int next = 0; next < count; next++) {
        const int op = order[next];
        for (const Edge *edge = edges_begin(&graph->out, op); edge < edges_end(&graph->out, op);
             edge++)
            if (edge->distance == 0 && --waiting[edge->to] == 0)
                order[count++] = edge->to;
    }
    return count;
}

int *graph_topological_order(const Graph *graph)
{
    g_autofree int *order = g_new(int, graph->ops.count + 1);
    g_autofree int *waiting = g_new0(int, graph->ops.count + 1);
    return order_ops(graph, order, waiting) == graph->ops.count ? g_steal_pointer(&order) : NULL;
}

static int waiting_predecessor(const Graph *graph, const int *waiting, int op)
{
    const Edge *edge = edges_begin(&graph->in, op);
    while (edge->distance != 0 || waiting[edge->from] == 0)
        edge++;
    return edge->from;
}

IntArray graph_zero_distance_cycle(const Graph *graph)
{
    IntArray cycle = {0};
    g_autofree int *order = g_new(int, graph->ops.count + 1);
    g_autofree int *waiting = g_new0(int, graph->ops.count + 1);
    if (order_ops(graph, order, waiting) == graph->ops.count)
        return cycle;

    // Walking back among the ops that still wait must come round to one of them again.
    g_autofree int *successor = g_new0(int, graph->ops.count);
    g_autofree bool *seen = g_new0(bool, graph->ops.count);
    int op = 0;
    while (waiting[op] == 0)
        op++;
    while (!seen[op]) {
        seen[op] = true;
        const int before = waiting_predecessor(graph, waiting, op);
        successor[before] = op;
        op = before;
    }
    do {
        ARRAY_PUSH(&cycle, op);
        op = successor[op];
    } while (op != cycle.items[0]);
    return cycle;
}

// The ops in the order in which a depth-first search leaves them.
static int *postorder(const Graph *graph)
{
    const int count = graph->ops.count;
    int *order = g_new(int, count + 1);
    g_autofree int *stack = g_new(int, count + 1);
    g_autofree const Edge **cursor = g_new0(const Edge *, count + 1);
    int done = 0;
    for (int root = count - 1; root >= 0; root--) {
        if (cursor[root])
            continue;
        int depth = 0;
        stack[depth++] = root;
        cursor[root] = edges_begin(&graph->out, root);
        while (depth > 0) {
            const int op = stack[depth - 1];
            if (cursor[op] == edges_end(&graph->out, op)) {
                order[done++] = stack[--depth];
                continue;
            }
            const int next = cursor[op]++->to;
            if (!cursor[next]) {
                cursor[next] = edges_begin(&graph->out, next);
                stack[depth++] = next;
            }
        }
    }
    return order;
}

// Kosaraju's algorithm.
Components components_find(const Graph *graph)
{
    const int count = graph->ops.count;
    g_autofree int *order = postorder(graph);
    Components found = {.of_op = g_new(int, count + 1),
                        .first = g_new0(int, count + 1),
                        .members = g_new(int, count + 1)};
    for (int op = 0; op < count; op++)
        found.of_op[op] = -1;
    int size = 0;
    for (int i = count - 1; i >= 0; i--) {
        if (found.of_op[order[i]] >= 0)
            continue;
        found.of_op[order[i]] = found.count;
        found.members[size++] = order[i];
        for (int next = size - 1; next < size; next++) {
            const int op = found.members[next];
            for (const Edge *edge = edges_begin(&graph->in, op); edge < edges_end(&graph->in, op);
                 edge++) {
                if (found.of_op[edge->from] < 0) {
                    found.of_op[edge->from] = found.count;
                    found.members[size++] = edge->from;
                }
            }
        }
        found.first[++found.count] = size;
    }
    return found;
}

void components_free(Components *components)
{
    g_free(components->of_op);
    g_free(components->first);
    g_free(components->members);
}

void graph_longest_paths(const Graph *graph, int ii, Direction direction, int *length)
{
    const int count = graph->ops.count;
    const Adjacency *side = direction == FORWARD ? &graph->out : &graph->in;
    g_autofree int *order = graph_topological_order(graph);
    g_autofree bool *settled = g_new0(bool, count + 1);
    for (bool again = true; again;) {
        again = false;
        for (int i = 0; i < count; i++) {
            const int op = order[direction == FORWARD ? i : count - 1 - i];
            if (settled[op] || length[op] == NO_PATH)
                continue;
            settled[op] = true;
            for (const Edge *edge = edges_begin(side, op); edge < edges_end(side, op); edge++) {
                const int other = direction == FORWARD ? edge->to : edge->from;
                const int reached = length[op] + edge_delay(edge, ii);
                if ((ii == 0 && edge->distance > 0) || reached <= length[other])
                    continue;
                length[other] = reached;
                settled[other] = false;
                again |= edge->distance > 0;
            }
        }
    }
}

int *graph_depths(const Graph *graph, int ii, Direction direction)
{
    int *length = g_new0(int, graph->ops.count + 1);
    graph_longest_paths(graph, ii, direction, length);
    return length;
}
