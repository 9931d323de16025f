#include "target/prepare/unroll_factor.h"

#include "support/decisions/steering.h"
#include "target/cost/features.h"
#include "target/cost/likelihood.h"
#include "target/cost/workload.h"
#include "target/ir/hints.h"
#include "target/ir/pointer_map.h"
#include "target/ir/pragmas.h"
#include "target/prepare/independence.h"
#include "target/prepare/overlap_updates.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_FACTOR = 32, SETUP_OPS = 3 };

enum { MAX_VARIABLE_STEPS = 8 };

// Bounds on what is offered to steering: the size of the body, and the last of the odd factors.
enum { MOST_OFFERED_OPS = 1500, LAST_ODD_FACTOR = 7 };

typedef struct Policy {
    int max_ops;       // of the unrolled body
    double least_gain; // that a larger factor must bring
    bool copies_calls;
} Policy;

typedef struct Iteration {
    const CountedLoop *loop;
    const CostModel *model;
    Workload work;     // of one iteration, without what only serves addresses and the latch
    int recurrence;    // the cycles that one iteration adds to a chain through all of them
    int additions;     // the share of those that is halved once copies overlap (overlap_updates.h)
    int depth;         // the longest chain within one
    bool has_branches; // other than to rare paths, which are left out of all of the above
} Iteration;

// The longest chain from `from` to `to`; with both NULL, the longest of all.
static int chain(const Iteration *iteration, const PointerSet *needed, LLVMValueRef from,
                 LLVMValueRef to, Workload *work)
{
    const CountedLoop *loop = iteration->loop;
    PointerIndex ready = {0};
    int longest = 0;
    for (int b = 0; b < loop->blocks.count; b++) {
        FOR_EACH_INSTRUCTION (instruction, loop->blocks.items[b]) {
            int start = !from || instruction == from ? 0 : -1;
            for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
                start = MAX(start, pointer_index_get(&ready, LLVMGetOperand(instruction, i)));
            if (start < 0 || !pointer_set_has(needed, instruction))
                continue;
            const int end = start + workload_add(work, iteration->model, instruction);
            pointer_index_set(&ready, instruction, end);
            if (!to || instruction == to)
                longest = MAX(longest, end);
        }
    }
    pointer_index_free(&ready);
    return longest;
}

// Updates at addresses that depend on data may all hit one place, so each waits for the one before.
static int update_chain(const Iteration *iteration, const PointerSet *needed, bool only_additions)
{
    const CountedLoop *loop = iteration->loop;
    Workload ignored = {0};
    int cycles = 0;
    for (int b = 0; b < loop->blocks.count; b++) {
        FOR_EACH_INSTRUCTION (store, loop->blocks.items[b]) {
            if (!ir_is(store, LLVMStore) || counted_loop_access(loop, store) ||
                access_is_independent(store) || (only_additions && !update_load(store)))
                continue;
            FOR_EACH_USE (use, LLVMGetOperand(store, 1))
                if (ir_is(LLVMGetUser(use), LLVMLoad))
                    cycles += chain(iteration, needed, LLVMGetUser(use), store, &ignored);
        }
    }
    return cycles;
}

// The iterations after which `later` loads what `access` did; 0 if it never does.
static int64_t reload_distance(const CountedLoop *loop, const StreamAccess *access,
                               const StreamAccess *later)
{
    int64_t step;
    if (later->stream != access->stream || !ir_is(access->instruction, LLVMLoad) ||
        !ir_is(later->instruction, LLVMLoad) ||
        LLVMTypeOf(access->instruction) != LLVMTypeOf(later->instruction) ||
        !ir_constant_value(loop->streams.items[access->stream].address.step, &step) || step == 0)
        return 0;
    const int64_t gap = access->offset - later->offset;
    return gap % step == 0 ? MAX(gap / step, 0) : 0;
}

// The loads that copies of a parallel body share, as neighbours in a stencil do.
static double shared_loads(const Iteration *iteration, int copies)
{
    const CountedLoop *loop = iteration->loop;
    if (loop->blocks.count > 1 ||
        !hint_loop_property(LLVMGetBasicBlockTerminator(loop->latch), LOOP_PARALLEL))
        return 0;
    Workload shared = {0};
    for (int i = 0; i < loop->accesses.count; i++) {
        int64_t nearest = copies;
        for (int j = 0; j < loop->accesses.count; j++) {
            const int64_t distance =
                reload_distance(loop, &loop->accesses.items[j], &loop->accesses.items[i]);
            if (distance > 0)
                nearest = MIN(nearest, distance);
        }
        for (int64_t copy = nearest; copy < copies; copy++)
            workload_add(&shared, iteration->model, loop->accesses.items[i].instruction);
    }
    return shared.ops[UNIT_LOAD];
}

