// Register pressure relief by simulated annealing (Kirkpatrick, Gelatt and Vecchi, Science, 1983).
// A modulo scheduler may place an op long before its reader, which ties up a register meanwhile:
//
//     lw a | lw b | lw c                 lw a
//     ...                                use a | lw b
//     use a ... use b ... use c          use b | lw c         one value is live at a time
//
// A move shifts one op in time and pushes along whatever its edges require, so every state meets
// the dependences. Slots are a soft constraint: an overfull word is a cost, which the move tries to
// repair by sending one of that word's ops elsewhere. That keeps a schedule mobile even when every
// slot is taken. The random numbers have a fixed seed.
#include "sched/schedulers/relief.h"

#include "sched/graph/lifetimes.h"
#include "sched/graph/paths.h"
#include "sched/schedulers/slot_classes.h"

#include <glib.h>

enum {
    // Costs, in which one word of one lifetime counts 2.
    LIFETIME_COST = 2,
    STRAY_COST = 1,    // a word outside where the op would be with unlimited slots
    EXCESS_COST = 30,  // a result too many in one word
    FOCUSED_MOVES = 5, // in 16, on the ops of overfull words
    MOST_PUSHED = 7,
    MOST_REPAIRS = 3,
    NO_LINK = -1,
};

// Each goes from the first value to the last in the course of a run.
typedef struct Regime {
    double first_temperature;
    double last_temperature;
    int first_overflow_cost; // of an op too many in one word
    int last_overflow_cost;
} Regime;

// The first is for a schedule that has to change much, and ends as soon as it fits.
static const Regime hot = {30, 5, 60, 500};
static const Regime cool = {6, 0.7, 24, 72};

// A result's lifetime, as it is counted in `live`.
typedef struct Lifetime {
    int op;
    int latency;
    RegisterFile file;
    int start;
    int end;
    KeepArray kept_by; // besides its own latency
} Lifetime;

typedef struct OpState {
    int time;
    int counted_time; // as the rows know it; a move is only counted once all its pushes are done
    int row;
    int home_low;
    int home_high;
    int next_in_row;
    int previous_in_row;
    bool row_is_fixed;  // its unit is busy
    IntArray classes;   // of slots, that it is confined to
    IntArray lifetimes; // that depend on its time: those of its results, and those that it keeps
} OpState;

typedef struct Moved {
    int op;
    int from;
} Moved;

typedef struct Annealer {
    const Graph *graph;
    const ReliefRequest *request;
    int ii;
    SlotClasses classes;
    OpState *ops;
    Lifetime *lifetimes;
    int *first_in_row;
    int *room; // by row and class
    int *row_overflow;
    int *live[MAX_REGISTER_FILES];
    int overflow;
    int excess;
    int spread; // the costs of lifetimes and of straying
    Moved journal[MOST_PUSHED];
    int moved;
    uint64_t random;
} Annealer;

static int random_below(Annealer *annealer, int bound)
{
    annealer->random = annealer->random * 6364136223846793005U + 1442695040888963407U;
    return (int)((annealer->random >> 32) * (uint32_t)bound >> 32);
}

static void count_in_row(Annealer *annealer, const OpState *op, int change)
{
    const int row = op->row;
    int *room = annealer->room + row * annealer->classes.count;
    int overflow = 0;
    for (int i = 0; i < op->classes.count; i++) {
        int *left = &room[op->classes.items[i]];
        overflow += MAX(0, change - *left) - MAX(0, -*left);
        *left -= change;
    }
    annealer->row_overflow[row] += overflow;
    annealer->overflow += overflow;
    annealer->spread +=
        change * STRAY_COST *
        MAX(0, MAX(op->home_low - op->counted_time, op->counted_time - op->home_high));
}

