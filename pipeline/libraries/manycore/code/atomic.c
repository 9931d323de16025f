#include "isa/manycore/atomic_request.h"
#include "pipeline/libraries/manycore/code/kernel_launch.h"
#include "pipeline/libraries/runtime/system_call.h"

uint64_t __manycore_atomic(uint32_t address, uint32_t how, uint64_t operand, uint64_t expected)
{
    AtomicRequest request = {operand, expected, address, (uint16_t)how, (uint16_t)(how >> 16)};
    SYSTEM_CALL(SYS_ATOMIC, &request, 0, 0);
    return request.operand;
}