static bool is_rare_edge(const Heuristics *heuristics, LLVMBasicBlockRef from, int way)
{
    const Predictor predictor = {.heuristics = heuristics};
    return likely_way(&predictor, LLVMGetBasicBlockTerminator(from), way).chance <
           heuristic_real(heuristics, HEURISTIC_RARE_CHANCE);
}

// Takes the blocks that only rare branches lead to out of `needed`. Returns whether more than one
// path is left.
static bool leave_out_rare_paths(const CountedLoop *loop, const Heuristics *heuristics,
                                 PointerSet *needed)
{
    PointerSet usual = {0};
    pointer_set_add(&usual, loop->blocks.items[0]);
    bool forks = false;
    for (int b = 0; b < loop->blocks.count; b++) {
        LLVMBasicBlockRef block = loop->blocks.items[b];
        if (!pointer_set_has(&usual, block)) {
            FOR_EACH_INSTRUCTION (instruction, block)
                pointer_set_remove(needed, instruction);
            continue;
        }
        int ways = 0;
        for (int i = 0; i < ir_successor_count(block); i++) {
            if (is_rare_edge(heuristics, block, i))
                continue;
            pointer_set_add(&usual, ir_successor(block, i));
            ways++;
        }
        forks |= ways > 1 && block != loop->latch;
    }
    pointer_set_free(&usual);
    return forks;
}

static Iteration measure(const CountedLoop *loop, const CostModel *model)
{
    PointerSet needed = counted_loop_needed(loop);
    Iteration iteration = {.loop = loop, .model = model};
    iteration.has_branches = leave_out_rare_paths(loop, model->heuristics, &needed);
    iteration.depth = chain(&iteration, &needed, NULL, NULL, &iteration.work);
    for (int i = 0; i < loop->inductions.count; i++) {
        const LiveOut *carried = &loop->inductions.items[i];
        Workload ignored = {0};
        if (!carried->affine.start)
            iteration.recurrence =
                MAX(iteration.recurrence,
                    chain(&iteration, &needed, carried->phi, carried->value, &ignored));
    }
    const int updates = update_chain(&iteration, &needed, false);
    if (updates > iteration.recurrence) {
        iteration.additions =
            MIN(update_chain(&iteration, &needed, true), 2 * (updates - iteration.recurrence));
        iteration.recurrence = updates;
    }
    pointer_set_free(&needed);
    return iteration;
}

// Whether an earlier stream's index serves this one too, with a shift.
static bool shares_index(const CountedLoop *loop, int number)
{
    int64_t own;
    if (!ir_constant_value(loop->streams.items[number].address.step, &own) || own == 0)
        return false;
    for (const Stream *other = loop->streams.items; other < loop->streams.items + number; other++) {
        int64_t step;
        if (other->can_be_indexed && ir_constant_value(other->address.step, &step) && step != 0 &&
            step >> __builtin_ctzll(step) == own >> __builtin_ctzll(own))
            return true;
    }
    return false;
}

