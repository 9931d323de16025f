// Every value gets a version in each cluster that needs it. One is written by its op, and the
// others by transfers just behind that op, or by repeats of it:
//
//     p = add p@1, 8                  p = add p@1, 8       |  p' = add p'@1, 8
//     a = lw [p]            0         a = lw [p]           |  a' = xcopy a
//     b = lw [p + 4]        1                              |  b = lw [p' + 4]
//     c = mul a, b          1                              |  c = mul a', b
//
// An op that is itself a copy needs no version: it becomes a transfer, or stops being one.
#include "sched/values/distribute.h"

#include "sched/code/clusters.h"
#include "sched/values/edit.h"
#include "sched/values/users.h"

#include <glib.h>

// The step of a counter, or a constant.
static bool is_repeatable(const Trace *trace, int index)
{
    const Op *op = trace_op(trace, index);
    if (trace_is_induction(trace, index))
        return true;
    for (const ValueUse *read = uses_begin(trace, index); read < reads_end(trace, index); read++)
        if (read->value != NO_VALUE)
            return false;
    return op->kind == OP_COMPUTE && op->unit == UNIT_ALU && op->result_count == 1 &&
           registers_have(&trace->function->allocatable, op->results[0]);
}

// Whether the op needs versions of what it reads in its own cluster.
static bool reads_locally(const Trace *trace, int op)
{
    return !op_is_any_copy(trace_op(trace, op)) && !is_repeatable(trace, op);
}

static int cluster_of_value(const Trace *trace, int value)
{
    return file_cluster(trace->values.items[value].file);
}

static bool is_held(const Users *users, int value)
{
    for (const ValueUser *user = users_begin(users, value); user < users_end(users, value); user++)
        if (user->holds)
            return true;
    return false;
}

// Keeps an op where it is if its result's register is fixed, or if moving it could save nothing.
static void pose_results(const Trace *trace, const Users *users, int index, int *posed,
                         AssignProblem *problem)
{
    const Op *op = trace_op(trace, index);
    problem->repeatable[index] = is_repeatable(trace, index);
    if (op_is_control(op))
        problem->allowed[index] = cluster_bit(0);
    for (int i = 0; i < op->result_count; i++) {
        const int value = trace_result(trace, index, i);
        const ClusterSet own = cluster_bit(cluster_of_value(trace, value));
        const bool is_wanted = !problem->is_loop && is_held(users, value);
        posed[value] = graph_result(&problem->graph, index, i);
        problem->values.items[posed[value]].wanted = is_wanted ? own : 0;
        if ((is_wanted && op_is_any_copy(op)) ||
            registers_have(&trace->function->reserved, op->results[i]))
            problem->allowed[index] = own;
    }
}

static void pose_reads(const Trace *trace, int op, int *posed, AssignProblem *problem)
{
    for (const ValueUse *read = uses_begin(trace, op); read < reads_end(trace, op); read++) {
        if (read->value == NO_VALUE)
            continue;
        const TraceValue *value = &trace->values.items[read->value];
        if (posed[read->value] == NO_VALUE) {
            posed[read->value] = problem->values.count;
            ARRAY_PUSH(&problem->values, (AssignValue){.op = FROM_OUTSIDE,
                                                       .kind = file_kind(value->file),
                                                       .home = file_cluster(value->file)});
        }
        const int latency = read - uses_begin(trace, op) == trace->ops.items[op].folded ? NOT_TIMED
                            : value->definer == ON_ENTRY
                                ? 0
                                : graph_latency(&problem->graph, value->definer);
        ARRAY_PUSH(&problem->reads, (AssignRead){posed[read->value], op, read->distance, latency});
    }
}

AssignProblem trace_pose_assignment(const Trace *trace, const Graph *graph, bool is_loop)
{
    const Function *function = trace->function;
    AssignProblem problem = assign_problem_start(graph, is_loop, pass_heuristics(function->runner));
    problem.graph.has_room = true;
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        problem.graph.room[file] = registers_count(&function->allocatable, file);
    g_autofree int *posed = g_new(int, trace->values.count + 1);
    for (int value = 0; value < trace->values.count; value++)
        posed[value] = NO_VALUE;
    Users users = users_find(trace);
    for (int op = 0; op < graph->ops.count; op++)
        pose_results(trace, &users, op, posed, &problem);
    users_free(&users);
    for (int op = 0; op < graph->ops.count; op++)
        if (reads_locally(trace, op))
            pose_reads(trace, op, posed, &problem);
    for (int i = 0; i < graph->edges.count; i++)
        if (!graph->edges.items[i].value || !reads_locally(trace, graph->edges.items[i].to))
            graph_add_edge(&problem.graph, graph->edges.items[i]);
    assign_problem_finish(&problem);
    return problem;
}

