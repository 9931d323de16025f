#include "sched/motion/crossing.h"

#include "sched/code/liveness.h"
#include "sched/code/speculation.h"

#include <glib.h>

static Block *block_at(const Crossing *crossing, int id)
{
    return &crossing->flow->function->blocks.items[id];
}

// Of the block's first `count` ops.
static RegisterSet touched_by(const Block *block, int count)
{
    RegisterSet touched = {0};
    for (int i = 0; i < count; i++) {
        op_collect_reads(&block->ops.items[i], &touched);
        op_collect_results(&block->ops.items[i], &touched);
    }
    return touched;
}

static void describe_branch(const Crossing *crossing, Inlet *inlet)
{
    const Block *from = block_at(crossing, inlet->from);
    const Op *branch = &from->ops.items[inlet->position];
    inlet->has_branch = true;
    inlet->is_taken = branch->target == crossing->block;
    inlet->condition = branch_nonzero_register(branch, inlet->is_taken);
    inlet->kept = inlet->is_taken
                      ? liveness_before(crossing->flow->function, from, inlet->position + 1)
                      : block_at(crossing, branch->target)->live_in;
    op_collect_reads(branch, &inlet->kept);
    const int other = inlet->is_taken ? from->next : branch->target;
    if (other != NO_BLOCK && flow_may_change(crossing->flow, other))
        inlet->near = touched_by(block_at(crossing, other), block_at(crossing, other)->ops.count);
}

static bool add_inlet(Crossing *crossing, int id)
{
    const Block *from = block_at(crossing, id);
    const Op *last = block_terminator(from);
    Inlet inlet = {
        .from = id, .position = from->ops.count - (last != NULL), .condition = NO_REGISTER};
    int edges = from->next == crossing->block;
    if (!flow_may_change(crossing->flow, id) || (edges > 0 && last && last->kind != OP_BRANCH))
        return false;
    for (int i = 0; i < from->ops.count; i++) {
        if (from->ops.items[i].kind == OP_BRANCH && from->ops.items[i].target == crossing->block) {
            inlet.position = i;
            edges++;
        }
    }
    if (edges != 1)
        return false;
    if (inlet.position < from->ops.count)
        describe_branch(crossing, &inlet);
    inlet.near = registers_union(inlet.near, touched_by(from, from->ops.count));
    ARRAY_PUSH(&crossing->inlets, inlet);
    return true;
}

bool crossing_open(const Flow *flow, int block, bool may_add_conditions, Crossing *crossing)
{
    *crossing = (Crossing){.flow = flow, .block = block, .may_add_conditions = may_add_conditions};
    const IntArray *predecessors = &flow->predecessors[block];
    bool is_open = !flow_is_entry(flow, block);
    for (int i = 0; is_open && i < predecessors->count; i++)
        is_open = add_inlet(crossing, predecessors->items[i]);
    return is_open;
}

void crossing_free(Crossing *crossing)
{
    ARRAY_FREE(&crossing->inlets);
}

static bool may_fault(const Crossing *crossing, const Inlet *inlet, const Op *op)
{
    if (!inlet->has_branch || op_is_speculable(op))
        return false;
    const Op *ops = block_at(crossing, inlet->from)->ops.items;
    const int base = op->memory.base == NO_SOURCE ? NO_REGISTER : op->sources[op->memory.base];
    for (int i = inlet->position - 1; base != NO_REGISTER && i >= 0 && !op_writes(&ops[i], base);
         i--)
        if (access_vouches_for(&ops[i], op) && ops[i].sources[ops[i].memory.base] == base)
            return false;
    return true;
}

bool crossing_allows(const Crossing *crossing, int op)
{
    const Function *function = crossing->flow->function;
    const Op *ops = block_at(crossing, crossing->block)->ops.items;
    const Op *own = &ops[op];
    if (op_has_effect(own) || own->guard != NO_REGISTER || own->result_count != 1 ||
        !registers_have(&function->allocatable, own->results[0]))
        return false;
    RegisterSet written = {0};
    for (int i = 0; i < op; i++) {
        if (op_is_control(&ops[i]))
            return false;
        op_collect_results(&ops[i], &written);
    }
    const bool can_be_made_safe = load_can_be_speculative(function, own) ||
                                  (crossing->may_add_conditions && load_can_be_conditional(own));
    for (int i = 0; !can_be_made_safe && i < crossing->inlets.count; i++)
        if (may_fault(crossing, &crossing->inlets.items[i], own))
            return false;
    return !op_reads_any(own, &written);
}

// A register of the file that nothing needs on any of the edges or in the block; or NO_REGISTER.
static int free_register(const Crossing *crossing, RegisterFile file)
{
    const Block *block = block_at(crossing, crossing->block);
    RegisterSet unused =
        registers_minus(crossing->flow->function->allocatable,
                        registers_union(block->live_in, touched_by(block, block->ops.count)));
    RegisterSet near = {0};
    for (int i = 0; i < crossing->inlets.count; i++) {
        unused = registers_minus(unused, crossing->inlets.items[i].kept);
        near = registers_union(near, crossing->inlets.items[i].near);
    }
    const RegisterSet far = registers_minus(unused, near);
    const int reg = registers_first_of(&far, file);
    return reg == NO_REGISTER ? registers_first_of(&unused, file) : reg;
}

