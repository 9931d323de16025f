// From the counts of a core's words to its accounts.
#include "pipeline/measure/account.h"
#include "pipeline/measure/call_estimate.h"
#include "pipeline/measure/cause.h"

#include <math.h>

enum { IN_NO_LOOP = -1 };

// What is counted of a loop only to work out its account.
typedef struct LoopTally {
    uint64_t header_issues;
    uint64_t staged_ops;
    uint64_t staged_ramp_ops;
    uint64_t ramp_words;
    uint64_t spill_ops;
} LoopTally;

typedef struct Books {
    const Core *core;
    const Machine *machine;
    WordRuns runs;
    int *loop_of; // by run
    LoopTally *tallies;
    CoreAccounts accounts;
} Books;

static bool is_ramp(const WordTags *tags)
{
    return tags->part == LOOP_PART_PROLOGUE || tags->part == LOOP_PART_EPILOGUE;
}

static bool has_purpose(const WordRun *run, OpPurpose purpose)
{
    for (int i = 0; i < run->operation_count; i++)
        if (run->tags->slots[run->operations[i].slot].purpose == purpose)
            return true;
    return false;
}

// The share that takes all slots of the word, the empty ones too; SHARES if there is none.
static Share share_of_word(const WordRun *run, bool counts_libraries)
{
    if ((counts_libraries && run->tags->in_library) || has_purpose(run, PURPOSE_SLOW_PATH))
        return SHARE_CALLS;
    return is_ramp(run->tags) ? SHARE_RAMPS : SHARES;
}

static void book_operation(Account *account, const WordRun *run, int slot, uint64_t ticks)
{
    static const Share shares[PURPOSES] = {
        [PURPOSE_WORK] = SHARE_WORK,   [PURPOSE_SPILL] = SHARE_SPILLS,
        [PURPOSE_COPY] = SHARE_SPILLS, [PURPOSE_SLOW_PATH] = SHARE_CALLS,
        [PURPOSE_CALL] = SHARE_CALLS,  [PURPOSE_CONTROL] = SHARE_OVERHEAD};
    const Share share = shares[run->tags->slots[slot].purpose];
    const uint64_t idle = share == SHARE_WORK ? run->lanes[slot].idle : 0;
    account->ticks[share] += ticks - idle;
    account->ticks[SHARE_IDLE_LANES] += idle;
}

// To a loop in a library routine, that routine is no call: so its account does not count libraries.
static void book_word(Account *account, const WordRun *run, const Machine *machine,
                      bool counts_libraries)
{
    const uint64_t ticks_per_cycle = (uint64_t)machine->slots * machine->lanes;
    const uint64_t slot_ticks = run->issues * machine->lanes;
    account->cycles += run->issues + run->branch_stalls + run->memory_stalls;
    account->words += run->issues;
    account->ops += run->issues * run->operation_count;
    account->ticks[SHARE_BRANCH_STALLS] += run->branch_stalls * ticks_per_cycle;
    account->ticks[SHARE_MEMORY_STALLS] += run->memory_stalls * ticks_per_cycle;

    const Share whole = share_of_word(run, counts_libraries);
    if (whole != SHARES)
        account->ticks[whole] += slot_ticks * machine->slots;
    else
        account->ticks[SHARE_EMPTY_SLOTS] += slot_ticks * (machine->slots - run->operation_count);
    for (int i = 0; i < run->operation_count; i++) {
        const int slot = run->operations[i].slot;
        if (whole == SHARES)
            book_operation(account, run, slot, slot_ticks);
        account->lanes.all += run->lanes[slot].all;
        account->lanes.idle += run->lanes[slot].idle;
        account->lanes.masked_off += run->lanes[slot].masked_off;
    }
}

static void count_operations(const WordRun *run, Account *account, LoopTally *tally)
{
    int accesses = 0, spills = 0;
    for (int i = 0; i < run->operation_count; i++) {
        const Operation *operation = &run->operations[i];
        const SlotTag *tag = &run->tags->slots[operation->slot];
        accesses += operation_is_access(operation);
        spills += tag->purpose == PURPOSE_SPILL;
        account->unit_ops[operation->form->unit] += tag->purpose == PURPOSE_SPILL ? 0 : run->issues;
        account->control_ops += tag->purpose == PURPOSE_CONTROL ? run->issues : 0;
        account->vector_ops += operation_is_vector(operation) ? run->issues : 0;
        tally->staged_ops += tag->has_stage ? run->issues : 0;
        tally->staged_ramp_ops += tag->has_stage && is_ramp(run->tags) ? run->issues : 0;
    }
    tally->spill_ops += run->issues * spills;
    account->spill_stalls += spills > 0 && spills == accesses ? run->memory_stalls : 0;
}

