#include "sched/schedulers/plugin.h"

#include "sched/graph/check.h"

#include <glib.h>
#include <limits.h>

typedef bool ScheduleFunction(const SlotwiseLoop *loop, int ii, int *time, int *slot);
typedef bool BlockFunction(const SlotwiseBlock *block, int *time, int *slot);

// The interface has room for one result.
static SlotwiseFile file_of_result(const Graph *graph, int op)
{
    const int result = graph_result(graph, op, 0);
    return result == NO_RESULT ? SLOTWISE_NO_RESULT
                               : plugin_file(graph->results.items[result].file);
}

SlotwiseOp *plugin_describe_ops(const Graph *graph)
{
    SlotwiseOp *ops = g_new(SlotwiseOp, graph->ops.count + 1);
    for (int i = 0; i < graph->ops.count; i++) {
        const GraphOp *op = &graph->ops.items[i];
        const UnitTiming *timing = graph_timing(graph, i);
        ops[i] = (SlotwiseOp){.name = op->name ? op->name : "",
                              .unit_name = graph->machine.unit_names[op->unit],
                              .unit = (int)op->unit,
                              .slots = graph_slots(graph, i),
                              .latency = graph_latency(graph, i),
                              .busy = timing->busy,
                              .writes = file_of_result(graph, i)};
    }
    return ops;
}

SlotwiseEdge *plugin_describe_edges(const Graph *graph)
{
    SlotwiseEdge *edges = g_new(SlotwiseEdge, graph->edges.count + 1);
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        edges[i] = (SlotwiseEdge){edge->from, edge->to, edge->latency, edge->distance, edge->value};
    }
    return edges;
}

// `room` is NULL if registers are unlimited. Free the result's `of_op` with g_free.
static SlotwiseClusters describe_clusters(const Graph *graph, const int *room)
{
    int *of_op = g_new(int, graph->ops.count + 1);
    for (int op = 0; op < graph->ops.count; op++)
        of_op[op] = graph_cluster(graph, op);
    SlotwiseClusters clusters = {.count = graph->machine.clusters, .of_op = of_op};
    for (RegisterFile file = 0; (int)file < machine_register_file_count(&graph->machine); file++)
        clusters.registers[file_cluster(file)][plugin_file(file)] = room ? room[file] : INT_MAX;
    return clusters;
}

// So that the checker finds an op that the plug-in forgot.
static void clear_schedule(const Graph *graph, Schedule *schedule)
{
    for (int op = 0; op < graph->ops.count; op++)
        schedule->time[op] = schedule->slot[op] = -1;
}

static int registers_of_kind(const Graph *graph, const int *room, RegisterFile kind)
{
    return room ? machine_sum_of_kind(&graph->machine, room, kind) : INT_MAX;
}

bool plugin_schedule(const Scheduler *scheduler, const Graph *graph, const Bounds *bounds,
                     const Refusal *refusal, Schedule *schedule)
{
    g_autofree SlotwiseHold *holds = g_new(SlotwiseHold, graph->holds.count + 1);
    g_autofree SlotwiseOp *ops = plugin_describe_ops(graph);
    g_autofree SlotwiseEdge *edges = plugin_describe_edges(graph);
    g_autofree int *order = graph_topological_order(graph);
    const int *room = graph->has_room ? graph->room : NULL;
    const SlotwiseClusters clusters = describe_clusters(graph, room);
    clear_schedule(graph, schedule);
    for (int i = 0; i < graph->holds.count; i++) {
        const Hold *hold = &graph->holds.items[i];
        holds[i] = (SlotwiseHold){hold->op, hold->branch, hold->distance};
    }
    const SlotwiseLoop loop = {
        .version = SLOTWISE_SCHEDULER_VERSION,
        .slot_count = graph->machine.slots,
        .unit_count = graph->machine.unit_count,
        .res_mii = bounds->res_mii,
        .rec_mii = bounds->rec_mii,
        .op_count = graph->ops.count,
        .ops = ops,
        .order = order,
        .edge_count = graph->edges.count,
        .edges = edges,
        .registers = {registers_of_kind(graph, room, FILE_SCALAR),
                      registers_of_kind(graph, room, FILE_VECTOR)},
        .hold_count = graph->holds.count,
        .holds = holds,
        .refusal = refusal->reason,
        .refused_ii = refusal->ii,
        .refused_max_live = {machine_sum_of_kind(&graph->machine, refusal->max_live, FILE_SCALAR),
                             machine_sum_of_kind(&graph->machine, refusal->max_live, FILE_VECTOR)},
        .clusters = clusters};
    ScheduleFunction *const function =
        (ScheduleFunction *)plugin_find(scheduler->plugin, LOOP_SCHEDULER_ENTRY);
    const PluginCall call = plugin_enter(scheduler->plugin);
    const bool found = function(&loop, schedule->ii, schedule->time, schedule->slot);
    plugin_leave(&call);
    g_free((int *)clusters.of_op);
    return found;
}

