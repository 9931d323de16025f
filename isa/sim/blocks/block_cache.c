// Making blocks, and finding them again.
#include "isa/sim/blocks/micro_op.h"

// Long latencies can give a word very many pipeline states. Past this, all blocks are dropped.
enum { MAX_CACHE_BYTES = 128 << 20 };

static guint hash_bytes(const void *data, size_t size, guint hash)
{
    for (const uint8_t *byte = data; byte < (const uint8_t *)data + size;
         byte += sizeof(uint32_t)) {
        uint32_t part;
        memcpy(&part, byte, sizeof part);
        hash = hash * 1000003 + part;
    }
    return hash;
}

static guint hash_block(gconstpointer key)
{
    const DecodedBlock *block = key;
    return hash_bytes(block->before.entries, block->before.count * sizeof(Pending), block->address);
}

static gboolean blocks_equal(gconstpointer left, gconstpointer right)
{
    const DecodedBlock *a = left;
    const DecodedBlock *b = right;
    return a->address == b->address && a->before.count == b->before.count &&
           memcmp(a->before.entries, b->before.entries, a->before.count * sizeof(Pending)) == 0;
}

static guint hash_lanes(gconstpointer lanes)
{
    return hash_bytes(lanes, sizeof(Lanes), 0);
}

static gboolean lanes_equal(gconstpointer left, gconstpointer right)
{
    return memcmp(left, right, sizeof(Lanes)) == 0;
}

BlockCache *block_cache_new(Simulator *core)
{
    BlockCache *cache = g_new0(BlockCache, 1);
    cache->core = core;
    cache->quiet_blocks = g_new0(DecodedBlock *, core->words.place_count);
    cache->busy_blocks = g_hash_table_new(hash_block, blocks_equal);
    cache->constants = g_hash_table_new_full(hash_lanes, lanes_equal, g_free, NULL);
    return cache;
}

void block_cache_flush(BlockCache *cache)
{
    block_cache_settle_counts(cache);
    g_hash_table_remove_all(cache->busy_blocks);
    for (int index = 0; index < cache->blocks.count; index++) {
        DecodedBlock *block = cache->blocks.items[index];
        cache->quiet_blocks[word_table_place(&cache->core->words, block->address)] = NULL;
        g_free((Pending *)block->before.entries);
        g_free((Pending *)block->after.entries);
        g_free(block->micro_ops);
        g_free(block);
    }
    cache->blocks.count = 0;
    cache->bytes = 0;
}

void block_cache_free(BlockCache *cache)
{
    if (!cache)
        return;
    block_cache_flush(cache);
    ARRAY_FREE(&cache->blocks);
    g_free(cache->quiet_blocks);
    g_hash_table_unref(cache->busy_blocks);
    g_hash_table_unref(cache->constants);
    g_free(cache);
}

bool block_cache_is_full(const BlockCache *cache)
{
    return cache->bytes > MAX_CACHE_BYTES;
}

static PipelineState copy_state(BlockCache *cache, const Pending *entries, int count)
{
    cache->bytes += count * sizeof *entries;
    return (PipelineState){count, g_memdup2(entries, count * sizeof *entries)};
}

// The fast engines step bases last of all, when a guard may have changed, and keep sp to
// themselves.
static bool has_rare_step(const Operation *operation)
{
    const Operand base = operation_stepped_base(operation);
    return base.kind != OPERAND_NONE &&
           (operation_is_guarded(operation) || base.value == REGISTER_SP);
}

static bool is_ordinary(const DecodedWord *word)
{
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (has_rare_step(operation))
            return false;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (form_names_counter(operation->form) &&
            (word->counter_count > 1 || operation_is_guarded(operation)))
            return false;
    return word->branch_count == 0 ||
           (word->branch_count == 1 && word->branch->form->action != ACTION_SYSTEM &&
            !operation_is_guarded(word->branch));
}

