#include "isa/sim/watch/watch.h"

static void after_word(Simulator *core, const DecodedWord *word, bool may_loop)
{
    if (core->call_watch && word->branch)
        call_watch_after(core, word);
    if (core->lane_watch)
        lane_watch_after(core, word, may_loop);
}

static void forget_counts(Simulator *core)
{
    if (core->lane_watch)
        lane_watch_reset(core->lane_watch);
    if (core->call_watch)
        call_watch_reset(core->call_watch);
}

// A manycore's cores take turns in one simulator, and the debugger changes registers as it goes.
void watch_attach(Simulator *core)
{
    static const Watcher watcher = {after_word, forget_counts};
    if (core->options.driver || machine_is_manycore(&core->machine))
        return;
    if (core->options.watches_lanes && core->machine.lanes > 1)
        core->lane_watch = lane_watch_new(core);
    if (core->options.follows_calls)
        core->call_watch = call_watch_new(core);
    core->watcher = core->lane_watch || core->call_watch ? &watcher : NULL;
}

void watch_detach(Simulator *core)
{
    core->watcher = NULL;
    g_clear_pointer(&core->lane_watch, lane_watch_free);
    g_clear_pointer(&core->call_watch, call_watch_free);
}

void watch_start(Simulator *core)
{
    if (core->lane_watch)
        lane_watch_start(core);
}

void watch_stop(Simulator *core)
{
    if (core->lane_watch)
        lane_watch_stop(core);
    if (core->call_watch)
        call_watch_stop(core);
}

static WordRun run_of(Simulator *core, const DecodedWord *word, const WordCounts *counts)
{
    WordRun run = {.address = word->address,
                   .next = word->next,
                   .issues = counts->issues,
                   .taken = counts->taken,
                   .branch_stalls = counts->taken * word_penalty(word, &core->machine),
                   .memory_stalls = counts->memory_stalls,
                   .tags = core_tags_at(core, word->address),
                   .operation_count = word->operation_count,
                   .operations = word->operations,
                   .branch = word->branch};
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        run.lanes[operation->slot] = lane_watch_counts(core->lane_watch, operation, run.issues);
    return run;
}

static int compare_addresses(const void *left, const void *right)
{
    const uint32_t a = ((const WordRun *)left)->address;
    const uint32_t b = ((const WordRun *)right)->address;
    return (a > b) - (a < b);
}

WordRuns simulator_word_runs(Simulator *simulator, bool only_marked)
{
    core_settle_counts(simulator);
    WordRuns runs = {0};
    for (int index = 0; index < simulator->words.decoded.count; index++) {
        const DecodedWord *word = simulator->words.decoded.items[index];
        const WordCounts *counts = only_marked ? &word->marked : &word->counts;
        if (counts->issues > 0 || counts->memory_stalls > 0)
            ARRAY_PUSH(&runs, run_of(simulator, word, counts));
    }
    if (runs.count > 1)
        qsort(runs.items, runs.count, sizeof *runs.items, compare_addresses);
    return runs;
}

bool simulator_sampled_lanes(const Simulator *simulator)
{
    return simulator->lane_watch && lane_watch_has_sampled(simulator->lane_watch);
}

bool simulator_call_arcs(Simulator *simulator, bool only_marked, CallArcs *arcs)
{
    *arcs =
        simulator->call_watch ? call_watch_arcs(simulator->call_watch, only_marked) : (CallArcs){0};
    return simulator->call_watch != NULL;
}
