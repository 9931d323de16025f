#include "sched/schedulers/slot_classes.h"

#include "sched/schedulers/reservations.h"

static void add_class(SlotClasses *classes, SlotSet slots)
{
    for (int i = 0; i < classes->count; i++)
        if (classes->slots[i] == slots)
            return;
    classes->slots[classes->count++] = slots;
}

// A union of sets that share no slot says nothing more than they do apart.
SlotClasses slot_classes_find(const Graph *graph)
{
    SlotClasses classes = {0};
    for (int op = 0; op < graph->ops.count; op++) {
        const UnitTiming *timing = graph_timing(graph, op);
        if (timing->busy == 1)
            add_class(&classes, graph_slots(graph, op));
        for (SlotSet rest = timing->busy > 1 ? graph_slots(graph, op) : 0; rest; rest &= rest - 1)
            add_class(&classes, rest & -rest);
    }
    for (int i = 0; i < classes.count; i++)
        for (int j = 0; j < i; j++)
            if (classes.slots[i] & classes.slots[j])
                add_class(&classes, classes.slots[i] | classes.slots[j]);
    return classes;
}

bool slot_classes_assign(const Graph *graph, Schedule *schedule)
{
    Reservations table = reservations_create(graph, schedule);
    bool fits = true;
    for (int op = 0; op < graph->ops.count; op++)
        fits &= reservations_place_in(&table, op, schedule->time[op],
                                      graph_timing(graph, op)->busy > 1 ? 1U << schedule->slot[op]
                                                                        : ~0U);
    reservations_free(&table);
    return fits;
}
