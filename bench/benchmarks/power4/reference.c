#include "bench/reference/reference.h"

void reference_power4(Reference *run)
{
    const int n = reference_parameter(run, "n");
    const int32_t *input = REFERENCE_BUFFER(run, int32_t, "input", n);
    int32_t *output = REFERENCE_BUFFER(run, int32_t, "output", n);
    for (int i = 0; i < n; i++)
        output[i] = input[i] * input[i] * input[i] * input[i];
}
