// Heavy-edge matching (Karypis and Kumar, SIAM Journal on Scientific Computing, 1998). Each round
// pairs off the groups that are most strongly linked for their size, until what is left is whole
// chains, such as the work-items of an unrolled loop.
#include "sched/assign/groups.h"

#include <glib.h>

enum { NO_GROUP = -1, MOST_ROUNDS = 24 };

typedef struct Link {
    int low; // two groups
    int high;
    double weight;
} Link;

typedef ARRAY(Link) LinkArray;

static int by_ends(const void *left, const void *right)
{
    const Link *a = left;
    const Link *b = right;
    if (a->low != b->low || a->high != b->high)
        return a->low != b->low ? a->low - b->low : a->high - b->high;
    return (a->weight > b->weight) - (a->weight < b->weight);
}

static int by_weight(const void *left, const void *right)
{
    const Link *a = left;
    const Link *b = right;
    return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight)
                                  : by_ends(left, right);
}

static int size_of(const Grouping *grouping, int group)
{
    return grouping->first[group + 1] - grouping->first[group];
}

// One for each pair of groups, the strongest first. The readers of a value share the cost of its
// copy, so a value with many binds each only loosely.
static LinkArray find_links(const AssignProblem *problem, const double *delay_prices,
                            const Grouping *grouping, const int *group_of)
{
    const double copy_price = heuristic_real(problem->heuristics, HEURISTIC_COPY_PRICE);
    LinkArray links = {0};
    for (int i = 0; i < problem->reads.count; i++) {
        const AssignRead *read = &problem->reads.items[i];
        if (!assign_is_copied(problem, read->value))
            continue;
        const int from = group_of[problem->values.items[read->value].op];
        const int to = group_of[read->op];
        const int readers = problem->first_use[read->value + 1] - problem->first_use[read->value];
        if (from != to && from != NO_GROUP && to != NO_GROUP)
            ARRAY_PUSH(&links, (Link){MIN(from, to), MAX(from, to),
                                      (copy_price / readers + delay_prices[i]) /
                                          (size_of(grouping, from) * size_of(grouping, to))});
    }
    if (links.count == 0)
        return links;
    qsort(links.items, links.count, sizeof(Link), by_ends);
    int kept = 1;
    for (int i = 1; i < links.count; i++) {
        Link *last = &links.items[kept - 1];
        if (last->low == links.items[i].low && last->high == links.items[i].high)
            last->weight += links.items[i].weight;
        else
            links.items[kept++] = links.items[i];
    }
    links.count = kept;
    qsort(links.items, links.count, sizeof(Link), by_weight);
    return links;
}

static Grouping grouping_of(const int *group_of, int ops, int count)
{
    const Grouping grouping = {count, g_new0(int, count + 2), g_new(int, ops + 1)};
    for (int op = 0; op < ops; op++)
        if (group_of[op] != NO_GROUP)
            grouping.first[group_of[op] + 2]++;
    for (int group = 0; group < count; group++)
        grouping.first[group + 2] += grouping.first[group + 1];
    for (int op = 0; op < ops; op++)
        if (group_of[op] != NO_GROUP)
            grouping.members[grouping.first[group_of[op] + 1]++] = op;
    return grouping;
}

// Returns how many groups are left. None grows beyond a cluster's share of the ops.
static int pair_off(const AssignProblem *problem, const LinkArray *links, const Grouping *grouping,
                    int *group_of)
{
    const int largest = ceil_div(assign_op_count(problem), problem->graph.machine.clusters);
    g_autofree int *merged = g_new(int, grouping->count + 1);
    for (int group = 0; group < grouping->count; group++)
        merged[group] = NO_GROUP;
    int count = 0;
    for (int i = 0; i < links->count; i++) {
        const Link *link = &links->items[i];
        // A weak link waits, since a stronger one of its groups may be free in the next round.
        if (count > 0 && link->weight < links->items[0].weight / 4 && 4 * count >= grouping->count)
            break;
        if (merged[link->low] == NO_GROUP && merged[link->high] == NO_GROUP &&
            size_of(grouping, link->low) + size_of(grouping, link->high) <= largest)
            merged[link->low] = merged[link->high] = count++;
    }
    for (int group = 0; group < grouping->count; group++)
        if (merged[group] == NO_GROUP)
            merged[group] = count++;
    for (int op = 0; op < assign_op_count(problem); op++)
        if (group_of[op] != NO_GROUP)
            group_of[op] = merged[group_of[op]];
    return count;
}

GroupingArray groupings_find(const AssignProblem *problem, const double *delay_prices)
{
    const int ops = assign_op_count(problem);
    g_autofree int *group_of = g_new(int, ops + 1);
    int count = 0;
    for (int op = 0; op < ops; op++) {
        const bool has_choice = problem->allowed[op] & (problem->allowed[op] - 1);
        group_of[op] = has_choice && !problem->repeatable[op] ? count++ : NO_GROUP;
    }
    GroupingArray groupings = {0};
    for (int before = INT32_MAX; count < before && groupings.count < MOST_ROUNDS;) {
        const Grouping grouping = grouping_of(group_of, ops, count);
        ARRAY_PUSH(&groupings, grouping);
        LinkArray links = find_links(problem, delay_prices, &grouping, group_of);
        before = count;
        count = pair_off(problem, &links, &grouping, group_of);
        ARRAY_FREE(&links);
    }
    return groupings;
}

void groupings_free(GroupingArray *groupings)
{
    for (int i = 0; i < groupings->count; i++) {
        g_free(groupings->items[i].first);
        g_free(groupings->items[i].members);
    }
    ARRAY_FREE(groupings);
}
