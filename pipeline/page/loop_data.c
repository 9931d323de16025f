#include "pipeline/page/loop_data.h"

#include "pipeline/measure/figures_json.h"
#include "pipeline/page/graph_layout.h"
#include "sched/graph/bounds.h"
#include "sched/graph/graph_file.h"
#include "sched/graph/lifetimes.h"

static bool is_same_edge(const Edge *left, const Edge *right)
{
    return left->from == right->from && left->to == right->to && left->latency == right->latency &&
           left->distance == right->distance;
}

static bool holds_edge(const EdgeArray *edges, int first, const Edge *edge)
{
    for (int i = first; i < edges->count; i++)
        if (is_same_edge(&edges->items[i], edge))
            return true;
    return false;
}

// Without a schedule, the ops are taken to issue one by one.
static int64_t ready_time(const Graph *graph, const Schedule *schedule, const Edge *edge)
{
    return schedule ? (int64_t)schedule->time[edge->from] + edge_delay(edge, schedule->ii)
                    : (int64_t)edge->from + edge_delay(edge, graph->ops.count);
}

// The critical cycle comes first. Accesses that may alias have edges between all pairs, so of the
// edges that carry no value, each op keeps only the one that holds it back longest.
static EdgeArray choose_edges(const Graph *graph, const Schedule *schedule,
                              const EdgeArray *critical)
{
    EdgeArray edges = {0};
    for (int i = 0; i < critical->count; i++)
        ARRAY_PUSH(&edges, critical->items[i]);
    for (int op = 0; op < graph->ops.count; op++) {
        const int first = edges.count;
        const Edge *tightest = NULL;
        for (const Edge *edge = edges_begin(&graph->in, op); edge < edges_end(&graph->in, op);
             edge++) {
            if (edge->value && !holds_edge(critical, 0, edge) && !holds_edge(&edges, first, edge))
                ARRAY_PUSH(&edges, *edge);
            if (!edge->value && (!tightest || ready_time(graph, schedule, edge) >
                                                  ready_time(graph, schedule, tightest)))
                tightest = edge;
        }
        if (tightest && !holds_edge(critical, 0, tightest))
            ARRAY_PUSH(&edges, *tightest);
    }
    return edges;
}

static json_t *ops_data(const Graph *graph, const Schedule *schedule)
{
    json_t *ops = json_array();
    for (int op = 0; op < graph->ops.count; op++) {
        const GraphOp *about = &graph->ops.items[op];
        const OperationForm *form =
            about->name ? machine_find_form(&graph->machine, about->name) : NULL;
        json_t *data =
            json_pack("{si so so}", "unit", about->unit, "name", figures_text(about->name),
                      "mnemonic", figures_text(form ? form->mnemonic : about->name));
        if (schedule)
            json_object_update_new(
                data, json_pack("{si si}", "time", schedule->time[op], "slot", schedule->slot[op]));
        json_array_append_new(ops, data);
    }
    return ops;
}

static json_t *edges_data(const EdgeArray *edges)
{
    json_t *list = json_array();
    for (const Edge *edge = edges->items; edge < edges->items + edges->count; edge++)
        json_array_append_new(list, json_pack("[iiiib]", edge->from, edge->to, edge->latency,
                                              edge->distance, edge->value));
    return list;
}

static json_t *lifetimes_data(const LoopSchedule *loop)
{
    g_autofree int *ends = lifetime_ends(&loop->graph, &loop->schedule);
    json_t *list = json_array();
    for (int i = 0; i < loop->graph.results.count; i++) {
        const GraphResult *result = &loop->graph.results.items[i];
        json_array_append_new(list, json_pack("[iii]", result->op, result->file, ends[i]));
    }
    return list;
}

static json_t *record_data(const LoopRecord *record)
{
    return json_pack("{sb so si si si si si si si sb so so}", "isKernelOnly",
                     record->is_kernel_only, "function", figures_text(record->function), "items",
                     record->items, "ii", record->ii, "resMii", record->res_mii, "recMii",
                     record->rec_mii, "stages", record->stages, "copies", record->copies, "spills",
                     record->spills, "isOptimal", record->optimal != OPTIMAL_UNPROVED, "scheduler",
                     figures_text(record->scheduler), "remark", figures_text(record->remark));
}

// `schedule` may be NULL. The result is NULL if the graph is to be drawn but cannot be laid out.
static json_t *graph_data(const Graph *graph, const Schedule *schedule, bool is_drawn, Error *error)
{
    Bounds bounds = bounds_find(graph);
    EdgeArray edges = choose_edges(graph, schedule, &bounds.critical_cycle);
    json_t *layout = is_drawn ? graph_layout(graph, &edges, error) : json_null();
    json_t *data = layout ? json_pack("{so so si so}", "ops", ops_data(graph, schedule), "edges",
                                      edges_data(&edges), "criticalCount",
                                      bounds.critical_cycle.count, "layout", layout)
                          : NULL;
    ARRAY_FREE(&edges);
    bounds_free(&bounds);
    return data;
}

// Words do not tell which accesses may alias, so where the pipeliner left a graph of a loop that it
// did not pipeline, that `body` is the one to draw.
json_t *loop_data(const Program *program, const LoopRecord *record, Error *error)
{
    g_auto(LoopSchedule) loop = loop_schedule_find(program, record);
    const bool has_body = loop.is_from_words && record->graph.ops.count > 0;
    json_auto_t *data = graph_data(&loop.graph, &loop.schedule, !has_body, error);
    if (!data ||
        (has_body &&
         json_object_set_new(data, "body", graph_data(&record->graph, NULL, true, error)) != 0))
        return NULL;
    json_object_update_new(data, record_data(record));
    json_object_update_new(
        data, json_pack("{si si si sb sb so so}", "period", loop.schedule.ii, "start", loop.start,
                        "closing", loop.closing, "isFromWords", loop.is_from_words, "repeats",
                        loop.repeats, "lifetimes", lifetimes_data(&loop), "room",
                        loop.graph.has_room ? json_from_ints(loop.graph.room, MAX_REGISTER_FILES)
                                            : json_null()));
    return g_steal_pointer(&data);
}
