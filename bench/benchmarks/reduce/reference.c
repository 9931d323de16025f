#include "bench/reference/reference.h"

void reference_reduce(Reference *run)
{
    const int n = reference_parameter(run, "n");
    const uint32_t *values = REFERENCE_BUFFER(run, uint32_t, "values", n);
    uint32_t *total = REFERENCE_BUFFER(run, uint32_t, "total", 1);
    for (int i = 0; i < n; i++)
        *total += values[i];
}
