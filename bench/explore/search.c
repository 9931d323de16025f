// Bayesian optimization of the hypervolume, as in SMS-EGO (Ponweiser and others, 2008). A design's
// area is known without running it, and its cycles and energy are predicted from the runs so far.
// Each candidate is taken at a hopeful value of that prediction, and the one that would add most to
// the area under the front is run. It then counts as part of the front, so that the rest of its
// batch goes elsewhere. All figures are logarithms here, so that 10% matters alike at either end.
#include "bench/explore/search.h"

#include "bench/data/front.h"
#include "bench/explore/surrogate.h"

#include <math.h>

enum {
    BATCH_GROWTH = 8, // a batch is at least this part of the designs so far
    RANDOM_CANDIDATES = 48,
    MOST_EXPANDED = 32, // of the front's points, whose neighbours become candidates
    MOST_SAMPLES = 300,
};

static const double optimism = 1;     // in standard deviations
static const double end_margin = 0.2; // beyond the worst figures, so that the front's ends count
static const double area_span = 3;    // the logarithm of a ratio of areas that is like a whole key

static const Goal predicted_goals[SURROGATE_TARGETS] = {GOAL_CYCLES, GOAL_ENERGY};

Search search_start(const DesignSpace *space, const SearchGoals *goals)
{
    return (Search){.space = space,
                    .goals = *goals,
                    .pool = design_pool_new(space, goals->limits[GOAL_AREA], goals->seed)};
}

void search_free(Search *search)
{
    g_clear_pointer(&search->pool, design_pool_free);
    ARRAY_FREE(&search->tried);
}

bool search_accepts(const Search *search, const Design *design)
{
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        if (!(design->figures[goal] <= search->goals.limits[goal]))
            return false;
    return true;
}

// A technology may make all energy zero.
static double logarithm(double figure)
{
    return figure < 1e-9 ? log(1e-9) : log(figure);
}

static CostPair costs_of(const Search *search, const Design *design)
{
    return (CostPair){logarithm(design->figures[search->goals.x]),
                      logarithm(design->figures[search->goals.y])};
}

IntArray search_front(const Search *search)
{
    g_autofree CostPair *costs = g_new(CostPair, search->tried.count);
    for (int i = 0; i < search->tried.count; i++)
        costs[i] = search_accepts(search, &search->tried.items[i])
                       ? costs_of(search, &search->tried.items[i])
                       : (CostPair){NAN, NAN};
    return front_of(costs, search->tried.count);
}

// The front, by rising x, and the corner that its hypervolume is measured from.
typedef struct Frontier {
    CostPairs points;
    CostPair corner;
} Frontier;

static void frontier_add(Frontier *frontier, CostPair point)
{
    ARRAY_PUSH(&frontier->points, point);
    g_auto(IntArray) front = front_of(frontier->points.items, frontier->points.count);
    CostPairs kept = {0};
    for (int i = 0; i < front.count; i++)
        ARRAY_PUSH(&kept, frontier->points.items[front.items[i]]);
    ARRAY_FREE(&frontier->points);
    frontier->points = kept;
}

// The hypervolume that the point would add; or if none, less than 0 by how far behind it is.
static double merit(const Frontier *frontier, CostPair point)
{
    const CostPair corner = {fmax(frontier->corner.x, point.x + end_margin),
                             fmax(frontier->corner.y, point.y + end_margin)};
    double gain = 0, behind = 0, left = point.x, ceiling = corner.y;
    for (int i = 0; i <= frontier->points.count; i++) {
        const CostPair step = i < frontier->points.count ? frontier->points.items[i] : corner;
        gain += fmax(step.x - left, 0) * fmax(ceiling - point.y, 0);
        left = fmax(left, step.x);
        ceiling = step.y;
        behind = fmax(behind, fmin(point.x - step.x, point.y - step.y));
    }
    return gain > 0 ? gain : -behind;
}

static Features features_of(const Search *search, const Design *design)
{
    const DesignSpace *space = search->space;
    Features features = {0};
    int count = 0;
    features.of[count++] = (float)(logarithm(design->figures[GOAL_AREA]) / area_span);
    for (int dimension = 0; dimension < space->dimensions; dimension++)
        if (space->sizes[dimension] > 1)
            features.of[count++] =
                (float)design->choice.of[dimension] / (float)(space->sizes[dimension] - 1);
    return features;
}

static int count_features(const DesignSpace *space)
{
    int count = 1;
    for (int dimension = 0; dimension < space->dimensions; dimension++)
        count += space->sizes[dimension] > 1;
    return count;
}

typedef struct Round {
    Search *search;
    Frontier frontier;
    IntArray measured; // the designs that have figures, the nearest to the front first
} Round;

static int compare_by_merit(gconstpointer left, gconstpointer right, gpointer merits)
{
    const double first = ((const double *)merits)[*(const int *)left];
    const double second = ((const double *)merits)[*(const int *)right];
    return (first < second) - (first > second);
}

