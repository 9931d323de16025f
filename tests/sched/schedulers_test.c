// The bounds and the modulo schedulers, on known and on random graphs.
#include "sched/graph/check.h"
#include "sched/graph/lifetimes.h"
#include "sched/schedulers/exact.h"
#include "sched/schedulers/relief.h"
#include "sched/schedulers/search.h"
#include "sched/schedulers/swing.h"
#include "tests/sched/brute_force.h"
#include "tests/sched/random_machine.h"

#include <criterion/criterion.h>

typedef struct Found {
    int ii;
    int mii;
    bool proved;
} Found;

static Found find_ii(const Graph *graph, const char *name)
{
    Scheduler scheduler;
    Schedule schedule;
    Error error;
    cr_assert(scheduler_open(name, &scheduler, &error));
    Search search = search_create(&scheduler, graph);
    cr_assert_neq(search_smallest_ii(&search, &schedule, &error), ATTEMPT_INVALID, "%s",
                  error.message);
    cr_assert(schedule_check(graph, &schedule, name, &error), "%s", error.message);
    const Found found = {schedule.ii, bounds_mii(&search.bounds),
                         schedule.ii == search.proved_floor};
    schedule_free(&schedule);
    search_free(&search);
    scheduler_close(&scheduler);
    return found;
}

static void add_ops(Graph *graph, Unit unit, int count)
{
    for (int i = 0; i < count; i++) {
        graph_add_op(graph, NULL, unit);
        graph_add_result(graph, FILE_SCALAR);
    }
}

Test(bounds, slots_that_units_share_count_once)
{
    // Each unit alone would fit in two words, and all ops together in four slots too.
    Graph graph = {.machine = builtin_machine("vliw4")};
    add_ops(&graph, UNIT_LOAD, 3);
    add_ops(&graph, UNIT_STORE, 3);
    add_ops(&graph, UNIT_MUL, 2);
    graph_finish(&graph);
    Bounds bounds = bounds_find(&graph);
    cr_expect_eq(bounds.res_mii, 3);
    cr_expect_eq(bounds.full_slots, 1 << 2 | 1 << 3);
    cr_expect_eq(bounds.rec_mii, 0);
    bounds_free(&bounds);
    graph_free(&graph);
}

Test(bounds, the_critical_cycle_has_the_highest_ratio_not_the_highest_latency)
{
    Graph graph = {.machine = builtin_machine("vliw4")};
    add_ops(&graph, UNIT_ALU, 3);
    graph_add_edge(&graph, (Edge){.from = 0, .to = 1, .latency = 6});
    graph_add_edge(&graph, (Edge){.from = 1, .to = 0, .latency = 6, .distance = 4});
    graph_add_edge(&graph, (Edge){.from = 1, .to = 2, .latency = 4});
    graph_add_edge(&graph, (Edge){.from = 2, .to = 1, .latency = 5, .distance = 2});
    graph_finish(&graph);
    Bounds bounds = bounds_find(&graph);
    cr_expect_eq(bounds.rec_mii, 5);
    cr_assert_eq(bounds.critical_cycle.count, 2);
    for (int i = 0; i < 2; i++)
        cr_expect_neq(bounds.critical_cycle.items[i].from, 0);
    bounds_free(&bounds);
    graph_free(&graph);
}

Test(schedulers, swing_leaves_room_for_the_ops_that_have_few_slots)
{
    // Placed as early as they fit, the additions would fill whole words before any store came.
    enum { EACH = 8 };
    Graph graph = {.machine = builtin_machine("vliw4")};
    add_ops(&graph, UNIT_ALU, EACH);
    add_ops(&graph, UNIT_STORE, EACH);
    for (int op = 0; op < EACH; op++) {
        graph_add_edge(&graph, (Edge){.from = op, .to = EACH, .latency = 1});
        if (op > 0)
            graph_add_edge(&graph, (Edge){.from = EACH + op - 1, .to = EACH + op, .latency = 1});
    }
    graph_finish(&graph);
    int order[2 * EACH];
    for (int op = 0; op < 2 * EACH; op++)
        order[op] = op;
    Schedule schedule = schedule_create(&graph, EACH / 2);
    cr_expect(swing_schedule(&graph, order, &schedule));
    schedule_free(&schedule);
    graph_free(&graph);
}

// Whether `exact` answers with a schedule that it has annealed.
static bool exact_anneals(const Graph *graph, bool is_forbidden)
{
    Scheduler scheduler;
    Schedule schedule;
    Error error;
    cr_assert(scheduler_open("exact", &scheduler, &error));
    scheduler.register_conflicts = 1;
    Search search = search_create(&scheduler, graph);
    search.forbids_annealing = is_forbidden;
    cr_assert_neq(search_smallest_ii(&search, &schedule, &error), ATTEMPT_INVALID);
    const bool is_annealed = search.is_annealed;
    schedule_free(&schedule);
    search_free(&search);
    scheduler_close(&scheduler);
    return is_annealed;
}