typedef struct Distributor {
    Trace *trace;
    const int *cluster;
    bool is_loop;
    int op_count;        // before any was added
    TraceValue *before;  // the values as they were
    ClusterSet *needs;   // by value
    bool *reads_locally; // by op
    Versions versions;
    IntArray order;
} Distributor;

static void note_hold(const Distributor *distributor, const ValueUse *hold)
{
    if (hold->value != NO_VALUE && !distributor->is_loop)
        distributor->needs[hold->value] |=
            cluster_bit(cluster_of_value(distributor->trace, hold->value));
}

static void find_needs(const Distributor *distributor)
{
    const Trace *trace = distributor->trace;
    for (int op = 0; op < trace->ops.count; op++) {
        distributor->reads_locally[op] = reads_locally(trace, op);
        for (const ValueUse *use = uses_begin(trace, op); use < uses_end(trace, op); use++) {
            if (use >= reads_end(trace, op))
                note_hold(distributor, use);
            else if (use->value != NO_VALUE && distributor->reads_locally[op])
                distributor->needs[use->value] |= cluster_bit(distributor->cluster[op]);
        }
    }
    for (int i = 0; i < trace->at_end.count; i++)
        note_hold(distributor, &trace->at_end.items[i]);
}

static int register_for(const Distributor *distributor, int value, int cluster)
{
    const TraceValue *own = &distributor->before[value];
    if (file_cluster(own->file) == cluster)
        return own->reg;
    const RegisterSet *allocatable = &distributor->trace->function->allocatable;
    const RegisterFile file = file_in_cluster(own->file, cluster);
    const int twin = register_of(file, register_number(own->reg));
    return registers_have(allocatable, twin) ? twin : registers_first_of(allocatable, file);
}

static void declare_version(const Distributor *distributor, int value, int cluster, int version)
{
    TraceValue *own = &distributor->trace->values.items[version];
    own->reg = register_for(distributor, value, cluster);
    own->file = register_file(own->reg);
    own->original = distributor->before[value].original;
    distributor->versions.of[value][cluster] = version;
}

// The value itself is its version in the cluster that computes it, or has it on entry.
static void add_transfer(Distributor *distributor, int value, int cluster, int loop)
{
    Trace *trace = distributor->trace;
    const Op transfer = op_create_copy(register_for(distributor, value, cluster),
                                       trace->values.items[value].reg, loop);
    const int op = trace_add_op(trace, &transfer);
    trace_add_use(trace, use_of(value, 0));
    declare_version(distributor, value, cluster, trace_result(trace, op, 0));
    ARRAY_PUSH(&distributor->order, op);
}

static void add_repeat(Distributor *distributor, int value, int cluster)
{
    Trace *trace = distributor->trace;
    const int op = trace_add_repeat(trace, trace_definer(trace, value));
    const int version = trace_result(trace, op, 0);
    declare_version(distributor, value, cluster, version);
    for (ValueUse *read = uses_begin(trace, op); read < reads_end(trace, op); read++)
        if (read->value == value)
            read->value = version;
    ARRAY_PUSH(&distributor->order, op);
}

static void bring_entry_values(Distributor *distributor, int op)
{
    Trace *trace = distributor->trace;
    const int cluster = distributor->cluster[op];
    for (int i = 0; distributor->reads_locally[op] && i < op_read_count(trace_op(trace, op)); i++) {
        const int value = uses_begin(trace, op)[i].value;
        if (value == NO_VALUE || trace_definer(trace, value) != ON_ENTRY ||
            distributor->versions.of[value][cluster] != NO_VALUE)
            continue;
        if (distributor->is_loop)
            declare_version(distributor, value, cluster,
                            trace_add_entry_value(trace, FILE_SCALAR, NO_REGISTER));
        else
            add_transfer(distributor, value, cluster, trace_op(trace, op)->loop);
    }
}

static void move_op(Distributor *distributor, int op)
{
    Trace *trace = distributor->trace;
    const bool repeats = is_repeatable(trace, op);
    bring_entry_values(distributor, op);
    ARRAY_PUSH(&distributor->order, op);
    for (int i = 0; i < trace_op(trace, op)->result_count; i++) {
        const int value = trace_result(trace, op, i);
        declare_version(distributor, value, distributor->cluster[op], value);
        FOR_EACH_CLUSTER (to, distributor->needs[value] & ~cluster_bit(distributor->cluster[op])) {
            if (repeats)
                add_repeat(distributor, value, to);
            else
                add_transfer(distributor, value, to, trace_op(trace, op)->loop);
        }
    }
}

