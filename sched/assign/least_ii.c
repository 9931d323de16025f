// Exact assignment, by logic-based Benders decomposition (Hooker and Ottosson, Mathematical
// Programming, 2003). For one II, a SAT solver proposes an assignment whose ops and copies fit the
// slots by count. The exact scheduler then tries it. Where that fails, a clause rules out the
// cause:
//
//     a recurrence is too long      its ops may not all be in those clusters again
//     any other reason              that one assignment may not come again
//
// When the solver has no proposal left, no assignment reaches the II, and the next is tried.
#include "sched/assign/least_ii.h"

#include "sched/assign/tally.h"
#include "sched/assign/verdict.h"
#include "sched/graph/bounds.h"
#include "sched/schedulers/formula.h"
#include "sched/schedulers/iterative.h"

#include <glib.h>

// Bounds on compile time.
enum { MOST_OPS = 64, MOST_PROPOSALS = 200 };

// An op, a copy or a repeat, which takes a slot if the literal holds.
typedef struct Demand {
    Literal literal;
    Unit unit;
    ClusterSet clusters;
} Demand;

typedef struct Proposer {
    const AssignProblem *problem;
    Formula formula;
    Literal (*is_in)[MAX_CLUSTERS]; // by op
    ARRAY(Demand) demands;
} Proposer;

static void encode_op(Proposer *proposer, int op)
{
    const AssignProblem *problem = proposer->problem;
    Literal *is_in = proposer->is_in[op];
    for (int cluster = 0; cluster < MAX_CLUSTERS; cluster++) {
        is_in[cluster] = LITERAL_FALSE;
        if (!clusters_have(problem->allowed[op], cluster))
            continue;
        is_in[cluster] = formula_variables(&proposer->formula, 1);
        ARRAY_PUSH(&proposer->demands, (Demand){is_in[cluster], problem->graph.ops.items[op].unit,
                                                cluster_bit(cluster)});
    }
    formula_clause(&proposer->formula, is_in, MAX_CLUSTERS);
    for (int cluster = 0; !problem->repeatable[op] && cluster < MAX_CLUSTERS; cluster++)
        for (int other = 0; other < cluster; other++)
            FORMULA_CLAUSE(&proposer->formula, -is_in[cluster], -is_in[other]);
}

// `consequence` holds if `premise` does and the value is read in the cluster.
static void require_if_read(Proposer *proposer, int value, int cluster, Literal premise,
                            Literal consequence)
{
    const AssignProblem *problem = proposer->problem;
    for (int use = problem->first_use[value]; use < problem->first_use[value + 1]; use++) {
        const int reader = problem->reads.items[problem->uses[use]].op;
        FORMULA_CLAUSE(&proposer->formula, -premise, -proposer->is_in[reader][cluster],
                       consequence);
    }
}

static void encode_result(Proposer *proposer, int value)
{
    const AssignProblem *problem = proposer->problem;
    const int op = problem->values.items[value].op;
    for (int to = 0; to < problem->graph.machine.clusters; to++) {
        if (problem->repeatable[op]) {
            require_if_read(proposer, value, to, LITERAL_TRUE, proposer->is_in[op][to]);
            continue;
        }
        FOR_EACH_CLUSTER (from, problem->allowed[op] & ~cluster_bit(to)) {
            const Literal copy = formula_variables(&proposer->formula, 1);
            require_if_read(proposer, value, to, proposer->is_in[op][from], copy);
            ARRAY_PUSH(&proposer->demands,
                       (Demand){copy, UNIT_COPY, cluster_bit(from) | cluster_bit(to)});
        }
    }
}

static void encode_resource(Proposer *proposer, const Resource *resource, int ii)
{
    const Machine *machine = &proposer->problem->graph.machine;
    IntArray users = {0};
    for (int i = 0; i < proposer->demands.count; i++) {
        const Demand *demand = &proposer->demands.items[i];
        if (resource_share(resource, machine, demand->unit, demand->clusters) > 0)
            ARRAY_PUSH(&users, demand->literal);
    }
    const int busy = resource->unit == UNIT_NONE ? 1 : machine->units[resource->unit].busy;
    formula_at_most(&proposer->formula, users.items, users.count,
                    slot_set_size(resource->slots) * (ii / busy));
    ARRAY_FREE(&users);
}

