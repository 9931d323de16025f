#include "sched/assign/assigned_report.h"

#include <glib.h>

int graph_assign(const Assigner *assigner, Graph *graph, bool is_loop)
{
    static const Heuristics usual;
    if (!machine_is_clustered(&graph->machine) || graph_is_assigned(graph))
        return 0;
    AssignProblem problem = assign_problem_of_graph(graph, is_loop, &usual);
    const Assignment assignment = assigner_run(assigner, &problem);
    graph_free(graph);
    *graph = assignment_graph(&problem, assignment.cluster);
    g_free(assignment.cluster);
    assign_problem_free(&problem);
    return assignment.floor;
}

static json_t *describe_copies(const Graph *graph)
{
    json_t *copies = json_array();
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        if (edge->value && graph->ops.items[edge->to].unit == UNIT_COPY)
            json_array_append_new(copies,
                                  json_pack("{s:i, s:i}", "op", edge->to, "of", edge->from));
    }
    return copies;
}

void report_add_clusters(const Graph *graph, int floor, GraphReport *report)
{
    if (!machine_is_clustered(&graph->machine))
        return;
    json_t *clusters = json_array();
    for (int op = 0; op < graph->ops.count; op++)
        json_array_append_new(clusters, json_integer(graph_cluster(graph, op)));
    json_object_update_new(report->json,
                           json_pack("{s:o, s:i, s:o}", "cluster", clusters, "cluster_copies",
                                     graph_count_copies(graph), "copies", describe_copies(graph)));
    if (floor == 0)
        return;
    const int ii = report->schedule.ii;
    const char *status = json_string_value(json_object_get(report->json, "status"));
    const bool is_found = !g_str_equal(status, "none found");
    const bool is_optimal =
        is_found && (ii > 0 ? ii : schedule_length(graph, &report->schedule)) <= floor;
    json_object_set_new(report->json, "optimal", json_boolean(is_optimal));
    if (is_found)
        json_object_set_new(report->json, "status",
                            json_string(is_optimal ? "proved optimal" : "best found"));
    if (ii > 0)
        json_object_set_new(report->json, "lower_bound", json_integer(floor));
    if (json_object_get(report->json, "max_live_optimal"))
        json_object_set_new(report->json, "max_live_optimal", json_false());
}
