// Allocation of rotating registers (Rau, Lee, Tirumalai and Schlansker, PLDI 1992). At the end of
// each pass through the kernel, every value in a ring of registers moves on to the next one. A
// value that lives longer than the II is then out of the next iteration's way, and the kernel needs
// no copies. With an II of 1 and a load of latency 2:
//
//     lw r1, [p] | sw r1, [q]             lw r1, [p] | sw r1, [q] | rotate r1, r2
//     lw r2, [p] | sw r2, [q]
//
// Follow one storage cell as its name changes: in a ring of R registers it is back at its first
// name after R * II words. So the ring is one circle of that length, and a value's position says by
// how many IIs its live range is shifted along it. The long ranges are laid end to end, each time
// taking the one that leaves the least gap. The short ones keep ordinary registers, unless those
// run out; then they fill the gaps, and the ring grows.
#include "sched/loop/rotating.h"

#include "sched/registers/allocator.h"

#include <glib.h>

// The ops that it takes to clear a register for the ring, before and after the loop.
enum { OPS_TO_MOVE = 2, OPS_TO_SAVE = 3, OPS_TO_HAND_OVER = 1 };

// The time for which a register holds a value and those that are tied to it.
typedef struct Span {
    int value; // the first of them
    int begin;
    int end;
    bool is_cycle; // the first is tied to the last, so they stay in one register for good
    int position;  // in the ring, or NOT_ROTATING
} Span;

typedef struct Gap {
    int begin;
    int end;
} Gap;

typedef struct FileAllocator {
    SteadyState *steady;
    RegisterFile file;
    ARRAY(Span) spans;
    int *span_of; // by value
    int *lag;     // by value: the iterations by which it follows the first of its span
    ARRAY(Gap) gaps;
    RegisterSet invariants;
    RegisterSet bystanders;
} FileAllocator;

bool rotation_is_usable(const Body *body)
{
    const Function *function = body->trace.function;
    if (!function->machine.rotating_registers || function->machine.clusters > 1 ||
        !pass_is_on(function->runner, PASS_ROTATE))
        return false;
    for (int id = 0; id < function->blocks.count; id++) {
        const Block *block = &function->blocks.items[id];
        const Op *last = block->loop == body->path->loop ? block_terminator(block) : NULL;
        if (last && last->kind >= OP_SYSTEM && last->kind != OP_LEAVE)
            return false;
    }
    return true;
}

static bool is_result_in_file(const FileAllocator *allocator, int value)
{
    const TraceValue *own = &allocator->steady->body.trace.values.items[value];
    return own->definer >= 0 && own->file == allocator->file;
}

// A cycle of ties is taken to start at its lowest value.
static int first_tied(const Trace *trace, int value, bool *is_cycle)
{
    int first = value;
    int lowest = value;
    *is_cycle = false;
    for (const ValueUse *tied; !*is_cycle && (tied = trace_tied_to(trace, first));) {
        first = tied->value;
        lowest = MIN(lowest, first);
        *is_cycle = first == value;
    }
    return *is_cycle ? lowest : first;
}

static void find_spans(FileAllocator *allocator)
{
    const SteadyState *steady = allocator->steady;
    const Trace *trace = &steady->body.trace;
    bool is_cycle;
    for (int value = 0; value < trace->values.count; value++) {
        if (!is_result_in_file(allocator, value) || first_tied(trace, value, &is_cycle) != value)
            continue;
        allocator->span_of[value] = allocator->spans.count;
        ARRAY_PUSH(&allocator->spans,
                   (Span){value, steady->begin[value], steady->end[value], is_cycle, NOT_ROTATING});
    }
    for (int value = 0; value < trace->values.count; value++) {
        if (!is_result_in_file(allocator, value))
            continue;
        const int first = first_tied(trace, value, &is_cycle);
        for (int link = value; link != first; link = trace_tied_to(trace, link)->value)
            allocator->lag[value] += trace_tied_to(trace, link)->distance;
        allocator->span_of[value] = allocator->span_of[first];
        Span *span = &allocator->spans.items[allocator->span_of[value]];
        span->end =
            MAX(span->end, steady->end[value] + allocator->lag[value] * steady->schedule.ii);
    }
}

static int length_of(const Span *span)
{
    return span->end - span->begin;
}

// Of the spans without a position whose length is in the range: the one that can begin soonest in
// the gap and still end in it, and of those the longest. NULL if there is none.
static Span *next_in_gap(const FileAllocator *allocator, Gap gap, int shortest, int longest)
{
    const int ii = allocator->steady->schedule.ii;
    Span *best = NULL;
    int least_wait = ii;
    for (int i = 0; i < allocator->spans.count; i++) {
        Span *span = &allocator->spans.items[i];
        const int wait = floor_mod(span->begin - gap.begin, ii);
        const int length = length_of(span);
        if (span->position != NOT_ROTATING || span->is_cycle || length < shortest ||
            length > longest || gap.begin + wait + length > gap.end)
            continue;
        if (wait < least_wait || (wait == least_wait && length > length_of(best))) {
            best = span;
            least_wait = wait;
        }
    }
    return best;
}

