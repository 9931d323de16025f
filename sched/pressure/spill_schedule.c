// List scheduling with the registers as a resource, after Goodman and Hsu (ICS 1988). Spills that
// are chosen before scheduling leave no register for overlap, and a schedule that is made before
// spilling needs too many. So this decides both together, word by word. With two registers, of
// which `k` is not read for a long time:
//
//     lw a | sw k            k gives up its register, since the second load would wait for one
//     lw b
//     use a
//     use b | lw k
//
// The trace's order is the priority. The first op that has not issued always gets its registers, by
// Belady's rule. A later one runs ahead only with registers that are free, or whose values are read
// well after it. A store is put into any earlier word with a free slot.
//
// This only plans. The spiller writes the code, which is right whatever the plan says.
#include "sched/pressure/spill_schedule.h"

#include "sched/code/clusters.h"
#include "sched/pressure/triggers.h"
#include "sched/pressure/word_loads.h"

#include <glib.h>

enum { NEVER = INT32_MAX, NO_VICTIM = -1 };

// The ready ops that are looked at in one word, which bounds compile time.
enum { MOST_CANDIDATES = 96 };

typedef struct ValueState {
    const ValueUser *next; // its first user that has not issued
    int available;         // the word from which it can be read, or be reloaded if it is evicted
    bool is_resident;
    bool is_saved; // it can be had again with no further store
} ValueState;

typedef struct Event {
    int word;
    int op; // or -1 for a step of the spiller
    SpillStep step;
} Event;

typedef struct Planner {
    const Trace *trace;
    const Graph *graph;
    const int *triggers;
    int distance;
    Users users;
    bool *repeatable;
    ValueState *values;
    IntArray resident[MAX_REGISTER_FILES];
    int registers[MAX_REGISTER_FILES];
    int *waiting;   // by op, its predecessors that have not issued; -1 once it has itself
    int *earliest;  // by those that have
    IntArray ready; // in the trace's order
    int word;
    WordLoads tables[MAX_CLUSTERS];
    ARRAY(Event) events;
    int added;
} Planner;

static bool has_issued(const Planner *planner, int op)
{
    return op < planner->trace->ops.count && planner->waiting[op] < 0;
}

static int next_use(const Planner *planner, int value)
{
    const ValueUser **next = &planner->values[value].next;
    const ValueUser *end = users_end(&planner->users, value);
    while (*next < end && has_issued(planner, (*next)->op))
        ++*next;
    return *next < end ? (*next)->op : NEVER;
}

static RegisterFile file_of(const Planner *planner, int value)
{
    return planner->trace->values.items[value].file;
}

static WordLoads *table_for(Planner *planner, RegisterFile file)
{
    return &planner
                ->tables[machine_is_clustered(&planner->graph->machine) ? file_cluster(file) : 0];
}

// A transfer is planned as an op of the ALU in the cluster that it writes to.
static WordLoads *table_of(Planner *planner, const Op *op)
{
    const ClusterSet clusters = op_clusters(&planner->graph->machine, op);
    return op->result_count > 0 ? table_for(planner, register_file(op->results[0]))
                                : &planner->tables[clusters ? clusters_first(clusters) : 0];
}

static Unit planned_unit(const Op *op)
{
    return op_is_transfer(op) ? UNIT_ALU : op->unit;
}

static bool takes_a_register(const Planner *planner, int value)
{
    const Trace *trace = planner->trace;
    return value != NO_VALUE &&
           (trace_definer(trace, value) != ON_ENTRY ||
            registers_have(&trace->function->allocatable, trace->values.items[value].reg));
}

static void add_step(Planner *planner, int word, SpillAction action, int value)
{
    ARRAY_PUSH(&planner->events, (Event){word, -1, {.action = action, .value = value}});
    planner->added += action != SPILL_EVICT;
}

static void settle(Planner *planner, int value, int available)
{
    planner->values[value].is_resident = true;
    planner->values[value].available = available;
    ARRAY_PUSH(&planner->resident[file_of(planner, value)], value);
}

