#include "pipeline/libraries/runtime/system_call.h"

#include <slotwise.h>

uint64_t slotwise_cycles(void)
{
    uint64_t cycles = 0;
    SYSTEM_CALL(SYS_CLOCK, SYS_CLOCK_CYCLES, &cycles, 0);
    return cycles;
}

void slotwise_region_begin(void)
{
    SYSTEM_CALL(SYS_REGION_BEGIN, 0, 0, 0);
}

void slotwise_region_end(void)
{
    SYSTEM_CALL(SYS_REGION_END, 0, 0, 0);
}