static void book_in_loop(const Books *books, const WordRun *run, int loop)
{
    const LoopRecord *record = &books->core->loops.items[loop];
    Account *account = &books->accounts.loops[loop];
    LoopTally *tally = &books->tallies[loop];
    book_word(account, run, books->machine, false);
    count_operations(run, account, tally);
    tally->header_issues += run->address == record->steady_start ? run->issues : 0;
    account->library_words += run->tags->in_library ? run->issues : 0;
    tally->ramp_words += is_ramp(run->tags) ? run->issues : 0;
    account->kernel_words += run->tags->part == LOOP_PART_KERNEL ? run->issues : 0;
    if (run->tags->part == LOOP_PART_NONE && !has_purpose(run, PURPOSE_SLOW_PATH))
        account->side_words += run->issues;
}

static int loop_at(const Books *books, uint32_t address)
{
    const WordRun *run = word_runs_find(&books->runs, address);
    return run ? books->loop_of[run - books->runs.items] : IN_NO_LOOP;
}

static void follow_edge(const Books *books, int from, uint32_t target, uint64_t count)
{
    const WordRun *to = word_runs_find(&books->runs, target);
    const int loop = loop_at(books, target);
    if (loop == IN_NO_LOOP)
        return;
    const WordRun *source = &books->runs.items[from];
    if (loop != books->loop_of[from])
        books->accounts.loops[loop].entries += count;
    else if (to->tags->part == LOOP_PART_PROLOGUE && source->tags->part != LOOP_PART_PROLOGUE &&
             source->operation_count > 0)
        books->accounts.loops[loop].restarts += count;
}

// A call comes back to the word after it.
static void follow_edges(const Books *books, int index)
{
    const WordRun *run = &books->runs.items[index];
    const bool calls = run->branch && run->branch->form->action == ACTION_CALL;
    const uint64_t falls = calls ? run->issues : run->issues - run->taken;
    const uint32_t target = word_run_target(run);
    const int loop = books->loop_of[index];
    follow_edge(books, index, run->next, falls);
    follow_edge(books, index, target, run->taken);
    if (!calls && loop != IN_NO_LOOP && loop_at(books, target) == loop &&
        loop_at(books, run->next) == loop)
        books->accounts.loops[loop].forks += MIN(falls, run->taken);
}

static void book_calls(const Books *books, bool only_marked)
{
    CallArcs arcs;
    if (!simulator_call_arcs(books->core->simulator, only_marked, &arcs))
        arcs = call_arcs_estimate(books->core->program, &books->runs);
    for (int i = 0; i < arcs.count; i++) {
        const int loop = loop_at(books, arcs.items[i].site);
        if (loop != IN_NO_LOOP)
            books->accounts.loops[loop].call_cycles += arcs.items[i].cycles;
    }
    ARRAY_FREE(&arcs);
}

static uint64_t excess(uint64_t words, double needed)
{
    return (uint64_t)llround(MAX(0, (double)words - needed));
}

// `source_mii` still counts those of LLVM's spills that the pipeliner could not take back.
static double ii_without_spills(const LoopRecord *record, const Account *account,
                                const Machine *machine)
{
    const double resources =
        loop_resource_words(account, machine) / (double)MAX(account->iterations, 1);
    return record->spills > 0 ? MIN(record->source_mii, MAX(resources, record->rec_mii))
                              : record->source_mii;
}

static void close_pipelined_loop(const LoopRecord *record, const LoopTally *tally,
                                 const Machine *machine, Account *account)
{
    const double ops = MAX(record->ops, 1);
    const double kernel_iterations = (double)account->kernel_words / MAX(record->ii, 1);
    account->iterations = (uint64_t)llround((double)tally->staged_ops / ops);
    account->ramp_excess =
        excess(tally->ramp_words, (double)tally->staged_ramp_ops / ops * record->ii);
    if (record->rec_mii == record->res_mii)
        account->tied_words = account->iterations * record->rec_mii;
    if (record->source_mii == 0)
        return;
    // Where nothing is spilled, only the clusters can have raised the bound.
    if (machine_is_clustered(machine) && record->spills == 0) {
        const int bound = MIN(record->ii, MAX(record->res_mii, record->rec_mii));
        account->cluster_excess =
            (uint64_t)llround(kernel_iterations * MAX(0, bound - record->source_mii));
    }
    if (record->short_of_registers || record->spills > 0)
        account->register_excess =
            excess(account->kernel_words - account->cluster_excess,
                   kernel_iterations * ii_without_spills(record, account, machine));
}

