// The machine has no interlocks: a result must not be read before its latency has passed. Where one
// is still in flight on an edge between blocks, empty words are added on that edge:
//
//     mul r1, r2, r3 | beq r4, r0, next            mul r1, r2, r3 | beq r4, r0, wait
//     ...                                          ...
//                                            wait: (two empty words)
//     next: add r5, r1, 1                    next: add r5, r1, 1
//
// A branch that cannot reach its target is turned round to skip a jump. An extra word never makes a
// hazard, and both steps only add words, so neither can undo the other's work.
#include "sched/block/landing.h"
#include "sched/block/layout.h"

#include <glib.h>

static Landing *find_deadlines(const Function *function)
{
    Landing *deadlines = g_new(Landing, function->blocks.count);
    for (int i = 0; i < function->blocks.count; i++)
        deadlines[i] = landing_uniform(MAX_LATENCY);
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = function->layout.count - 1; i >= 0; i--) {
            const int id = function->layout.items[i];
            const Landing own = landing_deadlines(function, &function->blocks.items[id], deadlines);
            changed |= memcmp(&own, &deadlines[id], sizeof own) != 0;
            deadlines[id] = own;
        }
    }
    return deadlines;
}

static int words_late(const Landing *pending, const Landing *deadlines)
{
    int words = 0;
    for (int resource = 0; resource < RESOURCE_COUNT; resource++)
        words = MAX(words, pending->words[resource] - deadlines->words[resource]);
    return words;
}

static int words_short(const Function *function, const Block *block, int successor,
                       const Landing *deadlines)
{
    Landing pending = landing_uniform(0);
    landing_add_pending(function, block, successor, &pending);
    return words_late(&pending, &deadlines[successor]);
}

// A block of `words` words that only leads to `target`, as yet with no jump.
static int add_filler(Function *function, int from, int words, int target)
{
    const Block *source = &function->blocks.items[from];
    const int id = function_add_block(function, source->frequency, source->loop);
    Block *filler = &function->blocks.items[id];
    filler->packed = true;
    filler->words = words;
    filler->next = target;
    return id;
}

static void pad_taken_edge(Function *function, int id, int words, bool only_way_in)
{
    Op *branch = block_terminator(&function->blocks.items[id]);
    const int target = branch->target;
    if (branch->kind == OP_JUMP) {
        Block *block = &function->blocks.items[id];
        memmove(branch, branch + 1, sizeof(Op) * (block->ops.items + --block->ops.count - branch));
        block->words += words - 1;
        block_append_jump(block, &function->machine, target);
    } else if (only_way_in) {
        branch->target = add_filler(function, id, words, target);
        function_insert_in_layout(function, function_position(function, target), branch->target);
    } else {
        branch->target = add_filler(function, id, words - 1, target);
        block_append_jump(&function->blocks.items[branch->target], &function->machine, target);
        function_insert_aside(function, function_position(function, id), branch->target);
    }
}

static void pad_falling_edge(Function *function, int id, int words)
{
    const int filler = add_filler(function, id, words, function->blocks.items[id].next);
    function->blocks.items[id].next = filler;
    function_insert_in_layout(function, function_position(function, id) + 1, filler);
}

// A block's deadlines include those of the blocks behind it, so each edge need only consider the
// ops of the block that it leaves.
static void pad_block(Function *function, int id, const Landing *deadlines, const int *predecessors)
{
    const Block *block = &function->blocks.items[id];
    const Op *last = block_terminator(block);
    const int next = block->next;
    const int falling = next == NO_BLOCK ? 0 : words_short(function, block, next, deadlines);
    const int taken =
        last && op_has_target(last) ? words_short(function, block, last->target, deadlines) : 0;
    if (taken > 0)
        pad_taken_edge(function, id, taken, predecessors[last->target] == 1);
    if (falling > 0)
        pad_falling_edge(function, id, falling);
}

// The blocks that a pipelined loop's steady state has been split into; the last one closes it.
static IntArray steady_pieces(const Function *function, const Loop *loop)
{
    IntArray pieces = {0};
    for (int id = loop->steady, words = 0; words < loop->record.ii * loop->record.copies;
         id = function->blocks.items[id].next) {
        ARRAY_PUSH(&pieces, id);
        words += function->blocks.items[id].words;
    }
    return pieces;
}