static void release(Planner *planner, int value)
{
    IntArray *resident = &planner->resident[file_of(planner, value)];
    int index = 0;
    while (resident->items[index] != value)
        index++;
    resident->items[index] = resident->items[resident->count - 1];
    resident->count--;
    planner->values[value].is_resident = false;
}

// The resident value that is read last, and not before the op `from`. One that is saved already
// costs half as much, so its distance counts double.
static int choose_victim(const Planner *planner, RegisterFile file, int from)
{
    const IntArray *resident = &planner->resident[file];
    int victim = NO_VICTIM;
    int farthest = 0;
    for (int i = 0; i < resident->count; i++) {
        const ValueState *state = &planner->values[resident->items[i]];
        const int use = next_use(planner, resident->items[i]);
        const int distance = (use - planner->ready.items[0]) * (1 + state->is_saved);
        if (use >= from && state->available <= planner->word && distance > farthest) {
            victim = resident->items[i];
            farthest = distance;
        }
    }
    return victim;
}

// `beside` is the unit of the op that needs the register, and so a slot of this word.
static bool evict(Planner *planner, int value, Unit beside)
{
    ValueState *state = &planner->values[value];
    WordLoads *table = table_for(planner, file_of(planner, value));
    if (!state->is_saved) {
        word_loads_add(table, planner->word, beside, 1);
        const int word = word_loads_last_room(table, state->available, planner->word, UNIT_STORE);
        word_loads_add(table, planner->word, beside, -1);
        // With one slot the store has to go first; the op then finds its register free.
        const bool goes_first = word == NO_WORD;
        if (goes_first && !word_loads_has_room(table, planner->word, UNIT_STORE))
            return false;
        word_loads_add(table, goes_first ? planner->word : word, UNIT_STORE, 1);
        add_step(planner, goes_first ? planner->word : word, SPILL_STORE, value);
        state->is_saved = true;
    }
    add_step(planner, planner->word, SPILL_EVICT, value);
    release(planner, value);
    state->available = planner->word + 1;
    return true;
}

// Then the op needs more registers than there are, which the spiller will find out too.
static bool holds_only_operands(const Planner *planner, int op, RegisterFile file)
{
    for (int i = 0; i < planner->resident[file].count; i++)
        if (next_use(planner, planner->resident[file].items[i]) != op)
            return false;
    return true;
}

// Whether `count` more registers and a slot of `unit` can be had for `op` in this word.
static bool make_room(Planner *planner, int op, Unit unit, RegisterFile file, int count)
{
    const bool is_first = op == planner->ready.items[0];
    const int from = op + 1 + (is_first ? 0 : planner->distance);
    while (word_loads_has_room(table_for(planner, file), planner->word, unit)) {
        if (count <= 0 || planner->resident[file].count + count <= planner->registers[file])
            return true;
        const int victim = choose_victim(planner, file, from);
        if (victim == NO_VICTIM)
            return is_first && holds_only_operands(planner, op, file);
        if (!evict(planner, victim, unit))
            return false;
    }
    return false;
}

static void try_to_fetch(Planner *planner, int op, int value)
{
    const Trace *trace = planner->trace;
    const Machine *machine = &planner->graph->machine;
    const Op *repeated =
        planner->repeatable[value] ? trace_op(trace, trace_definer(trace, value)) : NULL;
    const Unit unit = repeated ? planned_unit(repeated) : UNIT_LOAD;
    const int available =
        planner->word + (repeated ? op_latency(repeated, machine) : machine->units[unit].latency);
    if (planner->values[value].available > planner->word || available < planner->earliest[op] ||
        !make_room(planner, op, unit, file_of(planner, value), 1))
        return;
    word_loads_add(table_for(planner, file_of(planner, value)), planner->word, unit, 1);
    add_step(planner, planner->word, SPILL_RELOAD, value);
    settle(planner, value, available);
}

// Fetches those that are missing, as far as it can.
static bool has_operands(Planner *planner, int op)
{
    bool complete = true;
    for (const ValueUse *read = uses_begin(planner->trace, op);
         read < reads_end(planner->trace, op); read++) {
        if (!takes_a_register(planner, read->value))
            continue;
        const ValueState *state = &planner->values[read->value];
        if (!state->is_resident)
            try_to_fetch(planner, op, read->value);
        complete &= state->is_resident && state->available <= planner->word;
    }
    return complete;
}

