#include "bench/reference/reference.h"

// The operands use all 32 bits, so the results wrap.
void reference_arithm(Reference *run)
{
    const int count = 4 * reference_parameter(run, "n");
    const int32_t *a = REFERENCE_BUFFER(run, int32_t, "a", count);
    const int32_t *b = REFERENCE_BUFFER(run, int32_t, "b", count);
    uint32_t *result = REFERENCE_BUFFER(run, uint32_t, "result", count);
    for (int i = 0; i < count; i += 4) {
        result[i] = (uint32_t)a[i] + (uint32_t)b[i];
        result[i + 1] = (uint32_t)a[i + 1] - (uint32_t)b[i + 1];
        result[i + 2] = (uint32_t)a[i + 2] * (uint32_t)b[i + 2];
        result[i + 3] = (uint32_t)(a[i + 3] / b[i + 3]);
    }
}