static Proposer proposer_create(const AssignProblem *problem, int ii)
{
    Proposer proposer = {.problem = problem,
                         .formula = formula_create(),
                         .is_in = g_malloc_n(assign_op_count(problem), sizeof *proposer.is_in)};
    for (int op = 0; op < assign_op_count(problem); op++)
        encode_op(&proposer, op);
    for (int value = 0; value < problem->graph.results.count; value++)
        encode_result(&proposer, value);
    ResourceArray resources = resources_find(problem);
    for (int i = 0; i < resources.count; i++)
        encode_resource(&proposer, &resources.items[i], ii);
    ARRAY_FREE(&resources);
    return proposer;
}

static void read_proposal(const Proposer *proposer, int *cluster)
{
    const AssignProblem *problem = proposer->problem;
    for (int op = 0; op < assign_op_count(problem); op++)
        FOR_EACH_CLUSTER (own, problem->allowed[op])
            if (formula_holds(&proposer->formula, proposer->is_in[op][own]))
                cluster[op] = own;
    assignment_settle(problem, cluster);
}

// With a `cycle`, only for its ops.
static void rule_out(Proposer *proposer, const int *cluster, const EdgeArray *cycle)
{
    const AssignProblem *problem = proposer->problem;
    IntArray clause = {0};
    for (int i = 0; i < (cycle ? cycle->count : assign_op_count(problem)); i++) {
        const int op = cycle ? cycle->items[i].from : i;
        if (op < assign_op_count(problem) && !problem->repeatable[op])
            ARRAY_PUSH(&clause, -proposer->is_in[op][cluster[op]]);
    }
    formula_clause(&proposer->formula, clause.items, clause.count);
    ARRAY_FREE(&clause);
}

static ExactAnswer schedule_at(const Graph *graph, const Bounds *bounds, int ii, int conflicts)
{
    if (bounds_mii(bounds) > ii)
        return EXACT_IMPOSSIBLE;
    Schedule schedule = schedule_create(graph, ii);
    const ExactAnswer answer =
        iterative_schedule(graph, &schedule)
            ? EXACT_FOUND
            : exact_schedule_loop(graph, &(ExactRequest){.conflicts = conflicts}, &schedule);
    schedule_free(&schedule);
    return answer;
}

static ExactAnswer try_proposal(Proposer *proposer, const int *cluster, int ii, int conflicts)
{
    Graph graph = assignment_graph(proposer->problem, cluster);
    Bounds bounds = bounds_find(&graph);
    const ExactAnswer answer = schedule_at(&graph, &bounds, ii, conflicts);
    if (answer == EXACT_IMPOSSIBLE)
        rule_out(proposer, cluster, bounds.rec_mii > ii ? &bounds.critical_cycle : NULL);
    bounds_free(&bounds);
    graph_free(&graph);
    return answer;
}

// Changes `cluster` only if it finds an assignment.
static ExactAnswer find_at(const AssignProblem *problem, int ii, int conflicts, int *cluster)
{
    Proposer proposer = proposer_create(problem, ii);
    g_autofree int *proposal = assignment_create(problem);
    ExactAnswer answer = EXACT_UNKNOWN;
    for (int round = 0; round < MOST_PROPOSALS; round++) {
        answer = formula_solve(&proposer.formula, conflicts);
        if (answer != EXACT_FOUND)
            break;
        read_proposal(&proposer, proposal);
        answer = try_proposal(&proposer, proposal, ii, conflicts);
        if (answer != EXACT_IMPOSSIBLE)
            break;
        answer = EXACT_UNKNOWN;
    }
    if (answer == EXACT_FOUND)
        memcpy(cluster, proposal, sizeof(int) * assign_op_count(problem));
    formula_free(&proposer.formula);
    g_free(proposer.is_in);
    ARRAY_FREE(&proposer.demands);
    return answer;
}

static int reached_ii(const AssignProblem *problem, const int *cluster, int conflicts)
{
    Graph graph = assignment_graph(problem, cluster);
    Bounds bounds = bounds_find(&graph);
    int ii = bounds_mii(&bounds);
    while (ii < graph_serial_words(&graph) &&
           schedule_at(&graph, &bounds, ii, conflicts) != EXACT_FOUND)
        ii++;
    bounds_free(&bounds);
    graph_free(&graph);
    return ii;
}

int assign_least_ii(const AssignProblem *problem, int conflicts, int *cluster)
{
    int floor = assign_lower_bound(problem);
    if (assign_op_count(problem) > MOST_OPS)
        return floor;
    const int reached = reached_ii(problem, cluster, conflicts);
    for (int ii = floor; ii < reached; ii++) {
        const ExactAnswer answer = find_at(problem, ii, conflicts, cluster);
        if (answer == EXACT_FOUND)
            break;
        floor += answer == EXACT_IMPOSSIBLE && ii == floor;
    }
    return floor;
}
