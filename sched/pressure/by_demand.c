// Finishes one result at a time, deepest operand first as Sethi and Ullman do, and in between takes
// every step that frees a register for each one that it needs.
#include "sched/pressure/stretch.h"

#include <glib.h>

typedef struct Walk {
    const Stretch *stretch;
    int *order;
    int placed;
    int *waiting; // for each step, how many must still come before it; -1 once it is placed
    int *unread;  // for each temporary, how many readers are not placed
    int *depth;
    IntArray candidates;
} Walk;

static bool costs_no_register(const Walk *walk, int index)
{
    const Step *step = &walk->stretch->steps.items[index];
    const Temporary *temporaries = walk->stretch->temporaries.items;
    if (step->result == NO_TEMPORARY)
        return true;
    for (int i = 0; i < step->read_count; i++) {
        const Temporary *read = &temporaries[step->reads[i]];
        if (walk->unread[step->reads[i]] == 1 && !read->outlives &&
            (read->file == temporaries[step->result].file || read->file == FILE_VECTOR))
            return true;
    }
    return false;
}

static void place(Walk *walk, int index)
{
    const Step *step = &walk->stretch->steps.items[index];
    walk->order[walk->placed++] = index;
    walk->waiting[index] = -1;
    for (int i = 0; i < step->read_count; i++) {
        const IntArray *readers = &walk->stretch->temporaries.items[step->reads[i]].readers;
        if (--walk->unread[step->reads[i]] == 1)
            for (int reader = 0; reader < readers->count; reader++)
                ARRAY_PUSH(&walk->candidates, readers->items[reader]);
    }
    for (int i = step->after.count - 1; i >= 0; i--)
        if (--walk->waiting[step->after.items[i]] == 0)
            ARRAY_PUSH(&walk->candidates, step->after.items[i]);
}

static void place_with_followers(Walk *walk, int index)
{
    place(walk, index);
    while (walk->candidates.count > 0) {
        const int candidate = ARRAY_POP(&walk->candidates);
        if (walk->waiting[candidate] == 0 && costs_no_register(walk, candidate))
            place(walk, candidate);
    }
}

static int deepest_missing(const Walk *walk, int index)
{
    const IntArray *before = &walk->stretch->steps.items[index].before;
    int deepest = NO_STEP;
    for (int i = 0; i < before->count; i++) {
        const int other = before->items[i];
        if (walk->waiting[other] >= 0 &&
            (deepest == NO_STEP || walk->depth[other] > walk->depth[deepest]))
            deepest = other;
    }
    return deepest;
}

static void demand(Walk *walk, int root)
{
    IntArray wanted = {0};
    ARRAY_PUSH(&wanted, root);
    while (wanted.count > 0) {
        const int index = wanted.items[wanted.count - 1];
        if (walk->waiting[index] > 0)
            ARRAY_PUSH(&wanted, deepest_missing(walk, index));
        else if (walk->waiting[ARRAY_POP(&wanted)] == 0)
            place_with_followers(walk, index);
    }
    ARRAY_FREE(&wanted);
}

// NOLINTNEXTLINE(readability-non-const-parameter): written through `walk`
void stretch_order_by_demand(const Stretch *stretch, int *order)
{
    const int count = stretch->steps.count;
    g_autofree int *waiting = g_new(int, count);
    g_autofree int *depth = g_new0(int, count);
    g_autofree int *unread = g_new(int, stretch->temporaries.count);
    for (int i = 0; i < stretch->temporaries.count; i++)
        unread[i] = stretch->temporaries.items[i].readers.count;
    for (int index = 0; index < count; index++) {
        const IntArray *before = &stretch->steps.items[index].before;
        waiting[index] = before->count;
        for (int i = 0; i < before->count; i++)
            depth[index] = MAX(depth[index], depth[before->items[i]] + 1);
    }
    Walk walk = {stretch, order, 0, waiting, unread, depth, {0}};
    for (int index = 0; index < count; index++) {
        const int result = stretch->steps.items[index].result;
        if (result == NO_TEMPORARY || stretch->temporaries.items[result].readers.count == 0)
            demand(&walk, index);
    }
    ARRAY_FREE(&walk.candidates);
}
