#include "sched/loop/expand.h"

#include "sched/block/pack.h"
#include "sched/code/clusters.h"
#include "sched/code/red_zone.h"
#include "sched/loop/ramp.h"
#include "sched/loop/stage_predicates.h"
#include "sched/registers/lowering.h"

#include <glib.h>

enum { MOST_RAMP_OPS = 30000 };

typedef struct Expansion {
    Function *function;
    const SteadyState *steady;
    int loop;
    int budget;
    int prologue; // blocks
    int repeated;
    RegisterSet set_on_entry; // to the steady state
} Expansion;

static Block *block_at(const Expansion *expansion, int id)
{
    return &expansion->function->blocks.items[id];
}

static void place_input(Ramp *ramp, int input, Place place)
{
    TraceValue *value = &ramp->trace.values.items[ramp->inputs.items[input].value];
    value->reg = place.reg;
    value->home = place.home;
}

// Appends the ramp's sequential code to a block, which is packed later like any other, and adds a
// block for each of its epilogues. False if the red zone is too small.
static bool write_ramp(const Expansion *expansion, Ramp *ramp, int red_zone_bytes, int block)
{
    ramp->trace.red_zone_bytes = red_zone_bytes;
    Lowered lowered;
    bool fits = trace_lower(&ramp->trace, NULL, expansion->loop, &lowered);
    for (int i = 0, branches = 0, held = 0; fits && i < lowered.ops.count; i++) {
        Op op = lowered.ops.items[i];
        if (op.kind == OP_BRANCH) {
            Ramp *epilogue = ramp->epilogues.items[branches++];
            for (int input = 0; input < epilogue->inputs.count; input++)
                place_input(epilogue, input, lowered.held.items[held++]);
            op.target =
                function_add_block(expansion->function,
                                   block_at(expansion, block)->frequency * op.probability, op.loop);
            fits = write_ramp(expansion, epilogue, lowered.red_zone_bytes, op.target);
        }
        ARRAY_PUSH(&block_at(expansion, block)->ops, op);
    }
    block_at(expansion, block)->next =
        ramp->target == NO_BLOCK ? expansion->repeated : ramp->target;
    lowered_free(&lowered);
    return fits;
}

// Loads the promoted spill slots, moves values to their clusters, and stores the invariants that
// the body spills.
static void write_entry_accesses(const Expansion *expansion)
{
    const Body *body = &expansion->steady->body;
    OpArray *ops = &block_at(expansion, expansion->prologue)->ops;
    for (int i = 0; i < body->promotions->count; i++)
        if (body->promotions->items[i].entry_load.result_count > 0)
            ARRAY_PUSH(ops, body->promotions->items[i].entry_load);
    int red_zone_bytes = body->trace.red_zone_bytes;
    parallel_move(expansion->function, &body->entry_moves, expansion->loop, &red_zone_bytes, ops);
    int home[REGISTER_COUNT];
    for (int value = 0; value < body->trace.values.count; value++)
        if (trace_definer(&body->trace, value) == ON_ENTRY)
            home[body->trace.values.items[value].reg] = body->trace.values.items[value].home;
    const RegisterSet saved = body_saved(body);
    FOR_EACH_REGISTER (reg, &saved)
        ARRAY_PUSH(ops,
                   red_zone_access(expansion->function, OP_STORE, reg, home[reg], expansion->loop));
}

static Place place_on_entry(const Body *body, Instance instance)
{
    for (int i = 0; i < body->carries.count; i++)
        if (body->carries.items[i].value == instance.value &&
            body->carries.items[i].distance == -instance.iteration)
            return (Place){body->carries.items[i].reg, NO_HOME};
    const TraceValue *invariant = &body->trace.values.items[instance.value];
    g_assert(invariant->definer == ON_ENTRY);
    return (Place){invariant->reg, invariant->home};
}

static Place place_in_steady_state(const SteadyState *steady, Instance instance)
{
    const TraceValue *value = &steady->body.trace.values.items[instance.value];
    if (value->definer != ON_ENTRY)
        return (Place){steady_register(steady, instance.value, instance.iteration), NO_HOME};
    return (Place){value->home == NO_HOME ? steady_invariant_register(steady, instance.value)
                                          : NO_REGISTER,
                   value->home};
}

