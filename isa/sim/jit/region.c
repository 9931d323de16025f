// A region starts where control arrives from a call, a return or other host code, or else at the
// hottest block left. It grows along the branches that are in use, and stops at calls and at the
// entries of other regions.
#include "isa/sim/jit/region.h"

enum {
    HOT_RUNS = 4096,          // a block that is interpreted this often gets translated,
    WARM_USES = 256,          // together with what it leads to this often
    MAX_REGION_WEIGHT = 2500, // LLVM's time grows faster than the size of a function
};

typedef struct Grower {
    BlockCache *cache;
    uint64_t warm_uses;
    GHashTable *entries; // of the regions being made
} Grower;

static int find_block(const Region *region, const Block *block)
{
    for (int index = 0; index < region->blocks.count; index++)
        if (region->blocks.items[index].block == block)
            return index;
    return OUTSIDE_REGION;
}

static void add_block(Region *region, Block *block)
{
    RegionBlock added = {.block = block, .successors = {OUTSIDE_REGION, OUTSIDE_REGION}};
    for (int index = 0; index < block->word_count; index++) {
        const Word *word = block->steps[index].word;
        for (const Operation *operation = word->operations; operation < word_end(word); operation++)
            added.written |= register_set_of(operation->result);
    }
    region->written |= added.written;
    region->weight += block->weight;
    ARRAY_PUSH(&region->blocks, added);
}

static bool is_branch_exit(const BlockExit *exit)
{
    return exit->exists && !exit->is_indirect && !exit->is_call;
}

static void grow_along(const Grower *grower, Region *region, BlockExit *exit)
{
    if (!is_branch_exit(exit) || block_exit_uses(exit) < grower->warm_uses)
        return;
    Block *target = block_exit_target(grower->cache, exit);
    if (target && target->word_count > 0 && !target->native &&
        !g_hash_table_contains(grower->entries, target) &&
        region->weight + target->weight <= MAX_REGION_WEIGHT &&
        find_block(region, target) == OUTSIDE_REGION)
        add_block(region, target);
}

static void link_blocks(Region *region)
{
    for (int index = 0; index < region->blocks.count; index++) {
        RegionBlock *from = &region->blocks.items[index];
        for (ExitKind kind = 0; kind < EXIT_KINDS; kind++)
            if (is_branch_exit(&from->block->exits[kind]))
                from->successors[kind] = find_block(region, from->block->exits[kind].target);
    }
}

static void find_surviving_registers(Region *region)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int index = region->blocks.count - 1; index >= 0; index--) {
            RegionBlock *block = &region->blocks.items[index];
            RegisterSet after = 0;
            for (ExitKind kind = 0; kind < EXIT_KINDS; kind++) {
                const int next = block->successors[kind];
                if (block->block->exits[kind].exists)
                    after |=
                        next == OUTSIDE_REGION ? UINT64_MAX : region->blocks.items[next].surviving;
            }
            changed |= block->surviving != (after & ~block->written);
            block->surviving = after & ~block->written;
        }
    }
}

static Region grow(const Grower *grower, Block *entry)
{
    Region region = {.weight = 0};
    add_block(&region, entry);
    for (int index = 0; index < region.blocks.count; index++) {
        Block *block = region.blocks.items[index].block;
        for (ExitKind kind = 0; kind < EXIT_KINDS; kind++)
            grow_along(grower, &region, &block->exits[kind]);
    }
    link_blocks(&region);
    find_surviving_registers(&region);
    return region;
}

static void take(RegionArray *regions, Region region)
{
    for (int index = 0; index < region.blocks.count; index++) {
        Block *block = region.blocks.items[index].block;
        block->interpreted = block->arrivals = 0;
    }
    ARRAY_PUSH(regions, region);
}

static gint compare_heat(gconstpointer left, gconstpointer right)
{
    const uint64_t a = (*(Block *const *)left)->interpreted;
    const uint64_t b = (*(Block *const *)right)->interpreted;
    return (a < b) - (a > b);
}

// Hottest first. Those that are mostly reached by a call, a return or host code become `entries`.
static GPtrArray *find_hot_blocks(const BlockCache *cache, GHashTable *entries)
{
    GPtrArray *hot = g_ptr_array_new();
    for (int index = 0; index < cache->blocks.count; index++) {
        Block *block = cache->blocks.items[index];
        const BlockExit *taken = &block->exits[EXIT_TAKEN];
        if (taken->is_call && taken->target && block_exit_uses(taken) >= WARM_USES)
            g_hash_table_add(entries, taken->target);
        if (block->arrivals >= HOT_RUNS / 2)
            g_hash_table_add(entries, block);
        if (block->interpreted >= HOT_RUNS && !block->native)
            g_ptr_array_add(hot, block);
    }
    g_ptr_array_sort(hot, compare_heat);
    return hot;
}

RegionArray regions_for_hot_blocks(BlockCache *cache, int64_t budget)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) hot = find_hot_blocks(cache, entries);
    const Grower grower = {cache, WARM_USES, entries};
    RegionArray regions = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (guint index = 0; index < hot->len; index++) {
            Block *block = hot->pdata[index];
            if (block->interpreted < HOT_RUNS ||
                (pass == 0 && !g_hash_table_contains(entries, block)))
                continue;
            g_hash_table_add(entries, block);
            Region region = grow(&grower, block);
            budget -= region.weight;
            // It is saved up for, rather than spent on cooler code.
            if (budget < 0) {
                ARRAY_FREE(&region.blocks);
                return regions;
            }
            take(&regions, region);
        }
    }
    return regions;
}

RegionArray regions_from(BlockCache *cache, Block *entry)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    RegionArray regions = {0};
    take(&regions, grow(&(Grower){cache, 0, entries}, entry));
    return regions;
}

void regions_free(RegionArray *regions)
{
    for (int index = 0; index < regions->count; index++)
        ARRAY_FREE(&regions->items[index].blocks);
    ARRAY_FREE(regions);
}
