#include "sched/motion/hyperblocks.h"

#include "sched/block/layout.h"
#include "sched/code/clusters.h"
#include "sched/code/speculation.h"
#include "sched/motion/flow.h"
#include "sched/motion/tidy.h"

#include <glib.h>

enum { MOST_NESTING = 6 };

typedef enum Way { WAY_TAKEN, WAY_FALLING, WAYS } Way;

// A branch whose two ways meet again, after at most one block on each.
typedef struct Fork {
    const Flow *flow;
    int head;
    Op branch;
    int starts[WAYS]; // an arm, or the join
    int join;
} Fork;

typedef struct Predicate {
    int reg;
    Way when_nonzero;
} Predicate;

static Block *block_at(const Flow *flow, int id)
{
    return &flow->function->blocks.items[id];
}

static bool starts_loop(const Function *function, int id)
{
    const Block *block = &function->blocks.items[id];
    const Loop *loop = block->loop == NO_LOOP ? NULL : &function->loops.items[block->loop];
    return block->starts_iteration || (loop && (loop->header == id || loop->steady == id));
}

// Whether the block can go into the one before it, given so many edges to it.
static bool can_absorb(const Flow *flow, int head, int id, int edges)
{
    return id != head && flow_may_change(flow, id) && !flow_is_entry(flow, id) &&
           flow->predecessors[id].count == edges && !starts_loop(flow->function, id) &&
           block_at(flow, id)->loop == block_at(flow, head)->loop;
}

static bool is_arm(const Flow *flow, int head, int id)
{
    const Block *block = block_at(flow, id);
    bool can = can_absorb(flow, head, id, 1) && block->next != NO_BLOCK &&
               block->ops.count <= function_whole(flow->function, HEURISTIC_HYPERBLOCK_SIZE);
    for (int i = 0; can && i < block->ops.count; i++)
        can = !op_is_control(&block->ops.items[i]) && block->ops.items[i].kind != OP_COUNTER &&
              block->ops.items[i].guard == NO_REGISTER &&
              op_is_in_first_cluster(&block->ops.items[i]) &&
              !op_writes_any(&block->ops.items[i], &flow->function->reserved);
    return can;
}

static bool find_fork(const Flow *flow, int head, Fork *fork)
{
    const Block *block = block_at(flow, head);
    const Op *branch = block_terminator(block);
    if (!branch || branch->kind != OP_BRANCH || branch->origin == NO_ORIGIN ||
        op_is_counted_branch(branch) || block->next == NO_BLOCK || branch->target == block->next)
        return false;
    *fork = (Fork){flow, head, *branch, {branch->target, block->next}, NO_BLOCK};
    int ends[WAYS];
    for (Way way = 0; way < WAYS; way++)
        ends[way] = is_arm(flow, head, fork->starts[way]) ? block_at(flow, fork->starts[way])->next
                                                          : fork->starts[way];
    fork->join = ends[WAY_TAKEN];
    return ends[WAY_TAKEN] == ends[WAY_FALLING];
}

static const OpArray *arm_ops(const Fork *fork, Way way)
{
    static const OpArray none;
    return fork->starts[way] == fork->join ? &none : &block_at(fork->flow, fork->starts[way])->ops;
}

static double chance_of(const Fork *fork, Way way)
{
    return way == WAY_TAKEN ? fork->branch.probability : 1 - fork->branch.probability;
}

// The branch's own source if it is tested against zero, or else a free register that gets its
// condition. Its `reg` is NO_REGISTER if there is none.
static Predicate provide_predicate(const Fork *fork, OpArray *ops)
{
    RegisterSet written = {0}, needed = {0};
    for (Way way = 0; way < WAYS; way++) {
        needed = registers_union(needed, block_at(fork->flow, fork->starts[way])->live_in);
        for (int i = 0; i < arm_ops(fork, way)->count; i++)
            op_collect_results(&arm_ops(fork, way)->items[i], &written);
    }
    for (Way way = 0; way < WAYS; way++) {
        const int tested = branch_nonzero_register(&fork->branch, way == WAY_TAKEN);
        if (tested != NO_REGISTER && !registers_have(&written, tested))
            return (Predicate){tested, way};
    }
    const RegisterSet unused =
        registers_minus(fork->flow->function->allocatable, registers_union(written, needed));
    const int reg = registers_first_of(&unused, FILE_SCALAR);
    if (reg != NO_REGISTER)
        ARRAY_PUSH(ops, branch_condition(&fork->branch, true, reg));
    return (Predicate){reg, WAY_TAKEN};
}