static bool write_prologue(Expansion *expansion)
{
    const Body *body = &expansion->steady->body;
    write_entry_accesses(expansion);
    Ramp *ramp = ramp_prologue(expansion->steady, &expansion->budget);
    for (int i = 0; ramp && i < ramp->inputs.count; i++)
        place_input(ramp, i, place_on_entry(body, ramp->inputs.items[i].instance));
    for (int i = 0; ramp && i < ramp->trace.at_end.count; i++)
        registers_add(&expansion->set_on_entry, ramp->trace.at_end.items[i].reg);
    const bool written =
        ramp && write_ramp(expansion, ramp, body->trace.red_zone_bytes, expansion->prologue);
    stage_predicates_set(expansion->steady, &block_at(expansion, expansion->prologue)->ops);
    ramp_free(ramp);
    return written;
}

// Returns the epilogue's block, or NO_BLOCK on failure.
static int write_epilogue(Expansion *expansion, int branch, int iteration)
{
    const SteadyState *steady = expansion->steady;
    const double frequency = block_at(expansion, expansion->repeated)->frequency *
                             trace_op(&steady->body.trace, branch)->probability / steady->copies;
    const int block = function_add_block(expansion->function, frequency, expansion->loop);
    Ramp *ramp = ramp_epilogue(steady, branch, iteration, &expansion->budget);
    // The closing branch leaves after one rotation, or after one for each stage that drains.
    const int rotations = steady->form == FORM_EXPANDED || branch != steady->closing
                              ? 0
                              : MAX(1, steady->rotation.stages.count);
    for (int i = 0; ramp && i < ramp->inputs.count; i++) {
        Instance instance = ramp->inputs.items[i].instance;
        instance.iteration -= rotations;
        place_input(ramp, i, place_in_steady_state(steady, instance));
    }
    const bool written =
        ramp && write_ramp(expansion, ramp, steady->body.trace.red_zone_bytes, block);
    ramp_free(ramp);
    return written ? block : NO_BLOCK;
}

// The op as the steady state issues it for `iteration`. False if its immediate does not fit.
static bool instantiate(const SteadyState *steady, int index, int iteration, Op *op)
{
    const Trace *trace = &steady->body.trace;
    const ValueUse *reads = uses_begin(trace, index);
    const int folded = trace->ops.items[index].folded;
    const int time = steady_time(steady, index, iteration);
    const int version =
        folded == NO_SOURCE
            ? 0
            : steady_iteration(steady, trace_definer(trace, reads[folded].value), time - 1);
    const bool fits = steady_instance(steady, index, iteration, version, op);
    op->word = time - steady->start;
    op->slot = steady->schedule.slot[index];
    for (int i = 0; i < op_read_count(op); i++) {
        const Instance read = {reads[i].value,
                               i == folded ? version : iteration - reads[i].distance};
        op_set_read(op, i,
                    read.value == NO_VALUE ? NO_REGISTER : place_in_steady_state(steady, read).reg);
    }
    for (int i = 0; i < op->result_count; i++)
        op->results[i] = steady_register(steady, trace_result(trace, index, i), iteration);
    if (steady->takes_predicate && steady->takes_predicate[index]) {
        op->guard = steady_predicate(steady, steady_stage(steady, index));
        op->guard_negated = false;
    }
    return fits;
}

static void add_rotation(const Expansion *expansion)
{
    Block *block = block_at(expansion, expansion->repeated);
    Rotation rotation = expansion->steady->rotation;
    if (rotation.stages.count > 0) {
        RegisterSet written = rotation_registers(&rotation);
        for (int i = 0; i < block->ops.count; i++)
            op_collect_results(&block->ops.items[i], &written);
        for (int stage = 0; stage < rotation.stages.count; stage++)
            registers_remove(&written, steady_predicate(expansion->steady, stage));
        rotation.unset = registers_minus(written, expansion->set_on_entry);
    }
    if (rotation_marks(&rotation) > 0)
        block->rotation = function_keep_rotation(expansion->function, &rotation);
}

