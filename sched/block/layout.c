#include "sched/block/layout.h"

#include <glib.h>

// Scheduling takes quadratic time, and longer blocks have enough parallelism in their parts.
enum { MOST_SUPERBLOCK_OPS = 1500, MOST_BLOCK_OPS = 3000 };

static int skip_empty(const Function *function, int start)
{
    int block = start;
    for (int steps = 0; block != NO_BLOCK && steps < function->blocks.count; steps++) {
        const Block *at = &function->blocks.items[block];
        if (at->ops.count > 0 || at->packed || at->is_entry || at->next == NO_BLOCK)
            return block;
        block = at->next;
    }
    return start; // an empty endless loop
}

static bool *find_reachable(const Function *function)
{
    bool *reached = g_new0(bool, function->blocks.count);
    IntArray stack = {0};
    IntArray successors = {0};
    for (int i = 0; i < function->layout.count; i++)
        if (i == 0 || function->blocks.items[function->layout.items[i]].is_entry)
            ARRAY_PUSH(&stack, function->layout.items[i]);
    while (stack.count > 0) {
        const int block = ARRAY_POP(&stack);
        if (reached[block])
            continue;
        reached[block] = true;
        block_successors(&function->blocks.items[block], &successors);
        for (int i = 0; i < successors.count; i++)
            ARRAY_PUSH(&stack, successors.items[i]);
    }
    ARRAY_FREE(&stack);
    ARRAY_FREE(&successors);
    return reached;
}

void layout_prune(Function *function)
{
    IntArray *layout = &function->layout;
    for (int i = 0; i < layout->count; i++) {
        Block *block = &function->blocks.items[layout->items[i]];
        block->next = skip_empty(function, block->next);
        for (Op *op = block->ops.items; op && op < block->ops.items + block->ops.count; op++)
            op->target = skip_empty(function, op->target);
    }
    for (int i = 0; i < function->loops.count; i++) {
        Loop *loop = &function->loops.items[i];
        loop->header = skip_empty(function, loop->header);
        loop->steady = skip_empty(function, loop->steady);
    }
    g_autofree bool *reached = find_reachable(function);
    int kept = 0;
    for (int i = 0; i < layout->count; i++)
        if (reached[layout->items[i]])
            layout->items[kept++] = layout->items[i];
    layout->count = kept;
}

// The pipelined loop whose prologue the block is, or NULL.
static const Loop *loop_entered_by(const Function *function, int id)
{
    const int index = function->blocks.items[id].loop;
    const Loop *loop = index == NO_LOOP ? NULL : &function->loops.items[index];
    return loop && loop->epilogues > 0 && loop->header == id ? loop : NULL;
}

void layout_place_pipelines(Function *function)
{
    g_autofree bool *reached = find_reachable(function);
    IntArray placed = {0};
    IntArray aside = {0};
    for (int i = 0; i < function->layout.count; i++) {
        const int id = function->layout.items[i];
        if (!reached[id])
            continue;
        if (aside.count > 0 && function->blocks.items[placed.items[placed.count - 1]].next != id) {
            for (int waiting = 0; waiting < aside.count; waiting++)
                ARRAY_PUSH(&placed, aside.items[waiting]);
            aside.count = 0;
        }
        ARRAY_PUSH(&placed, id);
        const Loop *loop = loop_entered_by(function, id);
        if (!loop)
            continue;
        const int last_epilogue = function->blocks.items[loop->steady].next;
        ARRAY_PUSH(&placed, loop->steady);
        ARRAY_PUSH(&placed, last_epilogue);
        for (int epilogue = loop->steady + 1; epilogue <= loop->steady + loop->epilogues;
             epilogue++)
            if (epilogue != last_epilogue)
                ARRAY_PUSH(&aside, epilogue);
    }
    for (int waiting = 0; waiting < aside.count; waiting++)
        ARRAY_PUSH(&placed, aside.items[waiting]);
    ARRAY_FREE(&aside);
    ARRAY_FREE(&function->layout);
    function->layout = placed;
}

void layout_settle(Function *function)
{
    const IntArray *layout = &function->layout;
    for (int i = 0; i < layout->count; i++) {
        Block *block = &function->blocks.items[layout->items[i]];
        const int following = i + 1 < layout->count ? layout->items[i + 1] : NO_BLOCK;
        if (block->next == following || block->next == NO_BLOCK)
            continue;
        Op *last = block_terminator(block);
        if (last && last->kind == OP_BRANCH && !block->packed &&
            (last->target == following || last->probability < 0.5)) {
            const int taken = last->target;
            op_invert_branch(last, block->next);
            block->next = taken;
        }
        if (block->next == following)
            continue;
        if (block->packed || (last && (last->kind != OP_BRANCH || op_is_counted_branch(last)))) {
            const int next = block->next;
            const int jump = function_add_block(function, block->frequency, block->loop);
            function->blocks.items[layout->items[i]].next = jump;
            function->blocks.items[jump].next = next;
            function_insert_in_layout(function, i + 1, jump);
            continue;
        }
        Op jump = op_create(OP_JUMP, UNIT_BRANCH, block->loop);
        jump.target = block->next;
        ARRAY_PUSH(&block->ops, jump);
        block->next = NO_BLOCK;
    }
}

