#include "isa/sim/word_runs.h"

int word_runs_first_from(const WordRuns *runs, uint32_t address)
{
    int low = 0;
    for (int high = runs->count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (runs->items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const WordRun *word_runs_find(const WordRuns *runs, uint32_t address)
{
    const int index = word_runs_first_from(runs, address);
    return index < runs->count && runs->items[index].address == address ? &runs->items[index]
                                                                        : NULL;
}

uint32_t word_run_target(const WordRun *run)
{
    const Operand *destination = run->branch ? operation_destination(run->branch) : NULL;
    return destination && destination->kind == OPERAND_TARGET
               ? run->address + (uint32_t)destination->value
               : 0;
}
