// Goes from block to block, running each as micro-ops or as host code, and asks the translator
// from time to time to look for blocks that have become hot.
#include "isa/sim/run/block_engine.h"

#include "isa/sim/blocks/micro_op.h"
#include "isa/sim/jit/jit.h"
#include "isa/sim/reference/reference.h"

static void settle_counts(Simulator *core)
{
    if (core->jit)
        jit_settle_counts(core->jit);
    block_cache_settle_counts(core->blocks);
}

static void drop_blocks(Simulator *core)
{
    settle_counts(core);
    if (core->jit)
        jit_discard_code(core->jit);
    block_cache_flush(core->blocks);
}

void block_engine_attach(Simulator *core)
{
    core->blocks = block_cache_new(core);
    if (core->options.engine != SIM_ENGINE_BLOCKS && !core->call_watch)
        core->jit = jit_new(core->blocks);
    core->settle_counts = settle_counts;
}

void block_engine_detach(Simulator *core)
{
    core->settle_counts = NULL;
    g_clear_pointer(&core->jit, jit_free);
    g_clear_pointer(&core->blocks, block_cache_free);
}

// The block after an indirect exit, if it is known and found without hashing.
static DecodedBlock *quick_target(const BlockCache *cache, const BlockExit *exit)
{
    const WordTable *words = &cache->core->words;
    const uint32_t place = word_table_place(words, cache->core->pc);
    if (!exit->is_indirect || exit->block->after.count > 0 || place >= words->place_count)
        return NULL;
    return cache->quiet_blocks[place];
}

// Runs `block`, and those after it for as long as nothing else needs attention. Returns the last
// exit, which is counted, or NULL after a fault.
static BlockExit *interpret(BlockCache *cache, DecodedBlock *block, uint64_t last_cycle,
                            bool has_jit)
{
    Simulator *core = cache->core;
    int64_t work = has_jit ? cache->work_until_review : INT64_MAX;
    BlockExit *exit;
    for (;;) {
        block->interpreted++;
        work -= block->weight;
        exit = block->micro_ops->run(block->micro_ops, core);
        if (!exit)
            break;
        exit->count++;
        core->cycles += exit->cycles;
        block = exit->target;
        if (!block) {
            block = quick_target(cache, exit);
            if (!block)
                break;
            block->arrivals++;
        }
        if (!block->micro_ops || block->native || core->cycles > last_cycle || work < 0)
            break;
    }
    if (has_jit)
        cache->work_until_review = work;
    return exit;
}

// Moves the core's pc and pipeline to after `exit`, and returns the block there; NULL if it stops.
static DecodedBlock *follow(BlockCache *cache, BlockExit *exit)
{
    Simulator *core = cache->core;
    const DecodedBlock *left = exit->block;
    core_continue_at(core, block_last_word(left), exit->may_loop,
                     exit->is_indirect ? core->pc : exit->address);
    if (core->state != SIM_RUNNING)
        return NULL;
    in_flight_restore(&core->in_flight, left->after.entries, left->after.count);
    if (exit->is_indirect)
        return block_cache_find(cache, core->pc, left->after);
    DecodedBlock *next = block_exit_target(cache, exit);
    exit->native = next->native;
    return next;
}

static DecodedBlock *block_at_pc(BlockCache *cache)
{
    const InFlight *in_flight = &cache->core->in_flight;
    return block_cache_find(cache, cache->core->pc,
                            (PipelineState){in_flight->count, in_flight->entries});
}

void block_engine_run(Simulator *core, uint64_t cycles)
{
    BlockCache *cache = core->blocks;
    // Host code does not keep the registers up to date for stopping at a given cycle.
    const bool has_jit = core->jit && cycles == UINT64_MAX;
    DecodedBlock *block = NULL;
    while (core->state == SIM_RUNNING && core->cycles < cycles) {
        if (block_cache_is_full(cache) || (has_jit && jit_is_stale(core->jit))) {
            drop_blocks(core);
            block = NULL;
        }
        block = block ? block : block_at_pc(cache);
        if (block->word_count == 0) {
            core_step(core);
            block = NULL;
            continue;
        }
        block->arrivals++;
        if (has_jit && !block->native && cache->work_until_review < 0)
            jit_review(core->jit, block);
        const uint64_t last_cycle = core->call_watch ? 0 : MIN(cycles - 1, core->stop_cycles);
        BlockExit *exit = has_jit && block->native ? jit_run(core->jit, block)
                                                   : interpret(cache, block, last_cycle, has_jit);
        block = exit ? follow(cache, exit) : NULL;
    }
}
