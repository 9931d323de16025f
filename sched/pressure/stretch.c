#include "sched/pressure/stretch.h"

#include <glib.h>
#include <string.h>

int stretch_add_temporary(Stretch *stretch, RegisterFile file, bool outlives)
{
    ARRAY_PUSH(&stretch->temporaries,
               (Temporary){.file = file, .definer = NO_STEP, .outlives = outlives});
    return stretch->temporaries.count - 1;
}

int stretch_add_step(Stretch *stretch, int result)
{
    if (result != NO_TEMPORARY)
        stretch->temporaries.items[result].definer = stretch->steps.count;
    ARRAY_PUSH(&stretch->steps, (Step){.result = result, .replaces = NO_TEMPORARY});
    return stretch->steps.count - 1;
}

void stretch_add_read(Stretch *stretch, int temporary)
{
    const int index = stretch->steps.count - 1;
    Step *step = &stretch->steps.items[index];
    Temporary *read = &stretch->temporaries.items[temporary];
    if (read->readers.count > 0 && read->readers.items[read->readers.count - 1] == index)
        return;
    g_assert(step->read_count < MAX_STEP_READS);
    step->reads[step->read_count++] = temporary;
    ARRAY_PUSH(&read->readers, index);
    if (read->definer != NO_STEP)
        stretch_keep_order(stretch, read->definer, index);
}

void stretch_keep_order(Stretch *stretch, int first, int second)
{
    ARRAY_PUSH(&stretch->steps.items[first].after, second);
    ARRAY_PUSH(&stretch->steps.items[second].before, first);
}

void stretch_free(Stretch *stretch)
{
    for (int i = 0; i < stretch->steps.count; i++) {
        ARRAY_FREE(&stretch->steps.items[i].before);
        ARRAY_FREE(&stretch->steps.items[i].after);
    }
    for (int i = 0; i < stretch->temporaries.count; i++)
        ARRAY_FREE(&stretch->temporaries.items[i].readers);
    ARRAY_FREE(&stretch->steps);
    ARRAY_FREE(&stretch->temporaries);
}

void stretch_relieve(const Stretch *stretch, int *order)
{
    static void (*const orderings[])(const Stretch *, int *) = {stretch_order_by_demand,
                                                                stretch_order_backward};
    int fewest = stretch_count_spills(stretch, order);
    g_autofree int *candidate = g_new(int, stretch->steps.count);
    for (size_t i = 0; i < G_N_ELEMENTS(orderings) && fewest > 0; i++) {
        orderings[i](stretch, candidate);
        const int spills = stretch_count_spills(stretch, candidate);
        if (spills < fewest)
            memcpy(order, candidate, stretch->steps.count * sizeof *order);
        fewest = MIN(fewest, spills);
    }
}

void stretch_delay_replacements(const Stretch *stretch, int *order)
{
    const int count = stretch->steps.count;
    g_autofree int *places = g_new(int, count);
    for (int place = 0; place < count; place++)
        places[order[place]] = place;
    for (int index = count - 1; index >= 0; index--) {
        const Step *step = &stretch->steps.items[index];
        if (step->replaces == NO_TEMPORARY)
            continue;
        const IntArray *readers = &stretch->temporaries.items[step->replaces].readers;
        int last = places[index];
        for (int i = 0; i < readers->count; i++)
            last = MAX(last, places[readers->items[i]]);
        for (int i = 0; i < step->after.count; i++)
            if (places[step->after.items[i]] <= last)
                last = places[index];
        for (int place = places[index]; place < last; place++) {
            order[place] = order[place + 1];
            places[order[place]] = place;
        }
        order[last] = index;
        places[index] = last;
    }
}
