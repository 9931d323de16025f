// The search, judged against a space that was swept in full. tests/campaigns/search_space.sh writes
// the rows.
#include "bench/data/front.h"
#include "bench/explore/exploration.h"

#include <criterion/criterion.h>
#include <math.h>

enum { SEEDS = 10, FIRST_KEY = 2 }; // the columns are cycles, area, and then the keys

typedef struct StoredSpace {
    DesignSpace space;
    Designs designs;
    int *rows; // by a choice's number; -1 if there is no such machine
} StoredSpace;

static int number_of(const DesignSpace *space, const Choice *choice)
{
    int number = 0;
    for (int i = 0; i < space->dimensions; i++)
        number = number * space->sizes[i] + choice->of[i];
    return number;
}

static const Design *find(const StoredSpace *stored, const Choice *choice)
{
    const int row = stored->rows[number_of(&stored->space, choice)];
    return row < 0 ? NULL : &stored->designs.items[row];
}

static char *identify(const DesignSpace *space, const Choice *choice, double *area)
{
    const Design *design = find((const StoredSpace *)space, choice);
    *area = design ? design->figures[GOAL_AREA] : NAN;
    return design ? g_strdup_printf("%d", number_of(space, choice)) : NULL;
}

// Each key's cell holds the index of its value.
static StoredSpace read_space(void)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(SPACE_FILE, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    StoredSpace stored = {.space.identify = identify};
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
        Design design = {.figures = {[GOAL_CYCLES] = g_ascii_strtod(cells[0], NULL),
                                     [GOAL_AREA] = g_ascii_strtod(cells[1], NULL),
                                     [GOAL_ENERGY] = 1}};
        stored.space.dimensions = (int)g_strv_length(cells) - FIRST_KEY;
        for (int i = 0; i < stored.space.dimensions; i++) {
            design.choice.of[i] = (uint16_t)g_ascii_strtoull(cells[FIRST_KEY + i], NULL, 10);
            stored.space.sizes[i] = MAX(stored.space.sizes[i], design.choice.of[i] + 1);
        }
        ARRAY_PUSH(&stored.designs, design);
    }
    const size_t size = (size_t)design_space_size(&stored.space);
    stored.rows = memset(g_new(int, size), -1, size * sizeof(int));
    for (int row = 0; row < stored.designs.count; row++)
        stored.rows[number_of(&stored.space, &stored.designs.items[row].choice)] = row;
    return stored;
}

// Of the logarithms, up to 10% beyond the ends of the true front: a corner farther out would
// flatter every sample.
static double share_of_hypervolume(const Designs *all, const Design *sample, int count)
{
    g_autofree CostPair *costs = g_new(CostPair, all->count + count);
    for (int i = 0; i < all->count + count; i++) {
        const Design *design = i < all->count ? &all->items[i] : &sample[i - all->count];
        costs[i] = (CostPair){log(design->figures[GOAL_AREA]), log(design->figures[GOAL_CYCLES])};
    }
    g_auto(IntArray) front = front_of(costs, all->count);
    const CostPair corner = {costs[front.items[front.count - 1]].x + log(1.1),
                             costs[front.items[0]].y + log(1.1)};
    return front_hypervolume(costs + all->count, count, corner) /
           front_hypervolume(costs, all->count, corner);
}

static double share_by_search(const StoredSpace *stored, int runs, uint32_t seed)
{
    SearchGoals goals = explore_options_default().goals;
    goals.seed = seed;
    g_auto(Search) search = search_start(&stored->space, &goals);
    for (int done = 0; search_propose(&search, runs);)
        for (; done < search.tried.count; done++)
            search.tried.items[done] = *find(stored, &search.tried.items[done].choice);
    cr_assert_eq(search.tried.count, runs);
    return share_of_hypervolume(&stored->designs, search.tried.items, runs);
}

static double share_by_chance(const Designs *all, int runs, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree Design *sample = g_new(Design, runs);
    for (int i = 0, taken = 0; taken < runs; i++)
        if (g_rand_int_range(random, 0, all->count - i) < runs - taken)
            sample[taken++] = all->items[i];
    return share_of_hypervolume(all, sample, runs);
}

Test(search, a_tenth_of_the_runs_finds_97_percent_of_the_hypervolume_and_beats_chance)
{
    StoredSpace stored = read_space();
    cr_assert_geq(stored.designs.count, 2000);
    const int runs = stored.designs.count / 10;
    double worst_search = 1, best_chance = 0;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        const double searched = share_by_search(&stored, runs, seed);
        const double drawn = share_by_chance(&stored.designs, runs, seed);
        cr_log_info("seed %u: %.2f%% by search, %.2f%% at random", seed, 100 * searched,
                    100 * drawn);
        worst_search = fmin(worst_search, searched);
        best_chance = fmax(best_chance, drawn);
    }
    cr_assert_geq(worst_search, 0.97);
    cr_assert_gt(worst_search, best_chance);
    ARRAY_FREE(&stored.designs);
    g_free(stored.rows);
}

Test(front, keeps_the_first_of_equals_and_measures_the_area_beyond_them)
{
    const CostPair points[] = {{3, 1}, {1, 3}, {2, 3}, {NAN, 0}, {1, 3}, {1, 4}, {5, 0}};
    g_auto(IntArray) front = front_of(points, G_N_ELEMENTS(points));
    cr_assert_eq(front.count, 3);
    cr_assert_arr_eq(front.items, ((int[]){1, 0, 6}), 3 * sizeof(int));
    cr_assert_eq(front_hypervolume(points, G_N_ELEMENTS(points), (CostPair){4, 4}), 3 + 2);
}
