#include "sched/assign/assigner_plugin.h"

#include "sched/assign/verdict.h"
#include "sched/plugin/slotwise_clusters.h"
#include "sched/schedulers/plugin.h"

#include <glib.h>

typedef bool AssignFunction(const SlotwiseRegion *region, int *cluster);

static void check_answer(const Plugin *plugin, const AssignProblem *problem, const int *cluster)
{
    for (int op = 0; op < assign_op_count(problem); op++) {
        const char *name = problem->graph.ops.items[op].name;
        if (!problem->repeatable[op] && (cluster[op] < 0 || cluster[op] >= MAX_CLUSTERS ||
                                         !clusters_have(problem->allowed[op], cluster[op])))
            plugin_fail(plugin, "put op %d '%.60s' in cluster %d, which is not among its choices",
                        op, name ? name : "", cluster[op]);
    }
}

static bool ask(const Plugin *plugin, const AssignProblem *problem, SlotwiseRegion region,
                int *cluster)
{
    g_autofree SlotwiseChoice *choices = g_new(SlotwiseChoice, region.op_count + 1);
    g_autofree SlotwiseOperand *operands = g_new(SlotwiseOperand, region.operand_count + 1);
    g_autofree SlotwiseRead *reads = g_new(SlotwiseRead, region.read_count + 1);
    for (int op = 0; op < region.op_count; op++) {
        choices[op] = (SlotwiseChoice){problem->allowed[op], problem->repeatable[op]};
        cluster[op] = -1; // so that an op that the plug-in forgets is found
    }
    for (int i = 0; i < region.operand_count; i++) {
        const AssignValue *value = &problem->values.items[i];
        operands[i] = (SlotwiseOperand){value->op == FROM_OUTSIDE ? SLOTWISE_ON_ENTRY : value->op,
                                        plugin_file(value->kind), value->home, value->wanted};
    }
    for (int i = 0; i < region.read_count; i++) {
        const AssignRead *read = &problem->reads.items[i];
        reads[i] = (SlotwiseRead){read->value, read->op, read->distance};
    }
    region.choices = choices;
    region.operands = operands;
    region.reads = reads;
    const PluginCall call = plugin_enter(plugin);
    const bool answered = ((AssignFunction *)plugin_entry(plugin))(&region, cluster);
    plugin_leave(&call);
    return answered;
}

int *assign_by_plugin(const Plugin *plugin, const AssignProblem *problem)
{
    const Graph *graph = &problem->graph;
    const Machine *machine = &graph->machine;
    g_autofree SlotwiseOp *ops = plugin_describe_ops(graph);
    g_autofree SlotwiseEdge *edges = plugin_describe_edges(graph);
    g_autofree int *order = graph_topological_order(graph);
    const SlotwiseRegion region = {.version = SLOTWISE_CLUSTERS_VERSION,
                                   .is_loop = problem->is_loop,
                                   .cluster_count = machine->clusters,
                                   .slot_count = machine->slots,
                                   .copy_slots = machine->units[UNIT_COPY].slots,
                                   .copy_latency = assign_copy_latency(problem),
                                   .lower_bound = assign_lower_bound(problem),
                                   .registers = {machine->registers, machine->vector_registers},
                                   .op_count = graph->ops.count,
                                   .ops = ops,
                                   .order = order,
                                   .edge_count = graph->edges.count,
                                   .edges = edges,
                                   .operand_count = problem->values.count,
                                   .read_count = problem->reads.count};
    g_autofree int *cluster = assignment_create(problem);
    if (!ask(plugin, problem, region, cluster))
        return NULL;
    check_answer(plugin, problem, cluster);
    assignment_settle(problem, cluster);
    return g_steal_pointer(&cluster);
}