static Round round_start(Search *search)
{
    Round round = {.search = search, .frontier.corner = {-INFINITY, -INFINITY}};
    const Design *tried = search->tried.items;
    g_auto(IntArray) front = search_front(search);
    for (int i = 0; i < front.count; i++)
        ARRAY_PUSH(&round.frontier.points, costs_of(search, &tried[front.items[i]]));
    // The corner is beyond the beaten designs too, or area that no good one uses yet would not
    // count.
    CostPair *corner = &round.frontier.corner;
    for (int i = 0; i < search->tried.count; i++) {
        const CostPair point = costs_of(search, &tried[i]);
        if (search_accepts(search, &tried[i]))
            *corner = (CostPair){fmax(corner->x, point.x + end_margin),
                                 fmax(corner->y, point.y + end_margin)};
    }
    // Among equals the latest come first, so that a long front is expanded everywhere in time.
    g_autofree double *merits = g_new(double, search->tried.count);
    for (int i = search->tried.count - 1; i >= 0; i--) {
        if (isnan(tried[i].figures[GOAL_CYCLES]) || isnan(tried[i].figures[GOAL_ENERGY]))
            continue;
        merits[i] = search_accepts(search, &tried[i])
                        ? merit(&round.frontier, costs_of(search, &tried[i]))
                        : -1 - tried[i].figures[GOAL_ENERGY] / search->goals.limits[GOAL_ENERGY];
        ARRAY_PUSH(&round.measured, i);
    }
    if (round.measured.count > 1)
        g_qsort_with_data(round.measured.items, round.measured.count, sizeof(int), compare_by_merit,
                          merits);
    return round;
}

static void take(Search *search, const Design *design)
{
    design_pool_take(search->pool, &design->choice);
    ARRAY_PUSH(&search->tried, *design);
}

// Copies of the pool's designs, with hopeful figures.
static Design *predict(const Round *round, const Designs *pool)
{
    const Search *search = round->search;
    const int count = MIN(round->measured.count, MOST_SAMPLES);
    g_autofree Sample *samples = g_new(Sample, count);
    for (int i = 0; i < count; i++) {
        const Design *design = &search->tried.items[round->measured.items[i]];
        samples[i].features = features_of(search, design);
        for (int target = 0; target < SURROGATE_TARGETS; target++)
            samples[i].targets[target] = logarithm(design->figures[predicted_goals[target]]);
    }
    Surrogate *surrogate = surrogate_fit(samples, count, count_features(search->space));
    Design *hopes = g_memdup2(pool->items, pool->count * sizeof(Design));
    for (int i = 0; i < pool->count; i++) {
        const Features features = features_of(search, &hopes[i]);
        const Prediction prediction = surrogate_predict(surrogate, &features);
        for (int target = 0; target < SURROGATE_TARGETS; target++)
            hopes[i].figures[predicted_goals[target]] =
                exp(prediction.means[target] - optimism * prediction.deviations[target]);
    }
    surrogate_free(surrogate);
    return hopes;
}

// A design that would use too much energy ranks after all others, by how much.
static double promise(const Round *round, const Design *hope)
{
    const Search *search = round->search;
    return search_accepts(search, hope)
               ? merit(&round->frontier, costs_of(search, hope))
               : -1e3 - hope->figures[GOAL_ENERGY] / search->goals.limits[GOAL_ENERGY];
}

static void take_most_promising(Round *round, const Designs *pool, int count)
{
    g_autofree Design *hopes = predict(round, pool);
    g_autofree bool *is_taken = g_new0(bool, pool->count);
    for (int turn = 0; turn < MIN(count, pool->count); turn++) {
        int best = -1;
        double most = -INFINITY;
        for (int i = 0; i < pool->count; i++) {
            const double value = is_taken[i] ? NAN : promise(round, &hopes[i]);
            if (!is_taken[i] && (best < 0 || value > most)) {
                best = i;
                most = value;
            }
        }
        is_taken[best] = true;
        take(round->search, &pool->items[best]);
        if (search_accepts(round->search, &hopes[best]))
            frontier_add(&round->frontier, costs_of(round->search, &hopes[best]));
    }
}

bool search_propose(Search *search, int total)
{
    const int before = search->tried.count;
    const int batch = MAX(search->goals.batch, before / BATCH_GROWTH);
    const int count = MIN(batch, total - before);
    if (count <= 0)
        return false;
    Round round = round_start(search);
    const Designs *pool = design_pool_restart(search->pool);
    if (before == 0)
        design_pool_add_extremes(search->pool);
    for (int i = 0; i < MIN(round.measured.count, MOST_EXPANDED); i++)
        design_pool_add_neighbours(search->pool,
                                   &search->tried.items[round.measured.items[i]].choice);
    design_pool_add_random(search->pool, RANDOM_CANDIDATES + batch);
    design_pool_add_rest(search->pool, batch);
    search->is_exhausted = pool->count < count;
    if (round.measured.count > 1)
        take_most_promising(&round, pool, count);
    else
        for (int i = 0; i < MIN(count, pool->count); i++)
            take(search, &pool->items[i]);
    ARRAY_FREE(&round.frontier.points);
    ARRAY_FREE(&round.measured);
    return search->tried.count > before;
}
