// Values pass from block to block in the registers that LLVM chose, which are in cluster 0. Within
// a block, work can go to other clusters if it pays for the copies there and back:
//
//     lw r3, [r1]                     lw r3, [r1]        |  xcopy c1.r2, r2
//     mul r3, r3, r3                                     |  lw c1.r4, [c1.r2]
//     lw r4, [r2]                     mul r3, r3, r3     |
//     mul r4, r4, r4                                     |  mul c1.r4, c1.r4, c1.r4
//                                                        |  xcopy r4, c1.r4
//
// A value that is needed in its old cluster keeps its register there, so the old allocation stays
// valid, and only the versions in other clusters are allocated here.
#include "sched/block/spread.h"

#include "sched/graph/paths.h"
#include "sched/registers/lowering.h"
#include "sched/values/distribute.h"

#include <glib.h>

bool block_lacks_slots(const BlockGraph *dag, int words)
{
    const int count = dag->graph.ops.count;
    g_autofree int *earliest = g_memdup2(dag->release, sizeof(int) * count);
    graph_longest_paths(&dag->graph, 0, FORWARD, earliest);
    for (int op = 0; op < count; op++)
        if (earliest[op] + 1 >= words)
            return false;
    return count > 0;
}

OpArray block_spread(const BlockGraph *dag)
{
    Trace trace = trace_copy(&dag->trace);
    const Versions versions = trace_spread(&trace, &dag->graph);
    g_autofree bool *keeps_register = g_new0(bool, trace.values.count + 1);
    for (int value = 0; value < versions.count; value++) {
        const int version = versions.of[value][file_cluster(dag->trace.values.items[value].file)];
        if (version != NO_VALUE)
            keeps_register[version] = true;
    }
    OpArray ops = {0};
    g_autofree int *registers = g_new(int, trace.values.count + 1);
    if (versions.of && trace_assign_registers(&trace, keeps_register, registers))
        for (int op = 0; op < trace.ops.count; op++)
            ARRAY_PUSH(&ops, trace_op_with_registers(&trace, op, registers));
    g_free(versions.of);
    trace_free(&trace);
    return ops;
}