static bool can_join(const Function *function, const Block *first, const Block *second,
                     int predecessors)
{
    const Op *last = block_terminator(first);
    const Op *ending = block_terminator(second);
    return predecessors == 1 && !first->packed && !second->packed &&
           first->ops.count + second->ops.count <= MOST_SUPERBLOCK_OPS &&
           (!ending || ending->kind != OP_OPAQUE) &&
           (!last ||
            (last->kind == OP_BRANCH &&
             1 - last->probability >= function_real(function, HEURISTIC_SUPERBLOCK_CHANCE)));
}

bool layout_form_superblocks(Function *function)
{
    g_autofree int *predecessors = function_count_predecessors(function);
    IntArray *layout = &function->layout;
    int kept = 1;
    for (int i = 1; i < layout->count; i++) {
        const int id = layout->items[i];
        Block *first = &function->blocks.items[layout->items[kept - 1]];
        Block *second = &function->blocks.items[id];
        if (first->next != id || !can_join(function, first, second, predecessors[id])) {
            layout->items[kept++] = id;
            continue;
        }
        for (int op = 0; op < second->ops.count; op++)
            ARRAY_PUSH(&first->ops, second->ops.items[op]);
        first->next = second->next;
        first->indirect_targets = second->indirect_targets;
        second->indirect_targets = (IntArray){0};
    }
    const bool joined = kept < layout->count;
    layout->count = kept;
    return joined;
}

// Moves the words of a block from `word` on, which start at op `first`, to a new one.
static int split_off(Function *function, int id, int word, int first)
{
    const int tail_id = function_add_block(function, function->blocks.items[id].frequency, NO_LOOP);
    Block *head = &function->blocks.items[id];
    Block *tail = &function->blocks.items[tail_id];
    for (int i = first; i < head->ops.count; i++) {
        ARRAY_PUSH(&tail->ops, head->ops.items[i]);
        tail->ops.items[i - first].word -= word;
    }
    tail->packed = true;
    tail->words = head->words - word;
    tail->next = head->next;
    tail->indirect_targets = head->indirect_targets;
    tail->rotation = head->rotation;
    head->rotation = NULL;
    head->ops.count = first;
    head->words = word;
    head->next = tail_id;
    head->indirect_targets = (IntArray){0};
    return tail_id;
}

void layout_cut_long_blocks(Function *function)
{
    IntArray pieces = {0};
    for (int i = 0; i < function->layout.count; i++) {
        const int id = function->layout.items[i];
        const int position = pieces.count;
        ARRAY_PUSH(&pieces, id);
        const Block *whole = &function->blocks.items[id];
        if (whole->packed || whole->ops.count <= MOST_BLOCK_OPS)
            continue;
        while (function->blocks.items[id].ops.count > MOST_SUPERBLOCK_OPS) {
            const int first = function->blocks.items[id].ops.count - MOST_SUPERBLOCK_OPS * 2 / 3;
            const int tail = split_off(function, id, 0, first);
            function->blocks.items[tail].packed = false;
            function->blocks.items[tail].loop = function->blocks.items[id].loop;
            ARRAY_PUSH(&pieces, tail);
            int *after_head = pieces.items + position + 1;
            memmove(after_head + 1, after_head, sizeof(int) * (pieces.count - position - 2));
            *after_head = tail;
        }
    }
    ARRAY_FREE(&function->layout);
    function->layout = pieces;
}

// A word belongs to a loop if one of its ops does. Returns the tail, or NO_BLOCK if none is cut.
static int split_first_piece(Function *function, int id)
{
    Block *block = &function->blocks.items[id];
    const Op *ops = block->ops.items;
    for (int first = 0, end = 0; first < block->ops.count; first = end) {
        int loop = NO_LOOP;
        bool branches = false;
        for (; end < block->ops.count && ops[end].word == ops[first].word; end++) {
            loop = MAX(loop, ops[end].loop);
            branches |= ops[end].kind == OP_BRANCH;
        }
        if (first > 0 && loop != block->loop)
            return split_off(function, id, ops[first].word, first);
        block->loop = loop;
        if (branches && ops[first].word + 1 < block->words) {
            const int tail = split_off(function, id, ops[first].word + 1, end);
            function->blocks.items[tail].loop = loop;
            return tail;
        }
    }
    return NO_BLOCK;
}

void layout_split(Function *function)
{
    IntArray pieces = {0};
    for (int i = 0; i < function->layout.count; i++)
        for (int id = function->layout.items[i]; id != NO_BLOCK;
             id = split_first_piece(function, id))
            ARRAY_PUSH(&pieces, id);
    ARRAY_FREE(&function->layout);
    function->layout = pieces;
}
