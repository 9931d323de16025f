#include "tests/pipeline/libraries/arithmetic/oracle/operands.h"

#include <stdlib.h>

enum { USUAL_COUNT = 500000 };

long operands_random_count(void)
{
    const char *wanted = getenv("SLOTWISE_OPERANDS");
    long count = wanted ? strtol(wanted, NULL, 10) : 0;
    return count > 0 ? count : USUAL_COUNT;
}
