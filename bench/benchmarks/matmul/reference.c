#include "bench/reference/reference.h"

void reference_matmul(Reference *run)
{
    const int size = reference_parameter(run, "size");
    const int32_t *a = REFERENCE_BUFFER(run, int32_t, "a", size *size);
    const int32_t *b = REFERENCE_BUFFER(run, int32_t, "b", size *size);
    int32_t *c = REFERENCE_BUFFER(run, int32_t, "c", size *size);
    for (int row = 0; row < size; row++)
        for (int k = 0; k < size; k++)
            for (int column = 0; column < size; column++)
                c[row * size + column] += a[row * size + k] * b[k * size + column];
}
