#include "vectorize/loops/versions.h"

#include "target/cost/operation_cost.h"
#include "target/cost/trips.h"
#include "target/ir/hints.h"
#include "target/ir/run_passes.h"
#include "target/packed/pack.h"
#include "target/shim/aliases.h"
#include "target/shim/loop_copies.h"
#include "vectorize/loops/analysis/dependences.h"
#include "vectorize/wfv/analysis/operands.h"

// Says whether it has changed the function. If so, it may have freed the analyses and made others.
typedef bool Versioner(const LoopJob *job, Analyses **analyses, LLVMBasicBlockRef header);

typedef struct Rewired {
    LLVMValueRef user;
    int operand;
    LLVMValueRef values[2]; // the load in the loop, and the one before it
} Rewired;

typedef ARRAY(Rewired) RewiredArray;

static bool is_cell(const IrLoop *loop, LLVMValueRef access)
{
    LLVMValueRef pointer = access_pointer(access);
    return !LLVMIsAInstruction(pointer) ||
           !shim_loop_contains(loop, LLVMGetInstructionParent(pointer));
}

static bool has_few_tests(const SourceLoop *source, const Dependences *dependences)
{
    return dependences->tests.count <=
           heuristic_whole(pass_heuristics(source->job->runner), HEURISTIC_LOOP_TESTS);
}

// Leaves the loop for when the tests pass.
static void branch_on_tests(const SourceLoop *source, const TestArray *tests)
{
    if (tests->count == 0)
        return;
    LLVMValueRef passes = tests_build(tests, source);
    LLVMBuilderRef builder = ir_builder_before(LLVMGetBasicBlockTerminator(source->preheader));
    LLVMValueRef fails = LLVMBuildNot(builder, passes, "");
    LLVMDisposeBuilder(builder);
    settle_scalar_copy(
        LLVMGetBasicBlockTerminator(shim_branch_to_copy(source->analyses, source->loop, fails)));
}

static bool controls_loop(const IrLoop *loop, LLVMValueRef value, int depth)
{
    enum { MAX_DEPTH = 5 };
    FOR_EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMBasicBlockRef block = LLVMGetInstructionParent(user);
        if (!shim_loop_contains(loop, block))
            continue;
        if (is_plain_access(user) ? access_pointer(user) == value
            : ir_is(user, LLVMBr) ? loop_exits_from(loop, block)
                                  : depth < MAX_DEPTH && controls_loop(loop, user, depth + 1))
            return true;
    }
    return false;
}

// The first iteration would load it anyway, or it cannot fault.
static bool can_load_early(Analyses *analyses, const IrLoop *loop, LLVMValueRef load)
{
    LLVMBasicBlockRef home = LLVMGetInstructionParent(load);
    bool always_runs = shim_block_dominates(analyses, home, shim_loop_latch(loop));
    for (int i = 0; i < shim_loop_block_count(loop); i++)
        always_runs &= !loop_exits_from(loop, shim_loop_block(loop, i)) ||
                       shim_block_dominates(analyses, home, shim_loop_block(loop, i));
    return always_runs || shim_is_always_readable(load);
}

static ValueArray cells_to_hoist(Analyses *analyses, const IrLoop *loop)
{
    ValueArray cells = {0};
    bool controls = false;
    for (int i = 0; i < shim_loop_block_count(loop); i++) {
        FOR_EACH_INSTRUCTION (load, shim_loop_block(loop, i)) {
            if (!ir_is(load, LLVMLoad) || !is_cell(loop, load) ||
                !can_load_early(analyses, loop, load))
                continue;
            ARRAY_PUSH(&cells, load);
            controls |= controls_loop(loop, load, 0);
        }
    }
    if (!controls)
        ARRAY_FREE(&cells);
    return cells;
}

static void load_early(const IrLoop *loop, LLVMValueRef cell, RewiredArray *uses)
{
    LLVMBuilderRef builder =
        ir_builder_before(LLVMGetBasicBlockTerminator(shim_loop_preheader(loop)));
    LLVMValueRef early = LLVMBuildLoad2(builder, LLVMTypeOf(cell), access_pointer(cell), "");
    LLVMSetAlignment(early, LLVMGetAlignment(cell));
    LLVMDisposeBuilder(builder);
    FOR_EACH_USE (use, cell) {
        LLVMValueRef user = LLVMGetUser(use);
        for (int i = 0; i < LLVMGetNumOperands(user); i++)
            if (LLVMGetOperandUse(user, i) == use &&
                shim_loop_contains(loop, LLVMGetInstructionParent(user)))
                ARRAY_PUSH(uses, (Rewired){user, i, {cell, early}});
    }
}

