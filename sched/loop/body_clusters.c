// A loop is entered with its invariants and carried values in LLVM's registers, or in spill slots.
// Once its ops have their clusters, those values are needed elsewhere, and some in several places.
// So each version gets a register of its own cluster, and one parallel move fills them all before
// the prologue:
//
//     loop: a = lw [p]                        xcopy c1.r1, r1          p
//           b = lw [p + 4]                    xcopy c1.r2, r2          k
//           s = mac s, a, k           loop:   a = lw [p]        |  b = lw [p' + 4]
//           t = mac t, b, k                   s = mac s, a, k   |  t = mac t, b, k'
//           p = add p, 8                      p = add p, 8      |  p' = add p', 8
//
// An invariant for which a cluster has no register left is transferred in every iteration.
#include "sched/loop/body_clusters.h"

#include "sched/assign/verdict.h"
#include "sched/code/clusters.h"
#include "sched/values/distribute.h"
#include "sched/values/edit.h"
#include "sched/values/users.h"

#include <glib.h>

// A value that needs a register when the loop starts.
typedef struct Lodger {
    int value;
    int distance; // 0 for an invariant
    int from;     // the register that has it on entry
    RegisterFile file;
} Lodger;

typedef struct Lodging {
    Body *body;
    const Trace *before; // the body's trace as it was
    Versions versions;
    Users users;
    int vacancies[MAX_REGISTER_FILES];
    ARRAY(Lodger) lodgers;
    int *stand_in;      // by value, the version of the invariant that has a register; else NO_VALUE
    IntArray commuters; // versions with no register, each followed by its invariant
} Lodging;

static bool lodge(Lodging *lodging, Lodger lodger)
{
    if (lodging->vacancies[lodger.file] == 0)
        return false;
    lodging->vacancies[lodger.file]--;
    ARRAY_PUSH(&lodging->lodgers, lodger);
    return true;
}

static int farthest_use(const Lodging *lodging, int value)
{
    int distance = 0;
    for (const ValueUser *user = users_begin(&lodging->users, value);
         user < users_end(&lodging->users, value); user++)
        distance = MAX(distance, user->distance);
    return distance;
}

static bool lodge_carries(Lodging *lodging)
{
    const Body *body = lodging->body;
    for (int i = 0; i < body->carries.count; i++) {
        const ValueUse *carry = &body->carries.items[i];
        for (int cluster = 0; cluster < MAX_CLUSTERS; cluster++) {
            const int version = lodging->versions.of[carry->value][cluster];
            if (version != NO_VALUE && farthest_use(lodging, version) >= carry->distance &&
                !lodge(lodging, (Lodger){version, carry->distance, carry->reg,
                                         body->trace.values.items[version].file}))
                return false;
        }
    }
    return true;
}

static bool is_read(const Lodging *lodging, int value)
{
    if (value == NO_VALUE)
        return false;
    for (const ValueUser *user = users_begin(&lodging->users, value);
         user < users_end(&lodging->users, value); user++)
        if (!user->holds)
            return true;
    return false;
}

static bool is_invariant(const Lodging *lodging, int value)
{
    return trace_definer(lodging->before, value) == ON_ENTRY;
}

// The stack pointer and the like stay where they are, and other clusters have a place for a copy of
// the stack pointer.
static void lodge_read_versions(Lodging *lodging, int value)
{
    Trace *trace = &lodging->body->trace;
    const Function *function = trace->function;
    const int from = lodging->before->values.items[value].reg;
    if (registers_have(&function->reserved, from))
        lodging->stand_in[value] = value;
    for (int cluster = 0; cluster < MAX_CLUSTERS; cluster++) {
        const int version = lodging->versions.of[value][cluster];
        if (!is_read(lodging, version) || version == lodging->stand_in[value])
            continue;
        TraceValue *own = &trace->values.items[version];
        if (from == function->stack_pointer) {
            own->reg = function_stack_pointer_for(function, own->file);
        } else if (!lodge(lodging, (Lodger){version, 0, from, own->file})) {
            ARRAY_PUSH(&lodging->commuters, version);
            ARRAY_PUSH(&lodging->commuters, value);
        } else if (lodging->stand_in[value] == NO_VALUE || version == value) {
            lodging->stand_in[value] = version;
        }
    }
}

// For an invariant that no op reads where it is: in its own cluster, or else in any from which the
// steady state could spill it.
static bool lodge_anywhere(Lodging *lodging, int value)
{
    Trace *trace = &lodging->body->trace;
    const Machine *machine = &trace->function->machine;
    const TraceValue own = lodging->before->values.items[value];
    for (int i = 0; i < machine->clusters; i++) {
        const RegisterFile file =
            file_in_cluster(own.file, (file_cluster(own.file) + i) % machine->clusters);
        if (machine_can_spill(machine, file) &&
            lodge(lodging, (Lodger){trace->values.count, 0, own.reg, file})) {
            lodging->stand_in[value] = trace_add_entry_value(trace, file, NO_REGISTER);
            trace->values.items[lodging->stand_in[value]].original = own.original;
            return true;
        }
    }
    return false;
}

static bool is_needed(const Lodging *lodging, int value)
{
    for (int cluster = 0; cluster < MAX_CLUSTERS; cluster++) {
        const int version = lodging->versions.of[value][cluster];
        if (version != NO_VALUE && users_exist(&lodging->users, version))
            return true;
    }
    return false;
}