// For one iteration of the loop with that many copies.
static double cycles_for(const Iteration *iteration, int copies)
{
    const CountedLoop *loop = iteration->loop;
    int steps = 0;
    int constant_steps = 0;
    bool counts = false;
    for (int i = 0; i < loop->streams.count; i++) {
        const Stream *stream = &loop->streams.items[i];
        const bool constant = LLVMIsAConstant(stream->address.step) != NULL;
        // Without unrolling, the streams that can be indexed share one step. In a hardware loop the
        // steps are all that unrolling saves, so they are counted with more care.
        steps += copies > 1 || !constant || !stream->can_be_indexed || constant_steps++ == 0 ||
                 (loop->is_for_hardware && !shares_index(loop, i));
        counts |= constant && stream->always_accessed;
    }
    Workload work = iteration->work;
    for (Unit unit = 0; unit < MAX_UNITS; unit++)
        work.ops[unit] *= copies;
    const bool branches = !loop->is_for_hardware;
    work.ops[UNIT_ALU] += steps + (branches && (copies > 1 ? !counts : steps == 0));
    work.ops[UNIT_BRANCH] += branches;
    if (copies > 1)
        work.ops[UNIT_LOAD] -= shared_loads(iteration, copies);
    // Each cluster steps pointers of its own. One that gets no copy of the body to itself must
    // also be sent an operand and send back a result.
    const int clusters = working_clusters(iteration->model);
    work.ops[UNIT_ALU] += steps * (clusters - 1) + 2 * MAX(0, clusters - copies);
    double cycles = ceil(workload_cycles(&work, iteration->model->machine));
    // One iteration that is spread over clusters needs copies between them, and the registers for
    // those. That is taken to cost a cycle, unless each copy can keep to a cluster of its own.
    const double share = (double)copies / working_clusters(iteration->model);
    if (share < 1)
        cycles = MIN(cycles + 1, ceil(workload_cycles(&work, iteration->model->machine) / share));
    const int overlapped = MAX(0, copies * iteration->additions / 2 - 2);
    if (machine_needs_scheduling(iteration->model->machine))
        cycles = MAX(cycles, iteration->has_branches ? copies * iteration->depth
                                                     : copies * iteration->recurrence - overlapped);
    return branches ? cycles + iteration->model->machine->branch_penalty : MAX(cycles, 1);
}

// The mean cycles over the likely trip counts, each as a share of the rolled loop's.
static double relative_cycles(const Iteration *iteration, int copies)
{
    const CountedLoop *loop = iteration->loop;
    const Machine *machine = iteration->model->machine;
    const bool is_constant = LLVMIsAConstantInt(loop->trips) && !LLVMIsNull(loop->trips);
    const TripCounts counts = is_constant
                                  ? trips_exactly((int64_t)LLVMConstIntGetZExtValue(loop->trips))
                                  : loop->likely_trips;
    const double rolled = cycles_for(iteration, 1);
    const double unrolled = cycles_for(iteration, copies);
    // Each loop that runs has a pipeline to fill, and the unrolled one its pointers to set up.
    const int fill = machine_needs_scheduling(machine) ? iteration->depth : 0;
    double mean = 0;
    for (const TripCase *run = counts.cases; run < counts.cases + counts.count; run++) {
        const int64_t rounds = run->trips / copies;
        const int64_t rest = run->trips % copies;
        double cycles =
            (double)rounds * unrolled + (double)rest * rolled + fill * ((rounds > 0) + (rest > 0));
        if (!is_constant)
            cycles += SETUP_OPS + (rounds > 0 ? (double)SETUP_OPS / machine->slots : 0);
        mean += run->chance * cycles / ((double)run->trips * rolled + fill);
    }
    return mean;
}

static bool offsets_fit(const CountedLoop *loop, int copies)
{
    for (int i = 0; i < loop->accesses.count; i++) {
        const StreamAccess *access = &loop->accesses.items[i];
        const Stream *stream = &loop->streams.items[access->stream];
        int64_t step;
        if (!ir_constant_value(stream->address.step, &step)) {
            if (copies > MAX_VARIABLE_STEPS) // each odd multiple of the step takes a register
                return false;
        } else if (llabs(access->offset + step * (copies - 1)) >=
                   machine_offset_reach(loop->machine, stream->has_short_offsets)) {
            return false;
        }
    }
    return true;
}

static Policy policy_for(LLVMValueRef latch_branch, const CostModel *model, bool is_eager)
{
    const Heuristics *tuning = model->heuristics;
    const double gain = heuristic_real(tuning, HEURISTIC_UNROLL_GAIN);
    if (!hint_loop_property(latch_branch, LOOP_PARALLEL))
        return is_eager ? (Policy){heuristic_whole(tuning, HEURISTIC_UNROLL_SIZE), gain, false}
                        : (Policy){heuristic_whole(tuning, HEURISTIC_UNROLL_SIZE_O2),
                                   heuristic_real(tuning, HEURISTIC_UNROLL_GAIN_O2), false};
    if (!machine_needs_scheduling(model->machine))
        return (Policy){heuristic_whole(tuning, HEURISTIC_UNROLL_SIZE_ONE_SLOT),
                        heuristic_real(tuning, HEURISTIC_UNROLL_GAIN_ONE_SLOT), true};
    // Work-items that run side by side already keep the slots and the registers busy.
    const bool is_wide = hint_loop_number(latch_branch, LOOP_ITEMS, 1) > 1;
    return (Policy){
        heuristic_whole(tuning, is_wide ? HEURISTIC_UNROLL_SIZE : HEURISTIC_UNROLL_SIZE_ITEMS),
        gain, false};
}

