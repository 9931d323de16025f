// Cluster assignment on plain graphs: every strategy against the checker, and `exact` against all
// the assignments that there are.
#include "isa/machine/machine_file.h"
#include "sched/assign/assigner.h"
#include "sched/assign/tally.h"
#include "sched/assign/verdict.h"
#include "sched/graph/bounds.h"
#include "sched/graph/check.h"
#include "sched/schedulers/exact.h"
#include "sched/schedulers/list.h"
#include "tests/sched/random_machine.h"

#include <criterion/criterion.h>

enum { CONFLICTS = 100000 };

static const Heuristics usual;

static Machine two_clusters_of_four(void)
{
    static const char *const settings[] = {"slots=8", "clusters=2", NULL};
    Machine machine;
    Error error;
    cr_assert(machine_load("vliw4", settings, &machine, &error), "%s", error.message);
    return machine;
}

static Assignment assign_with(AssignerKind kind, const AssignProblem *problem)
{
    return assigner_run(&(Assigner){.kind = kind, .conflicts = CONFLICTS}, problem);
}

static int least_ii(const AssignProblem *problem, const int *cluster)
{
    Graph graph = assignment_graph(problem, cluster);
    Bounds bounds = bounds_find(&graph);
    Schedule schedule = schedule_create(&graph, bounds_mii(&bounds));
    while (exact_schedule_loop(&graph, &(ExactRequest){.conflicts = CONFLICTS}, &schedule) !=
           EXACT_FOUND)
        schedule.ii++;
    schedule_normalize(&graph, &schedule);
    Error error;
    cr_assert(schedule_check(&graph, &schedule, "exact", &error), "%s", error.message);
    const int ii = schedule.ii;
    schedule_free(&schedule);
    bounds_free(&bounds);
    graph_free(&graph);
    return ii;
}

// Tries the clusters of the ops from `op` on.
static int least_ii_of_all(const AssignProblem *problem, int *cluster, int op)
{
    if (op == assign_op_count(problem))
        return least_ii(problem, cluster);
    int least = INT32_MAX;
    FOR_EACH_CLUSTER (own, problem->allowed[op]) {
        cluster[op] = own;
        const int ii = least_ii_of_all(problem, cluster, op + 1);
        least = MIN(least, ii);
    }
    return least;
}

Test(assign, exact_finds_the_least_ii_of_all_assignments)
{
    int above_bound = 0;
    const int count = property_count(30);
    for (int seed = property_first_seed(); seed < property_first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Machine machine = random_clustered_machine(random);
        Graph graph = random_graph(random, &machine, machine.clusters > 2 ? 4 : 6);
        AssignProblem problem = assign_problem_of_graph(&graph, true, &usual);
        g_autofree int *scratch = assignment_create(&problem);
        const int least = least_ii_of_all(&problem, scratch, 0);
        const Assignment found = assign_with(ASSIGNER_EXACT, &problem);
        cr_expect_eq(least_ii(&problem, found.cluster), least, "seed %d", seed);
        cr_expect_leq(found.floor, least, "seed %d", seed);
        above_bound += found.floor > assign_lower_bound(&problem);
        g_free(found.cluster);
        assign_problem_free(&problem);
        graph_free(&graph);
    }
    cr_expect_gt(above_bound, 0, "the solver never had anything to prove");
}

Test(assign, every_strategy_gives_a_graph_that_the_checker_passes)
{
    const int count = property_count(60);
    for (int seed = property_first_seed(); seed < property_first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Machine machine = random_clustered_machine(random);
        Graph graph = random_graph(random, &machine, random_int(random, 1, 40));
        AssignProblem problem = assign_problem_of_graph(&graph, seed % 2, &usual);
        g_autofree int *cluster =
            assign_with((AssignerKind)(seed % ASSIGNER_EXACT), &problem).cluster;
        Graph assigned = assignment_graph(&problem, cluster);
        Schedule schedule = list_schedule(&assigned, &(ListRequest){0});
        Error error;
        cr_expect(schedule_check(&assigned, &schedule, "list", &error), "seed %d: %s", seed,
                  error.message);
        schedule_free(&schedule);
        graph_free(&assigned);
        assign_problem_free(&problem);
        graph_free(&graph);
    }
}

