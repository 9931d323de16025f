// The schedulers that mind registers: slack, stage, and exact under a limit.
#include "sched/graph/lifetimes.h"
#include "sched/schedulers/exact.h"
#include "sched/schedulers/report.h"
#include "tests/sched/brute_force.h"
#include "tests/sched/random_machine.h"

#include <criterion/criterion.h>

typedef struct Answer {
    int ii;
    int length;
    int max_live;
    bool is_proved; // both the II or length, and the MaxLive
} Answer;

static Answer answer_of(const Graph *graph, const char *name, bool is_block)
{
    Scheduler scheduler;
    GraphReport report = {0};
    Error error;
    cr_assert(scheduler_open(name, &scheduler, &error));
    scheduler.register_conflicts = scheduler.conflicts;
    cr_assert((is_block ? report_block : report_loop)(&scheduler, graph, &report, &error), "%s",
              error.message);
    const Answer answer = {
        .ii = report.schedule.ii,
        .length = schedule_length(graph, &report.schedule),
        .max_live = (int)json_integer_value(json_object_get(report.json, "max_live")),
        .is_proved = json_is_true(json_object_get(report.json, "optimal")) &&
                     json_is_true(json_object_get(report.json, "max_live_optimal"))};
    report_free(&report);
    scheduler_close(&scheduler);
    return answer;
}

// With a value that is read in a later iteration, and one that an exit holds.
static Graph small_graph(GRand *random, const Machine *machine, int ops)
{
    Graph graph = random_graph(random, machine, ops);
    const int from = random_int(random, 0, ops - 1);
    if (random_chance(random, 40))
        graph_add_edge(&graph, (Edge){from, random_int(random, 0, ops - 1),
                                      graph_latency(&graph, from), 1, true, 0});
    if (random_chance(random, 40))
        ARRAY_PUSH(&graph.holds,
                   (Hold){random_int(random, 0, ops - 1), random_int(random, 0, ops - 1),
                          random_int(random, 0, 1), 0});
    graph_finish(&graph);
    graph.has_room = true;
    return graph;
}

static int least_in_loop(const Graph *graph, int ii)
{
    return brute_force_max_live(graph, ii, 3 * ii + graph_serial_words(graph));
}

Test(registers, exact_loops_agree_with_brute_force)
{
    const int count = property_count(60);
    int slowed = 0;
    for (int seed = property_first_seed(); seed < property_first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Machine machine = random_machine(random, 3, 3);
        Graph graph = small_graph(random, &machine, random_int(random, 2, 4));
        const int fastest = brute_force_ii(&graph);
        int ii = fastest;
        const int room = least_in_loop(&graph, fastest + random_int(random, 0, 2));
        while (least_in_loop(&graph, ii) > room)
            ii++;
        slowed += ii > fastest;
        graph.room[FILE_SCALAR] = room;
        const Answer answer = answer_of(&graph, "exact", false);
        cr_assert_eq(answer.ii, ii, "seed %d: II %d, not %d", seed, answer.ii, ii);
        cr_assert_eq(answer.max_live, least_in_loop(&graph, ii), "seed %d", seed);
        cr_assert(answer.is_proved, "seed %d", seed);

        // The search asks the heuristics first, so the solver must also find it alone.
        Schedule solved = schedule_create(&graph, ii);
        graph.room[FILE_SCALAR] = answer.max_live;
        const ExactRequest request = {.conflicts = 10000, .room = graph.room};
        cr_assert_eq(exact_schedule_loop(&graph, &request, &solved), EXACT_FOUND, "seed %d", seed);
        cr_assert_eq(lifetime_excess(&graph, &solved), 0, "seed %d", seed);
        schedule_free(&solved);
        graph_free(&graph);
    }
    cr_expect_geq(slowed, count / 5, "the registers slowed only %d loops", slowed);
}

Test(registers, exact_blocks_agree_with_brute_force)
{
    const int count = property_count(60);
    int slowed = 0;
    for (int seed = property_first_seed(); seed < property_first_seed() + count; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        const Machine machine = random_machine(random, 3, 2);
        Graph graph = small_graph(random, &machine, random_int(random, 3, 5));
        int shortest = 1;
        while (brute_force_max_live(&graph, 0, shortest) == NO_SCHEDULE)
            shortest++;
        int words = shortest;
        const int room = brute_force_max_live(&graph, 0, shortest + random_int(random, 0, 3));
        while (brute_force_max_live(&graph, 0, words) > room)
            words++;
        slowed += words > shortest;
        graph.room[FILE_SCALAR] = room;
        const Answer answer = answer_of(&graph, "exact", true);
        cr_assert_eq(answer.length, words, "seed %d: %d words, not %d", seed, answer.length, words);
        cr_assert_eq(answer.max_live, brute_force_max_live(&graph, 0, words), "seed %d", seed);
        cr_assert(answer.is_proved, "seed %d", seed);
        graph_free(&graph);
    }
    cr_expect_geq(slowed, count / 5, "the registers slowed only %d blocks", slowed);
}

Test(registers, slack_and_stage_need_fewer_than_ims)
{
    const Machine machine = builtin_machine("vliw4");
    Answer totals[3] = {0};
    static const char *const names[] = {"ims", "slack", "stage"};
    for (int seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Graph graph = random_graph(random, &machine, 30);
        for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
            const Answer answer = answer_of(&graph, names[i], false);
            totals[i].ii += answer.ii;
            totals[i].max_live += answer.max_live;
        }
        graph_free(&graph);
    }
    for (size_t i = 1; i < G_N_ELEMENTS(names); i++) {
        cr_expect_leq(totals[i].ii, totals[0].ii * 102 / 100, "%s", names[i]);
        cr_expect_lt(totals[i].max_live, totals[0].max_live * 97 / 100, "%s: %d against %d",
                     names[i], totals[i].max_live, totals[0].max_live);
    }
}