static bool write_steady_state(Expansion *expansion)
{
    const SteadyState *steady = expansion->steady;
    const int words = steady->copies * steady->schedule.ii;
    for (int index = 0; index < steady->body.trace.ops.count; index++) {
        for (int copy = 1; copy <= steady->copies; copy++) {
            const int iteration = steady_iteration(steady, index, steady->start - 1) + copy;
            Op op;
            if (!instantiate(steady, index, iteration, &op))
                return false;
            if (op.kind == OP_BRANCH)
                op.target = write_epilogue(expansion, index, iteration);
            if (op.kind == OP_BRANCH && op.target == NO_BLOCK)
                return false;
            Block *block = block_at(expansion, expansion->repeated);
            if (op.kind == OP_BRANCH && op.word == words - 1) {
                block->next = op.target;
                op_invert_branch(&op, expansion->repeated);
            }
            ARRAY_PUSH(&block->ops, op);
        }
    }
    pack_finish(block_at(expansion, expansion->repeated), words);
    add_rotation(expansion);
    return true;
}

// The blocks from the prologue's on are the new ones; all but two are epilogues.
static void tag_parts(const Expansion *expansion)
{
    for (int id = expansion->prologue; id < expansion->function->blocks.count; id++) {
        const OpArray *ops = &block_at(expansion, id)->ops;
        const LoopPart part = id == expansion->prologue   ? LOOP_PART_PROLOGUE
                              : id == expansion->repeated ? LOOP_PART_KERNEL
                                                          : LOOP_PART_EPILOGUE;
        for (int i = 0; i < ops->count; i++) {
            Op *op = &ops->items[i];
            op->tag.part = part;
            if (part == LOOP_PART_KERNEL)
                op->tag.copy = 1 + op->word / expansion->steady->schedule.ii;
        }
    }
}

static bool prepare_clusters(const Expansion *expansion)
{
    for (int id = expansion->prologue; id < expansion->function->blocks.count; id++)
        if (!ops_prepare_clusters(expansion->function, &block_at(expansion, id)->ops,
                                  expansion->loop, &block_at(expansion, expansion->prologue)->ops))
            return false;
    return true;
}

static void replace_header(const Expansion *expansion)
{
    Function *function = expansion->function;
    const LoopPath *path = expansion->steady->body.path;
    const double rejoining = loop_path_rejoins(function, path);
    for (int i = 1; i < path->blocks.count; i++)
        block_at(expansion, path->blocks.items[i])->frequency *= rejoining;

    Block *header = block_at(expansion, path->blocks.items[0]);
    Block *prologue = block_at(expansion, expansion->prologue);
    ARRAY_FREE(&header->ops);
    header->ops = prologue->ops;
    header->next = prologue->next;
    header->frequency = prologue->frequency;
    prologue->ops = (OpArray){0};

    Loop *loop = &function->loops.items[path->loop];
    loop->steady = expansion->repeated;
    loop->epilogues = function->blocks.count - 1 - expansion->repeated;
}

bool expand_loop(Function *function, const SteadyState *steady)
{
    const LoopPath *path = steady->body.path;
    const int first_new = function->blocks.count;
    const double frequency = function->blocks.items[path->blocks.items[0]].frequency;
    Expansion expansion = {
        .function = function, .steady = steady, .loop = path->loop, .budget = MOST_RAMP_OPS};
    expansion.prologue =
        function_add_block(function, frequency * (1 - loop_path_continues(path)), path->loop);
    expansion.repeated = function_add_block(function, frequency, path->loop);
    if (write_prologue(&expansion) && write_steady_state(&expansion) &&
        prepare_clusters(&expansion)) {
        tag_parts(&expansion);
        replace_header(&expansion);
        return true;
    }
    for (int id = first_new; id < function->blocks.count; id++)
        ARRAY_FREE(&function->blocks.items[id].ops);
    function->blocks.count = first_new;
    return false;
}