static void enter_row(Annealer *annealer, int index)
{
    OpState *op = &annealer->ops[index];
    const int row = op->row = floor_mod(op->time, annealer->ii);
    op->counted_time = op->time;
    count_in_row(annealer, op, 1);
    op->previous_in_row = NO_LINK;
    op->next_in_row = annealer->first_in_row[row];
    if (op->next_in_row != NO_LINK)
        annealer->ops[op->next_in_row].previous_in_row = index;
    annealer->first_in_row[row] = index;
}

static void change_row(Annealer *annealer, int index)
{
    const OpState *op = &annealer->ops[index];
    count_in_row(annealer, op, -1);
    if (op->next_in_row != NO_LINK)
        annealer->ops[op->next_in_row].previous_in_row = op->previous_in_row;
    if (op->previous_in_row != NO_LINK)
        annealer->ops[op->previous_in_row].next_in_row = op->next_in_row;
    else
        annealer->first_in_row[op->row] = op->next_in_row;
    enter_row(annealer, index);
}

static void count_moved_ops(Annealer *annealer, int first)
{
    for (int i = first; i < annealer->moved; i++) {
        const int index = annealer->journal[i].op;
        if (annealer->ops[index].counted_time != annealer->ops[index].time)
            change_row(annealer, index);
    }
}

// Counts one more result from `from` up to `to`, or one fewer if they are the other way round.
static void count_live(Annealer *annealer, RegisterFile file, int from, int to)
{
    if (from == to)
        return;
    int *live = annealer->live[file];
    const int limit = annealer->request->limit[file];
    int row = floor_mod(MIN(from, to), annealer->ii);
    for (int words = abs(to - from); words > 0; words--) {
        annealer->excess += from < to ? live[row]++ >= limit : -(live[row]-- > limit);
        row = row + 1 == annealer->ii ? 0 : row + 1;
    }
}

// Past one II, a lifetime also takes another copy of the steady state.
static int lifetime_cost(const Annealer *annealer, const Lifetime *life)
{
    return LIFETIME_COST * (life->end - life->start + (life->end - life->start > annealer->ii));
}

static void update_lifetime(Annealer *annealer, int result)
{
    Lifetime *life = &annealer->lifetimes[result];
    const int start = annealer->ops[life->op].time;
    int end = start + life->latency;
    for (int i = 0; i < life->kept_by.count; i++)
        end =
            MAX(end, annealer->ops[life->kept_by.items[i].user].time + life->kept_by.items[i].lag);
    count_live(annealer, life->file, start, life->start);
    count_live(annealer, life->file, life->end, end);
    annealer->spread -= lifetime_cost(annealer, life);
    life->start = start;
    life->end = end;
    annealer->spread += lifetime_cost(annealer, life);
}

static void update_moved_lifetimes(Annealer *annealer)
{
    for (int i = 0; i < annealer->moved; i++) {
        const IntArray *lifetimes = &annealer->ops[annealer->journal[i].op].lifetimes;
        for (int j = 0; j < lifetimes->count; j++)
            update_lifetime(annealer, lifetimes->items[j]);
    }
}

// False if too many ops would have to follow; the journal still has those that did.
static bool push(Annealer *annealer, int index, int time)
{
    const int from = annealer->ops[index].time;
    if (annealer->moved == MOST_PUSHED ||
        (annealer->ops[index].row_is_fixed && (time - from) % annealer->ii != 0))
        return false;
    annealer->journal[annealer->moved++] = (Moved){index, from};
    annealer->ops[index].time = time;
    const bool later = time > from;
    const Adjacency *side = later ? &annealer->graph->out : &annealer->graph->in;
    for (const Edge *edge = edges_begin(side, index); edge < edges_end(side, index); edge++) {
        const int delay = edge_delay(edge, annealer->ii);
        const int other = later ? edge->to : edge->from;
        if (annealer->ops[edge->to].time < annealer->ops[edge->from].time + delay &&
            !push(annealer, other, annealer->ops[index].time + (later ? delay : -delay)))
            return false;
    }
    return true;
}

