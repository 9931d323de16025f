// The history keeps two accesses for each cell. It must still find a race whenever a comparison of
// all pairs of accesses does, and never otherwise.
#include "pipeline/check/history.h"

#include <criterion/criterion.h>
#include <glib.h>

enum { GROUPS = 2, PHASES = 3, ITEMS = 3, TURNS = GROUPS * PHASES * ITEMS, BYTES = 8 };

typedef struct Event {
    int group, phase, item;
    bool writes;
    uint32_t offset, size;
} Event;

static bool races(const Event *earlier, const Event *later, bool is_local)
{
    const bool is_unordered = earlier->group != later->group
                                  ? !is_local
                                  : earlier->phase == later->phase && earlier->item != later->item;
    return is_unordered && (earlier->writes || later->writes) &&
           earlier->offset < later->offset + later->size &&
           later->offset < earlier->offset + earlier->size;
}

// Stops at the first race, and returns whether there was one.
static bool run_seed(guint32 seed, bool is_local)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int64_t budget = INT64_MAX;
    History *history = history_new(BYTES, is_local, &budget);
    Event events[TURNS];
    int count = 0;
    bool expected = false;
    for (int turn = 0; turn < TURNS && !expected; turn++) {
        if (g_rand_int_range(random, 0, 3) > 0)
            continue;
        const uint32_t size = 1U << g_rand_int_range(random, 0, 3);
        const Event event = {.group = turn / (PHASES * ITEMS),
                             .phase = turn / ITEMS,
                             .item = turn % ITEMS,
                             .writes = g_rand_int_range(random, 0, 3) == 0,
                             .offset = size * g_rand_int_range(random, 0, (int)(BYTES / size)),
                             .size = size};
        for (int i = 0; i < count; i++)
            expected |= races(&events[i], &event, is_local);
        events[count++] = event;
        const AccessClock clock = {.turn = turn + 1,
                                   .phase_start = event.phase * ITEMS + 1,
                                   .group_start = event.group * PHASES * ITEMS + 1};
        const Mark mark = {.turn = clock.turn,
                           .kind = event.writes ? ACCESS_KIND_WRITE : ACCESS_KIND_READ,
                           .changes = event.writes};
        const Conflicts conflicts = history_add(history, &clock, mark, event.offset, size);
        cr_expect_eq(conflicts.race.turn != 0, expected, "seed %u, turn %d", seed, turn);
    }
    history_free(history);
    return expected;
}

Test(history, finds_the_races_that_all_pairs_show)
{
    enum { SEEDS = 4000 };
    int racy = 0;
    for (guint32 seed = 0; seed < SEEDS; seed++)
        racy += run_seed(seed, seed % 2);
    cr_expect(racy > SEEDS / 10 && racy < SEEDS - SEEDS / 10, "%d seeds race", racy);
}

Test(history, says_when_it_has_run_out_of_memory)
{
    int64_t budget = 1;
    History *history = history_new(BYTES, false, &budget);
    history_add(history, &(AccessClock){.turn = 1, .phase_start = 1, .group_start = 1},
                (Mark){.turn = 1, .kind = ACCESS_KIND_WRITE}, 0, 4);
    cr_expect_lt(budget, 0);
    history_free(history);
}
