#include "bench/reference/reference.h"

// The terms are added in the kernel's order, which is the same for every tile size.
void reference_sgemm(Reference *run)
{
    const int size = reference_parameter(run, "size");
    const float *a = REFERENCE_BUFFER(run, float, "a", size *size);
    const float *b = REFERENCE_BUFFER(run, float, "b", size *size);
    float *c = REFERENCE_BUFFER(run, float, "c", size *size);
    for (int i = 0; i < size * size; i++) {
        const float *row = a + i - i % size, *column = b + i % size;
        c[i] = 0;
        for (int k = 0; k < size; k++)
            c[i] += row[k] * column[k * size];
    }
}
