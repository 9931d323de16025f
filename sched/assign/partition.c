// Multilevel graph partitioning, as in RHOP (Chu, Fan and Mahlke, PLDI 2003) and, for loops, in
// Aletà, Codina, Sánchez and González (MICRO 2001). A greedy method places the first ops of a chain
// before it knows where the chain leads. This one looks at all of the graph at once:
//
//     lw a0   lw b0   lw a1   lw b1           lw a0   lw b0  |  lw a1   lw b1
//         add s0          add s1                  add s0     |      add s1
//         sw s0           sw s1                   sw s0      |      sw s1
//
// The ops are gathered into ever coarser groups (groups.c). Then whole groups change cluster, the
// coarsest first, by annealing on a tally of slots, copies and registers (tally.c). A read on a
// critical path or recurrence has a further price for being cut. The II that is aimed at starts at
// the bound of the loop without copies, and rises until it is met.
#include "sched/assign/partition.h"

#include "sched/assign/groups.h"
#include "sched/assign/tally.h"
#include "sched/assign/verdict.h"
#include "sched/graph/bounds.h"

#include <glib.h>
#include <math.h>

// Bounds on compile time.
enum { MOST_ROUNDS = 6, MOVES_PER_GROUP = 16, FEWEST_MOVES = 64, NEGLIGIBLE_PARTS = 64 };

// In words.
static const double hottest = 0.25, coldest = 0.01;
static const double critical_price = 0.4;    // of a word's delay to a block or a tight recurrence
static const double recurrence_price = 0.03; // of a cut in any other recurrence
static const double ramp_price = 0.01;       // of a word's delay to one iteration of a loop

typedef struct Step {
    int op;
    int from;
} Step;

typedef struct Annealer {
    Tally tally;
    GRand *random;
    ARRAY(Step) steps; // of the move on trial
    double cost;
    int *best;
    double best_cost;
} Annealer;

static int random_below(const Annealer *annealer, int end)
{
    return g_rand_int_range(annealer->random, 0, end);
}

static int cluster_of_group(const Annealer *annealer, const Grouping *grouping, int group)
{
    return annealer->tally.cluster[grouping->members[grouping->first[group]]];
}

static void move_group(Annealer *annealer, const Grouping *grouping, int group, int to)
{
    Tally *tally = &annealer->tally;
    for (int i = grouping->first[group]; i < grouping->first[group + 1]; i++) {
        const int op = grouping->members[i];
        if (tally->cluster[op] == to || !clusters_have(tally->problem->allowed[op], to))
            continue;
        ARRAY_PUSH(&annealer->steps, (Step){op, tally->cluster[op]});
        tally_move(tally, op, to);
    }
}

// Where the slots are full, no group can move unless another takes its place.
static void try_move(Annealer *annealer, const Grouping *grouping, double temperature)
{
    const AssignProblem *problem = annealer->tally.problem;
    const int clusters = problem->graph.machine.clusters;
    const int group = random_below(annealer, grouping->count);
    const int other = random_below(annealer, grouping->count);
    const int from = cluster_of_group(annealer, grouping, group);
    const int to = (from + 1 + random_below(annealer, clusters - 1)) % clusters;
    const bool swaps =
        cluster_of_group(annealer, grouping, other) == to && random_below(annealer, 2);
    annealer->steps.count = 0;
    move_group(annealer, grouping, group, to);
    if (swaps)
        move_group(annealer, grouping, other, from);
    const double cost = tally_cost(&annealer->tally);
    if (cost > annealer->cost - temperature * log(1 - g_rand_double(annealer->random))) {
        while (annealer->steps.count > 0) {
            const Step step = ARRAY_POP(&annealer->steps);
            tally_move(&annealer->tally, step.op, step.from);
        }
        return;
    }
    annealer->cost = cost;
    if (cost < annealer->best_cost - coldest / 100) {
        annealer->best_cost = cost;
        memcpy(annealer->best, annealer->tally.cluster, sizeof(int) * assign_op_count(problem));
    }
}

static void return_to_best(Annealer *annealer)
{
    Tally *tally = &annealer->tally;
    for (int op = 0; op < assign_op_count(tally->problem); op++)
        if (tally->cluster[op] != annealer->best[op])
            tally_move(tally, op, annealer->best[op]);
    annealer->cost = annealer->best_cost;
}

// Small groups are many, and too much heat would only scatter what the large ones have settled.
static void anneal_level(Annealer *annealer, const Grouping *grouping, int level, int levels)
{
    const int moves =
        grouping->count == 0 ? 0 : MAX(FEWEST_MOVES, MOVES_PER_GROUP * grouping->count);
    double temperature = 2 * coldest + hottest * level / levels;
    const double cooling = pow(coldest / temperature, 1.0 / (moves + 1));
    for (int move = 0; move < moves; move++, temperature *= cooling)
        try_move(annealer, grouping, temperature);
    return_to_best(annealer);
}

typedef struct Partitioner {
    const AssignProblem *problem;
    double *delay_prices; // by read
    GRand *random;
    BestAssignment best;
} Partitioner;

