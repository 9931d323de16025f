// Block layout for a machine on which a taken branch costs no more than one that is not taken, but
// a jump costs a word. Only the jumps matter there, and a block that ends in a branch needs none if
// either of its successors follows it:
//
//     test: beq r1, r2, done                 j test
//           ...                        body: ...
//           j test                     test: bne r1, r2, body
//     done:                            done:
//
// Like Pettis and Hansen (PLDI 1990), it links the hottest blocks into chains first. Unlike them,
// it may move an earlier link to that block's other successor to make room: it finds a matching by
// augmenting paths. The links can form cycles, which are cut last, each where that costs least.
#include "sched/block/chains.h"

#include <glib.h>

enum { MOST_MOVES = 32, COPY_ROUNDS = 2, FREE_JUMPS_FOR_ONE = 8 };

typedef struct Link {
    int choices[2];
    double saving; // the jumps that are saved if it falls into one of them
    int falls_into;
    int fallen_from;
    int walk; // the start of the search for cycles that first reached it
} Link;

static double colder_share(const Block *block)
{
    const Op *last = block_terminator(block);
    return last && last->kind == OP_BRANCH ? MIN(last->probability, 1 - last->probability) : 1;
}

// With several slots, a jump mostly fits into the last word of a block that has no branch. And the
// likelier successor should follow, since the two may then become a superblock.
static void suit_several_slots(const Function *function, const Block *block, Link *link)
{
    const Op *last = block_terminator(block);
    if (block->packed) {
        link->choices[1] = NO_BLOCK;
    } else if (!last) {
        link->saving /= FREE_JUMPS_FOR_ONE;
    } else if (op_is_counted_branch(last)) {
        // It is free only at the end of a superblock, so its loop is not turned round. A prologue
        // goes on into its steady state.
        const int onward = last->inverted ? block->next : last->target;
        const int out = last->inverted ? last->target : block->next;
        link->choices[0] = function->blocks.items[onward].packed ? onward : out;
        link->choices[1] = NO_BLOCK;
    } else if (last->kind == OP_BRANCH && last->probability > 0.5) {
        link->choices[0] = last->target;
        link->choices[1] = block->next;
    }
}

static Link link_of(const Function *function, int id)
{
    const Block *block = &function->blocks.items[id];
    const Op *last = block_terminator(block);
    Link link = {{block->next, last && last->kind == OP_BRANCH ? last->target : NO_BLOCK},
                 block->frequency * colder_share(block),
                 NO_BLOCK,
                 NO_BLOCK,
                 NO_BLOCK};
    if (machine_needs_scheduling(&function->machine))
        suit_several_slots(function, block, &link);
    for (int i = 0; i < 2; i++)
        if (link.choices[i] == id || link.choices[i] == function->layout.items[0])
            link.choices[i] = NO_BLOCK;
    return link;
}

static int other_choice(const Link *link)
{
    return link->choices[link->choices[0] == link->falls_into];
}

static void fall(Link *links, int block, int into)
{
    if (links[block].falls_into != NO_BLOCK)
        links[links[block].falls_into].fallen_from = NO_BLOCK;
    links[block].falls_into = into;
    if (into != NO_BLOCK)
        links[into].fallen_from = block;
}

static bool make_room(Link *links, int wanted, int moves)
{
    if (wanted == NO_BLOCK || links[wanted].fallen_from == NO_BLOCK)
        return wanted != NO_BLOCK;
    const int owner = links[wanted].fallen_from;
    const int instead = other_choice(&links[owner]);
    if (moves == 0 || !make_room(links, instead, moves - 1))
        return false;
    fall(links, owner, instead);
    return true;
}

// Returns the jumps that it costs to take the block out of its cycle, and where it then falls.
static double cost_of_leaving(const Link *links, int block, int *instead)
{
    *instead = other_choice(&links[block]);
    if (*instead != NO_BLOCK && links[*instead].walk != links[block].walk) {
        const int owner = links[*instead].fallen_from;
        if (owner == NO_BLOCK || links[owner].saving < links[block].saving)
            return owner == NO_BLOCK ? 0 : links[owner].saving;
    }
    *instead = NO_BLOCK;
    return links[block].saving;
}

static void cut_cycle_at(Link *links, int start)
{
    int block = start;
    for (; block != NO_BLOCK && links[block].walk == NO_BLOCK; block = links[block].falls_into)
        links[block].walk = start;
    if (block != start || links[start].walk != start)
        return;
    int cheapest = start;
    int instead;
    do {
        block = links[block].falls_into;
        if (cost_of_leaving(links, block, &instead) <= cost_of_leaving(links, cheapest, &instead))
            cheapest = block;
    } while (links[block].falls_into != start);
    cost_of_leaving(links, cheapest, &instead);
    if (instead != NO_BLOCK && links[instead].fallen_from != NO_BLOCK)
        fall(links, links[instead].fallen_from, NO_BLOCK);
    fall(links, cheapest, instead);
}