static int gather_words(Simulator *core, uint32_t address, InFlight *in_flight, DecodedWord **words)
{
    int count = 0;
    while (count < MAX_BLOCK_WORDS && word_table_holds(&core->words, address)) {
        DecodedWord *word = word_table_get(&core->words, address);
        if (!is_ordinary(word) || !in_flight_allows(in_flight, &core->words, word, NULL))
            break;
        in_flight_issue(in_flight, &core->machine, word);
        words[count++] = word;
        address = word->next;
        if (word->branch || word->marks)
            break;
    }
    return count;
}

static void describe_exits(DecodedBlock *block, const Machine *machine)
{
    const DecodedWord *last = block_last_word(block);
    const Action action = last->branch ? last->branch->form->action : ACTION_NOP;
    block->exits[EXIT_FALLING] =
        (BlockExit){.exists = action != ACTION_JUMP && action != ACTION_CALL,
                    .address = last->next,
                    .cycles = block->word_count,
                    .block = block};
    if (!last->branch)
        return;
    const Operand *destination = operation_destination(last->branch);
    block->exits[EXIT_TAKEN] =
        (BlockExit){.exists = true,
                    .address = last->address + (uint32_t)destination->value,
                    .cycles = block->word_count + word_penalty(last, machine),
                    .is_indirect = destination->kind != OPERAND_TARGET,
                    .may_loop = branch_may_loop(last->branch),
                    .is_call = action == ACTION_CALL,
                    .block = block};
}

static DecodedBlock *make_block(BlockCache *cache, uint32_t address, PipelineState state)
{
    InFlight in_flight;
    in_flight_restore(&in_flight, state.entries, state.count);
    DecodedWord *words[MAX_BLOCK_WORDS];
    const int count = gather_words(cache->core, address, &in_flight, words);

    const size_t size = sizeof(DecodedBlock) + count * sizeof(BlockStep);
    DecodedBlock *block = g_malloc0(size);
    cache->bytes += size;
    ARRAY_PUSH(&cache->blocks, block);
    block->address = address;
    block->before = copy_state(cache, state.entries, state.count);
    block->after = copy_state(cache, in_flight.entries, in_flight.count);
    block->word_count = count;
    for (int index = 0; index < count; index++)
        block->steps[index] = (BlockStep){words[index], block};
    if (count > 0) {
        describe_exits(block, &cache->core->machine);
        micro_ops_build(cache, block);
    }
    return block;
}

DecodedBlock *block_cache_find(BlockCache *cache, uint32_t address, PipelineState state)
{
    if (state.count == 0) {
        DecodedBlock **block = &cache->quiet_blocks[word_table_place(&cache->core->words, address)];
        if (!*block)
            *block = make_block(cache, address, state);
        return *block;
    }
    const DecodedBlock key = {.address = address, .before = state};
    DecodedBlock *block = g_hash_table_lookup(cache->busy_blocks, &key);
    if (!block) {
        block = make_block(cache, address, state);
        g_hash_table_add(cache->busy_blocks, block);
    }
    return block;
}

DecodedBlock *block_exit_target(BlockCache *cache, BlockExit *exit)
{
    if (!exit->target && word_table_holds(&cache->core->words, exit->address))
        exit->target = block_cache_find(cache, exit->address, exit->block->after);
    return exit->target;
}

static void settle_block(DecodedBlock *block)
{
    const uint64_t taken = block->exits[EXIT_TAKEN].count;
    const uint64_t runs = taken + block->exits[EXIT_FALLING].count;
    if (runs == 0)
        return;
    for (int index = 0; index < block->word_count; index++)
        block->steps[index].word->counts.issues += runs;
    block->steps[block->word_count - 1].word->counts.taken += taken;
    for (BlockExit *exit = block->exits; exit < block->exits + EXIT_KINDS; exit++) {
        exit->settled += exit->count;
        exit->count = 0;
    }
}

void block_cache_settle_counts(BlockCache *cache)
{
    for (int index = 0; index < cache->blocks.count; index++)
        settle_block(cache->blocks.items[index]);
}
