// Modulo scheduling as Boolean satisfiability. "Op n issues at time t or later" is a variable, for
// each t in the op's window (the order encoding of Tamura, Taga, Kitagawa and Banbara, Constraints,
// 2009). An edge of latency 2 from a to b is then the clauses
//
//     a >= t  implies  b >= t + 2            for every t
//
// and the slots of each word are an at-most constraint for each class of slots.
//
// In a loop, an edge between strongly connected components can always be met by moving the later
// component on by whole stages. So only the ops of recurrences need times, in windows that their
// own cycles bound, and the formula is complete with no guess at the number of stages. The other
// ops of a sort are interchangeable: they appear only as a count for each word. The recurrences are
// tried alone first, since a proof that they cannot fit is much shorter without the rest.
//
// Where registers count, a result ties its readers to its writer just as a recurrence would
// (life_bounds.c), and every op is timed.
#include "sched/schedulers/exact.h"

#include "sched/graph/bounds.h"
#include "sched/schedulers/live_clauses.h"
#include "sched/schedulers/slot_classes.h"

#include <glib.h>

enum {
    MOST_LITERALS = 1500000,
    // With registers, a formula may be so large that writing it takes longer than a small budget.
    LITERALS_FOR_EACH_CONFLICT = 100,
};

typedef struct Encoding {
    const Graph *graph;
    int ii; // 0 for a block
    int rows;
    const int *room; // NULL if registers are ignored
    const LifeBounds *lives;
    TimedOp *ops;
    Formula formula;
    // By sort: its slots, and a literal for each row and "more than n"; 0 if it has no counted ops.
    SlotSet counted_slots[MAX_SORTS];
    Literal counted[MAX_SORTS];
} Encoding;

static void encode_time(Encoding *encoding, TimedOp *op)
{
    Formula *formula = &encoding->formula;
    op->after_low = formula_variables(formula, op->high - op->low);
    op->in_row = g_new(Literal, encoding->rows);
    for (int row = 0; row < encoding->rows; row++)
        op->in_row[row] = LITERAL_FALSE;
    for (int time = op->low; time <= op->high; time++) {
        Literal *in_row = &op->in_row[floor_mod(time, encoding->rows)];
        if (*in_row == LITERAL_FALSE)
            *in_row = formula_variables(formula, 1);
        FORMULA_CLAUSE(formula, -at_least(op, time + 1), at_least(op, time));
        FORMULA_CLAUSE(formula, -at_least(op, time), at_least(op, time + 1), *in_row);
        if (time - encoding->rows < op->low && time + encoding->rows > op->high) {
            FORMULA_CLAUSE(formula, -*in_row, at_least(op, time));
            FORMULA_CLAUSE(formula, -*in_row, -at_least(op, time + 1));
        }
    }
}

static void encode_place(Encoding *encoding, TimedOp *op, SlotSet slots)
{
    op->in_place = g_new(Literal, encoding->rows * MAX_SLOTS);
    for (int row = 0; row < encoding->rows; row++) {
        Literal clause[MAX_SLOTS + 1] = {-op->in_row[row]};
        for (int slot = 0; slot < MAX_SLOTS; slot++)
            clause[slot + 1] = op->in_place[row * MAX_SLOTS + slot] =
                (slots >> slot & 1) && op->in_row[row] != LITERAL_FALSE
                    ? formula_variables(&encoding->formula, 1)
                    : LITERAL_FALSE;
        formula_clause(&encoding->formula, clause, MAX_SLOTS + 1);
    }
}

static void encode_edges(Encoding *encoding)
{
    const EdgeArray *edges = &encoding->graph->edges;
    for (int i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        const TimedOp *from = &encoding->ops[edge->from];
        if (edge->from == edge->to || from->component != encoding->ops[edge->to].component ||
            (encoding->ii == 0 && edge->distance > 0))
            continue;
        for (int time = from->low; time <= from->high; time++)
            FORMULA_CLAUSE(
                &encoding->formula, -at_least(from, time),
                at_least(&encoding->ops[edge->to], time + edge_delay(edge, encoding->ii)));
    }
}

static void encode_counted_sort(Encoding *encoding, int sort, int count)
{
    const int width = slot_set_size(encoding->counted_slots[sort]);
    const int places = encoding->rows * width;
    const Literal first = encoding->counted[sort] = formula_variables(&encoding->formula, places);
    g_autofree Literal *unused = g_new(Literal, places);
    for (int place = 0; place < places; place++) {
        unused[place] = -(first + place);
        if (place % width > 0)
            FORMULA_CLAUSE(&encoding->formula, unused[place], first + place - 1);
    }
    formula_at_most(&encoding->formula, unused, places, places - count);
}

