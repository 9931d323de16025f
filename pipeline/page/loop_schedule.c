#include "pipeline/page/loop_schedule.h"

#include "sched/graph/graph_file.h"

enum { MAX_PATH_OPS = 3000, NO_WRITER = -1, NO_FIT = -1 };

// How many ops have their own names in the words, if the kernel starts at time `start`. Branches
// are turned round or taken over by the hardware, so they need not be there.
static int count_matches(const LoopRecord *record, const ShownWords *kernel, int start)
{
    int matches = 0;
    for (int op = 0; op < record->graph.ops.count; op++) {
        const GraphOp *wanted = &record->graph.ops.items[op];
        const Operation *found = word_operation_in(
            &kernel->items[floor_mod(record->schedule.time[op] - start, kernel->count)],
            record->schedule.slot[op]);
        if (found && found->form->unit == wanted->unit)
            matches += 1 + (g_strcmp0(found->form->name, wanted->name) == 0);
        else if (wanted->unit != UNIT_BRANCH)
            return NO_FIT;
    }
    return matches;
}

// The record comes from a file, which may be damaged.
static bool has_sound_schedule(const LoopRecord *record, const ShownWords *kernel)
{
    if (!record->schedule.time || record->ii <= 0 || kernel->count != record->ii)
        return false;
    for (int op = 0; op < record->graph.ops.count; op++)
        if (record->schedule.time[op] < 0 || record->schedule.time[op] > GRAPH_MAX_EDGES ||
            record->schedule.slot[op] < 0 || record->schedule.slot[op] >= MAX_SLOTS)
            return false;
    return true;
}

// The kernel starts within II words of the time when the first iteration has only II words left.
static bool take_modulo_schedule(const LoopRecord *record, const ShownWords *kernel,
                                 LoopSchedule *loop)
{
    if (!has_sound_schedule(record, kernel))
        return false;
    const int length = schedule_length(&record->graph, &record->schedule);
    int most = NO_FIT;
    for (int start = length - record->ii; start < length; start++) {
        const int matches = count_matches(record, kernel, start);
        if (matches > most) {
            most = matches;
            loop->start = start;
        }
    }
    if (most == NO_FIT)
        return false;
    loop->graph = graph_copy(&record->graph);
    loop->schedule = schedule_copy(&record->graph, &record->schedule);
    loop->repeats = true;
    return true;
}

// Drops the words after the last branch to the first. Returns whether there is one.
static bool cut_at_back_branch(ShownWords *path)
{
    int kept = 0;
    bool repeats = false;
    for (int index = 0, ops = 0; index < path->count && ops < MAX_PATH_OPS; index++) {
        const ShownWord *word = &path->items[index];
        bool goes_back = false;
        uint32_t target;
        for (int i = 0; i < word->count; i++)
            goes_back |= word_target_of(word, &word->operations[i], &target) &&
                         target == path->items[0].address;
        repeats |= goes_back;
        kept = goes_back || !repeats ? index + 1 : kept;
        ops += word->count;
    }
    path->count = kept;
    return repeats;
}

typedef struct Writer {
    int op;
    int distance; // in iterations
} Writer;

static void forget_writers(Writer writers[REGISTER_INDEXES])
{
    for (int i = 0; i < REGISTER_INDEXES; i++)
        writers[i].op = NO_WRITER;
}

static void add_reads(const Operation *operation, int op, const Writer *writers, int distance,
                      Graph *graph)
{
    for (int i = 0; i < SOURCE_ROLES; i++) {
        if (!operand_is_register(operation->sources[i]))
            continue;
        const Writer writer = writers[operand_register_index(operation->sources[i])];
        if (writer.op != NO_WRITER && writer.distance == distance)
            graph_add_edge(graph, (Edge){.from = writer.op,
                                         .to = op,
                                         .latency = graph_latency(graph, writer.op),
                                         .distance = distance,
                                         .value = true});
    }
}

// Walks the path once, and adds the edges of one distance. All of a word reads before any writes.
static void add_flow(const ShownWords *path, Writer *writers, int distance, Graph *graph)
{
    int first = 0;
    for (const ShownWord *word = path->items; word < path->items + path->count; word++) {
        for (int i = 0; i < word->count; i++)
            add_reads(&word->operations[i], first + i, writers, distance, graph);
        for (int i = 0; i < word->count; i++)
            if (operand_is_register(word->operations[i].result))
                writers[operand_register_index(word->operations[i].result)] =
                    (Writer){first + i, 0};
        for (int i = 0; i < word->count; i++)
            if (word->operations[i].form->action == ACTION_CALL)
                forget_writers(writers);
        first += word->count;
    }
}

static void add_ops(const ShownWords *path, Graph *graph)
{
    for (const ShownWord *word = path->items; word < path->items + path->count; word++) {
        for (const Operation *op = word->operations; op < word->operations + word->count; op++) {
            graph_add_timed_op(graph, op->form->name, op->form->unit,
                               machine_form_latency(&graph->machine, op->form));
            if (operand_is_register(op->result))
                graph_add_result(graph,
                                 op->result.kind == OPERAND_VECTOR ? FILE_VECTOR : FILE_SCALAR);
        }
    }
}

static void read_from_words(const Machine *machine, ShownWords *path, LoopSchedule *loop)
{
    *loop = (LoopSchedule){
        .graph.machine = *machine, .is_from_words = true, .repeats = cut_at_back_branch(path)};
    add_ops(path, &loop->graph);
    Writer writers[REGISTER_INDEXES];
    forget_writers(writers);
    add_flow(path, writers, 0, &loop->graph);
    for (int i = 0; i < REGISTER_INDEXES; i++)
        writers[i].distance = 1;
    if (loop->repeats)
        add_flow(path, writers, 1, &loop->graph);
    graph_finish(&loop->graph);

    loop->schedule = schedule_create(&loop->graph, MAX(path->count, 1));
    for (int word = 0, op = 0; word < path->count; word++) {
        for (int i = 0; i < path->items[word].count; i++, op++) {
            loop->schedule.time[op] = word;
            loop->schedule.slot[op] = path->items[word].operations[i].slot;
        }
    }
}

LoopSchedule loop_schedule_find(const Program *program, const LoopRecord *record)
{
    LoopSchedule loop = {0};
    ShownWords words = words_read(program, record->steady_start, record->steady_words);
    if (!take_modulo_schedule(record, &words, &loop))
        read_from_words(program_machine(program), &words, &loop);
    ARRAY_FREE(&words);
    loop.closing = NO_CLOSING_OP;
    for (int op = 0; op < loop.graph.ops.count; op++)
        if (loop.graph.ops.items[op].unit == UNIT_BRANCH &&
            floor_mod(loop.schedule.time[op] + 1 - loop.start, loop.schedule.ii) == 0)
            loop.closing = op;
    return loop;
}

void loop_schedule_free(LoopSchedule *loop)
{
    graph_free(&loop->graph);
    schedule_free(&loop->schedule);
}
