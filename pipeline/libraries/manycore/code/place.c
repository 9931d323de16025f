#include "isa/manycore/calls.h"
#include "pipeline/libraries/runtime/system_call.h"

#include <manycore.h>

int __worker_count(void)
{
    return SYSTEM_CALL(SYS_PLATFORM_FACT, FACT_WORKERS, 0, 0);
}

int __cores_per_node(void)
{
    return SYSTEM_CALL(SYS_PLATFORM_FACT, FACT_CORES, 0, 0);
}

int __node_id(void)
{
    return SYSTEM_CALL(SYS_PLATFORM_FACT, FACT_OWN_NODE, 0, 0);
}

int __core_id(void)
{
    return SYSTEM_CALL(SYS_PLATFORM_FACT, FACT_OWN_CORE, 0, 0);
}
