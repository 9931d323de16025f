#include "isa/sim/memory/page_limits.h"

#include "isa/elf/elf_file.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

enum { IMAGE_END_ALIGNMENT = 16, WIDEST_GAP = 16 << 20, GAP_SHRINK = 16 };

#define TABLES_BYTES ((size_t)DIRECTION_COUNT * LIMIT_TABLE_BYTES)
#define RESERVED_BYTES (TABLES_BYTES + ((size_t)1 << 32))
#define BUFFERS_END UINT32_C(0xfff00000)

static uint64_t round_up(uint64_t value, uint64_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static void set_limits(AddressSpace *space, Direction direction, AddressRange range, uint32_t limit)
{
    uint32_t *limits = (uint32_t *)(space->memory + page_limits_offset(direction));
    const uint64_t end = round_up(range.end, PAGE_BYTES) >> PAGE_BITS;
    for (uint32_t page = range.begin >> PAGE_BITS; page < end; page++)
        limits[page] = limit;
}

// Ranges are rounded outward to the host's pages, which may be larger than the core's; the gaps
// between regions are wider still.
static bool map_pages(AddressSpace *space, AddressRange range, bool usable)
{
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t begin = range.begin / page * page;
    const uint64_t size = round_up(range.end, page) - begin;
    if (usable)
        return mprotect(space->memory + begin, size, PROT_READ | PROT_WRITE) == 0;
    return size == 0 ||
           mmap(space->memory + begin, size, PROT_NONE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) != MAP_FAILED;
}

AddressSpace *address_space_new(Error *error)
{
    uint8_t *reserved =
        mmap(NULL, RESERVED_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (reserved == MAP_FAILED || mprotect(reserved, TABLES_BYTES, PROT_READ | PROT_WRITE) != 0) {
        error_set(
            error, EXIT_FAILED,
            "cannot reserve 4 GiB of addresses for the simulated core (%s); raise 'ulimit -v'",
            g_strerror(errno));
        if (reserved != MAP_FAILED)
            munmap(reserved, RESERVED_BYTES);
        return NULL;
    }
    // Huge pages would make each short run clear megabytes that it never uses.
    madvise(reserved, RESERVED_BYTES, MADV_NOHUGEPAGE);
    AddressSpace *space = g_new0(AddressSpace, 1);
    space->memory = reserved + TABLES_BYTES;
    return space;
}

static void free_buffer(Buffer *buffer)
{
    g_free(buffer->name);
    g_free(buffer->type);
}

void address_space_free(AddressSpace *space)
{
    if (!space)
        return;
    for (int index = 0; index < space->buffers.count; index++)
        free_buffer(&space->buffers.items[index]);
    ARRAY_FREE(&space->buffers);
    munmap(space->memory - TABLES_BYTES, RESERVED_BYTES);
    g_free(space);
}

// A page wholly inside the image has a limit one page on, which is further than any access reaches.
// So moving the image's end only touches the pages that it passes.
static void move_image_end(AddressSpace *space, Direction direction, uint32_t end)
{
    AddressRange *image = &space->image[direction];
    const uint32_t low = MIN(image->end, end) & ~(uint32_t)(PAGE_BYTES - 1);
    const uint32_t first = MAX(image->begin + PAGE_BYTES, low) - PAGE_BYTES;
    for (uint32_t page = first; page < MAX(image->end, end); page += PAGE_BYTES)
        set_limits(space, direction, (AddressRange){page, page + 1},
                   page < end ? MIN(page + 2 * PAGE_BYTES, end) : 0);
    image->end = end;
}

bool address_space_set_heap_end(AddressSpace *space, int64_t end)
{
    if (end < program_image(space->program)->end ||
        end > (space->heap_limit ? space->heap_limit : ELF_IMAGE_LIMIT))
        return false;
    const uint32_t old_end = space->image[DIRECTION_READ].end;
    const uint32_t new_end = (uint32_t)round_up((uint64_t)end, IMAGE_END_ALIGNMENT);
    if (new_end > old_end && !map_pages(space, (AddressRange){old_end, new_end}, true))
        return false;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        move_image_end(space, direction, new_end);
    space->heap_end = (uint32_t)end;
    return true;
}

void address_space_open_stack(AddressSpace *space, AddressRange stack)
{
    if (space->open_stack.begin == stack.begin && space->open_stack.end == stack.end)
        return;
    const bool is_mapped =
        space->open_stack.begin != 0 ||
        map_pages(space, (AddressRange){TASK_STACKS_BEGIN, ELF_IMAGE_LIMIT}, true);
    for (Direction direction = 0; direction < DIRECTION_COUNT && is_mapped; direction++) {
        set_limits(space, direction, space->open_stack, 0);
        set_limits(space, direction, stack, stack.end);
    }
    space->open_stack = is_mapped ? stack : (AddressRange){0};
}

bool address_space_load(AddressSpace *space, const Program *program, Error *error)
{
    if (space->program) {
        address_space_open_stack(space, (AddressRange){0});
        map_pages(space, (AddressRange){0, ELF_IMAGE_LIMIT}, false);
        for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
            set_limits(space, direction, space->image[direction], 0);
    }
    space->program = program;
    if (!program)
        return true;
    const ProgramImage *image = program_image(program);
    const uint32_t start = program_code_range(program).begin;
    space->image[DIRECTION_READ] = (AddressRange){start, start};
    space->image[DIRECTION_WRITE] = (AddressRange){image->stack.begin, image->stack.begin};
    if (!address_space_set_heap_end(space, image->end)) {
        space->program = NULL;
        return error_at(error, EXIT_FAILED, (Location){program_name(program), 0},
                        "the host has no memory for the program's %u bytes", image->end);
    }
    memcpy(space->memory + start, image->constants.data, image->constants.size);
    memcpy(space->memory + image->data_address, image->data.data, image->data.size);
    return true;
}

// The first room for `size` bytes with `gap` on both sides, and the index that it gets.
static uint32_t find_room(const AddressSpace *space, uint64_t size, uint64_t gap, int *index)
{
    uint64_t address = ELF_IMAGE_LIMIT + gap;
    for (*index = 0; *index < space->buffers.count; ++*index) {
        const AddressRange taken = space->buffers.items[*index].range;
        if (address + size + gap <= taken.begin)
            break;
        address = round_up(taken.end, PAGE_BYTES) + gap;
    }
    return address + size + gap <= BUFFERS_END ? (uint32_t)address : 0;
}

static bool insert_buffer(AddressSpace *space, int index, AddressRange range,
                          const BufferInfo *info)
{
    if (!map_pages(space, range, true))
        return false;
    ARRAY_PUSH(&space->buffers, (Buffer){0});
    Buffer *buffer = &space->buffers.items[index];
    memmove(buffer + 1, buffer, (size_t)(space->buffers.count - 1 - index) * sizeof *buffer);
    *buffer = (Buffer){.range = range, .read_only = true, .serial = ++space->version};
    set_limits(space, DIRECTION_READ, range, range.end);
    address_space_describe_buffer(space, range.begin, info);
    return true;
}

uint32_t address_space_add_buffer(AddressSpace *space, size_t size, const BufferInfo *info,
                                  Error *error)
{
    // Wide gaps, while there is room, keep even a wild index from landing in another buffer.
    const uint64_t narrowest = 2 * (uint64_t)sysconf(_SC_PAGESIZE);
    uint32_t address = 0;
    int index = 0;
    for (uint64_t gap = WIDEST_GAP; size < BUFFERS_END && !address && gap >= narrowest;
         gap /= GAP_SHRINK)
        address = find_room(space, size, gap, &index);
    const AddressRange range = {address, address + (uint32_t)size};
    if (!address || !insert_buffer(space, index, range, info)) {
        error_set(error, EXIT_FAILED,
                  "there is no room for the %zu bytes of '%s'; all buffers together have 3 GiB",
                  size, info->name ? info->name : "a buffer");
        return 0;
    }
    return address;
}

// The index of the last buffer that starts at or before `address`, or -1.
static int buffer_before(const AddressSpace *space, uint32_t address)
{
    int low = 0;
    for (int high = space->buffers.count; low < high;) {
        const int middle = low + (high - low) / 2;
        if (space->buffers.items[middle].range.begin <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

bool address_space_add_buffer_at(AddressSpace *space, AddressRange range, const BufferInfo *info,
                                 Error *error)
{
    const int before = buffer_before(space, range.end);
    const bool is_free = before < 0 || space->buffers.items[before].range.end < range.begin;
    return (is_free && insert_buffer(space, before + 1, range, info)) ||
           error_set(error, EXIT_FAILED, "there is no room for the %u bytes of '%s' at 0x%08x",
                     range.end - range.begin, info->name, range.begin);
}

static Buffer *buffer_at(AddressSpace *space, uint32_t address)
{
    const int index = buffer_before(space, address);
    g_assert(index >= 0 && space->buffers.items[index].range.begin == address);
    return &space->buffers.items[index];
}

void address_space_remove_buffer(AddressSpace *space, uint32_t address)
{
    Buffer *buffer = buffer_at(space, address);
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++)
        set_limits(space, direction, buffer->range, 0);
    map_pages(space, buffer->range, false);
    free_buffer(buffer);
    const Buffer *end = space->buffers.items + --space->buffers.count;
    memmove(buffer, buffer + 1, (size_t)(end - buffer) * sizeof *buffer);
    space->version++;
}

void address_space_describe_buffer(AddressSpace *space, uint32_t address, const BufferInfo *info)
{
    Buffer *buffer = buffer_at(space, address);
    if (buffer->read_only != info->read_only)
        set_limits(space, DIRECTION_WRITE, buffer->range, info->read_only ? 0 : buffer->range.end);
    Buffer old = *buffer;
    *buffer = (Buffer){old.range,
                       g_strdup(info->name ? info->name : "a buffer"),
                       g_strdup(info->type),
                       info->space,
                       info->read_only,
                       old.serial};
    free_buffer(&old);
    space->version++;
}

const Buffer *address_space_nearest_buffer(const AddressSpace *space, uint32_t address)
{
    const int index = buffer_before(space, address);
    const Buffer *before = index >= 0 ? &space->buffers.items[index] : NULL;
    const Buffer *after =
        index + 1 < space->buffers.count ? &space->buffers.items[index + 1] : NULL;
    if (!before || !after)
        return before ? before : after;
    return (int64_t)address - before->range.end < after->range.begin - address ? before : after;
}

uint8_t *address_space_bytes(AddressSpace *space, uint32_t address, size_t size)
{
    const int index = buffer_before(space, address);
    AddressRange region = {0};
    if (index >= 0)
        region = space->buffers.items[index].range;
    else if (address_range_holds(space->open_stack, address))
        region = space->open_stack;
    else if (space->program)
        region = space->image[DIRECTION_READ];
    const bool mapped = region.end != 0 && address >= region.begin && address <= region.end &&
                        size <= region.end - address;
    return mapped ? space->memory + address : NULL;
}

const Buffer *address_space_buffer_named(const AddressSpace *space, const char *name)
{
    for (int index = 0; index < space->buffers.count; index++)
        if (strcmp(space->buffers.items[index].name, name) == 0)
            return &space->buffers.items[index];
    return NULL;
}
