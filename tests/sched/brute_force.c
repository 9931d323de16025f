#include "tests/sched/brute_force.h"

#include <glib.h>

enum { BLOCK_II = 1000 }; // so long that no iteration meets another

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

typedef struct Timing {
    Placement placement; // its rows hold whole times
    int first_time;
    int last_time;
    int least;
} Timing;

static bool slots_exist(Placement *placement, int op)
{
    if (op == placement->graph->ops.count)
        return true;
    for (int slot = 0; slot < placement->graph->machine.slots; slot++) {
        placement->slot[op] = slot;
        if (slot_is_free(placement, op) && slots_exist(placement, op + 1))
            return true;
    }
    return false;
}

static bool edges_hold(const Placement *placement, int last_op)
{
    const EdgeArray *edges = &placement->graph->edges;
    for (const Edge *edge = edges->items; edge < edges->items + edges->count; edge++)
        if (MAX(edge->from, edge->to) == last_op &&
            placement->row[edge->to] + edge->distance * placement->ii <
                placement->row[edge->from] + edge->latency)
            return false;
    return true;
}

static int last_use(const Placement *placement, int op)
{
    const Graph *graph = placement->graph;
    const int *time = placement->row;
    int end = time[op] + graph_latency(graph, op);
    for (int i = 0; i < graph->edges.count; i++) {
        const Edge *edge = &graph->edges.items[i];
        if (edge->value && edge->from == op && (placement->ii < BLOCK_II || edge->distance == 0))
            end = MAX(end, time[edge->to] + edge->distance * placement->ii);
    }
    for (int i = 0; i < graph->holds.count; i++) {
        const Hold *hold = &graph->holds.items[i];
        if (hold->op == op && (placement->ii < BLOCK_II || hold->distance == 0))
            end = MAX(end, time[hold->branch] + hold->distance * placement->ii + 1);
    }
    return end;
}

static int count_max_live(const Placement *placement)
{
    int live[BLOCK_II];
    memset(live, 0, sizeof(int) * placement->ii);
    int most = 0;
    for (int i = 0; i < placement->graph->results.count; i++) {
        const int op = placement->graph->results.items[i].op;
        const int end = last_use(placement, op);
        for (int time = placement->row[op]; time < end; time++) {
            const int count = ++live[floor_mod(time, placement->ii)];
            most = MAX(most, count);
        }
    }
    return most;
}

static void time_from(Timing *timing, int op)
{
    Placement *placement = &timing->placement;
    if (op == placement->graph->ops.count) {
        const int max_live = count_max_live(placement);
        if (max_live < timing->least && slots_exist(placement, 0))
            timing->least = max_live;
        return;
    }
    const bool is_anchor = op == 0 && placement->ii < BLOCK_II;
    for (int time = is_anchor ? timing->last_time : timing->first_time; time <= timing->last_time;
         time++) {
        placement->row[op] = is_anchor ? 0 : time;
        if (edges_hold(placement, op))
            time_from(timing, op + 1);
    }
}

int brute_force_max_live(const Graph *graph, int ii, int horizon)
{
    Timing timing = {.placement = {.graph = graph, .ii = ii > 0 ? ii : BLOCK_II},
                     .first_time = ii > 0 ? -horizon : 0,
                     .last_time = ii > 0 ? horizon : horizon - 1,
                     .least = NO_SCHEDULE};
    time_from(&timing, 0);
    return timing.least;
}
