// The functions of METAL's hardware. Every node has its own copy of the program's global and static
// variables, which its cores share.
#pragma once

#include <manycore.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// On the master.

typedef enum MetalDirection { METAL_TO_WORKERS, METAL_FROM_WORKERS } MetalDirection;

// The workers' side of a transfer is in a global or static variable. METAL_TO_WORKERS takes the
// bytes now, and each node gets them before its next group. METAL_FROM_WORKERS fetches the bytes
// that the nodes have stored to, and leaves the rest of `destination` alone.
void __setMemWriteReadBuffer(const void *source, void *destination, size_t size,
                             MetalDirection direction);

// What each work-item of the next run does.
void __setKernelSlave(void (*kernel)(void));

// Each array has a number for each of the 1 to 3 dimensions, and work_items = groups x group_size.
void __createNDRange(const unsigned *work_items, const unsigned *groups, const unsigned *group_size,
                     unsigned dimensions);

// Runs every group, and returns when all are done.
void __beginExec(void);

// The same in two steps. Up to master.applications runs can be under way; one more waits for room.
int __startExec(void);
void __waitExec(int run);

// On a worker.

unsigned __sys_get_global_id(unsigned dimension);
unsigned __sys_get_local_id(unsigned dimension);
unsigned __sys_get_group_id(unsigned dimension);

// Waits for all work-items of the group.
void __sys_barrier(void);

// A mutex is named by the global or static data that it guards. Locking brings the master's copy of
// the data to the node, and unlocking takes the node's changes back.
void __sys_mutex_lock(void *data, size_t size);
void __sys_mutex_unlock(void *data, size_t size);

#ifdef __cplusplus
}
#endif