// A result may stay in flight over several pieces, or several passes, and be needed behind an exit.
// That exit waits for it. Left to pad_block, the wait would be in the steady state itself.
static void pad_exits(Function *function, const Loop *loop, const Landing *deadlines,
                      const int *predecessors)
{
    IntArray pieces = steady_pieces(function, loop);
    Landing pending = landing_uniform(0);
    for (int words = 0; words < MAX_LATENCY; words += loop->record.ii * loop->record.copies)
        for (int i = 0; i < pieces.count; i++)
            landing_pass_through(function, &function->blocks.items[pieces.items[i]], &pending);
    for (int i = 0; i < pieces.count; i++) {
        const Block *piece = &function->blocks.items[pieces.items[i]];
        const Op *branch = block_terminator(piece);
        const bool closes = i == pieces.count - 1;
        landing_pass_through(function, piece, &pending);
        if (!branch)
            continue;
        const int exit = closes ? piece->next : branch->target;
        const int words = words_late(&pending, &deadlines[exit]);
        if (words <= words_short(function, piece, exit, deadlines))
            continue;
        if (closes)
            pad_falling_edge(function, pieces.items[i], words);
        else
            pad_taken_edge(function, pieces.items[i], words, predecessors[exit] == 1);
    }
    ARRAY_FREE(&pieces);
}

static void pad_steady_states(Function *function)
{
    g_autofree Landing *deadlines = NULL;
    g_autofree int *predecessors = NULL;
    for (int i = 0; i < function->loops.count; i++) {
        if (function->loops.items[i].epilogues == 0)
            continue;
        if (!deadlines) {
            deadlines = find_deadlines(function);
            predecessors = function_count_predecessors(function);
        }
        pad_exits(function, &function->loops.items[i], deadlines, predecessors);
    }
}

void layout_pad_latencies(Function *function)
{
    pad_steady_states(function);
    g_autofree Landing *deadlines = find_deadlines(function);
    g_autofree int *predecessors = function_count_predecessors(function);
    const int count = function->layout.count;
    g_autofree int *blocks = g_memdup2(function->layout.items, sizeof(int) * count);
    for (int i = 0; i < count; i++)
        pad_block(function, blocks[i], deadlines, predecessors);
}

// The end of a hardware loop is a mark behind its word, and measures from there.
static int branch_origin(const Op *branch)
{
    return branch->word + op_is_counted_branch(branch);
}

static bool relax_once(Function *function)
{
    g_autofree int64_t *start = g_new(int64_t, function->blocks.count);
    int64_t words = 0;
    for (int i = 0; i < function->layout.count; i++) {
        start[function->layout.items[i]] = words;
        words += block_most_words(&function->blocks.items[function->layout.items[i]]);
    }
    bool changed = false;
    for (int i = function->layout.count - 1; i >= 0; i--) {
        const int id = function->layout.items[i];
        Op *branch = block_terminator(&function->blocks.items[id]);
        if (!branch || branch->kind != OP_BRANCH ||
            llabs(start[branch->target] - start[id] - branch_origin(branch)) *
                    machine_word_bytes(&function->machine) <
                function->branch_reach)
            continue;
        const int far = add_filler(function, id, 0, NO_BLOCK);
        block_append_jump(&function->blocks.items[far], &function->machine, branch->target);
        op_invert_branch(branch, function->blocks.items[id].next);
        function->blocks.items[id].next = far;
        function_insert_in_layout(function, i + 1, far);
        changed = true;
    }
    return changed;
}

static void pad_top(Function *function, int id, int words)
{
    const int moved = add_filler(function, id, words, NO_BLOCK);
    Block *blocks = function->blocks.items;
    Block filler = blocks[moved];
    filler.origin = blocks[id].origin;
    filler.is_entry = blocks[id].is_entry;
    filler.next = moved;
    blocks[moved] = blocks[id];
    blocks[moved].origin = NO_ORIGIN;
    blocks[moved].is_entry = false;
    blocks[id] = filler;
    function_insert_in_layout(function, function_position(function, id) + 1, moved);
}

// If the branch unit is not pipelined, it is still busy with the very jump, call or return that
// leads to a block, so the wait can only be in the block itself.
static bool pad_for_branch_unit(Function *function)
{
    const UnitTiming *timing = &function->machine.units[UNIT_BRANCH];
    if (timing->busy == 1)
        return false;
    const int unit = landing_unit_resource(UNIT_BRANCH, __builtin_ctz(timing->slots));
    const int count = function->blocks.count;
    g_autofree Landing *deadlines = find_deadlines(function);
    g_autofree bool *jumped_to = g_new0(bool, count);
    for (int i = 0; i < function->layout.count; i++) {
        const Block *block = &function->blocks.items[function->layout.items[i]];
        const Op *last = block_terminator(block);
        jumped_to[function->layout.items[i]] |= i == 0 || block->is_entry;
        if (last && op_has_target(last))
            jumped_to[last->target] = true;
        if (last && block->next != NO_BLOCK)
            jumped_to[block->next] = true;
    }
    bool changed = false;
    for (int id = 0; id < count; id++) {
        const int words = timing->busy - 1 - deadlines[id].words[unit];
        if (jumped_to[id] && words > 0) {
            pad_top(function, id, words);
            changed = true;
        }
    }
    return changed;
}

void layout_relax_branches(Function *function)
{
    while (relax_once(function) || pad_for_branch_unit(function))
        continue;
}
