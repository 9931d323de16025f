#include "bench/reference/reference.h"

void reference_histogram(Reference *run)
{
    const int n = reference_parameter(run, "n");
    const uint8_t *bytes = REFERENCE_BUFFER(run, uint8_t, "bytes", n);
    int32_t *counts = REFERENCE_BUFFER(run, int32_t, "counts", 256);
    for (int i = 0; i < n; i++)
        counts[bytes[i]]++;
}