// Puts the span as soon after `time` as it can go, and returns where it then begins.
static int place_span(Span *span, int time, int ii)
{
    span->position = ceil_div(time - span->begin, ii);
    return span->begin + span->position * ii;
}

// Returns the fewest registers that the ring can have. The last gap closes the circle.
static int lay_long_spans(FileAllocator *allocator)
{
    const int ii = allocator->steady->schedule.ii;
    Gap rest = {0, INT32_MAX};
    int origin = 0;
    bool is_first = true;
    for (Span *span; (span = next_in_gap(allocator, rest, ii + 1, INT32_MAX)); is_first = false) {
        const int begin = place_span(span, rest.begin, ii);
        if (is_first)
            origin = begin;
        else
            ARRAY_PUSH(&allocator->gaps, (Gap){rest.begin, begin});
        rest.begin = begin + length_of(span);
    }
    const int size = ceil_div(rest.begin - origin, ii);
    ARRAY_PUSH(&allocator->gaps, (Gap){rest.begin, origin + size * ii});
    return size;
}

// A span of a whole II would save nothing there, and may count on its register for itself.
static void fill_gaps(const FileAllocator *allocator)
{
    const int ii = allocator->steady->schedule.ii;
    for (int i = 0; i < allocator->gaps.count; i++) {
        Gap *gap = &allocator->gaps.items[i];
        for (Span *span; (span = next_in_gap(allocator, *gap, 0, ii - 1));)
            gap->begin = place_span(span, gap->begin, ii) + length_of(span);
    }
}

static bool is_static(const FileAllocator *allocator, int value)
{
    return is_result_in_file(allocator, value) &&
           allocator->spans.items[allocator->span_of[value]].position == NOT_ROTATING;
}

// The registers in which the code around the loop keeps its static values. A wish's range is as yet
// the value.
static void find_wishes(const FileAllocator *allocator, Allocation *allocation)
{
    const Body *body = &allocator->steady->body;
    const int closing = allocator->steady->closing;
    for (int i = 0; i < body->carries.count; i++)
        if (is_static(allocator, body->carries.items[i].value))
            ARRAY_PUSH(&allocation->wishes,
                       (Wish){body->carries.items[i].value, body->carries.items[i].reg});
    for (const ValueUse *hold = reads_end(&body->trace, closing);
         hold < uses_end(&body->trace, closing); hold++)
        if (hold->value != NO_VALUE && is_static(allocator, hold->value))
            ARRAY_PUSH(&allocation->wishes, (Wish){hold->value, hold->reg});
}

static int ops_to_clear(const FileAllocator *allocator, const Allocation *allocation, int reg)
{
    int ops = OPS_TO_MOVE * registers_have(&allocator->invariants, reg) +
              OPS_TO_SAVE * registers_have(&allocator->bystanders, reg);
    for (int i = 0; i < allocation->wishes.count; i++)
        ops += OPS_TO_HAND_OVER * (allocation->wishes.items[i].reg == reg);
    return ops;
}

// The run of `count` registers that is cheapest to clear. Returns that cost, or INT32_MAX.
static int choose_window(const FileAllocator *allocator, const Allocation *allocation, int count,
                         Ring *window)
{
    const Function *function = allocator->steady->body.trace.function;
    int least = count == 0 ? 0 : INT32_MAX;
    *window = (Ring){.count = 0};
    FOR_EACH_REGISTER_OF (first, &function->allocatable, allocator->file) {
        if (least == 0 || !register_may_rotate(allocator->file, register_number(first)))
            continue;
        const Ring ring =
            ring_of_count(&function->machine, allocator->file, register_number(first), count);
        int ops = 0;
        bool is_allowed = true;
        for (int i = 0; i < count; i++) {
            const int reg = register_of(allocator->file, ring.numbers[i]);
            is_allowed &= registers_have(&function->allocatable, reg);
            ops += ops_to_clear(allocator, allocation, reg);
        }
        if (is_allowed && ops < least) {
            least = ops;
            *window = ring;
        }
    }
    return least;
}

// The static results, and the invariants that have to make way for the window.
static void add_ranges(const FileAllocator *allocator, const RegisterSet *window,
                       Allocation *allocation, int *range_of)
{
    const SteadyState *steady = allocator->steady;
    const Trace *trace = &steady->body.trace;
    for (int value = 0; value < trace->values.count; value++) {
        const TraceValue *own = &trace->values.items[value];
        range_of[value] = NO_RANGE;
        if (is_static(allocator, value))
            range_of[value] = allocation_add_range(allocation, own->file, steady->begin[value],
                                                   steady->end[value]);
        else if (own->definer == ON_ENTRY && registers_have(window, own->reg) &&
                 registers_have(&allocator->invariants, own->reg))
            range_of[value] = allocation_add_range(allocation, own->file, 0, steady->schedule.ii);
    }
    for (int value = 0; value < trace->values.count; value++)
        if (is_static(allocator, value) && trace_tied_to(trace, value))
            allocation->ranges.items[range_of[value]].tied =
                range_of[trace_tied_to(trace, value)->value];
    for (int i = 0; i < allocation->wishes.count; i++)
        allocation->wishes.items[i].range = range_of[allocation->wishes.items[i].range];
}

