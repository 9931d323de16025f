// Seeded machines and dependence graphs for the property tests.
#pragma once

#include "sched/graph/graph.h"

#include <glib.h>

// SCHED_TEST_COUNT and SCHED_TEST_SEED turn any property test into a longer campaign.
int property_count(int usual);
int property_first_seed(void);

static inline int random_int(GRand *random, int low, int high)
{
    return g_rand_int_range(random, low, high + 1);
}

static inline bool random_chance(GRand *random, int percent)
{
    return random_int(random, 1, 100) <= percent;
}

Machine builtin_machine(const char *name);
Machine random_machine(GRand *random, int most_slots, int most_latency);
// Clusters other than the first may lack any unit.
Machine random_clustered_machine(GRand *random);
Graph random_graph(GRand *random, const Machine *machine, int ops);
