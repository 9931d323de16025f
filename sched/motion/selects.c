#include "sched/motion/selects.h"

#include "isa/machine/operations.h"
#include "sched/code/liveness.h"
#include "sched/code/speculation.h"
#include "sched/motion/tidy.h"

#include <glib.h>

enum { CONDITION, IF_SET, IF_CLEAR, SELECT_SOURCES };

// A bound on compile time, in ops between two that become one.
enum { FARTHEST_PRODUCER = 128 };

typedef struct SelectWalk {
    const Function *function;
    Block *block;
    const Meaning *select;
    RegisterSet live; // behind the op in hand
} SelectWalk;

// Of registers alone, with the zero register among them.
static bool is_select(const SelectWalk *walk, const Op *op)
{
    if (op->kind != OP_COMPUTE || op->source_count != SELECT_SOURCES || op->result_count != 1 ||
        op->guard != NO_REGISTER || op->sources[CONDITION] == NO_REGISTER || !op->name)
        return false;
    const OperationForm *form = machine_find_form(&walk->function->machine, op->name);
    return form && form->meaning == walk->select;
}

static bool dies_at(const SelectWalk *walk, const Op *op, int reg)
{
    return registers_have(&walk->function->allocatable, reg) && op_times_read(op, reg) == 1 &&
           (op_writes(op, reg) || !registers_have(&walk->live, reg));
}

// The ALU op whose result only `user` reads, in `reg`, if it could as well issue in that one's
// place; else NULL.
static Op *find_producer(const SelectWalk *walk, Op *user, int reg)
{
    if (!dies_at(walk, user, reg))
        return NULL;
    RegisterSet written = {0};
    for (Op *op = user; op > walk->block->ops.items && user - op < FARTHEST_PRODUCER;) {
        op--;
        if (op_writes(op, reg))
            return (op->kind == OP_COMPUTE || op->kind == OP_ADD_IMMEDIATE) &&
                           op->unit == UNIT_ALU && op->result_count == 1 &&
                           op->guard == NO_REGISTER && !op_reads_any(op, &written)
                       ? op
                       : NULL;
        if (op_is_control(op) || op_times_read(op, reg) > 0)
            return NULL;
        op_collect_results(op, &written);
    }
    return NULL;
}

// The producer moves to just before the select, and writes over the value that is not chosen. The
// select becomes a copy from there.
static bool guard_producer(const SelectWalk *walk, Op *select, int chosen)
{
    const int old = select->sources[IF_SET + IF_CLEAR - chosen];
    const int condition = select->sources[CONDITION];
    const RegisterFile file = register_file(select->results[0]);
    if (!dies_at(walk, select, old) || register_file(old) != file)
        return false;
    Op *producer = find_producer(walk, select, select->sources[chosen]);
    if (!producer || register_file(producer->results[0]) != file)
        return false;
    Op guarded = *producer;
    guarded.results[0] = old;
    op_set_guard(&guarded, condition, chosen == IF_CLEAR);
    memmove(producer, producer + 1, sizeof(Op) * (select - producer - 1));
    select[-1] = guarded;
    *select = op_create_copy(select->results[0], old, select->loop);
    return true;
}

// A scalar store's condition is its last source. The select that made it is left with no reader.
static bool guard_store(const SelectWalk *walk, Op *store)
{
    const OpMemory *memory = &store->memory;
    if (store->kind != OP_STORE || store->guard != NO_REGISTER || memory->bytes == 0 ||
        store->source_count - 1 <= MAX(memory->base, memory->index))
        return false;
    int *condition = &store->sources[store->source_count - 1];
    const Op *select = find_producer(walk, store, *condition);
    if (!select || register_file(*condition) != FILE_SCALAR || !is_select(walk, select))
        return false;
    const int chosen = select->sources[IF_CLEAR] == NO_REGISTER ? IF_SET : IF_CLEAR;
    if (select->sources[IF_SET + IF_CLEAR - chosen] != NO_REGISTER ||
        select->sources[chosen] == NO_REGISTER)
        return false;
    *condition = select->sources[chosen];
    op_set_guard(store, select->sources[CONDITION], chosen == IF_CLEAR);
    const ptrdiff_t index = select - walk->block->ops.items;
    walk->block->ops.items[index] =
        op_create_copy(select->results[0], select->results[0], select->loop);
    return true;
}

bool guard_selects(const Function *function, Block *block)
{
    SelectWalk walk = {function, block, machine_find_form(&function->machine, "SELrrr")->meaning,
                       liveness_at_end(function, block)};
    bool changed = false;
    for (int index = block->ops.count - 1; index >= 0; index--) {
        Op *op = &block->ops.items[index];
        changed |= is_select(&walk, op)
                       ? guard_producer(&walk, op, IF_SET) || guard_producer(&walk, op, IF_CLEAR)
                       : guard_store(&walk, op);
        if (op_is_control(op))
            walk.live = registers_union(walk.live, liveness_behind(function, block, op));
        op_remove_results(op, &walk.live);
        op_collect_reads(op, &walk.live);
    }
    if (changed)
        tidy_block(function, block);
    return changed;
}