static void close_plain_loop(const LoopRecord *record, const LoopTally *tally, Account *account)
{
    account->side_words = 0;
    account->iterations = tally->header_issues;
    const double unspilled_words =
        record->short_of_registers && record->ii == 0
            ? (double)account->iterations * record->source_mii
            : (double)account->words *
                  (1 - (double)tally->spill_ops / (double)MAX(account->ops, 1));
    account->register_excess = excess(account->words, unspilled_words);
}

static void close_loop(const LoopRecord *record, const LoopTally *tally, const Machine *machine,
                       Account *account)
{
    if (tally->staged_ops > 0)
        close_pipelined_loop(record, tally, machine, account);
    else
        close_plain_loop(record, tally, account);
    if (record->rec_mii > record->res_mii)
        account->recurrence_words = account->iterations * record->rec_mii;
}

// Kernel-only code has no ramps: its kernel makes further passes, with some stages off, to fill and
// drain the pipeline. Those passes' part of each share is moved to that of the ramps.
static void book_filling_and_draining(const LoopRecord *record, Account *loop, Account *whole)
{
    static const Share shares[] = {SHARE_WORK, SHARE_IDLE_LANES, SHARE_SPILLS, SHARE_OVERHEAD,
                                   SHARE_EMPTY_SLOTS};
    const uint64_t passes = (loop->entries + loop->restarts) * MAX(record->stages - 1, 0);
    loop->ramp_excess = MIN(passes * record->ii, loop->kernel_words);
    loop->iterations = (loop->kernel_words - loop->ramp_excess) / MAX(record->ii, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        const uint64_t moved = (uint64_t)((double)loop->ticks[shares[i]] *
                                          (double)loop->ramp_excess / (double)loop->words);
        loop->ticks[shares[i]] -= moved;
        loop->ticks[SHARE_RAMPS] += moved;
        whole->ticks[shares[i]] -= loop->library_words > 0 ? 0 : moved;
        whole->ticks[SHARE_RAMPS] += loop->library_words > 0 ? 0 : moved;
    }
}

static void place_words_in_loops(const Books *books)
{
    for (int index = 0; index < books->runs.count; index++)
        books->loop_of[index] = IN_NO_LOOP;
    for (int loop = 0; loop < books->core->loops.count; loop++) {
        const LoopRecord *record = &books->core->loops.items[loop];
        for (int i = 0; i < record->ranges.count; i++)
            for (int index = word_runs_first_from(&books->runs, record->ranges.items[i].start);
                 index < books->runs.count &&
                 books->runs.items[index].address < record->ranges.items[i].end;
                 index++)
                books->loop_of[index] = loop;
    }
}

CoreAccounts core_accounts(const Core *core, bool only_marked)
{
    Books books = {.core = core,
                   .machine = simulator_machine(core->simulator),
                   .runs = simulator_word_runs(core->simulator, only_marked),
                   .tallies = g_new0(LoopTally, core->loops.count + 1),
                   .accounts = {.loops = g_new0(Account, core->loops.count + 1)}};
    books.loop_of = g_new(int, books.runs.count + 1);
    place_words_in_loops(&books);
    for (int index = 0; index < books.runs.count; index++) {
        book_word(&books.accounts.whole, &books.runs.items[index], books.machine, true);
        if (books.loop_of[index] != IN_NO_LOOP)
            book_in_loop(&books, &books.runs.items[index], books.loop_of[index]);
        follow_edges(&books, index);
    }
    book_calls(&books, only_marked);
    for (int loop = 0; loop < core->loops.count; loop++) {
        const LoopRecord *record = &core->loops.items[loop];
        Account *account = &books.accounts.loops[loop];
        close_loop(record, &books.tallies[loop], books.machine, account);
        if (record->is_kernel_only && account->kernel_words > 0)
            book_filling_and_draining(record, account, &books.accounts.whole);
    }
    books.accounts.whole.sampled = simulator_sampled_lanes(core->simulator);
    ARRAY_FREE(&books.runs);
    g_free(books.loop_of);
    g_free(books.tallies);
    return books.accounts;
}