static int *partition_for(const Partitioner *partitioner, int words)
{
    const AssignProblem *problem = partitioner->problem;
    Annealer annealer = {.random = partitioner->random, .best = assignment_create(problem)};
    annealer.tally = tally_create(problem, annealer.best, words, partitioner->delay_prices);
    annealer.cost = annealer.best_cost = tally_cost(&annealer.tally);
    GroupingArray groupings = groupings_find(problem, partitioner->delay_prices);
    for (int level = groupings.count - 1, coarser = 0; level >= 0; level--) {
        // A level that is much like the one before would only repeat its work.
        if (level > 0 && 4 * groupings.items[level].count < 5 * coarser)
            continue;
        anneal_level(&annealer, &groupings.items[level], level, groupings.count);
        coarser = groupings.items[level].count;
    }
    groupings_free(&groupings);
    tally_free(&annealer.tally);
    ARRAY_FREE(&annealer.steps);
    return annealer.best;
}

// Prices the reads whose slack is less than a copy's latency, if the longest path may be `words`.
static void price_paths(const Partitioner *partitioner, int words, double price)
{
    const AssignProblem *problem = partitioner->problem;
    g_autofree int *depth = graph_depths(&problem->graph, 0, FORWARD);
    g_autofree int *height = graph_depths(&problem->graph, 0, BACKWARD);
    for (int op = 0; op < assign_op_count(problem); op++)
        words = MAX(words, depth[op] + 1);
    for (int i = 0; i < problem->reads.count; i++) {
        const AssignRead *read = &problem->reads.items[i];
        const int from = problem->values.items[read->value].op;
        if (read->distance > 0 ||
            (from == FROM_OUTSIDE ? problem->is_loop : problem->repeatable[from]))
            continue;
        const int ready = from == FROM_OUTSIDE ? 0 : depth[from] + read->latency;
        const int slack = words - 1 - height[read->op] - ready;
        partitioner->delay_prices[i] += price * MAX(0, assign_copy_latency(problem) - slack);
    }
}

// A recurrence that leaves a cluster must come back to it, which takes two copies.
static void price_recurrences(const Partitioner *partitioner, int ii)
{
    const AssignProblem *problem = partitioner->problem;
    Components components = components_find(&problem->graph);
    g_autofree int *bounds = component_recurrence_bounds(&problem->graph, &components);
    for (int i = 0; i < problem->reads.count; i++) {
        const AssignRead *read = &problem->reads.items[i];
        const int component = components.of_op[read->op];
        if (!assign_is_copied(problem, read->value) ||
            components.of_op[problem->values.items[read->value].op] != component)
            continue;
        const bool is_tight = bounds[component] + 2 * assign_copy_latency(problem) > ii;
        partitioner->delay_prices[i] += is_tight ? critical_price / 4 : recurrence_price;
    }
    components_free(&components);
}

// If copies make a recurrence longer than `ii`, raises the price of its reads and returns true.
static bool defend_recurrence(const Partitioner *partitioner, const int *cluster, int ii)
{
    const AssignProblem *problem = partitioner->problem;
    Graph graph = assignment_graph(problem, cluster);
    Bounds bounds = bounds_find(&graph);
    const bool is_too_long = bounds.rec_mii > ii;
    g_autofree bool *is_on_cycle = g_new0(bool, graph.ops.count + 1);
    for (int i = 0; is_too_long && i < bounds.critical_cycle.count; i++)
        is_on_cycle[bounds.critical_cycle.items[i].from] = true;
    for (int i = 0; i < problem->reads.count; i++) {
        const AssignRead *read = &problem->reads.items[i];
        if (assign_is_copied(problem, read->value) && is_on_cycle[read->op] &&
            is_on_cycle[problem->values.items[read->value].op])
            partitioner->delay_prices[i] += critical_price;
    }
    bounds_free(&bounds);
    graph_free(&graph);
    return is_too_long;
}

static void partition_loop(Partitioner *partitioner)
{
    const AssignProblem *problem = partitioner->problem;
    int ii = assign_lower_bound(problem);
    ii += ii / NEGLIGIBLE_PARTS;
    price_paths(partitioner, 0, ramp_price);
    price_recurrences(partitioner, ii);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        int *cluster = partition_for(partitioner, ii);
        const bool may_do_better = defend_recurrence(partitioner, cluster, ii) && round % 3 < 2;
        if (best_assignment_offer(&partitioner->best, problem, cluster).words <= ii)
            return;
        if (!may_do_better)
            ii = MAX(ii + 1, (ii + partitioner->best.verdict.words) / 2);
    }
}

// A block's ops do not spread evenly over its words, so it may pay to balance the clusters better
// than its length asks for.
static void partition_block(Partitioner *partitioner)
{
    const AssignProblem *problem = partitioner->problem;
    const int longest = assign_lower_bound(problem);
    const int shortest = ceil_div(assign_op_count(problem), problem->graph.machine.slots);
    price_paths(partitioner, longest, critical_price);
    best_assignment_offer(&partitioner->best, problem, partition_for(partitioner, longest));
    if (shortest < longest && partitioner->best.verdict.words > longest)
        best_assignment_offer(&partitioner->best, problem,
                              partition_for(partitioner, (2 * shortest + longest) / 3));
}

int *assign_by_partition(const AssignProblem *problem, uint32_t seed)
{
    g_autofree double *delay_prices = g_new0(double, problem->reads.count + 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Partitioner partitioner = {.problem = problem, .delay_prices = delay_prices, .random = random};
    if (problem->is_loop)
        partition_loop(&partitioner);
    else
        partition_block(&partitioner);
    return partitioner.best.cluster;
}