static bool is_last_reader(const Planner *planner, int op, int value)
{
    if (next_use(planner, value) != op)
        return false;
    for (const ValueUser *user = planner->values[value].next + 1;
         user < users_end(&planner->users, value); user++)
        if (!has_issued(planner, user->op))
            return false;
    return true;
}

// The registers of a file that the op's results take, less those that its operands give back.
static int growth(const Planner *planner, int op, RegisterFile file)
{
    const Trace *trace = planner->trace;
    int count = 0;
    for (int i = 0; i < trace_op(trace, op)->result_count; i++)
        count += file_of(planner, trace_result(trace, op, i)) == file;
    for (const ValueUse *read = uses_begin(trace, op); read < reads_end(trace, op); read++) {
        const ValueUse *first = uses_begin(trace, op);
        while (first->value != read->value)
            first++;
        count -= first == read && takes_a_register(planner, read->value) &&
                 file_of(planner, read->value) == file &&
                 planner->values[read->value].is_resident &&
                 is_last_reader(planner, op, read->value);
    }
    return count;
}

static void make_ready(Planner *planner, int op)
{
    ARRAY_PUSH(&planner->ready, op);
    int *ready = planner->ready.items;
    int at = planner->ready.count - 1;
    for (; at > 0 && op < ready[at - 1]; at--)
        ready[at] = ready[at - 1];
    ready[at] = op;
}

static void issue(Planner *planner, int index)
{
    const Trace *trace = planner->trace;
    const int op = planner->ready.items[index];
    memmove(planner->ready.items + index, planner->ready.items + index + 1,
            sizeof(int) * (--planner->ready.count - index));
    planner->waiting[op] = -1;
    word_loads_add(table_of(planner, trace_op(trace, op)), planner->word,
                   planned_unit(trace_op(trace, op)), 1);
    ARRAY_PUSH(&planner->events, (Event){.word = planner->word, .op = op});
    for (const ValueUse *read = uses_begin(trace, op); read < reads_end(trace, op); read++)
        if (takes_a_register(planner, read->value) && planner->values[read->value].is_resident &&
            next_use(planner, read->value) == NEVER)
            release(planner, read->value);
    for (int i = 0; i < trace_op(trace, op)->result_count; i++)
        if (users_exist(&planner->users, trace_result(trace, op, i)))
            settle(planner, trace_result(trace, op, i),
                   planner->word + graph_latency(planner->graph, op));
    const Adjacency *out = &planner->graph->out;
    for (const Edge *edge = edges_begin(out, op); edge < edges_end(out, op); edge++) {
        planner->earliest[edge->to] =
            MAX(planner->earliest[edge->to], planner->word + edge->latency);
        if (--planner->waiting[edge->to] == 0)
            make_ready(planner, edge->to);
    }
}

// Its result would only wait in a register.
static bool is_premature(const Planner *planner, int op)
{
    const Op *own = trace_op(planner->trace, op);
    return op != planner->ready.items[0] && planner->triggers[op] != NO_TRIGGER &&
           !has_issued(planner, planner->triggers[op]) && own->result_count > 0 &&
           growth(planner, op, register_file(own->results[0])) > 0;
}

static bool can_issue(Planner *planner, int op)
{
    const Op *own = trace_op(planner->trace, op);
    if (!has_operands(planner, op) || planner->earliest[op] > planner->word)
        return false;
    for (int i = 0; i < own->result_count; i++) {
        const RegisterFile file = register_file(own->results[i]);
        if (!make_room(planner, op, planned_unit(own), file, growth(planner, op, file)))
            return false;
    }
    return word_loads_has_room(table_of(planner, own), planner->word, planned_unit(own));
}

static bool word_is_full(const Planner *planner)
{
    for (int cluster = 0; cluster < planner->graph->machine.clusters; cluster++)
        if (!word_loads_is_full(&planner->tables[cluster], planner->word))
            return false;
    return true;
}