static void take_registers(const FileAllocator *allocator, const Allocation *allocation,
                           const int *range_of, RegisterSet taken)
{
    SteadyState *steady = allocator->steady;
    for (int value = 0; value < steady->body.trace.values.count; value++) {
        if (range_of[value] != NO_RANGE) {
            steady->registers[value] = allocation->ranges.items[range_of[value]].reg;
            registers_add(&taken, steady->registers[value]);
        } else if (is_result_in_file(allocator, value)) {
            steady->positions[value] =
                allocator->spans.items[allocator->span_of[value]].position + allocator->lag[value];
        }
    }
    steady->borrowed =
        registers_union(steady->borrowed, registers_common(taken, allocator->bystanders));
}

// The predicates take the window's last registers.
static void divide_window(const FileAllocator *allocator, const Ring *window, int size)
{
    Rotation *rotation = &allocator->steady->rotation;
    if (window->count == 0)
        return;
    rotation->rings[allocator->file] = *window;
    rotation->rings[allocator->file].count = size;
    for (int i = size; i < window->count; i++)
        rotation->stages.numbers[rotation->stages.count++] = window->numbers[i];
}

static bool allocate_around_ring(const FileAllocator *allocator, int size, int predicates)
{
    SteadyState *steady = allocator->steady;
    const Trace *trace = &steady->body.trace;
    Allocation allocation = {.period = steady->schedule.ii};
    find_wishes(allocator, &allocation);
    Ring window;
    const int ops = choose_window(allocator, &allocation, size + predicates, &window);
    RegisterSet cleared = {0};
    for (int i = 0; i < window.count; i++)
        registers_add(&cleared, register_of(allocator->file, window.numbers[i]));
    allocation.reserve = registers_minus(allocator->bystanders, cleared);
    allocation.pool = registers_minus(
        trace->function->allocatable,
        registers_union(cleared, registers_union(allocator->invariants, allocator->bystanders)));
    g_autofree int *range_of = g_new(int, trace->values.count + 1);
    add_ranges(allocator, &cleared, &allocation, range_of);
    const bool fits = ops != INT32_MAX && allocation_solve(&allocation);
    if (fits) {
        take_registers(allocator, &allocation, range_of, cleared);
        divide_window(allocator, &window, size);
        steady->entry_ops += ops;
    }
    allocation_free(&allocation);
    return fits;
}

static bool has_long_cycle(const FileAllocator *allocator)
{
    for (int i = 0; i < allocator->spans.count; i++) {
        const Span *span = &allocator->spans.items[i];
        if (span->is_cycle && length_of(span) > allocator->steady->schedule.ii)
            return true;
    }
    return false;
}

static bool try_ring_sizes(FileAllocator *allocator, int predicates)
{
    const SteadyState *steady = allocator->steady;
    const int capacity = (int)allocator->file < ROTATING_FILES
                             ? ring_capacity(&steady->body.trace.function->machine, allocator->file)
                             : 0;
    int size = lay_long_spans(allocator);
    if (size + predicates > capacity || has_long_cycle(allocator))
        return false;
    if (allocate_around_ring(allocator, size, predicates))
        return true;
    for (; size + predicates <= capacity; size++) {
        fill_gaps(allocator);
        if (allocate_around_ring(allocator, size, predicates))
            return true;
        allocator->gaps.items[allocator->gaps.count - 1].end += steady->schedule.ii;
    }
    return false;
}

static bool allocate_file(SteadyState *steady, RegisterFile file, int predicates)
{
    const Body *body = &steady->body;
    g_autofree int *span_of = g_new0(int, body->trace.values.count + 1);
    g_autofree int *lag = g_new0(int, body->trace.values.count + 1);
    FileAllocator allocator = {.steady = steady,
                               .file = file,
                               .span_of = span_of,
                               .lag = lag,
                               .invariants = body_invariants(body),
                               .bystanders =
                                   registers_minus(body_bystanders(body), body_saved(body))};
    find_spans(&allocator);
    const bool fits =
        allocator.spans.count + predicates == 0 || try_ring_sizes(&allocator, predicates);
    ARRAY_FREE(&allocator.spans);
    ARRAY_FREE(&allocator.gaps);
    return fits;
}

bool rotating_allocate(SteadyState *steady, int predicates)
{
    const Trace *trace = &steady->body.trace;
    steady->copies = 1;
    steady->registers = g_new(int, trace->values.count + 1);
    steady->positions = g_new(int, trace->values.count + 1);
    for (int value = 0; value < trace->values.count; value++) {
        steady->registers[value] = trace->values.items[value].reg;
        steady->positions[value] = NOT_ROTATING;
    }
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        if (!allocate_file(steady, file, file == FILE_SCALAR ? predicates : 0))
            return false;
    return true;
}
