// From the end to the start, always takes the step that leaves the fewest temporaries live, and of
// those the latest in the source.
#include "sched/pressure/stretch.h"

#include <glib.h>

// A register counts for more in the file that has fewer.
static int weight(const Stretch *stretch, int temporary)
{
    return stretch->registers[stretch->temporaries.items[temporary].file == FILE_VECTOR
                                  ? FILE_SCALAR
                                  : FILE_VECTOR] +
           1;
}

static int growth(const Stretch *stretch, const bool *live, int index)
{
    const Step *step = &stretch->steps.items[index];
    int sum = step->result == NO_TEMPORARY ? 0 : -weight(stretch, step->result);
    for (int i = 0; i < step->read_count; i++)
        sum += live[step->reads[i]] ? 0 : weight(stretch, step->reads[i]);
    return sum;
}

static int take_best(const Stretch *stretch, const bool *live, IntArray *ready)
{
    int *best = NULL;
    int least = 0;
    for (int *step = ready->items; step < ready->items + ready->count; step++) {
        const int grows = growth(stretch, live, *step);
        if (!best || grows < least || (grows == least && *step > *best)) {
            best = step;
            least = grows;
        }
    }
    const int taken = *best;
    *best = ARRAY_POP(ready);
    return taken;
}

void stretch_order_backward(const Stretch *stretch, int *order)
{
    const int count = stretch->steps.count;
    g_autofree int *waiting = g_new(int, count);
    g_autofree bool *live = g_new(bool, stretch->temporaries.count);
    IntArray ready = {0};
    for (int i = 0; i < stretch->temporaries.count; i++)
        live[i] = stretch->temporaries.items[i].outlives;
    for (int index = 0; index < count; index++) {
        waiting[index] = stretch->steps.items[index].after.count;
        if (waiting[index] == 0)
            ARRAY_PUSH(&ready, index);
    }
    for (int place = count - 1; place >= 0; place--) {
        order[place] = take_best(stretch, live, &ready);
        const Step *step = &stretch->steps.items[order[place]];
        for (int i = 0; i < step->read_count; i++)
            live[step->reads[i]] = true;
        for (int i = 0; i < step->before.count; i++)
            if (--waiting[step->before.items[i]] == 0)
                ARRAY_PUSH(&ready, step->before.items[i]);
    }
    ARRAY_FREE(&ready);
}
