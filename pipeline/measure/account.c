#include "pipeline/measure/account.h"

#include <string.h>

enum { COUNTERS = sizeof(Account) / sizeof(uint64_t) };

typedef struct ShareName {
    const char *key;
    const char *label;
} ShareName;

static const ShareName share_names[SHARES] = {
    [SHARE_WORK] = {"work", "useful work"},
    [SHARE_IDLE_LANES] = {"idle_lanes", "idle lanes"},
    [SHARE_SPILLS] = {"spills_and_copies", "spills and copies"},
    [SHARE_CALLS] = {"slow_paths_and_calls", "slow paths and calls"},
    [SHARE_RAMPS] = {"prologues_and_epilogues", "prologues and epilogues"},
    [SHARE_OVERHEAD] = {"overhead", "loop and launch overhead"},
    [SHARE_MEMORY_STALLS] = {"memory_stalls", "memory stalls"},
    [SHARE_BRANCH_STALLS] = {"branch_stalls", "branch stalls"},
    [SHARE_EMPTY_SLOTS] = {"empty_slots", "empty slots"}};

const char *share_key(Share share)
{
    return share_names[share].key;
}

const char *share_label(Share share)
{
    return share_names[share].label;
}

void account_add(Account *sum, const Account *part)
{
    uint64_t sums[COUNTERS], parts[COUNTERS];
    memcpy(sums, sum, sizeof sums);
    memcpy(parts, part, sizeof parts);
    for (int index = 0; index < COUNTERS; index++)
        sums[index] += parts[index];
    memcpy(sum, sums, sizeof sums);
}

json_t *account_to_json(const Account *account)
{
    uint64_t counters[COUNTERS];
    memcpy(counters, account, sizeof counters);
    json_t *list = json_array();
    for (int index = 0; account->cycles > 0 && index < COUNTERS; index++)
        json_array_append_new(list, json_integer((json_int_t)counters[index]));
    return list;
}

Account account_from_json(const json_t *json)
{
    uint64_t counters[COUNTERS];
    for (int index = 0; index < COUNTERS; index++)
        counters[index] = (uint64_t)json_integer_value(json_array_get(json, index));
    Account account;
    memcpy(&account, counters, sizeof account);
    return account;
}

double account_cycles_of(const Account *account, Share share, const Machine *machine)
{
    return (double)account->ticks[share] / (machine->slots * machine->lanes);
}

// Each share is rounded down, and the cycles left over go to the largest remainders.
Division account_divide(const Account *account, const Machine *machine)
{
    const uint64_t ticks_per_cycle = (uint64_t)machine->slots * machine->lanes;
    Division division;
    uint64_t remainders[SHARES];
    uint64_t ticks_left = 0;
    for (Share share = 0; share < SHARES; share++) {
        division.cycles[share] = account->ticks[share] / ticks_per_cycle;
        remainders[share] = account->ticks[share] % ticks_per_cycle;
        ticks_left += remainders[share];
    }
    for (; ticks_left >= ticks_per_cycle; ticks_left -= ticks_per_cycle) {
        Share largest = 0;
        for (Share share = 0; share < SHARES; share++)
            largest = remainders[share] > remainders[largest] ? share : largest;
        division.cycles[largest]++;
        remainders[largest] = 0;
    }
    return division;
}