// Where the op can go with no other moving, within one II of where it is.
static void find_slack(const Annealer *annealer, int index, int *low, int *high)
{
    const Graph *graph = annealer->graph;
    *low = annealer->ops[index].time - annealer->ii;
    *high = annealer->ops[index].time + annealer->ii;
    for (const Edge *edge = edges_begin(&graph->in, index); edge < edges_end(&graph->in, index);
         edge++)
        if (edge->from != index)
            *low = MAX(*low, annealer->ops[edge->from].time + edge_delay(edge, annealer->ii));
    for (const Edge *edge = edges_begin(&graph->out, index); edge < edges_end(&graph->out, index);
         edge++)
        if (edge->to != index)
            *high = MIN(*high, annealer->ops[edge->to].time - edge_delay(edge, annealer->ii));
}

static int propose_time(Annealer *annealer, int index)
{
    const int time = annealer->ops[index].time;
    const int direction = random_below(annealer, 2) ? 1 : -1;
    const int kind = random_below(annealer, 16);
    if (kind == 0 || annealer->ops[index].row_is_fixed)
        return time + direction * annealer->ii;
    int low = time;
    int high = time;
    if (kind < 8)
        find_slack(annealer, index, &low, &high);
    const int edge_of_slack = direction > 0 ? high : low;
    if (edge_of_slack == time)
        return time + direction * (kind < 14 ? 1 : 2);
    const int span = abs(edge_of_slack - time);
    return edge_of_slack - direction * random_below(annealer, kind < 4 ? MIN(span, 3) : span);
}

static int random_op_in_row(Annealer *annealer, int row, int except)
{
    int chosen = except;
    int seen = 0;
    for (int op = annealer->first_in_row[row]; op != NO_LINK; op = annealer->ops[op].next_in_row)
        if (op != except && random_below(annealer, ++seen) == 0)
            chosen = op;
    return chosen;
}

// Sends an op of the word that `arrival` overfilled to the word that it left, or a step towards it.
static bool repair(Annealer *annealer, Moved arrival)
{
    const int ii = annealer->ii;
    const int now = annealer->ops[arrival.op].time;
    const int other = random_op_in_row(annealer, annealer->ops[arrival.op].row, arrival.op);
    const int shift = floor_mod(arrival.from - now + ii / 2, ii) - ii / 2;
    const int time = annealer->ops[other].time;
    int low = time - 1;
    int high = time + 1;
    if (abs(shift) > 1)
        find_slack(annealer, other, &low, &high);
    if (time + shift >= low && time + shift <= high)
        return shift == 0 || push(annealer, other, time + shift);
    return push(annealer, other, time + (shift > 0 ? 1 : -1));
}

// The surplus of an overfull word has to be passed on until it meets a free slot, so the ops of
// such words are picked more often.
static int choose_op(Annealer *annealer)
{
    if (annealer->overflow == 0 || random_below(annealer, 16) >= FOCUSED_MOVES)
        return random_below(annealer, annealer->graph->ops.count);
    int row = random_below(annealer, annealer->ii);
    while (annealer->row_overflow[row] == 0)
        row = row + 1 == annealer->ii ? 0 : row + 1;
    return random_op_in_row(annealer, row, NO_LINK);
}

static bool make_move(Annealer *annealer)
{
    const int overflow = annealer->overflow;
    const int index = choose_op(annealer);
    annealer->moved = 0;
    if (!push(annealer, index, propose_time(annealer, index)))
        return false;
    count_moved_ops(annealer, 0);
    for (int i = 0, repairs = 0;
         i < annealer->moved && repairs < MOST_REPAIRS && annealer->overflow > overflow; i++) {
        const Moved arrival = annealer->journal[i];
        const int counted = annealer->moved;
        if (annealer->row_overflow[annealer->ops[arrival.op].row] == 0)
            continue;
        repairs++;
        if (!repair(annealer, arrival))
            return false;
        count_moved_ops(annealer, counted);
    }
    return true;
}

