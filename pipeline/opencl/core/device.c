// The runtime's back end on the core itself: one thread, and one memory for host and kernels,
// unless the core is a manycore's master.
#include "isa/manycore/calls.h"
#include "pipeline/libraries/runtime/system_call.h"
#include "pipeline/measure/launch_calls.h"
#include "pipeline/opencl/runtime/backend.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

const struct _cl_icd_dispatch *backend_dispatch(void)
{
    return NULL;
}

void backend_lock(void) {}

void backend_unlock(void) {}

bool backend_wait(void)
{
    return false;
}

void backend_wake(void) {}

unsigned *backend_callback_depth(void)
{
    static unsigned depth;
    return &depth;
}

const DeviceFacts *backend_device(void)
{
    static CoreFacts core;
    static DeviceFacts facts;
    if (!facts.name) {
        SYSTEM_CALL(SYS_CORE_FACTS, &core, 0, 0);
        facts = (DeviceFacts){
            .name = core.name,
            .types = CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU,
            .clock_mhz = core.clock_mhz,
            .lanes = core.lanes,
            .memory_size = 512 << 20, // half of the heap
            .nodes = core.workers,
            .node_memory = core.node_global_bytes,
        };
    }
    return &facts;
}

uint64_t backend_cycles(void)
{
    uint64_t cycles = 0;
    SYSTEM_CALL(SYS_CLOCK, SYS_CLOCK_CYCLES, &cycles, 0);
    return cycles;
}

void backend_note_refusal(const char *kernel, const char *message)
{
    (void)kernel, (void)message;
}

void backend_report(const char *message)
{
    fputs(message, stderr);
    fputc('\n', stderr);
}

DeviceMemory backend_allocate(size_t size)
{
    uint8_t *bytes = backend_device()->nodes
                         ? (uint8_t *)SYSTEM_CALL(SYS_ALLOCATE_BUFFER, size, 0, 0)
                         : memalign(LAUNCH_BLOCK_ALIGNMENT, size);
    return (DeviceMemory){(uint32_t)(uintptr_t)bytes, bytes, size};
}

void backend_free(DeviceMemory memory)
{
    if (!backend_device()->nodes)
        free(memory.bytes);
    else if (memory.address)
        SYSTEM_CALL(SYS_FREE_BUFFER, memory.address, 0, 0);
}

uint32_t backend_address_of(const void *bytes)
{
    return !backend_device()->nodes && (uintptr_t)bytes % LAUNCH_BLOCK_ALIGNMENT == 0
               ? (uint32_t)(uintptr_t)bytes
               : 0;
}

void backend_describe(DeviceMemory memory, const ParameterDescription *parameter)
{
    (void)memory, (void)parameter;
}

// There is no loader here, so cl_khr_subgroups is the only extension with a function.
void *clGetExtensionFunctionAddress(const char *func_name)
{
    return func_name && strcmp(func_name, "clGetKernelSubGroupInfoKHR") == 0
               ? (void *)clGetKernelSubGroupInfoKHR
               : NULL;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *func_name)
{
    (void)platform;
    return clGetExtensionFunctionAddress(func_name);
}
