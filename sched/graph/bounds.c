// The resource bound (ResMII) is the least II at which no set of slots has more ops confined to it
// than it has room for, which by Hall's theorem is when all ops can be given slots. The recurrence
// bound (RecMII) is found by raising the II to the latency per distance of any cycle that is still
// too long, until there is none.
#include "sched/graph/bounds.h"

#include <glib.h>

// The ops of one sort.
typedef struct Demand {
    Unit unit;
    SlotSet slots;
    int busy;
    int ops;
} Demand;

typedef struct Demands {
    int count;
    Demand items[MAX_SORTS];
} Demands;

static void find_demands(const Graph *graph, Demands *demands)
{
    Demand *of_sort[MAX_SORTS] = {NULL};
    demands->count = 0;
    for (int op = 0; op < graph->ops.count; op++) {
        Demand **demand = &of_sort[graph_sort(graph, op)];
        if (!*demand) {
            *demand = &demands->items[demands->count++];
            **demand = (Demand){graph->ops.items[op].unit, graph_slots(graph, op),
                                graph_timing(graph, op)->busy, 0};
        }
        (*demand)->ops++;
    }
}

// The ops that have nowhere to go but `slots`.
static int ops_confined_to(const Demand *demand, SlotSet slots, int ii)
{
    return MAX(0, demand->ops - slot_set_size(demand->slots & ~slots) * (ii / demand->busy));
}

static bool find_overflow(const Machine *machine, const Demands *demands, int ii, SlotSet *full)
{
    for (SlotSet slots = 0; slots < 1U << machine->slots; slots++) {
        int confined = 0;
        for (int i = 0; i < demands->count; i++)
            confined += ops_confined_to(&demands->items[i], slots, ii);
        if (confined > slot_set_size(slots) * ii) {
            *full = slots;
            return true;
        }
    }
    return false;
}

static void find_resource_bound(const Graph *graph, Bounds *bounds)
{
    Demands demands;
    find_demands(graph, &demands);
    int low = 1;
    int high = MAX(1, graph->ops.count * MAX_LATENCY);
    while (low < high) {
        const int middle = (low + high) / 2;
        SlotSet full = 0;
        if (find_overflow(&graph->machine, &demands, middle, &full))
            low = middle + 1;
        else
            high = middle;
    }
    bounds->res_mii = low;
    bounds->full_slots = (1U << graph->machine.slots) - 1;
    if (low > 1 && graph->ops.count <= graph->machine.slots * (low - 1))
        find_overflow(&graph->machine, &demands, low - 1, &bounds->full_slots);
}

typedef struct CycleSearch {
    const Graph *graph;
    const Components *components;
    int *sorted; // like components->members, with each component in topological order
    int64_t *length;
    const Edge **parent;
    int *visitor;
} CycleSearch;

static CycleSearch search_create(const Graph *graph, const Components *components)
{
    const int size = graph->ops.count + 1;
    const CycleSearch search = {graph,
                                components,
                                g_new(int, size),
                                g_new(int64_t, size),
                                g_new(const Edge *, size),
                                g_new(int, size)};
    g_autofree int *order = graph_topological_order(graph);
    g_autofree int *next = g_memdup2(components->first, sizeof(int) * (components->count + 1));
    for (int i = 0; i < graph->ops.count; i++)
        search.sorted[next[components->of_op[order[i]]]++] = order[i];
    return search;
}

static void search_free(CycleSearch *search)
{
    g_free(search->sorted);
    g_free(search->length);
    g_free(search->parent);
    g_free(search->visitor);
}

static int op_on_parent_cycle(const CycleSearch *search, const int *ops, int count)
{
    for (int i = 0; i < count; i++)
        search->visitor[ops[i]] = -1;
    for (int i = 0; i < count; i++) {
        int op = ops[i];
        while (search->visitor[op] < 0 && search->parent[op]) {
            search->visitor[op] = i;
            op = search->parent[op]->from;
        }
        if (search->visitor[op] == i)
            return op;
    }
    return -1;
}

// Bellman-Ford. Returns an op from which the parents lead round a cycle too long for `ii`, or -1.
static int find_long_cycle(const CycleSearch *search, int component, int ii)
{
    const Adjacency *in = &search->graph->in;
    const int *ops = search->sorted + search->components->first[component];
    const int count = component_size(search->components, component);
    for (int i = 0; i < count; i++) {
        search->length[ops[i]] = 0;
        search->parent[ops[i]] = NULL;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < count; i++) {
            for (const Edge *edge = edges_begin(in, ops[i]); edge < edges_end(in, ops[i]); edge++) {
                if (search->components->of_op[edge->from] != component)
                    continue;
                const int64_t reached =
                    search->length[edge->from] + edge->latency - (int64_t)edge->distance * ii;
                if (reached > search->length[edge->to]) {
                    search->length[edge->to] = reached;
                    search->parent[edge->to] = edge;
                    changed = true;
                }
            }
        }
        const int found = op_on_parent_cycle(search, ops, count);
        if (found >= 0)
            return found;
    }
    return -1;
}

