// A memory is rows of `width` bytes, dealt out in turn to its banks. Each bank moves a row a cycle,
// so a word stalls for the latency and for all but one of the rows of its busiest bank. Behind the
// cache, each line that is fetched or written back costs as much by itself. Memories work at the
// same time: the word waits for the slowest, and that one is charged.
#include "isa/sim/core/timing.h"

#include "isa/sim/core/elements.h"
#include "isa/sim/memory/data_cache.h"
#include "isa/sim/memory/placement.h"

#include <inttypes.h>

struct MemoryTiming {
    Simulator *core;
    const MemorySystem *system;
    MemoryPlacement placement;
    bool is_placed;
    uint64_t placed_version; // of the address space
    CacheLines cache;
    uint32_t lowest_stack_address;
    uint32_t checked_heap_end;
};

// A row, or a line if the memory is cached.
typedef struct MemoryTransfer {
    uint32_t number;
    uint8_t memory;
    bool is_write;
} MemoryTransfer;

typedef struct WordTraffic {
    int count;
    MemoryTransfer transfers[MAX_SLOTS * MAX_LANES * sizeof(uint32_t)];
} WordTraffic;

MemoryTiming *memory_timing_new(Simulator *core)
{
    MemoryTiming *timing = g_new0(MemoryTiming, 1);
    timing->core = core;
    timing->system = &core->machine.memory;
    timing->cache = cache_lines_new(&timing->system->cache);
    return timing;
}

void memory_timing_free(MemoryTiming *timing)
{
    if (!timing)
        return;
    placement_free(&timing->placement);
    cache_lines_free(&timing->cache);
    g_free(timing);
}

// NULL if all fits. Free it with g_free.
static char *describe_overflow(MemoryTiming *timing)
{
    const ProgramImage *image = program_image(timing->core->program);
    const MemoryPlacement *placement = &timing->placement;
    timing->checked_heap_end = timing->core->options.space->heap_end;
    for (int index = 0; index < timing->system->count; index++) {
        const Memory *memory = &timing->system->memories[index];
        const uint32_t stack =
            index == placement->stack_memory ? image->stack.end - timing->lowest_stack_address : 0;
        const uint32_t heap =
            index == placement->global_memory ? timing->checked_heap_end - image->end : 0;
        if (memory->size > 0 && placement->used[index] + stack + heap > memory->size)
            return g_strdup_printf(
                "the memory '%s' has %u bytes, too few for %" PRIu64
                " of variables and buffers, %u of stack and %u of heap; raise its "
                "size or change the mapping",
                memory->name, memory->size, placement->used[index], stack, heap);
    }
    return NULL;
}

static bool is_out_of_date(const MemoryTiming *timing)
{
    return !timing->is_placed || timing->placed_version != timing->core->options.space->version;
}

static void update_placement(MemoryTiming *timing)
{
    const AddressSpace *space = timing->core->options.space;
    if (is_out_of_date(timing))
        placement_build(&timing->placement, timing->system, space);
    timing->is_placed = true;
    timing->placed_version = space->version;
}

bool memory_timing_start(MemoryTiming *timing, Error *error)
{
    const Program *program = timing->core->program;
    cache_lines_empty(&timing->cache);
    timing->lowest_stack_address = program_image(program)->stack.end;
    update_placement(timing);
    g_autofree char *overflow = describe_overflow(timing);
    return !overflow ||
           error_at(error, EXIT_FAILED, (Location){program_name(program), 0}, "%s", overflow);
}

static bool is_cached(const MemoryTiming *timing, int memory)
{
    return timing->cache.lines && timing->system->memories[memory].cached;
}

static void add_transfer(WordTraffic *traffic, MemoryTransfer transfer)
{
    for (int index = traffic->count - 1; index >= 0; index--) {
        const MemoryTransfer *known = &traffic->transfers[index];
        if (known->number == transfer.number && known->memory == transfer.memory &&
            known->is_write == transfer.is_write)
            return;
    }
    traffic->transfers[traffic->count++] = transfer;
}