Test(schedulers, exact_anneals_only_if_it_may_and_says_so)
{
    enum { GRAPHS = 8, OPS = 12, ROOM = 100 };
    const Machine machine = builtin_machine("vliw4");
    int annealed = 0;
    for (int seed = 0; seed < GRAPHS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Graph graph = random_graph(random, &machine, OPS);
        graph.has_room = true;
        graph.room[FILE_SCALAR] = graph.room[FILE_VECTOR] = ROOM;
        annealed += exact_anneals(&graph, false);
        cr_expect_not(exact_anneals(&graph, true), "seed %d", seed);
        graph_free(&graph);
    }
    cr_expect_gt(annealed, 0);
}

Test(schedulers, every_schedule_of_a_random_graph_is_valid)
{
    static const char *const heuristics[] = {"none", "list", "sms", "ims", "slack", "stage"};
    const int count = property_count(150);
    int reached = 0;
    for (int seed = property_first_seed(); seed < property_first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Machine machine = random_machine(random, 8, 8);
        Graph graph = random_graph(random, &machine, random_int(random, 1, 40));
        const Found best = find_ii(&graph, "auto");
        cr_assert_geq(best.ii, best.mii, "seed %d", seed);
        for (size_t i = 0; i < G_N_ELEMENTS(heuristics); i++)
            cr_assert_leq(best.ii, find_ii(&graph, heuristics[i]).ii, "seed %d: %s beats auto",
                          seed, heuristics[i]);
        reached += best.proved;
        graph_free(&graph);
    }
    cr_expect_geq(reached, count * 9 / 10);
}

// Tight cycles, whose ops compete for the few words that the cycles leave them.
static Graph knotted_graph(GRand *random, const Machine *machine)
{
    Graph graph = random_graph(random, machine, random_int(random, 2, BRUTE_FORCE_MOST_OPS - 1));
    const int last = graph.ops.count - 1;
    for (int knots = random_int(random, 1, 3); knots > 0; knots--) {
        const int from = random_int(random, 0, last - 1);
        const int to = random_int(random, from + 1, last);
        graph_add_edge(&graph, (Edge){from, to, random_int(random, 0, 4), 0, false, 0});
        graph_add_edge(
            &graph, (Edge){to, from, random_int(random, 1, 4), random_int(random, 1, 2), false, 0});
    }
    graph_finish(&graph);
    return graph;
}

Test(schedulers, exact_agrees_with_brute_force)
{
    const int count = property_count(400);
    int above_bound = 0;
    for (int seed = property_first_seed(); seed < property_first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Machine machine = random_machine(random, 2, 3);
        Graph graph = knotted_graph(random, &machine);
        const int smallest = brute_force_ii(&graph);
        const Found found = find_ii(&graph, "exact");
        cr_assert_eq(found.ii, smallest, "seed %d: II %d, not %d", seed, found.ii, smallest);
        cr_assert(found.proved, "seed %d", seed);
        above_bound += smallest > found.mii;

        // The search asks the heuristics first, so the solver must also find it alone.
        Schedule solved = schedule_create(&graph, smallest);
        Error error;
        cr_assert_eq(exact_schedule_loop(&graph, &(ExactRequest){.conflicts = 10000}, &solved),
                     EXACT_FOUND, "seed %d", seed);
        schedule_normalize(&graph, &solved);
        cr_assert(schedule_check(&graph, &solved, "exact", &error), "%s", error.message);
        schedule_free(&solved);
        graph_free(&graph);
    }
    cr_expect_geq(above_bound, count / 40, "only %d bounds were out of reach", above_bound);
}

Test(schedulers, relief_shortens_lifetimes_at_the_same_ii)
{
    // Six loads issue at once, though the chain that adds them up needs one in each word.
    enum { LOADS = 6 };
    Graph graph = {.machine = builtin_machine("vliw4")};
    add_ops(&graph, UNIT_LOAD, LOADS);
    add_ops(&graph, UNIT_ALU, LOADS);
    for (int i = 0; i < LOADS; i++) {
        graph_add_edge(&graph, (Edge){i, LOADS + i, 2, 0, true, 0});
        if (i > 0)
            graph_add_edge(&graph, (Edge){LOADS + i - 1, LOADS + i, 1, 0, true, 0});
    }
    graph_finish(&graph);
    Schedule schedule = schedule_create(&graph, 2 * LOADS);
    for (int i = 0; i < LOADS; i++) {
        schedule.time[i] = i / 2;
        schedule.slot[i] = 2 + i % 2;
        schedule.time[LOADS + i] = 4 + i;
        schedule.slot[LOADS + i] = 0;
    }
    int before[MAX_REGISTER_FILES];
    int after[MAX_REGISTER_FILES];
    Error error;
    lifetime_max_live(&graph, &schedule, before);
    int moves = 0;
    cr_assert(relief_anneal(&graph, &(ReliefRequest){{3, 0}, 300}, &schedule, &moves));
    cr_assert(schedule_check(&graph, &schedule, "relief", &error), "%s", error.message);
    lifetime_max_live(&graph, &schedule, after);
    cr_expect_eq(before[FILE_SCALAR], LOADS);
    cr_expect_eq(after[FILE_SCALAR], 3);
    cr_expect_eq(schedule.ii, 2 * LOADS);
    schedule_free(&schedule);
    graph_free(&graph);
}
