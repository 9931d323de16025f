#include "sched/schedulers/reservations.h"

static ReservationRow *row_at(Reservations *table, int time)
{
    const int index = table->schedule->ii > 0 ? floor_mod(time, table->schedule->ii) : time;
    while (table->rows.count <= index) {
        ReservationRow empty = {0};
        for (int slot = 0; slot < MAX_SLOTS; slot++)
            empty.ops[slot] = NO_OP;
        ARRAY_PUSH(&table->rows, empty);
    }
    return &table->rows.items[index];
}

Reservations reservations_create(const Graph *graph, Schedule *schedule)
{
    return (Reservations){.graph = graph, .schedule = schedule};
}

void reservations_free(Reservations *table)
{
    ARRAY_FREE(&table->rows);
}

static void take_slot(Reservations *table, ReservationRow *row, int op, int slot)
{
    row->ops[slot] = op;
    table->schedule->slot[op] = slot;
}

// Looks for an augmenting path, as in bipartite matching. Ops of busy units stay where they are.
static bool find_slot(Reservations *table, ReservationRow *row, int op, SlotSet slots,
                      SlotSet *tried)
{
    for (int slot = 0; slots >> slot; slot++) {
        if ((slots >> slot & 1) && row->ops[slot] == NO_OP) {
            take_slot(table, row, op, slot);
            return true;
        }
    }
    for (int slot = 0; slots >> slot; slot++) {
        if (!((slots & ~*tried) >> slot & 1))
            continue;
        *tried |= 1U << slot;
        const int other = row->ops[slot];
        if (graph_timing(table->graph, other)->busy == 1 &&
            find_slot(table, row, other, graph_slots(table->graph, other) & ~*tried, tried)) {
            take_slot(table, row, op, slot);
            return true;
        }
    }
    return false;
}

static void toggle_busy(Reservations *table, int op)
{
    const int busy = graph_timing(table->graph, op)->busy;
    for (int i = 0; busy > 1 && i < busy; i++)
        row_at(table, table->schedule->time[op] + i)->busy[table->graph->ops.items[op].unit] ^=
            1U << table->schedule->slot[op];
}

bool reservations_place_in(Reservations *table, int op, int time, SlotSet slots)
{
    const UnitTiming *timing = graph_timing(table->graph, op);
    if (table->schedule->ii > 0 && timing->busy > table->schedule->ii)
        return false;
    slots &= graph_slots(table->graph, op);
    for (int i = 0; timing->busy > 1 && i < timing->busy; i++)
        slots &= ~row_at(table, time + i)->busy[table->graph->ops.items[op].unit];
    SlotSet tried = 0;
    if (!find_slot(table, row_at(table, time), op, slots, &tried))
        return false;
    table->schedule->time[op] = time;
    toggle_busy(table, op);
    return true;
}

bool reservations_place(Reservations *table, int op, int time)
{
    return reservations_place_in(table, op, time, ~0U);
}

void reservations_remove(Reservations *table, int op)
{
    toggle_busy(table, op);
    row_at(table, table->schedule->time[op])->ops[table->schedule->slot[op]] = NO_OP;
}

// One of the ops that keep `op` out of `slot` at `time`, or NO_OP.
static int obstacle(Reservations *table, int op, int time, int slot)
{
    const GraphOp *ops = table->graph->ops.items;
    const int busy = graph_timing(table->graph, op)->busy;
    for (int offset = 1 - busy; offset < busy; offset++) {
        const int other = row_at(table, time + offset)->ops[slot];
        if (other != NO_OP && (offset == 0 || ops[other].unit == ops[op].unit))
            return other;
    }
    return NO_OP;
}

// The op with most other slots to go to makes way.
int reservations_force(Reservations *table, int op, int time, int turn)
{
    if (reservations_place(table, op, time))
        return NO_OP;
    const Graph *graph = table->graph;
    int victim = NO_OP;
    int most_freedom = 0;
    for (int i = 0; i < graph->machine.slots; i++) {
        const int slot = (i + turn) % graph->machine.slots;
        if (!(graph_slots(graph, op) >> slot & 1))
            continue;
        const int other = obstacle(table, op, time, slot);
        const int freedom = slot_set_size(graph_slots(graph, other));
        if (freedom > most_freedom) {
            victim = other;
            most_freedom = freedom;
        }
    }
    return victim;
}
