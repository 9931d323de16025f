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

static int find_block(const HostRegion *region, const DecodedBlock *block)
{
    for (int index = 0; index < region->blocks.count; index++)
        if (region->blocks.items[index].block == block)
            return index;
    return OUTSIDE_REGION;
}

static RegisterBits registers_read(const DecodedWord *word)
{
    RegisterBits read = NO_REGISTERS;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++) {
        for (SourceRole role = 0; role < SOURCE_ROLES; role++)
            register_bits_add(&read, operation->sources[role]);
        if (operation_is_guarded(operation))
            register_bits_add(&read, operation->result);
    }
    return read;
}

static void add_ring(RegisterBits *set, const Ring *ring, OperandKind kind)
{
    for (int i = 0; i < ring->count; i++)
        register_bits_add(set, (Operand){kind, ring->numbers[i]});
}

static void add_block(HostRegion *region, DecodedBlock *block)
{
    HostRegionBlock added = {.block = block, .successors = {OUTSIDE_REGION, OUTSIDE_REGION}};
    for (int index = 0; index < block->word_count; index++) {
        const DecodedWord *word = block->steps[index].word;
        added.read = register_bits_union(
            added.read, register_bits_without(registers_read(word), added.written));
        for (const Operation *operation = word->operations; operation < word_end(word);
             operation++) {
            register_bits_add(&added.written, operation->result);
            register_bits_add(&added.written, operation_stepped_base(operation));
        }
        if (!word->marks)
            continue;
        RegisterBits moved = NO_REGISTERS;
        add_ring(&moved, &word->marks->rings[FILE_SCALAR], OPERAND_SCALAR);
        add_ring(&moved, &word->marks->rings[FILE_VECTOR], OPERAND_VECTOR);
        add_ring(&moved, &word->marks->stages, OPERAND_SCALAR);
        added.read = register_bits_union(added.read, register_bits_without(moved, added.written));
        added.written = register_bits_union(added.written, moved);
    }
    region->written = register_bits_union(region->written, added.written);
    region->weight += block->weight;
    ARRAY_PUSH(&region->blocks, added);
}

static bool is_branch_exit(const BlockExit *exit)
{
    return exit->exists && !exit->is_indirect && !exit->is_call;
}

static void grow_along(const Grower *grower, HostRegion *region, BlockExit *exit)
{
    if (!is_branch_exit(exit) || block_exit_uses(exit) < grower->warm_uses)
        return;
    DecodedBlock *target = block_exit_target(grower->cache, exit);
    if (target && target->word_count > 0 && !target->native &&
        !g_hash_table_contains(grower->entries, target) &&
        region->weight + target->weight <= MAX_REGION_WEIGHT &&
        find_block(region, target) == OUTSIDE_REGION)
        add_block(region, target);
}

static void link_blocks(HostRegion *region)
{
    for (int index = 0; index < region->blocks.count; index++) {
        HostRegionBlock *from = &region->blocks.items[index];
        for (ExitKind kind = 0; kind < EXIT_KINDS; kind++)
            if (is_branch_exit(&from->block->exits[kind]))
                from->successors[kind] = find_block(region, from->block->exits[kind].target);
    }
}

static void find_surviving_registers(HostRegion *region)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int index = region->blocks.count - 1; index >= 0; index--) {
            HostRegionBlock *block = &region->blocks.items[index];
            RegisterBits after = NO_REGISTERS;
            for (ExitKind kind = 0; kind < EXIT_KINDS; kind++) {
                const int next = block->successors[kind];
                if (block->block->exits[kind].exists)
                    after = register_bits_union(after, next == OUTSIDE_REGION
                                                           ? ALL_REGISTERS
                                                           : region->blocks.items[next].surviving);
            }
            after = register_bits_without(after, block->written);
            changed |= memcmp(&block->surviving, &after, sizeof after) != 0;
            block->surviving = after;
        }
    }
}

static void find_needed_registers(HostRegion *region)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (int index = region->blocks.count - 1; index >= 0; index--) {
            HostRegionBlock *block = &region->blocks.items[index];
            RegisterBits needed = register_bits_union(block->surviving, block->read);
            for (ExitKind kind = 0; kind < EXIT_KINDS; kind++)
                if (block->successors[kind] != OUTSIDE_REGION)
                    needed = register_bits_union(
                        needed,
                        register_bits_without(region->blocks.items[block->successors[kind]].needed,
                                              block->written));
            changed |= memcmp(&block->needed, &needed, sizeof needed) != 0;
            block->needed = needed;
        }
    }
}

static HostRegion grow(const Grower *grower, DecodedBlock *entry)
{
    HostRegion region = {.weight = 0};
    add_block(&region, entry);
    for (int index = 0; index < region.blocks.count; index++) {
        DecodedBlock *block = region.blocks.items[index].block;
        for (ExitKind kind = 0; kind < EXIT_KINDS; kind++)
            grow_along(grower, &region, &block->exits[kind]);
    }
    link_blocks(&region);
    find_surviving_registers(&region);
    find_needed_registers(&region);
    return region;
}

static void take(HostRegionArray *regions, HostRegion region)
{
    for (int index = 0; index < region.blocks.count; index++) {
        DecodedBlock *block = region.blocks.items[index].block;
        block->interpreted = block->arrivals = 0;
    }
    ARRAY_PUSH(regions, region);
}

static gint compare_heat(gconstpointer left, gconstpointer right)
{
    const uint64_t a = (*(DecodedBlock *const *)left)->interpreted;
    const uint64_t b = (*(DecodedBlock *const *)right)->interpreted;
    return (a < b) - (a > b);
}

// Hottest first. Those that are mostly reached by a call, a return or host code become `entries`.
static GPtrArray *find_hot_blocks(const BlockCache *cache, GHashTable *entries)
{
    GPtrArray *hot = g_ptr_array_new();
    for (int index = 0; index < cache->blocks.count; index++) {
        DecodedBlock *block = cache->blocks.items[index];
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

HostRegionArray regions_for_hot_blocks(BlockCache *cache, int64_t budget)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) hot = find_hot_blocks(cache, entries);
    const Grower grower = {cache, WARM_USES, entries};
    HostRegionArray regions = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (guint index = 0; index < hot->len; index++) {
            DecodedBlock *block = hot->pdata[index];
            if (block->interpreted < HOT_RUNS ||
                (pass == 0 && !g_hash_table_contains(entries, block)))
                continue;
            g_hash_table_add(entries, block);
            HostRegion region = grow(&grower, block);
            budget -= region.weight;
            // What is left of the budget is saved up for this region, not spent on cooler code.
            if (budget < 0) {
                ARRAY_FREE(&region.blocks);
                return regions;
            }
            take(&regions, region);
        }
    }
    return regions;
}

HostRegionArray regions_from(BlockCache *cache, DecodedBlock *entry)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    HostRegionArray regions = {0};
    take(&regions, grow(&(Grower){cache, 0, entries}, entry));
    return regions;
}

void regions_free(HostRegionArray *regions)
{
    for (int index = 0; index < regions->count; index++)
        ARRAY_FREE(&regions->items[index].blocks);
    ARRAY_FREE(regions);
}
