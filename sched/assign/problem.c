#include "sched/assign/problem.h"

#include <glib.h>

enum { NOT_THERE = -1 };

static void copy_room_and_holds(const Graph *from, Graph *to)
{
    to->has_room = from->has_room;
    memcpy(to->room, from->room, sizeof to->room);
    for (int i = 0; i < from->holds.count; i++)
        ARRAY_PUSH(&to->holds, from->holds.items[i]);
}

AssignProblem assign_problem_start(const Graph *graph, bool is_loop, const Heuristics *heuristics)
{
    const Machine *machine = &graph->machine;
    const int count = graph->ops.count;
    AssignProblem problem = {.graph = {.machine = *machine},
                             .is_loop = is_loop,
                             .heuristics = heuristics,
                             .allowed = g_new(ClusterSet, count + 1),
                             .repeatable = g_new0(bool, count + 1)};
    copy_room_and_holds(graph, &problem.graph);
    const ClusterSet working = machine_working_clusters(machine);
    for (int index = 0; index < count; index++) {
        const GraphOp *op = &graph->ops.items[index];
        const Unit unit = op->unit == UNIT_COPY ? UNIT_ALU : op->unit;
        graph_add_timed_op(&problem.graph, op->name, unit, op->latency);
        problem.allowed[index] = machine_clusters_with(machine, unit) & working;
        for (int i = op->first_result; i < op->first_result + op->result_count; i++) {
            const RegisterFile kind = file_kind(graph->results.items[i].file);
            graph_add_result(&problem.graph, kind);
            ARRAY_PUSH(&problem.values, (AssignValue){.op = index, .kind = kind});
        }
    }
    return problem;
}

static Edge edge_of_read(const AssignProblem *problem, const AssignRead *read)
{
    const int from = problem->values.items[read->value].op;
    return (Edge){from,          read->op,
                  read->latency, read->distance,
                  true,          (uint8_t)(read->value - graph_result(&problem->graph, from, 0))};
}

void assign_problem_finish(AssignProblem *problem)
{
    const int reads = problem->reads.count;
    problem->order_edges = problem->graph.edges.count;
    problem->first_read = g_new0(int, assign_op_count(problem) + 1);
    problem->first_use = g_new0(int, problem->values.count + 2);
    problem->uses = g_new(int, reads + 1);
    for (int i = 0; i < reads; i++) {
        const AssignRead *read = &problem->reads.items[i];
        problem->first_read[read->op + 1]++;
        problem->first_use[read->value + 2]++;
        if (problem->values.items[read->value].op != FROM_OUTSIDE && read->latency != NOT_TIMED)
            graph_add_edge(&problem->graph, edge_of_read(problem, read));
    }
    for (int op = 0; op < assign_op_count(problem); op++)
        problem->first_read[op + 1] += problem->first_read[op];
    for (int value = 0; value < problem->values.count; value++)
        problem->first_use[value + 2] += problem->first_use[value + 1];
    for (int i = 0; i < reads; i++)
        problem->uses[problem->first_use[problem->reads.items[i].value + 1]++] = i;
    graph_finish(&problem->graph);
}

AssignProblem assign_problem_of_graph(const Graph *graph, bool is_loop,
                                      const Heuristics *heuristics)
{
    AssignProblem problem = assign_problem_start(graph, is_loop, heuristics);
    for (int op = 0; op < graph->ops.count; op++) {
        for (const Edge *edge = edges_begin(&graph->in, op); edge < edges_end(&graph->in, op);
             edge++) {
            const int value = graph_result(graph, edge->from, edge->result);
            if (!is_loop && edge->distance > 0)
                continue;
            if (edge->value && value != NO_RESULT)
                ARRAY_PUSH(&problem.reads, (AssignRead){value, op, edge->distance, edge->latency});
            else
                graph_add_edge(&problem.graph, *edge);
        }
    }
    assign_problem_finish(&problem);
    return problem;
}

void assign_problem_free(AssignProblem *problem)
{
    graph_free(&problem->graph);
    g_free(problem->allowed);
    g_free(problem->repeatable);
    ARRAY_FREE(&problem->values);
    ARRAY_FREE(&problem->reads);
    g_free(problem->first_read);
    g_free(problem->first_use);
    g_free(problem->uses);
}

int *assignment_create(const AssignProblem *problem)
{
    int *cluster = g_new0(int, assign_op_count(problem) + 1);
    for (int op = 0; op < assign_op_count(problem); op++)
        cluster[op] = clusters_first(problem->allowed[op]);
    return cluster;
}

