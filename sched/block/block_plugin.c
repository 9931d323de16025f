#include "sched/block/block_plugin.h"

#include <glib.h>

// Values in reserved registers, such as the stack pointer, compete for nothing.
static void add_value(const BlockGraph *dag, int index, BlockFacts *facts)
{
    const TraceValue *value = &dag->trace.values.items[index];
    if (!registers_have(&dag->trace.function->allocatable, value->reg))
        return;
    for (const ValueUser *user = users_begin(&dag->users, index);
         user < users_end(&dag->users, index); user++)
        ARRAY_PUSH(&facts->uses, (SlotwiseUse){facts->values.count, user->op, user->holds});
    const int definer = value->definer == ON_ENTRY ? SLOTWISE_ON_ENTRY : value->definer;
    ARRAY_PUSH(&facts->values, (SlotwiseValue){definer, plugin_file(value->file)});
    facts->is_allocated &= dag->pinned[index];
}

Attempt block_ask_plugin(const Scheduler *scheduler, const BlockGraph *dag, Schedule *schedule,
                         Error *error)
{
    int room[MAX_REGISTER_FILES];
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        room[file] = registers_count(&dag->trace.function->allocatable, file);
    const OpArray *ops = &dag->block->ops;
    BlockFacts facts = {
        .timings = g_new(SlotwiseTiming, ops->count + 1), .room = room, .is_allocated = true};
    for (int op = 0; op < ops->count; op++)
        facts.timings[op] =
            (SlotwiseTiming){dag->release[op], dag->tail[op],
                             ops->items[op].kind == OP_BRANCH ? ops->items[op].probability : 0};
    for (int value = 0; value < dag->trace.values.count; value++)
        add_value(dag, value, &facts);
    const Attempt attempt = plugin_schedule_block(scheduler, &dag->graph, &facts, schedule, error);
    block_facts_free(&facts);
    return attempt;
}