static void encode_counted_ops(Encoding *encoding)
{
    const Graph *graph = encoding->graph;
    int counts[MAX_SORTS] = {0};
    for (int op = 0; op < graph->ops.count; op++) {
        counts[graph_sort(graph, op)] += !encoding->ops[op].timed;
        encoding->counted_slots[graph_sort(graph, op)] = graph_slots(graph, op);
    }
    for (int sort = 0; sort < MAX_SORTS; sort++)
        if (counts[sort] > 0)
            encode_counted_sort(encoding, sort, counts[sort]);
}

static void push_literal(IntArray *literals, Literal literal)
{
    if (literal != LITERAL_FALSE)
        ARRAY_PUSH(literals, literal);
}

static void encode_slot_class(Encoding *encoding, int row, SlotSet slots, IntArray *users)
{
    const Graph *graph = encoding->graph;
    users->count = 0;
    for (int i = 0; i < graph->ops.count; i++) {
        const TimedOp *op = &encoding->ops[i];
        for (int slot = 0; op->in_place && slot < MAX_SLOTS; slot++)
            if (slots >> slot & 1)
                push_literal(users, op->in_place[row * MAX_SLOTS + slot]);
        if (op->timed && !op->in_place && !(graph_slots(graph, i) & ~slots))
            push_literal(users, op->in_row[row]);
    }
    for (int sort = 0; sort < MAX_SORTS; sort++) {
        const SlotSet own = encoding->counted_slots[sort];
        for (int n = 0; encoding->counted[sort] && !(own & ~slots) && n < slot_set_size(own); n++)
            push_literal(users, encoding->counted[sort] + row * slot_set_size(own) + n);
    }
    formula_at_most(&encoding->formula, users->items, users->count, slot_set_size(slots));
}

static void encode_busy_unit(Encoding *encoding, int row, Unit unit, IntArray *users)
{
    const Graph *graph = encoding->graph;
    const int busy = graph->machine.units[unit].busy;
    for (int slot = 0; busy > 1 && slot < graph->machine.slots; slot++) {
        users->count = 0;
        for (int op = 0; op < graph->ops.count; op++)
            for (int i = 0; graph->ops.items[op].unit == unit && i < busy; i++)
                if (encoding->ii > 0 || i <= row)
                    push_literal(
                        users,
                        encoding->ops[op]
                            .in_place[floor_mod(row - i, encoding->rows) * MAX_SLOTS + slot]);
        formula_at_most(&encoding->formula, users->items, users->count, 1);
    }
}

static void encode(Encoding *encoding, bool with_counted_ops)
{
    const Graph *graph = encoding->graph;
    encoding->formula = formula_create();
    for (int op = 0; op < graph->ops.count; op++) {
        if (encoding->ops[op].timed)
            encode_time(encoding, &encoding->ops[op]);
        if (graph_timing(graph, op)->busy > 1)
            encode_place(encoding, &encoding->ops[op], graph_slots(graph, op));
    }
    encode_edges(encoding);
    if (encoding->room)
        live_clauses_add(&encoding->formula, encoding->lives, encoding->ops, encoding->rows,
                         encoding->room);
    if (with_counted_ops)
        encode_counted_ops(encoding);
    const SlotClasses classes = slot_classes_find(graph);
    IntArray users = {0};
    for (int row = 0; row < encoding->rows; row++) {
        for (int i = 0; i < classes.count; i++)
            encode_slot_class(encoding, row, classes.slots[i], &users);
        for (Unit unit = 0; unit < machine_units_end(&graph->machine); unit++)
            encode_busy_unit(encoding, row, unit, &users);
    }
    ARRAY_FREE(&users);
}

static void release_encoding(Encoding *encoding)
{
    for (int op = 0; op < encoding->graph->ops.count; op++) {
        g_clear_pointer(&encoding->ops[op].in_row, g_free);
        g_clear_pointer(&encoding->ops[op].in_place, g_free);
    }
    formula_free(&encoding->formula);
}

static bool is_too_large(const Encoding *encoding, int conflicts)
{
    const Graph *graph = encoding->graph;
    const int64_t places = (int64_t)encoding->rows * graph->machine.slots;
    int64_t literals = encoding->ii > 0 ? places * places : 0;
    for (int i = 0; i < graph->ops.count; i++) {
        const TimedOp *op = &encoding->ops[i];
        const int64_t window = op->timed ? (int64_t)op->high - op->low + 1 : 0;
        literals += window * (edges_end(&graph->out, i) - edges_begin(&graph->out, i)) +
                    (op->timed ? places * graph_timing(graph, i)->busy : 0) + 2 * window;
    }
    if (encoding->room && literals <= MOST_LITERALS)
        literals +=
            live_clauses_size(encoding->lives, encoding->ops, encoding->rows, encoding->room);
    return literals > MOST_LITERALS || (encoding->room && conflicts > 0 &&
                                        literals > (int64_t)conflicts * LITERALS_FOR_EACH_CONFLICT);
}

