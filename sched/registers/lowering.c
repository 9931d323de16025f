// Three steps, as in register allocation on SSA form (Hack, Grund and Goos, CC 2006): spill until
// the values fit the registers at every op; allocate, which in straight code then cannot fail; and
// move the values to where the code that follows expects them.
#include "sched/registers/lowering.h"

#include "sched/registers/allocator.h"

#include <glib.h>

enum { BEFORE_TRACE = -1 };

// Time is counted in ops. A value that is never in a register has no range.
static void add_ranges(const Trace *trace, Allocation *allocation, int *range_of)
{
    for (int index = 0; index < trace->values.count; index++) {
        const TraceValue *value = &trace->values.items[index];
        const bool is_result = value->definer >= 0;
        const int start = is_result ? value->definer : BEFORE_TRACE;
        range_of[index] = NO_RANGE;
        if (is_result || (value->definer == ON_ENTRY && value->reg != NO_REGISTER))
            range_of[index] = allocation_add_range(allocation, value->file, start, start + 1);
        if (!is_result && range_of[index] != NO_RANGE)
            allocation->ranges.items[range_of[index]].reg = value->reg;
    }
    LiveRange *ranges = allocation->ranges.items;
    for (int op = 0; op < trace->ops.count; op++) {
        for (const ValueUse *use = uses_begin(trace, op); use < uses_end(trace, op); use++)
            if (use->value != NO_VALUE)
                ranges[range_of[use->value]].end = op;
        for (int i = 0; i < trace_op(trace, op)->result_count && trace_tied_use(trace, op, i); i++)
            ranges[range_of[trace_result(trace, op, i)]].tied =
                range_of[trace_tied_use(trace, op, i)->value];
    }
    for (int i = 0; i < trace->at_end.count; i++)
        if (trace->at_end.items[i].value != NO_VALUE)
            ranges[range_of[trace->at_end.items[i].value]].end = RANGE_FOREVER;
}

// The register that a value must end in saves a copy. The one that it had before is at least known
// not to be in the way of the others.
static void add_wishes(const Trace *trace, const int *range_of, Allocation *allocation)
{
    for (int i = 0; i < trace->at_end.count; i++) {
        const ValueUse *hold = &trace->at_end.items[i];
        if (hold->value != NO_VALUE)
            ARRAY_PUSH(&allocation->wishes, (Wish){range_of[hold->value], hold->reg});
    }
    for (int value = 0; value < trace->values.count; value++)
        if (trace_definer(trace, value) >= 0)
            ARRAY_PUSH(&allocation->wishes,
                       (Wish){range_of[value], trace->values.items[value].reg});
}

bool trace_assign_registers(const Trace *trace, const bool *keeps_register, int *registers)
{
    g_autofree int *range_of = g_new(int, trace->values.count + 1);
    Allocation allocation = {.pool = trace->function->allocatable, .wishes_first = true};
    add_ranges(trace, &allocation, range_of);
    for (int value = 0; keeps_register && value < trace->values.count; value++)
        if (keeps_register[value])
            allocation.ranges.items[range_of[value]].reg = trace->values.items[value].reg;
    add_wishes(trace, range_of, &allocation);
    const bool fits = allocation_solve(&allocation);
    for (int value = 0; value < trace->values.count; value++)
        registers[value] = range_of[value] == NO_RANGE
                               ? NO_REGISTER
                               : allocation.ranges.items[range_of[value]].reg;
    allocation_free(&allocation);
    return fits;
}

static Place place_of(const ValueUse *hold, int home, const int *registers)
{
    return (Place){hold->value == NO_VALUE ? NO_REGISTER : registers[hold->value], home};
}

static void write_ops(const Trace *trace, const SpilledHolds *holds, const int *registers,
                      Lowered *lowered)
{
    for (int op = 0; op < trace->ops.count; op++) {
        ARRAY_PUSH(&lowered->ops, trace_op_with_registers(trace, op, registers));
        for (const ValueUse *hold = reads_end(trace, op); hold < uses_end(trace, op); hold++)
            ARRAY_PUSH(&lowered->held,
                       place_of(hold, holds->of_ops[hold - trace->uses.items], registers));
    }
}

bool trace_lower(Trace *trace, const SpillStepArray *steps, int loop, Lowered *lowered)
{
    const Function *function = trace->function;
    SpilledHolds holds = trace_spill(trace, steps, loop);
    *lowered = (Lowered){.red_zone_bytes = trace->red_zone_bytes};
    g_autofree int *registers = g_new(int, trace->values.count + 1);
    const bool fits = trace_assign_registers(trace, NULL, registers);
    if (fits) {
        write_ops(trace, &holds, registers, lowered);
        MoveArray moves = {0};
        for (int i = 0; i < trace->at_end.count; i++) {
            const ValueUse *hold = &trace->at_end.items[i];
            ARRAY_PUSH(&moves, (Move){place_of(hold, holds.at_end[i], registers), hold->reg});
        }
        parallel_move(function, &moves, loop, &lowered->red_zone_bytes, &lowered->ops);
        ARRAY_FREE(&moves);
    }
    spilled_holds_free(&holds);
    return fits && lowered->red_zone_bytes <= function->red_zone;
}

void lowered_free(Lowered *lowered)
{
    ARRAY_FREE(&lowered->ops);
    ARRAY_FREE(&lowered->held);
}
