#include "bench/explore/design_pool.h"

#include <math.h>

enum {
    LARGEST_LISTED_SPACE = 1 << 16,
    CLIMBS = 8,
    DOUBLE_MOVES = 8,       // among a design's neighbours
    STEPS_PER_DIMENSION = 4 // of a walk towards a budget or an extreme
};

// Choices that give the same machine share one of these.
typedef struct Identity {
    double area;
    bool is_taken;
    int round; // the last in which it was offered
} Identity;

struct DesignPool {
    const DesignSpace *space;
    double max_area;
    GRand *random;
    GHashTable *by_choice; // to its Identity, or to NULL if it is impossible
    GHashTable *by_text;
    Designs designs;
    int round;
};

double design_space_size(const DesignSpace *space)
{
    double size = 1;
    for (int dimension = 0; dimension < space->dimensions; dimension++)
        size *= space->sizes[dimension];
    return size;
}

DesignPool *design_pool_new(const DesignSpace *space, double max_area, uint32_t seed)
{
    DesignPool *pool = g_new(DesignPool, 1);
    *pool = (DesignPool){.space = space,
                         .max_area = max_area,
                         .random = g_rand_new_with_seed(seed),
                         .by_choice = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                            (GDestroyNotify)g_bytes_unref, NULL),
                         .by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return pool;
}

void design_pool_free(DesignPool *pool)
{
    g_rand_free(pool->random);
    g_hash_table_unref(pool->by_choice);
    g_hash_table_unref(pool->by_text);
    ARRAY_FREE(&pool->designs);
    g_free(pool);
}

static Identity *identify(DesignPool *pool, const Choice *choice)
{
    g_autoptr(GBytes) key = g_bytes_new(choice, pool->space->dimensions * sizeof *choice->of);
    Identity *identity = NULL;
    if (g_hash_table_lookup_extended(pool->by_choice, key, NULL, (gpointer *)&identity))
        return identity;
    double area;
    g_autofree char *text = pool->space->identify(pool->space, choice, &area);
    identity = text ? g_hash_table_lookup(pool->by_text, text) : NULL;
    if (text && !identity) {
        identity = g_memdup2(&(Identity){.area = area}, sizeof(Identity));
        g_hash_table_insert(pool->by_text, g_steal_pointer(&text), identity);
    }
    g_hash_table_insert(pool->by_choice, g_steal_pointer(&key), identity);
    return identity;
}

static double area_of(DesignPool *pool, const Choice *choice)
{
    const Identity *identity = identify(pool, choice);
    return identity ? identity->area : INFINITY;
}

static bool fits(const DesignPool *pool, double area)
{
    return isfinite(area) && area <= pool->max_area;
}

static void offer(DesignPool *pool, const Choice *choice)
{
    Identity *identity = identify(pool, choice);
    if (!identity || identity->is_taken || identity->round == pool->round ||
        !fits(pool, identity->area))
        return;
    identity->round = pool->round;
    ARRAY_PUSH(&pool->designs, (Design){*choice, {NAN, identity->area, NAN}});
}

const Designs *design_pool_restart(DesignPool *pool)
{
    pool->designs.count = 0;
    pool->round++;
    return &pool->designs;
}

static uint16_t random_value(DesignPool *pool, int dimension)
{
    return (uint16_t)g_rand_int_range(pool->random, 0, pool->space->sizes[dimension]);
}

static Choice moved(DesignPool *pool, Choice choice)
{
    const int dimension = g_rand_int_range(pool->random, 0, pool->space->dimensions);
    choice.of[dimension] = random_value(pool, dimension);
    return choice;
}

// A tight budget may leave one design in a million, so one that is too large walks down to it.
static Choice random_fitting(DesignPool *pool)
{
    Choice choice = {0};
    for (int dimension = 0; dimension < pool->space->dimensions; dimension++)
        choice.of[dimension] = random_value(pool, dimension);
    for (int step = 0; step < STEPS_PER_DIMENSION * pool->space->dimensions &&
                       !fits(pool, area_of(pool, &choice));
         step++) {
        const Choice next = moved(pool, choice);
        if (area_of(pool, &next) <= area_of(pool, &choice))
            choice = next;
    }
    return choice;
}

void design_pool_add_random(DesignPool *pool, int count)
{
    for (int i = 0; i < count; i++) {
        const Choice choice = random_fitting(pool);
        offer(pool, &choice);
    }
}

// The ends of each dimension, and the values on either side.
enum { MOVES = 4 };

static Choice neighbour(const DesignSpace *space, Choice choice, int dimension, int move)
{
    const int last = space->sizes[dimension] - 1, value = choice.of[dimension];
    const int values[MOVES] = {0, last, MAX(value - 1, 0), MIN(value + 1, last)};
    choice.of[dimension] = (uint16_t)values[move];
    return choice;
}

static Choice climb(DesignPool *pool, Choice choice, bool upwards)
{
    const DesignSpace *space = pool->space;
    for (int step = 0; step < STEPS_PER_DIMENSION * space->dimensions * MOVES; step++) {
        const Choice next =
            neighbour(space, choice, step / MOVES % space->dimensions, step % MOVES);
        const double area = area_of(pool, &choice), next_area = area_of(pool, &next);
        if (upwards ? fits(pool, next_area) && next_area > area : next_area < area)
            choice = next;
    }
    return choice;
}

void design_pool_add_extremes(DesignPool *pool)
{
    const Choice smallest = climb(pool, random_fitting(pool), false);
    // A climb spends the budget on the first dimensions, so it takes several starts.
    Choice largest = smallest;
    for (int start = 0; start < CLIMBS; start++) {
        const Choice top = climb(pool, random_fitting(pool), true);
        if (fits(pool, area_of(pool, &top)) && area_of(pool, &top) > area_of(pool, &largest))
            largest = top;
    }
    offer(pool, &smallest);
    offer(pool, &largest);
}

void design_pool_add_neighbours(DesignPool *pool, const Choice *choice)
{
    const DesignSpace *space = pool->space;
    for (int move = 0; move < space->dimensions * MOVES + DOUBLE_MOVES; move++) {
        const Choice next = move < space->dimensions * MOVES
                                ? neighbour(space, *choice, move / MOVES, move % MOVES)
                                : moved(pool, moved(pool, *choice));
        offer(pool, &next);
    }
}

void design_pool_add_rest(DesignPool *pool, int count)
{
    const DesignSpace *space = pool->space;
    const double size = design_space_size(space);
    for (int index = 0; size <= LARGEST_LISTED_SPACE && index < size && pool->designs.count < count;
         index++) {
        Choice choice = {0};
        for (int dimension = 0, rest = index; dimension < space->dimensions; dimension++) {
            choice.of[dimension] = (uint16_t)(rest % space->sizes[dimension]);
            rest /= space->sizes[dimension];
        }
        offer(pool, &choice);
    }
}

void design_pool_take(DesignPool *pool, const Choice *choice)
{
    identify(pool, choice)->is_taken = true;
}
