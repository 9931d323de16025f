#include "isa/manycore/calls.h"
#include "pipeline/libraries/runtime/system_call.h"

#include <metal.h>

static MetalRange next_run;

void __setMemWriteReadBuffer(const void *source, void *destination, size_t size,
                             MetalDirection direction)
{
    if (direction == METAL_TO_WORKERS)
        SYSTEM_CALL(SYS_METAL_WRITE, source, destination, size);
    else
        SYSTEM_CALL(SYS_METAL_READ, source, destination, size);
}

void __setKernelSlave(void (*kernel)(void))
{
    next_run.function = (uint32_t)kernel;
}

// The hardware refuses a range with no groups.
void __createNDRange(const unsigned *work_items, const unsigned *groups, const unsigned *group_size,
                     unsigned dimensions)
{
    next_run.task_width = 1;
    for (unsigned i = 0; i < RANGE_DIMENSIONS; i++) {
        const int is_given = i < dimensions;
        next_run.local_size[i] = is_given ? group_size[i] : 1;
        next_run.group_count[i] = is_given ? groups[i] : 1;
        if (dimensions - 1 >= RANGE_DIMENSIONS ||
            (is_given && (uint64_t)groups[i] * group_size[i] != work_items[i]))
            next_run.group_count[i] = 0;
    }
}

int __startExec(void)
{
    return SYSTEM_CALL(SYS_METAL_START, &next_run, 0, 0);
}

void __waitExec(int run)
{
    SYSTEM_CALL(SYS_METAL_WAIT, run, 0, 0);
}

void __beginExec(void)
{
    __waitExec(__startExec());
}

unsigned __sys_get_global_id(unsigned dimension)
{
    return SYSTEM_CALL(SYS_TASK_ID, ID_GLOBAL, dimension, 0);
}

unsigned __sys_get_local_id(unsigned dimension)
{
    return SYSTEM_CALL(SYS_TASK_ID, ID_LOCAL, dimension, 0);
}

unsigned __sys_get_group_id(unsigned dimension)
{
    return SYSTEM_CALL(SYS_TASK_ID, ID_GROUP, dimension, 0);
}

void __sys_barrier(void)
{
    SYSTEM_CALL(SYS_METAL_BARRIER, 0, 0, 0);
}

void __sys_mutex_lock(void *data, size_t size)
{
    SYSTEM_CALL(SYS_METAL_LOCK, data, size, 0);
}

void __sys_mutex_unlock(void *data, size_t size)
{
    SYSTEM_CALL(SYS_METAL_UNLOCK, data, size, 0);
}