// `kept` are the registers that the other way needs.
static void add_arm(const Fork *fork, Way way, Predicate predicate, const RegisterSet *kept,
                    OpArray *ops)
{
    for (int i = 0; i < arm_ops(fork, way)->count; i++) {
        Op op = arm_ops(fork, way)->items[i];
        const bool overwrites = op_writes_any(&op, kept);
        op.memory.bytes_below = 0; // that is known only where the program makes the access
        if (!overwrites && load_can_be_speculative(fork->flow->function, &op))
            load_make_speculative(&op);
        if (overwrites || !op_is_speculable(&op))
            op_set_guard(&op, predicate.reg, way != predicate.when_nonzero);
        ARRAY_PUSH(ops, op);
    }
}

// The likelier way falls through. A lone arm may also do so, and be jumped over.
static double expected_penalty(const Fork *fork)
{
    double taken = 2 * MIN(chance_of(fork, WAY_TAKEN), chance_of(fork, WAY_FALLING));
    for (Way way = 0; way < WAYS; way++)
        if (fork->starts[way] == fork->join)
            taken = MIN(taken, chance_of(fork, way));
    return taken * fork->flow->function->machine.branch_penalty;
}

static double branching_cycles(const Fork *fork)
{
    double cycles = flow_cycles(fork->flow, fork->head) + expected_penalty(fork);
    for (Way way = 0; way < WAYS; way++)
        if (fork->starts[way] != fork->join)
            cycles += chance_of(fork, way) * flow_cycles(fork->flow, fork->starts[way]);
    return cycles;
}

static bool merge(const Fork *fork, bool takes_join)
{
    Block *head = block_at(fork->flow, fork->head);
    const Block *join = block_at(fork->flow, fork->join);
    head->ops.count--;
    const Predicate predicate = provide_predicate(fork, &head->ops);
    if (predicate.reg == NO_REGISTER)
        return false;
    add_arm(fork, WAY_TAKEN, predicate, &block_at(fork->flow, fork->starts[WAY_FALLING])->live_in,
            &head->ops);
    add_arm(fork, WAY_FALLING, predicate, &join->live_in, &head->ops);
    for (int i = 0; takes_join && i < join->ops.count; i++)
        ARRAY_PUSH(&head->ops, join->ops.items[i]);
    head->next = takes_join ? join->next : fork->join;
    tidy_block(fork->flow->function, head);
    return flow_may_change(fork->flow, fork->head);
}

static bool try_merging(const Fork *fork)
{
    const Flow *flow = fork->flow;
    const bool takes_join = can_absorb(flow, fork->head, fork->join, WAYS) &&
                            block_at(flow, fork->join)->indirect_targets.count == 0;
    const double before = branching_cycles(fork) + (takes_join ? flow_cycles(flow, fork->join) : 0);
    SavedBlock snapshot = flow_snapshot(flow, fork->head);
    const bool pays = merge(fork, takes_join) && flow_cycles(flow, fork->head) < before;
    if (pays)
        snapshot_discard(&snapshot);
    else
        flow_restore(flow, &snapshot);
    return pays;
}

// Forks that share a block wait for the next round, when liveness and edges are known again.
static bool merge_forks(Function *function)
{
    Flow flow = flow_create(function);
    IntArray hot = flow_hot_blocks(&flow);
    g_autofree bool *is_stale = g_new0(bool, flow.count);
    bool changed = false;
    for (int i = 0; i < hot.count; i++) {
        Fork fork;
        if (is_stale[hot.items[i]] || !find_fork(&flow, hot.items[i], &fork) ||
            is_stale[fork.starts[0]] || is_stale[fork.starts[1]] || is_stale[fork.join] ||
            !try_merging(&fork))
            continue;
        is_stale[fork.head] = is_stale[fork.starts[0]] = is_stale[fork.starts[1]] = true;
        is_stale[fork.join] = changed = true;
    }
    ARRAY_FREE(&hot);
    flow_free(&flow);
    layout_prune(function);
    return changed;
}

bool form_hyperblocks(Function *function)
{
    int rounds = 0;
    while (rounds < MOST_NESTING && merge_forks(function))
        rounds++;
    return rounds > 0;
}