// An op that issues is replaced in the list by later ones, so the scan goes on from its place.
static void fill_word(Planner *planner)
{
    for (int index = 0, tried = 0;
         index < planner->ready.count && tried < MOST_CANDIDATES && !word_is_full(planner);) {
        const int op = planner->ready.items[index];
        const bool is_candidate = !is_premature(planner, op);
        tried += is_candidate;
        if (is_candidate && can_issue(planner, op))
            issue(planner, index);
        else
            index++;
    }
}

static void start(Planner *planner)
{
    const Trace *trace = planner->trace;
    const Machine *machine = &planner->graph->machine;
    for (int cluster = 0; cluster < machine->clusters; cluster++)
        planner->tables[cluster] = word_loads_create(machine, cluster);
    // Where no spill can be planned, the spiller will find out whether one is needed.
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        planner->registers[file] = machine_can_spill(machine, file)
                                       ? registers_count(&trace->function->allocatable, file)
                                       : INT32_MAX;
    for (int value = 0; value < trace->values.count; value++) {
        planner->values[value] = (ValueState){.next = users_begin(&planner->users, value),
                                              .is_saved = planner->repeatable[value]};
        if (trace_definer(trace, value) == ON_ENTRY && takes_a_register(planner, value) &&
            users_exist(&planner->users, value))
            settle(planner, value, 0);
    }
    const Adjacency *in = &planner->graph->in;
    for (int op = 0; op < trace->ops.count; op++) {
        planner->waiting[op] = (int)(edges_end(in, op) - edges_begin(in, op));
        if (planner->waiting[op] == 0)
            make_ready(planner, op);
    }
}

static int by_word(const void *left, const void *right, void *unused)
{
    (void)unused;
    return ((const Event *)left)->word - ((const Event *)right)->word;
}

static SpillSchedule finish(Planner *planner)
{
    const Trace *trace = planner->trace;
    int last_reloads = 0;
    for (int i = 0; i < trace->at_end.count; i++)
        last_reloads += takes_a_register(planner, trace->at_end.items[i].value) &&
                        !planner->values[trace->at_end.items[i].value].is_resident;
    SpillSchedule schedule = {
        .words = planner->word +
                 last_reloads / slot_set_size(trace->function->machine.units[UNIT_LOAD].slots),
        .added = planner->added + last_reloads};
    // This sort is stable.
    g_qsort_with_data(planner->events.items, planner->events.count, sizeof(Event), by_word, NULL);
    for (int i = 0; i < planner->events.count; i++) {
        Event event = planner->events.items[i];
        event.step.before = schedule.order.count;
        if (event.op >= 0)
            ARRAY_PUSH(&schedule.order, event.op);
        else
            ARRAY_PUSH(&schedule.steps, event.step);
    }
    return schedule;
}

SpillSchedule spill_schedule(const Trace *trace, const Graph *graph, const int *triggers,
                             int distance)
{
    g_autofree ValueState *values = g_new(ValueState, trace->values.count + 1);
    g_autofree int *waiting = g_new(int, trace->ops.count + 1);
    g_autofree int *earliest = g_new0(int, trace->ops.count + 1);
    Planner planner = {.trace = trace,
                       .graph = graph,
                       .triggers = triggers,
                       .distance = distance,
                       .users = users_find(trace),
                       .values = values,
                       .waiting = waiting,
                       .earliest = earliest};
    g_autofree bool *repeatable = planner.repeatable = trace_find_repeatable(trace, &planner.users);
    start(&planner);
    for (; planner.ready.count > 0; planner.word++)
        fill_word(&planner);
    const SpillSchedule schedule = finish(&planner);

    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        ARRAY_FREE(&planner.resident[file]);
    ARRAY_FREE(&planner.ready);
    ARRAY_FREE(&planner.events);
    for (int cluster = 0; cluster < MAX_CLUSTERS; cluster++)
        word_loads_free(&planner.tables[cluster]);
    users_free(&planner.users);
    return schedule;
}

void spill_schedule_free(SpillSchedule *schedule)
{
    ARRAY_FREE(&schedule->order);
    ARRAY_FREE(&schedule->steps);
}
