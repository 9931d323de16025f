#include "bench/reference/reference.h"

void reference_transpose(Reference *run)
{
    const int size = reference_parameter(run, "size");
    const int32_t *input = REFERENCE_BUFFER(run, int32_t, "input", size *size);
    int32_t *output = REFERENCE_BUFFER(run, int32_t, "output", size *size);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            output[x * size + y] = input[y * size + x];
}