static int latest_time(const Graph *graph, const BlockFacts *facts)
{
    int release = 0;
    for (int op = 0; op < graph->ops.count; op++)
        release = MAX(release, facts->timings[op].release);
    return release + graph_serial_words(graph);
}

// The checker knows only the graph.
static bool check_times(const SlotwiseBlock *block, const Schedule *schedule, const char *author,
                        Error *error)
{
    for (int op = 0; op < block->op_count; op++)
        if (schedule->time[op] < block->timings[op].release ||
            schedule->time[op] > block->latest_time)
            return error_at(error, EXIT_FAILED, (Location){author, 0},
                            "invalid schedule: op %d '%.60s' has time %d, outside %d to %d", op,
                            block->ops[op].name, schedule->time[op], block->timings[op].release,
                            block->latest_time);
    return true;
}

Attempt plugin_schedule_block(const Scheduler *scheduler, const Graph *graph,
                              const BlockFacts *facts, Schedule *schedule, Error *error)
{
    g_autofree SlotwiseOp *ops = plugin_describe_ops(graph);
    g_autofree int *order = graph_topological_order(graph);
    g_autofree SlotwiseEdge *edges = g_new(SlotwiseEdge, graph->edges.count + 1);
    int edge_count = 0;
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        if (edge->distance == 0)
            edges[edge_count++] =
                (SlotwiseEdge){.from = edge->from, .to = edge->to, .latency = edge->latency};
    }
    const SlotwiseBlock block = {.version = SLOTWISE_SCHEDULER_VERSION,
                                 .slot_count = graph->machine.slots,
                                 .unit_count = graph->machine.unit_count,
                                 .op_count = graph->ops.count,
                                 .ops = ops,
                                 .timings = facts->timings,
                                 .order = order,
                                 .edge_count = edge_count,
                                 .edges = edges,
                                 .latest_time = latest_time(graph, facts),
                                 .registers = {registers_of_kind(graph, facts->room, FILE_SCALAR),
                                               registers_of_kind(graph, facts->room, FILE_VECTOR)},
                                 .value_count = facts->values.count,
                                 .values = facts->values.items,
                                 .use_count = facts->uses.count,
                                 .uses = facts->uses.items,
                                 .is_allocated = facts->is_allocated,
                                 .clusters = describe_clusters(graph, facts->room)};
    clear_schedule(graph, schedule);
    BlockFunction *const function =
        (BlockFunction *)plugin_find(scheduler->plugin, BLOCK_SCHEDULER_ENTRY);
    const PluginCall call = plugin_enter(scheduler->plugin);
    const bool found = function(&block, schedule->time, schedule->slot);
    plugin_leave(&call);
    g_free((int *)block.clusters.of_op);
    if (!found)
        return ATTEMPT_FAILED;
    return check_times(&block, schedule, scheduler->name, error) &&
                   schedule_check(graph, schedule, scheduler->name, error)
               ? ATTEMPT_FOUND
               : ATTEMPT_INVALID;
}

void block_facts_free(BlockFacts *facts)
{
    g_free(facts->timings);
    ARRAY_FREE(&facts->values);
    ARRAY_FREE(&facts->uses);
}
