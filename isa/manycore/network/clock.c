#include "isa/manycore/network/clock.h"

#include <string.h>

typedef struct Allocation {
    GList link;
    max_align_t memory[];
} Allocation;

static bool is_earlier(const Appointment *left, const Appointment *right)
{
    return left->time != right->time ? left->time < right->time : left->order < right->order;
}

void clock_schedule(Clock *clock, Event *event, uint64_t time)
{
    const Appointment added = {time, clock->scheduled++, event};
    ARRAY_PUSH(&clock->heap, added);
    Appointment *heap = clock->heap.items;
    int place = clock->heap.count - 1;
    for (; place > 0 && is_earlier(&added, &heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = added;
}

bool clock_step(Clock *clock)
{
    if (clock->heap.count == 0)
        return false;
    Appointment *heap = clock->heap.items;
    const Appointment first = heap[0], last = ARRAY_POP(&clock->heap);
    int place = 0;
    for (int child = 1; child < clock->heap.count; place = child, child = 2 * child + 1) {
        child += child + 1 < clock->heap.count && is_earlier(&heap[child + 1], &heap[child]);
        if (!is_earlier(&heap[child], &last))
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    clock->now = first.time;
    first.event->fire(first.event);
    return true;
}

void *clock_allocate(Clock *clock, size_t size)
{
    // calloc bypasses the C library's cache of small blocks.
    Allocation *allocation = g_malloc(sizeof *allocation + size);
    allocation->link = (GList){.data = allocation};
    g_queue_push_tail_link(&clock->allocations, &allocation->link);
    return memset(allocation->memory, 0, size);
}

void clock_release(Clock *clock, void *memory)
{
    Allocation *allocation = OWNER_OF(memory, Allocation, memory);
    g_queue_unlink(&clock->allocations, &allocation->link);
    g_free(allocation);
}

void clock_clear(Clock *clock)
{
    for (GList *link; (link = g_queue_pop_head_link(&clock->allocations));)
        g_free(link->data);
    ARRAY_FREE(&clock->heap);
}