// Returns whether the stack has grown.
static bool add_access(MemoryTiming *timing, const Operation *access, WordTraffic *traffic)
{
    Elements elements;
    access_find_elements(timing->core, access, &elements);
    const uint32_t lowest = timing->lowest_stack_address;
    uint32_t memories_used = 0;
    for (int lane = 0; lane < elements.count; lane++) {
        const uint32_t address = elements.addresses[lane];
        if (!elements.is_active[lane])
            continue;
        const int memory = placement_memory_at(&timing->placement, address);
        const int unit = is_cached(timing, memory) ? timing->system->cache.line
                                                   : timing->system->memories[memory].width;
        for (int byte = -(int)(address & (unit - 1)); byte < elements.bytes; byte += unit)
            add_transfer(traffic, (MemoryTransfer){(address + byte) >> __builtin_ctz(unit), memory,
                                                   access_direction(access) == DIRECTION_WRITE});
        timing->core->memory_figures[memory].accesses += !(memories_used >> memory & 1);
        memories_used |= 1u << memory;
        if (address >= timing->placement.stack_begin && !access->form->is_speculative)
            timing->lowest_stack_address = MIN(timing->lowest_stack_address, address);
    }
    return timing->lowest_stack_address < lowest;
}

// Returns the stall cycles.
static int move_line(MemoryTiming *timing, int index, bool is_write)
{
    const Memory *memory = &timing->system->memories[index];
    MemoryFigures *figures = &timing->core->memory_figures[index];
    const int line = timing->system->cache.line;
    *(is_write ? &figures->bytes_written : &figures->bytes_read) += line;
    return memory->latency + (line - 1) / (memory->width * memory->banks);
}

static void use_cache(MemoryTiming *timing, MemoryTransfer transfer, int *stalls)
{
    MemoryFigures *figures = &timing->core->memory_figures[transfer.memory];
    const CacheLine wanted = {
        .number = transfer.number, .memory = transfer.memory, .is_dirty = transfer.is_write};
    CacheLine evicted;
    if (cache_lines_use(&timing->cache, wanted, &evicted)) {
        figures->cache_hits++;
        return;
    }
    figures->cache_misses++;
    stalls[transfer.memory] += move_line(timing, transfer.memory, false);
    if (evicted.is_dirty)
        stalls[evicted.memory] += move_line(timing, evicted.memory, true);
}

static void use_bank(MemoryTiming *timing, const WordTraffic *traffic,
                     const MemoryTransfer *transfer, int *stalls)
{
    const Memory *memory = &timing->system->memories[transfer->memory];
    MemoryFigures *figures = &timing->core->memory_figures[transfer->memory];
    const uint32_t banks = (uint32_t)memory->banks;
    int rows_before = 0;
    for (const MemoryTransfer *earlier = traffic->transfers; earlier < transfer; earlier++)
        rows_before += earlier->memory == transfer->memory &&
                       earlier->number % banks == transfer->number % banks;
    *(transfer->is_write ? &figures->bytes_written : &figures->bytes_read) += memory->width;
    stalls[transfer->memory] = MAX(stalls[transfer->memory], memory->latency + rows_before);
}

static void charge(MemoryTiming *timing, DecodedWord *word, const WordTraffic *traffic)
{
    int stalls[MAX_MEMORIES] = {0};
    for (const MemoryTransfer *transfer = traffic->transfers;
         transfer < traffic->transfers + traffic->count; transfer++) {
        if (is_cached(timing, transfer->memory))
            use_cache(timing, *transfer, stalls);
        else
            use_bank(timing, traffic, transfer, stalls);
    }
    int slowest = 0;
    for (int index = 1; index < timing->system->count; index++)
        slowest = stalls[index] > stalls[slowest] ? index : slowest;
    timing->core->memory_figures[slowest].stalls += stalls[slowest];
    word->counts.memory_stalls += stalls[slowest];
    timing->core->cycles += stalls[slowest];
}

bool memory_timing_issue(MemoryTiming *timing, DecodedWord *word)
{
    Simulator *core = timing->core;
    bool has_grown =
        is_out_of_date(timing) || timing->checked_heap_end != core->options.space->heap_end;
    update_placement(timing);
    WordTraffic traffic;
    traffic.count = 0;
    for (const Operation *operation = word->operations; operation < word_end(word); operation++)
        if (operation_is_access(operation))
            has_grown |= add_access(timing, operation, &traffic);
    charge(timing, word, &traffic);
    g_autofree char *overflow = has_grown ? describe_overflow(timing) : NULL;
    return !overflow || fault_set(&core->fault, word, FAULT_WHOLE_WORD, "%s", overflow);
}