// The least II from `ii` up that the component allows. `cycle` gets the one that last raised it.
static int raise_to_recurrence_bound(const CycleSearch *search, int component, int ii,
                                     EdgeArray *cycle)
{
    for (int start; (start = find_long_cycle(search, component, ii)) >= 0;) {
        int latency = 0;
        int distance = 0;
        int op = start;
        cycle->count = 0;
        do {
            const Edge *edge = search->parent[op];
            ARRAY_PUSH(cycle, *edge);
            latency += edge->latency;
            distance += edge->distance;
            op = edge->from;
        } while (op != start);
        ii = ceil_div(latency, distance);
    }
    return ii;
}

int *component_recurrence_bounds(const Graph *graph, const Components *components)
{
    CycleSearch search = search_create(graph, components);
    EdgeArray cycle = {0};
    int *bounds = g_new(int, components->count + 1);
    for (int component = 0; component < components->count; component++)
        bounds[component] = raise_to_recurrence_bound(&search, component, 0, &cycle);
    ARRAY_FREE(&cycle);
    search_free(&search);
    return bounds;
}

// The search finds a cycle back to front. This makes it run forward from its first op.
static EdgeArray cycle_in_order(const EdgeArray *backward)
{
    int first = 0;
    for (int i = 0; i < backward->count; i++)
        if (backward->items[i].from < backward->items[first].from)
            first = i;
    EdgeArray cycle = {0};
    for (int i = 0; i < backward->count; i++)
        ARRAY_PUSH(&cycle, backward->items[floor_mod(first - i, backward->count)]);
    return cycle;
}

Bounds bounds_find(const Graph *graph)
{
    Bounds bounds = {0};
    find_resource_bound(graph, &bounds);

    Components components = components_find(graph);
    CycleSearch search = search_create(graph, &components);
    EdgeArray cycle = {0};
    for (int component = 0; component < components.count; component++)
        bounds.rec_mii = raise_to_recurrence_bound(&search, component, bounds.rec_mii, &cycle);
    bounds.critical_cycle = cycle_in_order(&cycle);
    ARRAY_FREE(&cycle);
    search_free(&search);
    components_free(&components);
    return bounds;
}

void bounds_free(Bounds *bounds)
{
    ARRAY_FREE(&bounds->critical_cycle);
}

static void describe_recurrence(const Graph *graph, const EdgeArray *cycle, GString *text)
{
    enum { MOST_OPS_NAMED = 8 };
    int latency = 0;
    int distance = 0;
    g_string_append(text, "the recurrence ");
    for (int i = 0; i < cycle->count; i++) {
        const Edge *edge = &cycle->items[i];
        const char *name = graph->ops.items[edge->from].name;
        if (i < MOST_OPS_NAMED)
            g_string_append_printf(text, "%s%s", i > 0 ? " -> " : "", name ? name : "?");
        latency += edge->latency;
        distance += edge->distance;
    }
    if (cycle->count > MOST_OPS_NAMED)
        g_string_append_printf(text, " -> %d more", cycle->count - MOST_OPS_NAMED);
    g_string_append_printf(text, " (latency %d, distance %d)", latency, distance);
}

static void describe_resources(const Graph *graph, const Bounds *bounds, GString *text)
{
    const Machine *machine = &graph->machine;
    if (slot_set_size(bounds->full_slots) == machine->slots) {
        g_string_append_printf(text, "the issue width (%d ops in %d slot%s)", graph->ops.count,
                               machine->slots, machine->slots == 1 ? "" : "s");
        return;
    }
    Demands demands;
    find_demands(graph, &demands);
    int ops = 0;
    SlotSet slots = 0;
    bool stays_busy = false;
    for (Unit unit = 0; unit < machine_units_end(machine); unit++) {
        const int before = ops;
        for (const Demand *demand = demands.items; demand < demands.items + demands.count;
             demand++) {
            if (demand->unit == unit &&
                ops_confined_to(demand, bounds->full_slots, bounds->res_mii - 1) > 0) {
                ops += demand->ops;
                slots |= demand->slots;
                stays_busy |= demand->busy > 1;
            }
        }
        if (ops > before)
            g_string_append_printf(text, "%s %s", before > 0 ? " and" : "the",
                                   machine->unit_names[unit]);
    }
    g_string_append(text, " slots");
    for (int cluster = 0; machine_is_clustered(machine) && cluster < machine->clusters; cluster++)
        if (!(slots & ~machine_cluster_slots(machine, cluster_bit(cluster))))
            g_string_append_printf(text, " of cluster %d", cluster);
    g_string_append_printf(text, " (%d op%s in %d%s)", ops, ops == 1 ? "" : "s",
                           slot_set_size(slots), stays_busy ? ", not pipelined" : "");
}

char *bounds_describe(const Graph *graph, const Bounds *bounds)
{
    GString *text = g_string_new(NULL);
    if (bounds->rec_mii > bounds->res_mii)
        describe_recurrence(graph, &bounds->critical_cycle, text);
    else
        describe_resources(graph, bounds, text);
    return g_string_free(text, FALSE);
}