static int best_factor(const Iteration *iteration, Policy policy)
{
    const CountedLoop *loop = iteration->loop;
    int best = 1;
    double best_cycles = 1;
    for (int copies = 2; copies <= MAX_FACTOR; copies++) {
        // Any other factor would need a division.
        if (!LLVMIsAConstant(loop->trips) && (copies & (copies - 1)))
            continue;
        if (copies * workload_ops(&iteration->work) > policy.max_ops || !offsets_fit(loop, copies))
            break;
        const double cycles = relative_cycles(iteration, copies);
        if (cycles < best_cycles * (1 - policy.least_gain)) {
            best = copies;
            best_cycles = cycles;
        }
    }
    return best;
}

int choose_unroll_factor(const CountedLoop *loop, const CostModel *model, bool is_eager)
{
    if (!loop->trips)
        return 1;
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(loop->latch);
    const Iteration iteration = measure(loop, model);
    const Policy policy = policy_for(branch, model, is_eager);
    if ((iteration.work.calls && !policy.copies_calls) ||
        hint_loop_property(branch, LOOP_NO_UNROLLING) || !counted_loop_streams_fit(loop, model))
        return 1;
    const int best = best_factor(&iteration, policy);
    if (!loop->is_for_hardware)
        return best;
    // A hardware loop has less to gain, perhaps too little for the policy. But it should not end up
    // slower than the loop that a machine without one would unroll.
    CountedLoop with_branch = *loop;
    with_branch.is_for_hardware = false;
    Iteration branching = iteration;
    branching.loop = &with_branch;
    const int usual = best_factor(&branching, policy);
    const double cycles = best > 1 ? relative_cycles(&iteration, best) : 1;
    return usual > best && relative_cycles(&iteration, usual) < cycles ? usual : best;
}

static bool is_offered(const Iteration *iteration, int copies)
{
    const CountedLoop *loop = iteration->loop;
    const bool is_power = (copies & (copies - 1)) == 0;
    if (copies * workload_ops(&iteration->work) > MOST_OFFERED_OPS || !offsets_fit(loop, copies))
        return false;
    if (!LLVMIsAConstantInt(loop->trips))
        return is_power;
    const uint64_t trips = LLVMConstIntGetZExtValue(loop->trips);
    return (uint64_t)copies <= trips &&
           (is_power || copies <= LAST_ODD_FACTOR || trips % copies == 0);
}

int steer_unroll_factor(const CountedLoop *loop, const CostModel *model, const PassRunner *runner,
                        int advised)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(loop->latch);
    if (!steering_wants(runner, SLOTWISE_UNROLL) || !loop->trips ||
        hint_loop_property(branch, LOOP_NO_UNROLLING) || !counted_loop_streams_fit(loop, model))
        return advised;
    const Iteration iteration = measure(loop, model);
    g_auto(Question) question = {.kind = SLOTWISE_UNROLL,
                                 .function = ir_name(ir_function_of(branch)),
                                 .where = loop_place(branch)};
    features_of_blocks(&question, model, loop->blocks.items, loop->blocks.count);
    question_add_feature(&question, "depth", iteration.depth);
    question_add_feature(&question, "recurrence", iteration.recurrence);
    question_add_feature(&question, "streams", loop->streams.count);
    question_add_feature(&question, "items", (double)hint_loop_number(branch, LOOP_ITEMS, 1));
    question_add_feature(&question, "trips", loop->likely_trips.usual);
    question_add_feature(&question, "trips_are_constant", LLVMIsAConstantInt(loop->trips) != NULL);
    question_add_candidate(&question, 1, 1, "1");
    for (int copies = 2; copies <= MAX_FACTOR; copies++) {
        if (copies != advised && !is_offered(&iteration, copies))
            continue;
        const int index = question_add_candidate(&question, copies,
                                                 relative_cycles(&iteration, copies), "%d", copies);
        if (copies == advised)
            question.model = index;
    }
    return question.candidates.items[steering_decide(runner, &question)].value;
}
