#include "pipeline/check/history.h"

#include <glib.h>

enum { PAGE_BITS = 10, PAGE_BYTES = 1 << PAGE_BITS, WORD_BITS = 2 };

typedef struct Cell {
    Mark write;
    Mark read;
} Cell;

// A cell stands for a word, until some access to the page takes a part of one.
typedef struct Page {
    Cell *cells; // NULL until it is used
    int cell_bits;
} Page;

struct History {
    bool is_local;
    int64_t *budget;
    uint32_t page_count;
    Page pages[];
};

History *history_new(uint32_t size, bool is_local, int64_t *budget)
{
    const uint32_t page_count = (size >> PAGE_BITS) + 1;
    History *history = g_malloc0(sizeof(History) + page_count * sizeof(Page));
    history->is_local = is_local;
    history->budget = budget;
    history->page_count = page_count;
    return history;
}

void history_free(History *history)
{
    for (uint32_t i = 0; history && i < history->page_count; i++)
        g_free(history->pages[i].cells);
    g_free(history);
}

static bool prepare_page(History *history, Page *page, int cell_bits)
{
    if (page->cells && page->cell_bits <= cell_bits)
        return true;
    const int count = PAGE_BYTES >> cell_bits;
    *history->budget -= count * (int64_t)sizeof(Cell);
    if (*history->budget < 0)
        return false;
    Cell *cells = g_new0(Cell, count);
    for (int i = 0; page->cells && i < count; i++)
        cells[i] = page->cells[i >> WORD_BITS];
    g_free(page->cells);
    *page = (Page){cells, cell_bits};
    return true;
}

static bool is_before_sub_group_barrier(const AccessClock *clock, uint32_t turn)
{
    const uint32_t size = clock->sub_group_size;
    if (size == 0)
        return false;
    const Turn earlier = clock->turns[turn - clock->phase_start];
    const Turn now = clock->turns[clock->turn - clock->phase_start];
    return earlier.item / size == now.item / size &&
           earlier.sub_group_barriers < now.sub_group_barriers;
}

static bool is_unordered(const History *history, const AccessClock *clock, Mark earlier)
{
    if (earlier.turn < clock->group_start)
        return earlier.turn != 0 && !history->is_local;
    return earlier.turn >= clock->phase_start && earlier.turn != clock->turn &&
           !is_before_sub_group_barrier(clock, earlier.turn);
}

// Writes of the value that was there are harmless. So is a plain read of what atomics update: that
// is how a loop round atomic_cmpxchg starts.
static void compare(Mark earlier, Mark later, Conflicts *conflicts)
{
    const bool one_writes = earlier.kind == ACCESS_KIND_WRITE || later.kind == ACCESS_KIND_WRITE;
    if (earlier.kind == ACCESS_KIND_ATOMIC && later.kind == ACCESS_KIND_ATOMIC)
        conflicts->order_shows |= later.operation == 0 || later.operation != earlier.operation;
    else if (!one_writes)
        conflicts->order_shows |= earlier.changes || later.changes;
    else if (later.kind == ACCESS_KIND_READ ? earlier.changes : later.changes)
        conflicts->race = earlier;
}

static void add_to_cell(const History *history, const AccessClock *clock, Mark access, Cell *cell,
                        Conflicts *conflicts)
{
    const bool write_is_unordered = is_unordered(history, clock, cell->write);
    const bool read_is_unordered = is_unordered(history, clock, cell->read);
    *(cell->write.turn < clock->group_start ? &conflicts->some_unwritten
                                            : &conflicts->some_written) = true;
    if (write_is_unordered)
        compare(cell->write, access, conflicts);
    if (access.kind == ACCESS_KIND_READ) {
        // Whatever is unordered with a later read is so with this one, too.
        if (!read_is_unordered)
            cell->read = access;
        return;
    }
    if (read_is_unordered)
        compare(cell->read, access, conflicts);
    const bool is_recent = write_is_unordered || cell->write.turn == clock->turn;
    // The atomics that follow must still meet a plain write with no barrier after it.
    if (is_recent && access.kind == ACCESS_KIND_ATOMIC && cell->write.kind == ACCESS_KIND_WRITE)
        return;
    access.changes |= is_recent && cell->write.changes;
    cell->write = access;
}

Conflicts history_add(History *history, const AccessClock *clock, Mark access, uint32_t offset,
                      uint32_t size)
{
    Conflicts conflicts = {0};
    const int cell_bits = (offset | size) % (1 << WORD_BITS) == 0 ? WORD_BITS : 0;
    for (const uint32_t end = offset + size; offset < end;) {
        Page *page = &history->pages[offset >> PAGE_BITS];
        if (!prepare_page(history, page, cell_bits))
            break;
        add_to_cell(history, clock, access, &page->cells[offset % PAGE_BYTES >> page->cell_bits],
                    &conflicts);
        offset += UINT32_C(1) << page->cell_bits;
    }
    return conflicts;
}
