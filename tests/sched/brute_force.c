#include "tests/sched/brute_force.h"

typedef struct Placement {
    const Graph *graph;
    int ii;
    int row[BRUTE_FORCE_MOST_OPS];
    int slot[BRUTE_FORCE_MOST_OPS];
} Placement;

// Whether whole stages can be added to the first `count` rows so that their edges hold.
static bool stages_exist(const Placement *placement, int count)
{
    const EdgeArray *edges = &placement->graph->edges;
    int time[BRUTE_FORCE_MOST_OPS];
    for (int op = 0; op < count; op++)
        time[op] = placement->row[op];
    for (int round = 0; round <= count; round++) {
        bool settled = true;
        for (int i = 0; i < edges->count; i++) {
            const Edge *edge = &edges->items[i];
            if (edge->from >= count || edge->to >= count)
                continue;
            const int earliest = time[edge->from] + edge->latency - edge->distance * placement->ii;
            while (time[edge->to] < earliest) {
                time[edge->to] += placement->ii;
                settled = false;
            }
        }
        if (settled)
            return true;
    }
    return false;
}

static bool slot_is_free(const Placement *placement, int op)
{
    const GraphOp *ops = placement->graph->ops.items;
    const UnitTiming *timing = graph_timing(placement->graph, op);
    if (!(timing->slots >> placement->slot[op] & 1) || timing->busy > placement->ii)
        return false;
    for (int other = 0; other < op; other++) {
        const int gap = floor_mod(placement->row[op] - placement->row[other], placement->ii);
        const int needed = ops[other].unit == ops[op].unit ? timing->busy : 1;
        if (placement->slot[other] == placement->slot[op] &&
            (gap < needed || placement->ii - gap < needed))
            return false;
    }
    return true;
}

static bool place_from(Placement *placement, int op)
{
    if (op == placement->graph->ops.count)
        return true;
    const int rows = op == 0 ? 1 : placement->ii; // a schedule can be turned round the loop
    for (placement->row[op] = 0; placement->row[op] < rows; placement->row[op]++) {
        if (!stages_exist(placement, op + 1))
            continue;
        for (int slot = 0; slot < placement->graph->machine.slots; slot++) {
            placement->slot[op] = slot;
            if (slot_is_free(placement, op) && place_from(placement, op + 1))
                return true;
        }
    }
    return false;
}

int brute_force_ii(const Graph *graph)
{
    Placement placement = {.graph = graph, .ii = 1};
    while (!place_from(&placement, 0))
        placement.ii++;
    return placement.ii;
}
