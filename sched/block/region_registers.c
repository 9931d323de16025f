// A linear scan over the scheduled block. Each free value takes the register whose next pinned
// value comes soonest after its end, which keeps the long gaps for the long lives.
#include "sched/block/region.h"

#include <glib.h>

enum { FOREVER = INT32_MAX };

typedef struct Life {
    int value;
    int start; // the word that defines it
    int end;   // the first word that may write its register again
} Life;

typedef struct RegisterPlan {
    ARRAY(Life) pinned; // by start
    int next_pinned;
    int free_from;
} RegisterPlan;

static Life life_of(const Region *region, const Schedule *schedule, int index)
{
    const Value *value = &region->values[index];
    Life life = {index, -1, region->surroundings->pending.words[value->reg]};
    if (value->definer != FROM_OUTSIDE) {
        life.start = schedule->time[value->definer];
        life.end = life.start + graph_timing(&region->graph, value->definer)->latency;
    }
    for (int i = 0; i < value->uses.count; i++)
        life.end =
            MAX(life.end, schedule->time[value->uses.items[i].op] + value->uses.items[i].held);
    if (value->live_at_end)
        life.end = FOREVER;
    return life;
}

static int compare_lives(const void *left, const void *right)
{
    const Life *a = left;
    const Life *b = right;
    if (a->start != b->start)
        return a->start - b->start;
    return a->end != b->end ? (a->end < b->end) - (a->end > b->end) : a->value - b->value;
}

// The word from which the register is pinned again, or -1 if it is taken at `start`.
static int free_until(RegisterPlan *plan, int start)
{
    while (plan->next_pinned < plan->pinned.count &&
           plan->pinned.items[plan->next_pinned].start <= start) {
        plan->free_from = MAX(plan->free_from, plan->pinned.items[plan->next_pinned].end);
        plan->next_pinned++;
    }
    if (plan->free_from > start)
        return -1;
    return plan->next_pinned < plan->pinned.count ? plan->pinned.items[plan->next_pinned].start
                                                  : FOREVER;
}

static int choose_register(const Region *region, RegisterPlan *plans, const Life *life)
{
    const int original = region->values[life->value].reg;
    int best = NO_REGISTER;
    int best_until = 0;
    for (RegisterSet set = region->function->allocatable & file_registers(register_file(original));
         set; set &= set - 1) {
        const int reg = register_set_first(set);
        const int until = free_until(&plans[reg], life->start);
        if (until >= life->end && (best == NO_REGISTER || until < best_until ||
                                   (until == best_until && reg == original))) {
            best = reg;
            best_until = until;
        }
    }
    return best;
}

bool region_assign_registers(const Region *region, const Schedule *schedule, int *registers)
{
    g_autofree Life *lives = g_new(Life, region->value_count);
    int count = 0;
    for (int value = 0; value < region->value_count; value++) {
        registers[value] = region->values[value].reg;
        if (registers[value] != NO_REGISTER)
            lives[count++] = life_of(region, schedule, value);
    }
    qsort(lives, count, sizeof *lives, compare_lives);

    RegisterPlan plans[REGISTER_COUNT] = {0};
    for (int i = 0; i < count; i++)
        if (region->values[lives[i].value].pinned)
            ARRAY_PUSH(&plans[registers[lives[i].value]].pinned, lives[i]);
    bool fits = true;
    for (int i = 0; i < count && fits; i++) {
        if (region->values[lives[i].value].pinned)
            continue;
        const int reg = registers[lives[i].value] = choose_register(region, plans, &lives[i]);
        fits = reg != NO_REGISTER;
        if (fits)
            plans[reg].free_from = lives[i].end;
    }
    for (int reg = 0; reg < REGISTER_COUNT; reg++)
        ARRAY_FREE(&plans[reg].pinned);
    return fits;
}
