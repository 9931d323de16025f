#include "isa/sim/figures.h"

#include <string.h>

enum { COUNTERS = sizeof(SimFigures) / sizeof(uint64_t) };

// The figures are nothing but counters.
static void add_multiple(SimFigures *sum, const SimFigures *part, uint64_t factor)
{
    uint64_t sums[COUNTERS], parts[COUNTERS];
    memcpy(sums, sum, sizeof sums);
    memcpy(parts, part, sizeof parts);
    for (int index = 0; index < COUNTERS; index++)
        sums[index] += factor * parts[index];
    memcpy(sum, sums, sizeof sums);
}

void sim_figures_add(SimFigures *sum, const SimFigures *part)
{
    add_multiple(sum, part, 1);
}

void sim_figures_subtract(SimFigures *total, const SimFigures *part)
{
    add_multiple(total, part, UINT64_MAX);
}

double sim_figures_occupancy(const SimFigures *figures, const Machine *machine)
{
    return figures->words ? (double)figures->ops / ((double)figures->words * machine->slots) : 0;
}
