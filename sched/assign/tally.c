#include "sched/assign/tally.h"

#include <glib.h>

// What an op that finds no slot costs. It is more than a slot's share of a word, since one such op
// is enough to add a whole word.
static const double overflow_price = 0.5;
// A copy that a loop makes once, before it starts, as a share of one in every iteration.
static const double entry_copy_share = 0.3;
// The tally knows how many values are live on average. The peak is higher.
static const double usable_registers = 0.8;

static void add_resource(ResourceArray *resources, SlotSet slots, Unit unit)
{
    for (int i = 0; i < resources->count; i++)
        if (resources->items[i].slots == slots && resources->items[i].unit == unit)
            return;
    if (slots)
        ARRAY_PUSH(resources, (Resource){slots, unit, 0});
}

// By Hall's theorem, the ops fit if they do in every union of their units' slots. Across clusters,
// which only copies join, the whole clusters and their copy units stand for all unions.
ResourceArray resources_find(const AssignProblem *problem)
{
    const Machine *machine = &problem->graph.machine;
    bool is_used[MAX_UNITS] = {false};
    for (int op = 0; op < assign_op_count(problem); op++)
        is_used[problem->graph.ops.items[op].unit] = true;
    ResourceArray resources = {0};
    for (Unit unit = 0; unit < machine_units_end(machine); unit++)
        for (int cluster = 0; is_used[unit] && cluster < machine->clusters; cluster++)
            add_resource(&resources,
                         machine->units[unit].slots &
                             machine_cluster_slots(machine, cluster_bit(cluster)),
                         UNIT_NONE);
    for (int i = 0; i < resources.count; i++)
        for (int j = 0; j < i; j++)
            if (resources.items[i].slots & resources.items[j].slots)
                add_resource(&resources, resources.items[i].slots | resources.items[j].slots,
                             UNIT_NONE);
    for (ClusterSet clusters = 1; clusters < cluster_bit(machine->clusters); clusters++) {
        const SlotSet slots = machine_cluster_slots(machine, clusters);
        const bool is_one = (clusters & (clusters - 1)) == 0;
        add_resource(&resources, slots, UNIT_NONE);
        add_resource(&resources, slots & machine->units[UNIT_COPY].slots, UNIT_NONE);
        for (Unit unit = 0; unit < machine_units_end(machine); unit++)
            if (machine->units[unit].busy > 1 && (unit == UNIT_COPY || (is_used[unit] && is_one)))
                add_resource(&resources, slots & machine->units[unit].slots, unit);
    }
    return resources;
}

static int share_of(const Resource *resource, Unit unit, const UnitTiming *timing, SlotSet within)
{
    if (timing->slots & within & ~resource->slots)
        return 0;
    return resource->unit == UNIT_NONE ? 1 : resource->unit == unit ? timing->busy : 0;
}

int resource_share(const Resource *resource, const Machine *machine, Unit unit, ClusterSet clusters)
{
    return share_of(resource, unit, &machine->units[unit],
                    machine_cluster_slots(machine, clusters));
}

static void count_issue(const Tally *tally, Unit unit, ClusterSet clusters, int sign)
{
    const UnitTiming *timing = &tally->problem->graph.machine.units[unit];
    for (int i = 0; i < tally->resources.count; i++) {
        Resource *resource = &tally->resources.items[i];
        resource->load += sign * share_of(resource, unit, timing, tally->slots_of[clusters]);
    }
}

static ClusterSet needs_of(const Tally *tally, int value)
{
    ClusterSet needs = tally->problem->values.items[value].wanted;
    for (int cluster = 0; cluster < MAX_CLUSTERS; cluster++)
        needs |= tally->readers[value][cluster] > 0 ? cluster_bit(cluster) : 0;
    return needs;
}

// Adds or takes away the value's registers, and the ops that bring it to its readers.
static void count_value(Tally *tally, int index, int sign)
{
    const AssignProblem *problem = tally->problem;
    const AssignValue *value = &problem->values.items[index];
    const bool is_result = value->op != FROM_OUTSIDE;
    const bool is_repeated = is_result && problem->repeatable[value->op];
    const int home = is_result ? tally->cluster[value->op] : value->home;
    ClusterSet present = needs_of(tally, index);
    if (is_result && (!is_repeated || present == 0))
        present |= cluster_bit(home);
    FOR_EACH_CLUSTER (cluster, present) {
        tally->live[file_in_cluster(value->kind, cluster)] += sign * tally->registers[index];
        if (is_repeated) {
            count_issue(tally, problem->graph.ops.items[value->op].unit, cluster_bit(cluster),
                        sign);
            tally->prices += sign * tally->copy_price * entry_copy_share;
        } else if (cluster != home && !is_result && problem->is_loop) {
            tally->prices += sign * tally->copy_price * entry_copy_share;
        } else if (cluster != home) {
            count_issue(tally, UNIT_COPY, cluster_bit(home) | cluster_bit(cluster), sign);
            tally->prices += sign * tally->copy_price;
        }
    }
}