Test(assign, a_tally_that_follows_moves_equals_a_new_one)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const Machine machine = two_clusters_of_four();
    Graph graph = random_graph(random, &machine, 50);
    AssignProblem problem = assign_problem_of_graph(&graph, true, &usual);
    g_autofree double *prices = g_new(double, problem.reads.count);
    for (int i = 0; i < problem.reads.count; i++)
        prices[i] = g_rand_double(random);
    g_autofree int *start = assignment_create(&problem);
    Tally moved = tally_create(&problem, start, 5, prices);
    for (int move = 0; move < 300; move++) {
        const int op = random_int(random, 0, 49);
        if (clusters_have(problem.allowed[op], !moved.cluster[op]))
            tally_move(&moved, op, !moved.cluster[op]);
    }
    Tally fresh = tally_create(&problem, moved.cluster, 5, prices);
    cr_expect_float_eq(tally_cost(&moved), tally_cost(&fresh), 1e-6);
    tally_free(&fresh);
    tally_free(&moved);
    assign_problem_free(&problem);
    graph_free(&graph);
}

// Eight times: load, multiply, add, store.
static Graph independent_chains(void)
{
    static const Unit chain[] = {UNIT_LOAD, UNIT_MUL, UNIT_ALU, UNIT_STORE};
    Graph graph = {.machine = two_clusters_of_four()};
    for (int op = 0; op < 32; op++) {
        graph_add_op(&graph, NULL, chain[op % 4]);
        if (chain[op % 4] != UNIT_STORE)
            graph_add_result(&graph, FILE_SCALAR);
        if (op % 4 > 0)
            graph_add_edge(&graph, (Edge){op - 1, op, graph_latency(&graph, op - 1), 0, true, 0});
    }
    graph_finish(&graph);
    return graph;
}

Test(assign, independent_chains_fill_both_clusters_with_no_copy)
{
    Graph graph = independent_chains();
    AssignProblem problem = assign_problem_of_graph(&graph, true, &usual);
    static const struct {
        AssignerKind kind;
        int ii;
    } cases[] = {
        {ASSIGNER_NONE, 8}, {ASSIGNER_PARTITION, 4}, {ASSIGNER_UAS, 4}, {ASSIGNER_AUTO, 4}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree int *cluster = assign_with(cases[i].kind, &problem).cluster;
        Graph assigned = assignment_graph(&problem, cluster);
        cr_expect_eq(graph_count_copies(&assigned), 0, "%s", assigner_names[cases[i].kind]);
        cr_expect_eq(least_ii(&problem, cluster), cases[i].ii, "%s", assigner_names[cases[i].kind]);
        graph_free(&assigned);
    }
    assign_problem_free(&problem);
    graph_free(&graph);
}

Test(assign, the_checker_refuses_a_read_from_another_cluster)
{
    Graph graph = {.machine = two_clusters_of_four()};
    for (int op = 0; op < 2; op++) {
        graph_confine(&graph, graph_add_op(&graph, "add", UNIT_ALU), cluster_bit(op));
        graph_add_result(&graph, file_in_cluster(FILE_SCALAR, op));
    }
    graph_finish(&graph);
    Error error;
    Schedule schedule = {.time = (int[]){0, 1}, .slot = (int[]){0, 4}};
    cr_expect(schedule_check(&graph, &schedule, "test", &error));
    schedule.slot[1] = 3;
    cr_expect_not(schedule_check(&graph, &schedule, "test", &error));
    cr_expect(strstr(error.message, "slot 3 of cluster 0, but uses a register of cluster 1"));
    schedule.slot[1] = 4;
    graph_add_edge(&graph, (Edge){0, 1, 1, 0, true, 0});
    graph_finish(&graph);
    cr_expect_not(schedule_check(&graph, &schedule, "test", &error));
    cr_expect(strstr(error.message, "slot 4 of cluster 1, but uses a register of cluster 0"));
    graph_free(&graph);
}