// Renaming a copy would only make another.
static int choose_register(const Crossing *crossing, int op)
{
    const Block *block = block_at(crossing, crossing->block);
    const int own = block->ops.items[op].results[0];
    RegisterSet taken = touched_by(block, op);
    for (int i = 0; i < crossing->inlets.count; i++)
        taken = registers_union(taken, crossing->inlets.items[i].kept);
    if (!registers_have(&taken, own))
        return own;
    return block->ops.items[op].kind == OP_COPY ? NO_REGISTER
                                                : free_register(crossing, register_file(own));
}

static void insert(const Crossing *crossing, Inlet *inlet, Op op)
{
    Block *from = block_at(crossing, inlet->from);
    op.loop = from->loop;
    ARRAY_PUSH(&from->ops, op);
    Op *place = from->ops.items + inlet->position++;
    memmove(place + 1, place, sizeof(Op) * (from->ops.count - inlet->position));
    *place = op;
}

static bool provide_condition(const Crossing *crossing, Inlet *inlet)
{
    if (inlet->condition != NO_REGISTER)
        return true;
    const Op *branch = &block_at(crossing, inlet->from)->ops.items[inlet->position];
    if (op_is_counted_branch(branch))
        return false;
    inlet->condition = free_register(crossing, FILE_SCALAR);
    if (inlet->condition == NO_REGISTER)
        return false;
    registers_add(&inlet->kept, inlet->condition);
    insert(crossing, inlet, branch_condition(branch, inlet->is_taken, inlet->condition));
    return true;
}

static bool is_pipelined(const Function *function, const Block *block)
{
    return block->loop != NO_LOOP && function->loops.items[block->loop].epilogues > 0;
}

static bool has_independent_access(const Function *function, int loop)
{
    for (int id = 0; id < function->blocks.count; id++) {
        const Block *block = &function->blocks.items[id];
        for (int i = 0; block->loop == loop && i < block->ops.count; i++)
            if (block->ops.items[i].memory.independent)
                return true;
    }
    return false;
}

// Alias analysis must know whether two accesses are of the same iteration. That is plain along the
// back edge of an innermost loop, but not in other cycles, nor in prologues and epilogues.
static void note_iteration(const Crossing *crossing, const Inlet *inlet, Op *load)
{
    const Function *function = crossing->flow->function;
    const Block *from = block_at(crossing, inlet->from);
    const Block *block = block_at(crossing, crossing->block);
    const bool is_back_edge = block->loop != NO_LOOP && block->loop == from->loop &&
                              function->loops.items[block->loop].header == crossing->block;
    load->iteration += is_back_edge;
    load->memory.is_displaced |= is_pipelined(function, from) || is_pipelined(function, block) ||
                                 (block->starts_iteration && !is_back_edge);
    // Though a loop's iterations are independent, a load from behind it may depend on any of them.
    if (from->loop != block->loop && from->loop != NO_LOOP)
        load->memory.is_displaced |=
            load->memory.independent || has_independent_access(function, from->loop);
}

bool crossing_move(Crossing *crossing, int op)
{
    Block *block = block_at(crossing, crossing->block);
    const Op original = block->ops.items[op];
    // Settled before any change: round a back edge, a load may be the access that vouches for
    // itself.
    const bool speculates = load_can_be_speculative(crossing->flow->function, &original);
    g_autofree bool *is_unsafe = g_new(bool, crossing->inlets.count + 1);
    for (int i = 0; i < crossing->inlets.count; i++) {
        is_unsafe[i] = may_fault(crossing, &crossing->inlets.items[i], &original);
        if (is_unsafe[i] && !speculates &&
            !(load_can_be_conditional(&original) &&
              provide_condition(crossing, &crossing->inlets.items[i])))
            return false;
    }
    const int reg = choose_register(crossing, op);
    if (reg == NO_REGISTER)
        return false;
    block->ops.items[op] = op_create_copy(original.results[0], reg, original.loop);
    registers_add(&block->live_in, reg);
    for (int i = 0; i < crossing->inlets.count; i++) {
        Inlet *inlet = &crossing->inlets.items[i];
        Op moved = original;
        moved.results[0] = reg;
        if (moved.kind == OP_LOAD)
            note_iteration(crossing, inlet, &moved);
        if (inlet->has_branch) // what is known of its object holds only where the program loads
            moved.memory.bytes_below = 0;
        if (is_unsafe[i] && speculates)
            load_make_speculative(&moved);
        else if (is_unsafe[i])
            load_make_conditional(&moved, inlet->condition);
        insert(crossing, inlet, moved);
    }
    return true;
}