static void undo_times(Annealer *annealer)
{
    for (int i = annealer->moved - 1; i >= 0; i--)
        annealer->ops[annealer->journal[i].op].time = annealer->journal[i].from;
    count_moved_ops(annealer, 0);
}

static int total_cost(const Annealer *annealer, int overflow_cost)
{
    return overflow_cost * annealer->overflow + EXCESS_COST * annealer->excess + annealer->spread;
}

// A move is taken if it costs less than a random allowance, which is uniform rather than
// exponential so that no result depends on the host's mathematics library.
static void step(Annealer *annealer, double temperature, int overflow_cost)
{
    const int overflow = annealer->overflow;
    const int before = total_cost(annealer, overflow_cost);
    if (!make_move(annealer) || annealer->overflow > overflow + 1) {
        undo_times(annealer);
        return;
    }
    update_moved_lifetimes(annealer);
    const int halvings = __builtin_ctz(random_below(annealer, INT32_MAX) | 1 << 16);
    const double allowance = temperature * 0.7 * (halvings + random_below(annealer, 64) / 64.0);
    if (total_cost(annealer, overflow_cost) - before > allowance) {
        undo_times(annealer);
        update_moved_lifetimes(annealer);
    }
}

static void add_keep(Annealer *annealer, Keep keep)
{
    ARRAY_PUSH(&annealer->lifetimes[keep.result].kept_by, keep);
    ARRAY_PUSH(&annealer->ops[keep.user].lifetimes, keep.result);
}

static void find_lifetimes(Annealer *annealer, const Schedule *schedule)
{
    const Graph *graph = annealer->graph;
    for (int result = 0; result < graph->results.count; result++) {
        const int op = graph->results.items[result].op;
        const RegisterFile file = graph->results.items[result].file;
        annealer->lifetimes[result] = (Lifetime){.op = op,
                                                 .latency = graph_latency(graph, op),
                                                 .file = file,
                                                 .start = schedule->time[op],
                                                 .end = schedule->time[op]};
        ARRAY_PUSH(&annealer->ops[op].lifetimes, result);
        if (!annealer->live[file])
            annealer->live[file] = g_new0(int, annealer->ii);
    }
    KeepArray keeps = lifetime_keeps(graph, annealer->ii);
    for (int i = graph->results.count; i < keeps.count; i++)
        add_keep(annealer, keeps.items[i]);
    ARRAY_FREE(&keeps);
}

// An op's home is the span from its earliest to its latest time in the shortest possible schedule,
// centred on this one. Straying from it lengthens the prologue and the epilogues.
static void find_homes(Annealer *annealer, const Schedule *schedule)
{
    const int count = annealer->graph->ops.count;
    g_autofree int *depth = graph_depths(annealer->graph, annealer->ii, FORWARD);
    g_autofree int *height = graph_depths(annealer->graph, annealer->ii, BACKWARD);
    int length = annealer->ii - 1;
    int64_t sum = 0;
    for (int op = 0; op < count; op++)
        length = MAX(length, depth[op]);
    for (int op = 0; op < count; op++)
        sum += 2 * schedule->time[op] - (depth[op] + length - height[op]);
    const int offset = (int)(sum / (2 * count));
    for (int op = 0; op < count; op++) {
        annealer->ops[op].home_low = offset + depth[op];
        annealer->ops[op].home_high = offset + length - height[op];
    }
}

static void load_schedule(Annealer *annealer, const Schedule *schedule)
{
    const SlotClasses *classes = &annealer->classes;
    for (int row = 0; row < annealer->ii; row++) {
        annealer->first_in_row[row] = NO_LINK;
        for (int i = 0; i < classes->count; i++)
            annealer->room[row * classes->count + i] = slot_set_size(classes->slots[i]);
    }
    for (int index = 0; index < annealer->graph->ops.count; index++) {
        const UnitTiming *timing = graph_timing(annealer->graph, index);
        OpState *op = &annealer->ops[index];
        op->time = schedule->time[index];
        op->row_is_fixed = timing->busy > 1;
        const SlotSet slots =
            op->row_is_fixed ? 1U << schedule->slot[index] : graph_slots(annealer->graph, index);
        for (int i = 0; i < classes->count; i++)
            if (!(slots & ~classes->slots[i]))
                ARRAY_PUSH(&op->classes, i);
        enter_row(annealer, index);
    }
    for (int result = 0; result < annealer->graph->results.count; result++)
        update_lifetime(annealer, result);
}