static void rewire(const RewiredArray *uses, bool to_early)
{
    for (const Rewired *use = uses->items; use < uses->items + uses->count; use++)
        LLVMSetOperand(use->user, use->operand, use->values[to_early]);
}

// The stores are analysed as if the cells never changed. If they then miss the cells, that is so.
static bool version_if_cells_stay(SourceLoop *source, const ValueArray *cells,
                                  const RewiredArray *uses)
{
    PointerSet wanted = {0};
    for (int i = 0; i < cells->count; i++)
        pointer_set_add(&wanted, cells->items[i]);
    source->is_supposed = true;
    Dependences dependences = dependences_find(source, 1, &wanted);
    bool stay = has_few_tests(source, &dependences);
    for (int i = 0; i < cells->count; i++)
        stay &= pointer_index_get(&dependences.classes, cells->items[i]) == CLASS_ONLY_READ;
    if (stay) {
        rewire(uses, false);
        branch_on_tests(source, &dependences.tests);
        rewire(uses, true);
    }
    dependences_free(&dependences);
    pointer_set_free(&wanted);
    return stay;
}

// A version runs the whole loop, so its count includes an iteration that an exit cuts short.
static bool read_whole_loop(const LoopJob *job, Analyses *analyses, LLVMBasicBlockRef header,
                            SourceLoop *source)
{
    if (source_loop_read(job, analyses, shim_loop_of(analyses, header), source))
        return false;
    source->count = source_plus(source, source->count, !source->ends_at_latch);
    return source->count != NULL;
}

static void renew(const LoopJob *job, Analyses **analyses)
{
    analyses_free(*analyses);
    *analyses = analyses_create(job->function);
}

static bool hoist_cells(const LoopJob *job, Analyses **analyses, LLVMBasicBlockRef header)
{
    const IrLoop *loop = shim_loop_of(*analyses, header);
    ValueArray cells = cells_to_hoist(*analyses, loop);
    if (cells.count == 0)
        return false;
    RewiredArray uses = {0};
    for (int i = 0; i < cells.count; i++)
        load_early(loop, cells.items[i], &uses);
    rewire(&uses, true);
    renew(job, analyses);
    SourceLoop source;
    const bool hoisted = read_whole_loop(job, *analyses, header, &source) &&
                         version_if_cells_stay(&source, &cells, &uses);
    if (!hoisted)
        rewire(&uses, false);
    source_loop_free(&source);
    renew(job, analyses);
    ARRAY_FREE(&uses);
    ARRAY_FREE(&cells);
    return hoisted;
}

// Whether all that may meet the store has just its address and type.
static bool has_cell_to_itself(const SourceLoop *source, const Dependences *dependences,
                               LLVMValueRef store)
{
    const int own = pointer_index_get(&dependences->classes, store);
    for (int i = 0; i < source->accesses.count; i++) {
        LLVMValueRef other = source->accesses.items[i];
        if (pointer_index_get(&dependences->classes, other) == own &&
            (access_pointer(other) != access_pointer(store) ||
             access_type(other) != access_type(store)))
            return false;
    }
    return true;
}

static bool has_software_arithmetic(const SourceLoop *source)
{
    const CostModel model = job_costs(source->job);
    for (int i = 0; i < source->instructions.count; i++)
        if (!ir_is(source->instructions.items[i], LLVMCall) &&
            operation_cost(&model, source->instructions.items[i], 1).is_call)
            return true;
    return false;
}

static void add_scopes(const SourceLoop *source, const Dependences *dependences)
{
    LLVMBuilderRef builder =
        ir_builder_before(LLVMGetBasicBlockTerminator(shim_loop_preheader(source->loop)));
    ClassScopes scopes = class_scopes_declare(dependences, builder);
    for (int i = 0; i < source->accesses.count; i++)
        class_scopes_apply(&scopes, source->accesses.items[i], source->accesses.items[i]);
    class_scopes_free(&scopes);
    LLVMDisposeBuilder(builder);
}

static bool separate_accesses(const SourceLoop *source)
{
    ValueArray stores = {0};
    PointerSet cells = {0};
    for (int i = 0; i < source->accesses.count; i++) {
        LLVMValueRef access = source->accesses.items[i];
        if (ir_is(access, LLVMStore) && is_cell(source->loop, access) &&
            source_loop_always_runs(source, access))
            ARRAY_PUSH(&stores, access);
        if (is_cell(source->loop, access))
            pointer_set_add(&cells, access);
    }
    const bool overlaps_iterations =
        source->job->machine->slots > 1 && has_software_arithmetic(source);
    bool gains = false;
    if (overlaps_iterations || stores.count > 0) {
        Dependences dependences = dependences_find(source, 1, overlaps_iterations ? NULL : &cells);
        gains = overlaps_iterations && dependences.tests.count > 0;
        for (int i = 0; i < stores.count; i++)
            gains |= has_cell_to_itself(source, &dependences, stores.items[i]);
        gains &= has_few_tests(source, &dependences);
        if (gains) {
            branch_on_tests(source, &dependences.tests);
            add_scopes(source, &dependences);
        }
        dependences_free(&dependences);
    }
    pointer_set_free(&cells);
    ARRAY_FREE(&stores);
    return gains;
}

