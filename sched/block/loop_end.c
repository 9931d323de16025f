#include "sched/block/loop_end.h"

#include <glib.h>

void loop_end_fold(const BlockGraph *dag, Schedule *schedule)
{
    const int last = dag->block->ops.count - 1;
    if (last < 0 || !op_is_counted_branch(&dag->block->ops.items[last]))
        return;
    int time = 0;
    for (int op = 0; op < last; op++)
        time = MAX(time, schedule->time[op]);
    const Adjacency *in = &dag->graph.in;
    for (const Edge *edge = edges_begin(in, last); edge < edges_end(in, last); edge++)
        time = MAX(time, schedule->time[edge->from] + edge->latency);
    schedule->time[last] = MIN(schedule->time[last], time);
}

void loop_end_fold_sequence(Block *block)
{
    Op *last = block->ops.count > 1 ? &block->ops.items[block->ops.count - 1] : NULL;
    if (last && op_is_counted_branch(last) && !op_is_control(last - 1))
        last->word = --block->words - 1;
}