static void read_timed_ops(const Encoding *encoding, Schedule *schedule)
{
    for (int i = 0; i < encoding->graph->ops.count; i++) {
        const TimedOp *op = &encoding->ops[i];
        int time = op->low;
        while (op->timed && formula_holds(&encoding->formula, at_least(op, time + 1)))
            time++;
        schedule->time[i] = time;
        for (int slot = 0; op->in_place && slot < MAX_SLOTS; slot++)
            if (formula_holds(&encoding->formula,
                              op->in_place[floor_mod(time, encoding->rows) * MAX_SLOTS + slot]))
                schedule->slot[i] = slot;
    }
}

// The first time from `start` whose word has room left for a counted op of the sort.
static int take_counted_place(const Encoding *encoding, int sort, int start, int *taken)
{
    const int width = slot_set_size(encoding->counted_slots[sort]);
    for (int time = start;; time++) {
        const int row = floor_mod(time, encoding->rows);
        int *count = &taken[row * MAX_SORTS + sort];
        if (*count < width &&
            formula_holds(&encoding->formula, encoding->counted[sort] + row * width + *count)) {
            ++*count;
            return time;
        }
    }
}

// Gives each component the first stage, or each counted op the first word, that its inputs allow.
static void place_components(const Encoding *encoding, const Components *components,
                             Schedule *schedule)
{
    const Graph *graph = encoding->graph;
    g_autofree int *taken = g_new0(int, encoding->rows *MAX_SORTS);
    for (int component = 0; component < components->count; component++) {
        const int *members = components->members + components->first[component];
        const int size = component_size(components, component);
        int shift = NO_PATH;
        for (const int *op = members; op < members + size; op++) {
            shift = MAX(shift, -schedule->time[*op]);
            for (const Edge *edge = edges_begin(&graph->in, *op); edge < edges_end(&graph->in, *op);
                 edge++)
                if (components->of_op[edge->from] != component)
                    shift = MAX(shift, schedule->time[edge->from] + edge_delay(edge, encoding->ii) -
                                           schedule->time[*op]);
        }
        for (const int *op = members; op < members + size; op++)
            schedule->time[*op] +=
                encoding->ops[*op].timed
                    ? ceil_div(shift, encoding->ii) * encoding->ii
                    : take_counted_place(encoding, graph_sort(graph, *op), shift, taken);
    }
}

// Anchors each component's first op in the first stage, and that of the largest in word 0. Returns
// how many ops are only counted.
static int find_windows(Encoding *encoding, const Components *components)
{
    const Graph *graph = encoding->graph;
    const int count = graph->ops.count;
    g_autofree int *after = g_new(int, count);
    g_autofree int *before = g_new(int, count);
    int largest = 0;
    int counted = 0;
    for (int component = 0; component < components->count; component++)
        if (component_size(components, component) > component_size(components, largest))
            largest = component;
    for (int component = 0; component < components->count; component++) {
        const int *members = components->members + components->first[component];
        const int size = component_size(components, component);
        for (const int *op = members; op < members + size; op++)
            encoding->ops[*op].component = component;
        if (size == 1 && graph_timing(graph, members[0])->busy == 1 && !encoding->room) {
            counted++;
            continue;
        }
        for (int op = 0; op < count; op++)
            after[op] = before[op] = op == members[0] ? 0 : NO_PATH;
        graph_longest_paths(graph, encoding->ii, FORWARD, after);
        graph_longest_paths(graph, encoding->ii, BACKWARD, before);
        if (encoding->room)
            life_bounds_narrow(encoding->lives, members[0], after, before);
        const int last_anchor = component == largest ? 0 : encoding->ii - 1;
        for (const int *op = members; op < members + size; op++)
            encoding->ops[*op] = (TimedOp){.timed = true,
                                           .component = component,
                                           .low = after[*op],
                                           .high = last_anchor - before[*op]};
    }
    return counted;
}

static bool has_empty_window(const Encoding *encoding)
{
    for (int op = 0; op < encoding->graph->ops.count; op++)
        if (encoding->ops[op].low > encoding->ops[op].high)
            return true;
    return false;
}