static bool lodge_invariants(Lodging *lodging)
{
    for (int value = 0; value < lodging->versions.count; value++) {
        lodging->stand_in[value] = NO_VALUE;
        if (is_invariant(lodging, value))
            lodge_read_versions(lodging, value);
    }
    for (int value = 0; value < lodging->versions.count; value++)
        if (is_invariant(lodging, value) && lodging->stand_in[value] == NO_VALUE &&
            is_needed(lodging, value) && !lodge_anywhere(lodging, value))
            return false;
    return true;
}

// A lodger that stays in its cluster keeps its register. The others take registers that hold
// nothing on entry if they can, so that no move waits for another.
static void choose_registers(const Lodging *lodging)
{
    Body *body = lodging->body;
    Trace *trace = &body->trace;
    RegisterSet vacant = trace->function->allocatable;
    RegisterSet idle = vacant;
    for (int i = 0; i < lodging->lodgers.count; i++) {
        const Lodger *lodger = &lodging->lodgers.items[i];
        registers_remove(&idle, lodger->from);
        if (register_file(lodger->from) == lodger->file)
            registers_remove(&vacant, lodger->from);
    }
    body->carries.count = 0;
    for (int i = 0; i < lodging->lodgers.count; i++) {
        const Lodger *lodger = &lodging->lodgers.items[i];
        int reg = register_file(lodger->from) == lodger->file
                      ? lodger->from
                      : registers_first_of(&idle, lodger->file);
        if (reg == NO_REGISTER)
            reg = registers_first_of(&vacant, lodger->file);
        registers_remove(&idle, reg);
        registers_remove(&vacant, reg);
        ARRAY_PUSH(&body->entry_moves, (Move){{lodger->from, NO_HOME}, reg});
        if (lodger->distance > 0)
            ARRAY_PUSH(&body->carries, (ValueUse){lodger->value, lodger->distance, reg});
        else
            trace->values.items[lodger->value].reg = reg;
    }
}

static void redirect_holds(const Lodging *lodging)
{
    const Trace *trace = &lodging->body->trace;
    for (int op = 0; op < trace->ops.count; op++)
        for (ValueUse *hold = reads_end(trace, op); hold < uses_end(trace, op); hold++)
            if (hold->value != NO_VALUE && hold->value < lodging->versions.count &&
                is_invariant(lodging, hold->value))
                hold->value = lodging->stand_in[hold->value];
}

// Each op that reads the version gets a transfer of its own, which keeps the lifetimes short.
static void add_commutes(Body *body, int version, int source)
{
    Trace *trace = &body->trace;
    IntArray order = {0};
    for (int op = 0, count = trace->ops.count; op < count; op++) {
        int arrived = NO_VALUE;
        for (int i = 0; i < op_read_count(trace_op(trace, op)); i++) {
            if (uses_begin(trace, op)[i].value != version)
                continue;
            if (arrived == NO_VALUE) {
                const Op transfer =
                    op_create_copy(trace->values.items[version].reg,
                                   trace->values.items[source].reg, body->path->loop);
                ARRAY_PUSH(&order, trace_add_op(trace, &transfer));
                trace_add_use(trace, use_of(source, 0));
                arrived = trace->values.count - 1;
            }
            uses_begin(trace, op)[i].value = arrived;
        }
        ARRAY_PUSH(&order, op);
    }
    trace_reorder(trace, &order);
    ARRAY_FREE(&order);
}

// Invariants are looked up by their registers, which the unused ones may now share with others.
static void forget_unused_entry_values(Trace *trace)
{
    Users users = users_find(trace);
    for (int value = 0; value < trace->values.count; value++)
        if (trace_definer(trace, value) == ON_ENTRY && !users_exist(&users, value))
            trace->values.items[value].definer = REMOVED;
    users_free(&users);
}

static bool distribute(const Body *body, const int *cluster, Body *spread)
{
    *spread = body_copy(body);
    Trace *trace = &spread->trace;
    Lodging lodging = {.body = spread, .before = &body->trace};
    lodging.versions = trace_distribute(trace, cluster, true);
    lodging.users = users_find(trace);
    lodging.stand_in = g_new(int, lodging.versions.count + 1);
    for (RegisterFile file = 0; file < MAX_REGISTER_FILES; file++)
        lodging.vacancies[file] = registers_count(&trace->function->allocatable, file);
    const bool fits = lodge_carries(&lodging) && lodge_invariants(&lodging);
    if (fits) {
        choose_registers(&lodging);
        redirect_holds(&lodging);
        for (const int *pair = lodging.commuters.items;
             pair && pair < lodging.commuters.items + lodging.commuters.count; pair += 2)
            add_commutes(spread, pair[0], lodging.stand_in[pair[1]]);
        forget_unused_entry_values(trace);
        trace_refresh_registers(trace);
        trace_untie(trace, true);
    } else {
        body_free(spread);
    }
    g_free(lodging.versions.of);
    g_free(lodging.stand_in);
    users_free(&lodging.users);
    ARRAY_FREE(&lodging.lodgers);
    ARRAY_FREE(&lodging.commuters);
    return fits;
}

bool body_spread(Body *body)
{
    const Function *function = body->trace.function;
    if (!machine_is_clustered(&function->machine))
        return true;
    Graph graph = body_graph(body);
    AssignProblem problem = trace_pose_assignment(&body->trace, &graph, true);
    const Assignment assignment = function->assigner
                                      ? assigner_run(function->assigner, &problem)
                                      : (Assignment){.floor = assign_lower_bound(&problem)};
    Body spread;
    const bool fits = !assignment.cluster || distribute(body, assignment.cluster, &spread);
    if (fits && assignment.cluster) {
        body_free(body);
        *body = spread;
    }
    body->least_ii = assignment.floor;
    g_free(assignment.cluster);
    assign_problem_free(&problem);
    graph_free(&graph);
    return fits;
}
