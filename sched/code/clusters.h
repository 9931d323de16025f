// Ops on a machine with clusters. An op runs in the cluster whose registers it names, so choosing
// its registers chooses its cluster. Only a *transfer*, which is a copy between clusters, names
// two.
#pragma once

#include "sched/code/function.h"

C_LINKAGE_BEGIN

static inline int register_cluster(int reg)
{
    return file_cluster(register_file(reg));
}

static inline bool op_is_transfer(const Op *op)
{
    return op->unit == UNIT_COPY;
}

// Within a cluster or between two.
static inline bool op_is_any_copy(const Op *op)
{
    return op->kind == OP_COPY || op_is_transfer(op);
}

// The clusters whose registers it names; none if the machine has only one.
ClusterSet op_clusters(const Machine *machine, const Op *op);

// Whether it could read a branch's condition, which is in cluster 0.
bool op_is_in_first_cluster(const Op *op);

// The caller of sched/ knows only cluster 0. This gives the function the other clusters' registers.
void function_add_clusters(Function *function);

// Every cluster reserves the stack pointer's register. Outside cluster 0 it holds a copy, for
// spills, which is good until the next call or change of the stack pointer.
int function_stack_pointer_for(const Function *function, RegisterFile file);

// Puts transfers in front of `start` that set the copies of the stack pointer that `ops` read, and
// that `start` does not set yet. False if one of `ops` is in a cluster that lacks its unit.
bool ops_prepare_clusters(const Function *function, const OpArray *ops, int loop, OpArray *start);

C_LINKAGE_END