static ExactAnswer solve_loop(const Graph *graph, const ExactRequest *request,
                              const LifeBounds *lives, Schedule *schedule)
{
    Components components = components_find(graph);
    g_autofree TimedOp *ops = g_new0(TimedOp, graph->ops.count);
    Encoding encoding = {.graph = graph,
                         .ii = schedule->ii,
                         .rows = schedule->ii,
                         .room = request->room,
                         .lives = lives,
                         .ops = ops};
    const int counted = find_windows(&encoding, &components);
    ExactAnswer answer = has_empty_window(&encoding)                   ? EXACT_IMPOSSIBLE
                         : is_too_large(&encoding, request->conflicts) ? EXACT_UNKNOWN
                                                                       : EXACT_FOUND;
    for (int whole = counted == 0; whole <= 1 && answer == EXACT_FOUND; whole++) {
        encode(&encoding, whole);
        answer = formula_solve(&encoding.formula, request->conflicts);
        if (whole && answer == EXACT_FOUND) {
            read_timed_ops(&encoding, schedule);
            place_components(&encoding, &components, schedule);
            slot_classes_assign(graph, schedule);
        }
        release_encoding(&encoding);
    }
    components_free(&components);
    return answer;
}

static ExactAnswer solve_tied_loop(const LifeBounds *lives, const ExactRequest *request,
                                   Schedule *schedule)
{
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        if (lives->spare[file] < 0)
            return EXACT_IMPOSSIBLE;
    Graph tied = life_bounds_tie(lives);
    Bounds bounds = bounds_find(&tied);
    const ExactAnswer answer = bounds.rec_mii > schedule->ii
                                   ? EXACT_IMPOSSIBLE
                                   : solve_loop(&tied, request, lives, schedule);
    bounds_free(&bounds);
    graph_free(&tied);
    return answer;
}

ExactAnswer exact_schedule_loop(const Graph *graph, const ExactRequest *request, Schedule *schedule)
{
    if (!request->room)
        return solve_loop(graph, request, NULL, schedule);
    LifeBounds lives = life_bounds_find(graph, schedule->ii, request->room);
    const ExactAnswer answer = solve_tied_loop(&lives, request, schedule);
    life_bounds_free(&lives);
    return answer;
}

// The ops confined to a class of slots must fit it between any start and any end.
static bool windows_have_room(const Graph *graph, const TimedOp *ops, int words)
{
    const SlotClasses classes = slot_classes_find(graph);
    g_autofree int *ending = g_new(int, words);
    for (int i = 0; i < classes.count; i++) {
        for (int start = 0; start < words; start++) {
            memset(ending, 0, sizeof(int) * words);
            for (int op = 0; op < graph->ops.count; op++)
                if (ops[op].low >= start && !(graph_slots(graph, op) & ~classes.slots[i]))
                    ending[ops[op].high]++;
            for (int end = start, room = 0; end < words; end++) {
                room += slot_set_size(classes.slots[i]) - ending[end];
                if (room < 0)
                    return false;
            }
        }
    }
    return true;
}

static ExactAnswer solve_block(const Graph *graph, const ExactRequest *request,
                               const LifeBounds *lives, int words, Schedule *schedule)
{
    const int *release = request->release;
    const int count = graph->ops.count;
    g_autofree int *depth = release ? g_memdup2(release, sizeof(int) * count) : g_new0(int, count);
    g_autofree int *height = graph_depths(graph, 0, BACKWARD);
    g_autofree TimedOp *ops = g_new0(TimedOp, count);
    graph_longest_paths(graph, 0, FORWARD, depth);
    for (int op = 0; op < count; op++)
        ops[op] = (TimedOp){.timed = true, .low = depth[op], .high = words - 1 - height[op]};
    Encoding encoding = {
        .graph = graph, .rows = words, .room = request->room, .lives = lives, .ops = ops};
    if (has_empty_window(&encoding))
        return EXACT_IMPOSSIBLE;
    if (is_too_large(&encoding, request->conflicts))
        return EXACT_UNKNOWN;
    if (!windows_have_room(graph, ops, words))
        return EXACT_IMPOSSIBLE;
    encode(&encoding, false);
    const ExactAnswer answer = formula_solve(&encoding.formula, request->conflicts);
    if (answer == EXACT_FOUND) {
        read_timed_ops(&encoding, schedule);
        slot_classes_assign(graph, schedule);
    }
    release_encoding(&encoding);
    return answer;
}

ExactAnswer exact_schedule_block(const Graph *graph, const ExactRequest *request, int words,
                                 Schedule *schedule)
{
    if (!request->room)
        return solve_block(graph, request, NULL, words, schedule);
    LifeBounds lives = life_bounds_find(graph, 0, request->room);
    const ExactAnswer answer = solve_block(graph, request, &lives, words, schedule);
    life_bounds_free(&lives);
    return answer;
}