int *assignment_copy(const AssignProblem *problem, const int *cluster)
{
    return g_memdup2(cluster, sizeof(int) * (assign_op_count(problem) + 1));
}

ClusterSet assignment_needs(const AssignProblem *problem, const int *cluster, int value)
{
    ClusterSet needs = problem->values.items[value].wanted;
    for (int i = problem->first_use[value]; i < problem->first_use[value + 1]; i++)
        needs |= cluster_bit(cluster[problem->reads.items[problem->uses[i]].op]);
    return needs;
}

void assignment_settle(const AssignProblem *problem, int *cluster)
{
    for (int op = 0; op < assign_op_count(problem); op++) {
        if (!problem->repeatable[op])
            continue;
        const ClusterSet needs =
            assignment_needs(problem, cluster, graph_result(&problem->graph, op, 0));
        cluster[op] = clusters_first(needs ? needs : problem->allowed[op]);
    }
}

static int add_op_in(Graph *graph, const GraphOp *like, ClusterSet clusters)
{
    const int op = graph_add_op_like(graph, like);
    graph_confine(graph, op, clusters);
    return op;
}

// Adds the op that gives a value to a cluster other than its own.
static int add_bringer(const AssignProblem *problem, const int *cluster, int index, int to,
                       Graph *graph)
{
    const AssignValue *value = &problem->values.items[index];
    const bool is_result = value->op != FROM_OUTSIDE;
    char name[] = "xcopy";
    const int op = is_result && problem->repeatable[value->op]
                       ? add_op_in(graph, &problem->graph.ops.items[value->op], cluster_bit(to))
                       : add_op_in(graph, &(GraphOp){.name = name, .unit = UNIT_COPY},
                                   cluster_bit(is_result ? cluster[value->op] : value->home) |
                                       cluster_bit(to));
    graph_add_result(graph, file_in_cluster(value->kind, to));
    if (assign_is_copied(problem, index))
        graph_add_edge(
            graph,
            edge_of_read(problem, &(AssignRead){index, op, 0, graph_latency(graph, value->op)}));
    return op;
}

static void add_value(const AssignProblem *problem, const int *cluster, int index, Graph *graph)
{
    const AssignValue *value = &problem->values.items[index];
    const bool is_result = value->op != FROM_OUTSIDE;
    if (!is_result && problem->is_loop)
        return;
    const ClusterSet others = assignment_needs(problem, cluster, index) &
                              ~cluster_bit(is_result ? cluster[value->op] : value->home);
    int bringer[MAX_CLUSTERS] = {0};
    FOR_EACH_CLUSTER (to, others)
        bringer[to] = add_bringer(problem, cluster, index, to, graph);
    for (int i = problem->first_use[index]; i < problem->first_use[index + 1]; i++) {
        const AssignRead *read = &problem->reads.items[problem->uses[i]];
        const bool is_brought = clusters_have(others, cluster[read->op]);
        if (read->latency == NOT_TIMED || !(is_brought || is_result))
            continue;
        if (!is_brought) {
            graph_add_edge(graph, edge_of_read(problem, read));
            continue;
        }
        // A read may have to wait longer than the latency of the value's unit.
        const int from = bringer[cluster[read->op]];
        const int further = is_result ? read->latency - graph_latency(graph, value->op) : 0;
        graph_add_edge(graph, (Edge){from, read->op, graph_latency(graph, from) + MAX(0, further),
                                     read->distance, true, 0});
    }
}

Graph assignment_graph(const AssignProblem *problem, const int *cluster)
{
    const Graph *plain = &problem->graph;
    Graph graph = {.machine = plain->machine};
    copy_room_and_holds(plain, &graph);
    for (int index = 0; index < plain->ops.count; index++) {
        const GraphOp *op = &plain->ops.items[index];
        add_op_in(&graph, op, cluster_bit(cluster[index]));
        for (int i = op->first_result; i < op->first_result + op->result_count; i++)
            graph_add_result(&graph, file_in_cluster(plain->results.items[i].file, cluster[index]));
    }
    for (int i = 0; i < problem->order_edges; i++) {
        Edge edge = plain->edges.items[i];
        edge.value &= cluster[edge.from] == cluster[edge.to];
        graph_add_edge(&graph, edge);
    }
    for (int value = 0; value < problem->values.count; value++)
        add_value(problem, cluster, value, &graph);
    graph_finish(&graph);
    return graph;
}
