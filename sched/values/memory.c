// Memory disambiguation. Two accesses, of which one is a store, are ordered unless their addresses
// are a known distance apart, they belong to independent iterations, or the caller's alias analysis
// tells them apart. Distances come from writing each address as a root value plus a constant:
//
//     p = add p@1, 4        p is an induction variable of stride 4
//     x = lw [p]
//     sw y, [p + 8]         the load two iterations later reads this: an edge of distance 2
#include "sched/values/dependences.h"

#include "sched/code/clusters.h"

#include <glib.h>

enum { NEVER = -1, FARTHEST_DISTANCE = 64, SET_BITS = 64, ZERO_ROOT = INT32_MIN };

// A value as some other value plus a constant.
typedef struct Affine {
    int root;
    uint32_t offset;
    bool regular; // the root grows by `stride` from each iteration of a loop to the next
    uint32_t stride;
} Affine;

typedef struct Address {
    const Op *op;
    int index; // of the op
    int base_root;
    int index_root;
    uint32_t offset;
    bool regular;
    uint32_t stride;
} Address;

static int root_of(const Trace *trace, int value)
{
    return trace->values.items[value].original;
}

// `results` covers the results of the ops before this use.
static Affine affine_of(const Trace *trace, const Affine *results, const ValueUse *use)
{
    const int definer = use ? trace_definer(trace, use->value) : ON_ENTRY;
    if (definer == ON_ENTRY)
        return (Affine){.root =
                            use && use->value != NO_VALUE ? root_of(trace, use->value) : ZERO_ROOT,
                        .regular = true};
    if (trace_reads_induction(trace, *use)) {
        const uint32_t step = (uint32_t)trace_step_of(trace, use->value);
        return (Affine){root_of(trace, use->value), -(uint32_t)use->distance * step, true, step};
    }
    if (use->distance == 0)
        return results[use->value];
    return (Affine){.root = root_of(trace, use->value) + use->distance * trace->values.count};
}

static void note_results(const Trace *trace, int index, Affine *results)
{
    const Op *op = trace_op(trace, index);
    const int first = trace_result(trace, index, 0);
    for (int value = first; value < first + op->result_count; value++)
        results[value] = (Affine){.root = root_of(trace, value)};
    if (op_is_any_copy(op) || op->kind == OP_ADD_IMMEDIATE) {
        results[first] = affine_of(trace, results, uses_begin(trace, index));
        results[first].offset += op->immediate;
    }
}

static Address address_of(const Trace *trace, int index, const Affine *results)
{
    const Op *op = trace_op(trace, index);
    const OpMemory *access = &op->memory;
    const ValueUse *sources = uses_begin(trace, index);
    const Affine base =
        affine_of(trace, results, access->base == NO_SOURCE ? NULL : &sources[access->base]);
    const Affine scaled =
        affine_of(trace, results, access->index == NO_SOURCE ? NULL : &sources[access->index]);
    return (Address){.op = op,
                     .index = index,
                     .base_root = base.root,
                     .index_root = scaled.root,
                     .offset = base.offset + (scaled.offset << access->shift) + op->immediate,
                     .regular = base.regular && scaled.regular,
                     .stride = base.stride + (scaled.stride << access->shift)};
}

static bool comparable(const Address *first, const Address *second)
{
    return first->op->memory.bytes > 0 && second->op->memory.bytes > 0 &&
           first->base_root == second->base_root && first->index_root == second->index_root &&
           (first->index_root == ZERO_ROOT || first->op->memory.shift == second->op->memory.shift);
}

static bool overlap_at(const Address *first, const Address *second, int distance)
{
    const int32_t gap = (int32_t)(second->offset + distance * second->stride - first->offset);
    return gap < first->op->memory.bytes && gap > -second->op->memory.bytes;
}

static bool may_alias(const Function *function, const Op *first, const Op *second,
                      bool same_iteration)
{
    // The schedulers' own spills are in the red zone, where nothing else is.
    if (first->origin == NO_ORIGIN || second->origin == NO_ORIGIN)
        return first->origin == second->origin;
    if (first->memory.is_displaced || second->memory.is_displaced)
        return first->memory.spill == second->memory.spill;
    if (!same_iteration && (first->memory.independent || second->memory.independent) &&
        first->loop == second->loop && first->loop != NO_LOOP)
        return false;
    return function->oracle->may_alias(function->oracle, first->origin, second->origin,
                                       same_iteration);
}