static int by_saving(gconstpointer left, gconstpointer right, gpointer links)
{
    const double first = ((const Link *)links)[*(const int *)left].saving;
    const double second = ((const Link *)links)[*(const int *)right].saving;
    return (first < second) - (first > second);
}

static Link *match(const Function *function)
{
    const IntArray *layout = &function->layout;
    Link *links = g_new(Link, function->blocks.count);
    for (int i = 0; i < layout->count; i++)
        links[layout->items[i]] = link_of(function, layout->items[i]);
    g_autofree int *heaviest = g_memdup2(layout->items, layout->count * sizeof(int));
    g_qsort_with_data(heaviest, layout->count, sizeof(int), by_saving, links);
    for (int i = 0; i < layout->count; i++) {
        Link *link = &links[heaviest[i]];
        for (int try = 0; try < 4 && link->falls_into == NO_BLOCK; try++)
            if (make_room(links, link->choices[try % 2], try < 2 ? 0 : MOST_MOVES))
                fall(links, heaviest[i], link->choices[try % 2]);
    }
    for (int i = 0; i < layout->count; i++)
        cut_cycle_at(links, layout->items[i]);
    return links;
}

static bool copy_pays(const Function *function, int from)
{
    const Block *block = &function->blocks.items[from];
    if (block->next == NO_BLOCK || block->next == from || colder_share(block) < 1)
        return false;
    const Block *target = &function->blocks.items[block->next];
    const Op *last = block_terminator(target);
    if (target->ops.count > function_whole(function, HEURISTIC_COPIED_BLOCK_SIZE) ||
        target->loop != block->loop || target->indirect_targets.count > 0 ||
        (last && last->kind == OP_OPAQUE))
        return false;
    const double saved = target->next == NO_BLOCK ? 1 : 1 - colder_share(target);
    const double calls = function->blocks.items[function->layout.items[0]].frequency;
    return saved > 0 &&
           saved * block->frequency >= function_real(function, HEURISTIC_COPIED_BLOCK_GAIN) *
                                           (target->ops.count - 1) * calls;
}

static void copy_target(Function *function, int from)
{
    const int id = function_add_block(function, function->blocks.items[from].frequency,
                                      function->blocks.items[from].loop);
    Block *copy = &function->blocks.items[id];
    Block *target = &function->blocks.items[function->blocks.items[from].next];
    for (int i = 0; i < target->ops.count; i++)
        ARRAY_PUSH(&copy->ops, target->ops.items[i]);
    copy->next = target->next;
    target->frequency = MAX(target->frequency - copy->frequency, 0);
    function->blocks.items[from].next = id;
    ARRAY_PUSH(&function->layout, id);
}

static bool copy_targets(Function *function, const Link *links)
{
    const int count = function->layout.count;
    for (int i = 0; i < count; i++) {
        const int block = function->layout.items[i];
        if (links[block].falls_into == NO_BLOCK && copy_pays(function, block))
            copy_target(function, block);
    }
    return function->layout.count > count;
}

// Chains pay no heed to distance. Branchy code has about two ops in a word.
static bool is_beyond_reach(const Function *function)
{
    int64_t ops = 0;
    for (int i = 0; i < function->layout.count; i++)
        ops += function->blocks.items[function->layout.items[i]].ops.count;
    return function->machine.slots > 1 &&
           ops / 2 * machine_word_bytes(&function->machine) > function->branch_reach;
}

bool chain_blocks(Function *function, bool may_copy)
{
    if (is_beyond_reach(function))
        return false;
    const int blocks = function->blocks.count;
    g_autofree Link *links = match(function);
    for (int round = 0; may_copy && round < COPY_ROUNDS && copy_targets(function, links); round++) {
        g_free(links);
        links = match(function);
    }
    IntArray chained = {0};
    for (int i = 0; i < function->layout.count; i++)
        if (links[function->layout.items[i]].fallen_from == NO_BLOCK)
            for (int id = function->layout.items[i]; id != NO_BLOCK; id = links[id].falls_into)
                ARRAY_PUSH(&chained, id);
    const bool changed =
        function->blocks.count > blocks ||
        memcmp(chained.items, function->layout.items, sizeof(int) * chained.count) != 0;
    ARRAY_FREE(&function->layout);
    function->layout = chained;
    return changed;
}