static bool separate(const LoopJob *job, Analyses **analyses, LLVMBasicBlockRef header)
{
    SourceLoop source;
    const bool changed =
        read_whole_loop(job, *analyses, header, &source) && separate_accesses(&source);
    source_loop_free(&source);
    if (changed)
        renew(job, analyses);
    return changed;
}

static bool could_repay(const LoopJob *job, Analyses *analyses, const IrLoop *loop)
{
    const Heuristics *heuristics = pass_heuristics(job->runner);
    return shim_loop_is_innermost(loop) && !loop_obstacle(loop) &&
           !hint_loop_property(loop_branch(loop), LOOP_PLANNED) &&
           loop_size(loop) <= heuristic_whole(heuristics, HEURISTIC_VERSIONED_SIZE) &&
           likely_trips(heuristics, analyses, loop).usual >=
               heuristic_whole(heuristics, HEURISTIC_VERSIONED_TRIPS);
}

// Its inner loops are likely to become a few packed operations each, and it the loop to pipeline.
static bool holds_short_packed_loops(const LoopJob *job, Analyses *analyses, const IrLoop *nest)
{
    const Machine *machine = job->machine;
    if (!machine->packed || !job->may_vectorize || !machine_needs_scheduling(machine) ||
        shim_loop_is_innermost(nest) || !shim_loop_latch(nest) ||
        likely_trips(pass_heuristics(job->runner), analyses, nest).usual <
            heuristic_whole(pass_heuristics(job->runner), HEURISTIC_VERSIONED_TRIPS))
        return false;
    for (int i = 0; i < shim_loop_block_count(nest); i++) {
        LLVMBasicBlockRef block = shim_loop_block(nest, i);
        const IrLoop *loop = shim_loop_of(analyses, block);
        if (loop == nest)
            continue;
        const int width = packed_density(block, machine, job->runner) * machine->lanes;
        const int trips = (int)shim_loop_trip_count(analyses, loop);
        if (shim_loop_block_count(loop) > 1 || shim_loop_parent(loop) != nest ||
            width == machine->lanes || !is_few_packed_steps(trips, width))
            return false;
    }
    return true;
}

static bool separate_nest(const LoopJob *job, Analyses **analyses, LLVMBasicBlockRef header)
{
    SourceLoop source;
    bool gains = false;
    if (read_whole_loop(job, *analyses, header, &source)) {
        Dependences dependences = dependences_find(&source, 1, NULL);
        gains = dependences.tests.count > 0 && has_few_tests(&source, &dependences);
        if (gains) {
            branch_on_tests(&source, &dependences.tests);
            add_scopes(&source, &dependences);
        }
        dependences_free(&dependences);
    }
    source_loop_free(&source);
    if (gains)
        renew(job, analyses);
    return gains;
}

typedef bool LoopTest(const LoopJob *job, Analyses *analyses, const IrLoop *loop);

static bool version_loops(const LoopJob *job, LoopTest *is_candidate, Versioner *versioner)
{
    Analyses *analyses = analyses_create(job->function);
    BlockArray headers = {0};
    for (int i = 0; i < shim_loop_count(analyses); i++)
        if (is_candidate(job, analyses, shim_loop_at(analyses, i)))
            ARRAY_PUSH(&headers, shim_loop_header(shim_loop_at(analyses, i)));
    bool changed = false;
    for (int i = 0; i < headers.count; i++)
        changed |= versioner(job, &analyses, headers.items[i]);
    analyses_free(analyses);
    ARRAY_FREE(&headers);
    if (changed)
        ir_run_passes(job->function, "dce,loop-mssa(licm),instsimplify,loop-simplify,lcssa",
                      job->target);
    return changed;
}

bool hoist_controlling_cells(const LoopJob *job)
{
    return version_loops(job, could_repay, hoist_cells);
}

bool separate_packed_nests(const LoopJob *job)
{
    return job->machine->packed && version_loops(job, holds_short_packed_loops, separate_nest);
}

bool separate_scalar_loops(const LoopJob *job)
{
    return version_loops(job, could_repay, separate);
}
