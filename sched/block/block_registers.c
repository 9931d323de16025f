// The live ranges of a scheduled superblock, in words, for the register allocator.
#include "sched/block/block_graph.h"
#include "sched/registers/allocator.h"

#include <glib.h>

enum { BEFORE_BLOCK = -1 };

static int range_end(const BlockGraph *dag, const Schedule *schedule, int value)
{
    const int definer = trace_definer(&dag->trace, value);
    int end =
        definer == ON_ENTRY ? 0 : schedule->time[definer] + graph_latency(&dag->graph, definer);
    for (const ValueUser *user = users_begin(&dag->users, value);
         user < users_end(&dag->users, value); user++)
        end = user->op == dag->trace.ops.count ? RANGE_FOREVER
                                               : MAX(end, schedule->time[user->op] + user->holds);
    return end;
}

// Range n is value n.
static void add_value_ranges(const BlockGraph *dag, const Schedule *schedule,
                             Allocation *allocation)
{
    const Trace *trace = &dag->trace;
    for (int index = 0; index < trace->values.count; index++) {
        const TraceValue *value = &trace->values.items[index];
        const bool is_result = value->definer != ON_ENTRY;
        allocation_add_range(allocation, value->file,
                             is_result ? schedule->time[value->definer] : BEFORE_BLOCK,
                             range_end(dag, schedule, index));
        LiveRange *range = &allocation->ranges.items[index];
        const ValueUse *tied = trace_tied_to(trace, index);
        if (tied)
            range->tied = tied->value;
        if (dag->pinned[index])
            range->reg = value->reg;
        else
            ARRAY_PUSH(&allocation->wishes, (Wish){index, value->reg});
    }
}

// A register that an earlier block's result is still on its way to cannot be used yet.
static void add_pending_ranges(const BlockGraph *dag, Allocation *allocation)
{
    FOR_EACH_REGISTER (reg, &allocation->pool) {
        const int pending = dag->surroundings->pending->words[reg];
        if (pending > 0) {
            const int range =
                allocation_add_range(allocation, register_file(reg), BEFORE_BLOCK, pending);
            allocation->ranges.items[range].reg = reg;
        }
    }
}

bool block_assign_registers(const BlockGraph *dag, const Schedule *schedule, int *registers)
{
    Allocation allocation = {.pool = dag->trace.function->allocatable};
    add_value_ranges(dag, schedule, &allocation);
    add_pending_ranges(dag, &allocation);
    const bool fits = allocation.wishes.count == 0 || allocation_solve(&allocation);
    for (int value = 0; value < dag->trace.values.count; value++)
        registers[value] = allocation.ranges.items[value].reg;
    allocation_free(&allocation);
    return fits;
}
