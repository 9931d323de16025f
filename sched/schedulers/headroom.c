#include "sched/schedulers/headroom.h"

#include <glib.h>

static bool is_within(SlotSet part, SlotSet whole)
{
    return !(part & ~whole);
}

Headroom headroom_create(const Graph *graph, int ii)
{
    const SlotClasses classes = slot_classes_find(graph);
    const Headroom headroom = {graph, ii, classes, g_new(int, (size_t)ii *classes.count),
                               g_new(int, classes.count)};
    for (int i = 0; i < classes.count; i++) {
        headroom.spare[i] = ii * slot_set_size(classes.slots[i]);
        for (int op = 0; op < graph->ops.count; op++)
            headroom.spare[i] -= is_within(graph_slots(graph, op), classes.slots[i]);
        for (int row = 0; row < ii; row++)
            headroom.left[row * classes.count + i] = slot_set_size(classes.slots[i]);
    }
    return headroom;
}

void headroom_free(Headroom *headroom)
{
    g_free(headroom->left);
    g_free(headroom->spare);
}

static int *row_at(const Headroom *headroom, int time)
{
    return headroom->left + (size_t)floor_mod(time, headroom->ii) * headroom->classes.count;
}

// How much of a class's spare room an op that may use `slots` takes by going into a row. The
// class's room there is the least of all classes that contain it, so an op from outside may lower
// it too. An op that is confined to the class was counted already.
static int spare_taken(const Headroom *headroom, int index, SlotSet slots, const int *left)
{
    const SlotClasses *classes = &headroom->classes;
    int before = MAX_SLOTS;
    int after = MAX_SLOTS;
    for (int i = 0; i < classes->count; i++) {
        if (!is_within(classes->slots[index], classes->slots[i]))
            continue;
        before = MIN(before, left[i]);
        after = MIN(after, left[i] - is_within(slots, classes->slots[i]));
    }
    return before - after - is_within(slots, classes->slots[index]);
}

bool headroom_allows(const Headroom *headroom, int op, int time)
{
    const SlotSet slots = graph_slots(headroom->graph, op);
    for (int i = 0; i < headroom->classes.count; i++)
        if (headroom->spare[i] <= 0 && spare_taken(headroom, i, slots, row_at(headroom, time)) > 0)
            return false;
    return true;
}

void headroom_take(Headroom *headroom, int op, int time)
{
    const SlotSet slots = graph_slots(headroom->graph, op);
    int *left = row_at(headroom, time);
    for (int i = 0; i < headroom->classes.count; i++)
        headroom->spare[i] -= spare_taken(headroom, i, slots, left);
    for (int i = 0; i < headroom->classes.count; i++)
        left[i] -= is_within(slots, headroom->classes.slots[i]);
}
