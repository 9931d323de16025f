// Following the pointers that a task gives to a system call.
#include "isa/manycore/hardware.h"

enum { MAX_TEXT_BYTES = 4096 };

static bool space_allows(const AddressSpace *space, Direction direction, uint32_t address,
                         uint32_t size)
{
    const uint64_t end = (uint64_t)address + size;
    for (uint64_t at = address; at < end; at = (at | (PAGE_BYTES - 1)) + 1)
        if (end > UINT32_MAX || !page_limits_allow(space->memory, direction, at,
                                                   MIN(end - at, PAGE_BYTES - at % PAGE_BYTES)))
            return false;
    return true;
}

uint8_t *task_bytes(Task *task, Direction direction, uint32_t address, uint32_t size)
{
    const AddressSpace *space = task->node->memory.space;
    // Only the stack of the task that ran last is open.
    const bool is_on_stack =
        address_range_holds(task->stack, address) && size <= task->stack.end - address;
    if (is_on_stack || space_allows(space, direction, address, size))
        return space->memory + address;
    task_fail(task, "bad address: the platform cannot %s %u bytes at 0x%08x",
              direction == DIRECTION_READ ? "read" : "write", size, address);
    return NULL;
}

bool task_read(Task *task, uint32_t address, void *copy, uint32_t size)
{
    const uint8_t *bytes = task_bytes(task, DIRECTION_READ, address, size);
    if (bytes)
        memcpy(copy, bytes, size);
    return bytes != NULL;
}

char *task_text(Task *task, uint32_t address)
{
    for (uint32_t length = 0;; length++) {
        const char *last = (const char *)task_bytes(task, DIRECTION_READ, address + length, 1);
        if (!last)
            return NULL;
        if (*last == '\0' || length == MAX_TEXT_BYTES)
            return g_strndup(last - length, length);
    }
}