static bool can_conflict(const Op *first, const Op *second)
{
    return (first->kind == OP_STORE || second->kind == OP_STORE) && !first->memory.constant &&
           !second->memory.constant;
}

static bool ordered_in_pass(const Function *function, const Address *first, const Address *second)
{
    if (first->op->memory.ordered && second->op->memory.ordered)
        return true;
    if (!can_conflict(first->op, second->op))
        return false;
    if (comparable(first, second))
        return overlap_at(first, second, 0);
    return may_alias(function, first->op, second->op,
                     first->op->iteration == second->op->iteration);
}

// The fewest iterations after `first` in which `second` must wait for it, or NEVER.
static int carried_distance(const Function *function, const Address *first, const Address *second)
{
    if (first->op->memory.ordered && second->op->memory.ordered)
        return 1;
    if (!can_conflict(first->op, second->op))
        return NEVER;
    int distance = 1;
    if (comparable(first, second) && first->regular) {
        // No schedule has as many stages as FARTHEST_DISTANCE.
        while (distance <= FARTHEST_DISTANCE && !overlap_at(first, second, distance))
            distance++;
        if (distance > FARTHEST_DISTANCE)
            return NEVER;
    }
    return may_alias(function, first->op, second->op, false) ? distance : NEVER;
}

static void add_edge(Graph *graph, const Address *from, const Address *to, int distance)
{
    const int latency = from->op->kind == OP_STORE || from->op->memory.ordered;
    graph_add_edge(
        graph,
        (Edge){.from = from->index, .to = to->index, .latency = latency, .distance = distance});
}

// For each access, the set of those that some path of edges leads from.
typedef struct Ancestors {
    uint64_t *bits;
    int stride;
} Ancestors;

static Ancestors ancestors_create(int count)
{
    const int stride = count / SET_BITS + 1;
    return (Ancestors){g_new0(uint64_t, (size_t)stride *(count + 1)), stride};
}

static bool has_ancestor(const Ancestors *sets, int access, int ancestor)
{
    return sets->bits[access * sets->stride + ancestor / SET_BITS] >> ancestor % SET_BITS & 1;
}

static void inherit(const Ancestors *sets, int access, const Ancestors *from, int parent)
{
    for (int i = 0; i < sets->stride; i++)
        sets->bits[access * sets->stride + i] |= from->bits[parent * from->stride + i];
}

static void order_one_pass(const Function *function, const Address *addresses, int count,
                           const Ancestors *within, Graph *graph)
{
    for (int to = 0; to < count; to++) {
        within->bits[to * within->stride + to / SET_BITS] |= (uint64_t)1 << to % SET_BITS;
        for (int from = to - 1; from >= 0; from--) {
            if (has_ancestor(within, to, from) ||
                !ordered_in_pass(function, &addresses[from], &addresses[to]))
                continue;
            add_edge(graph, &addresses[from], &addresses[to], 0);
            inherit(within, to, within, from);
        }
    }
}

static void order_passes(const Function *function, const Address *addresses, int count,
                         const Ancestors *within, Graph *graph)
{
    const Ancestors before = ancestors_create(count); // those in the iteration before
    for (int to = 0; to < count; to++) {
        inherit(&before, to, within, to);
        for (int earlier = 0; earlier < to; earlier++)
            if (has_ancestor(within, to, earlier))
                inherit(&before, to, &before, earlier);
        for (int from = count - 1; from >= 0; from--) {
            if (has_ancestor(&before, to, from))
                continue;
            const int distance = carried_distance(function, &addresses[from], &addresses[to]);
            if (distance != NEVER)
                add_edge(graph, &addresses[from], &addresses[to], distance);
            if (distance == 1)
                inherit(&before, to, within, from);
        }
    }
    g_free(before.bits);
}

void dependences_add_memory(const Trace *trace, bool is_loop, Graph *graph)
{
    const Function *function = trace->function;
    g_autofree Affine *results = g_new0(Affine, trace->values.count + 1);
    g_autofree Address *addresses = g_new(Address, trace->ops.count + 1);
    int count = 0;
    for (int op = 0; op < trace->ops.count; op++) {
        if (op_is_access(trace_op(trace, op)))
            addresses[count++] = address_of(trace, op, results);
        note_results(trace, op, results);
    }
    const Ancestors within = ancestors_create(count);
    order_one_pass(function, addresses, count, &within, graph);
    if (is_loop)
        order_passes(function, addresses, count, &within, graph);
    g_free(within.bits);
}
