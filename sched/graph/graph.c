#include "sched/graph/graph.h"

#include <glib.h>

int graph_add_op(Graph *graph, const char *name, Unit unit)
{
    return graph_add_timed_op(graph, name, unit, 0);
}

int graph_add_timed_op(Graph *graph, const char *name, Unit unit, int latency)
{
    ARRAY_PUSH(&graph->ops, (GraphOp){.name = g_strdup(name),
                                      .unit = unit,
                                      .latency = latency,
                                      .first_result = graph->results.count});
    return graph->ops.count - 1;
}

int graph_add_op_like(Graph *graph, const GraphOp *like)
{
    const int op = graph_add_timed_op(graph, like->name, like->unit, like->latency);
    graph_confine(graph, op, like->clusters);
    return op;
}

void graph_confine(Graph *graph, int op, ClusterSet clusters)
{
    graph->ops.items[op].clusters = clusters;
    graph->ops.items[op].barred = clusters ? ~machine_cluster_slots(&graph->machine, clusters) : 0;
}

void graph_add_result(Graph *graph, RegisterFile file)
{
    ARRAY_PUSH(&graph->results, (GraphResult){graph->ops.count - 1, file});
    graph->ops.items[graph->ops.count - 1].result_count++;
}

void graph_add_edge(Graph *graph, Edge edge)
{
    ARRAY_PUSH(&graph->edges, edge);
}

static void adjacency_free(Adjacency *adjacency)
{
    g_free(adjacency->first);
    g_free(adjacency->edges);
    *adjacency = (Adjacency){0};
}

static Adjacency adjacency_create(const Graph *graph, bool outgoing)
{
    const EdgeArray *edges = &graph->edges;
    const Adjacency adjacency = {g_new0(int, graph->ops.count + 2), g_new(Edge, edges->count + 1)};
    for (int i = 0; i < edges->count; i++)
        adjacency.first[(outgoing ? edges->items[i].from : edges->items[i].to) + 2]++;
    for (int op = 0; op < graph->ops.count; op++)
        adjacency.first[op + 2] += adjacency.first[op + 1];
    for (int i = 0; i < edges->count; i++) {
        const Edge edge = edges->items[i];
        adjacency.edges[adjacency.first[(outgoing ? edge.from : edge.to) + 1]++] = edge;
    }
    return adjacency;
}

void graph_finish(Graph *graph)
{
    adjacency_free(&graph->out);
    adjacency_free(&graph->in);
    graph->out = adjacency_create(graph, true);
    graph->in = adjacency_create(graph, false);
}

bool graph_is_assigned(const Graph *graph)
{
    for (int op = 0; op < graph->ops.count; op++)
        if (graph->ops.items[op].clusters)
            return true;
    return false;
}

int graph_cluster(const Graph *graph, int op)
{
    const ClusterSet clusters = graph->ops.items[op].clusters;
    const int result = graph_result(graph, op, 0);
    if (!clusters)
        return 0;
    return result == NO_RESULT ? clusters_first(clusters)
                               : file_cluster(graph->results.items[result].file);
}

int graph_source_cluster(const Graph *graph, int op)
{
    const int own = graph_cluster(graph, op);
    const ClusterSet others = graph->ops.items[op].clusters & ~cluster_bit(own);
    return others ? clusters_first(others) : own;
}

int graph_count_copies(const Graph *graph)
{
    int copies = 0;
    for (int op = 0; op < graph->ops.count; op++)
        copies += graph->ops.items[op].unit == UNIT_COPY;
    return copies;
}

int graph_serial_words(const Graph *graph)
{
    int total = 0;
    for (int op = 0; op < graph->ops.count; op++) {
        int words = MAX(graph_latency(graph, op), graph_timing(graph, op)->busy);
        for (const Edge *edge = edges_begin(&graph->out, op); edge < edges_end(&graph->out, op);
             edge++)
            words = MAX(words, edge->latency);
        total += words;
    }
    return total;
}

Graph graph_copy(const Graph *graph)
{
    Graph copy = {.machine = graph->machine, .has_room = graph->has_room};
    memcpy(copy.room, graph->room, sizeof copy.room);
    for (int i = 0; i < graph->ops.count; i++) {
        const GraphOp *op = &graph->ops.items[i];
        graph_add_op_like(&copy, op);
        for (int result = 0; result < op->result_count; result++)
            graph_add_result(&copy, graph->results.items[op->first_result + result].file);
    }
    for (int i = 0; i < graph->edges.count; i++)
        graph_add_edge(&copy, graph->edges.items[i]);
    for (int i = 0; i < graph->holds.count; i++)
        ARRAY_PUSH(&copy.holds, graph->holds.items[i]);
    graph_finish(&copy);
    return copy;
}

void graph_free(Graph *graph)
{
    for (int op = 0; op < graph->ops.count; op++)
        g_free(graph->ops.items[op].name);
    ARRAY_FREE(&graph->ops);
    ARRAY_FREE(&graph->results);
    ARRAY_FREE(&graph->edges);
    ARRAY_FREE(&graph->holds);
    adjacency_free(&graph->out);
    adjacency_free(&graph->in);
}

Schedule schedule_create(const Graph *graph, int ii)
{
    const int size = graph->ops.count + 1;
    return (Schedule){.ii = ii, .time = g_new0(int, size), .slot = g_new0(int, size)};
}

Schedule schedule_copy(const Graph *graph, const Schedule *schedule)
{
    const Schedule copy = schedule_create(graph, schedule->ii);
    memcpy(copy.time, schedule->time, sizeof(int) * graph->ops.count);
    memcpy(copy.slot, schedule->slot, sizeof(int) * graph->ops.count);
    return copy;
}

void schedule_free(Schedule *schedule)
{
    g_free(schedule->time);
    g_free(schedule->slot);
    *schedule = (Schedule){0};
}

void schedule_normalize(const Graph *graph, Schedule *schedule)
{
    int first = INT32_MAX;
    for (int op = 0; op < graph->ops.count; op++)
        first = MIN(first, schedule->time[op]);
    for (int op = 0; op < graph->ops.count; op++)
        schedule->time[op] -= first;
}

int schedule_length(const Graph *graph, const Schedule *schedule)
{
    int length = 0;
    for (int op = 0; op < graph->ops.count; op++)
        length = MAX(length, schedule->time[op] + 1);
    return length;
}