static void count_delay(Tally *tally, int index, int sign)
{
    const AssignProblem *problem = tally->problem;
    const AssignRead *read = &problem->reads.items[index];
    const AssignValue *value = &problem->values.items[read->value];
    const int home = value->op == FROM_OUTSIDE ? value->home : tally->cluster[value->op];
    if (tally->delay_prices && home != tally->cluster[read->op])
        tally->prices += sign * tally->delay_prices[index];
}

// The op's slot, its results, and the delays of its own reads and of its readers'.
static void count_op(Tally *tally, int index, int sign)
{
    const AssignProblem *problem = tally->problem;
    const GraphOp *op = &problem->graph.ops.items[index];
    count_issue(tally, op->unit, cluster_bit(tally->cluster[index]), sign);
    for (int read = problem->first_read[index]; read < problem->first_read[index + 1]; read++)
        count_delay(tally, read, sign);
    for (int value = op->first_result; value < op->first_result + op->result_count; value++) {
        count_value(tally, value, sign);
        for (int use = problem->first_use[value]; use < problem->first_use[value + 1]; use++)
            count_delay(tally, problem->uses[use], sign);
    }
}

void tally_move(Tally *tally, int op, int cluster)
{
    const AssignProblem *problem = tally->problem;
    const int old = tally->cluster[op];
    count_op(tally, op, -1);
    for (int read = problem->first_read[op]; read < problem->first_read[op + 1]; read++) {
        const int value = problem->reads.items[read].value;
        int *readers = tally->readers[value];
        // count_op sees to the op's own results.
        const bool changes =
            problem->values.items[value].op != op && (readers[old] == 1 || readers[cluster] == 0);
        if (changes)
            count_value(tally, value, -1);
        readers[old]--;
        readers[cluster]++;
        if (changes)
            count_value(tally, value, 1);
    }
    tally->cluster[op] = cluster;
    count_op(tally, op, 1);
}

// As if the ops were spread evenly over the words, in their own order.
static double average_registers(const AssignProblem *problem, int value, int words)
{
    const int writer = problem->values.items[value].op;
    if (writer == FROM_OUTSIDE && problem->is_loop)
        return 1;
    double share =
        writer == FROM_OUTSIDE ? 0 : (graph_latency(&problem->graph, writer) + 0.5) / words;
    for (int use = problem->first_use[value]; use < problem->first_use[value + 1]; use++) {
        const AssignRead *read = &problem->reads.items[problem->uses[use]];
        const double span = read->distance + (double)(read->op - writer) / assign_op_count(problem);
        share = MAX(share, read->latency == NOT_TIMED ? 1 : span);
    }
    return share;
}

Tally tally_create(const AssignProblem *problem, const int *cluster, int words,
                   const double *delay_prices)
{
    const Machine *machine = &problem->graph.machine;
    const int values = problem->values.count;
    Tally tally = {.problem = problem,
                   .words = words,
                   .cluster = assignment_copy(problem, cluster),
                   .resources = resources_find(problem),
                   .readers = g_malloc0_n(values + 1, sizeof *tally.readers),
                   .registers = g_new(double, values + 1),
                   .delay_prices = delay_prices,
                   .copy_price = heuristic_real(problem->heuristics, HEURISTIC_COPY_PRICE),
                   .register_price =
                       heuristic_real(problem->heuristics, HEURISTIC_CLUSTER_REGISTER_PRICE)};
    for (ClusterSet clusters = 0; clusters < cluster_bit(machine->clusters); clusters++)
        tally.slots_of[clusters] = machine_cluster_slots(machine, clusters);
    for (int i = 0; i < problem->reads.count; i++) {
        tally.readers[problem->reads.items[i].value][cluster[problem->reads.items[i].op]]++;
        count_delay(&tally, i, 1);
    }
    for (int value = 0; value < values; value++) {
        tally.registers[value] = average_registers(problem, value, words);
        count_value(&tally, value, 1);
    }
    for (int op = 0; op < assign_op_count(problem); op++)
        if (!problem->repeatable[op])
            count_issue(&tally, problem->graph.ops.items[op].unit, cluster_bit(cluster[op]), 1);
    return tally;
}

void tally_free(Tally *tally)
{
    g_free(tally->cluster);
    ARRAY_FREE(&tally->resources);
    g_free(tally->readers);
    g_free(tally->registers);
}

double tally_cost(const Tally *tally)
{
    const Graph *graph = &tally->problem->graph;
    int overflow = 0;
    for (int i = 0; i < tally->resources.count; i++) {
        const Resource *resource = &tally->resources.items[i];
        overflow += MAX(0, resource->load - slot_set_size(resource->slots) * tally->words);
    }
    double cost = tally->prices + overflow_price * overflow;
    for (int file = 0; graph->has_room && file < FILE_KINDS * graph->machine.clusters; file++) {
        // The price grows with the lack, so that clusters that all lack registers lack alike.
        const double lack = tally->live[file] - usable_registers * graph->room[file];
        if (lack > 0)
            cost += tally->register_price * lack * (1 + lack / (graph->room[file] + 1));
    }
    return cost;
}
