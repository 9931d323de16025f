#include "sched/code/clusters.h"

static ClusterSet named_clusters(const Op *op)
{
    ClusterSet clusters = 0;
    for (int i = 0; i < op_read_count(op); i++)
        if (op_read(op, i) != NO_REGISTER)
            clusters |= cluster_bit(register_cluster(op_read(op, i)));
    for (int i = 0; i < op->result_count; i++)
        clusters |= cluster_bit(register_cluster(op->results[i]));
    return clusters;
}

ClusterSet op_clusters(const Machine *machine, const Op *op)
{
    return machine_is_clustered(machine) ? named_clusters(op) : 0;
}

bool op_is_in_first_cluster(const Op *op)
{
    return (named_clusters(op) & ~cluster_bit(0)) == 0;
}

int function_stack_pointer_for(const Function *function, RegisterFile file)
{
    if (!machine_is_clustered(&function->machine))
        return function->stack_pointer;
    return register_of(file_in_cluster(FILE_SCALAR, file_cluster(file)),
                       register_number(function->stack_pointer));
}

void function_add_clusters(Function *function)
{
    const Machine *machine = &function->machine;
    const ClusterSet others = machine_working_clusters(machine) & ~cluster_bit(0);
    FOR_EACH_CLUSTER (cluster, others) {
        const RegisterFile scalars = file_in_cluster(FILE_SCALAR, cluster);
        const RegisterFile vectors = file_in_cluster(FILE_VECTOR, cluster);
        for (int number = 1; number < machine->registers; number++)
            registers_add(&function->allocatable, register_of(scalars, number));
        for (int number = 0; number < machine->vector_registers; number++)
            registers_add(&function->allocatable, register_of(vectors, number));
        registers_remove(&function->allocatable, function_stack_pointer_for(function, scalars));
        registers_add(&function->reserved, function_stack_pointer_for(function, scalars));
    }
}

static bool has_a_slot(const Machine *machine, const Op *op)
{
    const ClusterSet clusters = op_clusters(machine, op);
    return clusters == 0 || (machine_clusters_with(machine, op->unit) & clusters) != 0;
}

bool ops_prepare_clusters(const Function *function, const OpArray *ops, int loop, OpArray *start)
{
    const Machine *machine = &function->machine;
    if (!machine_is_clustered(machine))
        return true;
    RegisterSet unset = {0};
    for (int i = 0; i < ops->count; i++) {
        if (!has_a_slot(machine, &ops->items[i]))
            return false;
        op_collect_reads(&ops->items[i], &unset);
    }
    for (int i = 0; i < start->count; i++)
        op_remove_results(&start->items[i], &unset);
    for (int cluster = 1; cluster < machine->clusters; cluster++) {
        const int copy =
            function_stack_pointer_for(function, file_in_cluster(FILE_SCALAR, cluster));
        if (!registers_have(&unset, copy))
            continue;
        const Op transfer = op_create_copy(copy, function->stack_pointer, loop);
        ARRAY_PUSH(start, transfer);
        memmove(start->items + 1, start->items, sizeof(Op) * (start->count - 1));
        start->items[0] = transfer;
    }
    return true;
}