static bool anneal(Annealer *annealer, int *best_times, int *moves_made)
{
    const int count = annealer->graph->ops.count;
    const int rounds = annealer->request->moves_per_op;
    const Regime *regime = annealer->overflow > 0 || annealer->excess > 0 ? &hot : &cool;
    int64_t best = INT64_MAX;
    for (int round = 0; round <= rounds; round++) {
        const double done = (double)round / MAX(1, rounds);
        const double temperature = regime->first_temperature +
                                   (regime->last_temperature - regime->first_temperature) * done;
        const int overflow_cost =
            regime->first_overflow_cost +
            (int)((regime->last_overflow_cost - regime->first_overflow_cost) * done * done);
        *moves_made += count;
        for (int i = 0; i < count; i++) {
            const int64_t score = ((int64_t)annealer->excess << 32) + annealer->spread;
            if (annealer->overflow == 0 && score < best) {
                best = score;
                for (int op = 0; op < count; op++)
                    best_times[op] = annealer->ops[op].time;
                if (regime == &hot && annealer->excess == 0)
                    return true;
            }
            step(annealer, temperature, overflow_cost);
        }
    }
    return best != INT64_MAX;
}

Schedule relief_paced_start(const Graph *graph, int ii)
{
    const int count = graph->ops.count;
    g_autofree int *depth = graph_depths(graph, 0, FORWARD);
    int length = ii;
    for (int op = 0; op < count; op++)
        length = MAX(length, depth[op]);
    length += length / 16;
    Schedule schedule = schedule_create(graph, ii);
    int ops_of[MAX_CLUSTERS] = {0};
    for (int op = 0; op < count; op++)
        schedule.time[op] = ops_of[graph_cluster(graph, op)]++;
    for (int op = 0; op < count; op++)
        schedule.time[op] =
            (int)((int64_t)schedule.time[op] * length / ops_of[graph_cluster(graph, op)]);
    graph_longest_paths(graph, ii, FORWARD, schedule.time);
    return schedule;
}

bool relief_anneal(const Graph *graph, const ReliefRequest *request, Schedule *schedule,
                   int *moves_made)
{
    const int ii = schedule->ii;
    const SlotClasses classes = slot_classes_find(graph);
    g_autofree OpState *ops = g_new0(OpState, graph->ops.count);
    g_autofree Lifetime *lifetimes = g_new0(Lifetime, graph->results.count + 1);
    g_autofree int *rows = g_new0(int, (size_t)ii * (2 + classes.count));
    Annealer annealer = {.graph = graph,
                         .request = request,
                         .ii = ii,
                         .classes = classes,
                         .ops = ops,
                         .lifetimes = lifetimes,
                         .first_in_row = rows,
                         .row_overflow = rows + ii,
                         .room = rows + 2 * ii,
                         .random = 1};
    find_lifetimes(&annealer, schedule);
    find_homes(&annealer, schedule);
    load_schedule(&annealer, schedule);
    const bool found = anneal(&annealer, schedule->time, moves_made);
    for (int op = 0; op < graph->ops.count; op++) {
        ARRAY_FREE(&ops[op].classes);
        ARRAY_FREE(&ops[op].lifetimes);
    }
    for (int result = 0; result < graph->results.count; result++)
        ARRAY_FREE(&lifetimes[result].kept_by);
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        g_free(annealer.live[file]);
    schedule_normalize(graph, schedule);
    return found && slot_classes_assign(graph, schedule);
}