static void redirect(const Distributor *distributor, ValueUse *use, int cluster)
{
    if (use->value != NO_VALUE && distributor->versions.of[use->value][cluster] != NO_VALUE)
        use->value = distributor->versions.of[use->value][cluster];
}

// A version in the cluster of the register that it must end in saves a transfer.
static void redirect_hold(const Distributor *distributor, ValueUse *hold)
{
    if (hold->value == NO_VALUE)
        return;
    const bool is_invariant = distributor->before[hold->value].definer == ON_ENTRY;
    if (!distributor->is_loop)
        redirect(distributor, hold, file_cluster(distributor->before[hold->value].file));
    else if (!is_invariant &&
             is_repeatable(distributor->trace, distributor->before[hold->value].definer))
        redirect(distributor, hold, register_cluster(hold->reg));
}

static void redirect_uses(const Distributor *distributor)
{
    const Trace *trace = distributor->trace;
    for (int op = 0; op < distributor->op_count; op++) {
        for (ValueUse *use = uses_begin(trace, op); use < uses_end(trace, op); use++) {
            // A value from before the trace is brought only for its first reader, which a copy
            // may precede.
            if (use >= reads_end(trace, op))
                redirect_hold(distributor, use);
            else if (distributor->reads_locally[op] || trace_definer(trace, use->value) != ON_ENTRY)
                redirect(distributor, use, distributor->cluster[op]);
        }
    }
    for (int i = 0; i < trace->at_end.count; i++)
        redirect_hold(distributor, &trace->at_end.items[i]);
}

void trace_refresh_registers(Trace *trace)
{
    g_autofree int *registers = g_new(int, trace->values.count + 1);
    for (int value = 0; value < trace->values.count; value++)
        registers[value] = trace->values.items[value].reg;
    for (int index = 0; index < trace->ops.count; index++) {
        Op *op = &trace->ops.items[index].op;
        *op = trace_op_with_registers(trace, index, registers);
        if (op_is_any_copy(op) &&
            op_is_transfer(op) == (register_file(op->results[0]) == register_file(op->sources[0])))
            *op = op_create_copy(op->results[0], op->sources[0], op->loop);
    }
}

Versions trace_distribute(Trace *trace, const int *cluster, bool is_loop)
{
    const int values = trace->values.count;
    g_autofree TraceValue *before = g_memdup2(trace->values.items, sizeof(TraceValue) * values);
    g_autofree ClusterSet *needs = g_new0(ClusterSet, values + 1);
    g_autofree bool *local_readers = g_new(bool, trace->ops.count + 1);
    Distributor distributor = {
        .trace = trace,
        .cluster = cluster,
        .is_loop = is_loop,
        .op_count = trace->ops.count,
        .before = before,
        .needs = needs,
        .reads_locally = local_readers,
        .versions = {values, g_malloc_n(values + 1, sizeof(int[MAX_CLUSTERS]))}};
    for (int value = 0; value < values; value++)
        for (int own = 0; own < MAX_CLUSTERS; own++)
            distributor.versions.of[value][own] =
                before[value].definer == ON_ENTRY && file_cluster(before[value].file) == own
                    ? value
                    : NO_VALUE;
    find_needs(&distributor);
    for (int op = 0; op < distributor.op_count; op++)
        move_op(&distributor, op);
    redirect_uses(&distributor);
    trace_reorder(trace, &distributor.order);
    trace_refresh_registers(trace);
    ARRAY_FREE(&distributor.order);
    return distributor.versions;
}

static bool moves_any(const Trace *trace, const int *cluster)
{
    for (int op = 0; op < trace->ops.count; op++) {
        const ClusterSet own = op_clusters(&trace->function->machine, trace_op(trace, op));
        if (own && !clusters_have(own, cluster[op]))
            return true;
    }
    return false;
}

Versions trace_spread(Trace *trace, const Graph *graph)
{
    AssignProblem problem = trace_pose_assignment(trace, graph, false);
    g_autofree int *cluster = assigner_run(trace->function->assigner, &problem).cluster;
    assign_problem_free(&problem);
    return moves_any(trace, cluster) ? trace_distribute(trace, cluster, false) : (Versions){0};
}
